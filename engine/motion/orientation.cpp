#include "engine/motion/orientation.hpp"

#include "engine/core/assert.hpp"
#include "engine/geometry/tolerances.hpp"

namespace pg {
namespace {

/// The rotation that faces along the unit vector `forward`. If that is parallel to `up`, the roll is undefined, so the
/// right-hand axis is kept as near to `right` as it can be.
Quat facing(const DVec3& forward, Vec3 up, const DVec3& right) {
    DVec3 side = glm::cross(forward, unit_or(DVec3(up), DVec3(world_up)));
    if (glm::length(side) < tolerance::parallel) {
        side = across(right, forward);
    }
    side = glm::length(side) < tolerance::parallel ? any_perpendicular(forward) : glm::normalize(side);
    return glm::quat_cast(DMat3(side, glm::cross(side, forward), -forward));
}

/// The same angle, wrapped to lie from -pi to pi. A half turn is always +pi, whichever way it was rounded.
double wrap_angle(double angle) {
    const double wrapped = std::remainder(angle, 2 * std::numbers::pi);
    return wrapped < tolerance::parallel - std::numbers::pi ? std::numbers::pi : wrapped;
}

} // namespace

Quat look_along(Vec3 direction, Vec3 up) { return orient_along(no_rotation, direction, up); }

Quat look_at(Vec3 eye, Vec3 target, Vec3 up) { return look_along(target - eye, up); }

Quat orient_along(Quat current, Vec3 motion, Vec3 up) {
    PG_ASSERT(is_finite(current) && is_finite(motion) && is_finite(up), "the rotation and the directions are finite");
    return motion == Vec3(0) ? current : facing(glm::normalize(DVec3(motion)), up, current * world_right);
}

Mat4 view_matrix(Vec3 eye, Quat rotation) {
    PG_ASSERT(is_finite(eye) && is_finite(rotation), "the position and the rotation are finite");
    const DMat3 inverse = glm::transpose(rotation_matrix(rotation));
    Mat4 view{glm::mat3(inverse)};
    view[3] = Vec4(inverse * -DVec3(eye), 1);
    return view;
}

float angle_between(Quat a, Quat b) {
    PG_ASSERT(is_finite(a) && is_finite(b), "both rotations are finite");
    const glm::dquat turn = glm::dquat(b) * glm::conjugate(glm::dquat(a));
    return static_cast<float>(2 * std::atan2(glm::length(DVec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

Quat turn_to(Quat current, Quat goal, float max_angle) {
    PG_ASSERT(!std::isnan(max_angle), "max_angle is a number");
    const float step = std::max(max_angle, 0.0F);
    if (angle_between(current, goal) <= step) {
        return goal;
    }
    const Quat turn = goal * glm::conjugate(current);
    const Vec3 axis = unit_or(Vec3(turn.x, turn.y, turn.z), world_up);
    return glm::normalize(glm::angleAxis(turn.w < 0 ? -step : step, axis) * current);
}

Quat turn_to(Quat current, Vec3 direction, float max_angle, Vec3 up) {
    PG_ASSERT(!std::isnan(max_angle), "max_angle is a number");
    if (direction == Vec3(0)) {
        return current;
    }
    const Quat goal = orient_along(current, direction, up);
    const DVec3 axis = unit_or(DVec3(up), DVec3(world_up));
    const DMat3 from = rotation_matrix(current);
    if (std::abs(glm::dot(from[0], axis)) > tolerance::small_angle || glm::dot(from[1], axis) < -tolerance::parallel) {
        return turn_to(current, goal, max_angle); // It is rolled or upside down, and slerp also rights it.
    }
    // Yaw and pitch are about perpendicular axes, so the whole angular speed is the hypotenuse of the two.
    const DMat3 to = rotation_matrix(goal);
    const auto pitch_of = [&](const DMat3& axes) {
        return std::atan2(-glm::dot(axes[2], axis), glm::dot(axes[1], axis));
    };
    const double yaw = wrap_angle(std::atan2(glm::dot(glm::cross(from[0], to[0]), axis), glm::dot(from[0], to[0])));
    const double pitch = pitch_of(to) - pitch_of(from);
    const double remaining = std::hypot(yaw, pitch);
    const double step = std::max(max_angle, 0.0F);
    if (remaining <= step) {
        return turn_to(current, goal, max_angle);
    }
    const double fraction = step / remaining;
    return glm::normalize(glm::angleAxis(yaw * fraction, axis) * glm::dquat(current) *
                          glm::angleAxis(pitch * fraction, DVec3(world_right)));
}

float turn_to(float heading, float goal, float max_angle) {
    PG_ASSERT(std::isfinite(heading) && std::isfinite(goal) && !std::isnan(max_angle),
              "the headings are finite, and max_angle is a number");
    const double remaining = wrap_angle(static_cast<double>(goal) - heading);
    const double step = std::max(max_angle, 0.0F);
    const double turned = std::abs(remaining) <= step ? goal : heading + std::copysign(step, remaining);
    return static_cast<float>(wrap_angle(turned));
}

float heading_of(Vec3 direction) {
    PG_ASSERT(is_finite(direction), "the direction is finite");
    return direction.x == 0 && direction.z == 0 ? 0 : std::atan2(-direction.x, -direction.z);
}

Vec3 direction_of(float heading) {
    PG_ASSERT(std::isfinite(heading), "the heading is finite");
    return {-std::sin(heading), 0, -std::cos(heading)};
}

} // namespace pg
