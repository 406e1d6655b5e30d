#include "bench/contest.hpp"
#include "engine/io/obj.hpp"
#include "tests/support/meshes.hpp"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <span>

namespace pg::bench {
namespace {

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

void Referee::run(const Contest& contest) {
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < (quick ? 1 : 5); ++round) {
        ours.push_back(seconds_for(contest.ours));
        theirs.push_back(seconds_for(contest.theirs));
    }
    const double microseconds = 1e6 / static_cast<double>(contest.operations);
    ratios_.push_back({{contest.workload, contest.input, contest.peer}, median(theirs) / median(ours)});
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f} | {} |\n", contest.workload, contest.input, contest.peer,
               median(ours) * microseconds, median(theirs) * microseconds, ratios_.back().ratio, contest.remark);
    std::fflush(stdout);
}

void Referee::require_agreement(std::string_view workload, std::size_t agreeing, std::size_t total,
                                double least_share) {
    if (static_cast<double>(agreeing) < least_share * static_cast<double>(total)) {
        throw std::runtime_error(
            fmt::format("{}: only {} of {} answers agree with the peer's", workload, agreeing, total));
    }
}

void Referee::write_ratios(const std::filesystem::path& file) const {
    std::vector<std::string> rows;
    rows.reserve(ratios_.size());
    for (const auto& [contest, ratio] : ratios_) {
        rows.push_back(fmt::format(R"({{"workload": "{}", "input": "{}", "peer": "{}", "ratio": {:.3f}}})",
                                   contest.workload, contest.input, contest.peer, ratio));
    }
    std::ofstream(file) << fmt::format("[\n{}\n]\n", fmt::join(rows, ",\n"));
}

} // namespace pg::bench

/// Takes the file for the ratios, then `--quick` and the groups to run, if not all: rays sweeps pairs cull search.
int main(int count, char** arguments) try {
    using namespace pg;
    using namespace pg::bench;
    std::vector<std::string_view> groups(arguments + 1, arguments + count);
    const std::filesystem::path output = groups.at(0);
    groups.erase(groups.begin());
    const char* data = std::getenv("PG_TEST_DATA");
    Referee referee(std::erase(groups, "--quick") > 0, data != nullptr ? data : "");
    const auto wants = [&](std::string_view group) { return groups.empty() || std::ranges::count(groups, group) > 0; };

    fmt::print("| Workload | Input | Peer | Ours, µs | Peer, µs | Ratio | |\n|---|---|---|--:|--:|--:|---|\n");
    std::vector<NamedMesh> meshes;
    if (wants("rays") || wants("sweeps")) {
        if (Loaded<Model> dungeon = load_obj(referee.data / "levels/dungeon.obj")) {
            meshes.push_back({"dungeon", MeshTree(std::move(dungeon->mesh))});
        }
        meshes.push_back({"model 70k", MeshTree(test::bumpy_ball(133, 10))});
        meshes.push_back({"terrain 2M", MeshTree(test::hills(1000))});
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
    referee.write_ratios(output);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
