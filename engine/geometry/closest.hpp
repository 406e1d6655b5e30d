#pragma once

#include "engine/geometry/events.hpp"
#include "engine/geometry/feature.hpp"
#include "engine/geometry/shapes.hpp"

// The nearest point on a shape's surface, also from inside. Where several are equally near, it is one of them.

namespace pg {

struct ClosestPoint {
    Vec3 point{0};
    float distance = 0;  ///< Never negative.
    Vec3 normal{0};      ///< Out of a solid. On a triangle, towards the point that asked.
    bool inside = false; ///< The point that asked is strictly inside a solid.
    Feature feature;

    bool operator==(const ClosestPoint&) const = default;
};

/// A triangle with no area is its three edges.
[[nodiscard]] ClosestPoint closest_point(const Triangle& triangle, Vec3 point);
[[nodiscard]] ClosestPoint closest_point(const Sphere& sphere, Vec3 point);
/// The box must not be empty.
[[nodiscard]] ClosestPoint closest_point(const Aabb& box, Vec3 point);
[[nodiscard]] ClosestPoint closest_point(const OrientedBox& box, Vec3 point);
[[nodiscard]] ClosestPoint closest_point(const Cylinder& cylinder, Vec3 point);
[[nodiscard]] ClosestPoint closest_point(const Capsule& capsule, Vec3 point);

template <class Shape>
[[nodiscard]] auto closest_point(const Shape& shape, Vec3 point, GeometryTrace& trace)
    -> decltype(closest_point(shape, point)) {
    const ClosestPoint closest = closest_point(shape, point);
    if (closest.inside) {
        detail::accept(trace, "The point is inside. Depth under the surface", closest.distance, closest.point);
    } else if (closest.feature.kind == Feature::Kind::face) {
        detail::accept(trace, "A face is nearest, at", closest.distance, closest.point);
    } else {
        detail::accept(
            trace, closest.feature.kind == Feature::Kind::edge ? "An edge is nearest, at" : "A corner is nearest, at",
            closest.distance, closest.point);
    }
    return closest;
}

} // namespace pg
