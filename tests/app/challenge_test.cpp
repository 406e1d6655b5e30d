#include "engine/motion/orientation.hpp"
#include "tests/app/range_fixture.hpp"

namespace pg::test {
namespace {

/// How to meet a challenge: enter the situation, and then call `play`.
struct Solution {
    std::size_t challenge;
    Situation situation;
    std::function<void(DemoRunner&)> play{};
};

void point_at_targets(DemoRunner& runner, Button left) {
    for (const Target& target : runner.game().targets()) {
        if (const std::optional<Vec2> at = runner.view().on_screen(target.spot.center)) {
            run_frames(runner, 2, pointing_at(*at, left));
        }
    }
}

/// Holds the keys that take you to each point of the yard in turn, until you are there.
void walk_through(DemoRunner& runner, std::initializer_list<Vec2> points, bool quietly) {
    for (const Vec2 point : points) {
        for (int frame = 0; frame < 900; ++frame) {
            const Vec3 you = vector_of(json_of(runner.demo().settings())["you"]);
            const Vec2 way = point - Vec2(you.x, you.z);
            if (glm::length(way) < 0.3F) {
                break;
            }
            Input input = quietly ? holding(Key::modifier) : Input{};
            for (const auto& [key, amount] :
                 {std::pair(Key::right, way.x), {Key::left, -way.x}, {Key::backward, way.y}, {Key::forward, -way.y}}) {
                input.keys_held |= amount > 0.15F ? holding(key).keys_held : 0;
            }
            runner.frame(input, step_seconds, scene_area);
        }
    }
}

std::vector<Solution> solutions() {
    return {
        {0, {"range"}, [](DemoRunner& runner) { point_at_targets(runner, {.pressed = true}); }},
        {1,
         {"range"},
         [](DemoRunner& runner) {
             runner.look_at({runner.game().targets()[5].spot.center, 3});
             runner.rig().pitch = -1.2F;
             run_frames(runner, 1);
             point_at_targets(runner, {});
         }},
        {2, {"range", {{"mode", "trial"}}}, drive_the_trial},
        {0, {"picking", {{"direction", "0 1 0"}}}},
        {1, {"picking", {{"origin", "-3.5 1 60"}, {"direction", "0 0 -1"}}}},
        {0, {"aiming", {{"wander", "off"}, {"target", "-5.5 9 3"}}}},
        {1, {"aiming", {{"wander", "off"}, {"target", "0 2.2 -9"}, {"turner_facing", "0 0 1"}}}},
        {0, {"shapes", {{"press", "Inside: a ray starts in a capsule"}}}},
        {1, {"shapes", {{"second", "box"}, {"first_position", "-3 3 0"}, {"end", "3 9 0"}}}},
        {2, {"shapes", {{"press", "Edge to edge: two oriented boxes"}, {"first_position", "-2.9 3 0"}}}},
        {0,
         {"sweep",
          {{"a", "0 3 0"},
           {"b", "3 3 1"},
           {"c", "3 3 -1"},
           {"triangle_center", "-4 3 0"},
           {"triangle_motion", "6 0 0"}}}},
        {1, {"sweep", {{"against", "level"}, {"center", "26 8 28"}, {"motion", "0 -12 0"}}}},
        {2, {"sweep", {{"against", "ground"}, {"stride", "0.6"}}}},
        {0, {"convex", {{"first_position", "-3.9 3 0.3"}}}},
        {1, {"convex", {{"first", "cylinder"}, {"second", "cylinder"}}}},
        {2,
         {"convex",
          {{"topic", "cast"},
           {"first", "sphere"},
           {"second", "sphere"},
           {"first_position", "-8 4.5 0"},
           {"motion", "9 0 0"}}}},
        {0, {"containment", {{"test", "convex"}}}},
        {1, {"containment", {{"point", "1.5 1.5 0"}}}},
        {2, {"containment", {{"point", "-5.2 3 0"}}}},
        {0, {"culling", {{"camera", "frozen"}, {"position", "0 300 0"}, {"pitch", "80"}}}},
        {1, {"culling", {{"test", "2"}}}},
        {2, {"culling", {{"objects", "20000"}, {"test", "2"}, {"leaf_size", "200"}}}},
        {0, {"broadphase", {{"method", "grid"}, {"cell_size", "12"}}}},
        {1, {"broadphase", {{"method", "grid"}, {"objects", "20000"}}}},
        {0, {"character", {{"feet", "-7.8 0.2 -7"}}, 240}},
        {1, {"character", {{"feet", "3.9 0.1 6"}}, 180}},
        {2, {"character", {{"feet", "-3 1.54 -6.5"}, {"velocity", "0 0 4"}, {"snap", "off"}}, 40}},
        {0, {"clearance", {{"press", "A hill fools the ray"}}}},
        {1, {"clearance", {{"press", "Only the body meets a low crate"}}}},
        {2, {"clearance", {{"press", "Under the bridge, with B on it"}}}},
        {0, {"navmesh", {{"from", "-6.5 0.2 6"}}}},
        {1, {"navmesh", {{"drops", "on"}, {"to", "-6.5 1.4 0"}}}},
        {2,
         {"navmesh", {{"walkers", "on"}}, 10},
         [](DemoRunner& runner) {
             set(runner, "door_shut", "on");
             run_frames(runner, 5);
         }},
        {0, {"crowd", {{"turn_taking", "off"}, {"agents", "50"}}, 30 * 60}},
        {1, {"crowd", {{"agents", "1"}, {"joined", "on"}, {"you", "0 0 1.5"}}, 15 * 60}},
        {2, {"crowd", {{"agents", "6"}, {"door_shut", "on"}}, 60 * 60}},
        {0, {"search", {{"algorithm", "greedy"}}}},
        {1, {"search", {{"weight", "5"}}}},
        {2, {"search", {{"map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n"}, {"from", "0,0"}, {"to", "2,0"}}}},
        {0,
         {"perception"},
         [](DemoRunner& runner) {
             run_frames(runner, 15 * 60 - 1);
             walk_through(runner, {{-9.7, 5.5}, {-9.7, -5.8}, {-7.7, -5.8}, {-7.7, -4}}, true);
             run_frames(runner, 3 * 60);
             walk_through(runner, {{-7.7, -10}, {-12.5, -10}}, true);
         }},
        {1, {"perception"}, [](DemoRunner& runner) { run_frames(runner, 1, pressing(Key::fire)); }},
        {0,
         {"audit", {{"from", "-4.5 0 4"}}},
         [](DemoRunner& runner) {
             run_frames(runner, 25, holding(Key::forward));
             run_frames(runner, 120);
         }},
        {1,
         {"audit"},
         [](DemoRunner& runner) {
             set(runner, "jump_height", "1.8");
             run_frames(runner, 30);
         }},
        {0, {"replay", {{"frame", "189"}}}},
        {1, {"replay", {{"tolerance", "0.1"}}}},
        {2,
         {"perception", {{"you", "2 0 1.5"}}},
         [](DemoRunner& runner) {
             while (json_of(runner.demo().settings())["fate"] != "chased" && runner.game().time() < 20) {
                 run_frames(runner, 1);
             }
             walk_through(runner, {{5, 3}, {6, -12}}, false);
             run_frames(runner, 1200);
         }},
    };
}

TEST(Challenges, EachIsUnmetOnOpeningAndCanBeMet) {
    std::map<std::string_view, std::vector<bool>> is_solved;
    for (const DemoInfo& demo : demo_catalog()) {
        DemoRunner runner(assets(), island());
        Situation{demo.name, {}, 120}.enter(runner);
        for (const Challenge& challenge : runner.challenges()) {
            EXPECT_FALSE(challenge.is_met) << challenge.text;
        }
        is_solved[demo.name].resize(runner.challenges().size());
    }
    for (const auto& [challenge, situation, play] : solutions()) {
        DemoRunner runner(assets(), island());
        situation.enter(runner);
        if (play) {
            play(runner);
        }
        EXPECT_TRUE(runner.challenges().at(challenge).is_met) << runner.challenges()[challenge].text;
        is_solved[situation.demo].at(challenge) = true;
    }
    for (const auto& [demo, solved] : is_solved) {
        EXPECT_TRUE(solved == std::vector(2, true) || solved == std::vector(3, true)) << demo;
    }
}

TEST(Challenges, GoWhenARecordingReplacesTheBuiltInOne) {
    DemoRunner runner(assets(), island());
    open_demo(runner, "replay");
    run_frames(runner, 1);
    ASSERT_FALSE(runner.challenges().empty());
    ASSERT_TRUE(OpenFiles(runner).open_now(fixtures / "recordings/v1/hall.jsonl"));
    run_frames(runner, 1);
    EXPECT_TRUE(runner.challenges().empty());
}

} // namespace
} // namespace pg::test
