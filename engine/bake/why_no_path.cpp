#include "engine/bake/detail/obstacle_gauge.hpp"
#include "engine/bake/detail/path_margins.hpp"
#include "engine/bake/detail/tile_bake.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/navigation/shut_areas.hpp"

namespace pg {
namespace {

using Reason = PathObstacle::Reason;

constexpr std::size_t max_trials_kept = 32;
/// A trial bake first covers this many cells round the two ends, and is then widened while both can get out of it.
constexpr float first_margin_cells = 12;
/// A trial that has taken more samples than this is not widened again.
constexpr std::size_t max_trial_samples = 200'000;
constexpr int small_tile_cells = 16;

/// Copies of the agent with one limit relaxed, first a little and then a lot, so that the obstacle that is nearest to
/// passable takes the blame. A high enough step climbs any wall, so it comes late. The last has every limit relaxed.
std::vector<Agent> relaxed_agents(const Agent& agent, float level_height) {
    const auto with = [&](float Agent::* limit, float value) {
        Agent relaxed = agent;
        relaxed.*limit = value;
        return relaxed;
    };
    const float steepest = std::max(agent.max_slope, glm::radians(85.0F));
    const float high_step = agent.step_height + 0.6F * agent.height;
    return {with(&Agent::radius, 0.7F * agent.radius),
            with(&Agent::height, 0.8F * agent.height),
            with(&Agent::max_slope, std::min(agent.max_slope + glm::radians(15.0F), steepest)),
            with(&Agent::step_height, agent.step_height + agent.height / 8),
            with(&Agent::radius, agent.radius / 4),
            with(&Agent::height, agent.height / 4),
            with(&Agent::max_slope, steepest),
            with(&Agent::step_height, high_step),
            with(&Agent::step_height, std::max(high_step, 1.1F * level_height)),
            {agent.radius / 2, agent.height / 2, high_step, steepest}};
}

/// Where the islands of two points are nearest, by alternating projection. If a one-way link makes them one island, the
/// points themselves.
Segment nearest_approach(const NavMesh& mesh, const NavPoint& from, const NavPoint& to) {
    const auto nearest_on = [&](const NavPoint& side, Vec3 point) {
        const auto shares_island = [&](PolygonId id) { return mesh.island(id) == mesh.island(side.polygon); };
        return mesh.nearest(point, {}, shares_island).value_or(side).at;
    };
    Segment ends{from.at, to.at};
    for (int i = 0; i < 4 && mesh.island(from.polygon) != mesh.island(to.polygon); ++i) {
        ends.a = nearest_on(from, ends.b);
        ends.b = nearest_on(to, ends.a);
    }
    return ends;
}

/// Whether all of a point's island is within the box.
bool is_enclosed(const NavMesh& mesh, const NavPoint& point, const Aabb& box) {
    const auto is_inside = [&](const NavMesh::Edge& edge) {
        return glm::clamp(edge.from, box.min, box.max) == edge.from;
    };
    for (const PolygonId id : mesh.polygons()) {
        if (mesh.island(id) == mesh.island(point.polygon) && !std::ranges::all_of(mesh.edges(id), is_inside)) {
            return false;
        }
    }
    return !box.empty();
}

} // namespace

const Bake& PathFinder::trial_bake(const BakeSettings& settings) {
    auto known = std::ranges::find(trials_, with_cell_size(settings), &Bake::settings);
    if (known == trials_.end()) {
        if (trials_.size() == max_trials_kept) {
            trials_.pop_back();
        }
        known = trials_.emplace(trials_.begin(), scene_, settings, filter_.in(scene_), workers_);
    }
    for (const AreaVolume& volume : settings.areas) {
        known->mesh.set_shut(volume.area, bake_.mesh.shut_areas()[volume.area]);
    }
    return *known;
}

bool PathFinder::has_no_way(const Agent& agent, const Segment& ends, const NavExtents& reach) {
    auto known = std::ranges::find(floods_, agent, [](const detail::LazyBake& flood) { return flood.settings().body; });
    if (known == floods_.end()) {
        known = floods_.emplace(known, BakeSettings{.body = agent,
                                                    .tile_cells = small_tile_cells,
                                                    .bounds = bake_.settings().bounds,
                                                    .areas = bake_.settings().areas});
    }
    return known->separates(scene_, filter_.in(scene_), {ends, reach, bake_.mesh.shut_areas(), max_trial_samples},
                            workers_);
}

std::vector<Vec3> PathFinder::path_for(const Agent& agent, const Segment& ends, const Aabb& level) {
    const float size = default_cell_size(bake_.settings().body);
    const NavExtents reach{size, bake_.settings().body.height / 4};
    const float first_margin = first_margin_cells * size;
    for (float margin = first_margin;; margin *= 4) {
        // Rounded outwards, so that nearby failures share their bakes.
        const Aabb region{(glm::floor(glm::min(ends.a, ends.b) / margin) - 1.0F) * margin,
                          (glm::ceil(glm::max(ends.a, ends.b) / margin) + 1.0F) * margin};
        const Aabb bounds = region.clipped(level.expanded(2 * size)).clipped(bake_.settings().bounds.value_or(region));
        const int tile_cells = margin > 100 * size ? 64 : small_tile_cells;
        const Bake& trial =
            trial_bake({.body = agent, .tile_cells = tile_cells, .bounds = bounds, .areas = bake_.settings().areas});
        const NavMesh& mesh = trial.mesh;
        const std::optional<NavPoint> start = mesh.nearest(ends.a, reach);
        const std::optional<NavPoint> goal = mesh.nearest(ends.b, reach);
        if (!start || !goal) {
            return {};
        }
        if (mesh.island(start->polygon) == mesh.island(goal->polygon)) {
            NavPath path = search_.find(mesh, *start, *goal);
            detail::keep_margins(mesh, detail::GroundProbe(scene_, filter_.in(scene_), agent), search_, path);
            return ground_points(mesh, path, size / 4);
        }
        // A step may lead out of the region from this far inside.
        const Aabb inner{region.min + Vec3(size, size + agent.step_height, size),
                         region.max - Vec3(size, size + agent.step_height, size)};
        const bool covers_level = region.clipped(level) == level;
        if (covers_level || trial.sample_count() > max_trial_samples || is_enclosed(mesh, *start, inner) ||
            is_enclosed(mesh, *goal, inner)) {
            return {};
        }
        // A wider trial bakes all that is round the ends, where a flood bakes only the smaller of their islands.
        if (margin == first_margin && has_no_way(agent, ends, reach)) {
            return {};
        }
    }
}

PathObstacle PathFinder::why_not(const NavPoint& from, const NavPoint& to) {
    const std::optional<PathObstacle> shut = shut_area_between(bake_.mesh, from, to);
    return shut ? *shut : measure_obstacle(from, to);
}

PathObstacle PathFinder::measure_obstacle(const NavPoint& from, const NavPoint& to) {
    const Agent& agent = bake_.settings().body;
    const Filter filter = filter_.in(scene_);
    const detail::ObstacleGauge gauge(scene_, filter, agent, bake_.mesh);
    const Aabb level = detail::InputGeometry(scene_, filter).bounds_within(bake_.settings().bounds);
    const float size = default_cell_size(agent);
    const Segment ends = nearest_approach(bake_.mesh, from, to);
    const PathObstacle gap = gauge.gap(ends.a, ends.b);
    // The trials start clear of the outline, where every agent can stand.
    const auto inside = [&](Vec3 point) {
        const PolygonId polygon = bake_.mesh.nearest(point).value_or(from).polygon;
        const Vec3 inwards = bake_.mesh.center(polygon) - point;
        return bake_.mesh.point_on(polygon, point + inwards * std::min(size / glm::length(inwards), 1.0F));
    };
    const Segment trial_ends{inside(ends.a), inside(ends.b)};
    for (const Agent& relaxed : relaxed_agents(agent, level.size().y)) {
        const std::vector<Vec3> path = path_for(relaxed, trial_ends, level);
        if (path.empty()) {
            continue;
        }
        if (const auto narrow = relaxed.radius < agent.radius ? gauge.width(path) : std::nullopt) {
            return *narrow;
        }
        for (const Reason reason : {Reason::too_low, Reason::too_steep, Reason::step_too_high}) {
            if (const std::optional<PathObstacle> obstacle = gauge.limit(reason, relaxed, path)) {
                // A higher step also leads into a pit and out again, but a narrow or deep one is better called a gap.
                const bool is_pit = reason == Reason::step_too_high && gap.measured > 0 &&
                                    gap.measured < std::max(obstacle->measured, 4 * agent.radius);
                return is_pit ? gap : *obstacle;
            }
        }
    }
    return gap;
}

SpotVerdict PathFinder::why_not(Vec3 point) const {
    if (bake_.problem() || !is_finite(point)) {
        return {Removal::no_ground, point};
    }
    const detail::TileBaker baker(scene_, filter_.in(scene_), bake_.settings());
    const Agent& agent = baker.probe().agent();
    if (baker.geometry().is_inside(point + world_up * (agent.radius / 16))) {
        return {Removal::inside_solid, point};
    }
    std::vector<RayHit> hits;
    baker.probe().surfaces_below(point + world_up * agent.height, hits);
    const auto apart = [&](const RayHit& hit) { return hit.distance > 0 ? std::abs(hit.point.y - point.y) : infinity; };
    const auto ground = std::ranges::min_element(hits, {}, apart);
    if (ground == hits.end() || apart(*ground) > agent.height) {
        return {Removal::no_ground, point};
    }
    SpotVerdict verdict = baker.judge(*ground);
    const NavExtents reach{agent.radius / 100, agent.height / 2};
    if (verdict.removal == Removal::none && !bake_.mesh.nearest(verdict.at, reach)) {
        verdict.removal = is_in_shut_area(bake_.mesh, verdict.at, reach) ? Removal::shut_area : Removal::simplified;
    }
    return verdict;
}

} // namespace pg
