#pragma once

#include "engine/crowd/state.hpp"
#include "engine/navigation/events.hpp"

#include <vector>

// How one agent chooses its velocity, for drawing and debugging. Velocities are horizontal, in metres a second.

namespace pg {

/// The velocities v with dot(v - point, normal) >= 0.
struct VelocityHalfPlane {
    Vec3 point{0};
    Vec3 normal{0}; ///< A unit vector.
};

/// The velocities that would touch a neighbour within `time_horizon`, if it kept its own: a cone whose tip is cut off.
struct VelocityObstacle {
    Vec3 apex{0};     ///< The neighbour's velocity.
    Vec3 left_leg{0}; ///< A unit vector from the apex, along the cone's left side as seen from above.
    Vec3 right_leg{0};
    Vec3 cutoff_center{0}; ///< Of the circle that rounds off the tip. Both legs are tangent to it.
    float cutoff_radius = 0;
    float time_horizon = 0; ///< In seconds. It is shorter for a neighbour that stands still.
};

struct AvoidedNeighbour {
    CrowdId id{};
    VelocityObstacle obstacle{};
    VelocityHalfPlane allowed{}; ///< ORCA's half-plane, moved out where that is needed to allow standing still.
};

struct CrowdExplanation {
    std::vector<PolygonId> corridor{}; ///< From the polygon that it is on.
    std::vector<Vec3> corners{};       ///< Its feet, each turn of its path through the corridor, and the end.
    float neighbour_range = 0;         ///< It sees the agents of its storey whose bodies are this near to its own.
    std::vector<AvoidedNeighbour> neighbours{}; ///< The nearest first.
    std::vector<VelocityHalfPlane> walls{};     ///< Those that keep it on the mesh.
    /// Those that keep it to its half of the gap to a neighbour that it could touch in one step.
    std::vector<VelocityHalfPlane> contacts{};
    float max_speed = 0;
    Vec3 velocity{0};  ///< In the last step.
    Vec3 preferred{0}; ///< Along its path, or aside if it gives way.
    Vec3 chosen{0};    ///< The nearest to `preferred` that every half-plane allows. The agent eases towards it.
};

} // namespace pg
