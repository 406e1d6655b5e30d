#pragma once

#include "engine/crowd/detail/surface.hpp"

// Optimal reciprocal collision avoidance (ORCA): van den Berg, Guy, Lin and Manocha, "Reciprocal n-body Collision
// Avoidance", 2011.

namespace pg::detail {

/// The velocities v with dot(v, normal) >= offset.
struct HalfPlane {
    GroundVec2 normal; ///< A unit vector.
    double offset;
};

using HalfPlanes = BoundedList<HalfPlane, 80>;

/// The relative velocities at which two discs touch within a time: a cone from the origin, cut off by a circle.
/// Discs that already touch count as just touching, and the cone is then a half-plane.
struct CollisionCone {
    /// `offset` leads to the other disc and is not zero, and `radius` is the sum of the two.
    CollisionCone(GroundVec2 offset, double radius, double seconds);

    /// The velocities outside the cone's tangent at the point of its boundary that is nearest to `velocity`.
    [[nodiscard]] HalfPlane nearest_tangent(GroundVec2 velocity) const;
    /// The same for the nearer leg, which passes the other disc rather than slowing down for it.
    [[nodiscard]] HalfPlane nearest_leg(GroundVec2 velocity) const;

    GroundVec2 left_leg;
    GroundVec2 right_leg;
    GroundVec2 cutoff_center;
    double cutoff_radius;
    double horizon; ///< In seconds.
};

/// ORCA's half-plane for an agent that makes `share` of the least change of relative velocity that leaves the cone.
/// Unlike the paper's, it always allows standing still, so any number of them have a velocity in common.
[[nodiscard]] HalfPlane orca_half_plane(const CollisionCone& cone, GroundVec2 own, GroundVec2 other, double share);

/// The velocity of at most `max_speed` that is nearest to `preferred` and in every half-plane, by Seidel's incremental
/// linear programming. A half-plane that leaves no velocity is moved out, so earlier ones matter more.
[[nodiscard]] GroundVec2 nearest_allowed(HalfPlanes& planes, GroundVec2 preferred, double max_speed);

} // namespace pg::detail
