#pragma once

#include "engine/bake/bake.hpp"
#include "engine/bake/detail/lazy_bake.hpp"
#include "engine/query/path.hpp"

#include <list>

namespace pg {

/// Bakes a navigation mesh for one agent, finds paths on it, and says why a goal cannot be reached.
/// Only one thread may use it at a time.
class PathFinder {
public:
    /// This is the bake. The scene must outlive it, and so must a `JobSystem`, on which its later bakes run too.
    PathFinder(const Scene& scene, const BakeSettings& settings, QueryFilter filter = {}, Workers workers = {},
               Progress* progress = nullptr);
    /// Takes a mesh that was baked earlier, as `Bake` does.
    PathFinder(SavedMesh saved, const Scene& scene, QueryFilter filter = {}, Workers workers = {});

    [[nodiscard]] const Bake& bake() const { return bake_; }
    /// For shutting areas and setting off-mesh links.
    [[nodiscard]] NavMesh& mesh() { return bake_.mesh; }
    /// As `Bake::rebake`, after the scene has changed.
    std::size_t rebake(const Aabb& changed);

    /// The nearest walkable point within two radii horizontally and one height vertically.
    [[nodiscard]] std::optional<NavPoint> end_near(Vec3 point) const;

    /// The path between the ends that `end_near` gives. Where there is room it keeps a radius from drops, and a little
    /// from walls. A failure takes several small bakes, to find its obstacle, unless that is a shut area.
    [[nodiscard]] PathResult find(Vec3 from, Vec3 to, const NavOptions& options = {}, Trace* trace = nullptr);

    /// What separates two points of the mesh that no walk connects: a shut area, or else something in the scene.
    [[nodiscard]] PathObstacle why_not(const NavPoint& from, const NavPoint& to);
    /// Why the nearest ground above or below the point is not on the mesh.
    [[nodiscard]] SpotVerdict why_not(Vec3 point) const;

private:
    /// Bakes again with the agent's limits relaxed, and measures what the path that it then finds asks of an agent.
    [[nodiscard]] PathObstacle measure_obstacle(const NavPoint& from, const NavPoint& to);
    /// The points of the path that another agent would take. Empty if it has none either.
    [[nodiscard]] std::vector<Vec3> path_for(const Agent& agent, const Segment& ends, const Aabb& level);
    [[nodiscard]] const Bake& trial_bake(const BakeSettings& settings);
    /// Whether it is certain that another agent has no path either, however far it goes round.
    [[nodiscard]] bool has_no_way(const Agent& agent, const Segment& ends, const NavExtents& reach);

    const Scene& scene_;
    QueryFilter filter_;
    Workers workers_;
    Bake bake_;
    NavSearch search_;
    std::list<Bake> trials_;               ///< A cache of bakes with relaxed limits, newest first.
    std::vector<detail::LazyBake> floods_; ///< One for each relaxed agent that has needed it.
};

[[nodiscard]] BakeSettings bake_settings(const PathQuery& query);

/// A `PathQuery::Solver` that bakes again for each query.
[[nodiscard]] PathResult solve_path(const Scene& scene, const PathQuery& query, Trace* trace = nullptr);

} // namespace pg
