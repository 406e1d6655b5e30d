#include "app/game/autopilot.hpp"

namespace pg::app {
namespace {

/// The buggy as a navigation agent, with a margin for its steering.
constexpr Agent nav_agent{1.7F, 3.3F, 0.5F, 0.63F};
constexpr float cruising_speed = 12;
constexpr float waypoint_reach = 0.35F;
constexpr float longest_stall = 4;
constexpr int max_retries = 4;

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
    : scene_(scene), dry_land_(level.bounds.expanded(level.scale)), scale_(level.scale) {
    dry_land_.min.y = level.sea_level.value_or(dry_land_.min.y);
}

std::vector<Vec3> Autopilot::waypoints_from(Vec3 start) {
    const auto is_clear = [this](Vec3 from, Vec3 to) {
        ClearanceSettings settings = body(scale_);
        settings.filter.layers = layer::fixed;
        return check_clearance(scene_, from, to, settings).clear();
    };
    corridor_.clear();
    if (!checks_clearance_ || is_clear(start, goal_)) {
        return {start, goal_};
    }
    if (!finder_) {
        const Agent scaled{nav_agent.radius * scale_, nav_agent.height * scale_, nav_agent.step_height * scale_,
                           nav_agent.max_slope};
        finder_.emplace(scene_, BakeSettings{.body = scaled, .bounds = dry_land_}, QueryFilter{layer::fixed});
    }
    const NavMesh& mesh = finder_->mesh();
    const NavExtents reach{2.5F * nav_agent.radius * scale_, nav_agent.height * scale_};
    const std::optional<NavPoint> from = mesh.nearest(start, reach);
    const std::optional<NavPoint> to = mesh.nearest(goal_, reach);
    // Asking for a path that is not there would bake again, to say why.
    const bool is_connected = from && to && mesh.island(from->polygon) == mesh.island(to->polygon);
    const PathResult path = is_connected ? finder_->find(from->at, to->at) : PathResult();
    // The goal may be nearer to a wall than the navigation mesh reaches.
    const bool ends_at_goal = path.found && is_clear(path.corners.back().at, goal_);
    if (!ends_at_goal && (!path.found || glm::distance(path.corners.back().at, goal_) >= waypoint_reach * scale_)) {
        return {};
    }
    std::vector<Vec3> waypoints{start};
    std::ranges::transform(path.corners, std::back_inserter(waypoints), &NavCorner::at);
    waypoints.push_back(ends_at_goal ? goal_ : waypoints.back());
    corridor_ = path.corridor;
    return waypoints;
}

void Autopilot::enter(State state) {
    state_ = state;
    in_state_for_ = 0;
}

bool Autopilot::plan(const Buggy& buggy) {
    driver_.reset();
    if (std::vector<Vec3> waypoints = waypoints_from(buggy.position); !waypoints.empty()) {
        driver_.emplace(std::move(waypoints), scale_, cruising_speed, Driver::AtEnd::stop);
    }
    nearest_ = infinity;
    stalled_for_ = reversing_for_ = 0;
    enter(driver_ ? State::driving : State::unreachable);
    return driver_.has_value();
}

bool Autopilot::send(const Buggy& buggy, Vec3 goal, bool checks_clearance) {
    goal_ = goal;
    checks_clearance_ = checks_clearance;
    retries_ = 0;
    return plan(buggy);
}

std::optional<Driving> Autopilot::drive(const Buggy& buggy) {
    in_state_for_ += step_seconds;
    if (state_ != State::driving || !driver_) {
        return std::nullopt;
    }
    if (reversing_for_ > 0) {
        reversing_for_ -= step_seconds;
        return reversing_for_ > 0 || !plan(buggy) ? Driving{.throttle = -0.5F} : Driving{};
    }
    const float distance = driver_->distance_left(buggy);
    if (distance < waypoint_reach) {
        if (buggy.ground_speed() < 0.5F) {
            enter(State::arrived);
        }
        return Driving{.throttle = throttle_for(buggy, 0)};
    }
    stalled_for_ = distance < nearest_ - 0.1F ? 0 : stalled_for_ + step_seconds;
    if (stalled_for_ == 0) {
        nearest_ = distance;
    }
    if (stalled_for_ > longest_stall) {
        if (retries_++ < max_retries) {
            reversing_for_ = 0.6F;
        } else {
            enter(State::unreachable);
        }
    }
    return driver_->drive(buggy);
}

void Autopilot::draw(Sketch sketch, bool always) const {
    const Vec3 lift = world_up * 0.5F * scale_;
    if (state_ == State::unreachable && in_state_for_ < 4) {
        sketch.dot(goal_, colors::rejected, 12);
        sketch.label(goal_, "The buggy cannot get there", colors::rejected);
    }
    if (!driver_ || (state_ != State::driving && !always)) {
        return;
    }
    const Sketch raised = sketch.in({lift});
    for (const PolygonId polygon : corridor_) {
        for (const NavMesh::Edge& edge :
             finder_ ? finder_->bake().mesh.edges(polygon) : std::span<const NavMesh::Edge>()) {
            raised.line(edge.from, edge.to, faded(colors::visited, 0.9F), 1.5F);
        }
    }
    raised.path(driver_->route(), colors::hit, 3);
    raised.dot(goal_, colors::hit, 12);
    raised.label(goal_, corridor_.empty() ? "Straight there" : "By the navigation mesh", colors::hit);
}

} // namespace pg::app
