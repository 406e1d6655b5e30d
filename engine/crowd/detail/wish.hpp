#pragma once

#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

/// The velocity that an agent would have if no one else walked: towards the next corner of its path, round those who
/// stand and to the right of those who come towards it. It is zero while the agent waits. It updates `bypass`.
[[nodiscard]] GroundVec2 wish_of(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner,
                                 Bypass& bypass);

} // namespace pg::detail
