#pragma once

#include "engine/audit/detail/explorer.hpp"
#include "engine/audit/detail/ground_survey.hpp"

#include <set>

namespace pg::detail {

/// The ground that the player has not reached. A tile is surveyed once the player comes within a jump of it.
class UnreachedGround {
public:
    explicit UnreachedGround(Explorer& explorer) : explorer_(explorer) {}

    /// Jumps at it, from the places that are new since the last call and from all that those jumps lead to.
    void leap_at_all();
    /// The ground that was never reached. If the level is small enough, it first surveys the rest of it.
    [[nodiscard]] std::vector<GroundPatch> patches();

private:
    /// The tiles within a jump of the places that are new.
    [[nodiscard]] std::set<TileIndex> tiles_in_range() const;
    /// Surveys each of these tiles that is new. From the others it drops the spots that have since been reached.
    void update(const std::set<TileIndex>& tiles);

    Explorer& explorer_;
    std::map<TileIndex, std::vector<Spot>> spots_;
    PlaceId first_new_ = 0;
};

} // namespace pg::detail
