// Points on a navigation mesh: the nearest one, and the one that a straight walk ends at.

#include "engine/core/assert.hpp"
#include "engine/navigation/detail/ground_plane.hpp"
#include "engine/navigation/nav_mesh.hpp"

namespace pg {

using detail::GroundVec2;
using detail::perp_dot;
using detail::to_ground;

namespace {

/// A point's barycentric coordinates in a triangle, as seen from above, times twice the triangle's signed area.
DVec3 corner_areas(const Triangle& triangle, GroundVec2 point) {
    const GroundVec2 a = to_ground(triangle.a) - point;
    const GroundVec2 b = to_ground(triangle.b) - point;
    const GroundVec2 c = to_ground(triangle.c) - point;
    return {perp_dot(b, c), perp_dot(c, a), perp_dot(a, b)};
}

float height_in(const Triangle& triangle, const DVec3& areas) {
    const DVec3 weights = glm::max(areas / (areas.x + areas.y + areas.z), 0.0);
    return static_cast<float>(glm::dot(weights, DVec3(triangle.a.y, triangle.b.y, triangle.c.y)) /
                              (weights.x + weights.y + weights.z));
}

} // namespace

float NavMesh::height_on(PolygonId id, Vec3 point) const {
    // Rounding can leave a point just outside every triangle. It then takes the one whose least coordinate is greatest.
    const std::span<const Triangle> triangles = surface(id);
    const Triangle* nearest = nullptr;
    double best = -infinity;
    for (const Triangle& triangle : triangles) {
        const DVec3 areas = corner_areas(triangle, to_ground(point));
        const double whole = areas.x + areas.y + areas.z;
        if (whole == 0) {
            continue;
        }
        const DVec3 positive = whole > 0 ? areas : -areas;
        const double least = std::min({positive.x, positive.y, positive.z}) / std::abs(whole);
        if (least >= 0) {
            return height_in(triangle, areas);
        }
        if (least > best) {
            best = least;
            nearest = &triangle;
        }
    }
    return nearest != nullptr ? height_in(*nearest, corner_areas(*nearest, to_ground(point))) : triangles.front().a.y;
}

Vec3 NavMesh::point_on(PolygonId id, Vec3 point) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");

    const GroundVec2 wanted = to_ground(point);
    GroundVec2 found = wanted;
    const auto is_inside = [&](const Edge& side) {
        return perp_dot(to_ground(side.to) - to_ground(side.from), wanted - to_ground(side.from)) > 0;
    };
    if (!std::ranges::all_of(edges(id), is_inside)) {
        double least = infinity;
        for (const Edge& side : edges(id)) {
            const GroundVec2 a = to_ground(side.from);
            const GroundVec2 b = to_ground(side.to);
            const GroundVec2 on_side = a + (b - a) * detail::closest_fraction(a, b, wanted);
            if (const double apart = glm::dot(on_side - wanted, on_side - wanted); apart < least) {
                least = apart;
                found = on_side;
            }
        }
    }
    const Vec3 flat(found.x, 0, -found.y);
    return {flat.x, height_on(id, flat), flat.z};
}

std::optional<NavPoint> NavMesh::nearest(Vec3 point, const NavExtents& extents) const {
    return nearest_of_any(point, extents, [this](PolygonId id) { return is_open(id); });
}

std::optional<NavPoint> NavMesh::nearest(Vec3 point, const NavExtents& extents,
                                         FunctionRef<bool(PolygonId)> accepts) const {
    return nearest_of_any(point, extents, [&](PolygonId id) { return is_open(id) && accepts(id); });
}

std::optional<NavPoint> NavMesh::nearest_of_any(Vec3 point, const NavExtents& extents,
                                                FunctionRef<bool(PolygonId)> accepts) const {
    PG_ASSERT(extents.horizontal >= 0 && extents.vertical >= 0, "the extents are not negative");
    std::optional<NavPoint> best;
    float limit = std::hypot(extents.horizontal, extents.vertical);
    if (polygons_.empty() || !is_finite(point)) {
        return best;
    }
    tree_.visit(detail::NearPoint{.point = point, .limit = limit}, [&](PolygonId id) {
        if (accepts(id)) {
            const Vec3 on = point_on(id, point);
            const auto distance = static_cast<float>(glm::distance(DVec3(on), DVec3(point)));
            if (glm::length(horizontal(on - point)) <= extents.horizontal &&
                std::abs(on.y - point.y) <= extents.vertical &&
                (!best || std::pair(distance, id) < std::pair(limit, best->polygon))) {
                best = {id, on};
                limit = distance;
            }
        }
        return limit;
    });
    return best;
}

NavPoint NavMesh::nearest_on_island(Vec3 point, const NavPoint& member) const {
    PG_ASSERT(has(member.polygon), "the member is on a polygon of the mesh");
    if (!is_open(member.polygon) || !is_finite(point)) {
        return member;
    }
    // The tree would pass over every polygon of the mesh that is nearer, so a small island is listed instead.
    const std::uint64_t count = islands_.size_of(member.polygon);
    if (count * count > 4 * polygon_count()) {
        return nearest(point, {}, [&](PolygonId id) { return island(id) == island(member.polygon); }).value_or(member);
    }
    std::vector<PolygonId> listed{member.polygon};
    std::vector<PolygonId> neighbours;
    listed.reserve(count);
    for (std::size_t next = 0; listed.size() < count; ++next) {
        neighbours.clear();
        append_neighbours(listed[next], neighbours);
        for (const PolygonId id : neighbours) {
            if (std::ranges::find(listed, id) == listed.end()) {
                listed.push_back(id);
            }
        }
    }
    const auto distance_to = [&](Vec3 other) { return static_cast<float>(glm::distance(DVec3(other), DVec3(point))); };
    NavPoint best = member;
    std::pair least(infinity, no_polygon);
    for (const PolygonId id : listed) {
        if (distance_to(glm::clamp(point, bounds(id).min, bounds(id).max)) <= least.first) {
            const Vec3 on = point_on(id, point);
            if (const std::pair rank(distance_to(on), id); rank < least) {
                least = rank;
                best = {id, on};
            }
        }
    }
    return best;
}

std::vector<PolygonId> NavMesh::polygons_in(const Aabb& box) const {
    std::vector<PolygonId> found;
    tree_.visit_overlapping(box, [&](PolygonId id) { found.push_back(id); });
    std::ranges::sort(found);
    return found;
}

NavMesh::StraightWalk NavMesh::walk_straight(const NavPoint& from, Vec3 to, std::vector<PolygonId>* crossed) const {
    PG_ASSERT(has(from.polygon), "the start is on a polygon of the mesh");
    PG_ASSERT(is_finite(from.at) && is_finite(to), "both ends are finite");
    const GroundVec2 start = to_ground(from.at);
    const GroundVec2 direction = to_ground(to) - start;
    const double length = glm::length(direction);
    StraightWalk walk{from, length == 0};
    double farthest = 0;
    // A line through a vertex or along an edge touches several polygons, and any of them may lead on.
    std::vector<PolygonId> touched{from.polygon};
    std::size_t next = 0;
    for (; next < touched.size() && !walk.arrived; ++next) {
        const PolygonId id = touched[next];
        for (const Edge& side : edges(id)) {
            const GroundVec2 a = to_ground(side.from) - start;
            const GroundVec2 b = to_ground(side.to) - start;
            const double a_off = perp_dot(direction, a) / length;
            const double b_off = perp_dot(direction, b) / length;
            if (std::min(a_off, b_off) > tolerance_ || std::max(a_off, b_off) < -tolerance_) {
                continue;
            }
            const auto along = [&](GroundVec2 point) { return glm::dot(point, direction) / length; };
            const double crossing = std::abs(a_off - b_off) <= tolerance_
                                        ? std::max(along(a), along(b))
                                        : along(a + (b - a) * std::clamp(a_off / (a_off - b_off), 0.0, 1.0));
            if (crossing > farthest) {
                farthest = crossing;
                walk = {{id, detail::interpolate(from.at, to, std::min(crossing / length, 1.0))},
                        crossing >= length - tolerance_};
            }
            if (crossing >= -tolerance_ && is_open(side.neighbour) &&
                std::ranges::find(touched.rbegin(), touched.rend(), side.neighbour) == touched.rend()) {
                touched.push_back(side.neighbour);
            }
        }
    }
    walk.reached.at = point_on(walk.reached.polygon, walk.reached.at);
    if (crossed != nullptr) {
        touched.resize(std::max<std::size_t>(next, 1));
        *crossed = std::move(touched);
    }
    return walk;
}

} // namespace pg
