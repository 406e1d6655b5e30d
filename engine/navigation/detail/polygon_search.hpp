#pragma once

#include "engine/navigation/detail/search_memory.hpp"
#include "engine/navigation/nav_path.hpp"
#include "engine/trace/trace.hpp"

namespace pg::detail {

/// How a corridor enters one of its polygons: by a portal or an off-mesh link. The first polygon has neither.
struct Entrance {
    const NavMesh::Edge* portal = nullptr; ///< An edge of the polygon before.
    const NavMesh::PlacedLink* link = nullptr;
};

/// String pulling: the shortest path within a corridor. The funnel algorithm of Lee and Preparata (1984), in the form
/// of Mononen's "Simple Stupid Funnel Algorithm" (2010).
void string_pull(std::span<const PolygonId> corridor, std::span<const Entrance> entrances, Vec3 from, Vec3 to,
                 double tolerance, std::vector<NavCorner>& corners, Trace* trace);

/// A* (Hart, Nilsson and Raphael, 1968) over polygons. As in Detour, a node is at the midpoint of the portal by which
/// its polygon was entered.
class PolygonSearch {
public:
    /// Returns whether there is a path, and if so sets its corridor and corners.
    bool find(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, std::span<const float> area_costs,
              NavPath& path, Trace* trace);
    /// Whether the last search reached the polygon.
    [[nodiscard]] bool has_reached(PolygonId id) const { return nodes_.has(id); }

private:
    struct Node {
        Vec3 at{0};
        float g_cost = infinity;
        PolygonId parent = no_polygon;
        std::uint32_t entrance = 0; ///< The id of an edge or a link of `parent`.
        bool is_by_link = false;
        bool is_closed = false;
    };

    void read_corridor(const NavMesh& mesh, PolygonId last, NavPath& path);

    StampedArray<Node> nodes_;
    MinHeap<float> open_;
    std::vector<Entrance> entrances_;
};

} // namespace pg::detail
