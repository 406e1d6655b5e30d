#pragma once

#include "engine/collision/scene.hpp"
#include "engine/spatial/jobs.hpp"

// Many queries at once, on a `JobSystem` of yours or on the shared pool. `results` is resized to match, and result i
// answers query i exactly as the single call would.

namespace pg {

struct SweepRequest {
    Capsule moving; ///< A sphere is one whose ends coincide.
    Vec3 motion{0};
};

/// Runs of sixteen rays that start close together and point nearly one way, as a tile of pixels does, are traced in
/// packets.
void raycast_batch(const Scene& scene, std::span<const Ray> rays, std::vector<std::optional<RayHit>>& results,
                   const Filter& filter = {}, Workers workers = {});

void sweep_batch(const Scene& scene, std::span<const SweepRequest> sweeps,
                 std::vector<std::optional<SweepHit>>& results, const Filter& filter = {}, Workers workers = {});

} // namespace pg
