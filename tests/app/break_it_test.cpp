#include "app/demos/range/range.hpp"
#include "app/lessons/syllabus.hpp"
#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

TEST(BreakIt, WithoutTheSweepFastBallsPassThroughAWall) {
    const auto balls_through = [](bool is_broken) {
        int through = 0;
        for (int shot = 0; shot < 30; ++shot) {
            TestGame game(plain_with_wall(0));
            game.broken.sweep = is_broken;
            game.put_buggy_at({0, 0, 0.37F * static_cast<float>(shot)});
            game.aim = {9, 3, -10};
            game.throw_ball(Throw::fast);
            drive(game, 12);
            through += game.balls().at(0).sphere.center.z < -10 ? 1 : 0;
        }
        return through;
    };
    EXPECT_EQ(balls_through(false), 0);
    EXPECT_GE(balls_through(true), 20);
}

TEST(BreakIt, WithoutTheSlideTheBuggySticksButCanBackAway) {
    TestGame game(plain_with_wall(70));
    game.broken.slide = true;
    drive(game, 150, {.throttle = 1});
    const Vec3 stuck = game.buggy().position;
    drive(game, 100, {.throttle = 1});
    EXPECT_TRUE(near(game.buggy().position, stuck, 0.01));
    drive(game, 40, {.throttle = -1});
    EXPECT_GT(game.buggy().position.z, stuck.z + 2);
    game.broken.slide = false;
    drive(game, 150, {.throttle = 1});
    EXPECT_LT(game.buggy().position.z, stuck.z - 10);
}

TEST(BreakIt, WithoutTurnToTheTurretSnaps) {
    for (const bool is_broken : {false, true}) {
        TestGame game(plain());
        game.broken.turn_to = is_broken;
        game.aim = game.buggy().gun_pivot() - world_right * 20.0F;
        drive(game, 1);
        const float turned = heading_of(game.barrel_direction());
        EXPECT_TRUE(is_broken ? std::abs(turned - pi / 2) < 1e-4F : turned > 0 && turned < 0.1F) << turned;
        drive(game, 40);
        EXPECT_TRUE(near(game.barrel_direction(), -world_right, 1e-4));
    }
}

TEST(BreakIt, WithoutTheTreeTheGameIsTheSameAndTestsEveryTriangle) {
    DemoRunner with(assets(), island());
    DemoRunner without(assets(), island());
    set(without, "break_tree", "true");
    for (DemoRunner* runner : {&with, &without}) {
        run_frames(*runner, 40, holding(Key::forward));
    }
    std::size_t triangles = 0;
    for (const SharedVisual& visual : island().geometry.visuals) {
        triangles += visual->colors.size();
    }
    EXPECT_EQ(with.game().buggy().position, without.game().buggy().position);
    EXPECT_EQ(without.game().queries().filter().search, Search::brute_force);
    EXPECT_LT(with.state()["triangles_tested"], 100);
    EXPECT_EQ(without.state()["triangles_tested"], triangles);
}

TEST(BreakIt, AVeryLargeLevelKeepsItsTree) {
    constexpr std::uint32_t side = 300;
    DemoRunner runner(assets(),
                      level_from(scene_of({grid_mesh(std::vector<float>(std::size_t{side} * side), side, 1)}), 1));
    set(runner, "break_tree", "true");
    run_frames(runner, 1);
    EXPECT_FALSE(runner.game().broken.tree);
    EXPECT_EQ(json_of(runner.settings())["break_tree"], false);
}

TEST(BreakIt, WithoutClearanceAutoplayDrivesIntoTheGully) {
    for (std::uint32_t seed = 1; seed <= 5; ++seed) {
        DemoRunner runner(assets(), island_level(assets(), seed));
        const auto lowest_point = [&](const char* is_broken) {
            set(runner, "break_clearance", is_broken);
            float lowest = infinity;
            for (int frame = 0; frame < 100; ++frame) {
                runner.frame({}, 5 * step_seconds, scene_area);
                lowest = std::min(lowest, runner.game().buggy().position.y);
            }
            return lowest;
        };
        EXPECT_LT(lowest_point("true"), -2.5) << seed;
        EXPECT_GT(lowest_point("false"), -1) << seed;
        EXPECT_GE(runner.state()["trial"]["gates_passed"], 2);
    }
}

TEST(BreakIt, BeingDoneWithASwitchLeavesTheGameAsItWasSet) {
    for (const Breaker& breaker : breakers) {
        DemoRunner runner(assets(), island());
        const Json before = json_of(runner.settings());
        set(runner, breaker.key, "true");
        run_frames(runner, 2);
        dynamic_cast<RangeDemo&>(runner.demo()).finish_with(breaker);
        run_frames(runner, 2);
        EXPECT_EQ(json_of(runner.settings()), before) << breaker.key;
    }
}

TEST(BreakIt, EachSwitchHasALessonAndIsNamedOnScreenAndLeavesOtherDemosAlone) {
    for (const Breaker& breaker : breakers) {
        SCOPED_TRACE(breaker.key);
        EXPECT_NE(lesson_for(breaker.lesson), nullptr);
        DemoRunner runner(assets(), island());
        set(runner, breaker.key, "true");
        const DrawList& list = runner.frame({}, step_seconds, scene_area);
        EXPECT_TRUE(mentions(text_of(list), breaker.label));
        EXPECT_EQ(list.culls, breaker.flag != &Breakage::culling);
        EXPECT_TRUE(runner.game().broken.*breaker.flag);
        open_demo(runner, "sweep");
        EXPECT_TRUE(runner.frame({}, step_seconds, scene_area).culls);
        EXPECT_FALSE(runner.game().broken.any());
    }
}

} // namespace
} // namespace pg::test
