#pragma once

#include "app/demos/range/trial.hpp"
#include "app/game/driver.hpp"

namespace pg::app {

/// Plays a trial with a player's controls: throttle, steering, a line of sight and the trigger.
class Autoplay {
public:
    struct Controls {
        Driving driving;
        Ray sight;
        bool fires = false;
    };

    /// The controls for one step. It must always be given the same trial.
    [[nodiscard]] Controls play(const Game& game, const Trial& trial);

private:
    /// Without clearance, a ray is all that it has to judge a straight line by. It cuts to the farthest point that it
    /// can see on the way to the first three gates, and then drives straight from gate to gate.
    void take_shortcut(const Game& game, const Trial& trial);
    /// The nearest target that is up and in the gun's line of sight.
    [[nodiscard]] static std::optional<Vec3> best_target(const Game& game);

    std::optional<Driver> driver_;
    std::pair<std::size_t, std::size_t> shortcut_to_{}; ///< A gate, and a mark of its approach.
    int respawns_ = 0;
    int on_target_for_ = 0; ///< Steps.
    Vec3 gaze_ = world_forward;
};

} // namespace pg::app
