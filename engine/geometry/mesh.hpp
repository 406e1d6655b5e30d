#pragma once

#include "engine/geometry/shapes.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace pg {

using TriangleId = std::uint32_t;
using TriangleCorners = std::array<std::uint32_t, 3>;

/// Indexed triangles. Every index names a vertex, and every vertex is finite.
struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<TriangleCorners> triangles;

    [[nodiscard]] TriangleId triangle_count() const { return static_cast<TriangleId>(triangles.size()); }
    [[nodiscard]] Triangle triangle(TriangleId id) const {
        const TriangleCorners& corners = triangles[id];
        return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
    }
};

/// Corners of a box's twelve triangles, as `Aabb::corner` numbers them, wound to face outwards.
inline constexpr std::array<TriangleCorners, 12> box_triangles{{{0, 4, 6},
                                                                {0, 6, 2},
                                                                {1, 3, 7},
                                                                {1, 7, 5},
                                                                {0, 1, 5},
                                                                {0, 5, 4},
                                                                {2, 6, 7},
                                                                {2, 7, 3},
                                                                {0, 2, 3},
                                                                {0, 3, 1},
                                                                {4, 5, 7},
                                                                {4, 7, 6}}};

/// Corners of a box's twelve edges: four along x, four along y, four along z.
inline constexpr std::array<std::array<std::uint32_t, 2>, 12> box_edges{
    {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};

[[nodiscard]] inline Mesh box_mesh(const Aabb& box) {
    Mesh mesh{{}, {box_triangles.begin(), box_triangles.end()}};
    for (unsigned corner = 0; corner < 8; ++corner) {
        mesh.vertices.push_back(box.corner(corner));
    }
    return mesh;
}

} // namespace pg
