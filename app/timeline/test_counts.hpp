#pragma once

#include "engine/collision/scene.hpp"
#include "engine/query/filter.hpp"

namespace pg::app {

/// The boxes and the triangles that a scene query tested, by its trace.
[[nodiscard]] Counters tests_in(const Trace& trace);
/// The triangles that brute force would test. A round shape counts as one.
[[nodiscard]] std::uint64_t triangles_in(const Scene& scene, const QueryFilter& filter = {});

} // namespace pg::app
