#pragma once

#include "engine/crowd/detail/corridor.hpp"
#include "engine/navigation/detail/search_memory.hpp"

namespace pg::detail {

/// Whether a leg of a way leads into a body, whose radius includes the walker's. One that only leaves it does not.
[[nodiscard]] bool runs_into(GroundVec2 from, GroundVec2 to, GroundVec2 body, double radius);

/// A* over polygons that can pause between steps and does not allocate, or Dijkstra's algorithm if it has no goal.
/// A polygon is entered at the point of its portal that is best for going on straight to the goal, which chooses among
/// large polygons better than the midpoint does.
class CorridorSearch {
public:
    struct Node {
        GroundVec2 at{0};
        double g_cost = infinity;
        PolygonId parent = no_polygon;
        Crossing entrance{};
        bool is_closed = false;
    };
    /// Whether the straight way between two points of a polygon may be taken.
    using LegTest = FunctionRef<bool(GroundVec2, GroundVec2, float)>;

    /// Takes all the memory that a search of this mesh can need.
    void reserve(const NavMesh& mesh);
    /// Without a goal it takes no off-mesh link.
    void start(const NavMesh& mesh, const MeshSpot& from, std::optional<GroundVec2> goal);
    /// Closes the cheapest open polygon, and opens its neighbours. None if there is no more.
    std::optional<PolygonId> expand(const NavMesh& mesh, LegTest allows);

    [[nodiscard]] const Node& node(PolygonId id) { return nodes_[id]; }
    /// The way to a point of a closed polygon.
    void read_corridor(const NavMesh& mesh, PolygonId last, Vec3 end, Corridor& corridor);

private:
    void open(PolygonId id, const Node& node);

    StampedArray<Node> nodes_;
    MinHeap<double> open_;
    std::optional<GroundVec2> goal_;
};

} // namespace pg::detail
