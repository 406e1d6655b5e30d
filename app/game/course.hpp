#pragma once

#include "app/world/level.hpp"

namespace pg::app {

/// Nothing collides with a gate. It is passed when the buggy's sphere sweeps through its opening.
struct Gate {
    Vec3 foot{0}; ///< On the ground, in the middle.
    float heading = 0;
    float half_width = 0;
    float height = 0;
    std::vector<Transform> approach{}; ///< Marks on the ground along the route to it, facing forwards.

    [[nodiscard]] OrientedBox opening() const {
        return {foot + world_up * height / 2.0F,
                {half_width, height / 2, 0.01F * half_width},
                glm::angleAxis(heading, world_up)};
    }
};

enum class Medal : std::uint8_t { gold, silver, bronze };

/// A time trial's course, from the level's start. The last gate is the finish.
struct Course {
    static constexpr std::size_t min_gates = 6;
    static constexpr std::size_t min_targets = 5;

    std::string name; ///< Identifies the course between runs of the program.
    std::vector<Gate> gates;
    std::vector<Vec3> route;         ///< A route through every gate. Each leg is clear for the buggy.
    std::vector<TargetSpot> targets; ///< For `Game::lay_out_course`.
    float par = 0; ///< About the seconds that autoplay takes, estimated from the route's length and turns.

    /// The slowest time that wins it, in whole seconds.
    [[nodiscard]] float time_for(Medal medal) const;
    [[nodiscard]] std::optional<Medal> medal_for(float seconds) const;
};

/// The same level always gives the same course. None if it has no room for one.
[[nodiscard]] std::optional<Course> make_course(const Scene& scene, const Level& level);

} // namespace pg::app
