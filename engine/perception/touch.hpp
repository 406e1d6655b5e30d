#pragma once

#include "engine/collision/slide.hpp"
#include "engine/geometry/contains.hpp"

namespace pg {

/// An upright capsule on foot.
struct Walker {
    Vec3 feet{0};
    float radius = 0.4F;
    float height = 1.8F;
    float step_height = 0.35F;

    [[nodiscard]] CenteredCapsule body() const {
        return {feet + world_up * height / 2.0F, world_up * std::max(height / 2 - radius, 0.0F), radius};
    }
};

/// Moves a walker by a level `motion` and returns its new feet. It slides along walls, climbs ledges up to its step
/// height, and comes down by at most that height plus `fall`. `contacts` is replaced by what it walked into.
[[nodiscard]] Vec3 walk(const Scene& scene, const Walker& walker, Vec3 motion, float fall,
                        std::vector<SlideContact>& contacts, const Filter& filter = {});

/// Where a walker's feet have to be for it to stay within the four walls of a room. None if it touches none of them.
[[nodiscard]] std::optional<Vec3> confine(const Room& room, const Walker& walker);

} // namespace pg
