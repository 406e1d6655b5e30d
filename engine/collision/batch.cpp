#include "engine/collision/batch.hpp"

#include <atomic>
#include <system_error>
#include <thread>

namespace pg {

void for_each_in_parallel(std::size_t count, std::size_t grain, unsigned threads,
                          detail::FunctionRef<void(std::size_t)> work) {
    grain = std::max<std::size_t>(grain, 1);
    std::atomic<std::size_t> next = 0;
    const auto take_work = [&] {
        for (std::size_t first = next.fetch_add(grain); first < count; first = next.fetch_add(grain)) {
            for (std::size_t i = first; i < std::min(first + grain, count); ++i) {
                work(i);
            }
        }
    };
    static const unsigned cores = std::thread::hardware_concurrency();
    const std::size_t wanted = std::min<std::size_t>(threads > 0 ? threads : cores, count / grain);
    std::vector<std::thread> helpers;
    helpers.reserve(wanted);
    for (bool can_start = true; can_start && helpers.size() + 1 < wanted;) {
        try {
            helpers.emplace_back(take_work);
        } catch (const std::system_error&) {
            can_start = false; // Those already running share the work.
        }
    }
    take_work();
    std::ranges::for_each(helpers, &std::thread::join);
}

void raycast_batch(const Scene& scene, std::span<const Ray> rays, std::vector<std::optional<SceneRayHit>>& results,
                   const Filter& filter, unsigned threads) {
    results.resize(rays.size());
    for_each_in_parallel(rays.size(), 256, threads,
                         [&](std::size_t i) { results[i] = scene.raycast(rays[i], filter); });
}

void sweep_batch(const Scene& scene, std::span<const SweepRequest> sweeps,
                 std::vector<std::optional<SceneSweepHit>>& results, const Filter& filter, unsigned threads) {
    results.resize(sweeps.size());
    for_each_in_parallel(sweeps.size(), 64, threads,
                         [&](std::size_t i) { results[i] = scene.sweep(sweeps[i].moving, sweeps[i].motion, filter); });
}

} // namespace pg
