#include "app/demos/crowd/itinerary.hpp"

#include <deque>
#include <set>

namespace pg::app {
namespace {

/// Up to `count` places on a square lattice, by a flood fill from `center`, so that none is behind a wall from the
/// rest. Each is added to `taken`, and keeps clear of those that are there.
std::vector<Vec3> standing_places(const NavMesh& mesh, const NavPoint& center, float spacing, std::size_t count,
                                  std::vector<Vec3>& taken) {
    using Cell = std::pair<int, int>;
    std::vector<Vec3> places;
    std::set<Cell> reached{{0, 0}};
    std::deque<std::pair<Cell, NavPoint>> open{{{0, 0}, center}};
    for (; !open.empty() && places.size() < count; open.pop_front()) {
        const Cell cell = open.front().first;
        const NavPoint point = open.front().second;
        if (std::ranges::none_of(taken, [&](Vec3 other) { return glm::distance(other, point.at) < 0.75F * spacing; })) {
            places.push_back(point.at);
            taken.push_back(point.at);
        }
        for (const auto& [x, z] : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            const Cell next{cell.first + x, cell.second + z};
            const NavMesh::StraightWalk walk =
                mesh.walk_straight(point, center.at + Vec3(next.first, 0, next.second) * spacing);
            if (walk.arrived && reached.insert(next).second) {
                open.emplace_back(next, walk.reached);
            }
        }
    }
    return places;
}

} // namespace

Itinerary swap_on_mesh(const NavMesh& mesh, const Segment& ends, float radius, std::size_t count) {
    const std::optional<NavPoint> a = mesh.nearest(ends.a);
    if (!a) {
        return {};
    }
    const auto is_connected = [&](PolygonId id) { return mesh.island(id) == mesh.island(a->polygon); };
    const NavPoint b = mesh.nearest(ends.b, {}, is_connected).value_or(*a);
    std::vector<Vec3> taken;
    const std::vector<Vec3> near_a = standing_places(mesh, *a, 3.2F * radius, (count + 1) / 2, taken);
    const std::vector<Vec3> near_b = standing_places(mesh, b, 3.2F * radius, (count + 1) / 2, taken);
    Itinerary itinerary;
    for (std::size_t i = 0; i < std::min(count, 2 * std::min(near_a.size(), near_b.size())); ++i) {
        itinerary.errands.push_back(i % 2 == 0 ? Errand{{near_a[i / 2], near_b[i / 2]}}
                                               : Errand{{near_b[i / 2], near_a[i / 2]}, true});
    }
    return itinerary;
}

} // namespace pg::app
