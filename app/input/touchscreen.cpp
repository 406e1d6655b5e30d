#include "app/input/touchscreen.hpp"

namespace pg::app {

std::optional<Vec2> Touchscreen::stick_tilt() const {
    if (!stick_) {
        return std::nullopt;
    }
    const Vec2 offset = stick_->at - stick_->place.center;
    return offset / std::max(glm::length(offset), stick_->place.radius);
}

void Touchscreen::land(const TouchEvent& event, const TouchSurface& surface, Input& input) {
    const Beneath beneath = surface.beneath(event.at);
    if (beneath != Beneath::panel) {
        constexpr float stick_reach = 1.3F; // A thumb lands on it without looking.
        const Disc stick = stick_place(surface.picture, surface.scale);
        if (surface.controls.stick != TouchControls::Stick::none && !stick_ &&
            Disc{stick.center, stick_reach * stick.radius}.contains(event.at)) {
            stick_ = HeldStick{event.finger, stick, event.at};
            return;
        }
        for (std::size_t i = 0; i < surface.controls.buttons.size(); ++i) {
            if (button_place(i, surface.picture, surface.scale).contains(event.at)) {
                const Key key = surface.controls.buttons[i].key;
                held_.push_back({event.finger, key});
                input.keys_pressed.set(static_cast<std::size_t>(key));
                input.keys_held.set(static_cast<std::size_t>(key)); // A tap shorter than a frame still counts for one.
                return;
            }
        }
    }
    gestures_.land(event, beneath, surface.scale);
}

void Touchscreen::follow(const TouchEvent& event) {
    const bool lifts = event.phase != TouchEvent::Phase::move;
    if (stick_ && stick_->finger == event.finger) {
        stick_->at = event.at;
        if (lifts) {
            stick_.reset();
        }
    }
    std::erase_if(held_, [&](const HeldButton& button) { return lifts && button.finger == event.finger; });
    gestures_.follow(event);
}

void Touchscreen::add_to(Input& input, std::span<const TouchEvent> events, const TouchSurface& surface, float seconds) {
    const bool mouse_is_used = input.cursor_motion != Vec2(0) || input.left.pressed || input.right.pressed;
    is_in_use_ = !events.empty() || stick_ || is_in_gesture() || (is_in_use_ && !mouse_is_used);
    input.is_touch = is_in_use_;
    if (!is_in_use_) {
        return;
    }
    gestures_.pans = surface.pans;
    for (const TouchEvent& event : events) {
        if (event.phase == TouchEvent::Phase::down) {
            land(event, surface, input);
        } else {
            follow(event);
        }
    }
    if (const std::optional<Vec2> tilt = stick_tilt()) {
        add_stick(input, surface.controls.stick, *tilt);
        gestures_.stop_hovering();
    }
    for (const HeldButton& button : held_) {
        input.keys_held.set(static_cast<std::size_t>(button.key));
    }
    gestures_.write_to(input, seconds);
    if (input.left.pressed) { // A tap aims where it lands, whatever a gamepad did before.
        input.pad.is_in_use = false;
    }
}

} // namespace pg::app
