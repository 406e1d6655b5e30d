#pragma once

#include "engine/bake/detail/ground_probe.hpp"
#include "engine/bake/detail/tile_grid.hpp"

namespace pg::detail {

/// A point of the boundary of the walkable surface, where a walk was stopped.
struct BoundaryPoint {
    DVec3 feet;
    TileVec2 inwards; ///< The boundary's normal, or zero if that is not known.
    Barrier barrier;
};

/// What is known of the boundary between two of its points.
struct BoundaryTrace {
    std::optional<DVec3> bend{}; ///< A corner to put between the two.
    double wanted_leg = forever; ///< A triangle with longer legs than this, in metres, leaves too much in doubt.
};

/// Traces the boundary across a triangle, from `start` to `end`, with the surface on its left. The stance `pivot` sees
/// both. A corner is put where the two tangents meet, as in extended marching cubes (Kobbelt and others, 2001).
[[nodiscard]] BoundaryTrace trace_boundary(const GroundProbe& probe, const std::array<TileVec2, 3>& triangle,
                                           const Stance& pivot, const BoundaryPoint& start, const BoundaryPoint& end);

} // namespace pg::detail
