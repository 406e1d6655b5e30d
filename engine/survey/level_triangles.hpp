#pragma once

#include "engine/collision/scene.hpp"
#include "engine/spatial/placed_mesh.hpp"

namespace pg {

/// A face counts as a floor if its normal's Y is at least this.
inline constexpr float min_floor_normal_y = 0.7F;

/// For measures that need triangles: the scene with a box in place of each round body. It must have no removed bodies.
[[nodiscard]] Scene with_triangles(const Scene& scene);

/// The triangles of a body, in a scene that was made from a file.
[[nodiscard]] inline const MeshTree& tree_of(const Scene& scene, BodyId body) {
    return *triangles_of(scene.body(body));
}

/// The same triangles in world space.
[[nodiscard]] inline PlacedMesh placed_mesh_of(const Scene& scene, BodyId body) {
    return {tree_of(scene, body), triangle_transform(scene.body(body))};
}

/// Calls `visit(part, triangle)` for about `count` triangles, spread evenly over such a scene.
void sample_triangles(const Scene& scene, std::size_t count, auto visit) {
    std::size_t all = 0;
    for (BodyId body = 0; body < scene.id_limit(); ++body) {
        all += tree_of(scene, body).mesh().triangles.size();
    }
    const std::size_t stride = (all / count) | 1U; // Odd, so that both halves of quads are sampled.
    std::size_t next = 0;
    for (BodyId body = 0; body < scene.id_limit(); ++body) {
        const PlacedMesh mesh = placed_mesh_of(scene, body);
        for (; next < mesh.tree.mesh().triangles.size(); next += stride) {
            visit(Part{body, static_cast<TriangleId>(next)}, mesh.triangle(static_cast<TriangleId>(next)));
        }
        next -= mesh.tree.mesh().triangles.size();
    }
}

} // namespace pg
