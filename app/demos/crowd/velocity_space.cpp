#include "app/demos/crowd/velocity_space.hpp"

#include "app/draw/clipping.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// An obstacle has no end. It is drawn out to this multiple of the speed limit.
constexpr float obstacle_reach = 1.7F;

/// The tangents of its rounded tip, from one leg to the other.
std::vector<VelocityHalfPlane> tangents_of(const VelocityObstacle& obstacle) {
    constexpr int per_side = 8;
    const Vec3 axis = unit_or(obstacle.cutoff_center - obstacle.apex, world_forward);
    std::vector<VelocityHalfPlane> tangents;
    for (const Vec3 leg : {obstacle.left_leg, obstacle.right_leg}) {
        const Vec3 inwards = unit_or(across(axis, leg), axis);
        for (int i = 0; i <= per_side; ++i) {
            const Vec3 normal = unit_or(glm::mix(inwards, axis, static_cast<float>(i) / per_side), axis);
            tangents.push_back({obstacle.cutoff_center - normal * obstacle.cutoff_radius, normal});
        }
    }
    return tangents;
}

} // namespace

bool leads_into(const VelocityObstacle& obstacle, Vec3 velocity) {
    const Vec3 relative = velocity - obstacle.apex;
    const Vec3 center = obstacle.cutoff_center - obstacle.apex;
    const float nearest =
        std::clamp(glm::dot(center, relative) / std::max(length_squared(relative), 1e-20F), 0.0F, 1.0F);
    return glm::distance(relative * nearest, center) < obstacle.cutoff_radius;
}

std::vector<Vec3> VelocitySpace::region(float speed, std::span<const VelocityHalfPlane> limits) const {
    constexpr int sides = 48;
    std::vector<Vec3> corners;
    corners.reserve(sides);
    for (int i = 0; i < sides; ++i) {
        corners.push_back(direction_of(2 * pi * static_cast<float>(i) / sides) * speed);
    }
    for (const VelocityHalfPlane& limit : limits) {
        corners =
            clipped_polygon(corners, [&](Vec3 velocity) { return glm::dot(limit.point - velocity, limit.normal); });
    }
    std::ranges::transform(corners, corners.begin(), [this](Vec3 velocity) { return place_of(velocity); });
    return corners;
}

void VelocitySpace::draw_velocity(const Sketch& sketch, Vec3 velocity, Color color, float width) const {
    sketch.on_top([&] {
        sketch.arrow(feet_, place_of(velocity), faded(colors::ink, 0.7F * color.a), width + 2.5F);
        sketch.arrow(feet_, place_of(velocity), color, width);
    });
}

void VelocitySpace::draw_speed_limit(const Sketch& sketch, Color color) const {
    sketch.circle(feet_, world_up, max_speed_ * seconds_, color, 1.5F);
}

void VelocitySpace::draw_obstacle(const Sketch& sketch, const VelocityObstacle& obstacle, float emphasis) const {
    const std::vector<Vec3> corners = region(obstacle_reach * max_speed_, tangents_of(obstacle));
    sketch.polygon(corners, {.fill = faded(colors::rejected, 0.42F * emphasis)});
    const auto is_on_rim = [this](Vec3 place) {
        return glm::distance(place, feet_) > 0.99F * obstacle_reach * max_speed_ * seconds_;
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (const Vec3 next = corners[(i + 1) % corners.size()]; !is_on_rim((corners[i] + next) / 2.0F)) {
            sketch.line(corners[i], next, faded(colors::rejected, emphasis), 1 + 2 * emphasis);
        }
    }
}

void VelocitySpace::draw_limit(const Sketch& sketch, const VelocityHalfPlane& limit, Color color, float width) const {
    const float offset = glm::dot(limit.point, limit.normal);
    const float reach = 1.2F * max_speed_;
    if (std::abs(offset) >= reach) {
        return;
    }
    const float half_chord = std::sqrt(squared(reach) - squared(offset));
    const Vec3 along = glm::cross(limit.normal, world_up) * half_chord;
    sketch.line(place_of(limit.normal * offset - along), place_of(limit.normal * offset + along), color, width);
}

void VelocitySpace::draw_forbidden(const Sketch& sketch, const VelocityHalfPlane& limit) const {
    sketch.polygon(region(max_speed_, std::array{VelocityHalfPlane{limit.point, -limit.normal}}),
                   {.fill = faded(colors::rejected, 0.34F)});
}

void VelocitySpace::draw_allowed(const Sketch& sketch, std::span<const VelocityHalfPlane> limits) const {
    sketch.polygon(region(max_speed_, limits), {faded(colors::candidate, 0.3F), colors::candidate, 2});
}

} // namespace pg::app
