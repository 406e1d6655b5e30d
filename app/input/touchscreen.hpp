#pragma once

#include "app/input/gestures.hpp"
#include "app/input/touch_controls.hpp"

#include <functional>
#include <span>

namespace pg::app {

/// What is on the screen for fingers to land on, as of the last frame.
struct TouchSurface {
    std::function<Beneath(Vec2)> beneath;
    TouchControls controls{};
    Viewport picture{};
    float scale = 1;  ///< Window units for each unit of the layout.
    bool pans = true; ///< Whether two fingers pan as well as zoom.
};

/// Turns fingers, frame by frame, into input. Each belongs to the on-screen control that it lands on, or else to the
/// gestures, so that one can hold the stick while another taps.
class Touchscreen {
public:
    /// `is_in_use` holds until the first finger or mouse is seen.
    explicit Touchscreen(bool is_in_use) : is_in_use_(is_in_use) {}

    /// `input` comes with the mouse in it. The fingers replace that if they were used more recently.
    void add_to(Input& input, std::span<const TouchEvent> events, const TouchSurface& surface, float seconds);

    [[nodiscard]] bool is_in_use() const { return is_in_use_; }
    [[nodiscard]] bool is_in_gesture() const { return !gestures_.is_idle(); }
    /// To the right and down, and at most 1 long. None while no finger holds the stick.
    [[nodiscard]] std::optional<Vec2> stick_tilt() const;
    [[nodiscard]] bool holds(Key key) const { return std::ranges::count(held_, key, &HeldButton::key) > 0; }

private:
    struct HeldStick {
        int finger = 0;
        Disc place; ///< As it was when the finger landed, so that a change of layout does not steer.
        Vec2 at{0};
    };
    struct HeldButton {
        int finger = 0;
        Key key = Key::fire;
    };

    void land(const TouchEvent& event, const TouchSurface& surface, Input& input);
    void follow(const TouchEvent& event);

    Gestures gestures_;
    std::optional<HeldStick> stick_;
    std::vector<HeldButton> held_;
    bool is_in_use_;
};

} // namespace pg::app
