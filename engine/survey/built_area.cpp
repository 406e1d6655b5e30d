#include "engine/survey/built_area.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/survey/extent.hpp"
#include "engine/survey/level_triangles.hpp"

namespace pg {
namespace {

/// Whether it is more than level ground, or the thin side of a slab of that.
bool stands_out(const Triangle& triangle) {
    const Vec3 size = bounds(triangle).size();
    return size.y > 0.01F * max_abs(size);
}

} // namespace

Aabb built_area(const Scene& scene, const Aabb& bounds, float least_width) {
    const float widest = max_abs(horizontal(bounds.size()));
    Aabb built;
    const auto is_most = [&] {
        return !built.empty() && 3 * std::max(max_abs(horizontal(built.size())), least_width) > widest;
    };
    for (BodyId body = 0; body < scene.id_limit(); ++body) {
        const PlacedMesh mesh = placed_mesh_of(scene, body);
        for (TriangleId id = 0; id < mesh.tree.mesh().triangle_count() && !is_most(); ++id) {
            if (const Triangle triangle = mesh.triangle(id);
                stands_out(triangle) && contains(bounds, triangle.center())) {
                built.add(pg::bounds(triangle));
            }
        }
    }
    if (built.empty() || is_most()) {
        return bounds;
    }
    const Vec3 half = glm::max(0.55F * built.size(), least_width / 2);
    Aabb area{glm::max(built.center() - half, bounds.min), glm::min(built.center() + half, bounds.max)};
    area.min.y = bounds.min.y;
    area.max.y = bounds.max.y;
    return area;
}

Aabb main_area(const Scene& scene) {
    constexpr float least_width = 40;
    const Scene meshes = with_triangles(scene);
    return built_area(meshes, extent_of(meshes).main, least_width);
}

std::vector<Vec3> landmark_points(const Scene& scene, const Aabb& bounds, std::size_t count) {
    const std::size_t bodies = scene.id_limit();
    const std::size_t each = std::max<std::size_t>(count / bodies, 1);
    std::vector<Vec3> points;
    for (std::size_t body = 0; body < bodies; body += bodies / count + 1) {
        const PlacedMesh mesh = placed_mesh_of(scene, static_cast<BodyId>(body));
        const std::size_t triangles = mesh.tree.mesh().triangles.size();
        const std::size_t stride = triangles / each + 1;
        for (std::size_t first = 0; first < triangles; first += stride) {
            // The first of a few that stands out.
            for (std::size_t id = first; id < std::min({first + stride, first + 16, triangles}); ++id) {
                const Triangle triangle = mesh.triangle(static_cast<TriangleId>(id));
                if (stands_out(triangle) && contains(bounds, triangle.center())) {
                    points.push_back(triangle.center());
                    break;
                }
            }
        }
    }
    return points;
}

} // namespace pg
