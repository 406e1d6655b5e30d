#include "app/demos/perception/watch.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

Json results_of(std::string_view demo, std::initializer_list<std::pair<std::string_view, std::string_view>> settings,
                int frames = 1) {
    Workbench bench(assets(), island());
    open_demo(bench, demo);
    for (const auto& [key, value] : settings) {
        set(bench, key, value);
    }
    run_frames(bench, frames);
    EXPECT_NE(bench.demo().agrees_with_brute_force(), false);
    return bench.demo().results();
}

void check_demo(Workbench& bench) {
    run_frames(bench, 3);
    EXPECT_NE(bench.demo().agrees_with_brute_force(), false);
    EXPECT_FALSE(mentions(TextPanel(bench.demo()).text, "nan"));
    Timeline& timeline = bench.demo().timeline;
    for (const std::size_t position : {std::size_t{1}, timeline.size() / 2 + 1, timeline.size()}) {
        timeline.seek(position);
        const DrawList& list = bench.frame({}, step_seconds, scene_area);
        EXPECT_TRUE(std::ranges::all_of(
            list.strokes, [](const Stroke& stroke) { return is_finite(stroke.a) && is_finite(stroke.b); }));
        EXPECT_TRUE(timeline.position() == 0 || timeline.step(timeline.position() - 1).sentence().ends_with('.'));
    }
}

TEST(Demos, WorkInEveryModeOnTheIslandAndOnATinyLevel) {
    for (const Level& level : {island(), must(open_level(fixtures / "obj-forms/l_prism_tiny.obj", {}, 1))}) {
        Workbench bench(assets(), level);
        for (std::size_t demo = 0; demo < demo_catalog().size(); ++demo) {
            SCOPED_TRACE(demo_catalog()[demo].name);
            bench.select(demo);
            check_demo(bench);
            EXPECT_GT(bench.demo().timeline.size(), 0);
            for (const Setting& setting : bench.demo().settings()) {
                const auto* choice = std::get_if<Choice>(&setting.field);
                for (std::size_t option = 0; choice != nullptr && option < choice->options.size(); ++option) {
                    choice->set(option);
                    check_demo(bench);
                }
            }
            bench.overlay(demo) = true;
        }
    }
}

TEST(Demos, UnknownNamesListTheKnownOnes) {
    Workbench bench(assets(), island());
    EXPECT_TRUE(mentions(find_demo("rang").error(), "range, picking, aiming"));
    EXPECT_TRUE(mentions(assign(bench.settings(), "wepon", "gun").error(), "weapon, turn_to_gun"));
    EXPECT_TRUE(mentions(assign(bench.settings(), "turn_rate", "9999").error(), "from 10 to 360"));
}

TEST(Picking, SelectsWhatIsDrawnUnderTheCursorAndSaysWhyNotTheRest) {
    Workbench bench(assets(), island());
    open_demo(bench, "picking");
    run_frames(bench, 1);
    run_frames(bench, 1, click_at(must(bench.view().on_screen(bench.world().targets()[2].spot.center))));
    EXPECT_EQ(bench.demo().results()["object"], "target 3");
    Input asking = click_at({300, 600});
    asking.keys_held = holding(Key::modifier).keys_held;
    run_frames(bench, 1, asking);
    EXPECT_TRUE(mentions(TextPanel(bench.demo()).text, "of the terrain: the ray passes"));
}

TEST(Handles, FollowADrag) {
    Workbench bench(assets(), island());
    open_demo(bench, "containment");
    run_frames(bench, 1);
    const auto on_screen = [&] {
        return must(bench.view().on_screen(island().exhibit.to_world(vector_of(json_of(bench.settings())["point"]))));
    };
    EXPECT_EQ(bench.demo().results()["arch"], Json({{"inside", true}, {"inside_by_planes", false}, {"count", 3}}));
    const Vec2 grabbed = on_screen();
    run_frames(bench, 1, pointing_at(grabbed, {true, true}));
    Input drag = pointing_at(grabbed - Vec2(190, 0), {true});
    drag.cursor_motion = {-190, 0};
    run_frames(bench, 1, drag);
    EXPECT_LT(glm::distance(on_screen(), drag.cursor), 0.1F);
    EXPECT_EQ(bench.demo().results()["rock"]["inside_by_planes"], true);
}

TEST(SweepDemo, OnlyBallsTestedAtTheirEndPositionTunnel) {
    Workbench bench(assets(), island());
    open_demo(bench, "sweep");
    run_frames(bench, 1);
    const TextPanel released(bench.demo(), "Release the balls");
    run_frames(bench, 400);
    const std::string text = TextPanel(bench.demo()).text;
    EXPECT_TRUE(mentions(text, "Escapes when swept: 0 of 300")) << text;
    EXPECT_FALSE(mentions(text, "Escapes by end position: 0 of"));
}

TEST(CullingDemo, ItsTestsAgreeAndItOpensOnATenth) {
    const auto seen = [](std::string_view test) {
        return results_of("culling", {{"objects", "20000"}, {"test", test}})["visible"].get<int>();
    };
    EXPECT_EQ(seen("1"), seen("2"));
    EXPECT_EQ(seen("3"), seen("4"));
    EXPECT_NEAR(seen("4"), 2000, 400);
    EXPECT_GT(seen("5"), 0);
}

TEST(BroadphaseDemo, EveryMethodFindsTheSamePairs) {
    const Json brute = results_of("broadphase", {{"objects", "600"}, {"method", "brute"}}, 20);
    EXPECT_EQ(brute["pair_tests"], 600 * 599 / 2);
    EXPECT_GT(brute["pairs"], 0);
    for (const std::string_view method : {"grid", "kd", "tree", "sweep"}) {
        const Json fast = results_of("broadphase", {{"objects", "600"}, {"method", method}}, 20);
        EXPECT_EQ(fast["pairs"], brute["pairs"]);
        EXPECT_LT(fast["pair_tests"], 600 * 599 / 20);
    }
    EXPECT_EQ(results_of("broadphase", {{"objects", "5001"}, {"method", "brute"}})["declined"], true);
}

TEST(ClearanceDemo, EachExampleShowsWhatItPromises) {
    using Example = std::pair<std::string_view, std::array<bool, 3>>;
    for (const auto& [name, clear] :
         {Example{"A chasm fools the ray", {true, false, false}}, Example{"A hill fools the ray", {false, true, true}},
          Example{"Only the body meets a low crate", {true, true, false}},
          Example{"Over the bridge", {true, true, true}}}) {
        Workbench bench(assets(), island());
        open_demo(bench, "clearance");
        const TextPanel chosen(bench.demo(), name);
        run_frames(bench, 1);
        const Json results = bench.demo().results();
        EXPECT_EQ((std::array<bool, 3>{results["ray"]["clear"], results["links"]["clear"], results["swept"]["clear"]}),
                  clear)
            << name << results;
    }
}

/// Puts you and the first guard, who sets off towards +X, in place. Returns whether it notices you within the time.
bool is_noticed(Vec3 you, const Sneaking& sneaking, int steps, Vec3 guard = {-5, 0, 0}) {
    Watch watch(assets());
    watch.you.feet = you;
    watch.guards[0].feet = guard;
    watch.guards[0].next_stop = 1;
    watch.guards[0].heading = heading_of(watch.guards[0].beat[1] - guard);
    for (int i = 0; i < steps; ++i) {
        watch.step(sneaking);
    }
    return watch.guards[0].mind.state != Alertness::patrolling;
}

TEST(Perception, ASilentApproachFromBehindGoesUnnoticed) {
    EXPECT_FALSE(is_noticed({-7.5, 0, 0}, {world_right, true}, 150));
    EXPECT_TRUE(is_noticed({-7.5, 0, 0}, {world_right, false}, 10)) << "walking";
    EXPECT_TRUE(is_noticed({1, 0, 0}, {-world_right, true}, 10)) << "from in front";
}

TEST(Perception, AWallHidesYouButNotAShot) {
    EXPECT_FALSE(is_noticed({4.5, 0, 0}, {}, 120));
    EXPECT_TRUE(is_noticed({2.2, 0, 0}, {}, 120));
    EXPECT_TRUE(is_noticed({4.5, 0, 0}, {.shoots = true}, 1));
}

TEST(Perception, TheTowerSeesOnlyWhatItsLightFallsOn) {
    const auto ever_seen_at = [](Vec3 place) {
        Watch watch(assets());
        watch.you.feet = place;
        bool seen = false;
        for (int i = 0; i < 900; ++i) {
            watch.step({});
            seen = seen || watch.guards.back().mind.state != Alertness::patrolling;
        }
        return seen;
    };
    EXPECT_FALSE(ever_seen_at({6, 0, -12}));
    EXPECT_TRUE(ever_seen_at({6.5, 0, -2.5}));
}

TEST(Perception, AGuardGoesRoundAWallToASoundAndThenGivesUp) {
    Watch watch(assets());
    watch.you.feet = {-5, 0, 6};
    watch.step({.shoots = true});
    watch.you.feet = {-16, 0, 12};
    float nearest = infinity;
    for (int i = 0; i < 1200; ++i) {
        watch.step({.direction = Vec3(-1, 0, 0), .quietly = true, .as_ghost = true});
        nearest = std::min(nearest, glm::distance(watch.guards[0].feet, Vec3(-5, 0, 6)));
    }
    EXPECT_LT(nearest, 1.2F);
    EXPECT_EQ(watch.guards[0].mind.state, Alertness::patrolling);
}

TEST(Perception, YouCollideWithEverythingUnlessYouAreAGhost) {
    const auto walk_into = [](Vec3 from, Vec3 direction, bool as_ghost = false) {
        Watch watch(assets());
        watch.you.feet = from;
        for (int i = 0; i < 45 && watch.touching().empty(); ++i) {
            watch.step({.direction = direction, .as_ghost = as_ghost});
        }
        return std::string(watch.touching());
    };
    EXPECT_EQ(walk_into({-5, 0, 11}, -world_forward), "the outer bounds");
    EXPECT_EQ(walk_into({-5, 0, 6}, world_forward), "a wall (a box)");
    EXPECT_EQ(walk_into({-1, 0, 9}, world_right), "a rock (bounds, then mesh)");
    EXPECT_EQ(walk_into({-7, 0, 0}, world_right), "a guard (a sphere)");
    EXPECT_EQ(walk_into({-5, 0, 6}, world_forward, true), "");
}

} // namespace
} // namespace pg::test
