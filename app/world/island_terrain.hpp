#pragma once

#include "app/draw/visual.hpp"

/// The terrain of the built-in island. A `Vec2` position is (x, z).
namespace pg::app::island {

inline constexpr float half_width = 80;
inline constexpr float headroom = 8; ///< From the highest ground to the top of the level's bounds.
inline constexpr float sea_level = -7.5F;
inline constexpr Vec2 start{0, 32};
inline constexpr Vec2 exhibit{-36, 36};
inline constexpr Vec2 yard{40, 38};
inline constexpr Vec2 yard_half_size{20, 16};
inline constexpr Vec2 bridge{13, -15};
/// The height of the exhibit's lawn, the yard and the bridge's two ends.
inline constexpr float level_ground = 0.5F;

[[nodiscard]] SharedVisual make_terrain(std::uint32_t seed);
/// The dirt track, cut from the terrain's triangles along its edges and laid just over them.
[[nodiscard]] SharedVisual make_track(const Mesh& terrain);
[[nodiscard]] SharedVisual make_sea();
/// Hills on the horizon.
[[nodiscard]] SharedVisual make_backdrop(std::uint32_t seed);

/// The terrain's surface at a position.
[[nodiscard]] RayHit ground_at(const MeshTree& terrain, Vec2 point);
/// How far a point is from the dirt track.
[[nodiscard]] float distance_to_track(Vec2 point);
/// How far a point is outside the yard's rectangle; 0 within it.
[[nodiscard]] float distance_to_yard(Vec2 point);

} // namespace pg::app::island
