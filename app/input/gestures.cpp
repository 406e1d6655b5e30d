#include "app/input/gestures.hpp"

#include <utility>

namespace pg::app {
namespace {

/// A finger that stays within this many units of the layout has not moved.
constexpr float touch_slop = 8;
constexpr double long_press_seconds = 0.5;
/// A finger that rests for this long before it lifts does not fling.
constexpr double rest_seconds = 0.1;
constexpr float fling_friction = 4;
constexpr float slowest_fling = 30;

} // namespace

void Gestures::land(const TouchEvent& event, Beneath beneath, float scale) {
    if (fingers_.empty()) {
        const bool stops_a_fling =
            std::abs(std::exchange(swipe_speed_, 0.0F)) > 10 * slowest_fling && beneath == Beneath::panel;
        fingers_ = {event};
        start_ = event;
        beneath_ = beneath;
        scale_ = scale;
        gesture_ = stops_a_fling ? Gesture::swipe : Gesture::undecided;
        actions_.push_back({stops_a_fling ? Action::Kind::leave : Action::Kind::jump, event.at});
    } else if (fingers_.size() == 1 && beneath_ != Beneath::panel && beneath != Beneath::panel) {
        release();
        fingers_.push_back(event);
        gesture_ = Gesture::pinch;
        actions_.push_back({Action::Kind::jump, middle()});
        if (pans) {
            press(&Input::middle, middle());
        }
    }
}

void Gestures::follow(const TouchEvent& event) {
    const auto finger = std::ranges::find(fingers_, event.finger, &TouchEvent::finger);
    if (finger == fingers_.end()) {
        return;
    }
    if (event.phase == TouchEvent::Phase::move) {
        move(static_cast<std::size_t>(finger - fingers_.begin()), event);
    } else {
        if (event.phase == TouchEvent::Phase::cancel || event.seconds - finger->seconds > rest_seconds) {
            swipe_speed_ = 0;
        }
        lift(event);
        fingers_.erase(finger);
    }
}

void Gestures::stop_hovering() {
    if (is_idle() && mouse_.cursor_in_scene) {
        actions_.push_back({Action::Kind::leave});
    }
}

void Gestures::press(Button Input::* button, Vec2 at) {
    dragged_ = button;
    actions_.push_back({Action::Kind::press, at, button});
}

void Gestures::release() {
    if (dragged_ != nullptr) {
        actions_.push_back({Action::Kind::release, Vec2(0), std::exchange(dragged_, nullptr)});
    }
}

void Gestures::decide() {
    const Vec2 moved = glm::abs(fingers_.front().at - start_.at);
    if (glm::length(moved) <= touch_slop * scale_) {
        return;
    }
    if (beneath_ == Beneath::panel && moved.y > moved.x) {
        gesture_ = Gesture::swipe;
        swipe_ = {.start = start_.at, .begins = true};
        actions_.push_back({Action::Kind::leave});
    } else {
        gesture_ = Gesture::drag;
        press(beneath_ == Beneath::scene ? &Input::right : &Input::left, start_.at);
    }
}

void Gestures::move(std::size_t finger, const TouchEvent& event) {
    const float spread_before = spread();
    TouchEvent before = std::exchange(fingers_[finger], event);
    if (gesture_ == Gesture::undecided) {
        before.at = start_.at;
        decide();
    }
    if (gesture_ == Gesture::drag) {
        actions_.push_back({Action::Kind::move, event.at});
    } else if (gesture_ == Gesture::pinch) {
        actions_.push_back(
            {Action::Kind::move, middle(), nullptr, std::log(spread_before / spread()) / std::log(zoom_per_notch)});
    } else if (gesture_ == Gesture::swipe) {
        const float motion = event.at.y - before.at.y;
        const auto seconds = static_cast<float>(std::max(event.seconds - before.seconds, 0.004));
        swipe_.motion += motion;
        swipe_speed_ = glm::mix(swipe_speed_, motion / seconds, 0.6F);
    }
}

void Gestures::lift(const TouchEvent& event) {
    const bool is_tap = gesture_ == Gesture::undecided && event.phase == TouchEvent::Phase::up;
    if (is_tap) {
        press(&Input::left, start_.at);
        if (beneath_ != Beneath::panel && event.seconds - start_.seconds >= long_press_seconds) {
            actions_.back().kind = Action::Kind::shift_press;
        }
    }
    release();
    if (!is_tap || beneath_ == Beneath::panel) {
        actions_.push_back({Action::Kind::leave});
    }
    gesture_ = Gesture::spent;
}

bool Gestures::apply(const Action& action, Input& input) {
    switch (action.kind) {
    case Action::Kind::move:
        mouse_.cursor_motion += action.at - mouse_.cursor;
        mouse_.cursor = action.at;
        input.wheel += action.wheel;
        return false;
    case Action::Kind::leave:
        mouse_.cursor = Vec2(-1);
        mouse_.cursor_in_scene = false;
        return false;
    case Action::Kind::release: mouse_.*action.button = {.released = true}; return true;
    case Action::Kind::shift_press: input.keys_held.set(static_cast<std::size_t>(Key::modifier)); [[fallthrough]];
    case Action::Kind::press: mouse_.*action.button = {.held = true, .pressed = true}; break;
    case Action::Kind::jump: break;
    }
    mouse_.cursor = action.at;
    mouse_.cursor_in_scene = true;
    return action.button != nullptr;
}

void Gestures::write_to(Input& input, float seconds) {
    mouse_.cursor_motion = Vec2(0);
    for (Button* button : {&mouse_.left, &mouse_.right, &mouse_.middle}) {
        button->pressed = button->released = false;
    }
    // The wheel counts only in a frame that ends with the cursor in the scene.
    for (bool ends_frame = false; !actions_.empty() && !ends_frame;) {
        ends_frame = apply(actions_.front(), input);
        actions_.pop_front();
        ends_frame =
            ends_frame || (input.wheel != 0 && !actions_.empty() && actions_.front().kind == Action::Kind::leave);
    }
    input.cursor = mouse_.cursor;
    input.cursor_motion = mouse_.cursor_motion;
    input.cursor_in_scene = mouse_.cursor_in_scene;
    input.left = mouse_.left;
    input.right = mouse_.right;
    input.middle = mouse_.middle;

    if (fingers_.empty() && std::abs(swipe_speed_) > slowest_fling) {
        const float kept = std::exp(-fling_friction * seconds);
        swipe_.motion += swipe_speed_ * (1 - kept) / fling_friction;
        swipe_speed_ *= kept;
    }
    input.swipe = std::exchange(swipe_, {.start = swipe_.start});
}

} // namespace pg::app
