#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

std::ptrdiff_t moved_props(const Game& game) {
    const std::vector<LooseProp> homes = playground_on(game.level()).props;
    std::size_t index = 0;
    return std::ranges::count_if(game.loose_props(), [&](const LooseProp& prop) {
        return glm::distance(prop.center, homes[index++].center) > 0.5F;
    });
}

TEST(Playground, FullThrottleFromTheStartScattersTheCratesAndJumpsTheGully) {
    for (std::uint32_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        TestGame game(island_level(assets(), seed));
        float greatest_height = 0;
        for (int step = 0; step < 400 && game.buggy().position.z > -28; ++step) {
            game.step({.throttle = 1});
            const Vec3 at = game.buggy().position;
            greatest_height = std::max(greatest_height, at.y - must(game.world().ground_near(at + world_up)).y);
        }
        EXPECT_LE(game.buggy().position.z, -28);
        EXPECT_GT(greatest_height, 9) << "over the gully's floor";
        EXPECT_GE(moved_props(game), 3);
    }
}

TEST(Playground, AShotCrateBringsDownThoseOnItAndAllComeToRest) {
    TestGame game(island());
    drive(game, 60);
    EXPECT_EQ(moved_props(game), 0);
    game.aim = game.loose_props()[0].center;
    EXPECT_EQ(game.world().name_of(must(game.fire_gun().solid)), "a loose crate");
    drive(game, 400);
    EXPECT_GE(moved_props(game), 2);
    EXPECT_EQ(game.hits(), 0);
    for (const LooseProp& prop : game.loose_props()) {
        EXPECT_FALSE(prop.is_awake);
        const auto ground = game.world().scene().closest_point(prop.center, 0.6F, {layer::fixed});
        const bool is_on_another = std::ranges::any_of(game.loose_props(), [&](const LooseProp& other) {
            return other.center.y < prop.center.y - 0.5F && glm::distance(other.center, prop.center) < 1.3F;
        });
        EXPECT_TRUE(ground || is_on_another) << "nothing hangs in the air";
    }
    game.respawn_buggy();
    EXPECT_EQ(moved_props(game), 0);
}

TEST(Playground, ABallKnocksABarrelOver) {
    TestGame game(island());
    game.aim = game.loose_props()[6].center;
    game.throw_ball();
    drive(game, 200);
    EXPECT_GE(moved_props(game), 1);
}

TEST(Playground, APropPinnedToAWallStopsTheBuggyAndStaysOutOfTheWall) {
    const TestGame game(plain_with_wall(0));
    Buggy buggy = game.buggy();
    LooseProps props({{LooseProp::Kind::crate, {0, 0.56F, -5}}}, -10);
    for (int step = 0; step < 600; ++step) {
        buggy.step(game.queries(), {.throttle = 0.15F});
        props.step(game.queries(), buggy);
    }
    EXPECT_NEAR(props.all()[0].center.z, -9.8F + 0.55F, 0.02);
    EXPECT_NEAR(buggy.position.z, -9.8F + 1.1F + buggy.bumpers().half_size.z, 0.05);
}

TEST(Playground, ACaseKeepsWhereThePropsLie) {
    TestGame game(island());
    drive(game, 110, {.throttle = 1});
    TestGame reopened(island());
    ASSERT_TRUE(assign(reopened.settings(), json_of(game.settings())));
    EXPECT_GT(moved_props(reopened), 0);
    for (std::size_t i = 0; i < game.loose_props().size(); ++i) {
        EXPECT_EQ(reopened.loose_props()[i].box().center, game.loose_props()[i].box().center);
    }
    for (const char* bad : {"3", "[[12,0,0,0,0,0,0,1]]", "[[-1,0,0,0,0,0,0,1]]", "[[0,1e30,0,0,0,0,0,1]]", "[[0]]"}) {
        EXPECT_FALSE(assign(reopened.settings(), "loose_props", bad)) << bad;
    }
}

TEST(Playground, ACaseFromBeforeItKeepsItsLineOfFire) {
    const Scratch scratch;
    DemoRunner runner(assets(), island());
    runner.game().aim = runner.game().loose_props()[1].center;
    ASSERT_TRUE(assign(runner.game().settings(), "playground", "false"));
    runner.game().settings_changed();
    run_frames(runner, 1);
    ASSERT_LT(vector_of(runner.state()["line_of_fire"]["point"]).z, runner.game().aim.z - 2) << "it passes the crate";
    OpenFiles files(runner);
    ASSERT_TRUE(files.save_case(scratch / "case.json", runner));

    Json saved = Json::parse(std::ifstream(scratch / "case.json"));
    saved["world"]["state"].erase("playground");
    saved["world"]["state"].erase("loose_props");
    std::ofstream(scratch / "case.json") << saved;
    EXPECT_EQ(command({"check", to_text(scratch / "case.json")}).exit, Exit::done);
}

TEST(Playground, IsOnlyInTheWorldWhileTheRangeIsShown) {
    DemoRunner runner(assets(), island());
    const auto is_there = [&] {
        return runner.world().scene().closest_point(Vec3(0), infinity, {layer::ramp | layer::loose}).has_value();
    };
    EXPECT_TRUE(is_there());
    open_demo(runner, "picking");
    EXPECT_FALSE(is_there());
    open_demo(runner, "range");
    EXPECT_TRUE(is_there());
    EXPECT_TRUE(playground_on(plain()).props.empty());
}

} // namespace
} // namespace pg::test
