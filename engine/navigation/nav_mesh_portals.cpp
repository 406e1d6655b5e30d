// Finds the portals between polygons. Sides are matched by position and not by vertex index, so the borders of tiles
// and T-junctions need no special case.

#include "engine/navigation/detail/ground_plane.hpp"
#include "engine/navigation/nav_mesh.hpp"

namespace pg {
namespace detail {

/// The part of a polygon's side that it shares with a neighbour. `begin` and `end` are metres from the side's start.
struct SideOverlap {
    std::uint32_t side = 0;
    double begin = 0;
    double end = 0;
    Segment ends;
    PolygonId neighbour = no_polygon;
    std::uint32_t neighbour_side = 0;
};

} // namespace detail

namespace {

using detail::GroundVec2;
using detail::SideOverlap;
using detail::to_ground;

Segment side_of(std::span<const Vec3> corners, std::size_t index) {
    return {corners[index], corners[index + 1 < corners.size() ? index + 1 : 0]};
}

/// Whether the side's bounds come within `margin` of the box, as seen from above.
bool is_near(const Segment& side, const Aabb& box, float margin) {
    return std::max(side.a.x, side.b.x) + margin >= box.min.x && std::min(side.a.x, side.b.x) - margin <= box.max.x &&
           std::max(side.a.z, side.b.z) + margin >= box.min.z && std::min(side.a.z, side.b.z) - margin <= box.max.z;
}

/// In metres from the side's start, as seen from above.
double distance_along_side(const Segment& side, Vec3 point) {
    const GroundVec2 along = to_ground(side.b) - to_ground(side.a);
    return glm::dot(to_ground(point) - to_ground(side.a), along) / glm::length(along);
}

/// The part of `side` along which `other` runs the opposite way.
std::optional<SideOverlap> side_overlap(const Segment& side, const Segment& other, double tolerance) {
    const GroundVec2 start = to_ground(side.a);
    const GroundVec2 along = to_ground(side.b) - start;
    if (glm::dot(along, to_ground(other.b) - to_ground(other.a)) >= 0) {
        return std::nullopt;
    }
    const double length = glm::length(along);
    const auto distance_along = [&](Vec3 point) { return glm::dot(to_ground(point) - start, along) / length; };
    const Vec3 first = distance_along(other.b) > tolerance ? other.b : side.a;
    const Vec3 last = distance_along(other.a) < length - tolerance ? other.a : side.b;
    const auto is_on_both = [&](Vec3 point) {
        return detail::distance_to_segment(start, start + along, to_ground(point)) <= 2 * tolerance &&
               detail::distance_to_segment(to_ground(other.a), to_ground(other.b), to_ground(point)) <= 2 * tolerance;
    };
    if (distance_along(last) - distance_along(first) <= tolerance || !is_on_both(first) || !is_on_both(last)) {
        return std::nullopt;
    }
    const auto on_side = [&](Vec3 point) {
        return Vec3(point.x, detail::interpolate(side.a, side.b, distance_along(point) / length).y, point.z);
    };
    return SideOverlap{0, distance_along(first), distance_along(last), {on_side(first), on_side(last)}};
}

bool is_taken(std::span<const SideOverlap> overlaps, const SideOverlap& wanted, double tolerance) {
    return std::ranges::any_of(overlaps, [&](const SideOverlap& taken) {
        return taken.side == wanted.side &&
               std::min(taken.end, wanted.end) - std::max(taken.begin, wanted.begin) > tolerance;
    });
}

} // namespace

/// One call of `join`.
class NavMesh::Joiner {
public:
    Joiner(NavMesh& mesh, std::span<const PolygonId> added, std::vector<PolygonId> bereft)
        : mesh_(mesh), polygons_(std::move(bereft)) {
        std::vector<std::pair<PolygonId, PolygonId>> pairs;
        for (const PolygonId id : added) {
            const std::size_t first = pairs.size();
            polygons_.push_back(id);
            mesh.tree_.visit_overlapping(mesh.bounds(id), [&](PolygonId other) {
                const bool is_old = !mesh.edges(other).empty();
                if (is_old) {
                    polygons_.push_back(other);
                }
                if (is_old || id < other) {
                    pairs.emplace_back(id, other);
                }
            });
            std::sort(pairs.begin() + static_cast<std::ptrdiff_t>(first), pairs.end());
        }
        detail::sort_unique(polygons_);
        overlaps_.resize(polygons_.size());
        for (std::size_t i = 0; i < polygons_.size(); ++i) {
            recall_overlaps(polygons_[i], overlaps_[i]);
        }
        for (const auto& [a, b] : pairs) {
            find_overlaps(a, b);
        }
    }

    [[nodiscard]] std::vector<PolygonId> finish() && {
        for (std::size_t i = 0; i < polygons_.size(); ++i) {
            make_edges(polygons_[i], overlaps_[i]);
        }
        mesh_.vertex_walls_.resize(mesh_.edge_limit());
        for (const PolygonId id : polygons_) {
            pair_twins(id);
        }
        for (const PolygonId id : polygons_) {
            weld_vertices(id);
        }
        return std::move(polygons_);
    }

    /// An edge, with the polygon that it belongs to.
    struct OwnedEdge {
        PolygonId polygon;
        EdgeId id;
    };

    [[nodiscard]] static EdgeId before(const NavMesh& mesh, OwnedEdge edge) {
        const detail::PoolRange ring = mesh.polygons_[edge.polygon].edges;
        return (edge.id == ring.first ? ring.first + ring.count : edge.id) - 1;
    }

    [[nodiscard]] static EdgeId after(const NavMesh& mesh, OwnedEdge edge) {
        const detail::PoolRange ring = mesh.polygons_[edge.polygon].edges;
        return edge.id + 1 == ring.first + ring.count ? ring.first : edge.id + 1;
    }

    /// Replaces `fan` with the edges that start where `start` does. It turns about that vertex through portals: one
    /// way, and if it meets a wall then the other.
    static void find_fan(const NavMesh& mesh, OwnedEdge start, std::vector<OwnedEdge>& fan) {
        fan.assign(1, start);
        for (const Edge* side = &mesh.edge(start.id); side->neighbour != no_polygon; side = &mesh.edge(fan.back().id)) {
            const OwnedEdge next{side->neighbour, after(mesh, {side->neighbour, side->twin})};
            if (next.id == start.id) {
                return;
            }
            fan.push_back(next);
        }
        for (const Edge* side = &mesh.edge(before(mesh, start)); side->neighbour != no_polygon;
             side = &mesh.edge(before(mesh, fan.back()))) {
            fan.push_back({side->neighbour, side->twin});
        }
    }

    static void note_walls(NavMesh& mesh, std::span<const OwnedEdge> fan) {
        VertexWalls walls;
        for (const OwnedEdge edge : fan) {
            if (!mesh.is_open(edge.polygon)) {
                continue;
            }
            if (!mesh.is_open(mesh.edge(edge.id).neighbour)) {
                walls.leaving = edge.id;
                ++walls.count;
            }
            if (const EdgeId entering = before(mesh, edge); !mesh.is_open(mesh.edge(entering).neighbour)) {
                walls.entering = entering;
                ++walls.count;
            }
        }
        mesh.vertex_walls_[mesh.edge(fan.front().id).vertex] = walls;
    }

private:
    static constexpr EdgeId not_welded = 0xFFFF'FFFF;

    [[nodiscard]] std::vector<SideOverlap>& overlaps_of(PolygonId id) {
        return overlaps_[static_cast<std::size_t>(std::ranges::lower_bound(polygons_, id) - polygons_.begin())];
    }

    /// Those of the portals that it keeps.
    void recall_overlaps(PolygonId id, std::vector<SideOverlap>& overlaps) const {
        overlaps.reserve(mesh_.corners(id).size());
        const detail::PoolRange ring = mesh_.polygons_[id].edges;
        for (EdgeId edge = ring.first; edge < ring.first + ring.count; ++edge) {
            if (const PolygonId neighbour = mesh_.edge(edge).neighbour; mesh_.has(neighbour)) {
                const auto& [ends, index, neighbour_side] = mesh_.edge_sources_[edge];
                const Segment side = side_of(mesh_.corners(id), index);
                overlaps.push_back({index, distance_along_side(side, ends.a), distance_along_side(side, ends.b), ends,
                                    neighbour, neighbour_side});
            }
        }
    }

    void find_overlaps(PolygonId a, PolygonId b) {
        const PolygonSource& of_a = mesh_.polygon_sources_[a];
        const PolygonSource& of_b = mesh_.polygon_sources_[b];
        const std::span<const Vec3> a_corners = mesh_.corners_[of_a.corners];
        const std::span<const Vec3> b_corners = mesh_.corners_[of_b.corners];
        const float tolerance = std::max(of_a.tolerance, of_b.tolerance);
        for (std::uint32_t a_side = 0; a_side < a_corners.size(); ++a_side) {
            const Segment one = side_of(a_corners, a_side);
            if (!is_near(one, of_b.bounds, 2 * tolerance)) {
                continue;
            }
            const Aabb box{glm::min(one.a, one.b), glm::max(one.a, one.b)};
            for (std::uint32_t b_side = 0; b_side < b_corners.size(); ++b_side) {
                if (const Segment other = side_of(b_corners, b_side); is_near(other, box, 2 * tolerance)) {
                    join_sides({a, a_side, one}, {b, b_side, other}, tolerance);
                }
            }
        }
    }

    struct Side {
        PolygonId polygon;
        std::uint32_t index;
        Segment ends;
    };

    void join_sides(const Side& one, const Side& other, double tolerance) {
        std::optional<SideOverlap> here = side_overlap(one.ends, other.ends, tolerance);
        std::optional<SideOverlap> there = here ? side_overlap(other.ends, one.ends, tolerance) : std::nullopt;
        if (!here || !there) {
            return;
        }
        here = {one.index, here->begin, here->end, here->ends, other.polygon, other.index};
        there = {other.index, there->begin, there->end, there->ends, one.polygon, one.index};
        const Vec3 middle = detail::interpolate(here->ends.a, here->ends.b, 0.5);
        const bool is_same_storey = (one.ends.a == other.ends.b && one.ends.b == other.ends.a) ||
                                    std::abs(mesh_.height_on(one.polygon, middle) -
                                             mesh_.height_on(other.polygon, middle)) <= mesh_.join_.vertical;
        std::vector<SideOverlap>& of_one = overlaps_of(one.polygon);
        std::vector<SideOverlap>& of_other = overlaps_of(other.polygon);
        if (is_same_storey && !is_taken(of_one, *here, tolerance) && !is_taken(of_other, *there, tolerance)) {
            of_one.push_back(*here);
            of_other.push_back(*there);
        }
    }

    /// Splits the polygon's sides into portals and walls.
    void make_edges(PolygonId id, std::vector<SideOverlap>& overlaps) {
        std::ranges::sort(overlaps, {},
                          [](const SideOverlap& overlap) { return std::pair(overlap.side, overlap.begin); });
        const std::span<const Vec3> corners = mesh_.corners(id);
        // No wall may be left where a neighbour that is joined more loosely stops just short.
        float tolerance = mesh_.polygon_sources_[id].tolerance;
        for (const SideOverlap& overlap : overlaps) {
            tolerance = std::max(tolerance, mesh_.polygon_sources_[overlap.neighbour].tolerance);
        }
        ring_.clear();
        ring_sources_.clear();
        const auto add_edge = [&](const EdgeSource& source, PolygonId neighbour) {
            ring_.push_back({source.ends.a, source.ends.b, not_welded, neighbour});
            ring_sources_.push_back(source);
        };
        auto next = overlaps.begin();
        for (std::uint32_t side = 0; side < corners.size(); ++side) {
            Segment rest = side_of(corners, side);
            const auto add_wall_up_to = [&](Vec3 point) {
                if (glm::distance(to_ground(rest.a), to_ground(point)) > tolerance) {
                    add_edge({{rest.a, point}, side}, no_polygon);
                }
            };
            for (; next != overlaps.end() && next->side == side; ++next) {
                add_wall_up_to(next->ends.a);
                add_edge({next->ends, side, next->neighbour_side}, next->neighbour);
                rest.a = next->ends.b;
            }
            add_wall_up_to(rest.b);
        }
        if (ring_.empty()) { // The whole polygon is smaller than the tolerance.
            add_edge({{corners[0], corners[0]}}, no_polygon);
        }
        detail::PoolRange& range = mesh_.polygons_[id].edges;
        mesh_.edges_.release(range);
        range = mesh_.edges_.add(ring_);
        mesh_.edge_sources_.resize(mesh_.edge_limit());
        std::ranges::copy(ring_sources_, mesh_.edge_sources_.begin() + range.first);
    }

    /// Two sides overlap only once, so a portal's sides tell which edge of the neighbour is its twin.
    void pair_twins(PolygonId id) {
        const detail::PoolRange ring = mesh_.polygons_[id].edges;
        for (EdgeId edge = ring.first; edge < ring.first + ring.count; ++edge) {
            const PolygonId neighbour = mesh_.edge(edge).neighbour;
            if (neighbour == no_polygon) {
                continue;
            }
            const EdgeSource& source = mesh_.edge_sources_[edge];
            EdgeId twin = mesh_.polygons_[neighbour].edges.first;
            while (mesh_.edge(twin).neighbour != id || mesh_.edge_sources_[twin].side != source.neighbour_side ||
                   mesh_.edge_sources_[twin].neighbour_side != source.side) {
                ++twin;
            }
            mesh_.edges_[edge].twin = twin;
            mesh_.edges_[twin].twin = edge;
        }
    }

    /// The edges that meet at a vertex take the least of their positions, which does not depend on their ids.
    void weld_vertices(PolygonId id) {
        const detail::PoolRange ring = mesh_.polygons_[id].edges;
        for (EdgeId vertex = ring.first; vertex < ring.first + ring.count; ++vertex) {
            if (mesh_.edge(vertex).vertex != not_welded) {
                continue;
            }
            find_fan(mesh_, {id, vertex}, fan_);
            std::pair least(infinity, infinity);
            for (const OwnedEdge edge : fan_) {
                const Vec3 start = mesh_.edge_sources_[edge.id].ends.a;
                least = std::min(least, {start.x, start.z});
            }
            for (const OwnedEdge edge : fan_) {
                Edge& leaving = mesh_.edges_[edge.id];
                leaving.vertex = vertex;
                leaving.from = {least.first, leaving.from.y, least.second};
                mesh_.edges_[before(mesh_, edge)].to = leaving.from;
            }
            note_walls(mesh_, fan_);
        }
    }

    NavMesh& mesh_;
    std::vector<PolygonId> polygons_;                ///< Those that get new edges, in order.
    std::vector<std::vector<SideOverlap>> overlaps_; ///< For each of them.

    // Working memory.
    std::vector<Edge> ring_;
    std::vector<EdgeSource> ring_sources_;
    std::vector<OwnedEdge> fan_;
};

std::vector<PolygonId> NavMesh::join(std::span<const PolygonId> added, std::vector<PolygonId> bereft) {
    return Joiner(*this, added, std::move(bereft)).finish();
}

void NavMesh::mark_wall_vertices(PolygonId id) {
    std::vector<Joiner::OwnedEdge> fan;
    const detail::PoolRange ring = polygons_[id].edges;
    for (EdgeId start = ring.first; start < ring.first + ring.count; ++start) {
        Joiner::find_fan(*this, {id, start}, fan);
        Joiner::note_walls(*this, fan);
    }
}

} // namespace pg
