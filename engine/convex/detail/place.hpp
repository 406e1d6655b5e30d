#pragma once

#include "engine/convex/shape.hpp"

namespace pg::detail {

/// Sets `world` to `transformed(local, transform)`, and `world_bounds` to its padded bounds unless it is a hull. It is
/// for bodies that move each frame, and takes half as long as the separate calls.
void place_shape(const ConvexShape& local, const Transform& transform, ConvexShape& world, Aabb& world_bounds);

/// Likewise sets `placement`, and `world_bounds` to the padded box around `local_bounds` there.
void place_bounds(const Aabb& local_bounds, const Transform& transform, Placement& placement, Aabb& world_bounds);

} // namespace pg::detail
