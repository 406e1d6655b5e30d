#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

TEST(Buggy, PitchesWithTheGroundAndComesBackAfterAFall) {
    TestGame game(plain(0.3F));
    drive(game, 90, {.throttle = 1});
    EXPECT_TRUE(near(game.buggy().body().rotation * world_forward, glm::normalize(Vec3(0, 0.3, -1)), 1e-3));
    EXPECT_NEAR(game.buggy().position.y, -0.3F * game.buggy().position.z, 1e-2);
    for (int step = 0; step < 1000 && game.buggy().position.z < -1; ++step) {
        game.step({.throttle = 1});
    }
    EXPECT_TRUE(near(game.buggy().position, Vec3(0), 1e-2));
}

TEST(Buggy, StopsAtAWallAndSlidesAlongASlantedOne) {
    TestGame head_on(plain_with_wall(0));
    drive(head_on, 200, {.throttle = 1});
    EXPECT_TRUE(near(head_on.buggy().position, {0, 0, -9.8F + Buggy::body_radius * head_on.scale()}, 0.05));
    TestGame slanted(plain_with_wall(50));
    drive(slanted, 200, {.throttle = 1});
    EXPECT_GT(slanted.buggy().position.x, 10);
}

TEST(Buggy, TurnsToTheGunOnlyWhileMovingAndIfSwitchedOn) {
    for (const bool turns : {true, false}) {
        DemoRunner runner(assets(), plain());
        set(runner, "turn_to_gun", turns ? "on" : "off");
        run_frames(runner, 30, pointing_at({300, 250}));
        EXPECT_EQ(runner.game().buggy().heading, 0);
        Input pointing = pointing_at({250, 250});
        pointing.keys_held = holding(Key::forward).keys_held;
        run_frames(runner, 1, pointing);
        const float pointed = heading_of(runner.game().aim);
        run_frames(runner, 90, pointing);
        EXPECT_NEAR(runner.game().buggy().heading, turns ? pointed : 0, 0.02);
        run_frames(runner, 1, holding(Key::right));
        EXPECT_EQ(json_of(runner.settings())["turn_to_gun"], false);
    }
}

Level plain_with_ridge() {
    Level level = plain();
    level.geometry.add("a ridge", assets().cube, {{0, -9.4F, -24}, glm::angleAxis(0.25F, world_right), {20, 10, 8}},
                       layer::ground);
    return level;
}

TEST(Buggy, TakesOffFromARampAtSpeedAndLandsOnItsSprings) {
    TestGame game(plain_with_ridge());
    float highest = 0;
    for (int step = 0; step < 400 && game.buggy().landing_speed() < 3; ++step) {
        game.step({.throttle = 1});
        highest = std::max(highest, game.buggy().position.y);
    }
    // It flies once the rear wheels, 0.95 m behind its middle, leave the lip at top speed, 0.25 radians up.
    const float lip = -9.4F + 10 * std::cos(0.25F) + (8 + 0.95F) * std::sin(0.25F);
    EXPECT_NEAR(highest, lip + squared(Buggy::top_speed * std::sin(0.25F)) / (2 * gravity), 0.1);
    EXPECT_NEAR(game.buggy().landing_speed(), std::sqrt(2 * gravity * highest), 0.6);
    drive(game, 5, {.throttle = 1});
    EXPECT_LT(game.buggy().chassis().position.y, game.buggy().position.y - 0.1F);
    drive(game, 360);
    EXPECT_TRUE(near(game.buggy().chassis().position, game.buggy().position, 1e-3));
}

TEST(Buggy, LeansOutOfATurnAndSquatsAsItPullsAway) {
    TestGame game(plain());
    drive(game, 30, {.throttle = 1});
    EXPECT_GT((game.buggy().chassis().rotation * world_forward).y, 0.02F);
    drive(game, 90, {.throttle = 1, .steer = 1});
    EXPECT_LT((game.buggy().chassis().rotation * world_right).y, -0.05F);
}

TEST(Buggy, SinksInTheSeaAndComesBack) {
    TestGame game(island());
    for (int step = 0; step < 1500 && !game.is_buggy_sinking(); ++step) {
        game.step({.throttle = -1});
    }
    EXPECT_LT(game.buggy().position.y, must(island().sea_level));
    drive(game, 60);
    EXPECT_EQ(game.respawns().last, RespawnCause::sank);
    EXPECT_TRUE(near(game.buggy().position, island().start, 0.1));
}

TEST(Buggy, SteersOnlyWhileItRollsOnTheGround) {
    TestGame parked(plain());
    drive(parked, 60, {.steer = 1});
    drive(parked, 60, {.steer = 1, .handbrake = true});
    drive(parked, 60, {.face = 1});
    EXPECT_EQ(parked.buggy().heading, 0);

    TestGame flying(plain_with_ridge());
    while (flying.buggy().is_grounded()) {
        flying.step({.throttle = 1});
    }
    const Vec3 take_off = horizontal(flying.buggy().velocity());
    drive(flying, 30, {.throttle = -1, .steer = 1});
    ASSERT_FALSE(flying.buggy().is_grounded());
    EXPECT_EQ(flying.buggy().heading, 0);
    EXPECT_TRUE(near(horizontal(flying.buggy().velocity()), take_off, 1e-4));
}

TEST(Buggy, RollsRoundItsTurningCircleWithoutSlipping) {
    TestGame game(plain());
    float leftmost = 0;
    drive(game, 30, {.throttle = 0.2F});
    for (int step = 0; step < 400; ++step) {
        game.step({.throttle = 0.2F, .steer = 1});
        leftmost = std::min(leftmost, game.buggy().position.x);
        EXPECT_EQ(game.buggy().side_speed, 0);
    }
    EXPECT_NEAR(leftmost, -2 * Buggy::turning_radius * game.scale(), 0.1);
}

TEST(Buggy, CoastsMuchFartherThanItBrakesAndParksOnASlope) {
    const auto stopping_distance = [](float throttle) {
        TestGame game(plain());
        drive(game, 130, {.throttle = 1});
        EXPECT_EQ(game.buggy().speed, Buggy::top_speed);
        const Vec3 from = game.buggy().position;
        while (game.buggy().speed > 0) {
            game.step({.throttle = throttle});
        }
        return glm::distance(from, game.buggy().position) / game.scale();
    };
    EXPECT_NEAR(stopping_distance(-1), squared(Buggy::top_speed) / (2 * Buggy::braking), 0.3);
    EXPECT_GT(stopping_distance(0), 4 * stopping_distance(-1));

    TestGame on_slope(plain(0.6F));
    const Vec3 parked = on_slope.buggy().position;
    drive(on_slope, 120);
    EXPECT_TRUE(near(on_slope.buggy().position, parked, 1e-3));
}

TEST(Buggy, DriftsOnTheHandbrakeAndGripsAgainAfterIt) {
    const auto slip_angle = [](const Buggy& buggy) {
        return std::remainder(buggy.heading - heading_of(buggy.velocity()), 2 * pi);
    };
    TestGame gripping(plain());
    TestGame drifting(plain());
    for (TestGame* game : {&gripping, &drifting}) {
        drive(*game, 130, {.throttle = 1});
        drive(*game, 35, {.throttle = 1, .steer = 1, .handbrake = game == &drifting});
    }
    EXPECT_GT(slip_angle(gripping.buggy()), glm::radians(2.0F));
    EXPECT_LT(slip_angle(gripping.buggy()), glm::radians(12.0F));
    EXPECT_GT(slip_angle(drifting.buggy()), glm::radians(35.0F));
    EXPECT_GT(drifting.buggy().heading, 1.2F * gripping.buggy().heading);
    drive(drifting, 60, {.throttle = 1});
    EXPECT_EQ(drifting.buggy().side_speed, 0);
}

TEST(Buggy, NoControlsPumpItPastItsTopSpeedOrThroughAWall) {
    Level level = plain();
    for (const float turn : {0.0F, pi / 2, pi, -pi / 2}) {
        level.geometry.add("a wall", assets().cube,
                           {direction_of(turn) * 25.0F, glm::angleAxis(turn, world_up), {26, 5, 0.05F}});
    }
    TestGame game(level);
    Random random(3);
    for (int spell = 0; spell < 300; ++spell) {
        const Driving driving{random.chance(0.8F) ? 1.0F : -1.0F, std::round(random.between(-1, 1)),
                              random.chance(0.3F)};
        for (int step = 0; step < 30; ++step) {
            game.step(driving);
            ASSERT_LT(game.buggy().ground_speed(), 1.05F * Buggy::top_speed);
            ASSERT_LT(std::max(std::abs(game.buggy().position.x), std::abs(game.buggy().position.z)), 24);
        }
    }
}

} // namespace
} // namespace pg::test
