#include "engine/navigation/detail/polyanya.hpp"

#include <bit>

namespace pg::detail {
namespace {

/// An interval and its portal, relative to their root.
struct IntervalEnds {
    GroundVec2 portal_right;
    GroundVec2 portal_left;
    GroundVec2 right;
    GroundVec2 left;

    /// `to_right` and `to_left` are directions.
    IntervalEnds(const NavMesh::Edge& portal, Vec3 root, GroundVec2 to_right, GroundVec2 to_left)
        : portal_right(to_ground(portal.from) - to_ground(root)), portal_left(to_ground(portal.to) - to_ground(root)),
          right(meet(to_right)), left(meet(to_left)) {}

    /// The paper's heuristic: the length of the shortest path from the root through the interval to `goal`. A goal on
    /// the root's side of the portal is first mirrored across it.
    [[nodiscard]] double heuristic(GroundVec2 goal) const {
        const GroundVec2 along = portal_left - portal_right;
        const double behind = std::max(perp_dot(along, goal - portal_right), 0.0);
        goal += GroundVec2(along.y, -along.x) * (2 * behind / glm::dot(along, along));
        if (perp_dot(right, goal) < 0) {
            return glm::length(right) + glm::distance(right, goal);
        }
        return perp_dot(left, goal) > 0 ? glm::length(left) + glm::distance(left, goal) : glm::length(goal);
    }

private:
    [[nodiscard]] GroundVec2 meet(GroundVec2 direction) const {
        const GroundVec2 along = portal_left - portal_right;
        return direction * (perp_dot(portal_right, along) / perp_dot(direction, along));
    }
};

/// Whether the line through an edge's ends, which are relative to a point, passes within `tolerance` of that point.
bool is_edge_on(GroundVec2 right, GroundVec2 left, double tolerance) {
    return squared(perp_dot(right, left)) <= squared(tolerance) * glm::dot(left - right, left - right);
}

} // namespace

inline void Polyanya::add_if_incident(const NavMesh::Edge& edge, GroundVec2 point,
                                      std::vector<PolygonId>& polygons) const {
    const GroundVec2 from = to_ground(edge.from) - point;
    const GroundVec2 to = to_ground(edge.to) - point;
    const double tolerance = mesh_->tolerance();
    if (mesh_->is_open(edge.neighbour) && is_edge_on(from, to, tolerance) &&
        (glm::dot(from, to) <= 0 || std::min(glm::dot(from, from), glm::dot(to, to)) <= squared(tolerance)) &&
        std::ranges::find(polygons, edge.neighbour) == polygons.end()) {
        polygons.push_back(edge.neighbour);
    }
}

inline double& Polyanya::best_cost_of(Kind kind, std::uint32_t index) {
    const std::size_t after_vertices = kind == Kind::goal ? mesh_->link_limit() : index;
    return best_[kind == Kind::corner ? index : mesh_->edge_limit() + after_vertices].g_cost;
}

void Polyanya::open_point(const Point& point) {
    // The open list rounds its costs. The goal's is rounded up, so that it waits for every node that could beat it.
    const auto f_cost = static_cast<float>(point.g_cost + glm::distance(to_ground(point.at), to_ground(goal_)));
    open_.push(point.kind == Kind::goal ? std::nextafter(f_cost, infinity) : f_cost,
               point_bit | static_cast<std::uint32_t>(points_.size()));
    points_.push_back(point);
}

inline void Polyanya::open_corner(const View& view, const NavMesh::Edge& edge, GroundVec2 arriving) {
    const double g_cost = points_[view.root].g_cost + glm::length(arriving);
    // The cost is kept even where no path can turn, since it rules out dearer ways to that vertex and past it.
    if (double& best = best_cost_of(Kind::corner, edge.vertex); g_cost < best) {
        best = g_cost;
        if (const Turn turn = turn_at(*mesh_, edge.vertex, arriving); turn != Turn::none && arriving != GroundVec2(0)) {
            open_point({Kind::corner, turn, view, edge.vertex, edge.from, g_cost});
        }
    }
}

inline void Polyanya::open_links_and_goal(const View& view, auto is_visible) {
    const auto open = [&](Kind kind, std::uint32_t index, Vec3 at) {
        const GroundVec2 arriving = to_ground(at) - to_ground(points_[view.root].at);
        if (!is_visible(arriving)) {
            return;
        }
        const double g_cost = points_[view.root].g_cost + glm::length(arriving);
        if (double& best = best_cost_of(kind, index); g_cost < best) {
            best = g_cost;
            open_point({kind, Turn::either, view, index, at, g_cost});
        }
    };
    for (const NavMesh::PlacedLink& link : mesh_->links_from(view.polygon)) {
        if (mesh_->can_take(link)) {
            open(Kind::link_start, mesh_->id_of(link), link.from.at);
        }
    }
    for (const PolygonId polygon : goal_polygons_) {
        if (polygon == view.polygon) {
            open(Kind::goal, 0, goal_);
        }
    }
}

inline void Polyanya::open_interval(std::uint32_t id) {
    const Interval& interval = intervals_[id];
    const Point& root = points_[interval.seen.root];
    const NavMesh::Edge& portal = mesh_->edge(interval.portal);
    const IntervalEnds ends(portal, root.at, interval.right, interval.left);
    // The filter of Xin and Wang, "Improving Chen and Han's Algorithm on the Discrete Geodesic Problem" (2009). If the
    // way along the portal from one of its ends wins at the far end of the interval, it wins all the way there.
    const auto is_beaten = [&](GroundVec2 far_end, NavMesh::EdgeId vertex, GroundVec2 vertex_at) {
        return best_cost_of(Kind::corner, vertex) + glm::distance(vertex_at, far_end) + 8 * mesh_->tolerance() <
               root.g_cost + glm::length(far_end);
    };
    if (!is_beaten(ends.left, portal.vertex, ends.portal_right) &&
        !is_beaten(ends.right, mesh_->edge(portal.twin).vertex, ends.portal_left)) {
        open_.push(static_cast<float>(root.g_cost + ends.heuristic(to_ground(goal_) - to_ground(root.at))), id);
    }
}

void Polyanya::expand_root(std::uint32_t id) {
    const Point root = points_[id];
    const GroundVec2 here = to_ground(root.at);
    const bool is_corner = root.kind == Kind::corner;
    const TautWedge wedge = is_corner
                                ? TautWedge(*mesh_, root.index, here - to_ground(points_[root.seen.root].at), root.turn)
                                : TautWedge();
    root_polygons_.assign(1, root.seen.polygon);
    for (std::size_t next = 0; next < root_polygons_.size();) { // The list grows.
        const View view{root_polygons_[next++], id};
        open_links_and_goal(view, [&](GroundVec2 leaving) { return wedge.allows(leaving); });
        for (const NavMesh::Edge& edge : mesh_->edges(view.polygon)) {
            GroundVec2 right = to_ground(edge.from) - here;
            GroundVec2 left = to_ground(edge.to) - here;
            if (wedge.allows(right)) {
                open_corner(view, edge, right);
            }
            if (is_edge_on(right, left, mesh_->tolerance())) {
                add_if_incident(edge, here, root_polygons_);
            } else if (mesh_->is_open(edge.neighbour) && perp_dot(right, left) > 0 && wedge.clip(right, left)) {
                intervals_.push_back({right, left, view, mesh_->id_of(edge)});
                open_interval(static_cast<std::uint32_t>(intervals_.size() - 1));
            }
        }
    }
}

inline void Polyanya::look_through(std::uint32_t id) {
    const Interval interval = intervals_[id];
    const NavMesh::Edge& portal = mesh_->edge(interval.portal);
    const View view{portal.neighbour, interval.seen.root, id};
    const GroundVec2 origin = to_ground(points_[view.root].at);
    const double right_slack = mesh_->tolerance() * glm::length(interval.right);
    const double left_slack = mesh_->tolerance() * glm::length(interval.left);
    const auto is_visible = [&](GroundVec2 point) {
        return perp_dot(interval.right, point) >= -right_slack && perp_dot(interval.left, point) <= left_slack;
    };
    open_links_and_goal(view, is_visible);

    // From right to left round the far side of the polygon. The portal's own ends were seen from the near side.
    const std::span<const NavMesh::Edge> edges = mesh_->edges(view.polygon);
    const auto after = [&](const NavMesh::Edge* edge) { return edge == &edges.back() ? edges.data() : edge + 1; };
    const NavMesh::Edge* const entrance = &mesh_->edge(portal.twin);
    const NavMesh::Edge* const first = after(entrance);
    for (const NavMesh::Edge* edge = first; edge != entrance; edge = after(edge)) {
        const GroundVec2 right = to_ground(edge->from) - origin;
        const GroundVec2 left = to_ground(edge->to) - origin;
        if (edge != first && is_visible(right)) {
            open_corner(view, *edge, right);
        }
        // Nothing is visible through a portal that is edge-on. A straight line crosses no portal twice, but rounding
        // can lead one round a ring of slivers for ever: the checkpoint is Brent's cycle detection (1980).
        if (perp_dot(interval.left, right) < 0 && perp_dot(interval.right, left) > 0 &&
            mesh_->is_open(edge->neighbour) && perp_dot(right, left) > 0 &&
            !is_edge_on(right, left, mesh_->tolerance()) && mesh_->id_of(*edge) != interval.checkpoint) {
            intervals_.push_back({perp_dot(interval.right, right) > 0 ? right : interval.right,
                                  perp_dot(interval.left, left) < 0 ? left : interval.left, view, mesh_->id_of(*edge),
                                  interval.depth + 1,
                                  std::has_single_bit(interval.depth) ? mesh_->id_of(*edge) : interval.checkpoint});
        }
    }
}

void Polyanya::expand_interval(std::uint32_t id) {
    // The paper's intermediate pruning: an only successor skips the open list. Every few portals it goes there all the
    // same, so that a line of sight which leads nowhere useful is not followed across the level.
    constexpr std::uint32_t longest_run = 4;
    for (std::uint32_t run = 1;; ++run) {
        if (trace_ != nullptr) {
            record(intervals_[id]);
        }
        const auto first_successor = static_cast<std::uint32_t>(intervals_.size());
        look_through(id);
        id = first_successor;
        if (intervals_.size() != id + 1 || run == longest_run) {
            break;
        }
    }
    for (; id < intervals_.size(); ++id) {
        open_interval(id);
    }
}

void Polyanya::read_path(std::uint32_t goal, NavPath& path) const {
    // It is read from the goal back, so each corner first counts its polygon from that end.
    path.corners.clear();
    path.corridor.clear();
    for (std::uint32_t id = goal; id != none; id = points_[id].seen.root) {
        const Point& point = points_[id];
        const auto enter = [&](PolygonId polygon) {
            if (path.corridor.empty() || path.corridor.back() != polygon) {
                path.corridor.push_back(polygon);
            }
        };
        enter(point.seen.polygon);
        path.corners.push_back({point.kind == Kind::corner ? mesh_->point_on(point.seen.polygon, point.at) : point.at,
                                static_cast<std::uint32_t>(path.corridor.size()), point.kind == Kind::link_start});
        for (std::uint32_t via = point.seen.interval; via != none; via = intervals_[via].seen.interval) {
            enter(intervals_[via].seen.polygon);
        }
    }
    std::ranges::reverse(path.corridor);
    std::ranges::reverse(path.corners);
    for (NavCorner& corner : path.corners) {
        corner.corridor_index = static_cast<std::uint32_t>(path.corridor.size()) - corner.corridor_index;
    }
}

void Polyanya::record(const Point& point) const {
    const Vec3 root = point.seen.root != none ? points_[point.seen.root].at : point.at;
    trace_->record(NavEvent{point.kind == Kind::goal ? NavEvent::Kind::goal_reached : NavEvent::Kind::root_expanded,
                            point.seen.polygon, point.at, root, root, static_cast<float>(point.g_cost),
                            static_cast<float>(point.g_cost + glm::distance(to_ground(point.at), to_ground(goal_)))});
}

void Polyanya::record(const Interval& interval) const {
    const Point& root = points_[interval.seen.root];
    const NavMesh::Edge& portal = mesh_->edge(interval.portal);
    const IntervalEnds ends(portal, root.at, interval.right, interval.left);
    const auto on_portal = [&](GroundVec2 end) {
        return interpolate(portal.from, portal.to, closest_fraction(ends.portal_right, ends.portal_left, end));
    };
    trace_->record(NavEvent{NavEvent::Kind::interval_expanded, portal.neighbour, root.at, on_portal(ends.left),
                            on_portal(ends.right), static_cast<float>(root.g_cost),
                            static_cast<float>(root.g_cost + ends.heuristic(to_ground(goal_) - to_ground(root.at)))});
}

bool Polyanya::find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, NavPath& path, Trace* trace) {
    mesh_ = &mesh;
    trace_ = trace;
    goal_ = to.at;
    goal_polygons_.assign(1, to.polygon);
    for (std::size_t next = 0; next < goal_polygons_.size();) { // The list grows.
        for (const NavMesh::Edge& edge : mesh.edges(goal_polygons_[next++])) {
            add_if_incident(edge, to_ground(goal_), goal_polygons_);
        }
    }
    best_.reset(std::size_t{mesh.edge_limit()} + mesh.link_limit() + 1);
    points_.clear();
    intervals_.clear();
    open_.clear();
    open_point({.seen = {from.polygon}, .at = from.at});

    while (!open_.empty()) {
        const std::uint32_t item = open_.pop().item;
        if ((item & point_bit) == 0) {
            expand_interval(item);
            continue;
        }
        const std::uint32_t id = item & ~point_bit;
        const Point point = points_[id];
        if (point.kind != Kind::start && point.kind != Kind::link_end &&
            point.g_cost > best_cost_of(point.kind, point.index)) {
            continue;
        }
        if (trace != nullptr) {
            record(point);
        }
        if (point.kind == Kind::goal) {
            read_path(id, path);
            return true;
        }
        if (point.kind == Kind::link_start) {
            const NavMesh::PlacedLink& link = mesh.link(point.index);
            open_point({Kind::link_end,
                        Turn::either,
                        {link.to.polygon, id},
                        point.index,
                        link.to.at,
                        point.g_cost + link.penalty() + glm::distance(to_ground(point.at), to_ground(link.to.at))});
        } else {
            expand_root(id);
        }
    }
    return false;
}

} // namespace pg::detail
