#pragma once

#include "app/game/game_queries.hpp"

namespace pg::app {

/// A spring arm, which keeps the buggy in sight of the chase camera. It rises over an obstacle, or else pulls in.
class CameraArm {
public:
    /// Sweeps a sphere from `subject` towards the unobstructed camera `wanted`.
    void update(GameQueries queries, const Camera& wanted, Vec3 subject, float seconds);
    /// `wanted`, moved as the last update found necessary. The subject stays at the same point of the screen.
    [[nodiscard]] Camera holding(const Camera& wanted, Vec3 subject) const;

private:
    float rise_ = 0;  ///< Radians, about the subject.
    float reach_ = 1; ///< The fraction of its full length.
};

} // namespace pg::app
