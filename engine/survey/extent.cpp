#include "engine/survey/extent.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/survey/level_triangles.hpp"

namespace pg {
namespace {

/// The box from the first to the third quartile on each axis, with triangles weighted by area.
Aabb interquartile_box(const Scene& scene) {
    std::vector<std::pair<Aabb, double>> samples;
    double area = 0;
    sample_triangles(scene, 20'000, [&](const Part& /*part*/, const Triangle& triangle) {
        area += samples.emplace_back(bounds(triangle), triangle.area()).second;
    });
    const auto quartile = [&](auto key) {
        std::ranges::sort(samples, {}, [&](const auto& sample) { return key(sample.first); });
        double sum = 0;
        return key(std::ranges::find_if(samples.begin(), samples.end() - 1, [&](const auto& sample) {
                       return (sum += sample.second) >= area / 4;
                   })->first);
    };
    Aabb middle;
    for (int axis = 0; axis < 3; ++axis) {
        middle.min[axis] = quartile([axis](const Aabb& box) { return box.min[axis]; });
        middle.max[axis] = -quartile([axis](const Aabb& box) { return -box.max[axis]; });
    }
    return middle;
}

bool encloses(const Aabb& outer, const Aabb& inner) {
    return glm::min(outer.min, inner.min) == outer.min && glm::max(outer.max, inner.max) == outer.max;
}

} // namespace

Aabb bounds_of(const Scene& scene) {
    Aabb everything;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (scene.has(id)) {
            everything.add(scene.bounds(id));
        }
    }
    return everything;
}

LevelExtent extent_of(const Scene& scene) {
    LevelExtent extent;
    std::vector<Aabb> boxes;
    for (BodyId body = 0; body < scene.id_limit(); ++body) {
        extent.all.add(boxes.emplace_back(bounds(tree_of(scene, body).mesh(), scene.body(body).transform)));
        extent.triangles += tree_of(scene, body).mesh().triangles.size();
    }
    // Grow the main part by the triangles within reach of it, until it stops growing.
    Aabb seed = interquartile_box(scene);
    for (bool has_grown = true; has_grown; seed = extent.main) {
        const Aabb reach = seed.expanded(3 * glm::length(seed.size()));
        extent = {.all = extent.all, .triangles = extent.triangles};
        for (BodyId body = 0; body < scene.id_limit(); ++body) {
            if (encloses(reach, boxes[body])) {
                extent.main.add(boxes[body]);
                continue;
            }
            const PlacedMesh mesh = placed_mesh_of(scene, body);
            for (TriangleId id = 0; id < mesh.tree.mesh().triangle_count(); ++id) {
                if (const Triangle triangle = mesh.triangle(id); overlap(reach, bounds(triangle))) {
                    extent.main.add(bounds(triangle));
                } else if (++extent.stray_count <= max_listed_faults) {
                    extent.strays.push_back({{triangle.a, (triangle.b + triangle.c) * 0.5F},
                                             {body, id},
                                             glm::distance(triangle.center(), seed.center())});
                }
            }
        }
        has_grown = extent.stray_count > 0 && !extent.main.empty() &&
                    glm::length(extent.main.size()) > 1.2F * glm::length(seed.size());
    }
    if (extent.main.empty()) {
        extent = {extent.all, extent.all, extent.triangles};
    }
    return extent;
}

} // namespace pg
