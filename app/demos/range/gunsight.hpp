#pragma once

#include "app/game/game.hpp"
#include "app/input/input.hpp"

namespace pg::app {

/// Sets the game's aim, locks on to targets, and moves the crosshair after it.
class Gunsight {
public:
    /// The game must outlive it.
    explicit Gunsight(Game& game) : game_(game), crosshair_(crosshair_goal()), previous_crosshair_(crosshair_) {}

    void aim_along(const Ray& ray);
    /// Aims with a gamepad's stick, which points into the view and snaps to a nearby target.
    void aim_by_stick(Vec2 stick, const View& view);
    void step();
    void draw(const Sketch& sketch, float interpolation) const;

    [[nodiscard]] std::optional<std::size_t> locked_target() const { return locked_target_; }
    [[nodiscard]] Color color() const { return locked_target_ ? colors::hit : colors::query; }

private:
    [[nodiscard]] Transform crosshair_goal() const;

    Game& game_;
    std::optional<std::size_t> locked_target_ = 0;
    Vec3 ground_normal_ = world_up;
    Transform crosshair_;
    Transform previous_crosshair_;
};

} // namespace pg::app
