#include "app/demos/clearance/clearance.hpp"

#include "app/query/explanation.hpp"
#include "engine/motion/orientation.hpp"

#include <fmt/format.h>

#include <utility>

namespace pg::app {

ClearanceDemo::ClearanceDemo(World& world) : Demo(world) {
    options_.request.settings = ClearanceSettings{}.scaled(world.scale());
    world.level().is_island() ? set_ends({2, -35}, {0, -60}) : set_ends({-2, -3}, {5, -24});
    wants_framing_ = false;
}

void ClearanceDemo::set_ends(Vec2 from, Vec2 to) {
    const float above_the_hills = world_.level().is_island() ? 20 : 0;
    options_.request.from = world_.ground_ahead({from.x, above_the_hills, from.y});
    options_.request.to = world_.ground_ahead({to.x, above_the_hills, to.y});
    wants_framing_ = true;
}

Settings ClearanceDemo::settings() {
    ClearanceRequest& request = options_.request;
    ClearanceSettings& s = request.settings;
    return {vector("from", "A", request.from),
            vector("to", "B", request.to),
            choice("method", "Timeline", s.method, clearance_methods(),
                   "All three are drawn. This is the one that the timeline steps through."),
            amount("link_distance", "Link distance", s.link_distance, "How often the links look for the ground."),
            amount("path_height", "Path height", s.path_height, "Of the rays, and of the swept body's top."),
            amount("radius", "Radius", s.radius, "Of the swept body."),
            amount("step_height", "Step height", s.step_height, "The highest ledge that the swept body takes."),
            number("least_ground_up", "Flatness needed", s.least_ground_up, 0, 1, "",
                   "The least up component of a walkable ground's normal: 1 is level, and 0.7 a slope of 45°."),
            amount("probe_above", "Probe above", s.probe_above),
            amount("probe_below", "Probe below", s.probe_below),
            amount("end_height", "End height", s.end_height),
            toggle("props_count", "Walls, rocks and trees count", options_.props_count),
            toggle("show_fan", "Paint where the buggy can go straight", options_.show_fan)};
}

CameraRig ClearanceDemo::opening_view() const {
    const ClearanceRequest& request = options_.request;
    const Vec3 span = request.to - request.from;
    return orbit_around({}, request.from + span * 0.38F, 1.15F * glm::length(span) + 4 * world_.scale(),
                        glm::degrees(heading_of(span)) - 78, world_.level().is_island() ? -30 : -68);
}

std::optional<CameraRig> ClearanceDemo::take_wanted_view() {
    return std::exchange(wants_framing_, false) ? std::optional(opening_view()) : std::nullopt;
}

void ClearanceDemo::handle(const Input& input, const View& view) {
    handles_.begin(input, view);
    handles_.on_surface(options_.request.from, ground(), "A");
    handles_.on_surface(options_.request.to, ground(), "B");
}

/// A few directions a frame, and only those that the buggy has moved away from.
void ClearanceDemo::update_fan() {
    constexpr int directions_a_frame = 8;
    const Vec3 here = world_.buggy().position;
    for (int i = 0; i < directions_a_frame; ++i) {
        next_direction_ = (next_direction_ + 1) % fan_directions;
        std::vector<Vec3>& spoke = fan_[next_direction_];
        if (!spoke.empty() && spoke.front() == here) {
            continue;
        }
        ClearanceTrace trace;
        const Vec3 far_end =
            here + direction_of(2 * pi * static_cast<float>(next_direction_) / fan_directions) * 36.0F * world_.scale();
        std::ignore = check_clearance(world_.scene(), here, far_end, trace, Autopilot::body(world_.scale()));
        spoke = {here};
        for (const LinkEvent& link : trace.events()) {
            if (!link.failure && link.link % 2 == 1) {
                spoke.push_back(link.ground.b);
            }
        }
    }
}

void ClearanceDemo::update() {
    ClearanceRequest request = options_.request;
    request.settings.filter = question_filter();
    Story story = tell(request, world_.scene(), question_filter());
    timeline.show(std::move(story.steps), story.dropped);
    for (std::size_t method = 0; method < attempts_.size(); ++method) {
        request.settings.method = static_cast<ClearanceMethod>(method);
        attempts_[method].trace.clear();
        attempts_[method].result =
            check_clearance(world_.scene(), request.from, request.to, attempts_[method].trace, request.settings);
    }
    if (options_.show_fan) {
        update_fan();
    }
}

void ClearanceDemo::draw_attempt(Sketch sketch, ClearanceMethod method) const {
    const ClearanceSettings& settings = options_.request.settings;
    const Attempt& attempt = attempts_[static_cast<std::size_t>(method)];
    const Color color = std::array{colors::query, colors::candidate, colors::visited}[static_cast<std::size_t>(method)];
    const Vec3 lift = world_up * settings.path_height;
    std::span<const LinkEvent> links = attempt.trace.events();
    links = method == settings.method ? links.first(timeline.position()) : links;
    const std::size_t stride = 1 + links.size() / 300;
    for (std::size_t i = 0; i < links.size(); i += stride) {
        const Segment& ground = links[i].ground;
        const Color own = links[i].failure && method != ClearanceMethod::ray ? colors::rejected : color;
        if (method != ClearanceMethod::swept) {
            sketch.line(ground.a + lift, ground.b + lift, own, 3);
            sketch.line(ground.b, ground.b + lift, own, 1.5F);
            sketch.dot(ground.b + lift, own, 6);
        } else if (i % 3 == 0 || i + 1 == links.size()) {
            const Capsule body = clearance_capsule(ground.b, settings);
            sketch.model(world_.assets().sphere,
                         {(body.a + body.b) * 0.5F, no_rotation, Vec3(body.radius) + (body.b - body.a) * 0.5F},
                         Style::glass, faded(own, 0.6F));
        }
    }
    const std::optional<ClearanceFailure>& failure = attempt.result.failure;
    const Vec3 at =
        failure
            ? failure->at
            : glm::mix(options_.request.from, options_.request.to, 0.8F - 0.25F * static_cast<float>(method)) + lift;
    if (failure) {
        sketch.knob(at, colors::rejected, 9);
    }
    const bool is_fooled = !attempts_[static_cast<std::size_t>(ClearanceMethod::swept)].result.clear();
    const std::string_view if_clear = is_fooled ? "clear, but no body can pass" : "clear";
    sketch.label(at,
                 fmt::format("{}: {}", clearance_methods()[static_cast<std::size_t>(method)].label,
                             failure ? name_of(failure->reason) : if_clear),
                 color);
}

void ClearanceDemo::draw(const Canvas& canvas) {
    const Sketch painted = canvas.sketch.in({world_up * 0.12F * world_.scale()});
    for (std::size_t i = 0; i < fan_directions && options_.show_fan; ++i) {
        const std::vector<Vec3>& left = fan_[i];
        const std::vector<Vec3>& right = fan_[(i + 1) % fan_directions];
        for (std::size_t step = 1; step < std::min(left.size(), right.size()); ++step) {
            painted.solid(Triangle{left[step - 1], left[step], right[step]}, faded(colors::hit, 0.38F));
            painted.solid(Triangle{left[step - 1], right[step], right[step - 1]}, faded(colors::hit, 0.38F));
        }
    }
    for (const ClearanceMethod method : {ClearanceMethod::ray, ClearanceMethod::links, ClearanceMethod::swept}) {
        draw_attempt(canvas.sketch, method);
    }
    if (canvas.in_front) {
        handles_.draw(canvas.sketch);
    }
}

Json ClearanceDemo::results() const {
    Json all = Json::object();
    ClearanceRequest request = options_.request;
    for (const Option& method : clearance_methods()) {
        request.settings.method = static_cast<ClearanceMethod>(all.size());
        all[std::string(method.name)] = answer(request, world_.scene(), question_filter());
    }
    return all;
}

std::optional<bool> ClearanceDemo::agrees_with_brute_force() const {
    return answer(options_.request, world_.scene(), question_filter()) ==
           answer(options_.request, world_.scene(), {question_filter().layers, Search::brute_force});
}

std::optional<Question> ClearanceDemo::question() const { return options_.request; }

bool ClearanceDemo::ask(const Question& question) {
    const auto* asked = std::get_if<ClearanceRequest>(&question);
    if (asked != nullptr) {
        options_ = {*asked, true, false};
    }
    return asked != nullptr;
}

} // namespace pg::app
