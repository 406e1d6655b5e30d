#pragma once

#include "engine/convex/detail/convex.hpp"
#include "engine/spatial/placed_mesh.hpp"

namespace pg::detail {

/// A placed hull, ready for queries. Shapes meet it as one convex solid. Rays and points use the triangles of its
/// surface, which is exact and watertight. The hull must outlive the view.
struct HullView {
    const ConvexHull& hull;
    PlacedMesh surface;

    HullView(const ConvexHull& viewed, const Placement& placement, Search search = Search::accelerated)
        : hull(viewed), surface(viewed.surface(), placement, search) {}

    [[nodiscard]] bool is_solid() const { return hull.dimension() == 3; }
    /// Whether it is a solid, with the point in it or on it.
    [[nodiscard]] bool encloses(const DVec3& point) const;
    /// The hit at distance 0, without a triangle, of a ray that starts in or on the solid.
    [[nodiscard]] std::optional<RayHit> hit_from_inside(const Ray& ray) const;
    /// The triangle that a result at this point reports.
    [[nodiscard]] TriangleId nearest_triangle(const DVec3& point) const;
};

[[nodiscard]] inline ConvexD to_double(const HullView& view) { return {view.hull, view.surface.placement}; }

[[nodiscard]] std::optional<RayHit> intersect(const Ray& ray, const HullView& view, Trace* trace);
[[nodiscard]] std::optional<ClosestPoint> closest_point(const HullView& view, Vec3 point, float max_distance,
                                                        Trace* trace);
[[nodiscard]] bool contains(const HullView& view, Vec3 point, Trace* trace);

} // namespace pg::detail
