#include "app/game/best_runs.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

/// Raise the number whenever a change to the buggy changes times. The first handling has no such ending.
constexpr std::string_view handling = ", handling 2";

/// A position, and a rotation as x, y, z and w.
using PoseNumbers = std::array<float, 7>;

bool is_amount(const Json& json) { return json.is_number() && std::abs(json.get<double>()) < 1e18; }

std::optional<BestRun> read_run(const Json& json) {
    const auto is_pose = [](const Json& pose) {
        return pose.is_array() && pose.size() == PoseNumbers().size() && std::ranges::all_of(pose, is_amount);
    };
    if (!json.contains("seconds") || !is_amount(json["seconds"]) || json["seconds"].get<double>() <= 0 ||
        !json.contains("ghost") || json["ghost"].empty() || !std::ranges::all_of(json["ghost"], is_pose)) {
        return std::nullopt;
    }
    BestRun run{json["seconds"], {}};
    for (const Json& pose : json["ghost"]) {
        const auto [x, y, z, i, j, k, w] = pose.get<PoseNumbers>();
        run.ghost.push_back({{x, y, z}, glm::normalize(Quat(w, i, j, k))});
    }
    return run;
}

} // namespace

std::string course_name(std::string_view level, std::uint32_t seed, float length) {
    return fmt::format("{}, seed {}, {:.0f} m{}", level, seed, length, handling);
}

std::optional<BestRun> best_with_earlier_handling(const BestRuns& runs, std::string_view course) {
    // The length is left out, because a later release may lay the course out differently.
    const std::string_view with_length = course.substr(0, course.rfind(handling));
    const std::string_view level_and_seed = with_length.substr(0, with_length.rfind(',') + 1);
    std::optional<BestRun> best;
    for (const auto& [name, run] : runs) {
        if (name.starts_with(level_and_seed) && !name.ends_with(handling) && (!best || run.seconds < best->seconds)) {
            best = run;
        }
    }
    return best;
}

void merge_best_runs(BestRuns& runs, const BestRuns& others) {
    for (const auto& [course, run] : others) {
        if (BestRun& kept = runs.try_emplace(course, run).first->second; run.seconds < kept.seconds) {
            kept = run;
        }
    }
}

Json json_of(const BestRuns& runs) {
    Json json = Json::array();
    for (const auto& [course, run] : runs) {
        Json ghost = Json::array();
        for (const Transform& pose : run.ghost) {
            Json& numbers = ghost.emplace_back(json_of(pose.position));
            for (const float part : {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}) {
                numbers.push_back(json_of(std::round(part * 1000) / 1000));
            }
        }
        json.push_back({{"course", course}, {"seconds", json_of(run.seconds)}, {"ghost", ghost}});
    }
    return json;
}

BestRuns read_best_runs(const Json& json) {
    BestRuns runs;
    for (const Json& entry : json) {
        if (std::optional<BestRun> run = read_run(entry); run && entry.value("course", Json()).is_string()) {
            runs[entry["course"]] = std::move(*run);
        }
    }
    return runs;
}

} // namespace pg::app
