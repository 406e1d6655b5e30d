#pragma once

#include "app/demos/catalog.hpp"

namespace pg::app {

class AimingDemo final : public Demo {
public:
    explicit AimingDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void step() override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

private:
    /// Positions are in the exhibit's space.
    struct Options {
        Vec3 target{3, 5.5F, -4};
        bool wander = true;
        float wander_time = 0;
        float turn_rate = 30;
        bool show_axes = true;
        Vec3 eye{6.5F, 2.5F, 3.5F};
        Vec3 turner_facing{-1, 0, -0.2F};
        Vec3 flyer{4, 2, 1};
        Vec3 flyer_velocity{-1, 2, -3};
    };

    static constexpr Vec3 looker_place{-5.5F, 2.2F, 3};
    static constexpr Vec3 turner_place{-0.5F, 2.2F, 3.5F};

    [[nodiscard]] float turn_left() const;
    [[nodiscard]] Camera camera() const;
    void tell_look_at();

    Options options_;
    Quat looker_ = no_rotation;
    Quat turner_ = no_rotation;
    Quat flyer_ = no_rotation;
    std::vector<Vec3> trail_;
};

inline constexpr DemoInfo aiming_demo = describe<AimingDemo>(
    "aiming", "Aiming", "Three ways to face one target: at once, at a limited rate, and along your own motion.",
    "Drag the target, even straight overhead, and change the turn rate.");

} // namespace pg::app
