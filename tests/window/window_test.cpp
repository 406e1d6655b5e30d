#include "tests/window/real_window.hpp"

namespace pg::test {
namespace {

TEST_F(RealWindow, ChoosesADemoShootsATargetAndDrives) {
    const Json opening = report_after({"--demo", "range"});
    start({"--demo", "picking"});
    click(opening["layout"]["demo_list"]["range"]);
    click(opening["state"]["targets"][0]["screen"]);
    click({1100, 700});
    hold("w");
    const Json after = finish();
    EXPECT_EQ(after["demo"], "range");
    EXPECT_EQ(after["state"]["hits"], 1);
    EXPECT_EQ(after["state"]["shots"], 1) << "a click on a panel is not a shot";
    EXPECT_LT(after["state"]["buggy"]["position"][2], opening["state"]["buggy"]["position"][2].get<float>() - 1);
}

TEST_F(RealWindow, TheCameraSwingsBackAfterARightDragAndPointingSteers) {
    start({"--set", "full_window=true"});
    output_of({"xdotool",   "mousemove", "--window", window, "540", "360",   "mousedown", "3",       "sleep", "0.3",
               "mousemove", "--window",  window,     "740",  "360", "sleep", "0.3",       "mouseup", "3",     "sleep",
               "0.3",       "mousemove", "--window", window, "640", "360",   "sleep",     "0.3"});
    output_of({"xdotool", "keydown", "w", "sleep", "1", "mousemove", "--window", window, "760", "300", "sleep", "1.2",
               "keyup", "w"});
    const Json state = finish()["state"];
    const float heading = state["buggy"]["heading"];
    EXPECT_LT(heading, -0.05F) << "pointing has turned it";
    EXPECT_GT(heading, -1.2F) << "but it has not gone on turning";
    EXPECT_NEAR(state["camera"]["heading"], heading, 0.1);
}

TEST_F(RealWindow, TheXRayOpensAWheelRayInTheFullWindow) {
    const Json opening = report_after({"--set", "xray=true", "--set", "full_window=true"});
    start({"--demo", "range"});
    for (const char* key : {"f", "x", "p"}) {
        output_of({"xdotool", "key", key, "sleep", "0.5"});
    }
    click(opening["xray"]["wheel"]["row"]);
    const Json after = finish();
    EXPECT_EQ(after["layout"]["scene"], Json({0, 0, 1280, 720}));
    EXPECT_EQ(after["demo"], "picking");
    EXPECT_NEAR(after["state"]["distance"], 0.65, 0.05);
}

TEST_F(RealWindow, PicksRightAfterAResizeToTwiceTheScale) {
    const Json large = report_after({"--demo", "range", "--size", "2560x1440", "--ui-scale", "2"});
    start({"--demo", "range", "--ui-scale", "2"});
    output_of(
        {"xdotool", "windowmove", window, "0", "0", "windowsize", "--sync", window, "2560", "1440", "sleep", "1.5"});
    click(large["state"]["targets"][3]["screen"]);
    std::this_thread::sleep_for(1s);
    EXPECT_EQ(finish(SIGINT)["state"]["targets"][3]["up"], false);
}

TEST_F(RealWindow, OpensAFileFromTheMenuAndTakesAPastedVector) {
    const Json origin_field =
        report_after({"--demo", "picking", to_text(fixtures / "obj-forms/cube.obj")})["layout"]["controls"]["origin"];
    start({"--demo", "picking", "--save-case", to_text(scratch / "case.json")});
    output_of({"xdotool", "mousemove", "--window", window, "500", "300", "key", "ctrl+o", "sleep", "1", "type",
               to_text(fixtures / "obj-forms/cube.obj")});
    output_of({"xdotool", "sleep", "0.5", "key", "--delay", "0", "Return", "sleep", "2"}); // Within one frame.
    click(origin_field);
    output_of({"xdotool", "type", "X=0.25 Y=3 Z=0.5"});
    std::this_thread::sleep_for(1s);
    std::ignore = finish();
    const Json saved = Json::parse(read_file(scratch / "case.json"));
    EXPECT_TRUE(mentions(saved["world"].value("file", ""), "cube.obj"));
    EXPECT_EQ(saved["settings"]["origin"], Json({0.25, 3, 0.5}));
}

TEST_F(RealWindow, AClickOnALineGoesToItsStepAndEscapeClosesADropDown) {
    const Json opening = report_after({"--demo", "shapes", "--step", "0"});
    EXPECT_EQ(opening["timeline"]["position"], 0);
    EXPECT_EQ(opening["timeline"]["line"], nullptr);
    start({"--demo", "shapes", "--step", "0"});
    click(opening["layout"]["controls"]["second"]);
    hold("Escape");
    click(opening["layout"]["pseudocode"][1]); // An open list would swallow this click.
    EXPECT_EQ(finish()["timeline"]["line_number"], 2);
}

TEST_F(RealWindow, TakesALessonFromTheGalleryAndRemembersIt) {
    const Json list = report_after({"--demo", "range"})["layout"];
    const Json buttons = report_after({"--demo", "sweep", "--lesson", "6"})["layout"]["lesson"];
    EXPECT_EQ(report_after({"--demo", "sweep"})["lesson"], nullptr);
    start({"--demo", "range"});
    click(list["lesson"]["gallery"]);
    const Json tiles = finish()["layout"]["gallery"];

    start({"--demo", "range"});
    click(list["lesson"]["gallery"]);
    click(tiles["sweep"]);
    for (const char* button : {"next", "next", "next", "next", "next", "next", "back", "answer_1"}) {
        click(buttons[button]);
    }
    const Json lesson = finish()["lesson"];
    EXPECT_EQ(lesson["position"], 6);
    EXPECT_EQ(lesson["response"]["right"], false);
    EXPECT_TRUE(mentions(lesson["response"]["text"].get<std::string>(), "edge BC"));

    start({"--demo", "range"});
    click(list["demo_list"]["picking"]);
    click(buttons["sandbox"]);
    click(list["demo_list"]["sweep"]);
    const Json again = finish();
    EXPECT_EQ(again["demo"], "sweep");
    EXPECT_EQ(again["lesson"], nullptr) << "it has been opened before";
    EXPECT_EQ(Json::parse(read_file(scratch / "config/proving-ground/preferences.json"))["lessons"],
              Json({{"picking", "started"}, {"sweep", "started"}}));
}

TEST_F(RealWindow, TheRadiusOfANavigationMeshIsASlider) {
    const Json slider = report_after({"--demo", "navmesh"})["layout"]["controls"]["radius"];
    start({"--demo", "navmesh", "--save-case", to_text(scratch / "case.json")});
    click({slider[0].get<int>() + 90, slider[1]});
    std::ignore = finish();
    EXPECT_GT(Json::parse(read_file(scratch / "case.json"))["settings"]["radius"], 0.7);
}

TEST_F(RealWindow, DrawCallsDoNotGrowWithTheObjects) {
    EXPECT_LE(report_after({"--demo", "culling", "--set", "objects=1000000"})["draw_calls"], 200);
    EXPECT_LE(report_after({"--demo", "broadphase", "--set", "objects=100000", "--set", "method=brute"})["draw_calls"],
              200);
}

TEST_F(RealWindow, SaysWhatToDoWithoutADisplayOrOpenGL33) {
    for (const auto& [variable, advice] :
         {std::pair("DISPLAY=", "xvfb-run"), {"MESA_GL_VERSION_OVERRIDE=2.1", "OpenGL 3.3"}}) {
        Process refused({"env", variable, PG_PROGRAM, "--frames", "1"});
        EXPECT_EQ(refused.wait(), 2);
        EXPECT_TRUE(mentions(refused.output(), advice)) << refused.output();
    }
}

} // namespace
} // namespace pg::test
