#pragma once

#include "engine/geometry/shapes.hpp"
#include "engine/geometry/tolerances.hpp"

namespace pg::detail {

/// Interval bounds on a packet of rays: a box whose minimum and maximum each move at their own velocity, and which
/// holds every ray. No ray's speed is below 1, so the bundle enters a box no later than any of its rays.
struct RayBundle {
    Aabb origins;
    /// One over the least and the greatest velocity on each axis. Those are widened against rounding.
    Vec3 low_rates{0};
    Vec3 high_rates{0};
    float limit = infinity;

    RayBundle() = default;
    RayBundle(const Aabb& starts, const Aabb& velocities, float longest) : origins(starts), limit(longest) {
        const auto padded_rate = [](float speed, float outwards) {
            constexpr float least_speed = 1e-30F;
            return 1 / (speed + outwards * (2 * tolerance::box_padding * std::abs(speed) + least_speed));
        };
        for (int axis = 0; axis < 3; ++axis) {
            low_rates[axis] = padded_rate(velocities.min[axis], -1);
            high_rates[axis] = padded_rate(velocities.max[axis], 1);
        }
    }

    [[nodiscard]] RayBundle thickened(Vec3 thickness) const {
        RayBundle thick = *this;
        thickness += tolerance::box_padding * glm::max(-origins.min, origins.max);
        thick.origins = {origins.min - thickness, origins.max + thickness};
        return thick;
    }
};

} // namespace pg::detail
