#pragma once

#include "engine/geometry/mesh.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/spatial/detail/large_vector.hpp"
#include "engine/spatial/detail/wide_node.hpp"
#include "engine/spatial/events.hpp"

#include <vector>

namespace pg {

struct MeshRayHit : RayHit {
    TriangleId triangle = 0;

    bool operator==(const MeshRayHit&) const = default;
};

namespace detail {

/// Eight triangles, as `corners[corner][axis][lane]`. Unused lanes hold NaN, which fails every test.
struct alignas(64) TrianglePack {
    std::array<std::array<Lanes, 3>, 3> corners;
    std::array<TriangleId, width> ids;

    [[nodiscard]] Triangle get(unsigned lane) const {
        const auto corner = [&](std::size_t i) {
            return Vec3(corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]);
        };
        return {corner(0), corner(1), corner(2)};
    }
};

struct MeshNodes {
    LargeVector<WideNode> nodes;
    LargeVector<TrianglePack> leaves;
    Aabb bounds;
};

/// A capsule on a straight move. Under unequal scale its round part is an ellipsoid, with these `radii`.
struct MovingCapsule {
    MovingBox box; ///< Around it. Its limit is at most 1, give or take a rounding.
    DVec3 half_axis{0};
    DVec3 radii{0};
};

/// As `ItemVisitor`. The triangle comes from the leaf, which is in the cache while the mesh is not.
using TriangleVisitor = FunctionRef<float(TriangleId, const Triangle&)>;

} // namespace detail

/// A mesh with an 8-wide bounding volume tree over it. It never changes, and any number of threads may query it.
/// Of triangles hit at the same distance, the one with the lowest index is returned.
/// `placed_mesh.hpp` has the sweeps and other queries.
class MeshTree {
public:
    explicit MeshTree(Mesh mesh);

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] const Aabb& bounds() const { return tree_.bounds; }
    [[nodiscard]] const Sphere& bounding_sphere() const { return sphere_; }
    /// Of the tree, without the mesh.
    [[nodiscard]] std::size_t memory_bytes() const;

    /// The nearest hit.
    [[nodiscard]] std::optional<MeshRayHit> raycast(const Ray& ray, Sides sides = Sides::both) const;
    [[nodiscard]] std::optional<MeshRayHit> raycast(const Ray& ray, TreeTrace& trace, Sides sides = Sides::both) const;

    /// Whether there is a hit. Stops at the first that it finds.
    [[nodiscard]] bool raycast_any(const Ray& ray, Sides sides = Sides::both) const;
    [[nodiscard]] bool raycast_any(const Ray& ray, TreeTrace& trace, Sides sides = Sides::both) const;

    /// Replaces `hits` with every hit, nearest first.
    void raycast_all(const Ray& ray, std::vector<MeshRayHit>& hits) const;
    void raycast_all(const Ray& ray, std::vector<MeshRayHit>& hits, TreeTrace& trace) const;

    /// The searches under the other queries: they offer each triangle that may be within reach. `trace` may be null.
    void visit(const detail::MovingBox& box, detail::TriangleVisitor visitor, TreeTrace* trace) const;
    void visit(const detail::MovingCapsule& capsule, detail::TriangleVisitor visitor, TreeTrace* trace) const;
    void visit(const detail::NearPoint& point, detail::TriangleVisitor visitor, TreeTrace* trace) const;

private:
    Mesh mesh_;
    detail::MeshNodes tree_;
    Sphere sphere_;
};

/// The brute-force twin of `MeshTree::raycast`.
[[nodiscard]] std::optional<MeshRayHit> raycast_every_triangle(const Mesh& mesh, const Ray& ray,
                                                               Sides sides = Sides::both);

} // namespace pg
