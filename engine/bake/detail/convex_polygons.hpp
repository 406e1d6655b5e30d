#pragma once

#include "engine/bake/detail/surface_mesh.hpp"

namespace pg::detail {

/// A convex polygon of a `SurfaceMesh`, and the triangles that make it up.
struct ConvexPatch {
    std::vector<SurfaceMesh::Index> corners;
    std::vector<SurfaceMesh::Index> triangles;
};

/// Merges triangles across their longest edges first, while the result is convex (Hertel and Mehlhorn, 1983).
[[nodiscard]] std::vector<ConvexPatch> merge_triangles(const SurfaceMesh& mesh);

/// A finer mesh with the same points as the polygons', from which they take their heights.
class DetailMesh {
public:
    explicit DetailMesh(SurfaceMesh mesh);

    /// Its triangles, clipped to the polygon. They are found by flooding from the corners, so none is of another
    /// storey.
    [[nodiscard]] std::vector<Triangle> surface_of(const ConvexPatch& patch, std::span<const Vec3> corners);

private:
    SurfaceMesh mesh_;
    std::vector<std::vector<SurfaceMesh::Index>> triangles_at_; ///< For each point.
    std::vector<std::uint32_t> last_floods_;                    ///< For each triangle, the last flood that met it.
    std::uint32_t floods_ = 0;
};

/// Cuts the polygons at the sides of the settings' bounds and area volumes, drops what is outside the bounds, and marks
/// what is inside a volume.
[[nodiscard]] std::vector<NavPolygon> cut_to_volumes(std::vector<NavPolygon> polygons, const BakeSettings& settings);

} // namespace pg::detail
