#pragma once

#include "engine/navigation/nav_mesh.hpp"

namespace pg::detail {

/// The flight of a projectile that lands on the far end of the link.
[[nodiscard]] inline Leap projectile_along(Vec3 link, float speed, float gravity) {
    const float seconds = glm::length(horizontal(link)) / speed;
    return {seconds > 0 ? std::max(link.y / seconds + gravity * seconds / 2, 0.0F) : 0, speed};
}

} // namespace pg::detail
