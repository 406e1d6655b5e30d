#include "app/demos/sweep/sweep.hpp"

#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {

SweepDemo::SweepDemo(World& world) : Demo(world) {
    const Quat facing = glm::angleAxis(world.level().start_heading, world_up);
    options_.in_level = {
        {world.ground_ahead({2, 0, -4}) + world_up * 4.0F * world.scale(), Vec3(0), 0.7F * world.scale()},
        facing * Vec3(13, -9, -11) * world.scale(),
        true};
}

Settings SweepDemo::settings() {
    MoveQuestion& level = options_.in_level;
    MoveQuestion& single = options_.at_triangle;
    constexpr std::string_view capsule_help = "From the centre to one end. Anything but zero makes it a capsule.";
    return {choice("against", "Against", options_.against, {{"triangle", "One triangle"}, {"level", "The level"}}),
            vector("center", "Centre", level.shape.center),
            vector("motion", "Motion", level.motion),
            amount("radius", "Radius", level.shape.radius),
            vector("half_axis", "Half axis", level.shape.half_axis, capsule_help),
            toggle("slide", "Slide on after the contact", level.slides),
            vector("triangle_center", "Centre", single.shape.center),
            vector("triangle_motion", "Motion", single.motion),
            number("triangle_radius", "Radius", single.shape.radius, 0, 3, "m"),
            vector("a", "A", options_.triangle.a),
            vector("b", "B", options_.triangle.b),
            vector("c", "C", options_.triangle.c),
            count("balls", "Balls", options_.balls, 10, 900),
            toggle("end_position_only", "Test only the end position", options_.end_position_only,
                   "Shows the balls that are tested where each step ends, and not swept."),
            suspect_.setting(world_.scene())};
}

CameraRig SweepDemo::opening_view() const {
    if (!in_level()) {
        return orbit_around(space(), {0.8F, 3.2F, 0}, 13.5F, 10, -38);
    }
    const MoveQuestion& asked = move();
    return orbit_around({}, asked.shape.center + asked.motion * Vec3(0.45F, 0.25F, 0.45F),
                        0.85F * glm::length(asked.motion) + 3 * asked.shape.radius,
                        glm::degrees(heading_of(asked.motion)) + 100, world_.level().is_island() ? -32 : -65);
}

std::optional<CameraRig> SweepDemo::take_wanted_view() {
    if (std::exchange(viewed_, options_.against) != options_.against && !wanted_view_) {
        return opening_view();
    }
    return std::exchange(wanted_view_, std::nullopt);
}

void SweepDemo::release_balls() {
    // The island's cliff is beyond the gully. Elsewhere they fall ahead of the buggy.
    const bool on_island = world_.level().is_island();
    const Vec3 ground = world_.ground_ahead(on_island ? Vec3(-14, 20, -70) : Vec3(0, 0, -9));
    drop_.release(world_, ground, options_.balls);
    options_.against = Against::level;
    wanted_view_ = orbit_around({ground, no_rotation, Vec3(world_.scale())}, {0, 0, 4}, 38,
                                glm::degrees(world_.level().start_heading) + 25, -24);
}

void SweepDemo::handle(const Input& input, const View& view) {
    handles_.begin(input, view, space());
    MoveQuestion& asked = in_level() ? options_.in_level : options_.at_triangle;
    Vec3 end = asked.shape.center + asked.motion;
    const bool start_moved = handles_.point(asked.shape.center, "Start");
    if (handles_.point(end, "End") || start_moved) {
        asked.motion = end - asked.shape.center;
    }
    if (in_level()) {
        suspect_.handle(input, view, world_.scene());
    } else {
        handles_.grip(options_.triangle.a, "A");
        handles_.grip(options_.triangle.b, "B");
        handles_.grip(options_.triangle.c, "C");
    }
}

void SweepDemo::step() { drop_.step(world_); }

void SweepDemo::update() {
    const MoveQuestion& asked = move();
    const Scene& scene = world_.scene();
    contacts_.clear();
    if (in_level()) {
        hit_ = scene.sweep(asked.shape.capsule(), asked.motion, level_filter());
        Story story = tell(asked, scene, level_filter(), body_names());
        timeline.show(std::move(story.steps), story.dropped);
        suspect_.judge(asked, scene, level_filter(), body_names());
    } else {
        GeometryTrace trace;
        hit_ = sweep(asked.shape.capsule(), asked.motion, options_.triangle, trace);
        timeline.show(narrate(trace));
    }
    way_ = {asked.shape.center, asked.shape.center + asked.motion * (hit_ ? hit_->fraction : 1)};
    if (asked.slides) {
        SceneTrace trace;
        const Vec3 end = slide(scene, asked.shape, asked.motion, contacts_, trace, level_filter());
        way_.pop_back();
        for (const SceneEvent& event : trace.events()) {
            if (const auto* step = std::get_if<SlideEvent>(&event);
                step != nullptr && step->kind == SlideEvent::Kind::touched) {
                way_.push_back(step->to);
            }
        }
        way_.push_back(end);
    }
}

/// Where the centre is when each feature is touched: a slab for the face, a cylinder for an edge, a sphere for a
/// corner.
void SweepDemo::draw_regions(Sketch sketch) const {
    const Triangle& triangle = options_.triangle;
    const float radius = move().shape.radius;
    const auto color_for = [&](Feature feature, Color otherwise) {
        return hit_ && hit_->feature == feature ? faded(colors::hit, 0.6F) : faded(otherwise, 0.38F);
    };
    sketch.solid(triangle, faded(colors::query, 0.9F));
    sketch.outline(triangle, colors::ink, 3);
    const std::array corners{triangle.a, triangle.b, triangle.c};
    for (std::uint8_t i = 0; i < 3; ++i) {
        sketch.solid(Cylinder{corners[i], corners[(i + 1) % 3], radius * 0.995F},
                     color_for({Feature::Kind::edge, i}, colors::visited));
        sketch.solid(Sphere{corners[i], radius}, color_for({Feature::Kind::corner, i}, colors::rejected));
    }
    for (const float side : {-radius, radius}) {
        const Sketch lifted = sketch.in({triangle.normal() * side});
        lifted.solid(triangle, color_for({}, colors::candidate));
        lifted.outline(triangle, faded(colors::candidate, 0.8F), 1.5F);
    }
}

void SweepDemo::draw_way(Sketch sketch) const {
    const MoveQuestion& asked = move();
    const auto body_at = [&](Vec3 center) {
        return CenteredCapsule{center, asked.shape.half_axis, asked.shape.radius}.capsule();
    };
    sketch.solid(body_at(way_.front()), faded(colors::query, 0.75F));
    sketch.dashes(way_[1], asked.shape.center + asked.motion, colors::query, 1.5F);
    sketch.path(way_, colors::query, 3);
    for (std::size_t i = 1; i < way_.size(); ++i) {
        sketch.solid(Cylinder{way_[i - 1], way_[i], asked.shape.radius}, faded(colors::query, 0.22F));
    }
    sketch.solid(body_at(way_.back()), faded(hit_ ? colors::hit : colors::query, 0.45F));
    sketch.outline(body_at(way_.back()), hit_ ? colors::hit : colors::query, 1.5F);
    for (const SlideContact& contact : contacts_) {
        sketch.arrow(contact.point, contact.point + contact.normal * asked.shape.radius * 1.5F, colors::hit, 2);
    }
    if (hit_) {
        sketch.knob(hit_->point, colors::hit, 9);
        sketch.label(
            hit_->point,
            fmt::format("Touches {} at {:.3f}", in_level() ? "first" : feature_text(hit_->feature), hit_->fraction),
            colors::hit);
    }
}

void SweepDemo::draw(const Canvas& canvas) {
    const Sketch sketch = in_level() ? canvas.sketch : on_stage(canvas);
    drop_.draw(canvas.sketch, options_.end_position_only ? BallTest::end_position : BallTest::swept, canvas.blend);
    if (in_level()) {
        for (std::size_t i = 0; timeline.at_end() && i < std::min<std::size_t>(timeline.size(), 1500); ++i) {
            const Step step = timeline.step(i);
            if (const auto* triangle = std::get_if<Triangle>(&step.mark)) {
                step.tone == Tone::hit ? draw_mark(sketch, *triangle, colors::hit, 1.5F)
                                       : sketch.outline(*triangle, faded(colors::candidate, 0.3F), 1);
            }
        }
        suspect_.draw(sketch, world_.scene());
    } else {
        draw_regions(sketch);
    }
    draw_way(sketch);
    if (!timeline.at_end()) {
        timeline.draw(sketch);
    }
    if (canvas.in_front) {
        handles_.draw(sketch);
    }
}

Json SweepDemo::results() const {
    if (in_level()) {
        return answer(move(), world_.scene(), level_filter());
    }
    return hit_ ? Json{{"hit", true},
                       {"fraction", json_of(hit_->fraction)},
                       {"point", json_of(hit_->point)},
                       {"feature", feature_text(hit_->feature)}}
                : Json{{"hit", false}};
}

std::optional<bool> SweepDemo::agrees_with_brute_force() const {
    return in_level() ? std::optional(results() == answer(move(), world_.scene(), level_filter(Search::brute_force)))
                      : std::nullopt;
}

std::optional<Question> SweepDemo::question() const { return in_level() ? std::optional(move()) : std::nullopt; }

bool SweepDemo::ask(const Question& question) {
    const auto* asked = std::get_if<MoveQuestion>(&question);
    if (asked != nullptr) {
        options_.in_level = *asked;
        options_.against = viewed_ = Against::level;
    }
    return asked != nullptr;
}

std::optional<std::string> SweepDemo::as_program() const {
    return in_level() ? Demo::as_program() : program_for(move(), "    scene.add({" + cpp(options_.triangle) + "});\n");
}

} // namespace pg::app
