#pragma once

#include "engine/crowd/jams.hpp"
#include "engine/navigation/link_settings.hpp"
#include "engine/query/filter.hpp"

#include <functional>

namespace pg {

/// One agent of a `CrowdQuery`. What it leaves out is as the query has it.
struct CrowdTrip {
    Vec3 from{0};
    Vec3 to{0};
    std::optional<float> radius{};
    std::optional<float> speed{};
    int priority = 0;

    bool operator==(const CrowdTrip&) const = default;
};

/// How one `CrowdTrip` ended.
struct CrowdTripResult {
    Vec3 feet{0};         ///< On the scene's ground, unless it is in the air or off the mesh.
    bool arrived = false; ///< Whether it is within `CrowdQuery::arrival_radius` of its goal, on that storey.
    /// An agent whose goal is too far off the mesh for it to arrive ends at the nearest point, as `unreachable`.
    CrowdStatus status = CrowdStatus::idle;
    std::optional<Hindrance> stuck{};       ///< What holds it up, if `CrowdState::is_stuck`.
    std::optional<std::uint32_t> blocker{}; ///< If it is stuck, the index of the agent that is most in its way.
    std::vector<Vec3> track{};              ///< With `CrowdQuery::tracks`, its feet at the start and after each step.

    bool operator==(const CrowdTripResult&) const = default;
};

struct CrowdResult {
    std::uint32_t arrived = 0;
    float seconds = 0; ///< How long it ran.
    std::vector<Jam> jams{};
    std::vector<CrowdTripResult> agents{}; ///< In the order of the query's.
    std::optional<Error> problem{};        ///< Why it did not run.

    bool operator==(const CrowdResult&) const = default;
};

/// Agents that walk to their goals at once, over a navigation mesh that is baked for the widest of them. It ends when
/// every agent `is_settled`, or when the time is up.
struct CrowdQuery {
    using Solver = std::function<CrowdResult(const Scene&, const CrowdQuery&)>;

    static constexpr float arrival_radius = 0.5F;
    /// The crowd's own arrival radius. It is smaller, so that an agent settles near enough on a slope too.
    static constexpr float settling_radius = 0.8F * arrival_radius;

    // The limits count every step that `seconds` allows.
    static constexpr std::uint32_t max_agents = 20'000;
    static constexpr std::uint32_t max_steps = 1'000'000;
    static constexpr std::uint32_t max_agent_steps = 200'000'000;
    static constexpr std::uint32_t max_character_steps = 20'000'000;
    static constexpr std::uint32_t max_track_points = 5'000'000;

    std::vector<CrowdTrip> agents{};
    float seconds = 0;  ///< The most that it runs.
    float speed = 1.5F; ///< In metres a second, from 0 to `CrowdAgent::max_speed`.
    float rate = 30;    ///< Steps a second, from 1.
    bool tracks = false;
    bool characters = false; ///< Whether each agent drives a `Character`. Otherwise it slides over the mesh.
    Agent body{};
    std::optional<LinkSettings> links{}; ///< How the agents jump and drop. Without them they only walk.
    QueryFilter filter{};
    /// The bake is a library of its own, so set this to `solve_crowd` or the solver of a `BakeCache`, from
    /// `ProvingGround::bake`. Without one, the result has a `problem`.
    Solver solver{};

    /// `body`, with the radius of the widest agent. The mesh is baked for it.
    [[nodiscard]] Agent widest_body() const;
    /// How many whole steps fit in `seconds`.
    [[nodiscard]] double steps() const;
    /// The trip's agent, as it joins the crowd.
    [[nodiscard]] CrowdAgent agent_for(const CrowdTrip& trip) const;
};

/// Which of the query's limits is broken, if any. An agent that is off the mesh or cannot reach its goal breaks none.
[[nodiscard]] std::optional<Error> validate(const CrowdQuery& query);

/// Where to look first: at the worst jam, or else at the first agent that did not arrive, or else at the first of all.
[[nodiscard]] Vec3 trouble_spot(const CrowdResult& result);

} // namespace pg
