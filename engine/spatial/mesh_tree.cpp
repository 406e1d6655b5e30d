#include "engine/spatial/mesh_tree.hpp"

#include "engine/core/assert.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/detail/sheared_ray.hpp"
#include "engine/spatial/detail/mesh_bvh.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>

namespace pg {
namespace {

bool has_valid_triangles(const Mesh& mesh) {
    const auto is_finite_vertex = [&](std::uint32_t index) {
        return index < mesh.vertices.size() && is_finite(mesh.vertices[index]);
    };
    return std::ranges::all_of(
        mesh.triangles, [&](const TriangleCorners& corners) { return std::ranges::all_of(corners, is_finite_vertex); });
}

} // namespace

struct MeshTree::LazyParts {
    std::once_flag found;
    ClosedParts parts;
};

MeshTree::MeshTree(Mesh mesh, Workers workers, std::size_t min_grid_triangles)
    : mesh_(std::move(mesh)), parts_(std::make_shared<LazyParts>()) {
    PG_ASSERT(has_valid_triangles(mesh_), "every corner of a triangle names a finite vertex");
    std::optional<HeightGrid> heights;
    if (mesh_.triangles.size() >= min_grid_triangles && !mesh_.triangles.empty()) {
        heights = HeightGrid::of(mesh_);
    }
    bvh_ = std::make_shared<detail::MeshBvh>(heights ? detail::build_height_grid_bvh(std::move(*heights))
                                                     : detail::build_mesh_bvh(mesh_, workers));
    bounds_ = bvh_->bounds;
    if (!mesh_.triangles.empty()) {
        sphere_ = sphere_about(bounds_.center(), mesh_);
    }
}

const HeightGrid* MeshTree::grid() const {
    const std::optional<HeightGrid>& heights = bvh_->grid;
    return heights ? &*heights : nullptr;
}

const ClosedParts& MeshTree::closed_parts() const {
    std::call_once(parts_->found, [this] { parts_->parts = find_closed_parts(mesh_); });
    return parts_->parts;
}

std::size_t MeshTree::memory_bytes() const {
    return bvh_->nodes.capacity() * sizeof(detail::WideNode) + bvh_->leaves.capacity() * sizeof(detail::TrianglePack) +
           (grid() != nullptr ? grid()->heights.size() * sizeof(float) : 0);
}

MeshSurvey survey(const MeshTree& tree) { return tree.grid() != nullptr ? survey(*tree.grid()) : survey(tree.mesh()); }

std::optional<RayHit> raycast_every_triangle(const Mesh& mesh, const Ray& ray, Sides sides) {
    if (!is_finite(ray) || ray.direction == Vec3(0)) {
        return std::nullopt;
    }
    const detail::ShearedRay sheared(ray);
    std::optional<RayHit> best;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const std::optional<RayHit> hit = sheared.intersect(mesh.triangle(id), sides, detail::silent);
        if (hit && (!best || hit->distance < best->distance)) {
            best = hit;
            best->triangle = id;
        }
    }
    return best;
}

void detail::visit_once(float limit, TriangleVisitor visitor, FunctionRef<void(TriangleVisitor)> traversal) {
    std::unordered_set<TriangleId> seen;
    traversal([&](TriangleId id, const Triangle& triangle) {
        if (seen.insert(id).second) {
            limit = visitor(id, triangle);
        }
        return limit;
    });
}

} // namespace pg
