#pragma once

#include "engine/navigation/detail/ground_plane.hpp"
#include "engine/navigation/detail/search_memory.hpp"
#include "engine/navigation/nav_path.hpp"
#include "engine/trace/trace.hpp"

namespace pg::detail {

/// Polyanya: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", IJCAI 2017.
/// It is A* whose nodes are intervals of portals. All of an interval is visible from its root, which is the start or
/// the last corner that the path turned at. Unlike in the paper, a root is also a node and is expanded only once, so
/// collinear points need no special case.
class Polyanya {
public:
    /// Returns whether there is a path, and if so sets its corridor and corners.
    bool find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, NavPath& path, Trace* trace);

private:
    enum class Kind : std::uint8_t { start, corner, link_start, link_end, goal, interval };
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    struct Node {
        Kind kind = Kind::start;
        PolygonId polygon = 0; ///< The polygon that a point is on, or that an interval leads into.
        std::uint32_t parent = none;
        std::uint32_t root = none; ///< The node from which it is visible.
        std::uint32_t index = 0;   ///< A corner's vertex, an off-mesh link's index, or an interval's edge in `polygon`.
        double g_cost = 0;         ///< An interval has the cost of its root.
        Vec3 at{0};
        GroundVec2 right{0}; ///< The directions from an interval's root to its two ends.
        GroundVec2 left{0};
        std::uint32_t portals = 0;       ///< How many an interval has been seen through, from its root.
        std::uint32_t checkpoint = none; ///< The edge of the last of those whose number was a power of two.
    };

    struct Root {
        double g_cost = infinity;
        bool is_expanded = false;
    };

    /// Sets `incident_polygons_` and `incident_walls_` to those that touch the point.
    void find_incident(const NavPoint& point);
    /// Which way a taut path can turn round the incident walls: 1 for left, -1 for right, 0 for either. None if the
    /// path runs into a concave corner, where no shortest path turns.
    [[nodiscard]] std::optional<int> turn_side(GroundVec2 arriving) const;

    void expand_root(std::uint32_t id);
    void expand_interval(std::uint32_t id);
    /// Adds to the open list those of a polygon's corners, off-mesh links and goal that are visible from the root.
    void push_visible_points(std::uint32_t parent, std::uint32_t root, PolygonId polygon, auto is_visible);
    void push_point(Node node, Vec3 from);
    void push_interval(std::uint32_t parent, std::uint32_t root, const NavMesh::Edge& edge, GroundVec2 right,
                       GroundVec2 left);
    [[nodiscard]] Root& root_of(const Node& node);
    /// The ends of an interval, from right to left.
    [[nodiscard]] Segment ends_of(const Node& interval) const;
    void read_path(std::uint32_t goal, NavPath& path) const;
    void record(const Node& node, double f_cost, Trace& trace) const;

    const NavMesh* mesh_ = nullptr;
    Vec3 goal_{0};
    std::vector<PolygonId> goal_polygons_;
    std::vector<Node> nodes_;
    MinHeap<double> open_;
    StampedArray<Root> roots_; ///< One for each vertex, then for each off-mesh link, then for the goal.
    std::vector<PolygonId> incident_polygons_;
    std::vector<GroundVec2> incident_walls_; ///< As directions from the point.
};

} // namespace pg::detail
