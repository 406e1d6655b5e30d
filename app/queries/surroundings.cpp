#include "app/queries/surroundings.hpp"

#include "app/queries/kinds.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/submesh.hpp"
#include "engine/spatial/mesh_tree.hpp"
#include "engine/survey/extent.hpp"

#include <set>

namespace pg::app {
namespace {

std::set<Part> parts_touching(const Scene& scene, std::span<const Capsule> capsules, const QueryFilter& filter) {
    std::set<Part> touched;
    std::vector<Part> parts;
    for (const Capsule& capsule : capsules) {
        scene.touched_parts(capsule, parts, filter.in(scene));
        touched.insert(parts.begin(), parts.end());
    }
    return touched;
}

/// The bodies whose bounds contain the point. Meshes are kept whole, since a piece of one has no inside.
SceneDescription bodies_around(const Scene& scene, Vec3 point, float margin, const QueryFilter& filter) {
    SceneDescription description;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (scene.has(id) && filter.sees(scene.body(id).layers, scene.name(id)) &&
            contains(scene.bounds(id).expanded(margin), point)) {
            const Body& body = scene.body(id);
            description.push_back({body.shape, body.transform, body.layers, body.name});
        }
    }
    return description;
}

} // namespace

SceneDescription bodies_near(const Scene& scene, std::span<const Capsule> capsules, const QueryFilter& filter) {
    const std::set<Part> touched = parts_touching(scene, capsules, filter);
    SceneDescription description;
    for (auto part = touched.begin(); part != touched.end();) {
        const Part first = *part;
        const MeshSection* const section = scene.section(first);
        std::vector<TriangleId> triangles;
        for (; part != touched.end() && part->body == first.body && scene.section(*part) == section; ++part) {
            triangles.push_back(part->triangle.value_or(0));
        }
        const Body& whole = scene.body(first.body);
        const auto* mesh = std::get_if<SharedMesh>(&whole.shape);
        description.push_back({mesh != nullptr ? share(submesh((*mesh)->mesh(), triangles)) : whole.shape,
                               whole.transform, whole.layers & (section != nullptr ? section->layers : all_layers),
                               scene.name(first)});
    }
    return description;
}

SceneDescription surroundings(const Query& query, const Scene& scene, float margin) {
    const Aabb everything = bounds_of(scene);
    if (everything.empty()) {
        return {};
    }
    const float reach = glm::length(everything.center()) + glm::length(everything.size());
    std::vector<Capsule> neighbourhood = neighbourhood_of(query, scene, reach);
    if (needs_closed_meshes(query)) {
        return bodies_around(scene, neighbourhood.front().a, margin, filter_of(query));
    }
    for (Capsule& capsule : neighbourhood) {
        capsule.radius += margin + 1e-3F * max_abs(everything.size());
    }
    return bodies_near(scene, neighbourhood, filter_of(query));
}

} // namespace pg::app
