#pragma once

#include "app/draw/quality.hpp"
#include "app/game/best_runs.hpp"
#include "app/lessons/progress.hpp"
#include "app/settings/settings.hpp"

#include <filesystem>

namespace pg::app {

/// What is remembered from one run to the next.
struct Preferences {
    static constexpr std::size_t max_recent_files = 10;

    int window_width = 1280;
    int window_height = 720;
    float panel_width = 376;
    bool show_list = true;
    bool show_panel = true;
    bool show_timeline = true;
    // Each is cleared once the range has given it.
    bool show_prompts = true;
    bool replay_first_hit = true;
    Quality quality = Quality::automatic;
    std::vector<std::filesystem::path> recent_files{}; ///< The latest first.
    BestRuns best_runs{};
    LessonProgress lessons{};

    [[nodiscard]] Settings settings();
    /// Best runs are compared by their times.
    [[nodiscard]] bool differs_from(Preferences& other);
};

/// A missing or damaged file gives the defaults, and so does each value that is out of range.
[[nodiscard]] Preferences load_preferences(const std::filesystem::path& file);
/// Merges them with the file, which other windows may have written or be writing. `before` is what this window loaded
/// or last saved: a setting is written only if it has changed since, and the files opened since go first among the
/// recent ones. Each course keeps its faster run, and each lesson its higher standing.
[[nodiscard]] Result<void> save_preferences(Preferences preferences, const std::filesystem::path& file,
                                            Preferences before = {});

} // namespace pg::app
