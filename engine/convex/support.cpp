#include "engine/convex/detail/box_pair.hpp"

namespace pg::detail {
namespace {

DVec3 farthest(const SegmentD& core, const DVec3& direction) {
    return glm::dot(core.b - core.a, direction) > 0 ? core.b : core.a;
}

DVec3 farthest(const TriangleD& triangle, const DVec3& direction) {
    return farthest(SegmentD{farthest(triangle.edge(0), direction), triangle.corners[2]}, direction);
}

DVec3 farthest(const BoxD& box, const DVec3& direction) {
    return box.to_world(corner_towards(box, direction * box.axes));
}

DVec3 farthest(const CylinderD& cylinder, const DVec3& direction) {
    // Two cross products stay perpendicular to the axis, even for a direction that is nearly parallel to it.
    const DVec3 outwards = glm::cross(glm::cross(cylinder.axis, direction), cylinder.axis);
    return farthest(cylinder.ends, direction) + unit_or(outwards, DVec3(0)) * cylinder.radius;
}

DVec3 farthest(const HullD& placed, const DVec3& direction) {
    return placed.origin + placed.axes * DVec3(placed.hull->farthest_point(direction * placed.axes));
}

DVec3 farthest(const SupportMapD& shape, const DVec3& direction) {
    return shape.origin + shape.axes * shape.local_support(shape.shape, direction * shape.axes);
}

double size_of(const SupportMapD& shape) {
    const DVec3 diagonal = glm::normalize(DVec3(1));
    return glm::distance(farthest(shape, diagonal), farthest(shape, -diagonal));
}

bool is_perpendicular(const DVec3& edge, const DVec3& direction) {
    return squared(glm::dot(edge, direction)) <= squared(tolerance::parallel) * length_squared(edge);
}

/// The kind of feature, from how many edges of the supporting corner are perpendicular to the direction.
Feature::Kind kind_with(std::ptrdiff_t perpendicular_edges) {
    return std::array{Feature::Kind::corner, Feature::Kind::edge,
                      Feature::Kind::face}[static_cast<std::size_t>(std::min<std::ptrdiff_t>(perpendicular_edges, 2))];
}

Feature feature_of(const SegmentD& /*core*/, const DVec3& /*direction*/) { return {}; }

Feature feature_of(const TriangleD& triangle, const DVec3& direction) {
    const auto top = static_cast<std::uint8_t>(std::ranges::find(triangle.corners, farthest(triangle, direction)) -
                                               triangle.corners.begin());
    const auto before = static_cast<std::uint8_t>((top + 2) % 3);
    const bool next_is_flat = is_perpendicular(triangle.edge(top).b - triangle.edge(top).a, direction);
    const bool previous_is_flat = is_perpendicular(triangle.edge(before).b - triangle.edge(before).a, direction);
    return next_is_flat && previous_is_flat
               ? Feature{}
               : Feature{kind_with(next_is_flat || previous_is_flat ? 1 : 0), previous_is_flat ? before : top};
}

Feature feature_of(const BoxD& box, const DVec3& direction) {
    return {kind_with(std::ranges::count_if(std::array{box.axes[0], box.axes[1], box.axes[2]},
                                            [&](const DVec3& axis) { return is_perpendicular(axis, direction); }))};
}

Feature feature_of(const CylinderD& cylinder, const DVec3& direction) {
    const bool is_cap = glm::length(glm::cross(cylinder.axis, direction)) <= tolerance::parallel;
    return {is_cap || is_perpendicular(cylinder.axis, direction) ? Feature::Kind::face : Feature::Kind::edge};
}

Feature feature_of(const HullD& placed, const DVec3& direction) {
    const std::vector<Vec3>& corners = placed.hull->mesh().vertices;
    const std::uint32_t top = placed.hull->farthest_corner(direction * placed.axes);
    return {kind_with(std::ranges::count_if(placed.hull->neighbours(top), [&](std::uint32_t other) {
        return is_perpendicular(placed.axes * (DVec3(corners[other]) - DVec3(corners[top])), direction);
    }))};
}

/// As the direction tilts, the support point stays on a corner, moves along an edge, or moves both ways over a face.
Feature feature_of(const SupportMapD& shape, const DVec3& direction) {
    const auto movement = [&](const DVec3& tilt) {
        return farthest(shape, direction + tilt * tolerance::small_angle) -
               farthest(shape, direction - tilt * tolerance::small_angle);
    };
    const DVec3 tangent = any_perpendicular(direction);
    const DVec3 one = movement(tangent);
    const DVec3 other = movement(glm::cross(direction, tangent));
    const double longer = std::max(glm::length(one), glm::length(other));
    const double negligible = 10 * squared(tolerance::small_angle) * size_of(shape);
    if (longer <= negligible) {
        return {Feature::Kind::corner};
    }
    return {glm::length(glm::cross(one, other)) <= negligible * longer ? Feature::Kind::edge : Feature::Kind::face};
}

DVec3 center_of_core(const SegmentD& core) { return (core.a + core.b) * 0.5; }
DVec3 center_of_core(const TriangleD& triangle) {
    return (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3.0;
}
DVec3 center_of_core(const BoxD& box) { return box.center(); }
DVec3 center_of_core(const CylinderD& cylinder) { return center_of_core(cylinder.ends); }
DVec3 center_of_core(const HullD& placed) { return placed.origin + placed.axes * placed.hull->centroid(); }
DVec3 center_of_core(const SupportMapD& shape) { return shape.origin; }

} // namespace

ConvexD::ConvexD(const Cylinder& cylinder)
    : core_(CylinderD{
          {cylinder.a, cylinder.b}, unit_or(DVec3(cylinder.b) - DVec3(cylinder.a), DVec3(world_up)), cylinder.radius}) {
}

DVec3 ConvexD::support(const DVec3& direction) const {
    return shift_ + std::visit([&](const auto& core) { return farthest(core, direction); }, core_);
}

Feature ConvexD::supporting_feature(const DVec3& direction) const {
    return std::visit([&](const auto& core) { return feature_of(core, direction); }, core_);
}

DVec3 ConvexD::center() const {
    return shift_ + std::visit([](const auto& core) { return center_of_core(core); }, core_);
}

double ConvexD::curvature_radius() const {
    if (const auto* shape = std::get_if<SupportMapD>(&core_)) {
        return size_of(*shape);
    }
    return cylinder() != nullptr ? cylinder()->radius : 0;
}

CenteredBox box_around(const ConvexD& convex) {
    if (const BoxD* oriented = convex.box()) {
        const DMat3 reach(magnitudes(oriented->axes[0]), magnitudes(oriented->axes[1]), magnitudes(oriented->axes[2]));
        return {convex.center(), reach * ((oriented->high - oriented->low) * 0.5)};
    }
    CenteredBox box;
    for (int axis = 0; axis < 3; ++axis) {
        const double high = convex.support(DMat3(1)[axis])[axis];
        const double low = convex.support(-DMat3(1)[axis])[axis];
        box.center[axis] = (high + low) / 2;
        box.half_size[axis] = (high - low) / 2;
    }
    return box;
}

} // namespace pg::detail
