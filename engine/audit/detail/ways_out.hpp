#pragma once

#include "engine/audit/detail/explorer.hpp"
#include "engine/audit/detail/openings.hpp"
#include "engine/audit/detail/routes.hpp"

#include <variant>

namespace pg::detail {

/// Ground that ends, which the player can get to on foot.
struct OpenEdge {};

/// Jumps that lead to ground which ends.
struct Climb {
    PlaceId top = 0; ///< Where the jump that gains the most height lands.
};

/// One cause of falls, with every exit that it allows.
struct WayOut {
    std::variant<Hole, Gap, OpenEdge, Climb> cause;
    std::vector<const Exit*> exits; ///< There is at least one, and the first shows the cause best.

    /// Around the points where the player left the ground and the world.
    [[nodiscard]] Aabb extent() const;
};

/// Groups a graph's exits by their causes, and leaves out those from places that are already out of bounds. The easiest
/// come first. Each update of the character adds one to `updates`.
[[nodiscard]] std::vector<WayOut> ways_out(const Explorer& explorer, const Routes& routes,
                                           const std::vector<bool>& is_out_of_bounds, std::size_t& updates);

} // namespace pg::detail
