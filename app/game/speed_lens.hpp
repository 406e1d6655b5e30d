#pragma once

#include "app/game/buggy.hpp"

namespace pg::app {

/// Makes the chase camera show speed: the view widens as the buggy speeds up, and leans into its turns.
class SpeedLens {
public:
    void update(const Buggy& buggy, float seconds) {
        const float pace = std::min(buggy.ground_speed() / Buggy::top_speed, 1.0F);
        const Vec2 goal(max_widening * squared(pace),
                        max_lean * pace * std::clamp(buggy.yaw_rate() / Buggy::steering_rate, -1.0F, 1.0F));
        now_ = glm::distance(now_, goal) < 1e-4F ? goal : glm::mix(now_, goal, 1 - std::exp(-3.5F * seconds));
    }

    [[nodiscard]] Camera applied_to(Camera camera) const {
        camera.field_of_view += now_.x;
        camera.rotation *= glm::angleAxis(now_.y, -world_forward);
        return camera;
    }

private:
    static constexpr float max_widening = glm::radians(12.0F);
    static constexpr float max_lean = glm::radians(4.0F);

    Vec2 now_{0}; ///< The widening and the lean, in radians.
};

} // namespace pg::app
