#pragma once

#include "engine/collision/scene.hpp"

namespace pg {

/// The part of `bounds` where there is something to see. Many levels stand on a plane that runs to the horizon, which
/// says nothing of their size. The result is `bounds` itself unless most of that is such empty, level ground, and it is
/// never less than `least_width` across.
[[nodiscard]] Aabb built_area(const Scene& scene, const Aabb& bounds, float least_width);

/// The part of a scene that is worth a look: without stray triangles, or a plane that runs to the horizon. The scene
/// must have a body, and no removed ones.
[[nodiscard]] Aabb main_area(const Scene& scene);

/// Up to about `count` points on what a level is recognised by: its walls, slopes and objects. They are shared evenly
/// among the bodies, so that one finely modelled prop does not take them all.
[[nodiscard]] std::vector<Vec3> landmark_points(const Scene& scene, const Aabb& bounds, std::size_t count);

} // namespace pg
