#pragma once

#include "engine/navigation/bake_settings.hpp"
#include "engine/query/crowd.hpp"

namespace pg::bench {

/// Agents of the default size and speed.
struct CrowdScene {
    std::string name;
    NavMesh mesh;
    CrowdQuery query;

    /// Tiles so large that Detour spends no time at their borders.
    [[nodiscard]] static BakeSettings baked_with() { return {.tile_cells = 1024}; }
};

/// A door, two passages and a circle, each with the time within which all should arrive.
[[nodiscard]] std::vector<CrowdScene> tight_scenes();
/// Agents on the ground of `town_of(rows)`. Each has a goal of its own, at least half the town's side away.
[[nodiscard]] CrowdScene town_crossing(int rows, std::size_t agents);

} // namespace pg::bench
