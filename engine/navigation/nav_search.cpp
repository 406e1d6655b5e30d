#include "engine/navigation/nav_search.hpp"

#include "engine/core/assert.hpp"

namespace pg {
namespace {

OffMeshLink link_between(const NavMesh& mesh, PolygonId polygon, Vec3 from, Vec3 to) {
    const std::span<const NavMesh::PlacedLink> links = mesh.links_from(polygon);
    const auto found = std::ranges::find_if(
        links, [&](const NavMesh::PlacedLink& link) { return link.from.at == from && link.to.at == to; });
    return found != links.end() ? found->unplaced() : OffMeshLink{from, to};
}

} // namespace

NavPath NavSearch::find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, const NavOptions& options,
                        Trace* trace) {
    PG_ASSERT(mesh.has(from.polygon) && mesh.has(to.polygon), "both ends are on polygons of this mesh");
    PG_ASSERT(is_finite(from.at) && is_finite(to.at), "both ends are finite");
    NavPath path;
    const auto search_for = [&](const NavPoint& goal) {
        return options.method == NavMethod::shortest
                   ? polyanya_.find(mesh, from, goal, path, trace)
                   : polygons_.find(mesh, from, goal, options.area_costs, path, trace);
    };

    const bool shares_island = mesh.island(to.polygon) == mesh.island(from.polygon) && mesh.is_open(to.polygon);
    const NavPoint goal = shares_island ? to : mesh.nearest_on_island(to.at, from);
    if (trace != nullptr && !shares_island) {
        trace->record(NavEvent{NavEvent::Kind::other_island, to.polygon, to.at, goal.at});
    }
    const bool has_arrived = search_for(goal);
    if (!has_arrived) {
        // Off-mesh links lead only the other way. A failed A* visits every reachable polygon: aim for the nearest.
        polygons_.find(mesh, from, goal, {}, path, nullptr);
        search_for(mesh.nearest(to.at, {}, [&](PolygonId id) { return polygons_.has_reached(id); }).value_or(from));
    }

    for (std::size_t i = 1; i < path.corners.size(); ++i) {
        if (const NavCorner& start = path.corners[i - 1]; start.takes_link) {
            path.links.push_back(link_between(mesh, path.corridor[start.corridor_index], start.at, path.corners[i].at));
        }
    }
    path.found = has_arrived && shares_island;
    if (path.found) {
        path.fingerprints.reserve(path.corridor.size());
        for (const PolygonId id : path.corridor) {
            path.fingerprints.push_back(mesh.fingerprint(id));
        }
    } else {
        path.fingerprints = {mesh.fingerprint()};
    }
    return path;
}

} // namespace pg
