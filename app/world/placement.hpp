#pragma once

#include "engine/collision/scene.hpp"

namespace pg::app {

/// The height of a standing target's centre, at a scale of 1.
inline constexpr float target_height = 2.5F;

struct TargetSpot {
    Vec3 center{0};
    Vec3 travel{0};              ///< How far it swings each way. Zero for a standing target.
    std::optional<Vec3> faces{}; ///< The point that it faces. By default, the start.
};

/// Where the game is on a level, and how large. A case stores it.
struct GamePlacement {
    Aabb bounds; ///< The level's bounds, without stray geometry or a plane that runs to the horizon.
    /// Every length and speed of the game is multiplied by this, so that the buggy fits the level.
    float scale = 1;
    Vec3 start{0};
    float start_heading = 0;
    std::vector<TargetSpot> targets{}; ///< Standing ones first. There is at least one.
    bool is_indoors = false;           ///< There is a roof over the start and the targets.
};

/// Places the game on an open part of the largest connected floor, facing as much of the level as it can. The rooms of
/// an enclosed map come before its roof.
[[nodiscard]] GamePlacement place_game(const Scene& scene, const Aabb& bounds, std::uint32_t seed);

/// Places the game on the most open part of any floor of one mesh, after drawing one random number for each triangle
/// without a colour. Cases of version 1, and cases with `against`, store no placement, so the result must never change.
[[nodiscard]] GamePlacement place_game_on_mesh(const MeshTree& mesh, std::uint32_t seed,
                                               std::size_t uncolored_triangles);

} // namespace pg::app
