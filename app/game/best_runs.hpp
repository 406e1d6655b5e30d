#pragma once

#include "app/text/json.hpp"
#include "engine/geometry/transform.hpp"

#include <map>

namespace pg::app {

struct BestRun {
    static constexpr int steps_per_pose = 6;

    float seconds = 0;            ///< With its penalties.
    std::vector<Transform> ghost; ///< The buggy's poses from the start, without scale. Never empty.
};

/// By the course's name.
using BestRuns = std::map<std::string, BestRun>;

/// The name that a course's runs are kept under. It ends with the version of the buggy's handling, so that a run is
/// never compared with one that another version drove, and never replaces it.
[[nodiscard]] std::string course_name(std::string_view level, std::uint32_t seed, float length);
/// The fastest run on the same level and seed that an earlier handling drove.
[[nodiscard]] std::optional<BestRun> best_with_earlier_handling(const BestRuns& runs, std::string_view course);

/// Keeps the faster run of each course.
void merge_best_runs(BestRuns& runs, const BestRuns& others);

[[nodiscard]] Json json_of(const BestRuns& runs);
/// Leaves out each run that is damaged.
[[nodiscard]] BestRuns read_best_runs(const Json& json);

} // namespace pg::app
