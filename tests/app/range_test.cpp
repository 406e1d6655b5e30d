#include "engine/io/heightmap.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

/// A plane 220 m across its diagonal, so at scale 1, with the buggy in the middle facing -Z and a target 20 m ahead.
Level plain(float rise_ahead = 0) {
    Mesh mesh = grid_mesh(std::vector<float>(4), 2, 156);
    for (Vec3& vertex : mesh.vertices) {
        vertex = {vertex.x - 78, (78 - vertex.z) * rise_ahead, vertex.z - 78};
    }
    Level level = level_from(Model{mesh}, 1);
    level.start = Vec3(0);
    level.start_heading = 0;
    level.targets = {{{0, 2.5, -20}}};
    return level;
}

Level plain_with_wall(float degrees) {
    Level level = plain();
    level.props.push_back(
        {"a wall", assets().cube, {{0, 0, -10}, glm::angleAxis(glm::radians(degrees), world_up), {40, 5, 0.2F}}});
    return level;
}

void drive(World& world, int steps, const Driving& driving = {}) {
    for (int i = 0; i < steps; ++i) {
        world.step(driving);
    }
}

Vec2 first_target_on_screen(Workbench& bench) {
    const Json screen = bench.demo().state(bench.view())["targets"][0]["screen"];
    return {screen.at(0).get<float>(), screen.at(1).get<float>()};
}

TEST(Range, OpensStillWithTargetsThatAClickHits) {
    Workbench bench(assets(), island());
    run_frames(bench, 1);
    const Json opening = bench.demo().state(bench.view())["targets"];
    run_frames(bench, 200, pointing_at({300, 400}));
    for (std::size_t i = 0; i < 4; ++i) {
        const Json& screen = opening[i]["screen"];
        ASSERT_EQ(bench.demo().state(bench.view())["targets"][i]["screen"], screen);
        run_frames(bench, 1, click_at({screen.at(0).get<float>(), screen.at(1).get<float>()}));
        EXPECT_EQ(bench.world().hits(), i + 1);
    }
    run_frames(bench, 1, click_at({565, 600}));
    EXPECT_EQ(bench.world().shots(), 5);
    EXPECT_EQ(bench.world().hits(), 4);
}

TEST(Range, AHitRemovesTheChildrenAndSpinsTheParentUntilItReturns) {
    World world(assets(), plain());
    const Ray at_child{{Target::radius, 2.5, 0}, world_forward};
    EXPECT_TRUE(world.scene().raycast(at_child, {layer::targets}));
    const Quat facing = world.targets()[0].transform(0).rotation;
    EXPECT_EQ(world.fire_gun().target, 0);
    drive(world, 10);
    EXPECT_FALSE(world.scene().raycast(at_child, {layer::targets}));
    EXPECT_GT(angle_between(facing, world.targets()[0].transform(0).rotation), 0.5F);
    EXPECT_FALSE(world.fire_gun().target);
    drive(world, 300);
    EXPECT_TRUE(world.scene().raycast(at_child, {layer::targets}));
}

TEST(Range, AWallStopsAShotAndALobbedBallClearsALowOne) {
    Level level = plain_with_wall(0);
    level.props.back().transform.scale.y = 3;
    World world(assets(), level);
    EXPECT_EQ(world.name_of(must(world.fire_gun().solid).body), "a wall");
    world.lob_ball();
    drive(world, 90);
    EXPECT_EQ(world.hits(), 1);

    World walled_in(assets(), plain_with_wall(0));
    walled_in.lob_ball();
    drive(walled_in, 120);
    EXPECT_GT(walled_in.balls().at(0).velocity.z, 0) << "it has bounced back";
}

TEST(Buggy, PitchesWithTheGroundAndComesBackAfterAFall) {
    World world(assets(), plain(0.3F));
    drive(world, 90, {.throttle = 1});
    EXPECT_TRUE(near(world.buggy().body().rotation * world_forward, glm::normalize(Vec3(0, 0.3, -1)), 1e-3));
    EXPECT_NEAR(world.buggy().position.y, -0.3F * world.buggy().position.z, 1e-2);
    for (int step = 0; step < 1000 && world.buggy().position.z < -1; ++step) {
        world.step({.throttle = 1});
    }
    EXPECT_TRUE(near(world.buggy().position, Vec3(0), 1e-2));
}

TEST(Buggy, StopsAtAWallAndSlidesAlongASlantedOne) {
    World head_on(assets(), plain_with_wall(0));
    drive(head_on, 200, {.throttle = 1});
    EXPECT_TRUE(near(head_on.buggy().position, {0, 0, -9.8F + Buggy::body_radius * head_on.scale()}, 0.05));
    World slanted(assets(), plain_with_wall(50));
    drive(slanted, 200, {.throttle = 1});
    EXPECT_GT(slanted.buggy().position.x, 10);
}

TEST(Buggy, TurnsToTheGunOnlyWhileMovingAndIfSwitchedOn) {
    for (const bool turns : {true, false}) {
        Workbench bench(assets(), plain());
        set(bench, "turn_to_gun", turns ? "on" : "off");
        run_frames(bench, 30, pointing_at({250, 250}));
        EXPECT_EQ(bench.world().buggy().heading, 0);
        run_frames(bench, 60, holding(Key::forward));
        const Buggy& buggy = bench.world().buggy();
        EXPECT_NEAR(buggy.heading, turns ? heading_of(bench.world().aim - buggy.position) : 0, 0.02);
    }
}

TEST(Autopilot, ReachesAHundredSeededGoals) {
    World world(assets(), island());
    Random random(17);
    int reached = 0;
    int refused = 0;
    while (reached < 100) {
        const std::optional<Vec3> goal = world.ground_near(horizontal(random.within(62)) + world_up * 50.0F);
        if (!world.send_buggy_to(must(goal))) {
            ASSERT_LT(++refused, 100);
            continue;
        }
        for (int step = 0; step < 6000 && world.autopilot().state() == Autopilot::State::driving; ++step) {
            world.step({});
        }
        drive(world, 20);
        ASSERT_TRUE(near(world.buggy().position, must(goal), 1)) << "goal " << reached;
        ++reached;
    }
    EXPECT_FALSE(world.send_buggy_to(island().yard.position)) << "the yard has no gate";
    EXPECT_EQ(world.autopilot().state(), Autopilot::State::unreachable);
}

TEST(Autopilot, ARightClickSendsItOverTheBridgeAndARightDragDoesNot) {
    Workbench bench(assets(), island());
    const Vec3 beyond_the_gully = must(bench.world().ground_near({-5, 50, -29}));
    bench.look_at({beyond_the_gully, 8});
    run_frames(bench, 1);
    for (const float dragged : {30.0F, 0.0F}) {
        EXPECT_EQ(bench.world().autopilot().state(), Autopilot::State::idle);
        Input input = pointing_at(scene_area.corner + scene_area.size / 2.0F);
        input.right = {.held = true, .pressed = true};
        run_frames(bench, 1, input);
        input.right = {.released = true};
        input.cursor_motion.x = dragged;
        run_frames(bench, 1, input);
    }
    bool crossed_the_bridge = false;
    for (int step = 0; step < 3000; ++step) {
        bench.world().step({});
        crossed_the_bridge =
            crossed_the_bridge || glm::distance(bench.world().buggy().position, Vec3(13, 0.5, -15)) < 3;
    }
    EXPECT_TRUE(crossed_the_bridge);
    EXPECT_TRUE(near(bench.world().buggy().position, beyond_the_gully, 1));
}

TEST_F(PublicData, ADemoThatMovesIndoorsCutsTheRoofAway) {
    Workbench bench(assets(), must(open_level(data / "levels/dungeon.obj", {}, 1)));
    open_demo(bench, "sweep");
    EXPECT_EQ(bench.options.cutaway, 100);
    set(bench, "against", "level");
    run_frames(bench, 1);
    EXPECT_LT(bench.options.cutaway, 50);
}

TEST_F(PublicData, EveryLevelIsPlayable) {
    for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj"}) {
        SCOPED_TRACE(name);
        Workbench bench(assets(), must(open_level(data / "levels" / name, {}, 1)));
        run_frames(bench, 30);
        EXPECT_TRUE(bench.world().buggy().is_grounded());
        EXPECT_GE(bench.world().targets().size(), 6);
        run_frames(bench, 1, click_at(first_target_on_screen(bench)));
        EXPECT_EQ(bench.world().hits(), 1);
        run_frames(bench, 100, holding(Key::forward));
        EXPECT_GT(glm::distance(bench.world().buggy().position, bench.world().level().start),
                  10 * bench.world().scale());
    }
}

} // namespace
} // namespace pg::test
