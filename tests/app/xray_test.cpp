#include "app/game/playground.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

/// Paused in a trial, while the buggy drives, turns to the gun, and has a ball and a crate in the air.
class PausedXRay : public testing::Test {
protected:
    void SetUp() override {
        run_frames(runner, 1, pressing(Key::trial));
        run_frames(runner, 180);
        runner.game().aim = runner.game().loose_props()[0].center;
        runner.game().fire_gun();
        runner.game().aim.y += 9;
        runner.game().throw_ball();
        Input input = pointing_at({300, 300});
        input.keys_held = holding(Key::forward).keys_held;
        run_frames(runner, 20, input);
        run_frames(runner, 1, pressing(Key::pause));
        run_frames(runner, 2, pressing(Key::xray));
        run_frames(runner, 1, pressing(Key::xray));
    }

    /// Clicks its row, and returns the query that was opened.
    LoggedQuery open(const std::string& kind) {
        const Json row = runner.xray_report()[kind]["row"];
        const Vec2 at(row[0].get<float>(), row[1].get<float>());
        run_frames(runner, 1, click_at(at));
        run_frames(runner, 3, pointing_at(at));
        return *runner.xray().pointed_at();
    }

    void go_back() { run_frames(runner, 1, pressing(Key::xray)); }

    DemoRunner runner{assets(), island()};
};

TEST_F(PausedXRay, HoldsEveryKindOfQueryOfTheLastFrame) {
    const Json kinds = runner.xray_report();
    EXPECT_EQ(kinds.size(), 12);
    for (const auto& kind : kinds.items()) {
        EXPECT_GT(kind.value()["count"], 0) << kind.key();
    }
    EXPECT_EQ(kinds["wheel"]["count"], 4);
    EXPECT_EQ(kinds["target"]["count"], 2 * runner.game().targets().size()) << "from the cursor and from the gun";
}

TEST_F(PausedXRay, OpensRaysAndSweepsWithTheirOwnNumbers) {
    for (const auto& [kind, demo] : {std::pair("wheel", "picking"),
                                     {"cursor", "picking"},
                                     {"line_of_fire", "picking"},
                                     {"body", "sweep"},
                                     {"camera_arm", "sweep"}}) {
        SCOPED_TRACE(kind);
        const LoggedQuery logged = open(kind);
        EXPECT_EQ(runner.info().name, demo);
        const auto as_json = []<class Kind>(const Kind& query) {
            if constexpr (std::is_convertible_v<Kind, Query>) {
                return json_of(Query(query));
            } else {
                return Json();
            }
        };
        EXPECT_EQ(json_of(must(runner.demo().query())), std::visit(as_json, logged.query));
        if (runner.info().name == "picking") {
            EXPECT_EQ(vector_of(runner.state()["point"]), must(logged.contact));
        }
        go_back();
    }
    EXPECT_EQ(runner.game().shots(), 2) << "only the shot and the ball";
}

TEST_F(PausedXRay, OpensShapeTestsAimingAndCulling) {
    for (const char* kind : {"target", "gate"}) {
        const LoggedQuery logged = open(kind);
        EXPECT_EQ(runner.state()["yes"], logged.contact.has_value());
        EXPECT_EQ(vector_of(json_of(runner.settings())["end"]), std::get<ShapeTest>(logged.query).way.b);
        go_back();
    }
    open("look_at");
    EXPECT_EQ(vector_of(runner.state()["look_at_up"]), runner.game().gun_rotation() * world_up);
    go_back();
    const auto turn = std::get<TurnTo>(open("turn_to").query);
    EXPECT_NEAR(runner.state()["turn_left_degrees"], glm::degrees(std::abs(turn.goal - turn.heading)), 0.01);
    go_back();
    const auto cull = std::get<Cull>(open("culling").query);
    const Frustum frustum(view_projection(cull.camera, cull.aspect));
    const std::vector<Aabb> boxes = runner.world().culling_boxes();
    EXPECT_EQ(runner.state()["objects"], boxes.size());
    EXPECT_EQ(runner.state()["visible"],
              std::ranges::count_if(boxes, [&](const Aabb& box) { return frustum.sees(box); }));
}

TEST_F(PausedXRay, SaysWhenAQueryHitWhatItsDemoDoesNotHave) {
    const auto says_so_of_a_wheel = [&] {
        open("wheel");
        const DrawList& list = runner.frame({}, step_seconds, scene_area);
        return std::ranges::any_of(list.captions, [](const auto& caption) {
            return caption.text.find("a prop of the game") != std::string::npos;
        });
    };
    EXPECT_FALSE(says_so_of_a_wheel());
    go_back();
    runner.game().reset();
    const Vec3 ramp = must(playground_on(island()).ramp).position;
    runner.game().put_buggy_at(
        must(runner.world().scene().raycast({ramp + world_up * 9.0F, -world_up}, {layer::ramp})).point);
    runner.options.paused = false;
    run_frames(runner, 20);
    runner.options.paused = true;
    EXPECT_TRUE(says_so_of_a_wheel());
}

TEST_F(PausedXRay, AClickOnAMarkOpensThatVeryQuery) {
    const Segment probe = runner.game().buggy().wheels()[3].probe;
    run_frames(runner, 1, click_at(must(runner.view().on_screen(glm::mix(probe.a, probe.b, 0.2F)))));
    EXPECT_EQ(std::get<RayQuery>(must(runner.demo().query())).ray.origin, probe.a);
}

TEST_F(PausedXRay, ADoubleClickOpensTheSameRayAsAClick) {
    const Json row = runner.xray_report()["wheel"]["row"];
    const Vec2 at(row[0].get<float>(), row[1].get<float>());
    const Ray wheel = std::get<RayQuery>(open("wheel").query).ray;
    run_frames(runner, 1, click_at(at));
    EXPECT_EQ(std::get<RayQuery>(must(runner.demo().query())).ray.origin, wheel.origin);
    run_frames(runner, 1, click_at(at + Vec2(-100, 100)));
    EXPECT_NE(std::get<RayQuery>(must(runner.demo().query())).ray.origin, wheel.origin) << "a later click picks";
}

TEST(LineOfFire, TheTimelineAndThePanelAgreeWhereverTheGunPoints) {
    DemoRunner runner(assets(), island());
    for (const auto& [input, end] : {std::pair(Input{}, "target 1"),
                                     {pointing_at({300, 500}), "the terrain"},
                                     {pointing_at({600, 25}), "nothing"}}) {
        run_frames(runner, 2, input);
        EXPECT_TRUE(mentions(runner.demo().timeline.sentence(), std::string("ends on ") + end));
        EXPECT_TRUE(mentions(TextPanel(runner.demo()).text, std::string("ends on ") + end));
    }
}

TEST(LineOfFire, AShiftClickAsksWhyAndDoesNotFire) {
    DemoRunner runner(assets(), island());
    run_frames(runner, 1);
    const auto answer_at = [&](Vec2 cursor) {
        Input input = click_at(cursor);
        input.keys_held = holding(Key::modifier).keys_held;
        run_frames(runner, 1, input);
        run_frames(runner, 1, pointing_at(cursor));
        return TextPanel(runner.demo()).text;
    };
    EXPECT_TRUE(mentions(answer_at(must(runner.view().on_screen(island().targets[1].center))),
                         "outside the sphere of target 2"));
    EXPECT_TRUE(mentions(answer_at({300, 500}), "passes"));
    EXPECT_EQ(runner.game().shots(), 0);
}

} // namespace
} // namespace pg::test
