#include "app/lessons/syllabus.hpp"
#include "tests/app/fixture.hpp"

// What the sandbox promises of every demo.

namespace pg::test {
namespace {

TEST(Sandbox, AStepEasesIntoTheNextAndASeekCuts) {
    enum class Place : std::uint8_t { any };
    const Pseudocode code{"", "", {{"", {Place::any}}}};
    const auto dot_at = [](float x) {
        return Step{.cue = Place::any, .draw = while_current([x](const Sketch& sketch) {
                                           sketch.line({x, 0, 0}, {x, 1, 0}, colors::query);
                                       })};
    };
    Timeline timeline;
    timeline.show(code, Steps{dot_at(0), dot_at(10)});
    const auto drawn_x = [&] {
        DrawList list;
        timeline.draw(Sketch(list, assets()));
        return list.strokes.at(0).a.x;
    };
    timeline.seek(1);
    timeline.move_by(1);
    std::vector<float> places{drawn_x()};
    for (int frame = 0; frame < 60; ++frame) {
        timeline.advance(step_seconds);
        places.push_back(drawn_x());
        EXPECT_LT(places.back() - places.end()[-2], 1);
    }
    EXPECT_TRUE(places.front() == 0 && places.back() == 10 && std::ranges::is_sorted(places));
    timeline.seek(1);
    EXPECT_EQ(drawn_x(), 0);
}

TEST(Sandbox, NoBoardOrInsetCoversThePicture) {
    for (const std::string_view demo : demo_names()) {
        DemoRunner runner(assets(), island());
        Situation{demo}.enter(runner);
        const DrawList& list = runner.frame({}, 0, scene_area);
        std::vector<Viewport> areas;
        for (const Board& board : list.boards) {
            areas.insert(areas.end(), board.title.empty() ? 0 : 1, board.area);
        }
        if (list.inset) {
            areas.push_back(list.inset->area);
        }
        for (const Viewport& area : areas) {
            EXPECT_GE(area.corner.y, list.picture.corner.y + list.picture.size.y) << demo;
            EXPECT_TRUE(scene_area.contains(area.corner + area.size - 1.0F)) << demo;
        }
    }
}

TEST(Sandbox, ASlideHasNoEmptyTreeDiagram) {
    for (const std::string_view slides : {"true", "false"}) {
        DemoRunner runner(assets(), island());
        Situation{"sweep", {{"against", "level"}, {"slide", slides}}}.enter(runner);
        EXPECT_EQ(runner.frame({}, 0, scene_area).boards.empty(), slides == "true");
    }
}

TEST(Sandbox, InALevelWhatIsTestedKeepsItsColour) {
    for (const Situation& situation :
         {Situation{"picking", {{"topic", "level"}}}, Situation{"sweep", {{"against", "level"}}},
          Situation{"convex", {{"topic", "level"}}}, Situation{"containment", {{"place", "level"}}},
          Situation{"character", {{"place", "level"}}}}) {
        DemoRunner runner(assets(), island());
        situation.enter(runner);
        const DrawList& list = runner.frame({}, 0, scene_area);
        const auto is_coloured_under = [&](Vec3 point) {
            return std::ranges::any_of(list.batches, [&](const Batch& batch) {
                return !batch.greyed && batch.style == Style::decal &&
                       batch.visual->shape->raycast({point + world_up * 10.0F, -world_up});
            });
        };
        const Vec3 subject = runner.demo().camera.focus;
        EXPECT_TRUE(is_coloured_under(subject)) << situation.demo;
        EXPECT_FALSE(is_coloured_under(subject - world_right * 25.0F)) << situation.demo;
    }
}

TEST(Sandbox, StoppingTheBallTakesMoreThanChoosingTheLevel) {
    DemoRunner runner(assets(), island());
    Situation{"sweep", {{"against", "level"}}}.enter(runner);
    EXPECT_FALSE(runner.challenges().at(1).is_met);
    ASSERT_TRUE(OpenFiles(runner).open_now(fixtures / "obj-forms/cube.obj"));
    const Vec3 above = runner.world().level().bounds.center() + world_up * 4.0F;
    const std::string center = fmt::format("{} {} {}", above.x, above.y, above.z);
    Situation{"sweep", {{"center", center}, {"motion", "0 -8 0"}}}.enter(runner);
    EXPECT_TRUE(runner.challenges().at(1).is_met);
}

TEST(Sandbox, ThePanelKeepsTheAnswerBackAtTheFirstStep) {
    for (const std::string_view demo : demo_names()) {
        if (demo == "replay" || demo == "character" || demo == "perception" || demo == "aiming") {
            continue; // Their panels show how things stand, which the steps do not work out.
        }
        DemoRunner runner(assets(), island());
        Situation{demo}.enter(runner);
        EXPECT_FALSE(mentions(TextPanel(runner.demo()).text, ": ?\n")) << demo;
        EXPECT_FALSE(mentions(TextPanel(runner.demo()).text, "\n?\n")) << demo;
        runner.seek(0);
        const std::string text = TextPanel(runner.demo()).text;
        EXPECT_TRUE(mentions(text, ": ?\n") || mentions(text, "\n?\n")) << demo << "\n" << text;
    }
}

TEST(Sandbox, AnOldCaseOpensInItsOwnModeWhateverWasOpenBefore) {
    for (const Lesson* lesson : syllabus()) {
        const std::filesystem::path file = fixtures / "cases/v2" / (std::string(lesson->demo) + ".json");
        if (lesson->demo == "audit" || lesson->demo == "crowd") {
            continue; // They came after that format.
        }
        DemoRunner fresh(assets(), island());
        DemoRunner used(assets(), island());
        Situation{lesson->demo, lesson->cards.front().settings}.enter(used);
        ASSERT_TRUE(OpenFiles(fresh).open_now(file) && OpenFiles(used).open_now(file)) << file;
        EXPECT_EQ(json_of(used.settings()), json_of(fresh.settings())) << lesson->demo;
    }
}

TEST(Sandbox, ALevelThatIsOpenedIsShownWhateverWasInFront) {
    for (const Lesson* lesson : syllabus()) {
        DemoRunner runner(assets(), island());
        Situation{lesson->demo, lesson->cards.front().settings}.enter(runner);
        ASSERT_TRUE(OpenFiles(runner).open_now(fixtures / "obj-forms/cube.obj"));
        EXPECT_FALSE(runner.frame({}, step_seconds, scene_area).plain_sky) << lesson->demo;
    }
}

TEST(Sandbox, AnOverlayPutsNoLevelBehindAFlatScene) {
    DemoRunner runner(assets(), island());
    runner.overlay(find_demo("picking").value()) = true;
    Situation{"sweep"}.enter(runner);
    EXPECT_FALSE(runner.frame({}, 0, scene_area).plain_sky);
    set(runner, "against", "wall");
    run_frames(runner, 1);
    EXPECT_TRUE(runner.frame({}, 0, scene_area).plain_sky);
}

TEST(Sandbox, ShootingATargetBetweenTwoStepsIsNoBlockedLock) {
    DemoRunner runner(assets(), island());
    run_frames(runner, 1);
    runner.frame(click_at(must(runner.view().on_screen(runner.game().targets()[0].spot.center))), 0, scene_area);
    ASSERT_EQ(runner.game().hits(), 1);
    ASSERT_TRUE(mentions(TextPanel(runner.demo()).text, "Locked on: target 1"));
    EXPECT_FALSE(runner.challenges().at(1).is_met);
}

TEST(Sandbox, ASoundOfOneStepIsNotMissedInASlowFrame) {
    DemoRunner runner(assets(), island());
    Situation{"perception"}.enter(runner);
    runner.frame(pressing(Key::fire), 5 * step_seconds, scene_area);
    EXPECT_TRUE(runner.challenges().at(1).is_met);
}

TEST(Sandbox, AMovementKeyResumesARewoundDemo) {
    for (const std::string_view demo : {"range", "character", "crowd", "perception", "audit"}) {
        DemoRunner runner(assets(), island());
        Situation{demo}.enter(runner);
        runner.seek(0);
        run_frames(runner, 2, holding(Key::forward));
        EXPECT_TRUE(runner.demo().timeline.at_end()) << demo;
    }
}

} // namespace
} // namespace pg::test
