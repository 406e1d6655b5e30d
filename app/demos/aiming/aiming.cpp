#include "app/demos/aiming/aiming.hpp"

#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

AimingDemo::AimingDemo(World& world) : Demo(world) {}

Settings AimingDemo::settings() {
    return {vector("target", "Target", options_.target),
            toggle("wander", "The target wanders", options_.wander),
            number("turn_rate", "Turn rate", options_.turn_rate, 5, 360, "°/s"),
            toggle("show_axes", "Show axes", options_.show_axes),
            vector("eye", "Camera", options_.eye),
            number("wander_time", "Time", options_.wander_time, 0, 20 * pi),
            vector("turner_facing", "Facing", options_.turner_facing),
            vector("flyer", "Flyer", options_.flyer),
            vector("flyer_velocity", "Velocity", options_.flyer_velocity)};
}

CameraRig AimingDemo::opening_view() const {
    return orbit_around(world_.level().exhibit, {0.8F, 2.6F, 0}, 18, -4, -24);
}

void AimingDemo::handle(const Input& input, const View& view) {
    handles_.begin(input, view, world_.level().exhibit);
    if (handles_.point(options_.target, "Target")) {
        options_.wander = false;
    }
    handles_.grip(options_.eye, "Camera");
}

void AimingDemo::step() {
    if (options_.wander) {
        const float t = options_.wander_time =
            std::fmod(options_.wander_time + (handles_.busy() ? 0 : step_seconds), 20 * pi);
        options_.target =
            glm::mix(options_.target,
                     Vec3(6.5F * std::cos(0.9F * t + 1), 5 + 1.5F * std::sin(1.3F * t), -2 - 2.5F * std::cos(0.7F * t)),
                     handles_.busy() ? 0 : 0.1F);
    }
    const Quat facing = orient_along(turner_, options_.turner_facing);
    turner_ = turn_to(facing, options_.target - turner_place, glm::radians(options_.turn_rate) * step_seconds);
    options_.turner_facing = turner_ * world_forward;

    constexpr float cruise = 5;
    constexpr float thrust = 8;
    const Vec3 pull = unit_or(options_.target - options_.flyer, world_up) * thrust * step_seconds;
    options_.flyer_velocity = unit_or(options_.flyer_velocity + pull, world_forward) * cruise;
    options_.flyer += options_.flyer_velocity * step_seconds;
    trail_.push_back(options_.flyer);
    if (trail_.size() > 90) {
        trail_.erase(trail_.begin());
    }
}

void AimingDemo::update() {
    looker_ = look_at(looker_place, options_.target);
    turner_ = orient_along(turner_, options_.turner_facing);
    flyer_ = orient_along(flyer_, options_.flyer_velocity);
    tell_look_at();
}

void AimingDemo::tell_look_at() {
    const auto tell = [&](std::string_view how, Vec3 local_axis) {
        const Vec3 axis = looker_ * local_axis;
        return step_saying(Tone::visited, fmt::format("Look-at: {} = {}.", how, vector_text(axis)),
                           Segment{looker_place, looker_place + axis * 3.0F});
    };
    timeline.show({tell("forward is the unit vector from the object to the target", world_forward),
                   tell("right is forward × world up, made unit", world_right), tell("up is right × forward", world_up),
                   step_saying(Tone::hit,
                               fmt::format("Turn-to has {} left to reach such a frame, at {:.0f}° a second.",
                                           degrees_text(turn_left()), options_.turn_rate),
                               Segment{turner_place, options_.target})});
}

float AimingDemo::turn_left() const {
    return angle_between(turner_, orient_along(turner_, options_.target - turner_place));
}

Camera AimingDemo::camera() const {
    const Transform& space = world_.level().exhibit;
    return {.position = space.to_world(options_.eye),
            .rotation = look_at(options_.eye, options_.target),
            .field_of_view = 0.7F,
            .near_plane = 0.4F * world_.scale(),
            .far_plane = 8 * world_.level().size()};
}

void AimingDemo::draw(const Canvas& canvas) {
    const Sketch sketch = on_stage(canvas);
    const Assets& assets = world_.assets();
    const auto draw_dart = [&](Vec3 place, Quat rotation, Color color, std::string name) {
        sketch.model(assets.dart, {place, rotation, Vec3(1.15F)}, Style::actor, color);
        sketch.label(place - world_up * 1.3F - world_right, std::move(name), color);
        if (options_.show_axes) {
            sketch.axes(place, rotation, 1.6F);
        }
    };
    draw_dart(looker_place, looker_, colors::hit, "Look-at");
    draw_dart(turner_place, turner_, colors::candidate, "Turn-to");
    draw_dart(options_.flyer, flyer_, colors::visited, "Along its motion");
    sketch.dashes(looker_place, options_.target, colors::hit, 1.5F);
    sketch.dashes(turner_place, turner_place + options_.turner_facing * glm::distance(turner_place, options_.target),
                  colors::candidate, 1.5F);
    sketch.path(trail_, faded(colors::visited, 0.8F));
    sketch.model(assets.target, {options_.target, look_at(options_.target, options_.eye), Vec3(0.6F)});

    const Camera eye{.position = options_.eye,
                     .rotation = camera().rotation,
                     .field_of_view = camera().field_of_view,
                     .far_plane = 2};
    sketch.model(assets.camera, {eye.position, eye.rotation});
    sketch.frustum(eye, Inset::aspect, faded(colors::query, 0.7F));
    if (canvas.in_front) {
        sketch.list().inset = {camera(), "What the camera sees"};
        handles_.draw(sketch);
        if (!timeline.at_end()) {
            timeline.draw(sketch);
        }
    }
}

Json AimingDemo::results() const {
    return {{"look_at_forward", json_of(looker_ * world_forward)},
            {"look_at_up", json_of(looker_ * world_up)},
            {"turn_left_degrees", json_of(glm::degrees(turn_left()))},
            {"flyer_forward", json_of(flyer_ * world_forward)}};
}

std::optional<std::string> AimingDemo::as_program() const {
    return program({"motion/orientation.hpp"}, fmt::format(R"(    const pg::Quat rotation = pg::look_at({}, {});
    print("look_at_forward", rotation * pg::world_forward);
    print("look_at_up", rotation * pg::world_up);
)",
                                                           cpp(looker_place), cpp(options_.target)));
}

} // namespace pg::app
