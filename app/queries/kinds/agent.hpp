#pragma once

#include "app/queries/kinds/format.hpp"

// The fields that describe the agent of a `walk`, a `path` or a `crowd`.

namespace pg::app {

inline void read_agent(Fields& fields, Agent& agent) {
    fields.read_length("radius", agent.radius);
    fields.read_length("height", agent.height);
    fields.read_length("step_height", agent.step_height);
    if (fields.find("max_slope") != nullptr) {
        agent.max_slope = glm::radians(fields.length("max_slope"));
    }
}

[[nodiscard]] inline Json agent_json(const Agent& agent) {
    return {{"radius", json_of(agent.radius)},
            {"height", json_of(agent.height)},
            {"step_height", json_of(agent.step_height)},
            {"max_slope", json_of(glm::degrees(agent.max_slope))}};
}

/// The same fields as C++ designated initialisers.
[[nodiscard]] inline std::string agent_code(const Agent& agent) {
    return fmt::format(".radius = {}, .height = {}, .step_height = {}, .max_slope = {}", cpp(agent.radius),
                       cpp(agent.height), cpp(agent.step_height), cpp(agent.max_slope));
}

/// How the agent jumps and drops. None if the line has none of these fields. `speed_key` names its speed in the air.
[[nodiscard]] inline std::optional<LinkSettings> read_links(Fields& fields, Agent& agent, const char* speed_key) {
    if (std::ranges::none_of(std::array{"jump_height", speed_key, "gravity", "highest_drop"},
                             [&](const char* key) { return fields.find(key) != nullptr; })) {
        return std::nullopt;
    }
    LinkSettings links;
    fields.read_length("jump_height", links.jump_height);
    fields.read_length(speed_key, links.speed);
    fields.read_length("gravity", agent.gravity);
    fields.read_length("highest_drop", links.highest_drop);
    return links;
}

[[nodiscard]] inline Json links_json(const LinkSettings& links, const Agent& agent, const char* speed_key) {
    return {{"jump_height", json_of(links.jump_height)},
            {speed_key, json_of(links.speed)},
            {"gravity", json_of(agent.gravity)},
            {"highest_drop", json_of(links.highest_drop)}};
}

[[nodiscard]] inline std::string link_settings_code(const LinkSettings& links) {
    return fmt::format("pg::LinkSettings{{.highest_drop = {}, .jump_height = {}, .speed = {}}}",
                       cpp(links.highest_drop), cpp(links.jump_height), cpp(links.speed));
}

} // namespace pg::app
