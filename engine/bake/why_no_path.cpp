#include "engine/bake/detail/input_geometry.hpp"
#include "engine/bake/detail/scene_probe.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/bake/stages.hpp"
#include "engine/core/assert.hpp"

namespace pg {
namespace {

using Reason = PathObstacle::Reason;

constexpr std::size_t max_trials_kept = 8;
/// On a level with more columns of voxels than this, a trial bake covers only a margin around the two ends.
constexpr double max_trial_columns = 4e6;
constexpr float trial_margin_cells = 600;
constexpr std::size_t max_crossing_points = 400;
constexpr std::size_t max_crossings = 8;
/// The whole level is baked again with finer cells if that takes no more columns than this.
constexpr double max_fine_columns = 1e6;

constexpr std::array limits{Reason::too_narrow, Reason::too_low, Reason::too_steep, Reason::step_too_high};

/// Copies of the agent, each with one limit relaxed. A high enough step climbs any wall and would always take the
/// blame, so the step comes last, in two stages.
std::vector<std::pair<Reason, Agent>> relaxed_agents(const Agent& agent, float level_height) {
    const auto with = [&](float Agent::* limit, float value) {
        Agent relaxed = agent;
        relaxed.*limit = value;
        return relaxed;
    };
    std::vector<std::pair<Reason, Agent>> agents{
        {Reason::too_narrow, with(&Agent::radius, 0)},
        {Reason::too_low, with(&Agent::height, std::min(agent.height / 2, agent.step_height + agent.height / 8))},
        {Reason::too_steep, with(&Agent::max_slope, std::max(agent.max_slope, glm::radians(85.0F)))},
        {Reason::step_too_high, with(&Agent::step_height, agent.step_height + agent.height * 0.6F)}};
    if (level_height > agents.back().second.step_height) {
        agents.emplace_back(Reason::step_too_high, with(&Agent::step_height, 1.1F * level_height));
    }
    return agents;
}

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

} // namespace

const NavMesh& PathFinder::trial_mesh(const BakeSettings& settings) {
    auto known = std::ranges::find(trials_, settings, &Bake::settings);
    if (known == trials_.end()) {
        if (trials_.size() == max_trials_kept) {
            trials_.pop_back();
        }
        known = trials_.emplace(trials_.begin(), scene_, settings, filter_.in(scene_), workers_);
    }
    for (const AreaVolume& volume : settings.areas) {
        known->mesh.set_shut(volume.area, bake_.mesh.shut_areas()[volume.area]);
    }
    return known->mesh;
}

std::vector<PathFinder::Crossing> PathFinder::crossings_for(BakeSettings settings, const NavPoint& from,
                                                            const NavPoint& to) {
    const Agent& real = bake_.settings().body;
    const float cell = bake_.settings().cell_size;
    if (column_count(settings, scene_, filter_.in(scene_)) > max_trial_columns) {
        const Aabb region =
            Aabb{glm::min(from.at, to.at), glm::max(from.at, to.at)}.expanded(trial_margin_cells * cell);
        settings.bounds = region.clipped(settings.bounds.value_or(region));
    }
    const NavMesh& trial = trial_mesh(settings);
    const std::optional<NavPoint> start = trial.nearest(from.at, {4 * cell, real.height / 2});
    const std::optional<NavPoint> goal = trial.nearest(to.at, {4 * cell, real.height / 2});
    if (!start || !goal || trial.island(start->polygon) != trial.island(goal->polygon)) {
        return {};
    }
    const std::vector<Vec3> points = resample(ground_points(trial, search_.find(trial, *start, *goal), cell), cell);

    // Label each point with the nearest island of the real mesh, if one is close.
    const NavMesh& mesh = bake_.mesh;
    const float margin = real.radius + 3 * cell;
    std::vector<std::optional<std::uint32_t>> islands;
    for (const Vec3 point : points) {
        const std::optional<NavPoint> near = mesh.nearest(point, {margin, real.step_height + 2 * cell});
        islands.push_back(near ? std::optional(mesh.island(near->polygon)) : std::nullopt);
    }
    islands.front() = mesh.island(from.polygon);
    islands.back() = mesh.island(to.polygon);

    const auto extra = static_cast<std::size_t>(2 * margin / cell);
    const auto stretch = [&](std::size_t first, std::size_t last) {
        first -= std::min(first, extra);
        const auto part = std::span(points).subspan(
            first, std::min({last + extra - first, points.size() - first, max_crossing_points}));
        return std::vector(part.begin(), part.end());
    };
    std::vector<Crossing> crossings;
    for (std::size_t landed = 0; islands[landed] != islands.back() && crossings.size() < max_crossings;) {
        const auto left = static_cast<std::size_t>(
            islands.rend() - std::ranges::find(islands.rbegin(), islands.rend(), islands[landed]));
        for (landed = left; !islands[landed];) {
            ++landed;
        }
        crossings.push_back(stretch(left, landed));
    }
    // Where an off-mesh link leads only the other way, the whole path is on one island.
    return crossings.empty() ? std::vector(1, stretch(0, points.size())) : crossings;
}

std::optional<float> PathFinder::cell_size_for(std::span<const Crossing> crossings) const {
    BakeSettings settings = bake_.settings();
    const NavExtents reach{2 * settings.body.radius + 6 * settings.cell_size, settings.body.height / 2};
    const auto gets_through = [&](const Crossing& crossing) {
        Aabb region;
        for (const Vec3 point : crossing) {
            region.add(point);
        }
        settings.bounds = region.expanded(std::max(reach.horizontal, settings.body.height));
        const Bake fine(scene_, settings, filter_.in(scene_), workers_);
        // Each end is moved to the real mesh first, so that it stays on its own side of the obstacle.
        const auto island_at = [&](Vec3 point) {
            const std::optional<NavPoint> real = bake_.mesh.nearest(point, reach);
            const std::optional<NavPoint> end = real ? fine.mesh.nearest(real->at, reach) : std::nullopt;
            return end ? std::optional(fine.mesh.island(end->polygon)) : std::nullopt;
        };
        return island_at(crossing.front()) && island_at(crossing.front()) == island_at(crossing.back());
    };
    for (int halving = 0; halving < 3; ++halving) {
        settings.cell_size /= 2;
        if (std::ranges::all_of(crossings, gets_through)) {
            return settings.cell_size;
        }
    }
    return std::nullopt;
}

PathObstacle PathFinder::gap_between(const NavPoint& from, const NavPoint& to) const {
    const NavMesh& mesh = bake_.mesh;
    const auto nearest_on = [&](const NavPoint& side, Vec3 point) {
        const auto shares_island = [&](PolygonId id) { return mesh.island(id) == mesh.island(side.polygon); };
        return mesh.nearest(point, {}, shares_island).value_or(side).at;
    };
    const Vec3 far_side = nearest_on(to, nearest_on(from, to.at));
    const BakeSettings& settings = bake_.settings();
    return detail::SceneProbe(scene_, filter_.in(scene_), settings.body, settings.cell_size)
        .gap_between(nearest_on(from, far_side), far_side);
}

PathObstacle PathFinder::why_not(const NavPoint& from, const NavPoint& to) {
    PG_ASSERT(from.polygon < bake_.mesh.size() && to.polygon < bake_.mesh.size(),
              "both ends are on polygons of this mesh");
    const BakeSettings& settings = bake_.settings();
    const Filter filter = filter_.in(scene_);
    const detail::SceneProbe probe(scene_, filter, settings.body, settings.cell_size);
    const auto is_broken = [](const PathObstacle& obstacle) { return detail::violation(obstacle) > 1e-4F; };
    const auto worst_along = [&](std::span<const Crossing> crossings, std::span<const Reason> kinds) {
        std::vector<PathObstacle> all;
        for (const Crossing& crossing : crossings) {
            for (const Reason limit : kinds) {
                all.push_back(probe.worst(limit, crossing));
            }
        }
        const auto first = std::ranges::find_if(all, is_broken);
        return first != all.end() && kinds.size() == 1 ? *first : std::ranges::max(all, {}, detail::violation);
    };

    // First, perhaps the agent fits and the cells are too coarse.
    BakeSettings trial = settings;
    for (int halving = 0; halving < 2 && 4 * column_count(trial, scene_, filter) <= max_fine_columns; ++halving) {
        trial.cell_size /= 2;
        if (const auto crossings = crossings_for(trial, from, to); !crossings.empty()) {
            PathObstacle tightest = worst_along(crossings, limits);
            tightest.cell_size = is_broken(tightest) ? std::nullopt : std::optional(trial.cell_size);
            return tightest;
        }
    }
    // Then relax one limit at a time.
    trial = settings;
    const auto agents =
        relaxed_agents(settings.body, detail::InputGeometry(scene_, filter).bounds_within(settings.bounds).size().y);
    for (const auto& [limit, agent] : agents) {
        trial.body = agent;
        const auto crossings = crossings_for(trial, from, to);
        if (crossings.empty()) {
            continue;
        }
        if (const PathObstacle obstacle = worst_along(crossings, {&limit, 1}); is_broken(obstacle)) {
            return obstacle;
        }
        // Another limit is to blame: a steep slope is also a row of high steps, and a low lintel is also a wall.
        PathObstacle tightest = worst_along(crossings, limits);
        tightest.cell_size = is_broken(tightest) ? std::nullopt : cell_size_for(crossings);
        return tightest;
    }
    // No single limit is to blame. Relax them all, and report the worst violation.
    trial.body = {0, agents[1].second.height, agents[3].second.step_height, agents[2].second.max_slope};
    const auto crossings = crossings_for(trial, from, to);
    const PathObstacle worst = crossings.empty() ? PathObstacle{} : worst_along(crossings, limits);
    return is_broken(worst) ? worst : gap_between(from, to);
}

SpotVerdict PathFinder::why_not(Vec3 point) const {
    PG_ASSERT(is_finite(point), "the point is finite");
    const BakeSettings& settings = bake_.settings();
    const Agent& agent = settings.body;
    const float cell = settings.cell_size;
    const Filter filter = filter_.in(scene_);
    std::optional<Voxel> voxel;
    for (const Voxel& other :
         bake_.problem() ? std::vector<Voxel>() : bake_stages(scene_, settings, {point, point}, filter).voxels) {
        const float apart = std::abs(other.top.y - point.y);
        if (max_abs(horizontal(other.top - point)) <= 0.501F * cell &&
            apart <= (voxel ? std::abs(voxel->top.y - point.y) : agent.height)) {
            voxel = other;
        }
    }
    if (!voxel) {
        return {detail::InputGeometry(scene_, filter).is_inside(point) ? Removal::inside_solid : Removal::no_ground,
                point};
    }

    const detail::SceneProbe probe(scene_, filter, agent, cell);
    const std::optional<RayHit> ground =
        probe.ground_at({point.x, std::min(voxel->top.y, point.y + agent.step_height), point.z});
    const Vec3 at = ground ? ground->point : Vec3(point.x, voxel->top.y, point.z);
    switch (voxel->removal) {
    case Removal::too_steep:
        return {Removal::too_steep, at, ground ? std::acos(std::min(std::abs(ground->normal.y), 1.0F)) : pi / 2,
                agent.max_slope};
    case Removal::too_low: {
        const std::optional<RayHit> ceiling = probe.ceiling_over(at);
        const bool is_inside = detail::InputGeometry(scene_, filter).is_inside(at + world_up * cell / 4.0F);
        return {is_inside ? Removal::inside_solid : Removal::too_low, at, ceiling ? ceiling->point.y - at.y : infinity,
                agent.height};
    }
    case Removal::ledge: return {Removal::ledge, at, probe.drop_beside(at), agent.step_height};
    case Removal::eroded:
        return {Removal::eroded, at,
                std::ranges::min(probe.clearance_around(at, agent.radius + 6 * cell), {},
                                 &detail::SceneProbe::Boundary::distance)
                    .distance,
                agent.radius};
    case Removal::none:
        return {bake_.mesh.nearest(at, {cell / 100, agent.step_height + 2 * cell}) ? Removal::none
                                                                                   : Removal::simplified,
                at};
    default: return {voxel->removal, at};
    }
}

} // namespace pg
