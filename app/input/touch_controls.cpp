#include "app/input/touch_controls.hpp"

#include <array>

namespace pg::app {
namespace {

/// In a small picture the controls shrink, but no button becomes less than 44 units across.
float control_scale(const Viewport& picture, float scale) {
    return scale * std::clamp(std::min(picture.size.x, picture.size.y) / (360 * scale), 0.8F, 1.0F);
}

/// A thumb cannot push exactly along one axis, so each has a dead zone. Each is at its full before the rim, so that a
/// diagonal gives both.
float stick_axis(float tilt) {
    constexpr float dead_zone = 0.15F;
    constexpr float full = 0.8F;
    return std::copysign(std::clamp((std::abs(tilt) - dead_zone) / (full - dead_zone), 0.0F, 1.0F), tilt);
}

} // namespace

Disc stick_place(const Viewport& picture, float scale) {
    const float unit = control_scale(picture, scale);
    return {picture.corner + Vec2(0, picture.size.y) + Vec2(80, -80) * unit, 60 * unit};
}

Disc button_place(std::size_t index, const Viewport& picture, float scale) {
    static constexpr std::array<Disc, TouchControls::max_buttons> from_corner{
        {{{-58, -58}, 44}, {{-140, -40}, 28}, {{-40, -140}, 28}, {{-116, -116}, 28}}};
    const float unit = control_scale(picture, scale);
    return {picture.corner + picture.size + from_corner.at(index).center * unit, from_corner.at(index).radius * unit};
}

void add_stick(Input& input, TouchControls::Stick stick, Vec2 tilt) {
    if (stick == TouchControls::Stick::drives) {
        input.pad.throttle = std::clamp(input.pad.throttle - stick_axis(tilt.y), -1.0F, 1.0F);
        input.pad.steer = std::clamp(input.pad.steer - stick_axis(tilt.x), -1.0F, 1.0F);
    } else if (stick == TouchControls::Stick::walks) {
        constexpr float threshold = 0.38F; // At the rim, this makes eight equal sectors.
        for (const auto& [key, push] :
             {std::pair(Key::right, tilt.x), {Key::left, -tilt.x}, {Key::backward, tilt.y}, {Key::forward, -tilt.y}}) {
            if (push > threshold) {
                input.keys_held.set(static_cast<std::size_t>(key));
            }
        }
    }
}

} // namespace pg::app
