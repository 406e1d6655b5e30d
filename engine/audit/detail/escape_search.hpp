#pragma once

#include "engine/audit/detail/one_way.hpp"
#include "engine/audit/detail/second_look.hpp"

#include <set>

namespace pg::detail {

/// Looks harder for ways back from one-way ground. Each call returns whether it tried anything, and tries nothing
/// twice.
class EscapeSearch {
public:
    explicit EscapeSearch(Explorer& explorer) : explorer_(explorer) {}

    /// Aims jumps from one-way ground at two-way ground.
    bool leap_back(const OneWayGround& ground);
    /// Makes random jumps from the rim of each trap.
    bool jump_randomly_in_traps(const OneWayGround& ground);

    [[nodiscard]] Effort effort_in(const OneWayGround::Region& region) const;

private:
    Explorer& explorer_;
    Random random_{1};
    std::set<std::tuple<PlaceId, float, float, Manoeuvre::Takeoff>> leaps_made_;
    std::set<PlaceId> jumped_randomly_from_;
    std::map<PlaceId, Effort> escapes_;
};

} // namespace pg::detail
