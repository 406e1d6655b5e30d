#include "engine/navigation/nav_mesh.hpp"

#include "engine/core/assert.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/navigation/detail/ground_plane.hpp"

#include <utility>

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
float tolerance_at(float farthest, const JoinTolerance& join) {
    return std::max(join.horizontal, 4 * std::numeric_limits<float>::epsilon() * farthest);
}

std::optional<Error> validate_normalised(const NavPolygon& polygon, const JoinTolerance& join) {
    const std::vector<Vec3>& corners = polygon.corners;
    if (!std::ranges::all_of(corners, [](Vec3 corner) { return is_finite(corner); }) ||
        !std::ranges::all_of(polygon.surface, [](const Triangle& triangle) {
            return is_finite(triangle.a + triangle.b + triangle.c);
        })) {
        return "a corner of the polygon is not finite";
    }
    if (signed_area(corners) <= 0) {
        return "the polygon has no area when seen from above";
    }
    const double tolerance = tolerance_at(max_abs(horizontal(corners[0])), join);
    GroundVec2 before = to_ground(corners[corners.size() - 2]);
    GroundVec2 corner = to_ground(corners.back());
    for (const Vec3 next : corners) {
        const GroundVec2 chord = to_ground(next) - before;
        if (const double turn = perp_dot(corner - before, chord); turn < 0 && -turn > tolerance * glm::length(chord)) {
            return "the polygon is not convex when seen from above";
        }
        before = std::exchange(corner, to_ground(next));
    }
    return std::nullopt;
}

} // namespace

void normalise(NavPolygon& polygon) {
    std::vector<Vec3>& corners = polygon.corners;
    const auto repeats = std::ranges::unique(corners, {}, to_ground);
    corners.erase(repeats.begin(), repeats.end());
    if (corners.size() > 1 && to_ground(corners.front()) == to_ground(corners.back())) {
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

std::optional<Error> validate(NavPolygon polygon, const JoinTolerance& join) {
    normalise(polygon);
    return validate_normalised(polygon, join);
}

NavMesh::NavMesh(std::vector<NavPolygon> polygons, const JoinTolerance& join) : join_(join) {
    PG_ASSERT(join.horizontal >= 0 && join.vertical >= 0, "the join tolerance is not negative");
    polygons_.reserve(polygons.size());
    polygon_sources_.reserve(polygons.size());
    replace({}, std::move(polygons));
}

std::span<const Vec3> NavMesh::corners(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");
    return corners_[polygon_sources_[id].corners];
}

std::span<const Triangle> NavMesh::surface(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");
    return surfaces_[polygons_[id].surface];
}

const Aabb& NavMesh::bounds(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");
    return polygon_sources_[id].bounds;
}

std::uint32_t NavMesh::island(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");
    return islands_.of(id);
}

std::uint64_t NavMesh::fingerprint(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");
    return polygons_[id].fingerprint;
}

Vec3 NavMesh::center(PolygonId id) const {
    PG_ASSERT(has(id), "the polygon is in the mesh");

    DVec3 sum(0);
    for (const Edge& side : edges(id)) {
        sum += side.from;
    }
    return point_on(id, sum / static_cast<double>(edges(id).size()));
}

PolygonId NavMesh::add_polygon(const NavPolygon& polygon) {
    if (free_ids_.empty()) {
        free_ids_.push_back(size());
        polygons_.emplace_back();
        is_open_.push_back(0);
        polygon_sources_.emplace_back();
    }
    const PolygonId id = free_ids_.back();
    free_ids_.pop_back();

    Aabb box;
    std::uint64_t hash = polygon.area;
    for (const Vec3 corner : polygon.corners) {
        box.add(corner);
        hash = detail::hash_floats(hash, {corner.x, corner.y, corner.z});
    }
    const float tolerance = tolerance_at(std::max(max_abs(horizontal(box.min)), max_abs(horizontal(box.max))), join_);
    for (const Triangle& triangle : polygon.surface) {
        box.add(pg::bounds(triangle));
    }
    const Vec3 margin(tolerance, join_.vertical / 2, tolerance);
    std::vector<PolygonId>& same_area = by_area_[polygon.area];
    polygons_[id] = {.surface = surfaces_.add(polygon.surface), .area = polygon.area, .fingerprint = hash};
    polygon_sources_[id] = {corners_.add(polygon.corners),
                            {box.min - margin, box.max + margin},
                            tolerance,
                            static_cast<std::uint32_t>(same_area.size())};
    same_area.push_back(id);
    tolerance_ = std::max<double>(tolerance_, tolerance);
    return id;
}

void NavMesh::remove_polygon(PolygonId id, Change& change) {
    set_open(id, false, change);
    std::vector<PolygonId>& same_area = by_area_[area(id)];
    const std::uint32_t place = polygon_sources_[id].place_in_area;
    same_area[place] = same_area.back();
    polygon_sources_[same_area.back()].place_in_area = place;
    same_area.pop_back();

    tree_.set(id, {});
    edges_.release(polygons_[id].edges);
    surfaces_.release(polygons_[id].surface);
    corners_.release(polygon_sources_[id].corners);
    change.others.push_back(id);
}

void NavMesh::replace(std::span<const PolygonId> removed, std::vector<NavPolygon> added, const NavExtents& extents) {
    PG_ASSERT(std::ranges::all_of(removed, [this](PolygonId id) { return has(id); }), "the polygons are in the mesh");
    if (removed.empty() && added.empty()) {
        return;
    }
    Change change;
    std::vector<OffMeshLink> unplaced;
    std::vector<PolygonId> bereft;
    for (const PolygonId id : removed) {
        const std::vector<LinkId> own = links_at(id);
        for (const LinkId link_id : own) {
            unplaced.push_back(link(link_id).unplaced());
        }
        change_links(own, {}, change);
        for (const Edge& side : edges(id)) {
            bereft.push_back(side.neighbour);
        }
        remove_polygon(id, change);
    }
    std::erase_if(bereft, [this](PolygonId id) { return !has(id); });

    const bool was_empty = polygons_.empty();
    std::vector<PolygonId> ids;
    std::vector<detail::DynamicTree::Item> boxes;
    for (NavPolygon& polygon : added) {
        normalise(polygon);
        if (!validate_normalised(polygon, join_)) {
            ids.push_back(add_polygon(polygon));
            boxes.push_back({ids.back(), bounds(ids.back())});
        }
    }
    if (was_empty) {
        tree_ = detail::DynamicTree(boxes);
    } else {
        for (const auto& [id, box] : boxes) {
            tree_.set(id, box);
        }
    }
    islands_.resize(size());
    for (const PolygonId id : ids) {
        set_open(id, !shut_[area(id)], change);
    }
    const std::vector<PolygonId> rejoined = join(ids, std::move(bereft));
    change.others.insert(change.others.end(), rejoined.begin(), rejoined.end());
    // Until the join, an edge could still name a removed polygon.
    free_ids_.insert(free_ids_.end(), removed.begin(), removed.end());

    change_links({}, place(unplaced, extents), change);
    finish(std::move(change));
}

void NavMesh::set_open(PolygonId id, bool open, Change& change) {
    if (is_open(id) == open) {
        return;
    }
    fingerprint_ -= share_of_fingerprint(id);
    is_open_[id] = open ? 1 : 0;
    fingerprint_ += share_of_fingerprint(id);
    if (open) {
        change.joined.push_back(id);
    } else {
        islands_.remove(id);
        append_neighbours(id, change.parted);
        change.others.push_back(id);
    }
}

void NavMesh::set_shut(AreaId area, bool shut) {
    if (shut_[area] == shut) {
        return;
    }
    shut_[area] = shut;
    shut_mask_ ^= area < std::numeric_limits<AreaMask>::digits ? AreaMask{1} << area : 0;
    const std::uint64_t share = detail::hash_word(0, area);
    fingerprint_ = shut ? fingerprint_ + share : fingerprint_ - share;
    Change change;
    for (const PolygonId id : by_area_[area]) {
        set_open(id, !shut, change);
    }
    for (const PolygonId id : by_area_[area]) {
        mark_wall_vertices(id);
    }
    finish(std::move(change));
}

void NavMesh::append_neighbours(PolygonId id, std::vector<PolygonId>& neighbours) const {
    const auto append = [&](PolygonId other) {
        if (is_open(other)) {
            neighbours.push_back(other);
        }
    };
    for (const Edge& side : edges(id)) {
        append(side.neighbour);
    }
    for (const PlacedLink& own : links_from(id)) {
        append(own.to.polygon);
    }
    std::ranges::for_each(polygon_sources_[id].linked_from, append);
}

void NavMesh::finish(Change change) {
    std::vector<PolygonId> touched = std::move(change.others);
    for (std::vector<PolygonId>* list : {&change.joined, &change.parted}) {
        touched.insert(touched.end(), list->begin(), list->end());
        std::erase_if(*list, [this](PolygonId id) { return !is_open(id); });
    }
    std::vector<PolygonId> neighbours;
    islands_.update(change.joined, std::move(change.parted), [&](PolygonId id) {
        neighbours.clear();
        append_neighbours(id, neighbours);
        return std::span<const PolygonId>(neighbours);
    });

    std::uint64_t outcome = fingerprint_;
    for (const PolygonId id : touched) {
        outcome = detail::hash_word(outcome, polygons_[id].fingerprint + id);
    }
    constexpr std::size_t least_logged = 256;
    log_.record(std::move(touched), outcome, least_logged + size());
}

} // namespace pg
