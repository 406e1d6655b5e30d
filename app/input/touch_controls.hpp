#pragma once

#include "app/input/input.hpp"

#include <string_view>
#include <vector>

namespace pg::app {

/// A round control on the screen, in window units.
struct Disc {
    Vec2 center{0};
    float radius = 0;

    [[nodiscard]] bool contains(Vec2 point) const { return glm::distance(point, center) <= radius; }
};

/// An on-screen button that holds a key down.
struct TouchButton {
    std::string_view label;
    Key key = Key::fire;
};

/// What stands in for the keyboard on a touch screen: a stick at the bottom left of the picture, and buttons at the
/// bottom right.
struct TouchControls {
    enum class Stick : std::uint8_t {
        none,
        drives, ///< As a gamepad's throttle and steering.
        walks,  ///< As the four movement keys.
    };
    static constexpr std::size_t max_buttons = 4;

    Stick stick = Stick::none;
    std::vector<TouchButton> buttons{}; ///< The most used comes first, and is the largest.
    std::string_view hint{};            ///< If set, it replaces the demo's hint.
};

[[nodiscard]] inline TouchControls driving_controls() {
    return {TouchControls::Stick::drives, {{"Handbrake", Key::handbrake}, {"Reset", Key::respawn}}};
}
[[nodiscard]] inline TouchControls flying_controls() {
    return {TouchControls::Stick::walks, {{"Up", Key::up}, {"Down", Key::down}}};
}

/// Each stays within 170 units of the layout from its corner of `picture`.
[[nodiscard]] Disc stick_place(const Viewport& picture, float scale);
[[nodiscard]] Disc button_place(std::size_t index, const Viewport& picture, float scale);

/// `tilt` is to the right and down, and at most 1 long.
void add_stick(Input& input, TouchControls::Stick stick, Vec2 tilt);

} // namespace pg::app
