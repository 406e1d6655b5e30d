#pragma once

#include "app/draw/sketch.hpp"

namespace pg::app {

/// What is drawn behind a demo.
enum class Stage : std::uint8_t {
    level, ///< The open level.
    floor, ///< A plain backdrop, and a round floor in the level's exhibit space.
    empty, ///< Only the backdrop: for a flat scene, or one that brings its own scenery.
};

/// A view of a demo's subject, in the space that it is drawn in. Angles are in degrees.
struct Shot {
    Vec3 focus{0};
    float distance = 15; ///< In a flat scene, the height of the view.
    float yaw = 0;
    float pitch = -25;
};

/// The box that the floor and what stands on it fill, in the exhibit's space.
inline constexpr Aabb stage_bounds{{-18, -1, -18}, {18, 12, 18}};

/// Stands level ground up in the plane of a flat scene, so that it is seen from above with -Z at the top.
[[nodiscard]] inline Transform overhead_space() { return {Vec3(0), glm::angleAxis(pi / 2, world_right)}; }

/// A ray of the world as it is in `space`, whose scale must be uniform. It has no end.
[[nodiscard]] inline Ray ray_into(const Transform& space, const Ray& ray) {
    return {space.to_local(ray.origin), glm::conjugate(space.rotation) * ray.direction};
}

/// Draws the floor and its grid, in a sketch whose space is the exhibit's.
void draw_stage_floor(const Sketch& sketch);

} // namespace pg::app
