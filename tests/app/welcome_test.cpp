#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

/// The range as a newcomer meets it.
class Welcome : public testing::Test {
protected:
    void SetUp() override {
        runner.options.full_window = runner.options.prompts = runner.options.replays_first_hit = true;
        run_frames(runner, 1);
    }

    std::string text_after(const Input& input = {}) { return text_of(runner.frame(input, step_seconds, scene_area)); }
    void hit_a_target() { run_frames(runner, 1, click_at(first_target_on_screen(runner))); }
    void run_until_replay_is(const Json& phase, const Input& input = {}) {
        for (int frame = 0; frame < 1200 && runner.state()["replay"] != phase; ++frame) {
            run_frames(runner, 1, input);
        }
        ASSERT_EQ(runner.state()["replay"], phase);
    }

    DemoRunner runner{assets(), island()};
};

TEST_F(Welcome, AsksForOneThingAtATime) {
    runner.options.replays_first_hit = false;
    EXPECT_TRUE(mentions(text_after(), "Drive\n\nW\nA\nS\nD\n"));
    run_frames(runner, 55, holding(Key::forward));
    run_frames(runner, 25, holding(Key::backward));
    run_frames(runner, 100);
    EXPECT_EQ(runner.state()["prompt"], "aim");
    EXPECT_TRUE(mentions(text_after(), "Point at a target"));
    run_frames(runner, 2, pointing_at(first_target_on_screen(runner)));
    EXPECT_EQ(runner.state()["prompt"], "fire");
    hit_a_target();
    EXPECT_EQ(runner.state()["prompt"], nullptr);
    EXPECT_FALSE(runner.options.prompts);
    EXPECT_TRUE(mentions(text_after(), "W A S D")) << "the keys stay in the corner";
}

TEST_F(Welcome, TheFirstHitPlaysAgainWithItsRealCountAndOnlyOnce) {
    run_frames(runner, 2, pointing_at(first_target_on_screen(runner)));
    Trace trace;
    std::ignore = runner.world().level_scene().raycast(runner.game().line_of_fire(), {}, Sides::both, &trace);
    const auto tested = std::ranges::count(trace.events_of<TreeEvent>(), false, &TreeEvent::is_about_node);
    ASSERT_GT(tested, 1);

    hit_a_target();
    EXPECT_FALSE(runner.game().targets()[0].is_up());
    run_until_replay_is("searching");
    EXPECT_TRUE(runner.game().targets()[0].is_up());
    run_frames(runner, 150);
    EXPECT_GT(runner.demo().timeline.position(), 0);
    EXPECT_FALSE(runner.demo().timeline.at_end());
    EXPECT_TRUE(mentions(text_after(), "The BVH"));
    run_until_replay_is("striking");
    EXPECT_FALSE(runner.game().targets()[0].is_up());
    EXPECT_TRUE(mentions(text_after(), fmt::format("{} triangles tested, of 24,812", tested)));
    run_until_replay_is("offering");
    EXPECT_EQ(std::pair(runner.game().shots(), runner.game().hits()), std::pair(1, 1));

    run_until_replay_is(nullptr);
    hit_a_target();
    EXPECT_EQ(runner.game().hits(), 2);
    EXPECT_EQ(runner.state()["replay"], nullptr);
}

TEST_F(Welcome, HoweverTheReplayEndsTheGameGoesOnFromWhereItWas) {
    const std::vector<std::function<void()>> endings{[&] { run_until_replay_is("offering", holding(Key::left)); },
                                                     [&] { run_frames(runner, 1, pressing(Key::escape)); },
                                                     [&] { open_demo(runner, "picking"); }};
    for (const auto& end : endings) {
        open_demo(runner, "range");
        runner.reset();
        SetUp();
        hit_a_target();
        Vec3 present{0};
        while (runner.state()["replay"] == "waiting") {
            present = runner.game().buggy().position;
            run_frames(runner, 1, holding(Key::forward));
        }
        EXPECT_GT(runner.game().buggy().position.z, present.z + 2) << "it has gone back in time";
        run_frames(runner, 20, pressing(Key::respawn));
        end();
        EXPECT_TRUE(near(runner.game().buggy().position, present, 0.2));
        EXPECT_FALSE(runner.game().targets()[0].is_up());
        EXPECT_TRUE(runner.options.full_window) << "Escape only skips";
    }
}

TEST_F(Welcome, AMissOrAHitInATrialIsNotReplayed) {
    run_frames(runner, 1, click_at({565, 600}));
    run_frames(runner, 1, pressing(Key::trial));
    run_frames(runner, 200);
    hit_a_target();
    EXPECT_EQ(runner.game().hits(), 1);
    EXPECT_EQ(runner.state()["replay"], nullptr);
    EXPECT_TRUE(runner.options.replays_first_hit);
}

} // namespace
} // namespace pg::test
