#include "app/demos/picking/cursor_boards.hpp"
#include "app/demos/picking/cursor_steps.hpp"
#include "app/demos/picking/picking.hpp"
#include "app/text/format.hpp"
#include "app/timeline/test_counts.hpp"
#include "app/timeline/tree_code.hpp"

// Picking in the open level: the whole way from a click to a triangle.

namespace pg::app {
namespace {

const Pseudocode& picking_code() {
    static const Pseudocode picking{
        "Turn the cursor into a ray. A tree of boxes, the BVH, rules out most triangles untested.",
        "engine/collision/scene_rays.cpp",
        joined({cursor_lines(), code::ray_search_lines(true), {{"return best", {Cue::any<Outcome>()}}}}),
        cursor_terms({{"box", colors::visited}, {"sides", colors::candidate}, {"best", colors::hit}})};
    return picking;
}

} // namespace

void PickingDemo::click_on_level(const Input& input, const View& view) {
    point_into_diagram(input, view);
    // Seen from its own origin, a ray is only a dot.
    if (!timeline.at_end() && glm::distance(view.camera.position, options_.origin) < 4 * view.camera.near_plane) {
        look_at_ray();
    }
    if (!input.cursor_in_scene || !view.viewport.contains(input.cursor)) {
        return;
    }
    const Ray under_cursor = view.ray_at(input.cursor);
    hover_.reset();
    if (const std::optional<RayHit> hit = world_.scene().raycast(under_cursor)) {
        hover_ = {input.cursor - view.viewport.corner, window_to_device(view.viewport, input.cursor),
                  glm::conjugate(view.camera.rotation) * (hit->point - view.camera.position), *hit};
    }
    if (!why_not_.handle(input, view, world_.scene()) && input.left.pressed) {
        options_.max_distance = 0;
        options_.origin = under_cursor.origin;
        options_.direction = under_cursor.direction;
        options_.click = {glm::max(input.cursor - view.viewport.corner, 0.0F), glm::max(view.viewport.size, 1.0F),
                          view.camera.field_of_view};
        timeline.seek(timeline.size());
    }
}

void PickingDemo::pick_in_level() {
    const RayQuery asked = ray_query();
    Trace trace;
    hit_ = run(scene(), asked, &trace);
    why_not_.judge(asked, scene(), body_names());
    scene().raycast_all(ray(), crossings_, asked.filter.in(scene()), asked.sides);
    tests_ = tests_in(trace);
    all_triangles_ = triangles_in(scene(), asked.filter);

    search_ = TreeSteps(ray_wording, {.ray = ray()});
    search_.shows_edge_signs = true;
    search_.only_body = hit_ && !options_.every_body ? std::optional(hit_->body) : std::nullopt;
    search_.steps = cursor_steps(Unprojection::giving(ray(), options_.click), window_depth());
    search_.add(trace, scene(), body_names());
    const std::string name = hit_ ? world_.name_of(*hit_) : "";
    search_.steps.push_back(
        hit_ ? outcome_step(true, fmt::format("The nearest hit is on {}, at {}.", name, metres(hit_->distance)),
                            fmt::format("{} at {}", name, metres(hit_->distance)), hit_->point)
             : outcome_step(false, "The ray hits nothing.", "no hit", ray().at(window_depth())));
    timeline.show(picking_code(), search_.steps, trace.dropped());
}

void PickingDemo::highlight(Sketch sketch, const Part& part, Color color) const {
    if (const std::optional<Triangle> triangle = world_.scene().triangle(part)) {
        sketch.glass(*triangle, color, 0.45F, 2.5F);
    }
}

float PickingDemo::window_depth() const { return hit_ ? std::max(0.36F * hit_->distance, 1e-3F) : 2 * world_.scale(); }

void PickingDemo::draw_answer(const Sketch& sketch) const {
    for (std::size_t i = 1; options_.show_crossings && i < crossings_.size(); ++i) {
        highlight(sketch, crossings_[i], colors::candidate);
        sketch.dot(crossings_[i].point, colors::candidate, 6);
        sketch.label(crossings_[i].point, std::to_string(i + 1), colors::candidate);
    }
    if (hit_) {
        highlight(sketch, *hit_, colors::hit);
        sketch.arrow(hit_->point, hit_->point + hit_->normal * world_.scale(), colors::hit);
    }
    why_not_.draw(sketch, world_.scene());
}

void PickingDemo::draw_searched_body(const Sketch& sketch) {
    constexpr TriangleId max_triangles = 2000; // A larger mesh is the level itself, and stays a backdrop.
    const auto opens_root = [](const Step& step) { return Cue(TreeEvent::Kind::node_entered).covers(step.cue); };
    if (!hit_ || std::ranges::none_of(std::span(search_.steps).first(timeline.position()), opens_root)) {
        return;
    }
    const Body& body = scene().body(hit_->body);
    const auto* mesh = std::get_if<SharedMesh>(&body.shape);
    if (mesh == nullptr || (*mesh)->mesh().triangle_count() > max_triangles) {
        return;
    }
    if (!searched_body_ || searched_body_->shape != *mesh) {
        searched_body_ =
            painted(*mesh, {}, [](const Triangle& /*face*/) { return Color(Vec3(colors::shape) * 0.7F, 1); }, true);
    }
    sketch.model(searched_body_, body.transform, Style::decal);
}

void PickingDemo::draw_in_level(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch;
    const Unprojection seen = Unprojection::giving(ray(), options_.click);
    draw_searched_body(sketch);
    timeline.draw(sketch, timeline.at_end() && !options_.show_tree ? 0 : Timeline::usual_history);
    if (glm::distance(sketch.eye(), options_.origin) > window_depth() / 2) {
        draw_click(sketch, seen, window_depth());
    }
    if (timeline.position() >= cursor_step_count) {
        const float beyond =
            std::min(crossings_.empty() ? world_.level().size() : crossings_.back().distance + 2 * world_.scale(),
                     ray().max_distance);
        const Vec3 stop = hit_ && timeline.at_end() ? hit_->point : ray().at(beyond);
        draw_tested_ground(canvas, box_around({options_.origin, ray().at(beyond)}, 3 * world_.scale()));
        sketch.dashes(stop, ray().at(beyond), colors::query, 1.5F);
        sketch.line(options_.origin, stop, colors::query, 3);
    }
    sketch.dot(options_.origin, colors::query);
    if (timeline.at_end()) {
        draw_answer(sketch);
    }
    if (canvas.in_front) {
        if (hover_) {
            highlight(sketch, hover_->hit, colors::query);
        }
        add_level_boards(canvas, seen);
    }
}

void PickingDemo::add_level_boards(const Canvas& canvas, const Unprojection& seen) {
    std::vector<Board>& boards = canvas.sketch.list().boards;
    if (timeline.position() <= cursor_step_count) {
        boards.push_back(four_spaces_board(canvas.view, seen, timeline.position()));
        return;
    }
    add_tree_diagram(canvas, canvas.sketch, search_, (Inset::size.x + Board::margin) * canvas.view.ui_scale);
    if (std::optional<Board> signs =
            search_.edge_signs_board(canvas.view.viewport, canvas.view.ui_scale, timeline.position())) {
        boards.push_back(std::move(*signs));
    }
}

} // namespace pg::app
