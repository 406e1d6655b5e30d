#pragma once

#include "engine/navigation/detail/corner_turn.hpp"
#include "engine/navigation/detail/search_memory.hpp"
#include "engine/navigation/nav_path.hpp"
#include "engine/trace/trace.hpp"

namespace pg::detail {

/// Polyanya: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", IJCAI 2017.
/// It is A* whose nodes are intervals of portals. All of an interval is visible from its root, which is the start or
/// the last corner that the path turned at. Unlike in the paper, a root is a node too, so collinear points need no
/// special case.
class Polyanya {
public:
    /// Returns whether there is a path, and if so sets its corridor and corners.
    bool find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, NavPath& path, Trace* trace);

private:
    enum class Kind : std::uint8_t { start, corner, link_start, link_end, goal };
    static constexpr std::uint32_t none = 0xFFFF'FFFF;
    /// Marks the items of the open list that are points, and not intervals.
    static constexpr std::uint32_t point_bit = 0x8000'0000;

    /// A root's line of sight into a polygon.
    struct View {
        PolygonId polygon = 0;
        std::uint32_t root = none;
        std::uint32_t interval = none; ///< The one that it looks through. None if the root is on the polygon.
    };

    struct Point {
        Kind kind = Kind::start;
        Turn turn = Turn::either;
        View seen{};
        std::uint32_t index = 0; ///< A corner's vertex, or an off-mesh link's id.
        Vec3 at{0};
        double g_cost = 0;
    };

    struct Interval {
        GroundVec2 right{0}; ///< The directions from its root to its two ends.
        GroundVec2 left{0};
        View seen{};
        NavMesh::EdgeId portal = 0;        ///< An edge of the polygon that it is seen in.
        std::uint32_t depth = 1;           ///< How many portals it is from its root, with its own.
        NavMesh::EdgeId checkpoint = none; ///< One of those, renewed each time that the depth has doubled.
    };

    /// The cheapest way yet to a point.
    struct Best {
        double g_cost = infinity;
    };

    /// Adds the polygon beyond the edge to `polygons`, if it is open and new, and the edge touches `point`.
    void add_if_incident(const NavMesh::Edge& edge, GroundVec2 point, std::vector<PolygonId>& polygons) const;
    [[nodiscard]] double& best_cost_of(Kind kind, std::uint32_t index);

    void expand_root(std::uint32_t id);
    /// Also expands those that follow it in single file.
    void expand_interval(std::uint32_t id);
    /// Opens the points that are visible in the polygon beyond the interval, and appends the intervals that are.
    void look_through(std::uint32_t id);
    /// `arriving` is the way from the root to the start of `edge`.
    void open_corner(const View& view, const NavMesh::Edge& edge, GroundVec2 arriving);
    void open_links_and_goal(const View& view, auto is_visible);
    void open_point(const Point& point);
    /// Unless a known way to an end of its portal is shorter to every point of it.
    void open_interval(std::uint32_t id);

    void read_path(std::uint32_t goal, NavPath& path) const;
    void record(const Point& point) const;
    void record(const Interval& interval) const;

    const NavMesh* mesh_ = nullptr;
    Trace* trace_ = nullptr;
    Vec3 goal_{0};
    std::vector<PolygonId> goal_polygons_;
    std::vector<PolygonId> root_polygons_; ///< Those that touch the root that is being expanded.
    std::vector<Point> points_;
    std::vector<Interval> intervals_;
    MinHeap<float> open_;
    StampedArray<Best> best_; ///< One for each vertex, then for each off-mesh link, then for the goal.
};

} // namespace pg::detail
