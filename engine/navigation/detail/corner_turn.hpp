#pragma once

#include "engine/navigation/detail/ground_plane.hpp"
#include "engine/navigation/nav_mesh.hpp"

// How a shortest path can turn at a vertex of a navigation mesh. It is taut, as a string is: it only ever bends round
// the walls there. A direction that is in doubt by the mesh's tolerance always counts as possible.
namespace pg::detail {

enum class Turn : std::uint8_t { none, left, right, either };

/// 1 if `other` points to the left of `line`, -1 if to the right, and 0 if rounding could make it either.
[[nodiscard]] inline int side_of_line(GroundVec2 line, GroundVec2 other, double tolerance) {
    const double slack = 4 * tolerance * (manhattan_length(line) + manhattan_length(other));
    const double side = perp_dot(line, other);
    return static_cast<int>(side > slack) - static_cast<int>(side < -slack);
}

/// Which way a path that comes to the vertex along `arriving` can turn. None if it would run into the walls, or if they
/// form a concave corner.
[[nodiscard]] inline Turn turn_at(const NavMesh& mesh, NavMesh::EdgeId vertex, GroundVec2 arriving) {
    const NavMesh::VertexWalls& walls = mesh.walls_at(vertex);
    if (walls.count != 2) { // With more, several obstacles touch here.
        return walls.count == 0 ? Turn::none : Turn::either;
    }
    const GroundVec2 here = to_ground(mesh.edge(walls.leaving).from);
    const GroundVec2 leaving = to_ground(mesh.edge(walls.leaving).to) - here;
    const GroundVec2 entering = to_ground(mesh.edge(walls.entering).from) - here;
    const int side_of_leaving = side_of_line(arriving, leaving, mesh.tolerance());
    const int side_of_entering = side_of_line(arriving, entering, mesh.tolerance());
    if (side_of_leaving * side_of_entering < 0 || side_of_line(leaving, entering, mesh.tolerance()) > 0) {
        return Turn::none;
    }
    if (const int side = side_of_leaving + side_of_entering; side != 0) {
        return side > 0 ? Turn::left : Turn::right;
    }
    // Both walls are in line with the path. Its direction tells which side they are on only if it runs along one
    // straight wall, and neither it nor the walls are too short to have a direction.
    const double shortest =
        std::min({manhattan_length(arriving), manhattan_length(leaving), manhattan_length(entering)});
    if (glm::dot(leaving, entering) > 0 || shortest < 64 * mesh.tolerance()) {
        return Turn::either;
    }
    return glm::dot(arriving, leaving) > 0 ? Turn::right : Turn::left;
}

/// The directions in which a path can leave a point. From a corner, they are those between straight on and the wall.
class TautWedge {
public:
    /// Every direction.
    TautWedge() = default;

    /// `turn` is what `turn_at` gave.
    TautWedge(const NavMesh& mesh, NavMesh::EdgeId vertex, GroundVec2 arriving, Turn turn)
        : tolerance_(mesh.tolerance()) {
        if (turn == Turn::either) {
            return;
        }
        const NavMesh::Edge& leaving = mesh.edge(mesh.walls_at(vertex).leaving);
        const NavMesh::Edge& entering = mesh.edge(mesh.walls_at(vertex).entering);
        side_ = turn == Turn::left ? 1 : -1;
        wall_ = to_ground(turn == Turn::left ? entering.from : leaving.to) - to_ground(leaving.from);
        // A little wider, so that it overlaps what the path's last root sees.
        ahead_ = arriving + GroundVec2(arriving.y, -arriving.x) * (side_ * 4 * tolerance_ / manhattan_length(arriving));
    }

    /// Whether the direction bends the right way.
    [[nodiscard]] bool allows(GroundVec2 leaving) const {
        return side_ * side_of_line(ahead_, leaving, tolerance_) >= 0;
    }

    /// Narrows the directions from `right` to `left` to those in the wedge, and returns whether any remain.
    [[nodiscard]] bool clip(GroundVec2& right, GroundVec2& left) const {
        if (side_ == 0) {
            return true;
        }
        GroundVec2& outer = side_ > 0 ? right : left;
        if (side_ * perp_dot(ahead_, side_ > 0 ? left : right) <= 0) {
            return false;
        }
        if (side_ * perp_dot(ahead_, outer) < 0) {
            outer = ahead_;
            return true;
        }
        return side_ * side_of_line(outer, wall_, tolerance_) >= 0; // Otherwise they lie behind the obstacle.
    }

private:
    int side_ = 0; ///< 1 for a left turn, and -1 for a right one.
    double tolerance_ = 0;
    GroundVec2 ahead_{0};
    GroundVec2 wall_{0};
};

} // namespace pg::detail
