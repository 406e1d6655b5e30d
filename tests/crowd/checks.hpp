#pragma once

#include "tests/crowd/run.hpp"
#include "tests/support/support.hpp"

namespace pg::test {

/// How many variations of each scene to run. `PG_CROWD_SEEDS` asks for more.
inline std::uint32_t seed_count() {
    const char* count = std::getenv("PG_CROWD_SEEDS");
    return count != nullptr ? static_cast<std::uint32_t>(std::stoul(count)) : 3;
}

/// No two overlapped by more than 2 cm, and none went faster than its speed.
inline void expect_solid(const CrowdRun& run) {
    EXPECT_LE(run.overlap, 0.02F);
    EXPECT_LE(run.excess_stride, 1e-3F);
}

inline void expect_all_arrive(CrowdRun& run, float seconds) {
    EXPECT_TRUE(run.settle_by(seconds));
    EXPECT_EQ(run.arrived(), run.crowd.agents().size());
    expect_solid(run);
}

inline std::size_t count_with(const Crowd& crowd, CrowdStatus status) {
    return static_cast<std::size_t>(
        std::ranges::count_if(crowd.agents(), [&](CrowdId id) { return crowd.state(id).status == status; }));
}

inline std::vector<CrowdState> states_of(const Crowd& crowd) {
    std::vector<CrowdState> states;
    for (const CrowdId id : crowd.agents()) {
        states.push_back(crowd.state(id));
    }
    return states;
}

inline CrowdScene open_floor() {
    CrowdScene level(0);
    level.floor(20, 15);
    return level;
}

} // namespace pg::test
