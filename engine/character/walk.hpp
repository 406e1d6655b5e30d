#pragma once

#include "engine/collision/scene.hpp"
#include "engine/core/agent.hpp"

namespace pg {

/// An agent, and where it stands.
struct Walker {
    Vec3 feet{0};
    Agent agent{};

    [[nodiscard]] CenteredCapsule capsule() const {
        return {feet + world_up * agent.height / 2.0F, world_up * std::max(agent.height / 2 - agent.radius, 0.0F),
                agent.radius};
    }
};

/// One move of the character controller, for a caller that keeps the state and applies gravity itself. It moves the
/// walker by the horizontal part of `motion`, sliding along walls and climbing steps, and returns the new feet. If that
/// leaves the walker in the air, it drops by up to its step height plus `fall`.
/// `contacts` is replaced by the surfaces that it walked into.
/// It goes nowhere if the agent is not valid, a number is not finite, or the motion is more than 1,000 times its
/// height.
[[nodiscard]] Vec3 walk(const Scene& scene, const Walker& walker, Vec3 motion, float fall,
                        std::vector<Contact>& contacts, const Filter& filter = {}, Trace* trace = nullptr);

} // namespace pg
