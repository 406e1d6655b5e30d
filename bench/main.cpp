#include "bench/contest.hpp"
#include "engine/io/obj.hpp"
#include "tests/support/meshes.hpp"

#include <fmt/ranges.h>

namespace pg::bench {
namespace {

constexpr std::array<std::string_view, 9> known_groups{"rays",  "sweeps",  "pairs",  "cull",  "search",
                                                       "right", "threads", "growth", "window"};

void start_table(std::size_t text_columns, std::initializer_list<std::string_view> header) {
    fmt::print("\n| {} |\n|", fmt::join(header, " | "));
    for (std::size_t column = 0; column < header.size(); ++column) {
        fmt::print("{}|", column < text_columns ? "---" : "--:");
    }
    fmt::print("\n");
}

NamedMesh public_mesh(const Referee& referee, const std::filesystem::path& file) {
    Loaded<Model> model = load_obj(referee.data / file);
    return model ? NamedMesh{to_text(file.stem()), MeshTree(std::move(model->mesh))}
                 : throw std::runtime_error(model.error().message());
}

void run_groups(Referee& referee, auto wants) {
    std::vector<NamedMesh> meshes;
    if (wants("rays") || wants("sweeps") || wants("right")) {
        if (!referee.data.empty()) {
            meshes.push_back(public_mesh(referee, "levels/dungeon.obj"));
        }
        meshes.push_back({"model 70k", MeshTree(test::bumpy_ball(133, 10))});
        meshes.push_back({"terrain 2M", MeshTree(test::hills(1000))});
    }
    if (std::any_of(known_groups.begin(), known_groups.begin() + 5, wants)) {
        start_table(3, {"Workload", "Input", "Peer", "Ours, µs", "Peer, µs", "Ratio", "Note"});
    }
    for (const auto& [group, run] : {std::pair("rays", &rays_and_builds), {"sweeps", &sweeps}}) {
        for (const NamedMesh& mesh : std::span(meshes).first(wants(group) ? meshes.size() : 0)) {
            run(referee, mesh);
        }
    }
    for (const auto& [group, run] : {std::pair("pairs", &pairs), {"cull", &culling}, {"search", &searches}}) {
        if (wants(group)) {
            run(referee);
        }
    }
    if (wants("right")) {
        start_table(1, {"Closed mesh", "Rays", "Ours", "Embree", "Embree, robust", "glm", "Bullet"});
        if (!referee.data.empty()) {
            escaping_rays(referee, public_mesh(referee, "models/spot.obj"));
        }
        escaping_rays(referee, meshes[meshes.size() - 2]);
        start_table(
            1, {"Mesh", "Radius, m", "Sweeps", "Ours: sunk", "Ours: error, µm", "Bullet: sunk", "Bullet: error, µm"});
        for (const NamedMesh& mesh : meshes) {
            sweep_errors(referee, mesh);
        }
    }
    if (wants("threads")) {
        start_table(1, {"Call", "One thread, µs", "Two, µs", "Speed-up"});
        thread_scaling(referee);
    }
    if (wants("growth")) {
        start_table(2, {"Job", "Usual size", "Time", "At 10×", "Factor", "MB", "At 10×"});
        growth(referee);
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
    Referee referee(std::erase(groups, "--quick") > 0, data != nullptr ? data : "");
    for (const std::string_view group : groups) {
        if (std::ranges::count(known_groups, group) == 0) {
            throw std::runtime_error(
                fmt::format("there is no group '{}'; the groups are: {}", group, fmt::join(known_groups, ", ")));
        }
    }
    run_groups(referee,
               [&](std::string_view group) { return groups.empty() || std::ranges::count(groups, group) > 0; });
    referee.write_ratios(output);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
