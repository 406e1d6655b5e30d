#include "engine/bake/crowd_solver.hpp"

#include "engine/bake/detail/ground_probe.hpp"

namespace pg {
namespace {

/// One run of a query.
class CrowdRun {
public:
    CrowdRun(const Scene& scene, const Bake& bake, const CrowdQuery& query)
        : query_(query), probe_(scene, query.filter.in(scene), bake.settings().body),
          crowd_(bake.mesh, {.body = query.widest_body(),
                             .arrival_radius = CrowdQuery::settling_radius,
                             .search_budget = std::numeric_limits<std::uint32_t>::max(),
                             .scene = &scene,
                             .filter = query.filter.in(scene)}) {
        for (const CrowdTrip& trip : query.agents) {
            crowd_.set_goal(crowd_.add(query.agent_for(trip)), trip.to);
        }
        result_.agents.resize(query.agents.size());
    }

    [[nodiscard]] CrowdResult run() && {
        const float step_seconds = 1 / query_.rate;
        const auto max_steps = static_cast<std::uint32_t>(query_.steps());
        JamLog log;
        std::uint32_t steps = 0;
        extend_tracks();
        // An agent learns in its first step whether it has a path, so none counts as settled before that.
        for (bool is_over = query_.agents.empty(); !is_over && steps < max_steps; ++steps) {
            if (std::optional<Error> problem = crowd_.step(step_seconds)) {
                return {.problem = std::move(problem)};
            }
            log.record(crowd_, step_seconds);
            extend_tracks();
            is_over =
                std::ranges::all_of(crowd_.agents(), [&](CrowdId id) { return is_settled(crowd_.state(id).status); });
        }
        result_.seconds = static_cast<float>(steps) / query_.rate;
        result_.jams = log.jams();
        for (Jam& jam : result_.jams) {
            jam.at = probe_.ground_under(jam.at);
        }
        for (std::size_t i = 0; i < query_.agents.size(); ++i) {
            report_agent(i);
        }
        return std::move(result_);
    }

private:
    /// The mesh is only near the ground.
    [[nodiscard]] Vec3 real_feet(const CrowdState& state) const {
        const bool is_on_mesh =
            !query_.characters && state.status != CrowdStatus::on_link && state.status != CrowdStatus::off_mesh;
        return is_on_mesh ? probe_.ground_under(state.feet) : state.feet;
    }

    void extend_tracks() {
        for (std::size_t i = 0; query_.tracks && i < query_.agents.size(); ++i) {
            result_.agents[i].track.push_back(real_feet(crowd_.state(crowd_.agents()[i])));
        }
    }

    void report_agent(std::size_t index) {
        const std::span<const CrowdId> ids = crowd_.agents();
        const CrowdState state = crowd_.state(ids[index]);
        CrowdTripResult& agent = result_.agents[index];
        agent.feet = real_feet(state);
        agent.status = state.status;
        // A goal may be given above or below the ground. The crowd knows which storey it is on.
        const Vec3 miss = query_.agents[index].to - agent.feet;
        agent.arrived =
            glm::length(state.status == CrowdStatus::arrived ? horizontal(miss) : miss) <= CrowdQuery::arrival_radius;
        if (agent.status == CrowdStatus::arrived && !agent.arrived) {
            agent.status = CrowdStatus::unreachable; // Its goal is off the mesh, and it has come as near as it can.
        }
        result_.arrived += agent.arrived ? 1 : 0;
        if (state.is_stuck) {
            agent.stuck = state.hindrance;
            if (state.blocker) {
                agent.blocker = static_cast<std::uint32_t>(std::ranges::find(ids, *state.blocker) - ids.begin());
            }
        }
    }

    const CrowdQuery& query_;
    detail::GroundProbe probe_;
    Crowd crowd_;
    CrowdResult result_;
};

} // namespace

BakeSettings bake_settings(const CrowdQuery& query) { return {.body = query.widest_body(), .links = query.links}; }

CrowdResult run_crowd(const Scene& scene, const Bake& bake, const CrowdQuery& query) {
    for (const std::optional<Error>& problem : {validate(query), bake.problem()}) {
        if (problem) {
            return {.problem = problem};
        }
    }
    return CrowdRun(scene, bake, query).run();
}

CrowdResult solve_crowd(const Scene& scene, const CrowdQuery& query) {
    if (std::optional<Error> problem = validate(query)) {
        return {.problem = std::move(problem)};
    }
    return run_crowd(scene, Bake(scene, bake_settings(query), query.filter.in(scene)), query);
}

} // namespace pg
