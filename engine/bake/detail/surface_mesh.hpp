#pragma once

#include "engine/bake/detail/tile_grid.hpp"

#include <array>

namespace pg::detail {

/// The places for an agent's feet within one tile, as a manifold triangle mesh. It may lie over itself, but seen from
/// above each triangle turns from +x towards +z. Some points may be unused.
struct SurfaceMesh {
    using Index = std::uint32_t;
    using Corners = std::array<Index, 3>;

    std::vector<DVec3> points;
    std::vector<Corners> triangles;
};

/// A side of a triangle, from its corner `index` to the next.
struct TriangleSide {
    SurfaceMesh::Index triangle = 0;
    SurfaceMesh::Index index = 0;
};

/// The edges of a mesh.
struct SurfaceEdges {
    std::vector<std::array<TriangleSide, 2>> shared;
    std::vector<TriangleSide> outline;

    explicit SurfaceEdges(const SurfaceMesh& mesh);
};

/// The height at `point` of the plane through the three corners.
[[nodiscard]] double height_in(const DVec3& a, const DVec3& b, const DVec3& c, TileVec2 point);

} // namespace pg::detail
