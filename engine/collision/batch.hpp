#pragma once

#include "engine/collision/scene.hpp"

// Many queries at once, spread over threads. `results` is resized to match, and result i answers query i exactly as
// the single call would. A `threads` of 0 means one for each core.

namespace pg {

struct SweepRequest {
    Capsule moving; ///< A sphere is one whose ends coincide.
    Vec3 motion{0};
};

void raycast_batch(const Scene& scene, std::span<const Ray> rays, std::vector<std::optional<SceneRayHit>>& results,
                   const Filter& filter = {}, unsigned threads = 0);

void sweep_batch(const Scene& scene, std::span<const SweepRequest> sweeps,
                 std::vector<std::optional<SceneSweepHit>>& results, const Filter& filter = {}, unsigned threads = 0);

/// Calls `work(i)` for every i below `count`, and returns when all are done. Threads take `grain` at a time, and no
/// thread is started for less. `work` must not throw.
void for_each_in_parallel(std::size_t count, std::size_t grain, unsigned threads,
                          detail::FunctionRef<void(std::size_t)> work);

} // namespace pg
