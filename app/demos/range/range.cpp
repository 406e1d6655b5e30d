#include "app/demos/range/range.hpp"

#include "app/kit/narration.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

RangeDemo::RangeDemo(World& world) : Demo(world), crosshair_(crosshair_goal()), previous_crosshair_(crosshair_) {
    trace_line_of_fire();
}

Settings RangeDemo::settings() {
    return {choice("weapon", "Weapon", options_.weapon, {{"gun", "Gun (1)"}, {"ball", "Ball (2)"}},
                   "The gun is a ray. The ball is a swept sphere, and bounces."),
            toggle("turn_to_gun", "Turn to face the gun", options_.turn_to_gun,
                   "Switch it off to drive straight and shoot sideways."),
            number("turn_rate", "Turn rate", options_.turn_rate, 10, 360, "°/s"),
            toggle("show_probes", "Show wheel probes and body", options_.show_probes)};
}

CameraRig RangeDemo::opening_view() const {
    return {.mode = CameraMode::chase, .pitch = -0.22F, .distance = 11 * world_.scale()};
}

void RangeDemo::aim_along(const Ray& ray) {
    const Sighting seen = world_.sight(ray);
    locked_target_ = seen.target;
    ground_normal_ = seen.normal;
    world_.aim = seen.target ? world_.targets()[*seen.target].sphere(world_.time()).center : seen.point;
}

void RangeDemo::handle(const Input& input, const View& view) {
    if (input.pressed(Key::weapon_1) || input.pressed(Key::weapon_2)) {
        options_.weapon = input.pressed(Key::weapon_1) ? Weapon::gun : Weapon::ball;
    }
    if (input.cursor_in_scene) {
        aim_along(view.ray_at(input.cursor));
    }
    if (input.left.pressed || input.pressed(Key::fire)) {
        fire();
    }
}

void RangeDemo::fire() {
    if (options_.weapon == Weapon::ball) {
        world_.lob_ball();
        return;
    }
    trace_line_of_fire();
    timeline.seek(timeline.size());
    world_.fire_gun();
}

void RangeDemo::trace_line_of_fire() {
    const Ray ray = world_.line_of_fire();
    const Sighting struck = world_.sight(ray);
    SceneTrace trace;
    const std::optional<SceneRayHit> solid = world_.scene().raycast(ray, trace, {layer::solid});
    Steps steps = narrate(trace, world_.scene(), {}, body_names());
    for (std::size_t i = 0; i < world_.targets().size(); ++i) {
        if (const Target& target = world_.targets()[i]; target.is_up()) {
            const Sphere sphere = target.sphere(world_.time());
            GeometryTrace test;
            std::ignore = intersect(Ray{ray.origin, ray.direction, solid ? solid->distance : infinity}, sphere, test);
            const Step verdict = narrate(test.events().back());
            steps.push_back(step_saying(
                verdict.tone, "Target " + std::to_string(i + 1) + "'s sphere. " + verdict.sentence(), sphere.center));
        }
    }
    std::string end = struck.solid ? "ends on " + world_.name_of(struck.solid->body) : "meets nothing";
    end = struck.target ? "reaches target " + std::to_string(*struck.target + 1) : end;
    steps.push_back(step_saying(struck.target ? Tone::hit : Tone::neutral, "The line of fire " + end + ".",
                                Segment{ray.origin, struck.point}));
    timeline.show(std::move(steps), trace.dropped());
}

void RangeDemo::drive(Driving& driving) {
    const Vec3 to_aim = horizontal(world_.aim - world_.buggy().position);
    // An aim point under the buggy has no direction to speak of, and would have it circle on the spot.
    if (options_.turn_to_gun && driving.throttle != 0 && glm::length(to_aim) > 3 * world_.scale()) {
        driving.face = heading_of(to_aim);
        driving.face_rate = glm::radians(options_.turn_rate);
    }
}

Transform RangeDemo::crosshair_goal() const {
    const float scale = world_.scale();
    const Vec3 from_gun = world_.aim - world_.buggy().gun_pivot();
    if (locked_target_) {
        const Vec3 facing = -unit_or(from_gun, world_forward);
        return {world_.aim, look_along(world_up, facing), Vec3(1.85F * scale)};
    }
    return {world_.aim + ground_normal_ * 0.15F * scale, look_along(across(from_gun, ground_normal_), ground_normal_),
            Vec3(0.7F * scale + 0.018F * glm::length(from_gun))};
}

void RangeDemo::step() {
    if (locked_target_) {
        const Target& target = world_.targets()[*locked_target_];
        const Sphere sphere = target.sphere(world_.time());
        // The aim can be set from outside, by a reset or a case.
        locked_target_ =
            target.is_up() && glm::distance(world_.aim, sphere.center) < sphere.radius ? locked_target_ : std::nullopt;
        world_.aim = locked_target_ ? sphere.center : world_.aim;
    }
    previous_crosshair_ = crosshair_;
    const Transform goal = crosshair_goal();
    const Vec3 motion = (goal.position - crosshair_.position) * (locked_target_ ? 0.22F : 0.6F);
    const bool travelling = glm::length(motion) > 0.08F * world_.scale();
    const Quat facing = travelling
                            ? orient_along(crosshair_.rotation, motion, locked_target_ ? world_up : ground_normal_)
                            : goal.rotation;
    crosshair_ = {crosshair_.position + motion, turn_to(crosshair_.rotation, facing, 0.45F),
                  glm::mix(crosshair_.scale, goal.scale, 0.3F)};
}

void RangeDemo::update() { in_line_ = world_.sight(world_.line_of_fire()); }

void RangeDemo::draw_probes(Sketch sketch) const {
    for (const Buggy::Wheel& wheel : world_.buggy().wheels()) {
        sketch.line(wheel.probe.a, wheel.probe.b, wheel.ground ? colors::query : colors::rejected);
        if (wheel.ground) {
            draw_mark(sketch, world_.scene().triangle(*wheel.ground).value_or(Triangle{}), colors::hit, 1.5F);
            sketch.dot(wheel.ground->point, colors::hit, 6);
        }
    }
    sketch.outline(world_.buggy().sphere(), faded(colors::visited, 0.8F), 1.5F);
    for (const SlideContact& contact : world_.buggy().contacts()) {
        sketch.arrow(contact.point, contact.point + contact.normal * 2.0F * world_.scale(), colors::hit);
    }
}

void RangeDemo::draw_lob(Sketch sketch) const {
    Ball ball = world_.next_ball();
    for (int step = 0; step < 130; ++step) {
        ball.step(world_.scene(), step_seconds, gravity * world_.scale());
        if (step % 4 == 3) {
            sketch.dot(ball.sphere.center, faded(colors::query, 1 - static_cast<float>(step) / 150), 4);
        }
    }
}

void RangeDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch;
    sketch.model(world_.assets().crosshair, interpolate(previous_crosshair_, crosshair_, canvas.blend), Style::glow,
                 locked_target_ ? colors::hit : colors::query);
    if (locked_target_ && in_line_.solid) {
        sketch.dashes(world_.buggy().gun_pivot(), in_line_.point, colors::rejected);
        sketch.dot(in_line_.point, colors::rejected);
    }
    if (options_.weapon == Weapon::ball) {
        draw_lob(sketch);
    }
    if (options_.show_probes || !canvas.in_front) {
        draw_probes(sketch);
    }
    if (canvas.in_front) {
        sketch.caption("Hits " + std::to_string(world_.hits()) + "    Shots " + std::to_string(world_.shots()));
        if (!timeline.at_end()) {
            draw_mark(sketch, timeline.step(timeline.size() - 1).mark, colors::query, 1);
            timeline.draw(sketch);
        }
    }
}

std::optional<bool> RangeDemo::agrees_with_brute_force() const {
    return world_.scene().raycast(world_.line_of_fire(), level_filter()) ==
           world_.scene().raycast(world_.line_of_fire(), level_filter(Search::brute_force));
}

Json RangeDemo::results() const {
    return {{"shots", world_.shots()},
            {"hits", world_.hits()},
            {"line_of_fire",
             {{"target", in_line_.target ? Json(*in_line_.target + 1) : Json()}, {"point", json_of(in_line_.point)}}}};
}

Json RangeDemo::state(const View& view) const {
    Json state = results();
    state["buggy"] = {{"position", json_of(world_.buggy().position)}, {"heading", json_of(world_.buggy().heading)}};
    state["targets"] = Json::array();
    for (const Target& target : world_.targets()) {
        const Vec3 center = target.sphere(world_.time()).center;
        const std::optional<Vec2> at = view.on_screen(center);
        const bool shown = at && view.viewport.contains(*at) &&
                           !world_.scene().raycast_any(ray_along({view.camera.position, center}), {layer::solid});
        state["targets"].push_back({{"screen", shown ? Json{json_of(at->x), json_of(at->y)} : Json()},
                                    {"standing", target.stands()},
                                    {"up", target.is_up()}});
    }
    return state;
}

} // namespace pg::app
