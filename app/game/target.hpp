#pragma once

#include "app/world/level.hpp"

namespace pg::app {

/// A parent with children around it. A hit removes the children and sets the parent spinning until it comes back.
struct Target {
    static constexpr std::size_t children = 6;
    static constexpr float seconds_down = 5;
    static constexpr float swing_rate = 0.55F; ///< Radians a second.
    /// The radius of the sphere that shots are tested against. It reaches the children.
    static constexpr float radius = 1.3F;

    TargetSpot spot;
    float scale = 1;
    float heading = 0;
    float returns_in = 0; ///< Seconds; 0 while it is up.

    [[nodiscard]] bool is_up() const { return returns_in <= 0; }
    [[nodiscard]] bool stands() const { return spot.travel == Vec3(0); }
    [[nodiscard]] Sphere sphere(float time) const {
        return {spot.center + spot.travel * std::sin(swing_rate * time), radius * scale};
    }

    [[nodiscard]] Transform transform(float time) const {
        // Six whole turns that slow down, so that it ends facing as it began.
        const float spin = 12 * pi * squared(returns_in / seconds_down);
        return {sphere(time).center, glm::angleAxis(heading + spin, world_up), Vec3(scale)};
    }

    /// In the parent's space.
    [[nodiscard]] static Transform child(std::size_t index) {
        const Quat round = glm::angleAxis(2 * pi * static_cast<float>(index) / children, world_forward);
        return {round * world_right * radius, round};
    }
};

} // namespace pg::app
