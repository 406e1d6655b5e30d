#pragma once

#include "engine/spatial/detail/large_vector.hpp"
#include "engine/spatial/detail/ray_packet.hpp"
#include "engine/spatial/mesh_tree.hpp"

namespace pg::detail {

/// A leaf of eight triangles, as `corners[corner][axis][lane]`. Unused lanes hold NaN, which fails every test.
struct alignas(64) TrianglePack {
    std::array<std::array<Lanes, 3>, 3> corners;
    std::array<TriangleId, width> ids;

    [[nodiscard]] Triangle get(unsigned lane) const {
        const auto corner = [&](std::size_t i) {
            return Vec3(corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]);
        };
        return {corner(0), corner(1), corner(2)};
    }
    void set(unsigned lane, TriangleId id, const Triangle& triangle) {
        ids[lane] = id;
        for (int axis = 0; axis < 3; ++axis) {
            corners[0][axis][lane] = triangle.a[axis];
            corners[1][axis][lane] = triangle.b[axis];
            corners[2][axis][lane] = triangle.c[axis];
        }
    }
    void clear(unsigned lane) {
        const Vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
        set(lane, unused_lane, {nowhere, nowhere, nowhere});
    }
};

/// A swept capsule in the mesh's space. Non-uniform scale turns its round part into an ellipsoid, with these `radii`.
/// The box is the capsule's bounds, and its limit is at most 1, apart from rounding.
struct MovingCapsule : MovingBox {
    DVec3 half_axis{0};
    DVec3 radii{0};
};

/// A ray that also finds the triangles that it misses by up to `thickness` along each axis. It must have a direction.
struct ThickRay {
    Ray ray;
    Vec3 thickness{0};
    float limit = infinity;
};

/// Like `ItemVisitor`. It is also given the leaf's copy of the triangle, which is in the cache when the mesh's is not.
using TriangleVisitor = FunctionRef<float(TriangleId, const Triangle&)>;

/// The BVH of a `MeshTree`, and the traversals that the other queries are built on.
struct MeshBvh {
    LargeVector<WideNode> nodes;
    LargeVector<TrianglePack> leaves;
    /// If this is set, `leaves` is empty. Each leaf is then two by two cells of the grid, unpacked when it is reached.
    std::optional<HeightGrid> grid;
    /// If this is set, it maps mesh space to the space of the nodes' boxes. Leaves and `bounds` stay in mesh space.
    std::optional<DMat3> rotation;
    bool has_split_triangles = false; ///< Whether some triangles are in several leaves.
    Aabb bounds;

    /// Each calls the visitor once for every triangle that the query may reach. `trace` may be null.
    void visit(const MovingBox& box, TriangleVisitor visitor, Trace* trace) const;
    void visit(const MovingCapsule& capsule, TriangleVisitor visitor, Trace* trace) const;
    void visit(const ThickRay& ray, TriangleVisitor visitor, Trace* trace) const;
    void visit(const NearPoint& point, TriangleVisitor visitor, Trace* trace) const;

    /// Casts each ray as a `ThickRay`, and shortens its limit at each hit. `limits` must be aligned to 64 bytes.
    [[nodiscard]] Coherence cast_packet(const RayPacket& packet, const Vec3& thickness, PerRay& limits,
                                        const PacketVisitors& visitors) const;
};

[[nodiscard]] MeshBvh build_mesh_bvh(const Mesh& mesh, Workers workers);

/// The BVH of a large heightmap. It takes about a tenth of the memory and build time of the general one.
[[nodiscard]] MeshBvh build_height_grid_bvh(HeightGrid grid);
void unpack_leaf(const HeightGrid& grid, std::uint32_t leaf, TrianglePack& pack);

/// Runs a traversal so that a triangle which is in several leaves reaches the visitor only once.
void visit_once(float limit, TriangleVisitor visitor, FunctionRef<void(TriangleVisitor)> traversal);

} // namespace pg::detail
