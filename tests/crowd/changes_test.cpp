#include "tests/crowd/checks.hpp"

// Goals that move, doors that shut, meshes that are baked again, and agents that come and go.

namespace pg::test {
namespace {

constexpr AreaId near_door = 1;
constexpr AreaId far_door = 2;

CrowdScene two_door_scene() {
    CrowdScene level = open_floor();
    level.wall(0, -30, 0.3F, -0.6F);
    level.wall(0, 0.6F, 0.3F, 9);
    level.wall(0, 10.2F, 0.3F, 30);
    level.bake_settings.areas = {{{{-1, -1, -1}, {1.3F, 2, 1}}, near_door}, {{{-1, -1, 8}, {1.3F, 2, 11}}, far_door}};
    level.counterflow(6, 3);
    return level;
}

TEST(Crowd, AgentsGoAnotherWayWhenADoorShutsOnThem) {
    for (const Locomotion locomotion : {Locomotion::mesh, Locomotion::character}) {
        const CrowdScene level = two_door_scene();
        CrowdRun run(level, {}, locomotion);
        const auto is_in_door = [](const CrowdRun::Track& track) {
            return std::abs(track.feet.x) < 0.2F && track.feet.z < 5;
        };
        while (std::ranges::none_of(run.tracks, is_in_door)) {
            run.step();
        }
        run.bake.mesh.set_shut(near_door, true);
        run.run_for(4);
        while (!run.settle_by(0) && run.seconds < 90) {
            ASSERT_TRUE(std::ranges::none_of(run.tracks, is_in_door));
        }
        expect_all_arrive(run, 90);
    }
}

TEST(Crowd, AGoalBehindShutDoorsIsUnreachableUntilOneOpens) {
    const CrowdScene level = two_door_scene();
    CrowdRun run(level);
    run.bake.mesh.set_shut(near_door, true);
    run.bake.mesh.set_shut(far_door, true);
    EXPECT_TRUE(run.settle_by(1));
    EXPECT_EQ(count_with(run.crowd, CrowdStatus::unreachable), level.trips.size());
    run.bake.mesh.set_shut(near_door, false);
    expect_all_arrive(run, 60);
}

TEST(Crowd, AgentsWalkOnWhileTilesAreBakedAgain) {
    CrowdScene level = open_floor();
    level.bake_settings.tile_cells = 16;
    level.counterflow(8, 12);
    const BodyId crate = level.box({-1, 0, -3}, {1, 2, 3});
    level.scene.set_transform(crate, {{0, 0, 11}});
    CrowdRun run(level, {.search_budget = 2});
    while (count_with(run.crowd, CrowdStatus::planning) > 0) {
        run.crowd.step(0);
    }
    level.scene.set_transform(crate, {});
    run.bake.rebake(level.scene, {{-1, 0, -3}, {1, 2, 14}}, {}, 1);
    run.step();
    EXPECT_GE(count_with(run.crowd, CrowdStatus::walking), 8U) << "they keep what is left of their corridors";
    while (!run.settle_by(0) && run.seconds < 90) {
        for (const CrowdRun::Track& track : run.tracks) {
            ASSERT_FALSE(level.scene.penetration(Sphere{track.feet + world_up, 0.38F}));
        }
    }
    expect_all_arrive(run, 90);
}

TEST(Crowd, ChangesElsewhereDisturbNeitherAPassageNorAJump) {
    for (const auto make : {two_way_scene, chasm_scene}) {
        for (const Locomotion locomotion : {Locomotion::mesh, Locomotion::character}) {
            CrowdScene level = make(0);
            level.box({40, -1, 0}, {44, 0, 4});
            level.bake_settings.areas = {{{{41, -1, 1}, {42, 2, 2}}, far_door}};
            CrowdRun run(level, {}, locomotion);
            for (bool is_shut = true; !run.settle_by(0) && run.seconds < 90; is_shut = !is_shut) {
                run.bake.mesh.set_shut(far_door, is_shut);
            }
            expect_all_arrive(run, 90);
        }
    }
}

TEST(Crowd, OnesOwnLinkIsTakenAtTheAgentsSpeed) {
    CrowdScene level(0);
    level.box({-6, -1, -2}, {-1, 0, 2});
    level.box({1, -1, -2}, {6, 0.5F, 2});
    for (const Locomotion locomotion : {Locomotion::mesh, Locomotion::character}) {
        CrowdRun run(level);
        run.bake.mesh.set_links(std::array{OffMeshLink{{-1.3F, 0, 0}, {1.6F, 0.5F, 0}}});
        run.add({{.feet = {-4, 0, 1}, .speed = 3, .locomotion = locomotion}, Vec3(4, 0.5F, 1)});
        run.add({{.feet = {-4, 0, -1}, .speed = 3, .locomotion = locomotion}, Vec3(4, 0.5F, -1)});
        expect_all_arrive(run, 10);
    }
}

TEST(Crowd, SearchesKeepToTheirBudget) {
    CrowdScene level = blocks_scene(0);
    CrowdRun run(level, {.search_budget = 3});
    run.run_for(1);
    // Each of these paths needs more than three polygons.
    EXPECT_GE(count_with(run.crowd, CrowdStatus::planning), 70U);
    EXPECT_GE(count_with(run.crowd, CrowdStatus::walking), 1U);
    expect_all_arrive(run, 240);
}

TEST(Crowd, APathOfMoreThanOneCorridorIsWalkedToItsEnd) {
    std::vector<NavPolygon> strip;
    for (int index = 0; index < 700; ++index) {
        const float x = static_cast<float>(index) / 4;
        strip.push_back({{{x, 0, 0}, {x + 0.25F, 0, 0}, {x + 0.25F, 0, 3}, {x, 0, 3}}});
    }
    const NavMesh mesh(strip);
    Crowd crowd(mesh);
    const CrowdId id = crowd.add({.feet = {1, 0, 1}, .speed = 5});
    crowd.set_goal(id, Vec3(171, 0, 2));
    for (int step = 0; step < 35; ++step) {
        crowd.step(1);
    }
    EXPECT_EQ(crowd.state(id).status, CrowdStatus::arrived);
    EXPECT_LT(glm::distance(crowd.state(id).feet, Vec3(171, 0, 2)), 0.1F);
}

TEST(Crowd, AnAgentChasesAGoalThatMovesInEveryStep) {
    CrowdScene level = open_floor();
    level.wall(-3, -3, 3, 3);
    level.trip({-8, 0, -8}, {6, 0, 0});
    CrowdRun run(level);
    while (run.seconds < 60) {
        const float angle = run.seconds / 6;
        const Vec3 quarry = Vec3(std::cos(angle), 0, std::sin(angle)) * 6.0F;
        run.crowd.set_goal(run.tracks[0].id, quarry);
        run.step();
        ASSERT_FALSE(states_of(run.crowd)[0].is_stuck);
        ASSERT_TRUE(run.seconds < 30 || glm::distance(run.tracks[0].feet, quarry) < 0.6F) << run.seconds;
    }
    expect_solid(run);
}

TEST(Crowd, AgentsComeAndGoAndChangeTheirMindsAtRandom) {
    for (std::uint32_t seed = 0; seed < seed_count(); ++seed) {
        SCOPED_TRACE(seed);
        CrowdScene level = two_door_scene();
        Random random(seed);
        CrowdRun run(level);
        const auto anywhere = [&] { return random.in({{-8, 0, -3}, {8, 0, 12}}); };
        while (run.seconds < 40) {
            const std::size_t some = random.below(run.tracks.size());
            const Vec3 place = anywhere();
            if (random.chance(0.02F) && run.tracks.size() > 4) {
                run.crowd.remove(run.tracks[some].id);
                run.tracks.erase(run.tracks.begin() + static_cast<std::ptrdiff_t>(some));
            } else if (random.chance(0.05F)) {
                run.crowd.set_goal(run.tracks[some].id, random.chance(0.8F) ? std::optional(place) : std::nullopt);
            } else if (random.chance(0.005F)) {
                run.bake.mesh.set_shut(near_door, random.chance(0.5F));
            } else if (random.chance(0.04F) && std::ranges::none_of(run.tracks, [&](const CrowdRun::Track& track) {
                           return glm::distance(track.feet, place) < 2;
                       })) {
                run.add({{place}, anywhere()});
            }
            run.step();
        }
        EXPECT_TRUE(run.settle_by(200));
        expect_solid(run);
    }
}

} // namespace
} // namespace pg::test
