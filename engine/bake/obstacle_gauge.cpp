#include "engine/bake/detail/obstacle_gauge.hpp"

#include "engine/character/detail/move_solver.hpp"

#include <ranges>

namespace pg::detail {
namespace {

using Reason = PathObstacle::Reason;

constexpr int halvings = 24;

/// The polyline, with points added so that they are at most `spacing` apart as seen from above.
std::vector<Vec3> resample(std::span<const Vec3> points, float spacing) {
    std::vector<Vec3> samples{points.front()};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const int count = static_cast<int>(glm::length(horizontal(points[i] - points[i - 1])) / spacing) + 1;
        for (int part = 1; part <= count; ++part) {
            samples.push_back(glm::mix(points[i - 1], points[i], static_cast<float>(part) / static_cast<float>(count)));
        }
    }
    return samples;
}

/// Walks from point to point, sliding along walls. Returns where it is blocked, or leaves the ground.
std::optional<PathObstacle> stop_along(const GroundProbe& probe, const auto& points) {
    MoveSolver solver(probe.body(), {}, DVec3(*points.begin()), nullptr);
    if (const std::optional<Stance> start = probe.stance_near(solver.feet)) {
        solver.feet = start->feet;
        solver.ground = start->ground;
    } else {
        solver.depenetrate(solver.feet);
        solver.move_vertically(-probe.agent().radius);
    }
    const double near = probe.agent().radius / 8;
    for (const DVec3 point : points) {
        const auto rest = [&] { return horizontal(point - solver.feet); };
        for (int left = 4 * solver.substeps_for(rest()); glm::length(rest()) > near; --left) {
            const DVec3 before = solver.feet;
            solver.contacts = {};
            solver.move_horizontally(rest() / static_cast<double>(solver.substeps_for(rest())));
            if (left > 0 && solver.ground && glm::distance(solver.feet, before) > near / 256) {
                continue;
            }
            PathObstacle stop{.at = probe.ground_under(before)};
            if (const std::span<const Contact> walls = solver.contacts.all(); !walls.empty()) {
                stop.at = {walls.back().point.x, stop.at.y, walls.back().point.z};
                stop.part = walls.back();
            }
            return stop;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<PathObstacle> ObstacleGauge::stop_of(const Agent& agent, std::span<const Vec3> path) const {
    const GroundProbe probe(scene_, filter_, agent);
    const std::optional<PathObstacle> there = stop_along(probe, path);
    if (there && there->part) {
        return there;
    }
    // From above, a ledge is only a drop. From below, it is something to name.
    const std::optional<PathObstacle> back = stop_along(probe, std::views::reverse(path));
    return back ? back : there;
}

std::optional<PathObstacle> ObstacleGauge::limit(Reason reason, const Agent& relaxed,
                                                 std::span<const Vec3> path) const {
    float Agent::* field = &Agent::step_height;
    if (reason != Reason::step_too_high) {
        field = reason == Reason::too_low ? &Agent::height : &Agent::max_slope;
    }
    Agent trial = relaxed;
    float fails = agent_.*field;
    float passes = relaxed.*field;
    trial.*field = fails;
    std::optional<PathObstacle> stop = fails != passes ? stop_of(trial, path) : std::nullopt;
    if (!stop || stop_of(relaxed, path)) {
        return std::nullopt;
    }
    for (int i = 0; i < halvings && std::abs(passes - fails) > 1e-4F * passes; ++i) {
        trial.*field = (fails + passes) / 2;
        if (const std::optional<PathObstacle> nearer = stop_of(trial, path)) {
            stop = nearer;
            fails = trial.*field;
        } else {
            passes = trial.*field;
        }
    }
    return PathObstacle{reason, stop->at, passes, agent_.*field, stop->part};
}

std::optional<PathObstacle> ObstacleGauge::width_at(Vec3 feet) const {
    // From above a step to below the round top of the agent's head.
    const float bottom = std::min(1.02F * agent_.step_height, agent_.height / 2);
    const float top = std::max(agent_.height - agent_.radius, 1.01F * bottom);
    // What an upright cylinder first touches as it grows, while its axis moves by `drift` times its radius.
    const auto first_touch = [&](Vec3 start, Vec3 drift) {
        std::optional<Contact> touch;
        Interval radius{0, 2.2 * agent_.radius};
        for (int i = 0; i < halvings / 2 && (i == 0 || touch); ++i) {
            const auto middle = static_cast<float>(radius.enter + radius.leave) / 2;
            const Vec3 base = horizontal(start) + drift * (middle + agent_.radius / 200) + world_up * feet.y;
            const auto hit =
                scene_.penetration(Cylinder{base + world_up * bottom, base + world_up * top, middle}, filter_);
            (hit ? radius.leave : radius.enter) = middle;
            if (hit) {
                touch = hit;
            }
        }
        return touch;
    };
    const std::optional<Contact> one = first_touch(feet, Vec3(0));
    if (!one) {
        return std::nullopt;
    }
    const Vec3 away = unit_or(horizontal(feet - one->point), Vec3(0));
    const std::optional<Contact> other = first_touch(one->point, away);
    const Vec3 across = other ? horizontal(other->point - one->point) : Vec3(0);
    const float width = glm::length(across);
    if (!other || glm::dot(across, away) <= 0.9F * width || width > 2.002F * (agent_.radius + tolerance::skin)) {
        return std::nullopt;
    }
    const Vec3 middle = (one->point + other->point) / 2.0F;
    return PathObstacle{
        Reason::too_narrow, {middle.x, feet.y, middle.z}, std::min(width, 2 * agent_.radius), 2 * agent_.radius, *one};
}

std::optional<PathObstacle> ObstacleGauge::width(std::span<const Vec3> path) const {
    constexpr std::ptrdiff_t samples_per_radius = 16;
    const std::vector<Vec3> samples = resample(path, default_cell_size(agent_) / samples_per_radius);
    const auto island_at = [&](Vec3 point) {
        const std::optional<NavPoint> near = mesh_.nearest(point, {1.5F * agent_.radius, agent_.height / 2});
        return near ? std::optional(mesh_.island(near->polygon)) : std::nullopt;
    };
    const std::optional<std::uint32_t> home = island_at(samples.front());
    const auto left =
        std::ranges::find_if(std::views::reverse(samples), [&](Vec3 at) { return island_at(at) == home; }).base();
    const auto landed = std::find_if(left, samples.end(), [&](Vec3 at) { return island_at(at).has_value(); });
    const auto first = left - std::min(left - samples.begin(), 3 * samples_per_radius);
    const auto last = landed + std::min(samples.end() - landed, 3 * samples_per_radius);
    std::optional<PathObstacle> narrowest;
    for (const Vec3 point : std::span(first, last)) {
        if (const auto here = width_at(point); here && (!narrowest || here->measured < narrowest->measured)) {
            narrowest = here;
        }
    }
    return narrowest;
}

PathObstacle ObstacleGauge::gap(Vec3 near, Vec3 far) const {
    const Vec3 lift = world_up * agent_.height / 2.0F;
    if (const std::optional<RayHit> wall = scene_.raycast(ray_along({near + lift, far + lift}), filter_)) {
        return {Reason::no_ground, wall->point - lift, 0, 0, *wall};
    }
    const GroundProbe probe(scene_, filter_, agent_);
    const auto brink_towards = [&](Vec3 start, Vec3 end) {
        const std::optional<Stance> stance = probe.stance_near(start);
        const WalkEnd walked = stance ? probe.walk(*stance, end) : WalkEnd();
        return walked.barrier == Barrier::drop ? std::optional(Vec3(walked.stance.feet)) : std::nullopt;
    };
    const std::optional<Vec3> one = brink_towards(near, far);
    const std::optional<Vec3> other = brink_towards(far, near);
    if (!one || !other) {
        return {Reason::no_ground, (near + far) / 2.0F};
    }
    return {Reason::no_ground, (*one + *other) / 2.0F, glm::length(horizontal(*other - *one))};
}

} // namespace pg::detail
