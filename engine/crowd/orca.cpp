#include "engine/crowd/detail/orca.hpp"

namespace pg::detail {
namespace {

/// In metres a second. A half-plane that is missed by less counts as met.
constexpr double velocity_tolerance = 1e-9;

/// The point of a half-plane's boundary that is nearest to `preferred`, within the speed and the earlier half-planes.
std::optional<GroundVec2> nearest_on_boundary(const HalfPlane& plane, std::span<const HalfPlane> earlier,
                                              GroundVec2 preferred, double max_speed) {
    if (std::abs(plane.offset) > max_speed) {
        return std::nullopt;
    }
    const GroundVec2 foot = plane.normal * plane.offset;
    const GroundVec2 along = left_of(plane.normal);
    double high = std::sqrt(squared(max_speed) - squared(plane.offset));
    double low = -high;
    for (const HalfPlane& other : earlier) {
        const double slope = glm::dot(along, other.normal);
        const double needed = other.offset - glm::dot(foot, other.normal) - velocity_tolerance;
        if (slope > 0) {
            low = std::max(low, needed / slope);
        } else if (slope < 0) {
            high = std::min(high, needed / slope);
        } else if (needed > 0) {
            return std::nullopt;
        }
    }
    if (low > high) {
        return std::nullopt;
    }
    return foot + along * std::clamp(glm::dot(preferred, along), low, high);
}

} // namespace

CollisionCone::CollisionCone(GroundVec2 offset, double radius, double seconds) : horizon(seconds) {
    const double distance = glm::length(offset);
    const GroundVec2 axis = offset / distance;
    const double sine = std::min(radius / distance, 1.0);
    const double cosine = std::sqrt(1 - sine * sine);
    left_leg = axis * cosine + left_of(axis) * sine;
    right_leg = axis * cosine - left_of(axis) * sine;
    cutoff_center = offset / horizon;
    cutoff_radius = std::min(radius, distance) / horizon;
}

HalfPlane CollisionCone::nearest_leg(GroundVec2 velocity) const {
    return {perp_dot(cutoff_center, velocity) > 0 ? left_of(left_leg) : -left_of(right_leg), 0};
}

HalfPlane CollisionCone::nearest_tangent(GroundVec2 velocity) const {
    const GroundVec2 from_center = velocity - cutoff_center;
    if (glm::dot(from_center, left_leg) >= 0 || glm::dot(from_center, right_leg) >= 0) {
        return nearest_leg(velocity);
    }
    const GroundVec2 normal = direction_of(from_center);
    return {normal, glm::dot(cutoff_center, normal) + cutoff_radius};
}

HalfPlane orca_half_plane(const CollisionCone& cone, GroundVec2 own, GroundVec2 other, double share) {
    const HalfPlane tangent = cone.nearest_tangent(own - other);
    const double change = tangent.offset - glm::dot(own - other, tangent.normal);
    return {tangent.normal, std::min(glm::dot(own, tangent.normal) + share * change, 0.0)};
}

GroundVec2 nearest_allowed(HalfPlanes& planes, GroundVec2 preferred, double max_speed) {
    constexpr int max_retreats = 6;
    GroundVec2 velocity = at_most(preferred, max_speed);
    for (std::size_t index = 0; index < planes.size(); ++index) {
        HalfPlane& plane = planes[index];
        for (int retreats = 0; glm::dot(velocity, plane.normal) < plane.offset - velocity_tolerance; ++retreats) {
            if (const auto found = nearest_on_boundary(plane, {planes.begin(), index}, preferred, max_speed)) {
                velocity = *found;
                break;
            }
            const double met = glm::dot(velocity, plane.normal);
            plane.offset = retreats < max_retreats ? met + (plane.offset - met) * 0.7 : met;
        }
    }
    return velocity;
}

} // namespace pg::detail
