#include "app/demos/culling/culling.hpp"
#include "app/kit/words.hpp"

namespace pg::app {

void CullingDemo::draw_objects(const Canvas& canvas) {
    DrawList& list = canvas.sketch.list();
    const auto add = [&](std::vector<Instance>& instances, ObjectId id, Vec3 eye) {
        // Never under a few pixels, or a million small ones would not show at all.
        const Vec3 half_size = glm::max(boxes_[id].size() * 0.5F, 0.0028F * glm::distance(boxes_[id].min, eye));
        instances.push_back(
            {{boxes_[id].center(), no_rotation, half_size}, packed(is_visible_[id] ? colors::hit : rgb(0x59606E))});
    };
    // Objects are in random order, so the first so many are an even sample. Those near the viewer are all drawn.
    const std::size_t budget = canvas.budget.instances;
    const auto sample = static_cast<ObjectId>(boxes_.size() <= budget ? boxes_.size() : budget * 3 / 4);
    const float share = std::sqrt(static_cast<float>(budget) / 4 / static_cast<float>(boxes_.size()));
    const Vec3 reach = world_.level().bounds.size() * share / 2.0F;
    std::vector<ObjectId> near;
    if (sample < boxes_.size()) {
        box_tree_.find_in(Aabb::around(canvas.view.camera.position + canvas.view.camera.forward() * reach.x,
                                       Vec3(std::max(reach.x, reach.z))),
                          near);
        std::erase_if(near, [&](ObjectId id) { return id < sample; });
        near.resize(std::min(near.size(), budget / 4));
    }
    std::vector<Instance>& main = list.instances(world_.assets().cube, Style::in_main);
    for (ObjectId id = 0; id < sample; ++id) {
        add(main, id, canvas.view.camera.position);
    }
    for (const ObjectId id : near) {
        add(main, id, canvas.view.camera.position);
    }
    drawn_objects_ = sample + near.size();

    if (list.inset) {
        const Vec3 eye = options_.eye.position;
        std::vector<Instance>& inset = list.instances(world_.assets().cube, Style::in_inset);
        const auto last = visible_.begin() + static_cast<std::ptrdiff_t>(std::min(visible_.size(), budget / 3));
        std::ranges::nth_element(visible_, last, {}, [&](ObjectId id) { return length_squared(boxes_[id].min - eye); });
        std::for_each(visible_.begin(), last, [&](ObjectId id) { add(inset, id, eye); });
    }
}

void CullingDemo::draw_cells(const Canvas& canvas) {
    using enum TreeEvent::Kind;
    const auto depth = static_cast<std::uint32_t>(options_.cell_depth);
    std::vector<const TreeEvent*> cells;
    for (const TreeEvent& event : trace_.events().first(timeline.position())) {
        if (event.kind == node_accepted && !cells.empty() && cells.back()->id == event.id) {
            cells.pop_back();
        }
        // Above the chosen depth, only where the search ended. Test 1 meets nothing but leaves.
        const bool ends_here = event.kind != node_entered || kd_tree_.nodes()[event.id].is_leaf();
        if (event.kind < item_rejected &&
            (event.depth == depth || (event.depth < depth && ends_here) || options_.eye.test == Test::every_leaf)) {
            cells.push_back(&event);
        }
    }
    const std::size_t stride = 1 + cells.size() * 12 / canvas.budget.strokes;
    cells_are_thinned_ = stride > 1;
    for (std::size_t i = 0; i < cells.size(); i += stride) {
        const Color if_passed = cells[i]->kind == node_accepted ? colors::hit : colors::visited;
        canvas.sketch.outline(cells[i]->bounds, cells[i]->kind == node_rejected ? colors::rejected : if_passed,
                              cells.size() > 100 ? 1.2F : 2);
    }
}

void CullingDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch;
    if (options_.eye.test == Test::one_object) {
        sketch.solid(probe_box(), faded(colors::candidate, 0.3F));
        sketch.outline(probe_box(), colors::candidate, 2.5F);
    } else {
        sketch.frustum(camera(), Inset::aspect, colors::query, 3.5F);
        sketch.model(world_.assets().camera, {camera().position, camera().rotation, Vec3(2.5F * world_.scale())},
                     Style::in_main);
        sketch.list().inset = canvas.in_front ? std::optional(Inset{camera(), "What it sees"}) : sketch.list().inset;
    }
    draw_objects(canvas);
    draw_cells(canvas);
    if (!timeline.at_end()) {
        timeline.draw(sketch, 1);
    }
    if (const auto id = static_cast<std::size_t>(options_.suspect); id < boxes_.size()) {
        sketch.outline(boxes_[id], colors::candidate, 3);
        sketch.label(boxes_[id].max, "Why not this?", colors::candidate);
    }
    if (canvas.in_front) {
        const Counters& work = table_[static_cast<std::size_t>(options_.eye.test)].counters;
        sketch.caption(fmt::format("{} of {} objects found with {} tests", grouped(visible_.size()),
                                   grouped(boxes_.size()), grouped(work.total())),
                       colors::hit);
        handles_.draw(sketch);
    }
}

} // namespace pg::app
