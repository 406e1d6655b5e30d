#include "engine/navigation/nav_mesh.hpp"

#include "engine/core/assert.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/navigation/detail/disjoint_sets.hpp"
#include "engine/navigation/detail/ground_plane.hpp"

#include <bit>

namespace pg {
namespace {

using detail::GroundVec2;
using detail::perp_dot;
using detail::to_ground;

/// Twice the area as seen from above, by the shoelace formula. Negative if the corners run clockwise.
double signed_area(std::span<const Vec3> corners) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area +=
            perp_dot(to_ground(corners[i - 1]) - to_ground(corners[0]), to_ground(corners[i]) - to_ground(corners[0]));
    }
    return area;
}

/// The join tolerance, raised to the rounding error of floats that far from the origin.
double tolerance_at(float farthest, const JoinTolerance& join) {
    return std::max(join.horizontal, 4 * std::numeric_limits<float>::epsilon() * farthest);
}

/// After the FNV-1a hash (Fowler, Noll and Vo), but a word at a time and with a rotation.
std::uint64_t hash_point(std::uint64_t hash, Vec3 point) {
    for (const float coordinate : {point.x, point.y, point.z}) {
        hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint32_t>(coordinate)) * 0x100'0000'01B3U;
    }
    return hash;
}

/// Removes repeated corners, winds the polygon counter-clockwise, and gives it a triangle fan if it has no surface.
void normalise(NavPolygon& polygon) {
    std::vector<Vec3>& corners = polygon.corners;
    const auto repeats = std::ranges::unique(corners, {}, to_ground);
    corners.erase(repeats.begin(), repeats.end());
    if (to_ground(corners.front()) == to_ground(corners.back())) {
        corners.pop_back();
    }
    if (signed_area(corners) < 0) {
        std::ranges::reverse(corners);
    }
    if (polygon.surface.empty()) {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            polygon.surface.push_back({corners[0], corners[i - 1], corners[i]});
        }
    }
}

} // namespace

std::optional<Error> validate(const NavPolygon& polygon, const JoinTolerance& join) {
    const std::vector<Vec3>& corners = polygon.corners;
    if (!std::ranges::all_of(corners, [](Vec3 corner) { return is_finite(corner); }) ||
        !std::ranges::all_of(polygon.surface, [](const Triangle& triangle) {
            return is_finite(triangle.a + triangle.b + triangle.c);
        })) {
        return "a corner of the polygon is not finite";
    }
    const double area = signed_area(corners);
    if (area == 0) {
        return "the polygon has no area when seen from above";
    }
    const double tolerance = tolerance_at(max_abs(horizontal(corners[0])), join);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const GroundVec2 from = to_ground(corners[i]);
        const GroundVec2 side = to_ground(corners[(i + 1) % corners.size()]) - from;
        const GroundVec2 chord = to_ground(corners[(i + 2) % corners.size()]) - from;
        if (std::copysign(1.0, area) * perp_dot(side, chord) < -tolerance * glm::length(chord)) {
            return "the polygon is not convex when seen from above";
        }
    }
    return std::nullopt;
}

NavMesh::NavMesh(std::vector<NavPolygon> polygons, const JoinTolerance& join) {
    PG_ASSERT(join.horizontal >= 0 && join.vertical >= 0, "the join tolerance is not negative");
    std::erase_if(polygons, [&](const NavPolygon& polygon) { return validate(polygon, join).has_value(); });
    std::vector<Aabb> boxes;
    float farthest = 0;
    for (NavPolygon& polygon : polygons) {
        normalise(polygon);
        Aabb& box = boxes.emplace_back();
        std::uint64_t hash = polygon.area + 1U;
        for (const Vec3 corner : polygon.corners) {
            box.add(corner);
            hash = hash_point(hash, corner);
            farthest = std::max(farthest, max_abs(horizontal(corner)));
        }
        for (const Triangle& triangle : polygon.surface) {
            box.add(bounds(triangle));
        }
        polygons_.push_back({.first_triangle = static_cast<std::uint32_t>(surfaces_.size()),
                             .triangle_count = static_cast<std::uint32_t>(polygon.surface.size()),
                             .area = polygon.area,
                             .fingerprint = hash});
        surfaces_.insert(surfaces_.end(), polygon.surface.begin(), polygon.surface.end());
    }
    tolerance_ = tolerance_at(farthest, join);
    const Vec3 margin(tolerance_, join.vertical / 2, tolerance_);
    for (Aabb& box : boxes) {
        box = {box.min - margin, box.max + margin};
    }
    tree_.update(boxes);
    build_edges(polygons, join.vertical);
    weld_vertices();
    update_connectivity();

    by_fingerprint_.resize(size());
    std::iota(by_fingerprint_.begin(), by_fingerprint_.end(), 0);
    std::ranges::sort(by_fingerprint_, {}, [this](PolygonId id) { return fingerprint(id); });
}

std::span<const Triangle> NavMesh::surface(PolygonId id) const {
    PG_ASSERT(id < size(), "the polygon is in the mesh");
    return std::span(surfaces_).subspan(polygons_[id].first_triangle, polygons_[id].triangle_count);
}

std::uint32_t NavMesh::island(PolygonId id) const {
    PG_ASSERT(id < size(), "the polygon is in the mesh");
    return polygons_[id].island;
}

std::uint64_t NavMesh::fingerprint(PolygonId id) const {
    PG_ASSERT(id < size(), "the polygon is in the mesh");
    return polygons_[id].fingerprint;
}

Vec3 NavMesh::center(PolygonId id) const {
    PG_ASSERT(id < size(), "the polygon is in the mesh");

    DVec3 sum(0);
    for (const Edge& side : edges(id)) {
        sum += side.from;
    }
    return point_on(id, sum / static_cast<double>(edges(id).size()));
}

void NavMesh::set_shut(AreaId area, bool shut) {
    if (shut_[area] != shut) {
        shut_[area] = shut;
        update_connectivity();
    }
}

void NavMesh::set_links(std::span<const OffMeshLink> links, const NavExtents& extents) {
    const std::bitset<256> shut = std::exchange(shut_, {}); // A link may start or end in a door that opens later.
    links_.clear();
    for (const OffMeshLink& link : links) {
        const std::optional<NavPoint> from = nearest(link.from, extents);
        const std::optional<NavPoint> to = nearest(link.to, extents);
        if (from && to) {
            links_.push_back({*from, *to, link.leap});
        }
    }
    std::ranges::sort(links_, {}, [](const PlacedLink& link) {
        return std::tuple(link.from.polygon, link.from.at.x, link.from.at.z, link.to.at.x, link.to.at.z);
    });
    shut_ = shut;
    update_connectivity();
}

std::span<const NavMesh::PlacedLink> NavMesh::links_from(PolygonId id) const {
    return std::ranges::equal_range(links_, id, {}, [](const PlacedLink& link) { return link.from.polygon; });
}

void NavMesh::update_connectivity() {
    detail::DisjointSets islands(size());
    std::ranges::fill(touches_wall_, 0);
    fingerprint_ = 0;
    for (PolygonId id = 0; id < size(); ++id) {
        if (!is_open(id)) {
            continue;
        }
        fingerprint_ += fingerprint(id);
        const std::span<const Edge> ring = edges(id);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (is_open(ring[i].neighbour)) {
                islands.unite(id, ring[i].neighbour);
            } else {
                touches_wall_[ring[i].vertex] = touches_wall_[ring[(i + 1) % ring.size()].vertex] = 1;
            }
        }
        for (const PlacedLink& link : links_from(id)) {
            fingerprint_ += hash_point(hash_point(1, link.from.at), link.to.at);
            if (is_open(link.to.polygon)) {
                islands.unite(id, link.to.polygon);
            }
        }
    }
    for (PolygonId id = 0; id < size(); ++id) {
        polygons_[id].island = islands.find(id);
    }
}

bool NavMesh::has_open(std::uint64_t wanted) const {
    const auto found =
        std::ranges::lower_bound(by_fingerprint_, wanted, {}, [this](PolygonId id) { return fingerprint(id); });
    return found != by_fingerprint_.end() && fingerprint(*found) == wanted && is_open(*found);
}

} // namespace pg
