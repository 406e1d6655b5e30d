#pragma once

#include "app/draw/quality.hpp"
#include "app/game/best_runs.hpp"
#include "app/settings/settings.hpp"

#include <filesystem>

namespace pg::app {

/// What is remembered from one run to the next.
struct Preferences {
    int window_width = 1280;
    int window_height = 720;
    float panel_width = 330;
    bool show_list = true;
    bool show_panel = true;
    bool show_timeline = true;
    Quality quality = Quality::automatic;
    std::vector<std::filesystem::path> recent_files;
    BestRuns best_runs;

    [[nodiscard]] Settings settings();
};

/// A missing or damaged file gives the defaults, and so does each value that is out of range.
[[nodiscard]] Preferences load_preferences(const std::filesystem::path& file);
[[nodiscard]] Result<void> save_preferences(Preferences preferences, const std::filesystem::path& file);

} // namespace pg::app
