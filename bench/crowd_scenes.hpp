#pragma once

#include "engine/navigation/nav_mesh.hpp"
#include "engine/query/crowd.hpp"

namespace pg::bench {

/// Agents of the default size and speed, on a mesh of one tile, which Detour can take too.
struct CrowdScene {
    std::string name;
    NavMesh mesh;
    CrowdQuery query;
};

/// A door, two passages and a circle, each with the time within which all should arrive.
[[nodiscard]] std::vector<CrowdScene> tight_scenes();
/// Agents on the ground of `town_of(rows)`. Each has a goal of its own, at least half the town's side away.
[[nodiscard]] CrowdScene town_crossing(int rows, std::size_t agents);

} // namespace pg::bench
