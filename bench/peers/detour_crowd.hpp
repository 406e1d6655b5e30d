#pragma once

#include "engine/query/crowd.hpp"
#include "tests/support/detour.hpp"

#include <DetourCrowd.h>
#include <fmt/format.h>

namespace pg::bench {

/// The settings of DetourCrowd that are searched.
struct DetourTuning {
    /// The four presets of RecastDemo, or no obstacle avoidance, which leaves only the pushing apart of overlaps.
    enum class Avoidance : std::uint8_t { none, low, medium, good, high };

    Avoidance avoidance = Avoidance::low;
    float separation = 0;       ///< `separationWeight`. With 0 its flag is off.
    float range = 0;            ///< `collisionQueryRange`, in radii.
    bool optimises_path = true; ///< The flags that anticipate turns, and optimise visibility and topology.

    [[nodiscard]] std::string name() const {
        constexpr std::array names{"no", "low", "medium", "good", "high"};
        return fmt::format("{} avoidance, separation {}, range {}{}", names.at(static_cast<std::size_t>(avoidance)),
                           separation, range, optimises_path ? ", optimised" : "");
    }
};

/// DetourCrowd on our mesh. Its own path queue does 100 iterations a step, which would keep most of a large crowd
/// waiting for a minute, so each agent starts with its whole corridor.
class DetourCrowd {
public:
    /// `detour` must outlive it.
    DetourCrowd(test::Detour& detour, const CrowdQuery& query, const DetourTuning& tuning)
        : params_(params_for(query, tuning)) {
        if (!crowd_.init(static_cast<int>(query.agents.size()), query.body.radius, &detour.mesh())) {
            throw std::runtime_error("DetourCrowd refused the crowd");
        }
        constexpr std::array<std::array<std::uint8_t, 3>, 5> sampling{{{}, {5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}}};
        const auto [divisions, rings, depth] = sampling.at(static_cast<std::size_t>(tuning.avoidance));
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = divisions;
        avoidance.adaptiveRings = rings;
        avoidance.adaptiveDepth = depth;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        for (const CrowdTrip& trip : query.agents) {
            const std::span<const dtPolyRef> corridor = detour.corridor(trip.from, trip.to, Vec3(0.5F, 1, 0.5F));
            if (corridor.empty() || corridor.size() >= max_corridor) {
                throw std::runtime_error("DetourCrowd has no corridor for an agent");
            }
            plans_.push_back({trip, {corridor.begin(), corridor.end()}});
        }
        restart();
    }

    /// Returns each agent to its start.
    void restart() {
        for (int index = 0; index < crowd_.getAgentCount(); ++index) {
            crowd_.removeAgent(index);
        }
        for (const auto& [trip, corridor] : plans_) {
            const int index = crowd_.addAgent(&trip.from.x, &params_);
            crowd_.requestMoveTarget(index, corridor.back(), &trip.to.x);
            dtCrowdAgent& agent = *crowd_.getEditableAgent(index);
            agent.corridor.setCorridor(&trip.to.x, corridor.data(), static_cast<int>(corridor.size()));
            agent.targetState = DT_CROWDAGENT_TARGET_VALID;
        }
    }

    void step(float seconds) { crowd_.update(seconds, nullptr); }

    [[nodiscard]] Vec3 feet(std::size_t index) {
        const float* at = crowd_.getAgent(static_cast<int>(index))->npos;
        return {at[0], at[1], at[2]};
    }

private:
    static constexpr std::size_t max_corridor = 256; ///< Fixed in `dtCrowd::init`.

    struct Plan {
        CrowdTrip trip;
        std::vector<dtPolyRef> corridor;
    };

    /// What is not tuned is as in RecastDemo.
    static dtCrowdAgentParams params_for(const CrowdQuery& query, const DetourTuning& tuning) {
        dtCrowdAgentParams params{};
        params.radius = query.body.radius;
        params.height = query.body.height;
        params.maxAcceleration = 8;
        params.maxSpeed = query.speed;
        params.collisionQueryRange = tuning.range * params.radius;
        params.pathOptimizationRange = 30 * params.radius;
        params.separationWeight = tuning.separation;
        if (tuning.avoidance != DetourTuning::Avoidance::none) {
            params.updateFlags |= DT_CROWD_OBSTACLE_AVOIDANCE;
        }
        if (tuning.separation > 0) {
            params.updateFlags |= DT_CROWD_SEPARATION;
        }
        if (tuning.optimises_path) {
            params.updateFlags |= DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        }
        return params;
    }

    dtCrowdAgentParams params_;
    dtCrowd crowd_;
    std::vector<Plan> plans_;
};

} // namespace pg::bench
