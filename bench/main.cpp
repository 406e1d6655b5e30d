#include "bench/harness.hpp"
#include "bench/peers/jolt.hpp"

#include <fmt/ranges.h>

#include <stdexcept>

namespace pg::bench {
namespace {

/// Some rows of a table. Consecutive parts with the same header are printed as one table.
struct TablePart {
    std::string_view group;
    std::string_view header; ///< The titles of the text columns, then `||`, then those of the number columns.
    void (*print)(Harness&);
};

constexpr std::string_view peers = "Workload | Input | Peer || Ours, µs | Peer, µs | Ratio | Note";

constexpr auto parts = std::to_array<TablePart>({
    {"rays", peers, rays},
    {"builds", peers, builds},
#if PG_HAS_JOLT
    {"sweeps", peers, sweeps},
    {"slides", peers, slides},
    {"characters", peers, characters},
    {"convex", peers, convex_pairs},
    {"scene", peers, scene_frames},
#endif
    {"pairs", peers, pairs},
    {"cull", peers, culling},
    {"search", peers, searches},
    {"paths", peers, paths},
    {"crowd", peers, crowds},
    {"load", peers, loading},
    {"bake", peers, recast_bakes},
    {"saved", peers, mesh_loads},
    {"right", "Closed mesh || Rays | Ours | Ours, in packets | Embree | Embree, robust | Jolt | glm | Bullet",
     escaping_rays},
    {"right", "Tiles || Rays | Ours | Embree, robust | Jolt", rays_at_tile_seams},
    {"right", "Mesh | Shape || Sweeps | Ours: sunk | Ours: error, µm | Jolt: sunk | Jolt: error, µm", sweep_errors},
    {"right", "Level || Steps | Ours: through | Ours: in a wall | Jolt: through | Jolt: in a wall", character_faults},
    {"scene", "History || Ray, µs | On a fresh tree, µs | Factor", scene_histories},
    {"scene", "Bodies || Bulk add, µs | Add, µs | Move, µs | Remove, µs | Slowest single change, ms", scene_changes},
    {"scene", "With a triangle at 1e8 || µs | Without it, µs | Factor", stray_triangle},
    {"bake", "Level || Walkable, m² | Samples | Polygons | µs a m² | With jumps | Links", bakes},
    {"rebake",
     "Town || Polygons | A tile of the bake, ms | Baking one again, ms | With jumps: a tile, ms | Again, ms | A door, "
     "µs | "
     "A crowd's next step, µs",
     mesh_changes},
    {"audit", "Level || Reached, m² | Findings | Updates a m² | A plain flood's | Time, s | MB", audits},
    {"crowd", "Scene | Crowd || Arrived | After, s | Worst overlap, cm | Settings with which all arrive",
     crowd_arrivals},
    {"crowd", "Scene || Agents | Polygons | Finding every path, ms | A step, ms | Factor", crowd_growth},
    {"threads", "Call || One thread, µs | Two, µs | Speed-up", thread_scaling},
    {"growth", "Job | Usual size || Time | At 10× | Factor | MB | At 10×", growth},
});

void start_table(std::string_view header) {
    const std::string_view text = header.substr(0, header.find("||"));
    const std::string_view numbers = header.substr(text.size() + 2);
    const auto rule = [](std::string_view columns, std::string_view cell) {
        return fmt::to_string(fmt::join(std::vector(std::ranges::count(columns, '|') + 1, cell), "|"));
    };
    fmt::print("\n| {}|{} |\n|{}|{}|\n", text, numbers, rule(text, "---"), rule(numbers, "--:"));
}

void check_groups(std::span<const std::string_view> wanted) {
    std::vector<std::string_view> known;
    for (const TablePart& part : parts) {
        if (std::ranges::count(known, part.group) == 0) {
            known.push_back(part.group);
        }
    }
    known.emplace_back("window");
    for (const std::string_view group : wanted) {
        if (std::ranges::count(known, group) == 0) {
            throw std::runtime_error(
                fmt::format("there is no group '{}'; the groups are: {}", group, fmt::join(known, ", ")));
        }
    }
}

} // namespace
} // namespace pg::bench

/// Takes the file for the ratios, then `--quick` and the groups to run, if not all. `window` is left to scripts/bench.
int main(int count, char** arguments) try {
    using namespace pg::bench;
    std::vector<std::string_view> groups(arguments + 1, arguments + count);
    const std::filesystem::path output = groups.at(0);
    groups.erase(groups.begin());
    const char* data = std::getenv("PG_TEST_DATA");
    Harness harness(std::erase(groups, "--quick") > 0, data != nullptr ? data : "");
    check_groups(groups);
    if (!has_jolt) {
        fmt::print("Jolt was not found, so its rows are left out. scripts/bench installs it if there is micromamba.\n");
    }
    std::string_view header;
    for (const TablePart& part : parts) {
        if (groups.empty() || std::ranges::count(groups, part.group) > 0) {
            if (std::exchange(header, part.header) != part.header) {
                start_table(header);
            }
            part.print(harness);
        }
    }
    harness.write_ratios(output);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
