#pragma once

#include "engine/geometry/closed_parts.hpp"
#include "engine/geometry/mesh_survey.hpp"
#include "engine/geometry/results.hpp"
#include "engine/spatial/events.hpp"
#include "engine/spatial/jobs.hpp"

#include <memory>
#include <vector>

namespace pg {
namespace detail {
struct MeshBvh;
} // namespace detail

/// A triangle mesh with a bounding volume hierarchy (BVH) over it. The BVH has eight children to a node, and is built
/// with the surface area heuristic (SAH). It never changes, so any number of threads may query it.
///
/// Where several triangles are hit at the same distance, the one with the lowest index is returned.
/// `placed_mesh.hpp` has the sweeps and the other queries.
class MeshTree {
public:
    /// The tree is the same on any number of threads. A heightmap of `min_grid_triangles` or more gets a compact BVH
    /// over its heights, which gives the same answers a little more slowly.
    explicit MeshTree(Mesh mesh, Workers workers = 1, std::size_t min_grid_triangles = 4'000'000);

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    [[nodiscard]] const Sphere& bounding_sphere() const { return sphere_; }
    /// Null unless the mesh has the compact BVH of a heightmap.
    [[nodiscard]] const HeightGrid* grid() const;
    /// Computed on the first call, in O(n log n).
    [[nodiscard]] const ClosedParts& closed_parts() const;
    /// The size of the BVH, not counting the mesh.
    [[nodiscard]] std::size_t memory_bytes() const;

    /// The nearest hit.
    [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray, Sides sides = Sides::both,
                                                Trace* trace = nullptr) const;
    /// Whether there is a hit. It stops at the first one that it finds.
    [[nodiscard]] bool raycast_any(const Ray& ray, Sides sides = Sides::both) const;

    /// For the engine's own queries.
    [[nodiscard]] const detail::MeshBvh& bvh() const { return *bvh_; }

private:
    struct LazyParts;

    std::shared_ptr<const detail::MeshBvh> bvh_;
    Aabb bounds_;
    Sphere sphere_;
    Mesh mesh_;
    std::shared_ptr<LazyParts> parts_;
};

[[nodiscard]] MeshSurvey survey(const MeshTree& tree);

/// What `MeshTree::raycast` returns, found by brute force.
[[nodiscard]] std::optional<RayHit> raycast_every_triangle(const Mesh& mesh, const Ray& ray, Sides sides = Sides::both);

} // namespace pg
