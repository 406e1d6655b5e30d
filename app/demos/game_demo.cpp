#include "app/demos/game_demo.hpp"

namespace pg::app {

void GameDemo::drive(const Input& input) {
    driving_ = {std::clamp(input.axis(Key::backward, Key::forward) + input.pad.throttle, -1.0F, 1.0F),
                std::clamp(input.axis(Key::right, Key::left) + input.pad.steer, -1.0F, 1.0F),
                input.held(Key::handbrake)};
}

void GameDemo::handle_right_click(const Input& input, const View& view) {
    constexpr float longest_click = 5; // A longer drag turns the camera.
    right_drag_length_ = input.right.pressed ? 0 : right_drag_length_ + glm::length(input.cursor_motion);
    if (!input.right.released || right_drag_length_ >= longest_click * view.ui_scale) {
        return;
    }
    if (const auto hit = world_.scene().raycast(view.ray_at(input.cursor), {layer::solid})) {
        if (input.held(Key::modifier)) {
            game_.put_buggy_at(game_.parking_spot(*hit));
        } else {
            game_.send_buggy_to(game_.parking_spot(*hit));
        }
    }
}

void GameDemo::set_shown(bool is_shown) {
    is_shown_ = is_shown;
    game_.show_playground(is_shown);
    if (!is_shown) {
        game_.broken = {};
    }
}

void GameDemo::step_game() {
    Driving controls = is_replaying() ? Driving{} : driving_;
    if (is_shown_) {
        before_step(controls);
    }
    game_.step(controls);
}

float GameDemo::advance_replay(float seconds) {
    if (!replay_) {
        return 1;
    }
    const bool was_playing = replay_->is_playing();
    replay_->advance(seconds);
    if (replay_->phase() == ShotReplay::Phase::searching) {
        timeline.seek(static_cast<std::size_t>(replay_->progress() * static_cast<float>(timeline.size())));
    } else if (was_playing) {
        timeline.seek(timeline.size());
    }
    const float pace = replay_->pace();
    if (replay_->phase() == ShotReplay::Phase::over) {
        replay_.reset();
    }
    return pace;
}

void GameDemo::skip_replay() {
    if (replay_ && replay_->is_playing()) {
        replay_->skip();
        timeline.seek(timeline.size());
    }
}

void GameDemo::close_replay() {
    skip_replay();
    replay_.reset();
}

Vec3 GameDemo::chase_focus(float interpolation) const {
    constexpr float height = 2.7F;
    return game_.drawn_buggy(interpolation).position + world_up * height * world_.scale();
}

void GameDemo::update_arm(const Camera& wanted, float interpolation, float seconds) {
    arm_.update(game_.queries(), wanted, game_.drawn_buggy(interpolation).to_world(world_up), seconds);
    lens_.update(game_.buggy(), seconds);
}

Camera GameDemo::on_arm(const Camera& wanted, float interpolation) const {
    const Camera held = lens_.applied_to(arm_.holding(wanted, game_.drawn_buggy(interpolation).to_world(world_up)));
    return replay_ ? replay_->directed(held) : held;
}

} // namespace pg::app
