#include "engine/bake/detail/surface_mesh.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {

SurfaceEdges::SurfaceEdges(const SurfaceMesh& mesh) {
    struct Entry {
        std::pair<SurfaceMesh::Index, SurfaceMesh::Index> ends;
        TriangleSide side;
    };
    std::vector<Entry> sides;
    for (SurfaceMesh::Index triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const SurfaceMesh::Corners& corners = mesh.triangles[triangle];
        for (SurfaceMesh::Index i = 0; i < 3; ++i) {
            sides.push_back({std::minmax(corners[i], corners[(i + 1) % 3]), {triangle, i}});
        }
    }
    std::ranges::sort(sides, {}, [](const Entry& entry) { return std::pair(entry.ends, entry.side.triangle); });
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (i + 1 < sides.size() && sides[i].ends == sides[i + 1].ends) {
            shared.push_back({sides[i].side, sides[i + 1].side});
            ++i;
        } else {
            outline.push_back(sides[i].side);
        }
    }
}

double height_in(const DVec3& a, const DVec3& b, const DVec3& c, TileVec2 point) {
    const double whole = perp_dot(flat(b - a), flat(c - a));
    if (whole == 0) {
        return a.y;
    }
    const TileVec2 offset = point - flat(a);
    return a.y + (perp_dot(offset, flat(c - a)) * (b.y - a.y) + perp_dot(flat(b - a), offset) * (c.y - a.y)) / whole;
}

} // namespace pg::detail
