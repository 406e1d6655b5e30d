#pragma once

#include "engine/geometry/math.hpp"

#include <span>
#include <vector>

namespace pg::app {

/// The part of a convex polygon where `height(point)` is not positive: one round of Sutherland-Hodgman clipping.
[[nodiscard]] std::vector<Vec3> clipped_polygon(std::span<const Vec3> corners, auto height) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[(i + 1) % corners.size()];
        if (height(from) <= 0) {
            kept.push_back(from);
        }
        if ((height(from) <= 0) != (height(to) <= 0)) {
            kept.push_back(glm::mix(from, to, height(from) / (height(from) - height(to))));
        }
    }
    return kept;
}

} // namespace pg::app
