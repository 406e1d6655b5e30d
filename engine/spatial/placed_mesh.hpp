#pragma once

#include "engine/convex/queries.hpp"
#include "engine/core/function_ref.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/geometry/transform.hpp"
#include "engine/spatial/mesh_tree.hpp"

// Queries on a mesh under any rotation and scale. Arguments and results are in world space. The tree is searched in
// the mesh's space, so the bounds in a trace are local. Each result names its triangle.

namespace pg {

/// A view of a tree, which must outlive it. A bare `MeshTree` converts to one that is at the origin.
struct PlacedMesh {
    const MeshTree& tree;
    Placement placement;
    Search search;
    /// Set by a scene whose filter leaves out some of the triangles.
    const FunctionRef<bool(TriangleId)>* triangle_filter = nullptr;

    PlacedMesh(const MeshTree& mesh_tree, const Placement& where = {}, Search how = Search::accelerated)
        : tree(mesh_tree), placement(where), search(how) {}
    PlacedMesh(const MeshTree& mesh_tree, const Transform& transform, Search how = Search::accelerated)
        : PlacedMesh(mesh_tree, Placement(transform), how) {}

    [[nodiscard]] Triangle triangle(TriangleId id) const { return placement.to_world(tree.mesh().triangle(id)); }
    /// The box around its local bounds. `bounds(mesh, transform)` is tighter, but visits every vertex.
    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] Sphere bounding_sphere() const;
};

[[nodiscard]] inline bool is_finite(const PlacedMesh& mesh) { return mesh.placement.is_finite(); }

[[nodiscard]] std::optional<RayHit> intersect(const Ray& ray, const PlacedMesh& mesh, Trace* trace = nullptr);

/// As the sweep against one triangle. A shape that starts at rest on the mesh moves freely across its internal edges.
[[nodiscard]] std::optional<SweepHit> sweep(const ConvexShape& moving, Vec3 motion, const PlacedMesh& mesh,
                                            Trace* trace = nullptr);

/// None if the mesh is empty.
[[nodiscard]] std::optional<ClosestPoints> closest_points(const ConvexShape& shape, const PlacedMesh& mesh,
                                                          Trace* trace = nullptr);

/// The contact of the triangle that is deepest in the shape. Moving out of that one may leave the shape in another.
[[nodiscard]] std::optional<Contact> penetration(const ConvexShape& shape, const PlacedMesh& mesh,
                                                 Trace* trace = nullptr);

/// None if no triangle is within `max_distance`. A mesh is a surface here, so `inside` is never set.
[[nodiscard]] std::optional<ClosestPoint> closest_point(const PlacedMesh& mesh, Vec3 point,
                                                        float max_distance = infinity, Trace* trace = nullptr);

enum class ContainmentTest : std::uint8_t {
    general, ///< Counts the crossings of a ray. It needs closed parts, which may overlap but not intersect themselves.
    convex,  ///< Tests the point against every face's plane. It needs a convex mesh with consistent winding.
};

struct Containment {
    enum class Stage : std::uint8_t { bounding_sphere, surface, crossings, planes };

    bool inside = false;
    Stage decided_by = Stage::bounding_sphere;
    Vec3 local_point{0};     ///< In the mesh's space. Set once the bounding sphere is passed.
    std::uint32_t count = 0; ///< Crossings of the ray along local +X, or faces that the point is in front of.

    bool operator==(const Containment&) const = default;
};

/// Tests the bounding sphere, moves the point into the mesh's space, and then applies `test`. The surface is inside.
/// A mesh that is not closed has no inside, and the answer for it depends on where its holes are.
[[nodiscard]] Containment contains(const PlacedMesh& mesh, Vec3 point, ContainmentTest test = ContainmentTest::general,
                                   Trace* trace = nullptr);

/// Two triangles that intersect, one from each mesh.
struct MeshMeeting {
    TriangleId first = 0;
    TriangleId second = 0;
    Segment where;
};

enum class MeshOverlap : std::uint8_t { bounds_apart, apart, surfaces_meet, first_inside_second, second_inside_first };

[[nodiscard]] inline bool overlapping(MeshOverlap overlap) {
    return overlap != MeshOverlap::bounds_apart && overlap != MeshOverlap::apart;
}

/// Replaces `meetings` with every pair of triangles that intersect. If there is none, a mesh that has any piece inside
/// the other still overlaps it, provided that the other is closed. The trace is of the second mesh's tree.
[[nodiscard]] MeshOverlap overlap(const PlacedMesh& first, const PlacedMesh& second, std::vector<MeshMeeting>& meetings,
                                  Trace* trace = nullptr);

} // namespace pg
