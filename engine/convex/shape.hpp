#pragma once

#include "engine/convex/cone.hpp"
#include "engine/convex/hull.hpp"
#include "engine/geometry/transform.hpp"

#include <concepts>
#include <variant>

namespace pg {

struct PlacedHull {
    ConvexHull hull;
    Transform transform{};
};

/// Any convex shape. Each of them converts to it.
using ConvexShape =
    std::variant<Sphere, Capsule, CenteredCapsule, Aabb, OrientedBox, Cylinder, Triangle, PlacedHull, Cone>;

/// A shape that the engine knows only by its support function and its `transform`. GJK answers every query on it.
template <class Kind>
concept SupportMapped = requires(const Kind& shape, const DVec3& direction) {
    { local_support(shape, direction) } -> std::same_as<DVec3>;
    { shape.transform } -> std::convertible_to<Transform>;
};

/// A shape that is not finite touches nothing. Its bounds are empty, and its centre and support points are NaN.
[[nodiscard]] bool is_finite(const ConvexShape& shape);
/// Whether it is finite, has no negative size, and is not an empty box.
[[nodiscard]] bool is_valid(const ConvexShape& shape);

/// A point of the shape that is farthest along `direction`, which must not be zero.
[[nodiscard]] Vec3 support(const ConvexShape& shape, Vec3 direction);
[[nodiscard]] Aabb bounds(const ConvexShape& shape);
/// The centre of its bounds.
[[nodiscard]] Vec3 center_of(const ConvexShape& shape);
/// The same shape, moved so that `center_of` is at that point.
[[nodiscard]] ConvexShape centered_at(const ConvexShape& shape, Vec3 center);

/// The shape in the space that `transform` leads to. An `Aabb` that is rotated or scaled becomes an `OrientedBox`.
/// A shape that unequal scale would shear, or would make oval, takes the largest of the three factors. But a scale of 0
/// flattens any shape, and such a one then becomes a hull.
[[nodiscard]] ConvexShape transformed(const ConvexShape& shape, const Transform& transform);

} // namespace pg
