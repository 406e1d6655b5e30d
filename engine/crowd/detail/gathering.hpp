#pragma once

#include "engine/crowd/detail/member.hpp"

// When many agents have one goal, the later ones settle round the earlier ones.

namespace pg::detail {

/// Whether a settled agent is in the place that another is going to, so that the other must settle beside it.
[[nodiscard]] bool fills_goal_of(const AgentSnapshot& settled, const AgentSnapshot& other);

/// Whether an agent is as near to its goal as it could be if those who are there stood in a round group. The longer it
/// has looked for a place, the farther out it takes one.
[[nodiscard]] bool is_within_gathering(const CrowdWorld& world, const AgentSnapshot& own, double seconds_looking);

} // namespace pg::detail
