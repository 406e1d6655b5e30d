#pragma once

#include "engine/bake/bake.hpp"

namespace pg {

/// Generates off-mesh links: the jumps and drops from the mesh's outline, and on to it, that the agent's arc allows.
/// A `Character` under a `PathFollower` has made each one. Give them to `NavMesh::set_links`, or put the settings in
/// `BakeSettings::links`. The settings must pass `validate`. If it is cancelled, it returns those found so far.
[[nodiscard]] std::vector<OffMeshLink> find_links(const Scene& scene, const Bake& bake,
                                                  const LinkSettings& settings = {}, const Filter& filter = {},
                                                  Workers workers = {}, const Progress* progress = nullptr);

} // namespace pg
