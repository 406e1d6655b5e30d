#pragma once

#include "app/input/input.hpp"

#include <deque>
#include <vector>

namespace pg::app {

struct TouchEvent {
    enum class Phase : std::uint8_t { down, move, up, cancel };

    int finger = 0;
    Phase phase = Phase::down;
    Vec2 at{0};         ///< In window units.
    double seconds = 0; ///< When it happened, by the device's clock, so that a slow frame does not make a tap a hold.
};

/// What a finger has landed on.
enum class Beneath : std::uint8_t { panel, scene, handle };

/// Turns fingers into the mouse's buttons and wheel. A finger presses nothing until it has moved or lifted, since only
/// then is its meaning known.
///
/// | Gesture             | On a panel  | On the scene       | On a handle        |
/// |---------------------|-------------|--------------------|--------------------|
/// | Tap                 | Click       | Click              | Click              |
/// | Hold, then lift     | Click       | Shift + click      | Shift + click      |
/// | Drag sideways       | Left drag   | Right drag         | Left drag          |
/// | Drag up or down     | `Swipe`     | Right drag         | Left drag          |
/// | Two fingers         |             | Wheel, middle drag | Wheel, middle drag |
class Gestures {
public:
    /// `scale` is in window units for each unit of the layout.
    void land(const TouchEvent& event, Beneath beneath, float scale);
    /// Any other phase. A finger that it does not follow is ignored.
    void follow(const TouchEvent& event);
    /// The cursor rests where the scene was last tapped, as if it hovered there. This takes it away.
    void stop_hovering();

    /// Replaces the mouse in `input`. As from a mouse, a frame has at most one change of a button, and the rest wait.
    void write_to(Input& input, float seconds);
    /// Whether no finger is down, and all that they did has been written.
    [[nodiscard]] bool is_idle() const { return fingers_.empty() && actions_.empty(); }

    bool pans = true; ///< Whether two fingers pan as well as zoom.

private:
    enum class Gesture : std::uint8_t { undecided, drag, swipe, pinch, spent };

    struct Action {
        enum class Kind : std::uint8_t { jump, move, press, shift_press, release, leave };

        Kind kind = Kind::move;
        Vec2 at{0};
        Button Input::* button = nullptr;
        float wheel = 0;
    };

    void decide();
    void move(std::size_t finger, const TouchEvent& event);
    void lift(const TouchEvent& event);
    void press(Button Input::* button, Vec2 at);
    void release();
    /// Returns whether it changed a button.
    bool apply(const Action& action, Input& input);
    [[nodiscard]] Vec2 middle() const { return (fingers_.front().at + fingers_.back().at) / 2.0F; }
    [[nodiscard]] float spread() const {
        return std::max(glm::distance(fingers_.front().at, fingers_.back().at), 1.0F);
    }

    std::vector<TouchEvent> fingers_; ///< The latest event of each, for at most two.
    TouchEvent start_;
    Beneath beneath_ = Beneath::scene;
    float scale_ = 1;
    Gesture gesture_ = Gesture::spent;
    Button Input::* dragged_ = nullptr;
    std::deque<Action> actions_;
    Input mouse_{.cursor = Vec2(-1)}; ///< As of the last frame.
    Swipe swipe_;
    float swipe_speed_ = 0; ///< In window units a second. The swipe coasts at it once the finger has lifted.
};

} // namespace pg::app
