#pragma once

#include "app/game/buggy.hpp"

namespace pg::app {

/// Follows a route with a player's controls. It brakes for corners, takes tight ones on the handbrake, and shuffles
/// back and forth where it must turn round.
class Driver {
public:
    enum class AtEnd : std::uint8_t { drive_on, stop };

    /// The route has two points or more, and the buggy needs about 0.3 of spare room on either side of it.
    Driver(std::vector<Vec3> route, float scale, float cruising_speed, AtEnd at_end)
        : route_(std::move(route)), scale_(scale), cruising_speed_(cruising_speed), at_end_(at_end) {}

    /// The controls for one step.
    [[nodiscard]] Driving drive(const Buggy& buggy);
    /// Goes on from the leg that is nearest to a point.
    void rejoin_at(Vec3 point);

    [[nodiscard]] const std::vector<Vec3>& route() const { return route_; }
    /// Straight to the next waypoint and then along the route, in the buggy's own units.
    [[nodiscard]] float distance_left(const Buggy& buggy) const;

private:
    /// The speed from which it can still slow down for every corner ahead. `to_waypoint` is the distance to the next.
    [[nodiscard]] float safe_speed(float to_waypoint) const;
    /// One step of a three-point turn, or of one with more points.
    [[nodiscard]] float shuffle(const Buggy& buggy, Vec3 middle);

    std::vector<Vec3> route_;
    float scale_;
    float cruising_speed_;
    AtEnd at_end_;
    std::size_t next_ = 1;           ///< The index of the next waypoint.
    std::optional<Vec3> turning_at_; ///< Where it began to turn round, while it does.
    float gear_ = 1;                 ///< Of that turn: 1 is forwards and -1 is reverse.
    int blocked_for_ = 0;            ///< This and the next count steps.
    int reversing_for_ = 0;
};

/// The throttle that brings the buggy to a speed, and holds it there.
[[nodiscard]] float throttle_for(const Buggy& buggy, float speed);

} // namespace pg::app
