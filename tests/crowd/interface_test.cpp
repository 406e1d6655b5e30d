#include "engine/character/character.hpp"
#include "tests/crowd/checks.hpp"
#include "tests/support/asserts.hpp"

namespace pg::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Crowd, TheRunIsTheSameForAnyThreadsAndInACopy) {
    CrowdScene level = blocks_scene(1);
    level.partition(-0.2F, 0.2F, 1.2F);
    level.stream(100, {{-13, 0, -13}, {-1, 0, 13}}, {{1, 0, -13}, {13, 0, 13}});
    CrowdRun run(level);
    run.run_for(2);
    Crowd copy = run.crowd;
    ThreadPool pool(5);
    for (int step = 0; step < 300; ++step) {
        run.step();
        copy.step(run.step_seconds, pool);
    }
    EXPECT_EQ(states_of(copy), states_of(run.crowd));
}

TEST(Crowd, AgentsThatCannotWalkGetAStatusAndHarmNoOther) {
    CrowdScene level = door_scene(0);
    level.box({30, -1, 0}, {34, 0, 4});
    CrowdRun plain(level);
    CrowdRun run(level);
    const std::vector<std::pair<Trip, CrowdStatus>> misfits{
        {{{{0, 50, 0}}, Vec3(3, 0, 0)}, CrowdStatus::off_mesh},
        {{{{1e30F, 0, 0}}, Vec3(3, 0, 0)}, CrowdStatus::off_mesh},
        {{{{31, 0, 1}}, Vec3(3, 0, 0)}, CrowdStatus::unreachable},
        {{{{33, 0, 1}}, Vec3(33, 90, 0)}, CrowdStatus::unreachable},
        {{{{33, 0, 3}}, Vec3(not_a_number)}, CrowdStatus::unreachable},
        {{{Vec3(not_a_number)}, Vec3(3, 0, 0)}, CrowdStatus::refused},
        {{{.feet = Vec3(0), .radius = 0.5F}, Vec3(3, 0, 0)}, CrowdStatus::refused},
        {{{.feet = Vec3(0), .radius = 0.0F}, Vec3(3, 0, 0)}, CrowdStatus::refused},
        {{{.feet = Vec3(0), .speed = -1}, Vec3(3, 0, 0)}, CrowdStatus::refused},
    };
    for (const auto& [trip, status] : misfits) {
        run.crowd.set_goal(run.crowd.add(trip.agent), trip.goal);
    }
    plain.run_for(10);
    run.run_for(10);
    const std::vector<CrowdState> states = states_of(run.crowd);
    EXPECT_TRUE(std::ranges::equal(states_of(plain.crowd), std::span(states).first(level.trips.size())));
    for (std::size_t index = 0; index < misfits.size(); ++index) {
        EXPECT_EQ(states[level.trips.size() + index].status, misfits[index].second) << index;
    }
}

TEST(Crowd, ADropThatLeadsOnlyDownMakesTheLedgeUnreachable) {
    CrowdScene level = ledge_scene(0);
    level.trips = {{{{8, 0, 0}}, Vec3(-5, 2, 0)}};
    CrowdRun run(level);
    EXPECT_TRUE(run.settle_by(1));
    EXPECT_EQ(states_of(run.crowd)[0].status, CrowdStatus::unreachable);
}

TEST(Crowd, BadSettingsAndStepsAreRefusedByName) {
    const NavMesh empty;
    const auto cause = [&](const CrowdSettings& settings, float seconds) {
        Crowd crowd(empty, settings);
        crowd.set_goal(crowd.add({}), Vec3(1));
        return crowd.step(seconds).value_or("").cause;
    };
    EXPECT_EQ(cause({}, 0.1F), "");
    EXPECT_NE(cause({}, -1).find("step"), std::string::npos);
    EXPECT_NE(cause({}, not_a_number).find("step"), std::string::npos);
    EXPECT_NE(cause({.body = {.radius = 0}}, 0.1F).find("radius"), std::string::npos);
    EXPECT_NE(cause({.time_horizon = 0}, 0.1F).find("horizon"), std::string::npos);
    EXPECT_NE(cause({.search_budget = 0}, 0.1F).find("budget"), std::string::npos);
    EXPECT_NE(must(validate({.locomotion = Locomotion::character}, {})).cause.find("scene"), std::string::npos);
}

TEST(Crowd, AnIdIsNeverGivenAgain) {
    const CrowdScene level = open_floor();
    CrowdRun run(level);
    const CrowdId first = run.crowd.add({});
    run.crowd.remove(first);
    const CrowdId second = run.crowd.add({.locomotion = Locomotion::character});
    EXPECT_EQ(second.index, first.index);
    EXPECT_FALSE(run.crowd.contains(first));
    EXPECT_FALSE(run.crowd.contains({}));
    EXPECT_TRUE(breaks_precondition([&] { return run.crowd.state(first); }));
    EXPECT_TRUE(run.crowd.place(second, Vec3(not_a_number)));
    EXPECT_FALSE(run.crowd.place(second, {3, 0, 4}));
    EXPECT_EQ(run.crowd.character(second)->feet(), Vec3(3, 0, 4));
}

/// The least distance between two points that move in straight lines for some time.
float closest_approach(Vec3 offset, Vec3 velocity, float seconds) {
    const float speed_squared = length_squared(velocity);
    const float time = speed_squared > 0 ? std::clamp(glm::dot(offset, velocity) / speed_squared, 0.0F, seconds) : 0;
    return glm::length(offset - velocity * time);
}

TEST(Crowd, TheChosenVelocityIsTheNearestThatEveryHalfPlaneAllows) {
    const CrowdScene level = circle_scene(1);
    CrowdRun run(level);
    Random random(1);
    int constrained = 0;
    for (int look = 0; look < 100; ++look) {
        run.run_for(0.2F);
        const CrowdId id = run.tracks[random.below(run.tracks.size())].id;
        const CrowdExplanation seen = run.crowd.explain(id);
        std::vector<VelocityHalfPlane> planes = seen.walls;
        planes.insert(planes.end(), seen.contacts.begin(), seen.contacts.end());
        for (const AvoidedNeighbour& neighbour : seen.neighbours) {
            planes.push_back(neighbour.allowed);
            // A relative velocity along a leg grazes the neighbour, with the gap that ORCA keeps.
            const Vec3 offset = run.crowd.state(neighbour.id).feet - run.crowd.state(id).feet;
            EXPECT_NEAR(closest_approach(offset, neighbour.obstacle.left_leg, 100), 0.84F, 0.045F);
        }
        const auto is_allowed = [&](Vec3 velocity, float slack) {
            return glm::length(velocity) <= seen.max_speed + slack &&
                   std::ranges::all_of(planes, [&](const VelocityHalfPlane& plane) {
                       return glm::dot(velocity - plane.point, plane.normal) >= -slack;
                   });
        };
        ASSERT_TRUE(is_allowed(seen.chosen, 1e-5F));
        constrained += is_allowed(seen.preferred, 1e-5F) ? 0 : 1;
        for (int sample = 0; sample < 2000; ++sample) {
            const Vec3 velocity = horizontal(random.within(seen.max_speed));
            ASSERT_FALSE(is_allowed(velocity, 0) &&
                         glm::distance(velocity, seen.preferred) < glm::distance(seen.chosen, seen.preferred) - 1e-4F);
        }
    }
    EXPECT_GT(constrained, 30);
}

} // namespace
} // namespace pg::test
