#pragma once

#include "engine/bake/bake.hpp"
#include "engine/query/crowd.hpp"

namespace pg {

[[nodiscard]] BakeSettings bake_settings(const CrowdQuery& query);

/// Runs the query on a bake of the scene with its `bake_settings` and its filter.
[[nodiscard]] CrowdResult run_crowd(const Scene& scene, const Bake& bake, const CrowdQuery& query);

/// A `CrowdQuery::Solver` that bakes again for each query.
[[nodiscard]] CrowdResult solve_crowd(const Scene& scene, const CrowdQuery& query);

} // namespace pg
