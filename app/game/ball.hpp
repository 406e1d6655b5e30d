#pragma once

#include "app/game/game_queries.hpp"
#include "app/world/level.hpp"

namespace pg::app {

enum class BallTest : std::uint8_t { swept, end_position };

struct Ball {
    Sphere sphere;
    Vec3 velocity{0};
    Vec3 previous_center = sphere.center;
    float age = 0;

    /// Falls for `seconds` with the acceleration `pull`, and bounces off solid bodies. Each straight segment of its
    /// motion is appended to `path`, if that is given.
    void step(GameQueries queries, float seconds, float pull, BallTest test = BallTest::swept,
              std::vector<Segment>* path = nullptr);

    [[nodiscard]] Vec3 center_at(float interpolation) const {
        return interpolate(previous_center, sphere.center, interpolation);
    }
};

/// The velocity that carries something from `from` to `to` in `steps` steps of the simulation.
[[nodiscard]] Vec3 lob_velocity(Vec3 from, Vec3 to, float pull, int steps);

} // namespace pg::app
