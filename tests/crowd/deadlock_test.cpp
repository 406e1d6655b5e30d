#include "engine/io/level.hpp"
#include "tests/crowd/checks.hpp"
#include "tests/navmesh/house.hpp"
#include "tests/support/nav_points.hpp"

namespace pg::test {
namespace {

struct TimedScene {
    const char* name;
    CrowdScene (*make)(std::uint32_t seed);
    float seconds;
};

const std::array<TimedScene, 16> timed_scenes{{
    {"Door", door_scene, 120},
    {"TwoWayPassage", two_way_scene, 150},
    {"TwoWhoMeet", meeting_scene, 45},
    {"Circle", circle_scene, 60},
    {"TightestDoor", [](std::uint32_t seed) { return passage_scene(seed, 10, 0.84F, 1); }, 120},
    {"TwoLanes", [](std::uint32_t seed) { return passage_scene(seed, 20, 2, 5); }, 150},
    {"GoalsInAPassage", [](std::uint32_t seed) { return shuffle_scene(seed, false); }, 90},
    {"GoalsInADeadEnd", [](std::uint32_t seed) { return shuffle_scene(seed, true); }, 90},
    {"GoalsAlongAWall", wall_shuffle_scene, 45},
    {"Bridge", bridge_scene, 120},
    {"Vestibule", vestibule_scene, 120},
    {"Junction", junction_scene, 150},
    {"Chasm", chasm_scene, 120},
    {"Ledge", ledge_scene, 120},
    {"Blocks", blocks_scene, 120},
    {"Formation", formation_scene, 120},
}};

class AllArrive : public testing::TestWithParam<TimedScene> {};

TEST_P(AllArrive, OnTheMeshWithoutTrembling) {
    for (std::uint32_t seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        const CrowdScene level = GetParam().make(seed);
        CrowdRun run(level);
        expect_all_arrive(run, GetParam().seconds);
        EXPECT_LE(run.reversals, 2 * std::ssize(level.trips));

        run.run_for(8);
        const std::vector<CrowdState> settled = states_of(run.crowd);
        run.run_for(1);
        EXPECT_EQ(run.arrived(), level.trips.size());
        for (std::size_t index = 0; index < settled.size(); ++index) {
            EXPECT_EQ(run.tracks[index].feet, settled[index].feet) << "it still moves";
        }
    }
}

TEST_P(AllArrive, AsCharactersOfAllSizesAndSpeeds) {
    for (std::uint32_t seed = 1; seed <= (seed_count() + 2) / 3; ++seed) {
        SCOPED_TRACE(seed);
        CrowdScene level = GetParam().make(seed);
        for (Trip& trip : level.trips) {
            // A link's leap is proven only for the body that the mesh was baked for.
            trip.agent.radius = level.bake_settings.links ? 0.4F : level.random.between(0.25F, 0.4F);
            trip.agent.speed = level.random.between(1.2F, 3);
            trip.agent.priority = static_cast<int>(level.random.below(3));
        }
        CrowdRun run(level, {}, Locomotion::character);
        run.step_seconds = 1 / level.random.between(10, 60);
        expect_all_arrive(run, GetParam().seconds);
    }
}

INSTANTIATE_TEST_SUITE_P(Crowd, AllArrive, testing::ValuesIn(timed_scenes),
                         [](const auto& scene) { return std::string(scene.param.name); });

TEST(Crowd, WithoutTurnTakingADoorJamsAndTheAgentsSaySo) {
    const CrowdScene level = door_scene(0);
    CrowdRun run(level, {.turn_taking = false});
    EXPECT_FALSE(run.settle_by(40));
    expect_solid(run);
    EXPECT_GE(std::ranges::count_if(states_of(run.crowd),
                                    [](const CrowdState& state) {
                                        return state.is_stuck && state.hindrance == Hindrance::agents && state.blocker;
                                    }),
              10);

    run.crowd.set_turn_taking(true);
    expect_all_arrive(run, 160);
}

TEST(Crowd, WithoutAvoidanceTheyWalkThroughEachOther) {
    const CrowdScene level = meeting_scene(0);
    CrowdRun run(level, {.avoidance = false, .turn_taking = false});
    EXPECT_TRUE(run.settle_by(10));
    EXPECT_GT(run.overlap, 0.5F);
}

TEST(Crowd, NoOneIsPushedOffABridge) {
    const CrowdScene level = bridge_scene(0);
    CrowdRun run(level);
    while (!run.settle_by(0) && run.seconds < 120) {
        for (const CrowdRun::Track& track : run.tracks) {
            ASSERT_TRUE(run.bake.mesh.nearest(track.feet, {1e-4F, 0.01F})) << run.seconds;
        }
    }
    EXPECT_EQ(run.arrived(), level.trips.size());
}

TEST(Crowd, OppositeDirectionsAreNeverInAPassageTogether) {
    const CrowdScene level = two_way_scene(0);
    CrowdRun run(level);
    std::size_t most_queuing = 0;
    while (!run.settle_by(0) && run.seconds < 150) {
        std::array<bool, 2> is_inside{};
        for (const CrowdState& state : states_of(run.crowd)) {
            if (std::abs(state.feet.x) < 2.5F) {
                is_inside[must(state.goal).x > 0 ? 1 : 0] = true;
            }
            ASSERT_TRUE(state.status != CrowdStatus::queuing || state.bottleneck);
        }
        ASSERT_FALSE(is_inside[0] && is_inside[1]) << run.seconds;
        most_queuing = std::max(most_queuing, count_with(run.crowd, CrowdStatus::queuing));
    }
    EXPECT_GE(most_queuing, 10U);
}

TEST(Crowd, AgentsTakeALinkOneAtATime) {
    const CrowdScene level = ledge_scene(0);
    CrowdRun run(level);
    int steps_in_air = 0;
    while (!run.settle_by(0) && run.seconds < 120) {
        const auto in_air = std::ranges::count_if(
            run.tracks, [](const CrowdRun::Track& track) { return track.feet.y > 0.05F && track.feet.y < 1.95F; });
        ASSERT_LE(in_air, 1);
        steps_in_air += static_cast<int>(in_air);
    }
    // A fall of 2 m takes 0.64 s.
    EXPECT_GE(steps_in_air, 6 * 14);
}

TEST(Crowd, BottlenecksAreWhereTwoCannotPass) {
    for (const float width : {0.9F, 1.3F, 1.7F, 2.0F, 3.0F}) {
        SCOPED_TRACE(width);
        const CrowdScene level = passage_scene(0, 0, width, 5);
        const CrowdRun run(level);
        Aabb found;
        for (const Bottleneck& bottleneck : run.crowd.bottlenecks()) {
            if (bottleneck.from.y < 1 && std::abs(bottleneck.center().z) < 1) {
                found.add(bottleneck.center());
                EXPECT_NEAR(bottleneck.width() + 0.8F, width, 0.1F);
            }
        }
        if (width < 1.8F) {
            EXPECT_LT(found.min.x, -1.3F);
            EXPECT_GT(found.max.x, 1.3F);
        } else {
            EXPECT_TRUE(found.empty());
        }
    }
}

TEST(Crowd, AgentsPassEachOtherInRandomHouses) {
    for (std::uint32_t seed = 0; seed < 4 * seed_count(); ++seed) {
        const House house(seed);
        if (!house.faults.empty()) {
            continue;
        }
        SCOPED_TRACE(testing::Message() << "house " << seed << ": " << house.description);
        CrowdScene level(0);
        level.scene = house.scene;
        level.bake_settings.body = house.agent;
        CrowdRun run(level, {.body = house.agent});
        const Locomotion locomotion = seed % 2 == 0 ? Locomotion::mesh : Locomotion::character;
        const Vec3 across = glm::cross(world_up, glm::normalize(house.route[1] - house.route[0]));
        for (const float place : {-3.0F, 0.0F, 3.0F}) {
            const auto beside = [&](Vec3 end) {
                const NavMesh& mesh = run.bake.mesh;
                return mesh.walk_straight(must(mesh.nearest(end)), end + across * (place * house.agent.radius));
            };
            const NavMesh::StraightWalk front = beside(house.route.front());
            const NavMesh::StraightWalk back = beside(house.route.back());
            if (front.arrived && back.arrived) {
                run.add({{.feet = front.reached.at, .locomotion = locomotion}, back.reached.at});
                run.add({{.feet = back.reached.at, .locomotion = locomotion}, front.reached.at});
            }
        }
        expect_all_arrive(run, 200);
    }
}

TEST_F(PublicData, AHundredCharactersArriveInTheDungeon) {
    const SharedMesh dungeon = share(must(load_level(data / "levels/dungeon.obj", {})).mesh);
    for (std::uint32_t seed = 0; seed < (seed_count() + 2) / 3; ++seed) {
        SCOPED_TRACE(seed);
        CrowdScene level(seed);
        level.scene.add({dungeon});
        CrowdRun run(level);
        const NavMesh& mesh = run.bake.mesh;
        const std::uint32_t hall = mesh.island(must(mesh.nearest({20, 10, -3})).polygon);
        const auto reachable_point = [&](std::vector<Vec3>& taken) {
            for (;;) {
                const NavPoint point = random_point(mesh, level.random);
                if (mesh.island(point.polygon) == hall && std::ranges::none_of(taken, [&](Vec3 other) {
                        return glm::length(horizontal(point.at - other)) < 1;
                    })) {
                    return taken.emplace_back(point.at);
                }
            }
        };
        std::vector<Vec3> starts;
        std::vector<Vec3> goals;
        while (starts.size() < 100) {
            run.add({{.feet = reachable_point(starts), .locomotion = Locomotion::character}, reachable_point(goals)});
        }
        expect_all_arrive(run, 300);
        EXPECT_GT(run.seconds, 45) << "some cross the whole dungeon";
    }
}

} // namespace
} // namespace pg::test
