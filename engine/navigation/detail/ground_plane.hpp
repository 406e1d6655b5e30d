#pragma once

#include "engine/geometry/math.hpp"

// Geometry in the ground plane, seen from above. The 2D axes are x and -z, so that counter-clockwise and "left" mean
// what they do to someone who looks down.
namespace pg::detail {

using GroundVec2 = glm::dvec2;

[[nodiscard]] inline GroundVec2 to_ground(Vec3 point) { return {point.x, -point.z}; }

/// The 2D cross product. Positive if `b` points to the left of `a`.
[[nodiscard]] inline double perp_dot(GroundVec2 a, GroundVec2 b) { return a.x * b.y - a.y * b.x; }

/// At least the length, and at most 1.42 times it.
[[nodiscard]] inline double manhattan_length(GroundVec2 v) { return std::abs(v.x) + std::abs(v.y); }

/// How far along the segment from `a` to `b` its closest point to `point` is, from 0 to 1.
[[nodiscard]] inline double closest_fraction(GroundVec2 a, GroundVec2 b, GroundVec2 point) {
    const double length_squared = glm::dot(b - a, b - a);
    return length_squared > 0 ? std::clamp(glm::dot(point - a, b - a) / length_squared, 0.0, 1.0) : 0;
}

[[nodiscard]] inline double distance_to_segment(GroundVec2 a, GroundVec2 b, GroundVec2 point) {
    return glm::distance(a + (b - a) * closest_fraction(a, b, point), point);
}

/// Linear interpolation in double precision.
[[nodiscard]] inline Vec3 interpolate(Vec3 a, Vec3 b, double fraction) {
    return static_cast<Vec3>(DVec3(a) + (DVec3(b) - DVec3(a)) * fraction);
}

} // namespace pg::detail
