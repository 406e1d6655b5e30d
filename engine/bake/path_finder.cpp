#include "engine/bake/path_finder.hpp"

#include "engine/bake/detail/path_margins.hpp"
#include "engine/navigation/shut_areas.hpp"

namespace pg {
namespace {

/// As `NavPath::lowest_ground`. The points follow the ground, and include one straight below or above each corner.
std::vector<float> lowest_ground_to(std::span<const NavCorner> corners, std::span<const Vec3> points) {
    std::vector<float> heights;
    float lowest = infinity;
    for (const Vec3 point : points) {
        lowest = std::min(lowest, point.y);
        if (heights.size() < corners.size() && horizontal(point) == horizontal(corners[heights.size()].at)) {
            heights.push_back(std::exchange(lowest, point.y));
        }
    }
    return heights;
}

} // namespace

PathFinder::PathFinder(const Scene& scene, const BakeSettings& settings, QueryFilter filter, Workers workers,
                       Progress* progress)
    : scene_(scene), filter_(std::move(filter)), workers_(workers),
      bake_(scene, settings, filter_.in(scene), workers, progress) {}

PathFinder::PathFinder(SavedMesh saved, const Scene& scene, QueryFilter filter, Workers workers)
    : scene_(scene), filter_(std::move(filter)), workers_(workers), bake_(std::move(saved), scene, filter_.in(scene)) {}

std::size_t PathFinder::rebake(const Aabb& changed) {
    trials_.clear();
    floods_.clear();
    return bake_.rebake(scene_, changed, filter_.in(scene_), workers_);
}

std::optional<NavPoint> PathFinder::end_near(Vec3 point) const {
    const BakeSettings& settings = bake_.settings();
    if (bake_.problem()) {
        return std::nullopt;
    }
    std::optional<NavPoint> end =
        bake_.mesh.nearest(point, {2 * default_cell_size(settings.body), settings.body.height});
    if (end) {
        // The mesh is only near the ground, and a character may be put at this point.
        const detail::GroundProbe probe(scene_, filter_.in(scene_), settings.body);
        if (const std::optional<detail::Stance> stance = probe.stance_near(end->at)) {
            end->at.y = static_cast<float>(stance->feet.y);
        }
    }
    return end;
}

PathResult PathFinder::find(Vec3 from, Vec3 to, const NavOptions& options, Trace* trace) {
    const NavMesh& mesh = bake_.mesh;
    PathResult result;
    result.problem = are_finite(from, to) ? bake_.problem() : Error("both ends must be finite");
    result.fingerprints = {mesh.fingerprint()};
    if (result.problem) {
        return result;
    }
    const std::optional<NavPoint> start = end_near(from);
    const std::optional<NavPoint> goal = end_near(to);
    if (!start || !goal) {
        result.obstacle = {PathObstacle::Reason::off_mesh, start ? to : from};
        result.spot = why_not(start ? to : from);
    }
    if (!start) {
        return result;
    }

    NavPath& path = result;
    if (goal) {
        path = search_.find(mesh, *start, *goal, options, trace);
        if (!path.found) {
            const NavPoint last = path.links.empty() ? *start : NavPoint{path.corridor.back(), path.corners.back().at};
            const std::optional<PathObstacle> shut = shut_area_between(mesh, *start, *goal);
            result.obstacle = shut ? *shut : measure_obstacle(last, *goal);
        }
    } else {
        const auto shares_island = [&](PolygonId id) { return mesh.island(id) == mesh.island(start->polygon); };
        path = search_.find(mesh, *start, mesh.nearest(to, {}, shares_island).value_or(*start), options, trace);
        path.found = false;
        path.fingerprints = {mesh.fingerprint()};
    }

    const detail::GroundProbe probe(scene_, filter_.in(scene_), bake_.settings().body);
    detail::keep_margins(mesh, probe, search_, path);
    for (const Vec3 on_mesh : ground_points(mesh, path, default_cell_size(probe.agent()) / 4)) {
        const Vec3 point = probe.ground_under(on_mesh);
        if (!result.points.empty()) {
            result.length += glm::distance(result.points.back(), point);
        }
        result.points.push_back(point);
    }
    // The mesh's heights are off by up to a step or the rise of a slope under the capsule, and a little more.
    const Agent& agent = probe.agent();
    const float unevenness = agent.step_height + static_cast<float>(probe.body().max_rise(agent.radius));
    path.height_tolerance = std::max(agent.height / 2, unevenness) + agent.height / 8;
    path.lowest_ground = lowest_ground_to(path.corners, result.points);
    return result;
}

BakeSettings bake_settings(const PathQuery& query) {
    return {.body = query.agent, .cell_size = query.cell_size, .links = query.links};
}

PathResult solve_path(const Scene& scene, const PathQuery& query, Trace* trace) {
    return PathFinder(scene, bake_settings(query), query.filter).find(query.from, query.to, {query.method}, trace);
}

} // namespace pg
