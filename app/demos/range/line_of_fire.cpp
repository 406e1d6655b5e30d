#include "app/demos/range/line_of_fire.hpp"

#include "app/text/format.hpp"
#include "app/timeline/test_counts.hpp"
#include "app/timeline/tree_code.hpp"
#include "engine/geometry/ray.hpp"

namespace pg::app {
namespace {

enum class ShotStep : std::uint8_t { target };

const Pseudocode& shot_code() {
    static const Pseudocode shot{
        "A shot is a ray cast: the level ends it, unless it meets a target's sphere first.",
        "app/game/game_shooting.cpp",
        joined({code::ray_search_lines(false),
                {{"for each target:\n  if ray meets its sphere sooner: best = it", {ShotStep::target}},
                 {"return best", {Cue::any<Outcome>()}}}})};
    return shot;
}

Step target_step(const Ray& ray, const Sphere& sphere, std::size_t number) {
    Trace test;
    const Tone tone = intersect(ray, sphere, &test) ? Tone::candidate : Tone::rejected;
    return {ShotStep::target,
            tone,
            fmt::format("Target {}'s sphere. {}", number, sentence_for(test.events_of<GeometryEvent>().back())),
            fmt::format("target {}: {}", number, tone == Tone::rejected ? "missed" : "hit"),
            sphere.center,
            [sphere, tone](const Sketch& sketch, bool is_current) {
                const Pen pen(tone, is_current);
                sketch.outline(sphere, pen.color, pen.width);
            }};
}

} // namespace

void LineOfFire::trace(const Game& game, Timeline& timeline) {
    const BodyNamer names = [&game](const Part& part) { return game.world().name_of(part); };
    const Ray ray = game.line_of_fire();
    end_ = game.sight(Purpose::line_of_fire, ray);
    end_name_ = end_.solid ? names(*end_.solid) : "nothing";
    if (end_.target) {
        end_name_ = fmt::format("target {}", *end_.target + 1);
    }

    Trace trace;
    const std::optional<RayHit> solid = run(game.world().level_scene(), RayQuery{ray}, &trace);
    triangles_tested_ = game.broken.tree ? triangles_in(game.world().level_scene()) : tests_in(trace).item_tests;
    search_ = TreeSteps(ray_wording, {.ray = ray});
    search_.add(trace, game.world().level_scene(), names);
    Steps steps = search_.steps;
    for (std::size_t i = 0; i < game.targets().size(); ++i) {
        if (const Target& target = game.targets()[i]; target.is_up()) {
            steps.push_back(target_step({ray.origin, ray.direction, solid ? solid->distance : infinity},
                                        target.sphere(game.time()), i + 1));
        }
    }
    steps.push_back(outcome_step(end_.target.has_value(), "The line of fire ends on " + end_name_ + ".", end_name_));
    timeline.show(shot_code(), std::move(steps), trace.dropped());

    asked_part_.judge(RayQuery{ray}, game.world().level_scene(), names);
    target_answer_ = asked_target_ ? why_not_target(game, ray, *asked_target_) : "";
}

std::string LineOfFire::why_not_target(const Game& game, const Ray& ray, std::size_t index) const {
    const Sphere sphere = game.targets()[index].sphere(game.time());
    if (end_.target == index) {
        return fmt::format("The line of fire does reach target {}.", index + 1);
    }
    if (const std::optional<RayHit> hit = intersect(ray, sphere)) {
        return fmt::format("The line of fire would reach target {} at {}, but ends on {} at {}.", index + 1,
                           metres(hit->distance), end_name_, metres(glm::distance(ray.origin, end_.point)));
    }
    const Vec3 nearest = ray.at(std::max(glm::dot(sphere.center - ray.origin, ray.direction), 0.0F));
    return fmt::format("The line of fire passes {} outside the sphere of target {}.",
                       metres(glm::distance(nearest, sphere.center) - sphere.radius), index + 1);
}

bool LineOfFire::handle(const Input& input, const View& view, const Game& game) {
    if (!input.left.pressed || !input.held(Key::modifier)) {
        return false;
    }
    drop_question();
    has_question_ = true;
    asked_target_ = game.sight(Purpose::cursor, view.ray_at(input.cursor)).target;
    return asked_target_ || asked_part_.handle(input, view, game.world().level_scene());
}

void LineOfFire::drop_question() {
    has_question_ = false;
    asked_part_ = {};
    asked_target_.reset();
}

void LineOfFire::draw_question(const Sketch& sketch, const Game& game) const {
    asked_part_.draw(sketch, game.world().scene());
    if (asked_target_) {
        const Sphere sphere = game.targets()[*asked_target_].sphere(game.time());
        sketch.outline(sphere, colors::handle, 3);
        sketch.label(sphere.center + world_up * sphere.radius, "Why not this?", colors::handle);
    }
}

void LineOfFire::answer(Panel& panel) const {
    if (asked_target_) {
        panel.note(target_answer_, Tone::candidate);
    } else {
        asked_part_.panel(panel);
    }
}

} // namespace pg::app
