#include "app/timeline/test_counts.hpp"

#include "engine/spatial/mesh_tree.hpp"
#include "engine/trace/events.hpp"

namespace pg::app {

Counters tests_in(const Trace& trace) {
    Counters tests;
    for (const Event& event : trace.events()) {
        if (!std::holds_alternative<ConvexEvent>(event)) {
            const auto* in_tree = std::get_if<TreeEvent>(&event);
            ++(in_tree != nullptr && !in_tree->is_about_node() ? tests.item_tests : tests.node_tests);
        }
    }
    return tests;
}

std::uint64_t triangles_in(const Scene& scene, const QueryFilter& filter) {
    std::uint64_t count = 0;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (const Body& body = scene.body(id); filter.sees(body.layers, scene.name(id))) {
            const MeshTree* mesh = triangles_of(body);
            count += mesh != nullptr ? mesh->mesh().triangle_count() : 1;
        }
    }
    return count;
}

} // namespace pg::app
