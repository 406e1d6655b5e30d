#pragma once

#include "app/health/finding.hpp"
#include "app/text/result.hpp"
#include "engine/core/agent.hpp"

namespace pg::app {

/// Whether a level that was read with `import` looks to be on its side, or in centimetres. Each finding has its fix.
[[nodiscard]] std::vector<HealthFinding> import_hints(const Scene& scene, const Aabb& bounds,
                                                      const ImportSettings& import);

/// The same hints as warnings, for a command that is about to explore the level with this body. It fails if the level
/// looks to be in centimetres and is so wide that exploring it would take very long, unless the user gave its scale.
[[nodiscard]] Result<std::vector<std::string>> import_warnings(const Scene& scene, const ImportSettings& import,
                                                               bool is_scale_given, const Agent& body);

} // namespace pg::app
