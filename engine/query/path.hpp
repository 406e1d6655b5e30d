#pragma once

#include "engine/core/agent.hpp"
#include "engine/navigation/link_settings.hpp"
#include "engine/navigation/nav_search.hpp"
#include "engine/navigation/path_result.hpp"
#include "engine/query/filter.hpp"

#include <functional>

namespace pg {

/// A path between two points, over a navigation mesh that is baked for the agent. Each end is moved to the nearest
/// walkable point within two radii horizontally and one height vertically.
struct PathQuery {
    using Solver = std::function<PathResult(const Scene&, const PathQuery&, Trace*)>;

    Vec3 from{0};
    Vec3 to{0};
    Agent agent{};
    float cell_size = 0; ///< As in `BakeSettings`.
    NavMethod method = NavMethod::shortest;
    QueryFilter filter{};
    /// The bake is a library of its own, so set this to `solve_path` or the solver of a `BakeCache`, from
    /// `ProvingGround::bake`. Without one, the result has a `problem`.
    Solver solver{};
    std::optional<LinkSettings> links{}; ///< How the agent jumps and drops. Without them it only walks.
};

} // namespace pg
