#include "engine/query/crowd.hpp"

#include "engine/core/detail/number_text.hpp"

namespace pg {
namespace {

std::optional<Error> validate_crowd_speed(float speed) {
    if (!(speed >= 0) || speed > CrowdAgent::max_speed) {
        return "'speed' must be from 0 to " + detail::number_text(CrowdAgent::max_speed) + " m/s";
    }
    return std::nullopt;
}

std::optional<Error> validate_trip(const CrowdTrip& trip) {
    if (!are_finite(trip.from, trip.to)) {
        return "'from' and 'to' must be finite";
    }
    if (trip.radius && (!(*trip.radius > 0) || !std::isfinite(*trip.radius))) {
        return "'radius' must be positive";
    }
    return validate_crowd_speed(trip.speed.value_or(0));
}

std::optional<Error> validate_crowd_size(const CrowdQuery& query) {
    using detail::count_text;
    if (query.agents.size() > CrowdQuery::max_agents) {
        return "'agents' may have at most " + count_text(CrowdQuery::max_agents) + ", and has " +
               count_text(query.agents.size());
    }
    if (query.steps() > CrowdQuery::max_steps) {
        return "'seconds' times 'rate' may be at most " + count_text(CrowdQuery::max_steps) + " steps";
    }
    const std::uint64_t agent_steps = static_cast<std::uint64_t>(query.steps()) * query.agents.size();
    const auto too_many = [&](const char* condition, std::uint32_t limit) {
        return condition + ("the number of 'agents' times 'seconds' times 'rate' may be at most " + count_text(limit)) +
               ", and is " + count_text(agent_steps);
    };
    if (query.tracks && agent_steps > CrowdQuery::max_track_points) {
        return too_many("with 'tracks', ", CrowdQuery::max_track_points);
    }
    if (query.characters && agent_steps > CrowdQuery::max_character_steps) {
        return too_many("with 'characters', ", CrowdQuery::max_character_steps);
    }
    if (agent_steps > CrowdQuery::max_agent_steps) {
        return too_many("", CrowdQuery::max_agent_steps);
    }
    return std::nullopt;
}

} // namespace

Agent CrowdQuery::widest_body() const {
    Agent widest = body;
    widest.radius = agents.empty() ? body.radius : 0;
    for (const CrowdTrip& trip : agents) {
        widest.radius = std::max(widest.radius, trip.radius.value_or(body.radius));
    }
    return widest;
}

double CrowdQuery::steps() const { return std::floor(double{seconds} * rate + 1e-3); }

CrowdAgent CrowdQuery::agent_for(const CrowdTrip& trip) const {
    return {trip.from, trip.radius.value_or(body.radius), trip.speed.value_or(speed), trip.priority,
            characters ? Locomotion::character : Locomotion::mesh};
}

std::optional<Error> validate(const CrowdQuery& query) {
    if (!(query.seconds >= 0) || !std::isfinite(query.seconds)) {
        return "'seconds' must be finite, and not negative";
    }
    if (!(query.rate >= 1) || !std::isfinite(query.rate)) {
        return "'rate' must be at least 1 step a second";
    }
    for (const std::optional<Error>& problem :
         {validate_crowd_speed(query.speed), validate(query.body), validate_crowd_size(query)}) {
        if (problem) {
            return problem;
        }
    }
    for (std::size_t i = 0; i < query.agents.size(); ++i) {
        if (const std::optional<Error> problem = validate_trip(query.agents[i])) {
            return "agent " + std::to_string(i + 1) + " of " + std::to_string(query.agents.size()) + ": " +
                   problem->cause;
        }
    }
    return query.links ? validate(*query.links, query.body) : std::nullopt;
}

Vec3 trouble_spot(const CrowdResult& result) {
    if (!result.jams.empty()) {
        return result.jams.front().at;
    }
    if (const auto late = std::ranges::find(result.agents, false, &CrowdTripResult::arrived);
        late != result.agents.end()) {
        return late->feet;
    }
    return result.agents.empty() ? Vec3(0) : result.agents.front().feet;
}

} // namespace pg
