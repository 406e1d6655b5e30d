#pragma once

#include "engine/geometry/mesh.hpp"

#include <compare>
#include <optional>

// What queries return. Each has one form, whether it was asked of a single shape, a mesh or a scene.

namespace pg {

/// A body's number in a `Scene`.
using BodyId = std::uint32_t;

/// Which obstacle a result is on.
struct Part {
    BodyId body = 0; ///< 0 unless the query was of a scene.
    /// Set if the obstacle is a mesh or a hull, unless a scene's ray starts inside that hull.
    std::optional<TriangleId> triangle{};

    auto operator<=>(const Part&) const = default;
};

/// The face, edge or corner of a shape that was touched. On a triangle, corners 0, 1 and 2 are a, b and c, and edge `i`
/// runs from corner `i` to the next. Other shapes give only the kind, and all of a curved surface is one face.
struct Feature {
    enum class Kind : std::uint8_t { face, edge, corner };

    Kind kind = Kind::face;
    std::uint8_t index = 0;

    bool operator==(const Feature&) const = default;
};

/// Which sides of a triangle stop a ray. Solids have only fronts.
enum class Sides : std::uint8_t { both, front };

struct RayHit : Part {
    float distance = 0;
    Vec3 point{0};
    Vec3 normal{0};         ///< Unit length, facing the ray.
    bool back_face = false; ///< Whether the ray met a triangle from behind.

    bool operator==(const RayHit&) const = default;
};

/// The first impact of a moving shape.
struct SweepHit : Part {
    float fraction = 0; ///< The time of impact, as a fraction of the motion from 0 to 1.
    Vec3 point{0};      ///< On the obstacle.
    Vec3 normal{0};     ///< Unit length, facing the moving shape.
    Feature feature{};
    float start_depth = 0; ///< How deep the shape starts in this obstacle, along `normal`. 0 if it starts clear.

    bool operator==(const SweepHit&) const = default;
};

/// The point of a surface that is nearest to a given point.
struct ClosestPoint : Part {
    Vec3 point{0};
    float distance = 0;  ///< Never negative.
    Vec3 normal{0};      ///< Out of a solid. On a triangle, towards the given point.
    bool inside = false; ///< Whether the given point is strictly inside a solid.
    Feature feature{};

    bool operator==(const ClosestPoint&) const = default;
};

/// Where a shape and an obstacle come nearest to each other.
struct ClosestPoints : Part {
    float distance = 0; ///< 0 if they overlap, and the two points are then the same.
    Vec3 point{0};      ///< On the obstacle.
    Vec3 from{0};       ///< On the shape.

    bool operator==(const ClosestPoints&) const = default;
};

// For input that is not finite, from the calls that cannot return a miss.
const ClosestPoint no_closest_point{.distance = infinity};
const ClosestPoints no_closest_points{.distance = infinity};

/// Where a shape touches or overlaps an obstacle. In a call on two shapes, the second is the obstacle.
/// Moving the shape by `depth` along `normal` is the shortest way to free it, and leaves it touching at `point`.
struct Contact : Part {
    Vec3 point{0};   ///< On the obstacle.
    Vec3 normal{0};  ///< Unit length, from the obstacle towards the shape.
    float depth = 0; ///< The penetration depth; 0 if they only touch.

    bool operator==(const Contact&) const = default;
};

} // namespace pg
