#include "app/input/touchscreen.hpp"
#include "app/lessons/classroom.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

using TouchPhase = TouchEvent::Phase;

/// Fingers on a phone's scene, with a panel below it.
class Fingers : public testing::Test {
protected:
    static constexpr Viewport picture{{0, 0}, {390, 422}};
    static constexpr Vec2 on_panel{200, 600};

    /// One frame, with these events before it. Returns its input.
    Input frame(const std::vector<TouchEvent>& events = {}, Input input = {}) {
        const auto beneath = [this](Vec2 point) {
            const Beneath in_scene = runner.demo().handles().is_near(point) ? Beneath::handle : Beneath::scene;
            return picture.contains(point) ? in_scene : Beneath::panel;
        };
        screen.add_to(input, events, {beneath, classroom.touch_controls(), picture}, step_seconds);
        classroom.frame(input, step_seconds, picture);
        return input;
    }

    /// The events arrive together, as they do before a slow frame. Returns the input of the frames that they take.
    std::vector<Input> play(const std::vector<TouchEvent>& events) {
        std::vector<Input> inputs{frame(events)};
        for (int i = 0; i < 4; ++i) {
            inputs.push_back(frame());
        }
        return inputs;
    }

    std::vector<Input> drag(Vec2 from, Vec2 to) {
        return play({{1, TouchPhase::down, from}, {1, TouchPhase::move, to, 0.1}, {1, TouchPhase::up, to, 1}});
    }

    static std::ptrdiff_t clicks_in(const std::vector<Input>& inputs) {
        return std::ranges::count_if(inputs, [](const Input& input) { return input.left.pressed; });
    }

    DemoRunner runner{assets(), island()};
    Classroom classroom{runner};
    Touchscreen screen{true};
};

TEST_F(Fingers, ATapIsOneClickAndAHoldAsksWhyNot) {
    const Vec2 at(200, 100);
    const std::vector<Input> tap = play({{1, TouchPhase::down, at}, {1, TouchPhase::up, at + 3.0F, 0.1}});
    EXPECT_EQ(clicks_in(tap), 1);
    EXPECT_EQ(tap[0].cursor, at);
    EXPECT_TRUE(tap[0].left.pressed && !tap[0].held(Key::modifier));

    const std::vector<Input> hold = play({{1, TouchPhase::down, at, 1}, {1, TouchPhase::up, at, 1.7}});
    EXPECT_TRUE(hold[0].left.pressed && hold[0].held(Key::modifier));
    EXPECT_EQ(clicks_in(play({{1, TouchPhase::down, at}, {1, TouchPhase::cancel, at}})), 0);
}

TEST_F(Fingers, ADragOrbitsAndAPinchZoomsByItsRatioAndNeitherClicks) {
    open_demo(runner, "broadphase");
    frame();
    const CameraRig before = runner.rig();
    EXPECT_EQ(clicks_in(drag({100, 30}, {200, 30})), 0);
    EXPECT_LT(runner.rig().yaw, before.yaw - 0.5F);

    EXPECT_EQ(clicks_in(play({{1, TouchPhase::down, {150, 30}},
                              {2, TouchPhase::down, {250, 30}},
                              {1, TouchPhase::move, {100, 30}},
                              {2, TouchPhase::move, {300, 30}},
                              {1, TouchPhase::up, {100, 30}},
                              {2, TouchPhase::up, {300, 30}}})),
              0);
    EXPECT_NEAR(runner.rig().distance / before.distance, 0.5F, 1e-4F);
    EXPECT_EQ(runner.rig().focus, before.focus);
}

TEST_F(Fingers, AHandleIsGrabbedFrom22UnitsAwayAndFollowsTheFinger) {
    open_demo(runner, "navmesh");
    play({});
    for (const Vec2 miss : {Vec2(22, 0), Vec2(-22, 0), Vec2(0, 22), Vec2(0, -22)}) {
        EXPECT_TRUE(runner.demo().handles().is_near(runner.demo().handles().places().at(0) + miss));
    }
    open_demo(runner, "shapes");
    play({});
    const CameraRig before = runner.rig();
    const Vec2 handle = runner.demo().handles().places().at(0);
    const Vec2 finger = handle + Vec2(-22, 0);
    drag(finger, finger + Vec2(0, 30));
    EXPECT_LT(glm::distance(runner.demo().handles().places().at(0), handle + Vec2(0, 30)), 0.5F);
    EXPECT_EQ(runner.rig().yaw, before.yaw);
}

TEST_F(Fingers, OnAPanelUpAndDownScrollsAndSidewaysDrags) {
    const std::vector<Input> swipe = drag(on_panel, on_panel + Vec2(5, -80));
    EXPECT_EQ(clicks_in(swipe), 0);
    EXPECT_EQ(swipe[0].swipe.motion, -80);
    EXPECT_EQ(swipe[1].swipe.motion, 0) << "the finger rested before it lifted";

    const std::vector<Input> slide = drag(on_panel, on_panel + Vec2(80, 5));
    EXPECT_TRUE(slide[0].left.pressed);
    EXPECT_EQ(slide[0].swipe.motion, 0);

    const Vec2 end = on_panel - Vec2(0, 80);
    const std::vector<Input> fling =
        play({{1, TouchPhase::down, on_panel}, {1, TouchPhase::move, end, 0.05}, {1, TouchPhase::up, end, 0.06}});
    EXPECT_LT(fling[1].swipe.motion, fling[2].swipe.motion);
    EXPECT_LT(fling[2].swipe.motion, 0);
    EXPECT_EQ(clicks_in(play({{1, TouchPhase::down, on_panel}, {1, TouchPhase::up, on_panel}})), 0)
        << "it only stops it";
    EXPECT_EQ(frame().swipe.motion, 0);
}

TEST_F(Fingers, OneDrivesOneBrakesAndAThirdTaps) {
    const Disc stick = stick_place(picture, 1);
    const Vec2 target(200, 100);
    const Input input = frame({{1, TouchPhase::down, stick.center},
                               {1, TouchPhase::move, stick.center + Vec2(0, -200)},
                               {2, TouchPhase::down, button_place(0, picture, 1).center},
                               {3, TouchPhase::down, target},
                               {3, TouchPhase::up, target}});
    EXPECT_EQ(input.pad.throttle, 1);
    EXPECT_EQ(input.pad.steer, 0);
    EXPECT_TRUE(input.held(Key::handbrake));
    EXPECT_TRUE(input.left.pressed && input.cursor_in_scene);
    EXPECT_EQ(input.cursor, target);

    EXPECT_EQ(frame({{1, TouchPhase::move, stick.center + Vec2(200, 0)}}).pad.steer, -1);
    const Input after = frame({{1, TouchPhase::cancel}, {2, TouchPhase::up}});
    EXPECT_EQ(after.pad.steer, 0);
    EXPECT_FALSE(after.held(Key::handbrake));
}

TEST_F(Fingers, DemosThatWalkHaveAStickForTheMovementKeys) {
    const Disc stick = stick_place(picture, 1);
    for (const char* demo : {"character", "crowd", "perception"}) {
        open_demo(runner, demo);
        EXPECT_EQ(frame({{1, TouchPhase::down, stick.center + Vec2(40, -40)}}).movement(), Vec3(1, 0, -1)) << demo;
        frame({{1, TouchPhase::up}});
    }
    open_demo(runner, "shapes");
    EXPECT_EQ(classroom.touch_controls().stick, TouchControls::Stick::none);
}

TEST_F(Fingers, TheMouseTakesOverWhenItMoves) {
    EXPECT_TRUE(frame().is_touch);
    const Input moved = frame({}, {.cursor = {50, 60}, .cursor_motion = {1, 0}});
    EXPECT_FALSE(moved.is_touch);
    EXPECT_EQ(moved.cursor, Vec2(50, 60));
    EXPECT_TRUE(frame({{1, TouchPhase::down, on_panel}}).is_touch);
}

TEST(TouchButtons, AreAtLeast44UnitsAcrossAndApartInTheSmallestPicture) {
    const Viewport picture{{0, 0}, {320, 200}};
    std::vector discs{stick_place(picture, 1)};
    for (std::size_t i = 0; i < TouchControls::max_buttons; ++i) {
        const Disc button = button_place(i, picture, 1);
        EXPECT_GE(2 * button.radius, 44);
        for (const Disc& other : discs) {
            EXPECT_GT(glm::distance(button.center, other.center), button.radius + other.radius);
        }
        discs.push_back(button);
    }
}

TEST(TouchWording, NamesTheStickAndTaps) {
    constexpr std::string_view text = "Drive with {W} {A} {S} {D}, and click. Shift-click a wall.";
    EXPECT_EQ(Keyboard{.is_touch = true}.named_in(text), "Drive with the stick, and tap. Touch and hold a wall.");
    EXPECT_EQ(Keyboard{}.named_in(text), "Drive with W A S D, and click. Shift-click a wall.");
}

TEST(NarrowPicture, ShowsAsMuchFromSideToSideAsAUsualOne) {
    for (const char* demo : {"shapes", "broadphase"}) {
        DemoRunner runner(assets(), island());
        runner.widens_narrow_view = true;
        runner.options.diagrams = false;
        open_demo(runner, demo);
        const auto half_width = [&](Vec2 size) {
            runner.frame({}, 0, {Vec2(0), size});
            return device_to_view(runner.view().camera, runner.view().viewport.aspect(), {1, 0}, 10).x;
        };
        EXPECT_NEAR(half_width({390, 660}), half_width({750, 600}), 1e-4F) << demo;
    }
}

} // namespace
} // namespace pg::test
