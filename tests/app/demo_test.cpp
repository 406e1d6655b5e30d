#include "app/demos/perception/guard_simulation.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

/// Whether the demo has an accelerated query in its present mode, which brute force must then confirm.
bool is_accelerated(DemoRunner& runner) {
    const Json settings = json_of(runner.demo().settings());
    const std::string_view name = runner.info().name;
    if (name == "search") {
        return settings["algorithm"] == "astar" ||
               (settings["algorithm"] == "jps" && runner.tile_map().tiles.layout == Layout::square);
    }
    if (name == "character") {
        return settings["place"] == "walk";
    }
    if (name == "clearance") {
        return settings["place"] != "trips";
    }
    if (name == "perception") {
        return settings["place"] == "yard";
    }
    if (name == "convex") {
        return settings["topic"] == "level";
    }
    return name != "aiming" && name != "audit" && name != "crowd" && name != "shapes" &&
           (name != "sweep" || settings["against"] == "level") && (name != "broadphase" || settings["objects"] <= 5000);
}

void expect_brute_force_to_agree(DemoRunner& runner) {
    EXPECT_EQ(runner.demo().agrees_with_brute_force(), is_accelerated(runner) ? std::optional(true) : std::nullopt);
}

Json results_of(std::string_view demo, decltype(Situation::settings) settings, int frames = 1) {
    DemoRunner runner(assets(), island());
    Situation{demo, std::move(settings), frames}.enter(runner);
    expect_brute_force_to_agree(runner);
    return runner.demo().results();
}

void check_demo(DemoRunner& runner) {
    run_frames(runner, 3);
    expect_brute_force_to_agree(runner);
    EXPECT_FALSE(mentions(TextPanel(runner.demo()).text, "nan"));
    Timeline& timeline = runner.demo().timeline;
    for (const std::size_t position : {std::size_t{1}, timeline.size() / 2 + 1, timeline.size()}) {
        timeline.seek(position);
        const DrawList& list = runner.frame({}, step_seconds, scene_area);
        EXPECT_TRUE(std::ranges::all_of(
            list.strokes, [](const Stroke& stroke) { return is_finite(stroke.a) && is_finite(stroke.b); }));
        EXPECT_TRUE(timeline.position() == 0 || timeline.step(timeline.position() - 1).sentence.ends_with('.'));
    }
}

TEST(Demos, WorkInEveryModeOnTheIslandAndOnATinyLevel) {
    for (const Level& level : {island(), must(open_level(fixtures / "obj-forms/l_prism_tiny.obj", {}, 1))}) {
        DemoRunner runner(assets(), level);
        for (std::size_t demo = 0; demo < demo_catalog().size(); ++demo) {
            SCOPED_TRACE(demo_catalog()[demo].name);
            runner.select(demo);
            check_demo(runner);
            EXPECT_GT(runner.demo().timeline.size(), 0);
            for (const Setting& setting : runner.demo().settings()) {
                const auto* choice = std::get_if<Choice>(&setting.field);
                for (std::size_t option = 0; choice != nullptr && option < choice->options.size(); ++option) {
                    // As the user does it, halfway through the panel.
                    const TextPanel changing(runner.demo(), {}, {setting.key, choice->options[option].name});
                    choice->set(option);
                    check_demo(runner);
                }
            }
            runner.overlay(demo) = true;
        }
    }
}

TEST(Demos, EveryKindOfQueryHasADemoThatTakesIt) {
    for (std::size_t kind = 0; kind < std::variant_size_v<Question>; ++kind) {
        EXPECT_TRUE(std::ranges::any_of(demo_catalog(), [&](const DemoInfo& info) { return info.takes[kind]; }))
            << kind;
    }
}

TEST(Demos, UnknownNamesListTheKnownOnes) {
    DemoRunner runner(assets(), island());
    EXPECT_TRUE(mentions(find_demo("rang").error(), "range, picking, aiming"));
    EXPECT_TRUE(mentions(assign(runner.settings(), "wepon", "gun").error(), "weapon, turn_to_gun"));
    EXPECT_TRUE(mentions(assign(runner.settings(), "turn_rate", "9999").error(), "from 10 to 360"));
}

TEST(Picking, SelectsWhatIsDrawnUnderTheCursorAndSaysWhyNotTheRest) {
    DemoRunner runner(assets(), island());
    open_demo(runner, "picking");
    run_frames(runner, 1);
    run_frames(runner, 1, click_at(must(runner.view().on_screen(runner.game().targets()[2].spot.center))));
    EXPECT_EQ(runner.demo().results()["object"], "target 3");
    Input asking = click_at({300, 470});
    asking.keys_held = holding(Key::modifier).keys_held;
    run_frames(runner, 1, asking);
    EXPECT_TRUE(mentions(TextPanel(runner.demo()).text, "of the terrain: the ray passes"));
}

TEST(Handles, FollowADrag) {
    DemoRunner runner(assets(), island());
    open_demo(runner, "containment");
    run_frames(runner, 1);
    const auto on_screen = [&] {
        return must(runner.view().on_screen(island().exhibit.to_world(vector_of(json_of(runner.settings())["point"]))));
    };
    EXPECT_EQ(runner.demo().results()["arch"], Json({{"inside", true}, {"inside_by_planes", false}, {"count", 3}}));
    const Vec2 grabbed = on_screen();
    run_frames(runner, 1, pointing_at(grabbed, {true, true}));
    Input drag = pointing_at(grabbed - Vec2(190, 0), {true});
    drag.cursor_motion = {-190, 0};
    run_frames(runner, 1, drag);
    EXPECT_LT(glm::distance(on_screen(), drag.cursor), 0.1F);
    EXPECT_EQ(runner.demo().results()["rock"]["inside_by_planes"], true);
}

TEST(SweepDemo, OnlyBallsTestedAtTheirEndPositionTunnel) {
    DemoRunner runner(assets(), island());
    Situation{"sweep", {{"against", "ground"}, {"press", "Release the balls"}}, 400}.enter(runner);
    const std::string text = TextPanel(runner.demo()).text;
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
        DemoRunner runner(assets(), island());
        Situation{"clearance", {{"press", name}}}.enter(runner);
        const Json results = runner.demo().results();
        EXPECT_EQ((std::array<bool, 3>{results["ray"]["clear"], results["links"]["clear"], results["swept"]["clear"]}),
                  clear)
            << name << results;
    }
}

/// Puts you and the first guard, who sets off towards +X, in place. Returns whether it notices you within the time.
bool is_noticed(Vec3 you, const Sneaking& sneaking, int steps, Vec3 guard = {-5, 0, 0}) {
    GuardSimulation simulation(assets());
    simulation.you.feet = you;
    simulation.guards[0].feet = guard;
    simulation.guards[0].next_stop = 1;
    simulation.guards[0].heading = heading_of(simulation.guards[0].patrol_route[1] - guard);
    for (int i = 0; i < steps; ++i) {
        simulation.step(sneaking);
    }
    return simulation.guards[0].mind.state != Alertness::patrolling;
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
        GuardSimulation simulation(assets());
        simulation.you.feet = place;
        bool seen = false;
        for (int i = 0; i < 900; ++i) {
            simulation.step({});
            seen = seen || simulation.guards.back().mind.state != Alertness::patrolling;
        }
        return seen;
    };
    EXPECT_FALSE(ever_seen_at({6, 0, -12}));
    EXPECT_TRUE(ever_seen_at({6.5, 0, -2.5}));
}

TEST(Perception, AGuardGoesRoundAWallToASoundAndThenGivesUp) {
    GuardSimulation simulation(assets());
    simulation.you.feet = {-5, 0, 6};
    simulation.step({.shoots = true});
    simulation.you.feet = {-16, 0, 12};
    float nearest = infinity;
    for (int i = 0; i < 1200; ++i) {
        simulation.step({.direction = Vec3(-1, 0, 0), .quietly = true, .as_ghost = true});
        nearest = std::min(nearest, glm::distance(simulation.guards[0].feet, Vec3(-5, 0, 6)));
    }
    EXPECT_LT(nearest, 1.2F);
    EXPECT_EQ(simulation.guards[0].mind.state, Alertness::patrolling);
}

TEST(Perception, ChasingGuardsKeepApartAndCatchWhoeverStandsStill) {
    GuardSimulation simulation(assets());
    simulation.you.feet = {0, 0, 0};
    float closest = infinity;
    for (int i = 0; i < 1200 && simulation.fate != Fate::caught; ++i) {
        simulation.step({.shoots = i % 60 == 0});
        closest = std::min(closest, glm::distance(simulation.guards[0].feet, simulation.guards[1].feet));
    }
    EXPECT_EQ(simulation.fate, Fate::caught);
    EXPECT_GT(closest, 0.98F);
    EXPECT_TRUE(simulation.guards[0].notice) << "why it noticed stays";
}

TEST(Perception, GuardsThatMeetHeadOnPassEachOther) {
    GuardSimulation simulation(assets());
    simulation.you.feet = {-16, 0, 12};
    Guard& first = simulation.guards[0];
    Guard& second = simulation.guards[1];
    first.patrol_route = {{-6, 0, 0}, {1, 0, 0}};
    second.patrol_route = {{1, 0, 0}, {-6, 0, 0}};
    for (Guard* guard : {&first, &second}) {
        guard->feet = guard->patrol_route[0];
        guard->next_stop = 1;
    }
    float closest = infinity;
    float most_swapped = -infinity;
    for (int i = 0; i < 9 * 60; ++i) {
        simulation.step({});
        closest = std::min(closest, glm::distance(first.feet, second.feet));
        most_swapped = std::max(most_swapped, first.feet.x - second.feet.x);
    }
    EXPECT_GT(closest, 0.98F);
    EXPECT_GT(most_swapped, 6);
}

TEST(Perception, AChasingGuardCatchesYouInACornerAndAsYouSneakAway) {
    for (const auto& [you, direction] :
         {std::pair(Vec3(-7.98F, 0, 3.58F), Vec3(0)), {Vec3(-2.5F, 0, 0), world_right}}) {
        GuardSimulation simulation(assets());
        simulation.you.feet = you;
        Guard& guard = simulation.guards[0];
        guard.heading = heading_of(you - guard.feet);
        guard.mind = {.state = Alertness::chasing, .certainty = 1, .last_known = you};
        for (int i = 0; i < 150; ++i) {
            simulation.step({.direction = direction, .quietly = true});
        }
        EXPECT_EQ(simulation.fate, Fate::caught);
        EXPECT_GT(glm::distance(guard.feet, simulation.you.feet), 0.9F);
    }
}

TEST(Perception, AWallCutsTheRingOfASound) {
    GuardSimulation simulation(assets());
    simulation.you.feet = {4.5, 0, 0};
    const auto reach = [&](Vec3 point) { return glm::length(horizontal(point - simulation.you.feet)); };
    const auto [nearest, farthest] = std::ranges::minmax(simulation.sound_edge(GuardSimulation::walk_carry), {}, reach);
    EXPECT_LT(reach(nearest), 0.6F * GuardSimulation::walk_carry);
    EXPECT_NEAR(reach(farthest), GuardSimulation::walk_carry, 0.05F);
}

TEST(Perception, TheYardComesBackAfterTheChaseCamera) {
    DemoRunner runner(assets(), island());
    Situation{"perception"}.enter(runner);
    const Vec3 opening = runner.view().camera.position;
    runner.switch_camera(CameraMode::chase);
    run_frames(runner, 5);
    EXPECT_LT(glm::distance(runner.rig().focus, island().yard.to_world(GuardSimulation::your_start)), 3);
    runner.switch_camera(CameraMode::orbit);
    run_frames(runner, 1);
    EXPECT_EQ(runner.view().camera.position, opening);
}

TEST(Perception, YouCollideWithEverythingUnlessYouAreAGhost) {
    const auto walk_into = [](Vec3 from, Vec3 direction, bool as_ghost = false) {
        GuardSimulation simulation(assets());
        simulation.you.feet = from;
        for (int i = 0; i < 45 && simulation.touching().empty(); ++i) {
            simulation.step({.direction = direction, .as_ghost = as_ghost});
        }
        return std::string(simulation.touching());
    };
    EXPECT_EQ(walk_into({-5, 0, 11}, -world_forward), "the outer bounds");
    EXPECT_EQ(walk_into({-5, 0, 6}, world_forward), "a wall (a box)");
    EXPECT_EQ(walk_into({-1, 0, 9}, world_right), "a rock (bounds, then mesh)");
    EXPECT_EQ(walk_into({-7, 0, 0}, world_right), "a guard (a sphere)");
    EXPECT_EQ(walk_into({-5, 0, 6}, world_forward, true), "");
}

} // namespace
} // namespace pg::test
