#pragma once

#include "engine/core/agent.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace pg {

/// In seconds. No link takes longer.
inline constexpr float longest_flight = 10;

/// How an agent jumps and drops, in metres and seconds. Its gravity is the `Agent`'s.
struct LinkSettings {
    float highest_drop = 3; ///< How far below its start a jump or a drop may end. From 0.
    float jump_height = 0;  ///< How high its feet rise in a jump. With 0 it only drops.
    float speed = 5;        ///< Its horizontal speed in the air. More than 0.
    float spacing = 1;      ///< The distance between links along one edge of the mesh. At least the radius is used.

    bool operator==(const LinkSettings&) const = default;
};

/// Which of the settings' limits is broken, if any.
[[nodiscard]] inline std::optional<Error> validate(const LinkSettings& settings, const Agent& agent) {
    if (!(settings.highest_drop >= 0) || !(settings.jump_height >= 0) || !(settings.spacing >= 0) ||
        !std::isfinite(settings.jump_height + settings.spacing)) {
        return "the jump height, the highest drop and the spacing of links must not be negative";
    }
    if (!(settings.speed > 0) || !(agent.gravity > 0) || !std::isfinite(settings.speed + agent.gravity)) {
        return "jumps and drops need a positive speed and gravity";
    }
    const double seconds = std::sqrt(8.0 * settings.jump_height / agent.gravity);
    if (seconds > longest_flight || settings.speed * std::max(seconds, 1.0) > 100.0 * agent.height) {
        return "a jump may last at most 10 s, and reach at most 100 times the body's height";
    }
    return std::nullopt;
}

} // namespace pg
