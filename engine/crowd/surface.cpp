#include "engine/crowd/detail/surface.hpp"

namespace pg::detail {
namespace {

/// The edge by which a line leaves a polygon: the one that starts on its right and ends on its left.
const NavMesh::Edge* exit_of(const NavMesh& mesh, PolygonId polygon, GroundVec2 from, GroundVec2 direction) {
    const std::span<const NavMesh::Edge> edges = mesh.edges(polygon);
    bool starts_left = perp_dot(direction, to_ground(edges.front().from) - from) > 0;
    for (const NavMesh::Edge& edge : edges) {
        const bool ends_left = perp_dot(direction, to_ground(edge.to) - from) > 0;
        if (ends_left && !starts_left) {
            return &edge;
        }
        starts_left = ends_left;
    }
    return nullptr;
}

} // namespace

bool is_inside(const NavMesh& mesh, const MeshSpot& spot) {
    return std::ranges::all_of(mesh.edges(spot.polygon), [&](const NavMesh::Edge& edge) {
        return perp_dot(to_ground(edge.to) - to_ground(edge.from), spot.at - to_ground(edge.from)) > 0;
    });
}

MeshSpot spot_inside(const NavMesh& mesh, const NavPoint& point) {
    const GroundVec2 at = to_ground(point.at);
    const auto is_near = [&](const NavMesh::Edge& edge) {
        return distance_to_segment(to_ground(edge.from), to_ground(edge.to), at) < mesh.tolerance();
    };
    if (std::ranges::none_of(mesh.edges(point.polygon), is_near)) {
        return {point.polygon, at};
    }
    return {point.polygon, at + at_most(to_ground(mesh.center(point.polygon)) - at, 4 * mesh.tolerance())};
}

Vec3 ground_at(const NavMesh& mesh, const MeshSpot& spot) {
    return from_ground(spot.at, mesh.point_on(spot.polygon, from_ground(spot.at)).y);
}

bool walk_to(const NavMesh& mesh, MeshSpot& spot, GroundVec2 to, FunctionRef<void(NavMesh::EdgeId)> cross) {
    const GroundVec2 from = spot.at;
    const GroundVec2 direction = to - from;
    if (direction == GroundVec2(0)) {
        return true;
    }
    double fraction = 0;
    // The count only guards against a loop among polygons that are smaller than the tolerance.
    for (PolygonId count = 0; count < mesh.size(); ++count) {
        const NavMesh::Edge* exit = exit_of(mesh, spot.polygon, from, direction);
        if (exit == nullptr) {
            break;
        }
        const GroundVec2 side = to_ground(exit->to) - to_ground(exit->from);
        const double crossing = perp_dot(to_ground(exit->from) - from, side) / perp_dot(direction, side);
        if (crossing >= 1) {
            spot.at = to;
            return true;
        }
        if (!mesh.is_open(exit->neighbour)) {
            fraction = std::max(fraction, crossing - mesh.tolerance() / 16 / glm::length(direction));
            break;
        }
        fraction = std::max(fraction, crossing);
        cross(mesh.edge(exit->twin).twin);
        spot.polygon = exit->neighbour;
    }
    spot.at = from + direction * fraction;
    return false;
}

bool walk_to(const NavMesh& mesh, MeshSpot& spot, GroundVec2 to) {
    return walk_to(mesh, spot, to, [](NavMesh::EdgeId /*portal*/) {});
}

Surroundings::Surroundings(const NavMesh& mesh, const MeshSpot& spot, double range) {
    polygons.push_back(spot.polygon);
    for (std::size_t next = 0; next < polygons.size(); ++next) {
        for (const NavMesh::Edge& edge : mesh.edges(polygons[next])) {
            const GroundVec2 from = to_ground(edge.from);
            const GroundVec2 side = to_ground(edge.to) - from;
            const double side_squared = glm::dot(side, side);
            const double inside = perp_dot(side, spot.at - from);
            if (inside * inside > range * range * side_squared) {
                continue;
            }
            const GroundVec2 closest = closest_on_segment(from, from + side, spot.at);
            if (glm::dot(closest - spot.at, closest - spot.at) > range * range) {
                continue;
            }
            if (mesh.is_open(edge.neighbour)) {
                if (std::ranges::find(polygons, edge.neighbour) == polygons.end()) {
                    polygons.push_back(edge.neighbour);
                }
            } else if (inside >= 0 || next == 0) {
                walls.push_back({&edge, closest});
            }
        }
    }
}

} // namespace pg::detail
