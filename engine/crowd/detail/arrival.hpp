#pragma once

#include "engine/crowd/detail/steering.hpp"

namespace pg::detail {

/// After an agent's move: whether it has arrived or gathered, or has stepped aside from there and when it returns.
void update_rest(const CrowdWorld& world, const AgentSnapshot& own, const VelocityChoice& choice, CrowdMember& member);

} // namespace pg::detail
