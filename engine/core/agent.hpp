#pragma once

#include "engine/core/error.hpp"

#include <cmath>
#include <numbers>
#include <optional>

namespace pg {

/// The size of someone who walks, and what they can climb. Its shape is an upright capsule. Lengths are in metres.
struct Agent {
    float radius = 0.4F;       ///< More than 0.
    float height = 1.8F;       ///< More than 0. As a capsule, less than two radii gives a sphere.
    float step_height = 0.35F; ///< The highest ledge that it walks up, or down without leaving the ground. From 0.
    /// The steepest ground that it stands on, in radians. From 0 to below a right angle.
    float max_slope = std::numbers::pi_v<float> / 4;
    float crouch_height = 1.1F; ///< More than 0. More than `height` counts as `height`. Only the character uses it.
    float gravity = 9.81F;      ///< In metres a second squared, downwards. From 0. Only the character uses it.

    bool operator==(const Agent&) const = default;
};

/// Which of the agent's limits is broken, if any.
[[nodiscard]] inline std::optional<Error> validate(const Agent& agent) {
    if (!std::isfinite(double{agent.radius} + agent.height + agent.crouch_height + agent.step_height + agent.gravity)) {
        return "an agent's size and gravity must be finite";
    }
    if (agent.radius <= 0 || agent.height <= 0 || agent.crouch_height <= 0) {
        return "an agent's radius and height must be positive";
    }
    if (agent.step_height < 0 || agent.gravity < 0) {
        return "the step height and gravity must not be negative";
    }
    if (!(agent.max_slope >= 0) || !(agent.max_slope < std::numbers::pi_v<float> / 2)) {
        return "max_slope must be from 0 to below 90 degrees";
    }
    return std::nullopt;
}

/// The names that the manual's examples give to an `Agent`.
using CharacterSettings = Agent;
using NavBody = Agent;

} // namespace pg
