#include "engine/geometry/bounds.hpp"
#include "engine/spatial/detail/wide_builder.hpp"
#include "engine/spatial/mesh_tree.hpp"

namespace pg {
namespace {

using namespace detail;

struct MeshBuildPolicy {
    std::vector<std::span<const BuildItem>> leaves;

    static float priority(const BuildGroup& group) { return group.bounds.half_area(); }
    static Aabb stored_bounds(const BuildGroup& group) { return padded(group.bounds.aabb()); }
    static void on_node(NodeRef /*index*/, const BuildGroup& /*group*/, unsigned /*depth*/) {}

    static BuildHalves split(const BuildGroup& group) { return split_by_surface_area(group, width); }

    std::uint32_t add_leaf(const BuildGroup& group, unsigned /*depth*/) {
        leaves.emplace_back(group.items);
        return static_cast<std::uint32_t>(leaves.size() - 1);
    }
};

TrianglePack pack_triangles(const Mesh& mesh, std::span<const BuildItem> items) {
    TrianglePack pack;
    for (unsigned lane = 0; lane < width; ++lane) {
        const bool used = lane < items.size();
        pack.ids[lane] = used ? items[lane].id() : unused_lane;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 vertex = used ? mesh.vertices[mesh.triangles[pack.ids[lane]][corner]]
                                     : Vec3(std::numeric_limits<float>::quiet_NaN());
            for (int axis = 0; axis < 3; ++axis) {
                pack.corners[corner][axis][lane] = vertex[axis];
            }
        }
    }
    return pack;
}

} // namespace

MeshTree::MeshTree(Mesh mesh) : mesh_(std::move(mesh)) {
    if (mesh_.triangles.empty()) {
        tree_.nodes.emplace_back();
        return;
    }
    std::vector<BuildItem> items;
    items.reserve(mesh_.triangles.size());
    for (TriangleId id = 0; id < mesh_.triangle_count(); ++id) {
        items.emplace_back(BuildBox::of(pg::bounds(mesh_.triangle(id))), id);
    }
    const BuildGroup everything = BuildGroup::of(items);
    MeshBuildPolicy policy;
    build_wide_node(tree_.nodes, everything, policy);
    tree_.nodes.shrink_to_fit();
    tree_.leaves.reserve(policy.leaves.size());
    for (const std::span<const BuildItem> leaf : policy.leaves) {
        tree_.leaves.push_back(pack_triangles(mesh_, leaf));
    }
    tree_.bounds = everything.bounds.aabb();
    sphere_ = sphere_about(tree_.bounds.center(), mesh_);
}

std::size_t MeshTree::memory_bytes() const {
    return tree_.nodes.capacity() * sizeof(WideNode) + tree_.leaves.capacity() * sizeof(TrianglePack);
}

} // namespace pg
