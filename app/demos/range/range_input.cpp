// How the range takes the keys, the pointer and the gamepad.

#include "app/demos/range/range.hpp"
#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {

void RangeDemo::handle_keys(const Input& input) {
    for (const auto& [key, weapon] :
         {std::pair(Key::weapon_1, Weapon::gun), {Key::weapon_2, Weapon::ball}, {Key::weapon_3, Weapon::fast_ball}}) {
        if (input.pressed(key)) {
            options_.weapon = weapon;
        }
    }
    if (input.pressed(Key::trial)) {
        toggle_trial();
    } else if (input.pressed(Key::escape) && trial_phase() == Trial::Phase::finished) {
        leave_trial();
    }
}

bool RangeDemo::aim(const Input& input, const View& view) {
    const bool fires = (input.left.pressed || input.pressed(Key::fire)) && may_fire();
    const bool asks_why_not = input.held(Key::modifier) && !is_driving();
    if (fires) {
        stop_explaining();
    } else if (view_options_.paused || !timeline.at_end() || asks_why_not || line_.has_question()) {
        return false; // The aim is frozen while the line of fire is being explained.
    }
    if (input.pad.is_in_use) {
        gunsight_.aim_by_stick(input.pad.aim, view);
    } else if (input.cursor_in_scene) {
        gunsight_.aim_along(view.ray_at(input.cursor));
    }
    has_aimed_ = has_aimed_ || input.pad.is_in_use || input.cursor_in_scene;
    if (fires) {
        fire();
    }
    return input.cursor_in_scene && !input.pad.is_in_use && !input.is_touch;
}

bool RangeDemo::is_driving() const {
    return driving_.throttle != 0 || driving_.steer != 0 || (!view_options_.paused && game_.buggy().ground_speed() > 1);
}

void RangeDemo::stop_explaining() {
    line_.drop_question();
    timeline.seek(timeline.size());
}

bool RangeDemo::takes_escape() const {
    return replay_ || line_.has_question() || trial_phase() == Trial::Phase::finished;
}

bool RangeDemo::handle_replay(const Input& input) {
    if (!replay_ || !replay_->is_playing()) {
        if (input.pressed(Key::escape)) {
            close_replay();
        }
        return false;
    }
    // A player who is still firing has not yet seen that there is a replay.
    const bool has_been_seen = replay_->progress() > 0;
    if (input.pressed(Key::escape) || (input.pressed(Key::fire) && has_been_seen)) {
        skip_replay();
    }
    return true;
}

void RangeDemo::handle(const Input& input, const View& view) {
    if (handle_replay(input)) {
        return;
    }
    uses_gamepad_ = input.pad.is_in_use;
    has_seen_xray_ = has_seen_xray_ || view_options_.xray;
    handle_keys(input);
    point_into_diagram(input, view);
    if (input.pressed(Key::escape)) {
        line_.drop_question();
    }
    if (driving_.throttle != 0 || driving_.steer != 0) {
        stop_explaining();
    }
    // While the buggy is driven, Shift is the handbrake and asks nothing.
    if ((is_driving() || !line_.handle(input, view, game_)) && !autoplay_) {
        const bool follows_cursor = aim(input, view);
        steer_by_pointing(input, follows_cursor);
    }
}

bool RangeDemo::may_fire() const {
    // While a trial's clock is stopped, a shot would cost no time.
    return !trial_ || trial_->phase() == Trial::Phase::finished ||
           (trial_->phase() == Trial::Phase::running && !view_options_.paused);
}

void RangeDemo::fire() {
    if (options_.weapon != Weapon::gun) {
        game_.throw_ball(options_.weapon == Weapon::ball ? Throw::lob : Throw::fast);
        return;
    }
    if (!view_options_.replays_first_hit || trial_ || view_options_.paused || game_.broken.tree) {
        game_.fire_gun();
        return;
    }
    Game::Moment before = game_.moment();
    if (const AimHit struck = game_.fire_gun(); struck.target) {
        view_options_.replays_first_hit = false;
        line_.trace(game_, timeline);
        replay_.emplace(game_, std::move(before), Segment{game_.buggy().gun_pivot(), struck.point},
                        line_.triangles_tested());
    }
}

void RangeDemo::steer_by_pointing(const Input& input, bool aim_follows_cursor) {
    if (input.axis(Key::right, Key::left) != 0) {
        options_.turn_to_gun = false;
    }
    const bool has_pointed = std::exchange(last_cursor_, input.cursor) != input.cursor;
    const Vec3 to_aim = horizontal(game_.aim - game_.buggy().position);
    // The heading is taken only when the cursor moves. The camera turns with the buggy, so a cursor that rests to one
    // side stays to that side, and following it would drive in circles.
    if (!options_.turn_to_gun || driving_.steer != 0 || driving_.throttle <= 0) {
        pointed_heading_.reset();
    } else if (aim_follows_cursor && has_pointed && glm::length(to_aim) > 3 * world_.scale()) {
        pointed_heading_ = heading_of(to_aim);
    }
    driving_.face = pointed_heading_;
    driving_.face_rate = glm::radians(options_.turn_rate);
}

} // namespace pg::app
