#pragma once

#include "engine/crowd/detail/steering.hpp"

namespace pg::detail {

/// After an agent's move: whether it has arrived or gathered, whether it got nearer to its goal, and what held it up.
/// `moved` is how far it really went.
void review_step(const CrowdWorld& world, MemberIndex index, const VelocityChoice& choice, GroundVec2 moved,
                 CrowdMember& member);

} // namespace pg::detail
