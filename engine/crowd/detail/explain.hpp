#pragma once

#include "engine/crowd/detail/member.hpp"
#include "engine/crowd/explanation.hpp"

namespace pg::detail {

/// The agents' snapshots and neighbours must be up to date.
[[nodiscard]] CrowdExplanation explain(const CrowdWorld& world, MemberIndex index);

} // namespace pg::detail
