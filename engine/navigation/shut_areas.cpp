#include "engine/navigation/shut_areas.hpp"

#include "engine/core/assert.hpp"

#include <limits>
#include <queue>
#include <tuple>

namespace pg {
namespace {

/// A way from the start, which may lead through shut areas.
struct ForcedWay {
    NavPoint end;
    float length = 0;
    int shut_count = 0;
    std::optional<AreaId> last_shut{}; ///< Of its last leg. An area counts once, however many polygons it has.
    std::optional<PathObstacle> first_shut{};

    /// The same way on to `next`, where it enters the area `shut`, if that is given.
    [[nodiscard]] ForcedWay extended(const NavPoint& next, std::optional<AreaId> shut) const {
        ForcedWay way{next, length + glm::distance(end.at, next.at), shut_count, shut, first_shut};
        if (shut && shut != last_shut) {
            ++way.shut_count;
            way.first_shut = first_shut.value_or(
                PathObstacle{.reason = PathObstacle::Reason::shut_area, .at = next.at, .area = *shut});
        }
        return way;
    }

    bool operator>(const ForcedWay& other) const {
        return std::tie(shut_count, length, end.polygon) > std::tie(other.shut_count, other.length, other.end.polygon);
    }
};

std::optional<AreaId> shut_area_of(const NavMesh& mesh, PolygonId id) {
    return mesh.is_open(id) ? std::nullopt : std::optional(mesh.area(id));
}

std::optional<AreaId> shut_area_of(const NavMesh& mesh, const NavMesh::PlacedLink& link) {
    for (AreaId area = 0; area < std::numeric_limits<AreaMask>::digits; ++area) {
        if (((link.passes_through >> area) & 1U) != 0 && mesh.shut_areas()[area]) {
            return area;
        }
    }
    return shut_area_of(mesh, link.to.polygon);
}

} // namespace

// Dijkstra's algorithm between the middles of portals, by the number of shut areas and then by length.
std::optional<PathObstacle> shut_area_between(const NavMesh& mesh, const NavPoint& from, const NavPoint& to) {
    PG_ASSERT(mesh.has(from.polygon) && mesh.has(to.polygon), "both ends are on polygons of this mesh");
    if (mesh.shut_areas().none()) {
        return std::nullopt;
    }
    std::vector<bool> is_settled(mesh.size());
    std::priority_queue<ForcedWay, std::vector<ForcedWay>, std::greater<>> open;
    open.push(ForcedWay{from}.extended(from, shut_area_of(mesh, from.polygon)));
    while (!open.empty()) {
        const ForcedWay way = open.top();
        open.pop();
        if (way.end.polygon == to.polygon) {
            return way.first_shut;
        }
        if (is_settled[way.end.polygon]) {
            continue;
        }
        is_settled[way.end.polygon] = true;
        for (const NavMesh::Edge& edge : mesh.edges(way.end.polygon)) {
            if (edge.neighbour != no_polygon && !is_settled[edge.neighbour]) {
                const NavPoint portal{edge.neighbour, (edge.from + edge.to) / 2.0F};
                open.push(way.extended(portal, shut_area_of(mesh, edge.neighbour)));
            }
        }
        for (const NavMesh::PlacedLink& link : mesh.links_from(way.end.polygon)) {
            if (!is_settled[link.to.polygon]) {
                const std::optional<AreaId> shut = shut_area_of(mesh, link);
                ForcedWay leap = way.extended(link.from, shut).extended(link.to, shut);
                leap.length += link.penalty();
                open.push(leap);
            }
        }
    }
    return std::nullopt;
}

bool is_in_shut_area(const NavMesh& mesh, Vec3 point, const NavExtents& extents) {
    return mesh.nearest_of_any(point, extents, [&](PolygonId id) { return !mesh.is_open(id); }).has_value();
}

} // namespace pg
