#pragma once

#include "engine/crowd/detail/member.hpp"
#include "engine/crowd/detail/orca.hpp"

// Who gives way to whom. It is priority inheritance, as in Okumura, Machida, Défago and Tamura, "Priority Inheritance
// with Backtracking for Iterative Multi-agent Path Finding", 2022, with velocities in place of a grid's cells.

namespace pg::detail {

/// Whether the first agent goes before the second. Of any two, just one does.
[[nodiscard]] bool goes_before(const CrowdWorld& world, MemberIndex first, MemberIndex second);

struct GivingWay {
    RightOfWay right_of_way; ///< Its own, or that of the pusher.
    std::optional<MemberIndex> pusher{};
    bool is_overlapping = false;
};

/// Adds the half-planes that take an agent out of any overlap, and out of the way of those who go before it.
GivingWay give_way(const CrowdWorld& world, MemberIndex index, GroundVec2 wish, HalfPlanes& planes);

} // namespace pg::detail
