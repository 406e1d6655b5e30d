#include "app/demos/picking/picking.hpp"

#include "app/kit/narration.hpp"
#include "app/kit/words.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

PickingDemo::PickingDemo(World& world) : Demo(world) {
    const Transform target = world.targets().front().transform(0);
    options_.origin = target.to_world({3.6F, 1.9F, -2.4F});
    options_.direction = glm::normalize(target.to_world({0, 0.2F, -0.1F}) - options_.origin);
}

Settings PickingDemo::settings() {
    return {vector("origin", "Origin", options_.origin),
            vector("direction", "Direction", options_.direction),
            amount("max_distance", "End (0: none)", options_.max_distance, "0 for a ray with no end."),
            toggle("level_only", "Mask out the buggy and targets", options_.level_only),
            suspect_.setting(world_.scene()),
            toggle("show_tree", "Show the boxes that were opened", options_.show_tree),
            toggle("show_crossings", "Show every triangle crossed", options_.show_crossings)};
}

CameraRig PickingDemo::opening_view() const {
    const Target& target = world_.targets().front();
    return orbit_around(target.transform(0), {-0.7F, -0.5F, 0}, 11, glm::degrees(target.heading) + 188, -20);
}

void PickingDemo::look_at_ray() {
    // A ray that misses is shown up to where it has passed the nearest surface.
    const auto nearest = world_.scene().closest_point(options_.origin, infinity, filter());
    const float length =
        std::max(hit_ ? hit_->distance : 2 * nearest.value_or(SceneClosestPoint{}).distance, world_.scale());
    wanted_view_ =
        orbit_around({}, ray().at(length / 2), 1.6F * length, glm::degrees(heading_of(options_.direction)) + 55, -25);
}

void PickingDemo::handle(const Input& input, const View& view) {
    if (!input.cursor_in_scene) {
        return;
    }
    const Ray under_cursor = view.ray_at(input.cursor);
    hover_.reset();
    if (const std::optional<SceneRayHit> hit = world_.scene().raycast(under_cursor)) {
        hover_ = {input.cursor, window_to_device(view.viewport, input.cursor),
                  glm::conjugate(view.camera.rotation) * (hit->point - view.camera.position), *hit};
    }
    if (!suspect_.handle(input, view, world_.scene()) && input.left.pressed) {
        options_.max_distance = 0;
        options_.origin = under_cursor.origin;
        options_.direction = under_cursor.direction;
        timeline.seek(timeline.size());
    }
}

void PickingDemo::update() {
    const Scene& scene = world_.scene();
    SceneTrace trace;
    hit_ = scene.raycast(ray(), trace, filter());
    suspect_.judge(RayQuestion{ray()}, scene, filter(), body_names());
    scene.raycast_all(ray(), crossings_, filter());
    Steps steps = narrate(trace, scene, {}, body_names());
    steps.push_back(hit_ ? step_saying(Tone::hit,
                                       fmt::format("The nearest hit is on {}, at {}.", world_.name_of(hit_->body),
                                                   metres(hit_->distance)),
                                       hit_->point)
                         : step_saying(Tone::neutral, "The ray hits nothing."));
    timeline.show(std::move(steps), trace.dropped());

    tests_ = {};
    for (const SceneEvent& event : trace.events()) {
        const auto* in_tree = std::get_if<TreeEvent>(&event);
        ++(in_tree != nullptr && in_tree->kind >= TreeEvent::Kind::item_rejected ? tests_.item_tests
                                                                                 : tests_.node_tests);
    }
    all_triangles_ = 0;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (const Body& body = scene.body(id); (body.layers & filter().layers) != 0) {
            const auto* mesh = std::get_if<SharedMesh>(&body.shape);
            all_triangles_ += mesh != nullptr ? (*mesh)->mesh().triangle_count() : 1;
        }
    }
}

void PickingDemo::highlight(Sketch sketch, const Part& part, Color color) const {
    if (const std::optional<Triangle> triangle = world_.scene().triangle(part)) {
        sketch.solid(*triangle, faded(color, 0.45F));
        sketch.outline(*triangle, color, 2.5F);
    }
}

void PickingDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch;
    if (!timeline.at_end()) {
        timeline.draw(sketch);
    }
    for (std::size_t i = 0; options_.show_tree && timeline.at_end() && i < timeline.size(); ++i) {
        if (const Step step = timeline.step(i); step.tone == Tone::visited) {
            draw_mark(sketch, step.mark, faded(colors::visited, 0.8F), 1.3F);
        }
    }

    const float beyond =
        std::min(crossings_.empty() ? world_.level().size() : crossings_.back().distance + 2 * world_.scale(),
                 ray().max_distance);
    const Vec3 stop = hit_ ? hit_->point : ray().at(beyond);
    sketch.dashes(stop, ray().at(beyond), colors::query, 1.5F);
    sketch.line(options_.origin, stop, colors::query, 3);
    sketch.dot(options_.origin, colors::query);
    for (std::size_t i = 1; options_.show_crossings && i < crossings_.size(); ++i) {
        highlight(sketch, crossings_[i], colors::candidate);
        sketch.dot(crossings_[i].point, colors::candidate, 6);
        sketch.label(crossings_[i].point, std::to_string(i + 1), colors::candidate);
    }
    if (hit_) {
        highlight(sketch, *hit_, colors::hit);
        sketch.outline(world_.scene().bounds(hit_->body), faded(colors::hit, 0.8F), 1.5F);
        sketch.arrow(hit_->point, hit_->point + hit_->normal * world_.scale(), colors::hit);
        sketch.label(hit_->point, "1: " + world_.name_of(hit_->body), colors::hit);
    }
    suspect_.draw(sketch, world_.scene());
    if (hover_ && canvas.in_front) {
        highlight(sketch, hover_->hit, colors::handle);
    }
}

std::optional<bool> PickingDemo::agrees_with_brute_force() const {
    return hit_ == world_.scene().raycast(ray(), filter(Search::brute_force));
}

bool PickingDemo::ask(const Question& question) {
    const auto* asked = std::get_if<RayQuestion>(&question);
    if (asked != nullptr) {
        options_.origin = asked->ray.origin;
        options_.direction = asked->ray.direction;
        options_.max_distance = asked->ray.max_distance < infinity
                                    ? std::max(asked->ray.max_distance, std::numeric_limits<float>::min())
                                    : 0;
        options_.level_only = true;
    }
    return asked != nullptr;
}

Json PickingDemo::results() const {
    if (!hit_) {
        return {{"hit", false}};
    }
    return {{"hit", true},
            {"object", world_.name_of(hit_->body)},
            {"triangle", hit_->triangle.value_or(0)},
            {"distance", json_of(hit_->distance)},
            {"point", json_of(hit_->point)},
            {"crossings", crossings_.size()}};
}

} // namespace pg::app
