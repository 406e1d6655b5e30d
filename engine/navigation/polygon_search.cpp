#include "engine/navigation/detail/polygon_search.hpp"

#include <hwy/cache_control.h>

namespace pg::detail {
namespace {

/// A large mesh does not fit in the cache, and a polygon is expanded long enough after it is opened.
void prefetch_edges(const NavMesh& mesh, PolygonId id) {
    const std::span<const NavMesh::Edge> edges = mesh.edges(id);
    hwy::Prefetch(&edges.front());
    hwy::Prefetch(&edges[edges.size() / 2]);
    hwy::Prefetch(&edges.back().neighbour);
}

} // namespace

void PolygonSearch::read_corridor(const NavMesh& mesh, PolygonId last, NavPath& path) {
    entrances_.clear();
    for (PolygonId id = last; id != no_polygon; id = nodes_[id].parent) {
        const Node& node = nodes_[id];
        if (node.parent == no_polygon) {
            entrances_.emplace_back();
        } else {
            entrances_.push_back(node.is_by_link ? Entrance{.link = &mesh.link(node.entrance)}
                                                 : Entrance{.portal = &mesh.edge(node.entrance)});
        }
    }
    std::ranges::reverse(entrances_);
    path.corridor.resize(entrances_.size());
    auto place = path.corridor.rbegin();
    for (PolygonId id = last; id != no_polygon; id = nodes_[id].parent) {
        *place++ = id;
    }
}

bool PolygonSearch::find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to,
                         std::span<const float> area_costs, NavPath& path, Trace* trace) {
    const auto cost_in = [&](PolygonId id) {
        return mesh.area(id) < area_costs.size() ? std::max(1.0F, area_costs[mesh.area(id)]) : 1;
    };
    // The straight distance. Within the goal's polygon the area is known, so its cost applies.
    const auto heuristic = [&](PolygonId id, Vec3 point) {
        return glm::distance(point, to.at) * (id == to.polygon ? cost_in(id) : 1);
    };
    nodes_.reset(mesh.size());
    open_.clear();
    nodes_[from.polygon] = {from.at, 0};
    open_.push(heuristic(from.polygon, from.at), from.polygon);

    while (!open_.empty()) {
        const auto cheapest = open_.pop();
        const PolygonId id = cheapest.item;
        if (std::exchange(nodes_[id].is_closed, true)) {
            continue;
        }
        const Node node = nodes_[id];
        if (id == to.polygon) {
            if (trace != nullptr) {
                trace->record(
                    NavEvent{NavEvent::Kind::goal_reached, id, to.at, node.at, node.at, cheapest.cost, cheapest.cost});
            }
            read_corridor(mesh, id, path);
            string_pull(path.corridor, entrances_, from.at, to.at, mesh.tolerance(), path.corners, trace);
            return true;
        }
        if (trace != nullptr) {
            trace->record(
                NavEvent{NavEvent::Kind::polygon_expanded, id, node.at, node.at, node.at, node.g_cost, cheapest.cost});
        }
        const auto relax = [&](PolygonId next, const Segment& portal, float cost, std::uint32_t entrance,
                               bool is_by_link) {
            Node& reached = nodes_[next];
            if (const float g_cost = node.g_cost + cost;
                !reached.is_closed && (g_cost < reached.g_cost || reached.parent == no_polygon)) {
                reached = {(portal.a + portal.b) * 0.5F, g_cost, id, entrance, is_by_link};
                const float f_cost = g_cost + heuristic(next, reached.at);
                open_.push(f_cost, next);
                prefetch_edges(mesh, next);
                if (trace != nullptr) {
                    trace->record(
                        NavEvent{NavEvent::Kind::polygon_opened, next, node.at, portal.b, portal.a, g_cost, f_cost});
                }
            }
        };
        const float cost = cost_in(id);
        for (const NavMesh::Edge& edge : mesh.edges(id)) {
            if (edge.neighbour != node.parent && mesh.is_open(edge.neighbour)) {
                relax(edge.neighbour, {edge.from, edge.to}, cost * glm::distance(node.at, (edge.from + edge.to) * 0.5F),
                      mesh.id_of(edge), false);
            }
        }
        for (const NavMesh::PlacedLink& link : mesh.links_from(id)) {
            if (mesh.can_take(link)) {
                relax(link.to.polygon, {link.to.at, link.to.at},
                      cost * glm::distance(node.at, link.from.at) + glm::distance(link.from.at, link.to.at) +
                          link.penalty(),
                      mesh.id_of(link), true);
            }
        }
    }
    return false;
}

} // namespace pg::detail
