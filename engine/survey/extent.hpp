#pragma once

#include "engine/collision/scene.hpp"
#include "engine/survey/fault.hpp"

namespace pg {

/// A level's bounds, with and without its stray triangles.
struct LevelExtent {
    Aabb all;  ///< The tight bounds of every instance.
    Aabb main; ///< The bounds without the strays.
    std::size_t triangles = 0;
    /// Triangles that are more than three times the main part's size away from it.
    std::size_t stray_count = 0;
    std::vector<Fault> strays{};
};

[[nodiscard]] LevelExtent extent_of(const Scene& scene);

/// Around the boxes of all bodies. It is quicker than `extent_of`, and not tight for a turned mesh.
[[nodiscard]] Aabb bounds_of(const Scene& scene);

[[nodiscard]] inline bool is_under_or_over(Vec3 point, const Aabb& box) {
    return horizontal(glm::clamp(point, box.min, box.max)) == horizontal(point);
}

} // namespace pg
