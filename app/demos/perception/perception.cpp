#include "app/demos/perception/perception.hpp"

#include "app/kit/narration.hpp"
#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "app/world/yard.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

PerceptionDemo::PerceptionDemo(World& world)
    : Demo(world), watch_(world.assets()),
      own_yard_(world.level().is_island() ? nullptr : yard::make_visual(world.assets())) {}

Settings PerceptionDemo::settings() {
    Settings all{toggle("ghost", "Ghost: walk through everything", sneaking_.as_ghost),
                 vector("you", "You", watch_.you.feet), number("facing", "Facing", facing_, -4, 4),
                 number("noise", "Noise", watch_.noise, 0, 100), number("time", "Time", watch_.time, 0, 100)};
    for (std::size_t i = 0; i < watch_.guards.size(); ++i) {
        Guard& guard = watch_.guards[i];
        const auto key = [&](std::string_view field) { return fmt::format("guard_{}_{}", i + 1, field); };
        all.insert(all.end(), {vector(key("feet"), "", guard.feet), number(key("heading"), "", guard.heading, -4, 4),
                               count(key("next_stop"), "", guard.next_stop, 0, 9),
                               choice(key("state"), "", guard.mind.state,
                                      {{"patrolling", ""}, {"suspicious", ""}, {"chasing", ""}, {"searching", ""}}),
                               number(key("certainty"), "", guard.mind.certainty, 0, 1),
                               amount(key("unnoticed_for"), "", guard.mind.unnoticed_for),
                               vector(key("last_known"), "", guard.mind.last_known)});
    }
    return all;
}

CameraRig PerceptionDemo::opening_view() const { return orbit_around(world_.level().yard, {0, 0, 2}, 39, 0, -56); }

void PerceptionDemo::handle(const Input& input, const View& view) {
    const Vec3 right = unit_or(horizontal(view.camera.rotation * world_right), world_right);
    sneaking_.direction =
        unit_or(right * input.movement().x + glm::cross(right, world_up) * input.movement().z, Vec3(0));
    sneaking_.quietly = input.held(Key::modifier);
    sneaking_.shoots = sneaking_.shoots || input.left.pressed || input.pressed(Key::fire);
    const Transform& space = world_.level().yard;
    if (const auto pointed = intersect(view.ray_at(input.cursor), Plane{space.to_world(watch_.your_chest())});
        pointed && input.cursor_in_scene) {
        facing_ = heading_of(space.to_local(pointed->point) - watch_.you.feet);
    }
}

void PerceptionDemo::step() {
    watch_.step(sneaking_);
    since_shot_ += step_seconds;
    if (sneaking_.shoots) {
        const Ray ray{watch_.your_chest(), direction_of(facing_), 40};
        const std::optional<SceneRayHit> struck = watch_.scene().raycast(ray);
        shot_ = {ray.origin, struck ? struck->point : ray.at(ray.max_distance)};
        since_shot_ = 0;
        sneaking_.shoots = false;
    }
}

std::string PerceptionDemo::sight_text(const Guard& guard, const Eyes& eyes) {
    const Sight& sight = guard.sight;
    switch (sight.outcome) {
    case Sight::Outcome::seen: return fmt::format("Sees you, {:.1f} m away.", sight.distance);
    case Sight::Outcome::out_of_range:
        return fmt::format("Too far to see: {:.1f} m, with a range of {} m.", sight.distance, eyes.range);
    case Sight::Outcome::outside_view:
        return fmt::format("You are {} outside its {}.", degrees_text(sight.angle - eyes.field_of_view / 2),
                           guard.is_in_tower() ? "searchlight" : "field of view");
    case Sight::Outcome::blocked:
        return fmt::format("A {} blocks its line of sight.",
                           sight.blocker && sight.blocker->triangle ? "rock" : "wall");
    }
    return "";
}

std::string PerceptionDemo::hearing_text(const Guard& guard) {
    const Hearing& hearing = guard.hearing;
    if (guard.feels_you || hearing.carry == 0) {
        return guard.feels_you ? "Feels you touch it." : "You make no sound.";
    }
    return fmt::format("{}: it carries {:.1f} m{}.", hearing.heard ? "Hears you" : "Too quiet", hearing.carry,
                       hearing.walls > 0 ? fmt::format(" past {} wall{}", hearing.walls, hearing.walls == 1 ? "" : "s")
                                         : "");
}

void PerceptionDemo::update() {
    watch_.sense();
    Steps steps;
    for (const Guard& guard : watch_.guards) {
        const Eyes eyes = watch_.eyes_of(guard);
        const Segment line{eyes.position, guard.sight.blocker ? guard.sight.blocker->point : watch_.your_chest()};
        steps.push_back(step_saying(
            guard.sight.seen() ? Tone::hit : Tone::rejected,
            fmt::format("{} checks range, angle and line of sight. {}", guard.name, sight_text(guard, eyes)), line));
        steps.push_back(step_saying(
            guard.hearing.heard ? Tone::hit : Tone::rejected,
            fmt::format("{} listens from {:.1f} m. {}", guard.name, guard.hearing.distance, hearing_text(guard)),
            Segment{eyes.position, watch_.your_chest()}));
    }
    timeline.show(std::move(steps));
}

void PerceptionDemo::draw_cone(Sketch sketch, const Guard& guard, Color color) const {
    std::vector<Vec3> edge;
    view_edge(watch_.scene(), watch_.eyes_of(guard), 48, edge, {Watch::opaque});
    edge.push_back(guard.feet);
    for (Vec3& point : edge) {
        point.y = guard.feet.y + 0.04F;
    }
    for (std::size_t i = 0; i + 2 < edge.size(); ++i) {
        sketch.solid(Triangle{edge.back(), edge[i], edge[i + 1]}, faded(color, 0.4F));
    }
    edge.push_back(edge.front());
    sketch.path(edge, color, 1.5F);
}

void PerceptionDemo::draw_searchlight(Sketch sketch, const Guard& guard) const {
    constexpr int rays = 24;
    constexpr Color light = rgb(0xFFF6C8);
    const Eyes eyes = watch_.eyes_of(guard);
    const auto lit_point = [&](float spread, int step) {
        const Vec3 local = glm::angleAxis(2 * pi * static_cast<float>(step) / rays, world_forward) *
                           (world_forward + world_up * std::tan(spread));
        const Ray ray{eyes.position, look_along(eyes.forward) * local, eyes.range};
        const std::optional<SceneRayHit> hit = watch_.scene().raycast(ray, {Watch::opaque});
        return hit ? hit->point : ray.at(eyes.range);
    };
    const Vec3 middle = lit_point(0, 0);
    for (int step = 0; step < rays; ++step) {
        const Vec3 a = lit_point(eyes.field_of_view / 2, step);
        const Vec3 b = lit_point(eyes.field_of_view / 2, step + 1);
        sketch.solid(Triangle{eyes.position, a, b}, faded(light, 0.13F));
        sketch.solid(Triangle{middle, a, b}, faded(light, 0.6F));
    }
}

void PerceptionDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch.in(world_.level().yard);
    if (own_yard_) {
        sketch.model(own_yard_, {}, Style::plain);
    }
    for (const Guard& guard : watch_.guards) {
        const Color color = color_of(tone_of(guard.mind.state));
        const Eyes eyes = watch_.eyes_of(guard);
        guard.is_in_tower() ? draw_searchlight(sketch, guard) : draw_cone(sketch, guard, color);
        sketch.model(world_.assets().person, {guard.feet, look_along(horizontal(eyes.forward)), Vec3(1.1F)},
                     Style::actor, color);
        sketch.label(eyes.position + world_up * 0.6F,
                     guard.mind.state == Alertness::patrolling
                         ? std::string(guard.name)
                         : fmt::format("{}: {}", guard.name, name_of(guard.mind.state)),
                     color);
        if (guard.sight.seen()) {
            sketch.line(eyes.position, watch_.your_chest(), colors::rejected, 2.5F);
        } else if (guard.mind.state != Alertness::patrolling) {
            sketch.dashes(guard.feet, guard.mind.last_known, colors::candidate, 1.5F);
            sketch.circle(guard.mind.last_known, world_up, 0.6F, colors::candidate);
        }
    }
    const Vec3 feet = watch_.you.feet;
    sketch.model(world_.assets().person, {feet, glm::angleAxis(facing_, world_up), Vec3(1.1F)},
                 sneaking_.as_ghost ? Style::glass : Style::actor, faded(colors::hit, sneaking_.as_ghost ? 0.5F : 1));
    sketch.label(feet + world_up * 2.1F, "You", colors::hit);
    if (watch_.noise > 0) {
        sketch.circle(feet + world_up * 0.05F, world_up, watch_.noise, colors::query, 1.5F);
    }
    if (since_shot_ < 0.5F) {
        sketch.line(shot_.a, shot_.b, faded(colors::candidate, 1 - 2 * since_shot_), 3);
        sketch.circle(shot_.a, world_up, Watch::shot_carry * 2 * since_shot_, colors::query);
    }
    if (!timeline.at_end()) {
        timeline.draw(sketch, 1);
    }
}

Json PerceptionDemo::results() const {
    Json guards = Json::array();
    for (const Guard& guard : watch_.guards) {
        guards.push_back({{"state", name_of(guard.mind.state)},
                          {"sees", guard.sight.seen()},
                          {"hears", guard.hearing.heard},
                          {"distance", json_of(guard.sight.distance)}});
    }
    return {{"you", json_of(watch_.you.feet)}, {"guards", guards}};
}

std::optional<bool> PerceptionDemo::agrees_with_brute_force() const {
    return std::ranges::all_of(watch_.guards, [&](const Guard& guard) {
        return look(watch_.scene(), watch_.eyes_of(guard), watch_.your_chest(), {Watch::opaque, Search::brute_force})
                   .blocker == guard.sight.blocker;
    });
}

std::optional<std::string> PerceptionDemo::as_program() const {
    std::string statements = fmt::format("    pg::Scene scene;\n    const pg::SharedMesh rock = pg::share({});\n",
                                         cpp(world_.assets().rock->shape->mesh()));
    for (const std::vector<Aabb>& boxes : {yard::blocks(), yard::fence()}) {
        for (const Aabb& box : boxes) {
            statements += fmt::format("    scene.add({{{}}});\n", cpp(box));
        }
    }
    for (const Transform& rock : yard::rocks()) {
        statements += fmt::format("    scene.add({{rock, {}}});\n", cpp(rock));
    }
    for (const Guard& guard : watch_.guards) {
        const Eyes eyes = watch_.eyes_of(guard);
        statements +=
            fmt::format("    print(\"sees\", pg::look(scene, {{{}, {}, {}, {}}}, {}).seen());\n", cpp(eyes.position),
                        cpp(eyes.forward), cpp(eyes.range), cpp(eyes.field_of_view), cpp(watch_.your_chest()));
    }
    return program({"perception/senses.hpp"}, statements);
}

} // namespace pg::app
