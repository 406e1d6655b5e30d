#pragma once

#include "engine/collision/filter.hpp"
#include "engine/core/agent.hpp"
#include "engine/geometry/math.hpp"

#include <cstdint>

namespace pg {

class Scene;

/// What holds for a whole crowd. Lengths are in metres, and times in seconds.
struct CrowdSettings {
    /// The agent that the mesh was baked for. No steered agent may be wider, and all have its height.
    Agent body{};
    float arrival_radius = 0.5F; ///< An agent has arrived this near to its goal. More than 0.
    float time_horizon = 1;      ///< How far ahead an agent avoids a collision: ORCA's tau. From 0.1 to 10.
    float patience = 3;          ///< An agent that gets no nearer to its goal for this long is stuck. More than 0.
    /// How many polygons the path searches of one step may expand. From 1. A longer search goes on in the next step.
    std::uint32_t search_budget = 10'000;

    // These are for teaching. Leave them on in a game.

    bool avoidance = true;   ///< Without it, agents walk through each other.
    bool turn_taking = true; ///< Without it, nobody queues, gives way or backs out: it is ORCA alone.

    /// What agents with `Locomotion::character` walk in. It must outlive the crowd, as must the lists in `filter`.
    const Scene* scene = nullptr;
    Filter filter{};
};

/// What moves an agent.
enum class Locomotion : std::uint8_t {
    mesh,      ///< It slides over the navigation mesh, which is cheap.
    character, ///< It drives a `Character` in `CrowdSettings::scene`.
    external,  ///< Your own code, through `Crowd::place`, as for the player. The others avoid it.
};

/// One agent, as it joins a crowd.
struct CrowdAgent {
    static constexpr float max_speed = 100;

    Vec3 feet{0};
    std::optional<float> radius{}; ///< More than 0. By default, that of `CrowdSettings::body`.
    float speed = 1.5F;            ///< The most that it walks at, in metres a second. From 0 to `max_speed`.
    /// An agent gives way to one of higher priority, and queues behind it.
    int priority = 0;
    Locomotion locomotion = Locomotion::mesh;
};

/// Which of the settings' limits is broken, if any.
[[nodiscard]] std::optional<Error> validate(const CrowdSettings& settings);
/// Why a crowd with these settings would refuse the agent, if it would.
[[nodiscard]] std::optional<Error> validate(const CrowdAgent& agent, const CrowdSettings& settings);

} // namespace pg
