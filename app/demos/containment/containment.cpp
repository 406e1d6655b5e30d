#include "app/demos/containment/containment.hpp"

#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/geometry/plane.hpp"

#include <utility>

namespace pg::app {

ContainmentDemo::ContainmentDemo(World& world)
    : Demo(world),
      exhibits_{{{"Rock", world.assets().rock, {{-5.2F, 3, 0}, glm::angleAxis(0.6F, world_up), {2.2F, 2.7F, 2.2F}}},
                 {"Arch", world.assets().arch, {{2.8F, 0.3F, 0.6F}, glm::angleAxis(-0.12F, world_up)}}}} {
    options_.in_level = {world.ground_ahead({3, 0, -6}) + world_up * 2.0F * world.scale(), true};
}

Settings ContainmentDemo::settings() {
    return {choice("place", "Against", options_.place, {{"exhibits", "Rock and arch"}, {"level", "The level"}}),
            vector("point", "Point", options_.point),
            choice("test", "Test", options_.test, {{"general", "General"}, {"convex", "Convex only"}},
                   "General counts how often a ray from the point crosses the surface. Convex only asks for the inner "
                   "side of every face's plane."),
            vector("level_point", "Point", options_.in_level.point),
            toggle("closest", "Find the closest point instead", options_.in_level.wants_closest),
            suspect_.setting(world_.scene())};
}

CameraRig ContainmentDemo::opening_view() const {
    return options_.place == Place::level ? orbit_around({}, options_.in_level.point, 12 * world_.scale(),
                                                         glm::degrees(world_.level().start_heading) + 30, -25)
                                          : orbit_around(world_.level().exhibit, {-0.3F, 3, 0}, 18, 8, -27);
}

std::optional<CameraRig> ContainmentDemo::take_wanted_view() {
    return std::exchange(viewed_, options_.place) != options_.place ? std::optional(opening_view()) : std::nullopt;
}

void ContainmentDemo::handle(const Input& input, const View& view) {
    const bool in_level = options_.place == Place::level;
    handles_.begin(input, view, in_level ? Transform{} : world_.level().exhibit);
    handles_.point(in_level ? options_.in_level.point : options_.point);
    if (in_level) {
        suspect_.handle(input, view, world_.scene());
    }
}

std::string ContainmentDemo::stage_text(const Containment& found) {
    const char* verdict = found.inside ? "inside" : "outside";
    switch (found.decided_by) {
    case Containment::Stage::bounding_sphere: return "outside, by the bounding sphere";
    case Containment::Stage::surface: return "on the surface, which is inside";
    case Containment::Stage::crossings:
        return fmt::format("{}, by {} crossing{}", verdict, found.count, found.count == 1 ? "" : "s");
    case Containment::Stage::planes:
        return fmt::format("{}, in front of {} plane{}", verdict, found.count, found.count == 1 ? "" : "s");
    }
    return "";
}

void ContainmentDemo::tell_stages(Exhibit& exhibit, Steps& steps) const {
    TreeTrace trace;
    const PlacedMesh mesh = exhibit.placed();
    const Containment found = contains(mesh, options_.point, trace, options_.test);
    const Sphere sphere = mesh.bounding_sphere();
    const bool passed = found.decided_by != Containment::Stage::bounding_sphere;
    steps.push_back(step_saying(
        passed ? Tone::visited : Tone::rejected,
        fmt::format("{}, stage 1: the point is {} from the centre of the bounding sphere, whose radius is {}.",
                    exhibit.name, metres(glm::distance(sphere.center, options_.point)), metres(sphere.radius)),
        Segment{sphere.center, options_.point}));
    if (passed) {
        steps.push_back(step_saying(Tone::visited,
                                    fmt::format("{}, stage 2: in the mesh's own space the point is at {}.",
                                                exhibit.name, vector_text(found.local_point)),
                                    options_.point));
        constexpr Wording planes{"the point", "The plane of triangle", "has the point behind it",
                                 "has the point in front of it"};
        std::ranges::move(narrate(trace, options_.test == ContainmentTest::convex ? planes : crossing_wording,
                                  &mesh.tree.mesh(), exhibit.transform),
                          std::back_inserter(steps));
        steps.push_back(step_saying(found.inside ? Tone::hit : Tone::rejected,
                                    fmt::format("{}, stage 3: {}.", exhibit.name, stage_text(found))));
    }
}

void ContainmentDemo::update() {
    if (options_.place == Place::level) {
        Story story = tell(options_.in_level, world_.scene(), level_filter(), body_names());
        timeline.show(std::move(story.steps), story.dropped);
        suspect_.judge(options_.in_level, world_.scene(), level_filter(), body_names());
        return;
    }
    Steps steps;
    for (Exhibit& exhibit : exhibits_) {
        exhibit.general = contains(exhibit.placed(), options_.point);
        exhibit.convex = contains(exhibit.placed(), options_.point, ContainmentTest::convex);
        tell_stages(exhibit, steps);
    }
    timeline.show(std::move(steps));
}

void ContainmentDemo::draw_exhibit(Sketch sketch, const Exhibit& exhibit) const {
    const PlacedMesh mesh = exhibit.placed();
    const Containment& found = chosen(exhibit);
    const Sphere sphere = mesh.bounding_sphere();
    const bool passed = found.decided_by != Containment::Stage::bounding_sphere;
    sketch.outline(sphere, faded(passed ? colors::query : colors::rejected, 0.5F), 1.2F);
    for (TriangleId id = 0; id < mesh.tree.mesh().triangle_count(); ++id) {
        const Triangle face = mesh.triangle(id);
        const Color color =
            signed_distance({face.a, face.normal()}, options_.point) > 0 ? colors::rejected : colors::visited;
        sketch.solid(face, faded(color, 0.36F));
        sketch.outline(face, faded(color, 0.7F), 1);
    }
    if (found.decided_by == Containment::Stage::crossings) {
        std::vector<MeshRayHit> crossings;
        mesh.tree.raycast_all({found.local_point, world_right}, crossings);
        sketch.arrow(options_.point, options_.point + exhibit.transform.rotation * world_right * 1.8F * sphere.radius,
                     colors::query, 2);
        for (const MeshRayHit& crossing : crossings) {
            sketch.knob(exhibit.transform.to_world(crossing.point), colors::candidate, 8);
        }
    }
    const bool is_wrong = found.inside != exhibit.general.inside;
    sketch.label({sphere.center.x - 2.5F, mesh.bounds().max.y + 0.3F, sphere.center.z},
                 fmt::format("{}: {}{}", exhibit.name, stage_text(found), is_wrong ? ". Wrong!" : ""),
                 found.inside ? colors::hit : color_of(is_wrong ? Tone::rejected : Tone::neutral));
}

void ContainmentDemo::draw(const Canvas& canvas) {
    const bool in_level = options_.place == Place::level;
    const Sketch sketch = in_level ? canvas.sketch : on_stage(canvas);
    if (!in_level) {
        draw_exhibit(sketch, exhibits_[0]);
        draw_exhibit(sketch, exhibits_[1]);
    } else if (const auto closest = world_.scene().closest_point(options_.in_level.point, infinity, level_filter())) {
        sketch.line(options_.in_level.point, closest->point, colors::query, 2.5F);
        draw_mark(sketch, world_.scene().triangle(*closest).value_or(Triangle{}), colors::hit, 2);
        sketch.label(closest->point, "Closest, at " + metres(closest->distance), colors::hit);
        suspect_.draw(sketch, world_.scene());
    }
    if (!timeline.at_end()) {
        timeline.draw(sketch);
    }
    if (canvas.in_front) {
        handles_.draw(sketch);
    }
}

Json ContainmentDemo::results() const {
    if (options_.place == Place::level) {
        return answer(options_.in_level, world_.scene(), level_filter());
    }
    const auto json = [&](const Exhibit& exhibit) {
        return Json{{"inside", exhibit.general.inside},
                    {"inside_by_planes", exhibit.convex.inside},
                    {"count", chosen(exhibit).count}};
    };
    return {{"rock", json(exhibits_[0])}, {"arch", json(exhibits_[1])}};
}

std::optional<bool> ContainmentDemo::agrees_with_brute_force() const {
    if (options_.place == Place::level) {
        return results() == answer(options_.in_level, world_.scene(), level_filter(Search::brute_force));
    }
    return std::ranges::all_of(exhibits_, [&](const Exhibit& exhibit) {
        return contains(exhibit.placed(Search::brute_force), options_.point) == exhibit.general;
    });
}

std::optional<Question> ContainmentDemo::question() const {
    return options_.place == Place::level ? std::optional(options_.in_level) : std::nullopt;
}

bool ContainmentDemo::ask(const Question& question) {
    const auto* asked = std::get_if<PointQuestion>(&question);
    if (asked != nullptr) {
        options_.in_level = *asked;
        options_.place = viewed_ = Place::level;
    }
    return asked != nullptr;
}

std::optional<std::string> ContainmentDemo::as_program() const {
    std::string scene;
    for (const Exhibit& exhibit : exhibits_) {
        scene += fmt::format("    scene.add({{pg::share({}), {}}});\n", cpp(exhibit.visual->shape->mesh()),
                             cpp(exhibit.transform));
    }
    return options_.place == Place::level ? Demo::as_program() : program_for(PointQuestion{options_.point}, scene);
}

} // namespace pg::app
