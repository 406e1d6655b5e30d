#pragma once

#include "engine/collision/description.hpp"
#include "engine/query/query.hpp"

namespace pg::app {

/// The bodies that pass the filter and touch any capsule. A mesh is cut down to the triangles that are touched, and
/// each of its sections becomes a body.
[[nodiscard]] SceneDescription bodies_near(const Scene& scene, std::span<const Capsule> capsules,
                                           const QueryFilter& filter = {});

/// Every part of the scene that can affect the query's answer, and whatever is within `margin` of the query's reach.
[[nodiscard]] SceneDescription surroundings(const Query& query, const Scene& scene, float margin = 0);

} // namespace pg::app
