#pragma once

#include "engine/character/character.hpp"
#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

/// Gives an agent at the start of an off-mesh link the whole way to its landing, unless one of `holders` crosses it,
/// and lets it leap once the others have left that way. It adds the agent to `holders` if it takes the link.
void update_link_hold(CrowdWorld& world, MemberIndex index, std::vector<MemberIndex>& holders);

/// Moves an agent that has leapt, with its character if it has one, and puts it back on the mesh when it lands.
void fly(const CrowdWorld& world, CrowdMember& member, LinkTraversal& traversal, Character* character);

} // namespace pg::detail
