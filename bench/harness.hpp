#pragma once

#include "engine/collision/body.hpp"

#include <filesystem>
#include <functional>
#include <string>

namespace pg::bench {

using Work = std::function<void()>;

/// One configuration of a peer, the library that we compare against.
struct Setting {
    Work work;
    std::string name{};
};

/// One row of the table. Each call of `ours`, or of a peer's work, does the same `operations` operations.
struct Comparison {
    std::string workload;
    std::string input;
    std::string peer;
    std::size_t operations = 1;
    Work ours;
    std::vector<Setting> theirs; ///< Only the fastest is reported.
    std::string note{};
    std::size_t rounds = 5; ///< At least.
};

[[nodiscard]] double seconds_for(const Work& work);
/// The peak growth in resident size.
[[nodiscard]] double megabytes_for(const Work& work);

/// Keeps a result from being optimised away.
void keep(const auto& result) { asm volatile("" : : "r"(&result) : "memory"); }

// Our results in the form that the peers give them.
[[nodiscard]] inline float distance_of(const std::optional<RayHit>& hit) { return hit ? hit->distance : -1; }
[[nodiscard]] inline float fraction_of(const std::optional<SweepHit>& hit) { return hit ? hit->fraction : 1; }

/// Work that calls `ask` on each input. The inputs must outlive it.
[[nodiscard]] Work over(const auto& inputs, const auto& ask) {
    return [&inputs, ask] {
        for (const auto& input : inputs) {
            keep(ask(input));
        }
    };
}

[[nodiscard]] Work repeated(std::size_t count, Work work);

class Harness {
public:
    Harness(bool quick_run, std::filesystem::path data_folder) : quick(quick_run), data(std::move(data_folder)) {}

    /// Times the pieces of work in alternating rounds, and returns the median seconds of each.
    [[nodiscard]] std::vector<double> medians(const std::vector<Work>& works, std::size_t least_rounds = 5) const;
    /// Times both sides, prints their row, and keeps the ratio for `write_ratios`.
    void run(const Comparison& comparison);
    /// Throws unless at least `min_fraction` of the answers agree, so that wrong answers are never timed.
    static void require_agreement(std::string_view workload, std::size_t agreeing, std::size_t total,
                                  double min_fraction = 1);
    static void require_agreement_on(std::string_view workload, const auto& inputs, auto agrees,
                                     double min_fraction = 1) {
        require_agreement(workload, static_cast<std::size_t>(std::ranges::count_if(inputs, agrees)),
                          std::ranges::size(inputs), min_fraction);
    }
    void write_ratios(const std::filesystem::path& file) const;

    [[nodiscard]] std::size_t scaled(std::size_t count) const { return quick ? count / 10 : count; }

    bool quick;
    std::filesystem::path data; ///< Empty without the public data.

private:
    std::vector<std::string> ratios_; ///< As JSON.
};

// Each of these prints its rows of one table.

void rays(Harness& harness);
void builds(Harness& harness);
void sweeps(Harness& harness);
void slides(Harness& harness);
void characters(Harness& harness);
void convex_pairs(Harness& harness);
void scene_frames(Harness& harness);
void pairs(Harness& harness);
void culling(Harness& harness);
void searches(Harness& harness);
void paths(Harness& harness);
void bakes(Harness& harness);
void recast_bakes(Harness& harness);
void mesh_loads(Harness& harness);
void mesh_changes(Harness& harness);
void audits(Harness& harness);
void crowds(Harness& harness);
void crowd_arrivals(Harness& harness);
void crowd_growth(Harness& harness);
void loading(Harness& harness);
void escaping_rays(Harness& harness);
void rays_at_tile_seams(Harness& harness);
void sweep_errors(Harness& harness);
void character_faults(Harness& harness);
void scene_histories(Harness& harness);
void scene_changes(Harness& harness);
void stray_triangle(Harness& harness);
void thread_scaling(Harness& harness);
void growth(Harness& harness);

} // namespace pg::bench
