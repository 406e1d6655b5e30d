#include "engine/motion/orientation.hpp"

#include "engine/geometry/tolerances.hpp"

namespace pg {
namespace {

/// Faces along the unit vector `forward`. Where that is parallel to `up`, the right-hand side is kept near `right`.
Quat facing(const DVec3& forward, Vec3 up, const DVec3& right) {
    DVec3 side = glm::cross(forward, unit_or(DVec3(up), DVec3(world_up)));
    if (glm::length(side) < tolerance::parallel) {
        side = across(right, forward);
    }
    side = glm::length(side) < tolerance::parallel ? any_perpendicular(forward) : glm::normalize(side);
    return glm::quat_cast(DMat3(side, glm::cross(side, forward), -forward));
}

/// The shorter way round, from -pi to pi. A half turn is +pi, whichever side of it rounding falls on.
double shorter_way(double angle) {
    const double wrapped = std::remainder(angle, 2 * std::numbers::pi);
    return wrapped < tolerance::parallel - std::numbers::pi ? std::numbers::pi : wrapped;
}

} // namespace

Quat look_along(Vec3 direction, Vec3 up) { return orient_along(no_rotation, direction, up); }

Quat look_at(Vec3 eye, Vec3 target, Vec3 up) { return look_along(target - eye, up); }

Quat orient_along(Quat current, Vec3 motion, Vec3 up) {
    return motion == Vec3(0) ? current : facing(glm::normalize(DVec3(motion)), up, current * world_right);
}

Mat4 view_matrix(Vec3 eye, Quat rotation) {
    const DMat3 inverse = glm::transpose(rotation_matrix(rotation));
    Mat4 view{glm::mat3(inverse)};
    view[3] = Vec4(inverse * -DVec3(eye), 1);
    return view;
}

Mat4 view_matrix(Vec3 eye, Vec3 target, Vec3 up) { return view_matrix(eye, look_at(eye, target, up)); }

float angle_between(Quat a, Quat b) {
    const glm::dquat turn = glm::dquat(b) * glm::conjugate(glm::dquat(a));
    return static_cast<float>(2 * std::atan2(glm::length(DVec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

Quat turn_to(Quat current, Quat goal, float max_angle) {
    const float step = std::max(max_angle, 0.0F);
    if (angle_between(current, goal) <= step) {
        return goal;
    }
    const Quat turn = goal * glm::conjugate(current);
    const Vec3 axis = unit_or(Vec3(turn.x, turn.y, turn.z), world_up);
    return glm::normalize(glm::angleAxis(turn.w < 0 ? -step : step, axis) * current);
}

Quat turn_to(Quat current, Vec3 direction, float max_angle, Vec3 up) {
    if (direction == Vec3(0)) {
        return current;
    }
    const Quat goal = orient_along(current, direction, up);
    const DVec3 axis = unit_or(DVec3(up), DVec3(world_up));
    const DMat3 from = rotation_matrix(current);
    if (std::abs(glm::dot(from[0], axis)) > tolerance::level || glm::dot(from[1], axis) < -tolerance::parallel) {
        return turn_to(current, goal, max_angle); // Rolled or upside down: level out by the direct turn.
    }
    // Yaw and pitch turn about axes at right angles, so their rates add like the sides of a right triangle.
    const DMat3 to = rotation_matrix(goal);
    const auto pitch_of = [&](const DMat3& axes) {
        return std::atan2(-glm::dot(axes[2], axis), glm::dot(axes[1], axis));
    };
    const double yaw = shorter_way(std::atan2(glm::dot(glm::cross(from[0], to[0]), axis), glm::dot(from[0], to[0])));
    const double pitch = pitch_of(to) - pitch_of(from);
    const double whole = std::hypot(yaw, pitch);
    const double step = std::max(max_angle, 0.0F);
    if (whole <= step) {
        return turn_to(current, goal, max_angle);
    }
    const double share = step / whole;
    return glm::normalize(glm::angleAxis(yaw * share, axis) * glm::dquat(current) *
                          glm::angleAxis(pitch * share, DVec3(world_right)));
}

float turn_to(float heading, float goal, float max_angle) {
    const double whole = shorter_way(static_cast<double>(goal) - heading);
    const double step = std::max(max_angle, 0.0F);
    const double turned = std::abs(whole) <= step ? goal : heading + std::copysign(step, whole);
    return static_cast<float>(shorter_way(turned));
}

float heading_of(Vec3 direction) {
    return direction.x == 0 && direction.z == 0 ? 0 : std::atan2(-direction.x, -direction.z);
}

Vec3 direction_of(float heading) { return {-std::sin(heading), 0, -std::cos(heading)}; }

} // namespace pg
