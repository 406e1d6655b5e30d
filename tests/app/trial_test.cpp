#include "app/demos/range/autoplay.hpp"
#include "app/files/preferences.hpp"
#include "app/input/gamepad.hpp"
#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

constexpr int two_minutes = 7200;

/// Runs autoplay on a game without a demo. With `is_helped` false, the run counts as a player's.
void play(Game& game, Trial& trial, bool is_helped = true, bool shoots = true) {
    Autoplay autoplay;
    for (int step = 0; step < two_minutes && trial.phase() != Trial::Phase::finished; ++step) {
        const Autoplay::Controls controls = autoplay.play(game, trial);
        game.aim = controls.sight.at(game.scale());
        if (controls.fires && shoots) {
            game.fire_gun();
        }
        game.step(controls.driving);
        trial.step(is_helped);
    }
}

void expect_a_clean_run(const Level& level) {
    TestGame game(level);
    BestRuns runs;
    Trial trial(game, runs, must(make_course(game.world().scene(), level)));
    play(game, trial);
    EXPECT_EQ(trial.phase(), Trial::Phase::finished);
    EXPECT_GE(trial.gates_passed(), 6);
    EXPECT_EQ(trial.gates_missed(), 0);
    EXPECT_GE(game.hits(), 5);
    EXPECT_LE(trial.seconds(), trial.course().time_for(level.is_island() ? Medal::silver : Medal::bronze));
    EXPECT_TRUE(runs.empty());
}

TEST(Trial, AutoplayFinishesOnTwentySeeds) {
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        expect_a_clean_run(island_level(assets(), seed));
    }
}

TEST_F(PublicData, AutoplayFinishesOnEveryLevel) {
    for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj"}) {
        SCOPED_TRACE(name);
        {
            expect_a_clean_run(must(open_level(data / "levels" / name, {}, 2)));
        }
    }
}

TEST(Trial, CrossesTheBridgeTheGullyAndTheHills) {
    TestGame game(island());
    const std::vector<Gate> gates = must(make_course(game.world().scene(), island())).gates;
    const auto stands_on = [&](const Gate& gate) {
        return game.world().name_of(must(game.world().scene().raycast({gate.foot + world_up, -world_up})));
    };
    const auto height = [](const Gate& gate) { return gate.foot.y; };
    EXPECT_EQ(std::ranges::count(gates, "the bridge", stands_on), 1);
    EXPECT_LT(std::ranges::min(gates, {}, height).foot.y, -0.5F);
    EXPECT_GT(std::ranges::max(gates, {}, height).foot.y, 2);
}

TEST(Trial, HasNoCourseWhereNoGroundIsUnderTheWay) {
    const Mesh floor = box_mesh({{-100, -1, -100}, {100, 0, 100}});
    const Level level = level_from(scene_of({floor}), 1);
    Scene scene;
    const BodyId id = scene.add({share(floor), {}, layer::ground});
    EXPECT_TRUE(make_course(scene, level));
    scene.set_layers(id, layer::props);
    EXPECT_FALSE(make_course(scene, level));
}

TEST(Trial, AutoplayStaysOnTheFinishScreen) {
    DemoRunner runner(assets(), island());
    EXPECT_EQ(runner.state()["trial"]["gates"], 0);
    set(runner, "mode", "trial");
    set(runner, "autoplay", "true");
    for (int frame = 0; frame < two_minutes / 5 && runner.state()["trial"]["finished"] == false; ++frame) {
        runner.frame({}, 5 * step_seconds, scene_area);
    }
    const Json finish = runner.state()["trial"];
    EXPECT_EQ(finish["finished"], true);
    EXPECT_EQ(finish["gates_passed"], finish["gates"]);
    run_frames(runner, 120);
    EXPECT_EQ(runner.state()["trial"], finish);
    run_frames(runner, 1, pressing(Key::escape));
    EXPECT_EQ(runner.game().targets()[0].spot.center, island().targets[0].center);
}

TEST(Trial, NothingMovesOrFiresInTheCountdown) {
    DemoRunner runner(assets(), island());
    run_frames(runner, 1, pressing(Key::trial));
    Input eager = pressing(Key::fire);
    eager.keys_held |= holding(Key::forward).keys_held;
    run_frames(runner, 170, eager);
    EXPECT_EQ(runner.game().buggy().speed, 0);
    EXPECT_EQ(runner.game().shots(), 0);
    run_frames(runner, 20, eager);
    EXPECT_GT(runner.game().buggy().speed, 1);
}

TEST(Trial, NothingFiresWhileItIsPaused) {
    DemoRunner runner(assets(), island());
    run_frames(runner, 1, pressing(Key::trial));
    run_frames(runner, 200);
    run_frames(runner, 1, pressing(Key::pause));
    run_frames(runner, 3, click_at({500, 300}));
    run_frames(runner, 3, pressing(Key::fire));
    EXPECT_EQ(runner.game().shots(), 0);
    run_frames(runner, 1, pressing(Key::pause));
    run_frames(runner, 1, pressing(Key::fire));
    EXPECT_EQ(runner.game().shots(), 1);
}

TEST(Trial, SlowMotionASingleStepOrABrokenAlgorithmSetsNoBestTime) {
    const auto best_times_after = [](const std::function<void(DemoRunner&)>& interlude) {
        DemoRunner runner(assets(), island());
        run_frames(runner, 1, pressing(Key::trial));
        run_frames(runner, 200);
        interlude(runner);
        run_frames(runner, 3);
        runner.options = {};
        drive_the_trial(runner);
        EXPECT_EQ(runner.state()["trial"]["finished"], true);
        return runner.best_runs.size();
    };
    EXPECT_EQ(best_times_after([](DemoRunner& runner) { runner.options.paused = true; }), 1);
    EXPECT_EQ(best_times_after([](DemoRunner& runner) { runner.options.speed = 0.5F; }), 0);
    EXPECT_EQ(best_times_after([](DemoRunner& runner) { runner.single_step(); }), 0);
    EXPECT_EQ(best_times_after([](DemoRunner& runner) { set(runner, "break_turn_to", "true"); }), 0);
}

TEST(Trial, CanBeDrivenWhicheverCameraItWasStartedFrom) {
    for (const CameraMode mode : {CameraMode::free, CameraMode::orbit}) {
        DemoRunner runner(assets(), island());
        runner.switch_camera(mode);
        run_frames(runner, 1, pressing(Key::trial));
        run_frames(runner, 220, holding(Key::forward));
        EXPECT_GT(runner.game().buggy().speed, 5);
        EXPECT_EQ(runner.rig().mode, CameraMode::chase);
    }
}

TEST(Trial, CountsEachPenalty) {
    TestGame game(island());
    BestRuns runs;
    Course course = must(make_course(game.world().scene(), island()));
    course.gates[3].foot.y += 100;
    Trial trial(game, runs, course);
    for (int step = 0; step < 200; ++step) {
        game.step({});
        trial.step(false);
    }
    game.respawn_buggy();
    play(game, trial, false, false);
    EXPECT_NEAR(trial.seconds(), trial.clock() + 5 + 3 + 8 * 3, 1e-4);
}

TEST(Trial, KeepsOnlyTheBestRunAndItsGhostInThePreferences) {
    TestGame game(island());
    const Course course = must(make_course(game.world().scene(), island()));
    Preferences preferences;
    std::vector<float> times;
    for (const bool shoots : {false, true, false}) {
        Trial trial(game, preferences.best_runs, course);
        play(game, trial, false, shoots);
        times.push_back(trial.seconds());
        EXPECT_EQ(trial.is_new_best(), times.size() < 3);
    }
    const Scratch scratch;
    ASSERT_TRUE(save_preferences(preferences, scratch / "preferences.json"));
    const BestRun kept = load_preferences(scratch / "preferences.json").best_runs.at(course.name);
    EXPECT_EQ(kept.seconds, times[1]);
    EXPECT_TRUE(near(kept.ghost.front().position, island().start, 0.1));
    EXPECT_TRUE(near(kept.ghost.back().position, course.gates.back().foot, 4));
}

TEST(Trial, GoldCanBeWonAndPenaltiesOrHelpLoseIt) {
    TestGame game(island());
    const Course course = must(make_course(game.world().scene(), island()));
    BestRuns runs;
    const auto medal_for = [&](bool is_helped, bool shoots) {
        Trial trial(game, runs, course);
        EXPECT_FALSE(trial.medal());
        play(game, trial, is_helped, shoots);
        return trial.medal();
    };
    EXPECT_EQ(medal_for(false, true), Medal::gold);
    EXPECT_EQ(medal_for(false, false), Medal::bronze);
    EXPECT_EQ(medal_for(true, true), std::nullopt);
    EXPECT_EQ(course.medal_for(course.time_for(Medal::gold) + 0.01F), Medal::silver);
    EXPECT_EQ(course.medal_for(course.time_for(Medal::bronze) + 0.01F), std::nullopt);
}

TEST(Trial, ARunFromTheOldBuggyIsKeptAndShownButNotRaced) {
    DemoRunner runner(assets(), island());
    runner.best_runs = read_best_runs(Json::parse(R"([
        {"course": "island, seed 1, 301 m", "seconds": 5, "ghost": [[0, 1, 20, 0, 0, 0, 1]]},
        {"course": "island, seed 12, 386 m", "seconds": 4, "ghost": [[0, 0, 0, 0, 0, 0, 1]]}])"));
    EXPECT_TRUE(mentions(text_of(runner.frame(pressing(Key::trial), step_seconds, scene_area)),
                         "not comparable: 5.00 in the old buggy"));
    run_frames(runner, 200);
    EXPECT_TRUE(mentions(text_of(runner.frame({}, step_seconds, scene_area)), "Your best in the old buggy"));
    drive_the_trial(runner);
    EXPECT_TRUE(mentions(text_of(runner.frame({}, step_seconds, scene_area)), "A new best time"));
    EXPECT_EQ(runner.best_runs.size(), 3);
    EXPECT_EQ(runner.best_runs.at("island, seed 1, 301 m").seconds, 5);
}

TEST(Trial, ADamagedRunIsLeftOutAndTheRestKept) {
    const BestRuns runs = read_best_runs(Json::parse(R"([3, {"course": "a", "seconds": 9, "ghost": [[1, 2]]},
        {"course": "b", "seconds": 9, "ghost": []}, {"course": 4, "seconds": 9, "ghost": [[0, 0, 0, 0, 0, 0, 1]]},
        {"course": "c", "seconds": 9, "ghost": [[0, 0, 0, 0, 0, 0, 0]]}])"));
    ASSERT_EQ(runs.size(), 1);
    EXPECT_EQ(runs.at("c").ghost.front().rotation, no_rotation);
}

TEST(Trial, SaysSoWhereThereIsNoRoom) {
    const Mesh wall{{{0, 0, 0}, {0, 3, 0}, {9, 0, 0}}, {{0, 1, 2}}};
    DemoRunner runner(assets(), level_from(scene_of({wall}), 1));
    const DrawList& list = runner.frame(pressing(Key::trial), step_seconds, scene_area);
    ASSERT_FALSE(list.captions.empty());
    EXPECT_EQ(list.captions.back().text, "This level has no room for a time trial");
    EXPECT_EQ(json_of(runner.settings())["mode"], "free");
}

TEST(Gamepad, DrivesAimsAndFiresOnceForEachPress) {
    DemoRunner runner(assets(), island());
    Gamepad gamepad;
    const auto run = [&](int frames, const GamepadState& state) {
        for (int frame = 0; frame < frames; ++frame) {
            Input input;
            gamepad.add_to(input, state);
            run_frames(runner, 1, input);
        }
    };
    run(30, {.left_stick = {0.1F, 0}, .right_trigger = -0.9F});
    EXPECT_EQ(runner.game().buggy().heading, 0) << "a stick that is nearly at rest does nothing";
    run(30, {.right_stick = {0.55F, -0.1F}, .buttons = holding(Key::fire).keys_held});
    EXPECT_EQ(runner.game().shots(), 1);
    EXPECT_FALSE(runner.game().targets()[1].is_up());
    run(30, {.left_stick = {1, 0}, .right_trigger = 1});
    TestGame by_hand(island());
    for (int step = 0; step < 30; ++step) {
        by_hand.step({.throttle = 1, .steer = -1});
    }
    EXPECT_LT(by_hand.buggy().heading, -0.2F);
    EXPECT_NEAR(runner.game().buggy().heading, by_hand.buggy().heading, 1e-3);
    EXPECT_NEAR(runner.game().buggy().speed, by_hand.buggy().speed, 1e-3);
}

} // namespace
} // namespace pg::test
