#include "engine/crowd/settings.hpp"

namespace pg {

std::optional<Error> validate(const CrowdSettings& settings) {
    if (std::optional<Error> problem = validate(settings.body)) {
        return problem;
    }
    if (!(settings.arrival_radius > 0) || !(settings.patience > 0) || !std::isfinite(settings.arrival_radius)) {
        return "a crowd's arrival radius and patience must be positive";
    }
    if (!(settings.time_horizon >= 0.1F) || settings.time_horizon > 10) {
        return "a crowd's time horizon must be from 0.1 to 10 s";
    }
    if (settings.search_budget == 0) {
        return "a crowd's search budget must be at least 1";
    }
    return std::nullopt;
}

std::optional<Error> validate(const CrowdAgent& agent, const CrowdSettings& settings) {
    const float radius = agent.radius.value_or(settings.body.radius);
    if (!is_finite(agent.feet)) {
        return "an agent's feet must be finite";
    }
    if (!(radius > 0) || !std::isfinite(radius)) {
        return "an agent's radius must be positive";
    }
    if (radius > settings.body.radius && agent.locomotion != Locomotion::external) {
        return "an agent must be no wider than the body that the mesh was baked for";
    }
    if (!(agent.speed >= 0) || agent.speed > CrowdAgent::max_speed) {
        return "an agent's speed must be from 0 to 100 m/s";
    }
    if (agent.locomotion == Locomotion::character && settings.scene == nullptr) {
        return "an agent that drives a character needs a scene in the crowd's settings";
    }
    return validate(settings);
}

} // namespace pg
