#pragma once

#include "engine/convex/shape.hpp"
#include "engine/geometry/results.hpp"

// Queries on any convex shape. Each ends on any input. Meshes and scenes have the same calls.

namespace pg {

/// By GJK, or in closed form for two boxes.
[[nodiscard]] ClosestPoints closest_points(const ConvexShape& shape, const ConvexShape& obstacle,
                                           Trace* trace = nullptr);

/// By GJK and EPA, or in closed form for two boxes. None if they are apart.
[[nodiscard]] std::optional<Contact> penetration(const ConvexShape& shape, const ConvexShape& obstacle,
                                                 Trace* trace = nullptr);

/// Where a shape that moves by `motion`, without rotating, first touches an obstacle. It cannot tunnel at any speed.
/// A shape that starts in contact hits at fraction 0 if it moves inwards, and is free to move along or away.
/// A sphere or a capsule has a closed form against a triangle, a box, a sphere or a capsule. Two boxes, and a
/// hull against a polytope, have short cuts. Other pairs use `gjk_sweep`.
[[nodiscard]] std::optional<SweepHit> sweep(const ConvexShape& moving, Vec3 motion, const ConvexShape& obstacle,
                                            Trace* trace = nullptr);

/// The general method under `sweep`, for any pair: conservative advancement on GJK's distances.
[[nodiscard]] std::optional<SweepHit> gjk_sweep(const ConvexShape& moving, Vec3 motion, const ConvexShape& obstacle,
                                                Trace* trace = nullptr);

// These follow the rules of the closed forms in `geometry/`, and use them for the shapes that have one.

[[nodiscard]] std::optional<RayHit> intersect(const Ray& ray, const ConvexShape& shape, Trace* trace = nullptr);
[[nodiscard]] ClosestPoint closest_point(const ConvexShape& shape, Vec3 point, Trace* trace = nullptr);
[[nodiscard]] bool contains(const ConvexShape& shape, Vec3 point, Trace* trace = nullptr);

} // namespace pg
