#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/perception/watch.hpp"

namespace pg::app {

class PerceptionDemo final : public Demo {
public:
    explicit PerceptionDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    void step() override;
    [[nodiscard]] bool takes_movement_keys() const override { return true; }
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

private:
    [[nodiscard]] static std::string sight_text(const Guard& guard, const Eyes& eyes);
    [[nodiscard]] static std::string hearing_text(const Guard& guard);
    void draw_cone(Sketch sketch, const Guard& guard, Color color) const;
    void draw_searchlight(Sketch sketch, const Guard& guard) const;

    Watch watch_;
    Sneaking sneaking_;
    float facing_ = 0;
    float since_shot_ = infinity;
    Segment shot_;
    SharedVisual own_yard_; ///< On a level that has none.
};

inline constexpr DemoInfo perception_demo =
    describe<PerceptionDemo>("perception", "Perception", "Guards know only what they see, hear and touch.",
                             "Walk and strafe with W A S D, hold Shift to sneak, and click to shoot.");

[[nodiscard]] inline std::string_view name_of(Alertness state) {
    return std::array{"patrolling", "suspicious", "chasing", "searching"}[static_cast<std::size_t>(state)];
}

[[nodiscard]] inline Tone tone_of(Alertness state) {
    return std::array{Tone::visited, Tone::candidate, Tone::rejected, Tone::candidate}[static_cast<std::size_t>(state)];
}

} // namespace pg::app
