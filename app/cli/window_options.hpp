#pragma once

#include "app/draw/quality.hpp"
#include "app/text/result.hpp"
#include "app/world/level.hpp"

namespace pg::app {

/// The command line's options for the window. Those that are not given come from the preferences.
struct WindowOptions {
    std::vector<std::filesystem::path> files;
    ImportSettings import;
    std::string demo;
    std::vector<std::string> assignments; ///< Each `KEY=VALUE`.
    std::uint32_t seed = 1;
    std::optional<glm::ivec2> size;
    std::optional<Quality> quality;
    std::optional<float> ui_scale;
    std::optional<int> frames;
    std::optional<std::size_t> step;   ///< The timeline's position.
    std::optional<std::size_t> lesson; ///< A card, from 1.
    std::filesystem::path screenshot;
    std::filesystem::path film; ///< A folder.
    std::filesystem::path report;
    std::filesystem::path save_case;
    std::filesystem::path record;
};

/// Refuses an output that would replace one of the given files, or a file of the level that they have opened. Only a
/// case may be saved over itself.
[[nodiscard]] Result<void> check_outputs(const WindowOptions& options, const Level& level);

} // namespace pg::app
