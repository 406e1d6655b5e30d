#pragma once

#include "app/draw/sketch.hpp"
#include "engine/crowd/explanation.hpp"

namespace pg::app {

/// Whether the velocity is in the obstacle, and so leads to a collision within its time horizon.
[[nodiscard]] bool leads_into(const VelocityObstacle& obstacle, Vec3 velocity);

/// Draws velocities on the ground round an agent's feet, each where it would take the agent in `seconds`.
class VelocitySpace {
public:
    VelocitySpace(Vec3 feet, float seconds, float max_speed) : feet_(feet), seconds_(seconds), max_speed_(max_speed) {}

    [[nodiscard]] Vec3 place_of(Vec3 velocity) const { return feet_ + velocity * seconds_; }

    void draw_velocity(const Sketch& sketch, Vec3 velocity, Color color, float width) const;
    void draw_speed_limit(const Sketch& sketch, Color color) const;
    void draw_obstacle(const Sketch& sketch, const VelocityObstacle& obstacle, float emphasis) const;
    /// The half-plane's boundary, if it comes near the speed limit.
    void draw_limit(const Sketch& sketch, const VelocityHalfPlane& limit, Color color, float width) const;
    /// The velocities within the speed limit that a half-plane rules out.
    void draw_forbidden(const Sketch& sketch, const VelocityHalfPlane& limit) const;
    /// Those that all of them allow.
    void draw_allowed(const Sketch& sketch, std::span<const VelocityHalfPlane> limits) const;

private:
    /// The places of the velocities up to `speed` that are in every half-plane.
    [[nodiscard]] std::vector<Vec3> region(float speed, std::span<const VelocityHalfPlane> limits) const;

    Vec3 feet_;
    float seconds_;
    float max_speed_;
};

} // namespace pg::app
