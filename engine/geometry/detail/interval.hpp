#pragma once

#include "engine/geometry/math.hpp"

namespace pg::detail {

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// The values of t for which a point moving as `start + t * velocity` is inside something. All of them by default.
struct Interval {
    double enter = -forever;
    double leave = forever;

    [[nodiscard]] bool empty() const { return enter > leave; }
    [[nodiscard]] bool contains(double t) const { return enter <= t && t <= leave; }
};

inline constexpr Interval never{forever, -forever};

[[nodiscard]] inline Interval common(const Interval& a, const Interval& b) {
    return {std::max(a.enter, b.enter), std::min(a.leave, b.leave)};
}

/// Between `low` and `high` on one axis.
[[nodiscard]] inline Interval within_slab(double start, double velocity, double low, double high) {
    if (velocity == 0) {
        return low <= start && start <= high ? Interval{} : never;
    }
    const double at_low = (low - start) / velocity;
    const double at_high = (high - start) / velocity;
    return velocity > 0 ? Interval{at_low, at_high} : Interval{at_high, at_low};
}

/// Between `low` and `high` on all three axes.
[[nodiscard]] inline Interval within_box(const DVec3& start, const DVec3& velocity, const DVec3& low,
                                         const DVec3& high) {
    Interval inside;
    for (int axis = 0; axis < 3; ++axis) {
        inside = common(inside, within_slab(start[axis], velocity[axis], low[axis], high[axis]));
    }
    return inside;
}

/// Within `radius` of the origin. Works from the point of closest approach: the textbook discriminant subtracts two
/// huge numbers when the start is far away.
[[nodiscard]] inline Interval within_radius(const DVec3& start, const DVec3& velocity, double radius) {
    const double speed_squared = length_squared(velocity);
    if (speed_squared == 0) {
        return length_squared(start) <= squared(radius) ? Interval{} : never;
    }
    const double closest = -glm::dot(start, velocity) / speed_squared;
    const double half_chord_squared = squared(radius) - length_squared(start + velocity * closest);
    if (half_chord_squared < 0) {
        return never;
    }
    const double half = std::sqrt(half_chord_squared / speed_squared);
    return {closest - half, closest + half};
}

/// Within `radius` of the line through the origin along `axis`, which must not be zero. Cross products keep a velocity
/// that is parallel to the axis exactly parallel, where a projection would leave noise.
[[nodiscard]] inline Interval within_tube(const DVec3& start, const DVec3& velocity, const DVec3& axis, double radius) {
    return within_radius(glm::cross(start, axis), glm::cross(velocity, axis), radius * glm::length(axis));
}

} // namespace pg::detail
