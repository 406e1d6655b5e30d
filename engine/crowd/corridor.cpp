#include "engine/crowd/detail/corridor.hpp"

namespace pg::detail {
namespace {

/// How far along its corridor a polygon is looked for, when an agent enters it out of order.
constexpr std::size_t max_skipped = 12;

using PortalList = BoundedList<NavMesh::EdgeId, 32>;

/// The portals on a straight line, if it stays on the mesh and ends on that polygon.
std::optional<PortalList> portals_between(const NavMesh& mesh, MeshSpot from, const MeshSpot& to) {
    PortalList portals;
    const bool arrives = walk_to(mesh, from, to.at, [&](NavMesh::EdgeId portal) { portals.push_back(portal); });
    return arrives && from.polygon == to.polygon && !portals.is_full() ? std::optional(portals) : std::nullopt;
}

} // namespace

void Corridor::reset(Vec3 end, bool is_whole) {
    crossings_.clear();
    known_.reset();
    end_ = end;
    is_whole_ = is_whole;
}

void Corridor::prepend(Crossing crossing) {
    crossings_.push_back(crossing);
    known_.reset();
}

void Corridor::skip(std::size_t count) {
    crossings_.truncate(size() - count);
    if (known_ && known_->corner.crossed > count) {
        known_->corner.crossed -= static_cast<std::uint32_t>(count);
    } else {
        known_.reset();
    }
}

void Corridor::cross(const NavMesh& mesh, NavMesh::EdgeId portal) {
    const NavMesh::Edge& edge = mesh.edge(portal);
    for (std::size_t index = 0; index < std::min(size(), max_skipped) && !(*this)[index].is_link(); ++index) {
        if (mesh.edge((*this)[index].index()).neighbour == edge.neighbour) {
            skip(index + 1);
            return;
        }
    }
    if (crossings_.is_full()) {
        reset(mesh.center(edge.neighbour), false);
    } else {
        prepend(Crossing::by_portal(edge.twin));
    }
}

bool Corridor::move_end(const NavMesh& mesh, PolygonId start, const NavPoint& to) {
    const MeshSpot old_end = spot_inside(mesh, {polygon_after(mesh, start, size()), end_});
    const MeshSpot new_end = spot_inside(mesh, to);
    const std::optional<PortalList> portals = is_whole_ ? portals_between(mesh, old_end, new_end) : std::nullopt;
    if (!portals || size() + portals->size() > max_planned) {
        return false;
    }
    for (const NavMesh::EdgeId portal : *portals) {
        if (size() > 0 && !crossings_[0].is_link() && crossings_[0].index() == mesh.edge(portal).twin) {
            std::shift_left(crossings_.begin(), crossings_.end(), 1);
            crossings_.truncate(size() - 1);
        } else {
            crossings_.push_back(Crossing::by_portal(portal));
            std::rotate(crossings_.begin(), crossings_.end() - 1, crossings_.end());
        }
    }
    end_ = from_ground(new_end.at, to.at.y);
    known_.reset();
    return true;
}

bool Corridor::cut_to(const NavMesh& mesh, const MeshSpot& from, const CorridorCorner& corner) {
    const MeshSpot to = spot_inside(mesh, {polygon_after(mesh, from.polygon, corner.crossed), from_ground(corner.at)});
    const std::optional<PortalList> portals = portals_between(mesh, from, to);
    if (!portals || size() - corner.crossed + portals->size() > max_planned) {
        return false;
    }
    skip(corner.crossed);
    for (std::size_t index = portals->size(); index-- > 0;) {
        prepend(Crossing::by_portal((*portals)[index]));
    }
    return true;
}

CorridorCorner Corridor::corner_after(const NavMesh& mesh, GroundVec2 from, std::uint32_t crossed) const {
    struct Side {
        GroundVec2 offset{0};
        std::uint32_t crossed = 0;
        GroundVec2 opposite{0};
    };
    std::array<Side, 2> sides{}; // Left and right.
    bool is_open = false;
    for (std::uint32_t index = crossed;; ++index) {
        const bool is_last = index == size() || (*this)[index].is_link();
        Vec3 end = end_;
        if (is_last && index < size()) {
            end = mesh.links()[(*this)[index].index()].from.at;
        }
        const NavMesh::Edge* portal = is_last ? nullptr : &mesh.edge((*this)[index].index());
        const std::array ends{to_ground(is_last ? end : portal->to) - from,
                              to_ground(is_last ? end : portal->from) - from};
        if (!is_last && !is_open && distance_to_segment(ends[0], ends[1], GroundVec2(0)) <= mesh.tolerance()) {
            continue; // The apex is on this portal, which therefore bounds nothing.
        }
        std::array<bool, 2> narrows{};
        for (const std::size_t side : {0U, 1U}) {
            const double inwards = side == 1 ? 1 : -1;
            narrows[side] = inwards * perp_dot(sides[side].offset, ends[side]) >= 0;
            if (const Side& other = sides[1 - side];
                narrows[side] && inwards * perp_dot(other.offset, ends[side]) > 0) {
                const NavMesh::Edge& edge = mesh.edge((*this)[other.crossed - 1].index());
                const Vec3 vertex = side == 1 ? edge.to : edge.from;
                return {to_ground(vertex),
                        vertex.y,
                        CorridorCorner::Kind::turn,
                        other.crossed,
                        from + other.opposite,
                        mesh.touches_wall(side == 1 ? mesh.edge(edge.twin).vertex : edge.vertex)};
            }
        }
        if (is_last) {
            return {to_ground(end), end.y, index < size() ? CorridorCorner::Kind::link : CorridorCorner::Kind::end,
                    index};
        }
        const std::array offsets{narrows[0] ? ends[0] : sides[0].offset, narrows[1] ? ends[1] : sides[1].offset};
        for (const std::size_t side : {0U, 1U}) {
            if (narrows[side]) {
                // A fan of portals round one vertex closes the funnel, so the first of them gives the room there.
                const bool is_same_vertex = is_open && offsets[side] == sides[side].offset;
                sides[side] = {offsets[side], index + 1, is_same_vertex ? sides[side].opposite : offsets[1 - side]};
            }
        }
        is_open = true;
    }
}

const CorridorCorner& Corridor::next_corner(const NavMesh& mesh, GroundVec2 from, double slack) {
    // The nearer the corner, the sooner another may take its place.
    constexpr double share_of_distance = 0.05;
    if (!known_ || glm::distance(from, known_->seen_from) >
                       std::min(slack, share_of_distance * glm::distance(from, known_->corner.at))) {
        known_ = {corner_after(mesh, from), from};
    }
    return known_->corner;
}

PathAhead::PathAhead(const NavMesh& mesh, const Corridor& corridor, GroundVec2 from, float height) {
    points_.push_back({from, height});
    CorridorCorner corner{.at = from, .kind = CorridorCorner::Kind::turn};
    while (corner.kind == CorridorCorner::Kind::turn && !points_.is_full()) {
        corner = corridor.corner_after(mesh, corner.at, corner.crossed);
        points_.push_back({corner.at, corner.height});
    }
}

PathAhead::Closest PathAhead::closest_to(GroundVec2 point, float height, float storey) const {
    Closest closest;
    for (std::size_t index = 1; index < points_.size(); ++index) {
        const Point& from = points_[index - 1];
        const Point& to = points_[index];
        const double fraction = closest_fraction(from.at, to.at, point);
        const double distance = glm::distance(from.at + (to.at - from.at) * fraction, point);
        const bool is_level =
            height > std::min(from.height, to.height) - storey && height < std::max(from.height, to.height) + storey;
        if (is_level && distance < closest.distance) {
            closest = {distance, index == 1 && fraction == 0};
        }
    }
    return closest;
}

} // namespace pg::detail
