#pragma once

#include "engine/crowd/detail/bounded_list.hpp"
#include "engine/navigation/detail/ground_plane.hpp"
#include "engine/navigation/nav_mesh.hpp"

// Moving over a navigation mesh, and looking round a point of it. None of it allocates.

namespace pg::detail {

/// A point of the mesh as seen from above. It is in double precision, so that steps do not round it across an edge.
struct MeshSpot {
    PolygonId polygon = no_polygon;
    GroundVec2 at{0};
};

[[nodiscard]] inline Vec3 from_ground(GroundVec2 point, float height = 0) { return {point.x, height, -point.y}; }
[[nodiscard]] inline GroundVec2 left_of(GroundVec2 direction) { return {-direction.y, direction.x}; }
/// `v` at unit length, or zero.
[[nodiscard]] inline GroundVec2 direction_of(GroundVec2 v) {
    const double length = glm::length(v);
    return length > 0 ? v * (1 / length) : GroundVec2(0);
}
[[nodiscard]] inline GroundVec2 direction_along(const NavMesh::Edge& edge) {
    return direction_of(to_ground(edge.to) - to_ground(edge.from));
}
[[nodiscard]] inline GroundVec2 at_most(GroundVec2 v, double length) {
    const double length_squared = glm::dot(v, v);
    return length_squared > length * length ? v * (length / std::sqrt(length_squared)) : v;
}
[[nodiscard]] inline GroundVec2 closest_on_segment(GroundVec2 a, GroundVec2 b, GroundVec2 point) {
    return a + (b - a) * closest_fraction(a, b, point);
}

/// Sixteen points round a square, counter-clockwise.
// clang-format off
inline const std::array<GroundVec2, 16> compass{{{2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {-1, 2}, {-2, 2}, {-2, 1},
                                                 {-2, 0}, {-2, -1}, {-2, -2}, {-1, -2}, {0, -2}, {1, -2}, {2, -2}, {2, -1}}};
// clang-format on

/// Whether the spot is within its polygon, and not on the boundary.
[[nodiscard]] bool is_inside(const NavMesh& mesh, const MeshSpot& spot);
/// The point, moved off its polygon's boundary by the mesh's tolerance.
[[nodiscard]] MeshSpot spot_inside(const NavMesh& mesh, const NavPoint& point);
[[nodiscard]] Vec3 ground_at(const NavMesh& mesh, const MeshSpot& spot);

/// Moves the spot in a straight line, and returns whether it got there before a wall. It calls `cross` with each portal
/// on the way. Unlike `NavMesh::walk_straight`, it follows one chain of polygons.
bool walk_to(const NavMesh& mesh, MeshSpot& spot, GroundVec2 to, FunctionRef<void(NavMesh::EdgeId)> cross);
bool walk_to(const NavMesh& mesh, MeshSpot& spot, GroundVec2 to);
[[nodiscard]] inline bool can_walk_to(const NavMesh& mesh, MeshSpot from, GroundVec2 to) {
    return walk_to(mesh, from, to);
}

/// A wall edge that faces a point.
struct NearWall {
    const NavMesh::Edge* edge;
    GroundVec2 closest;

    /// The way to just beyond the wall, so that it has a direction from a point on the wall too.
    [[nodiscard]] GroundVec2 seen_from(GroundVec2 point) const {
        constexpr double beyond = 0.005;
        return closest - point - left_of(direction_along(*edge)) * beyond;
    }
};

/// What can be reached from a point without going farther from it than some distance.
struct Surroundings {
    Surroundings(const NavMesh& mesh, const MeshSpot& spot, double range);

    BoundedList<PolygonId, 48> polygons;
    BoundedList<NearWall, 48> walls;
};

} // namespace pg::detail
