#pragma once

#include "engine/crowd/detail/corridor_search.hpp"
#include "engine/crowd/detail/neighbours.hpp"

namespace pg::detail {

/// Backing out: sends an agent that cannot step aside to a place where the other can pass, and back when it has.
/// The searches spend `budget`, in polygons.
void update_retreat(CrowdWorld& world, MemberIndex index, const NeighbourFinder& bodies, CorridorSearch& search,
                    std::int64_t& budget);

} // namespace pg::detail
