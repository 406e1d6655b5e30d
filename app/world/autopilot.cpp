#include "app/world/autopilot.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float tile_size = 2.6F;
constexpr float turn_rate = 3.2F;
constexpr float waypoint_reach = 0.35F;
constexpr float longest_stall = 1.8F;
constexpr int most_retries = 4;

} // namespace

ClearanceSettings Autopilot::body(float scale) {
    const ClearanceSettings settings{.method = ClearanceMethod::swept,
                                     .link_distance = 0.9F,
                                     .path_height = 3.3F,
                                     .radius = 1.45F,
                                     .step_height = 0.3F,
                                     .probe_above = 3,
                                     .least_ground_up = 0.8F,
                                     .filter = {layer::solid}};
    return settings.scaled(scale);
}

Autopilot::Autopilot(const Scene& scene, const Level& level)
    : planner_(scene, level.bounds, tile_size * level.scale, body(level.scale)), scale_(level.scale) {}

void Autopilot::enter(State state) {
    state_ = state;
    in_state_for_ = 0;
}

bool Autopilot::plan(const Buggy& buggy) {
    std::optional<Route> route = planner_.plan(buggy.position, goal_);
    route_ = route.value_or(Route{});
    next_ = 1;
    nearest_ = infinity;
    stalled_for_ = reversing_for_ = 0;
    enter(route ? State::driving : State::unreachable);
    return route.has_value();
}

bool Autopilot::send(const Buggy& buggy, Vec3 goal) {
    goal_ = goal;
    retries_ = 0;
    return plan(buggy);
}

std::optional<Driving> Autopilot::drive(const Buggy& buggy) {
    in_state_for_ += step_seconds;
    if (state_ != State::driving) {
        return std::nullopt;
    }
    if (reversing_for_ > 0) {
        reversing_for_ -= step_seconds;
        return reversing_for_ > 0 || !plan(buggy) ? Driving{.throttle = -0.5F} : Driving{};
    }
    const Vec3 ahead = horizontal(route_.waypoints[next_] - buggy.position) / scale_;
    const float distance = glm::length(ahead);
    if (distance < waypoint_reach) {
        nearest_ = infinity;
        if (++next_ == route_.waypoints.size()) {
            enter(State::arrived);
        }
        return Driving{};
    }
    stalled_for_ = distance < nearest_ - 0.1F ? 0 : stalled_for_ + step_seconds;
    nearest_ = stalled_for_ == 0 ? distance : nearest_;
    if (stalled_for_ > longest_stall) {
        retries_++ < most_retries ? static_cast<void>(reversing_for_ = 0.6F) : enter(State::unreachable);
    }
    // It stays on the checked line by driving only once it faces along it, and by slowing down for each corner.
    const float off_course = std::abs(std::remainder(heading_of(ahead) - buggy.heading, 2 * pi));
    const float throttle = off_course > 0.25F ? 0 : std::min(0.8F, (1 + 3.6F * std::sqrt(distance)) / Buggy::top_speed);
    return Driving{.throttle = throttle, .face = heading_of(ahead), .face_rate = turn_rate};
}

void Autopilot::draw(Sketch sketch, bool always) const {
    const Vec3 lift = world_up * 0.5F * scale_;
    if (state_ == State::unreachable && in_state_for_ < 4) {
        sketch.dot(goal_, colors::rejected, 12);
        sketch.label(goal_, "The buggy cannot get there", colors::rejected);
    }
    if (route_.waypoints.empty() || (state_ != State::driving && !always)) {
        return;
    }
    const Sketch raised = sketch.in({lift});
    for (const Vec3 tile : route_.tiles) {
        for (int side = 0; side < 6; ++side) {
            const auto corner = [&](int index) {
                return tile + direction_of(pi / 3 * static_cast<float>(index)) * 0.54F * tile_size * scale_;
            };
            raised.line(corner(side), corner(side + 1), faded(colors::visited, 0.9F), 1.5F);
        }
    }
    raised.path(route_.waypoints, colors::hit, 3);
    raised.dot(goal_, colors::hit, 12);
    raised.label(goal_, route_.tiles.empty() ? "Straight there" : "By A*, then shortened", colors::hit);
}

} // namespace pg::app
