#pragma once

#include "app/demos/demo_runner.hpp"
#include "app/files/level_source.hpp"

// Saved cases. docs/formats.md describes the file.

namespace pg::app {

inline constexpr int case_version = 2;

/// A case that has been read, with its world loaded.
struct Case {
    std::filesystem::path file;
    Json json;
    Level level;
};

/// The `query` and the `results` of a case, for the demo in front.
[[nodiscard]] Json outcome_of(DemoRunner& runner);

/// The runner's state as the text of a case. A level's path is written relative to `destination`.
[[nodiscard]] std::string case_text(DemoRunner& runner, const std::filesystem::path& destination);
/// The same without the query and the results, which can take as long as a bake to find again.
[[nodiscard]] std::string link_text(DemoRunner& runner);

/// Reads a case and restores it once on a scratch runner, so `restore` succeeds on any case that this returns.
/// Without a `source`, its level must be where it says, or beside it.
[[nodiscard]] Result<Case> load_case(const std::filesystem::path& file, const Assets& assets,
                                     Progress* progress = nullptr, LevelSource* source = nullptr,
                                     Detail detail = Detail::geometry);
[[nodiscard]] Result<Case> read_case(std::istream& stream, const std::filesystem::path& file, const Assets& assets,
                                     Progress* progress = nullptr, LevelSource* source = nullptr,
                                     Detail detail = Detail::geometry);

[[nodiscard]] Result<void> restore(const Case& saved, DemoRunner& runner);

} // namespace pg::app
