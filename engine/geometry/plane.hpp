#pragma once

#include "engine/geometry/shapes.hpp"
#include "engine/trace/trace.hpp"

#include <optional>

namespace pg {

/// Kept as a point and a unit normal, which stays precise far from the origin.
struct Plane {
    Vec3 point{0};
    Vec3 normal = world_up;
};

[[nodiscard]] inline bool is_finite(const Plane& plane) { return are_finite(plane.point, plane.normal); }

/// Unbounded both ways; `direction` has unit length.
struct Line {
    Vec3 point{0};
    Vec3 direction = world_forward;
};

enum class Side : std::uint8_t { behind, on, front };

/// Positive in front.
[[nodiscard]] float signed_distance(const Plane& plane, Vec3 point);

/// A point within float rounding of the plane is on it. The side means nothing unless both are finite.
[[nodiscard]] Side side_of(const Plane& plane, Vec3 point, Trace* trace = nullptr);

/// The line that two planes share, through its point nearest to `a.point`. Parallel and equal planes have none.
[[nodiscard]] std::optional<Line> intersect(const Plane& a, const Plane& b, Trace* trace = nullptr);

} // namespace pg
