#pragma once

#include "app/demos/catalog.hpp"

namespace pg::app {

class RangeDemo final : public Demo {
public:
    explicit RangeDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void drive(Driving& driving) override;
    void step() override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] Json state(const View& view) const override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<Question> question() const override { return RayQuestion{world_.line_of_fire()}; }

private:
    enum class Weapon : std::uint8_t { gun, ball };

    struct Options {
        Weapon weapon = Weapon::gun;
        bool turn_to_gun = true;
        float turn_rate = 70;
        bool show_probes = false;
    };

    void aim_along(const Ray& ray);
    void fire();
    void trace_line_of_fire();
    [[nodiscard]] Transform crosshair_goal() const;
    void draw_probes(Sketch sketch) const;
    void draw_lob(Sketch sketch) const;

    Options options_;
    std::optional<std::size_t> locked_target_ = 0;
    Vec3 ground_normal_ = world_up;
    Transform crosshair_;
    Transform previous_crosshair_;
    Sighting in_line_; ///< What a shot would strike now.
};

inline constexpr DemoInfo range_demo =
    describe<RangeDemo>("range", "Range", "A buggy that rides on four ray casts, and a gun that follows the mouse.",
                        "Drive with W A S D, point at a target to lock on, and click to fire.");

} // namespace pg::app
