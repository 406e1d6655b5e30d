#pragma once

#include "engine/character/character.hpp"
#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

/// One agent's step: it chooses a velocity, moves, and takes stock. `character` is null unless it drives one.
void move_member(CrowdWorld& world, MemberIndex index, Character* character);

} // namespace pg::detail
