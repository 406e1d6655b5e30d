#pragma once

#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

/// The direction in which to go round agents that stand between this one and a corner of its path: the tangent to all
/// of them that stand too close together to pass between. None if the way is free, or if there is no way round, and
/// they must step aside. It updates `bypass`.
[[nodiscard]] std::optional<GroundVec2> bypass_direction(const CrowdWorld& world, MemberIndex index,
                                                         const CorridorCorner& corner, Bypass& bypass);

} // namespace pg::detail
