#include "tests/crowd/checks.hpp"

// How agents treat those who stand, those whom the crowd does not steer, and each other's priority.

namespace pg::test {
namespace {

TEST(Crowd, AnAgentAloneWalksTheShortestPathAtItsSpeed) {
    CrowdScene level = open_floor();
    level.wall(-0.5F, -4, 0.5F, 4);
    level.trip({-8, 0, 1}, {8, 0, 1});
    CrowdRun run(level);
    expect_all_arrive(run, 60);
    const float shortest = 2 * std::hypot(7.5F, 3.4F) + 1;
    EXPECT_NEAR(run.tracks[0].length + 0.45F, shortest, 0.3F);
    EXPECT_NEAR(run.seconds, shortest / 1.5F, 0.4F);
    EXPECT_GT(glm::dot(states_of(run.crowd)[0].facing, glm::normalize(Vec3(7.5F, 0, -3.4F))), 0.99F);
}

TEST(Crowd, AnAgentGoesRoundALineOfIdleOnes) {
    for (const float bend : {0.0F, 0.06F, -0.06F}) {
        SCOPED_TRACE(bend);
        CrowdScene level = open_floor();
        level.trip({-6, 0, 0.3F}, {5, 0, 0});
        for (int place = -6; place <= 6; ++place) {
            const float z = 0.9F * static_cast<float>(place);
            level.trips.push_back({{{bend * z * z, 0, z}}, std::nullopt});
        }
        CrowdRun run(level);
        EXPECT_TRUE(run.settle_by(20));
        EXPECT_EQ(run.arrived(), 1U);
        for (const CrowdRun::Track& idle : std::span(run.tracks).subspan(1)) {
            EXPECT_LT(idle.length, 0.1F);
        }
    }
}

TEST(Crowd, OneThatHasArrivedInADoorStepsAsideAndReturns) {
    CrowdScene level = open_floor();
    level.partition(-1, 1, 1);
    level.trip({0, 0, 0}, {0, 0, 0});
    level.trip({-6, 0, 0}, {6, 0, 0});
    level.trips.push_back({{{0.9F, 0, 0}}, std::nullopt});
    CrowdRun run(level);
    run.run_for(4);
    EXPECT_EQ(states_of(run.crowd)[0].status, CrowdStatus::giving_way);
    EXPECT_TRUE(run.settle_by(40));
    EXPECT_EQ(run.arrived(), 2U);
    EXPECT_LE(glm::distance(run.tracks[2].feet, Vec3(0.9F, 0, 0)), 0.5F) << "the idle one returns too";
    expect_solid(run);
}

TEST(Crowd, ManySentToOnePointGatherRoundItAndSettle) {
    for (std::uint32_t seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        CrowdScene level(seed);
        level.floor(20, 12);
        std::vector<Vec3> taken;
        for (const Vec3 start : level.scatter(40, {{-18, 0, -8}, {-6, 0, 8}}, taken)) {
            level.trip(start, {8, 0, 0});
        }
        CrowdRun run(level);
        ASSERT_TRUE(run.settle_by(90));
        expect_solid(run);
        EXPECT_GE(run.arrived(), 1U);
        EXPECT_GE(count_with(run.crowd, CrowdStatus::gathered), 37U);
        // Forty such discs, packed as tightly as can be, have their centres within 2.45 m.
        Vec3 sum(0);
        for (const CrowdRun::Track& track : run.tracks) {
            sum += track.feet - level.placed({8, 0, 0});
            EXPECT_LT(glm::distance(track.feet, level.placed({8, 0, 0})), 5);
        }
        EXPECT_LT(glm::length(sum) / 40, 1.2F) << "they are all on one side";
    }
}

TEST(Crowd, AgentsThatStartOnTopOfEachOtherSeparate) {
    for (const float width : {1.1F, 20.0F}) {
        SCOPED_TRACE(width);
        CrowdScene level = open_floor();
        level.partition(-3, 3, width);
        level.trips.assign(width < 2 ? 6 : 40, {{Vec3(0)}, std::nullopt});
        CrowdRun run(level);
        run.run_for(15);
        EXPECT_LE(run.excess_stride, 1e-3F);
        run.overlap = 0;
        EXPECT_TRUE(run.settle_by(40));
        expect_solid(run);
    }
}

TEST(Crowd, TheLowerPriorityMakesTheDetour) {
    for (const int first_priority : {1, -1}) {
        CrowdScene level = open_floor();
        level.trip({-6, 0, 0}, {6, 0, 0});
        level.trip({0, 0, -6}, {0, 0, 6});
        level.trips[0].agent.priority = first_priority;
        CrowdRun run(level);
        run.run_for(6);
        // Alone, each would by now have walked 8.84 m.
        const std::array lost{glm::distance(run.tracks[0].feet, Vec3(2.84F, 0, 0)),
                              glm::distance(run.tracks[1].feet, Vec3(0, 0, 2.84F))};
        const std::size_t higher = first_priority > 0 ? 0 : 1;
        EXPECT_LT(lost[higher], lost[1 - higher] / 2);
        expect_all_arrive(run, 15);
    }
}

TEST(Crowd, AgentsOnAnotherStoreyAreNotInTheWay) {
    CrowdScene level = open_floor();
    level.box({-8, 2, -2}, {8, 2.2F, 2});
    level.trip({-6, 0, 0}, {6, 0, 0});
    level.trip({6, 2.2F, 0}, {-6, 2.2F, 0});
    CrowdRun run(level);
    while (!run.settle_by(0) && run.seconds < 20) {
        ASSERT_TRUE(run.crowd.explain(run.tracks[0].id).neighbours.empty());
        ASSERT_NEAR(run.tracks[0].feet.z, 0, 0.01F);
    }
    EXPECT_EQ(run.arrived(), 2U);
}

TEST(Crowd, AgentsKeepClearOfAPlayerWhoWalksAmongThem) {
    CrowdScene level = open_floor();
    level.counterflow(10, 2);
    CrowdRun run(level);
    const CrowdId player = run.add({{.feet = {-12, 0, 0}, .speed = 1, .locomotion = Locomotion::external}, {}});
    while (run.seconds < 24) {
        const Vec3 feet(run.seconds - 12, 0, 0);
        ASSERT_FALSE(run.crowd.place(player, feet, {1, 0, 0}));
        run.step();
        ASSERT_EQ(run.crowd.state(player).feet, feet);
    }
    run.crowd.place(player, run.crowd.state(player).feet);
    EXPECT_TRUE(run.settle_by(60));
    EXPECT_EQ(run.arrived(), 20U);
    // The player does not stop for them, and may brush one for a step.
    EXPECT_LT(run.overlap, 0.1F);
}

TEST(Crowd, OneWhomThePlayerBlocksSaysSoAndTakesAnotherDoorIfThereIsOne) {
    for (const bool has_other_door : {false, true}) {
        SCOPED_TRACE(has_other_door);
        CrowdScene level = open_floor();
        level.wall(0, -30, 0.3F, -0.5F);
        level.wall(0, 0.5F, 0.3F, has_other_door ? 10 : 30);
        level.trip({-4, 0, 0}, {4, 0, 0});
        CrowdRun run(level);
        const CrowdId player = run.add({{.feet = {0.15F, 0, 0}, .locomotion = Locomotion::external}, {}});
        EXPECT_EQ(run.settle_by(30), has_other_door);
        expect_solid(run);
        if (!has_other_door) {
            const CrowdState state = states_of(run.crowd)[0];
            EXPECT_TRUE(state.is_stuck);
            EXPECT_EQ(state.hindrance, Hindrance::external);
            EXPECT_EQ(state.blocker, player);
            EXPECT_GT(state.stalled_seconds, 25);
        }
    }
}

TEST(Crowd, ACharacterThatTheSceneStopsSaysSo) {
    CrowdScene level = open_floor();
    level.trip({-4, 0, 0}, {4, 0, 0});
    CrowdRun run(level, {}, Locomotion::character);
    const BodyId unbaked = level.wall(0, -30, 0.3F, 30);
    run.run_for(8);
    EXPECT_TRUE(states_of(run.crowd)[0].is_stuck);
    EXPECT_EQ(states_of(run.crowd)[0].hindrance, Hindrance::scene);
    level.scene.remove(unbaked);
    expect_all_arrive(run, 15);
}

} // namespace
} // namespace pg::test
