#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

TEST(Range, OpensStillWithTargetsThatAClickHits) {
    DemoRunner runner(assets(), island());
    run_frames(runner, 1);
    const Json opening = runner.state()["targets"];
    run_frames(runner, 200, pointing_at({300, 400}));
    for (std::size_t i = 0; i < 4; ++i) {
        const Json& screen = opening[i]["screen"];
        ASSERT_EQ(runner.state()["targets"][i]["screen"], screen);
        run_frames(runner, 1, click_at({screen.at(0).get<float>(), screen.at(1).get<float>()}));
        EXPECT_EQ(runner.game().hits(), i + 1);
    }
    run_frames(runner, 1, click_at({565, 600}));
    EXPECT_EQ(runner.game().shots(), 5);
    EXPECT_EQ(runner.game().hits(), 4);
}

TEST(Range, AHitRemovesTheChildrenAndSpinsTheParentUntilItReturns) {
    TestGame game(plain());
    const Ray at_child{{Target::radius, 2.5, 0}, world_forward};
    EXPECT_TRUE(game.world().scene().raycast(at_child, {layer::targets}));
    const Quat facing = game.targets()[0].transform(0).rotation;
    EXPECT_EQ(game.fire_gun().target, 0);
    drive(game, 10);
    EXPECT_FALSE(game.world().scene().raycast(at_child, {layer::targets}));
    EXPECT_GT(angle_between(facing, game.targets()[0].transform(0).rotation), 0.5F);
    EXPECT_FALSE(game.fire_gun().target);
    drive(game, 300);
    EXPECT_TRUE(game.world().scene().raycast(at_child, {layer::targets}));
}

TEST(Range, AWallStopsAShotAndALobbedBallClearsALowOne) {
    Level level = plain_with_wall(0);
    level.geometry.description.back().transform.scale.y = 3;
    TestGame game(level);
    EXPECT_EQ(game.world().name_of(must(game.fire_gun().solid)), "a wall");
    game.throw_ball();
    drive(game, 90);
    EXPECT_EQ(game.hits(), 1);

    TestGame walled_in(plain_with_wall(0));
    walled_in.throw_ball();
    drive(walled_in, 120);
    EXPECT_GT(walled_in.balls().at(0).velocity.z, 0) << "it has bounced back";
}

TEST(Range, PiecesOfAHitTargetBounceAndStayAboveTheGround) {
    TestGame game(plain());
    game.fire_gun();
    drive(game, 170);
    ASSERT_EQ(game.effects().pieces().size(), Target::children);
    for (const Ball& piece : game.effects().pieces()) {
        EXPECT_GE(piece.sphere.center.y, piece.sphere.radius);
        EXPECT_LT(piece.sphere.center.y, 1);
    }
}

TEST(ChaseCamera, SwingsBackBehindAMovingBuggyWhichThenRunsStraight) {
    Level level = plain();
    level.targets = {{{70, 2.5, 70}}};
    DemoRunner runner(assets(), level);
    Input input = pointing_at(scene_area.corner + scene_area.size / 2.0F);
    Input drag = input;
    drag.right.held = true;
    drag.cursor_motion = {200, 100};
    run_frames(runner, 1, drag);
    run_frames(runner, 60, input);
    EXPECT_NEAR(runner.rig().yaw, -1.2, 1e-3) << "it stays while the buggy stands";
    input.keys_held = holding(Key::forward).keys_held;
    run_frames(runner, 150, input);
    const float heading = runner.game().buggy().heading;
    run_frames(runner, 60, input);
    EXPECT_EQ(runner.rig().yaw, 0);
    EXPECT_NEAR(runner.rig().pitch, GameDemo::chase_pitch, 1e-6);
    EXPECT_NEAR(runner.game().buggy().heading, heading, 0.01);
}

TEST(ChaseCamera, WidensWithSpeedAndLeansIntoATurn) {
    DemoRunner runner(assets(), plain());
    run_frames(runner, 1);
    const Camera at_rest = runner.view().camera;
    Input input = holding(Key::forward);
    run_frames(runner, 150, input);
    EXPECT_GT(runner.view().camera.field_of_view, at_rest.field_of_view + glm::radians(10.0F));
    input.keys_held |= holding(Key::left).keys_held;
    run_frames(runner, 60, input);
    EXPECT_GT((runner.view().camera.rotation * world_right).y, 0.04F) << "its left side is lower";
    run_frames(runner, 500);
    EXPECT_EQ(runner.view().camera.field_of_view, at_rest.field_of_view);
    EXPECT_NEAR((runner.view().camera.rotation * world_right).y, 0, 1e-6);
}

TEST(Range, DrivingAfterSteppingTheTimelineFreesTheAimAndNeverCircles) {
    for (const bool cursor_in_scene : {true, false}) {
        DemoRunner runner(assets(), plain());
        run_frames(runner, 2, pointing_at({300, 330}));
        run_frames(runner, 3, pressing(Key::step_back));
        const Vec3 frozen = runner.game().aim;
        Input input = holding(Key::forward);
        input.cursor = {280, 330};
        input.cursor_in_scene = cursor_in_scene;
        run_frames(runner, 150, input);
        const float heading = runner.game().buggy().heading;
        run_frames(runner, 60, input);
        EXPECT_TRUE(runner.demo().timeline.at_end());
        EXPECT_EQ(runner.game().aim != frozen, cursor_in_scene);
        EXPECT_NEAR(runner.game().buggy().heading, heading, 1e-3);
    }
}

TEST(Range, ShiftIsTheHandbrakeWhileDrivingAndAClickStillFires) {
    DemoRunner runner(assets(), plain());
    run_frames(runner, 30, holding(Key::forward));
    Input input = click_at(first_target_on_screen(runner));
    input.keys_held = holding(Key::modifier).keys_held | holding(Key::handbrake).keys_held;
    const float speed = runner.game().buggy().speed;
    run_frames(runner, 1, input);
    EXPECT_EQ(runner.game().hits(), 1);
    EXPECT_LT(runner.game().buggy().speed, speed - 0.15F);
}

TEST(ChaseCamera, NoWallHidesTheBuggy) {
    DemoRunner runner(assets(), island());
    Random random(5);
    for (int trip = 0; trip < 6; ++trip) {
        runner.game().send_buggy_to(must(runner.world().ground_near(horizontal(random.within(30)) + world_up * 50.0F)));
        for (int frame = 0; frame < 300; ++frame) {
            run_frames(runner, 1);
            const Vec3 seat = runner.game().buggy().body().to_world(world_up);
            ASSERT_FALSE(
                runner.world().scene().raycast_any(ray_along({runner.view().camera.position, seat}), {layer::solid}));
        }
    }
    Level level = plain();
    level.geometry.add("a low wall", assets().cube, {{0, 0, 2.5}, no_rotation, {9, 2.6F, 0.2F}});
    DemoRunner walled(assets(), level);
    run_frames(walled, 120);
    const Vec3 eye = walled.view().camera.position;
    EXPECT_FALSE(walled.world().scene().raycast_any(ray_along({eye, world_up}), {layer::solid}));
    EXPECT_GT(glm::length(eye), 9) << "it has risen, and not closed in";
}

TEST(Autopilot, ReachesAHundredSeededGoals) {
    TestGame game(island());
    Random random(17);
    int reached = 0;
    int refused = 0;
    while (reached < 100) {
        const std::optional<Vec3> goal = game.world().ground_near(horizontal(random.within(62)) + world_up * 50.0F);
        if (!game.send_buggy_to(must(goal))) {
            ASSERT_LT(++refused, 100);
            continue;
        }
        for (int step = 0; step < 6000 && game.autopilot().state() == Autopilot::State::driving; ++step) {
            game.step({});
        }
        drive(game, 20);
        ASSERT_TRUE(near(game.buggy().position, must(goal), 1)) << "goal " << reached;
        ++reached;
    }
    EXPECT_FALSE(game.send_buggy_to(island().yard.position)) << "the yard has no gate";
    EXPECT_EQ(game.autopilot().state(), Autopilot::State::unreachable);
}

TEST(Autopilot, ARightClickSendsItOverTheBridgeAndARightDragDoesNot) {
    DemoRunner runner(assets(), island());
    const Vec3 beyond_the_gully = must(runner.world().ground_near({-5, 50, -29}));
    runner.look_at({beyond_the_gully, 8});
    run_frames(runner, 1);
    for (const float dragged : {30.0F, 0.0F}) {
        EXPECT_EQ(runner.game().autopilot().state(), Autopilot::State::idle);
        Input input = pointing_at(scene_area.corner + scene_area.size / 2.0F);
        input.right = {.held = true, .pressed = true};
        run_frames(runner, 1, input);
        input.right = {.released = true};
        input.cursor_motion.x = dragged;
        run_frames(runner, 1, input);
    }
    bool crossed_the_bridge = false;
    for (int step = 0; step < 3000; ++step) {
        runner.game().step({});
        crossed_the_bridge =
            crossed_the_bridge || glm::distance(runner.game().buggy().position, Vec3(13, 0.5, -15)) < 3;
    }
    EXPECT_TRUE(crossed_the_bridge);
    EXPECT_TRUE(near(runner.game().buggy().position, beyond_the_gully, 1));
}

TEST_F(PublicData, ADemoThatMovesIndoorsCutsTheRoofAway) {
    DemoRunner runner(assets(), must(open_level(data / "levels/dungeon.obj", {}, 1)));
    open_demo(runner, "sweep");
    EXPECT_EQ(runner.demo().cutaway, 100);
    set(runner, "against", "level");
    run_frames(runner, 1);
    EXPECT_LT(runner.demo().cutaway, 50);
}

TEST_F(PublicData, EveryLevelIsPlayable) {
    for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj"}) {
        SCOPED_TRACE(name);
        DemoRunner runner(assets(), must(open_level(data / "levels" / name, {}, 1)));
        run_frames(runner, 30);
        EXPECT_TRUE(runner.game().buggy().is_grounded());
        EXPECT_GE(runner.game().targets().size(), 6);
        run_frames(runner, 1, click_at(first_target_on_screen(runner)));
        EXPECT_EQ(runner.game().hits(), 1);
        run_frames(runner, 100, holding(Key::forward));
        EXPECT_GT(glm::distance(runner.game().buggy().position, runner.world().level().start),
                  10 * runner.world().scale());
    }
}

} // namespace
} // namespace pg::test
