#pragma once

#include "app/game/game.hpp"

namespace pg::app {

/// What a newcomer is asked to do next.
enum class Prompt : std::uint8_t { drive, aim, fire, none };

/// Asks for one thing at a time, and moves on when the player has done it.
class Prompts {
public:
    /// Call it after each step. `is_aiming` says that the player has locked on to a target.
    void step(const Game& game, bool has_throttle, bool is_aiming) {
        constexpr float enough_driving = 5;
        driven_ += has_throttle ? game.buggy().ground_speed() * step_seconds : 0;
        if (driven_ < enough_driving) {
            current_ = Prompt::drive;
        } else if (game.hits() > 0) {
            current_ = Prompt::none;
        } else {
            current_ = is_aiming ? Prompt::fire : Prompt::aim;
        }
    }

    [[nodiscard]] Prompt current() const { return current_; }

private:
    Prompt current_ = Prompt::drive;
    float driven_ = 0;
};

} // namespace pg::app
