#pragma once

#include "app/audit/audited_level.hpp"
#include "engine/io/level.hpp"
#include "engine/navigation/bake_settings.hpp"
#include "engine/navigation/path_search.hpp"
#include "engine/query/compare.hpp"

#include <iosfwd>

// The commands that need no display. Results go to `out` as JSON, and messages to `err`.

namespace pg::app {

/// The program's exit status.
enum class Exit : std::uint8_t { done = 0, disagreed = 1, bad_input = 2 };

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool shows_progress = false; ///< Whether `err` is a terminal.

    /// Prints the message, and returns `bad_input`.
    [[nodiscard]] Exit refuse(std::string_view message) const;
};

enum class LineCoordinates : std::uint8_t { world, file };

struct QueryRequest {
    std::filesystem::path level;    ///< May be empty.
    std::filesystem::path nav_mesh; ///< If it is given, it takes the place of each bake of the level.
    ImportSettings import;
    LineCoordinates lines = LineCoordinates::world; ///< Of the queries and the results.
};

struct BakeRequest {
    std::filesystem::path level;
    ImportSettings import;
    bool is_scale_given = false;
    BakeSettings settings;
    std::filesystem::path output;
};

struct SearchRequest {
    std::filesystem::path map;
    std::filesystem::path scenarios;
    std::string from;
    std::string to;
    SearchSettings settings;
};

struct CompareRequest {
    std::filesystem::path recording;
    float tolerance = default_tolerance;
    bool prints_incidents = false;
};

struct AuditArguments {
    AuditInput input;
    std::filesystem::path baseline;
    std::filesystem::path html;
    std::filesystem::path output; ///< Empty for standard output.
};

[[nodiscard]] Exit list_demos(const Console& console);
[[nodiscard]] Exit inspect_file(const std::filesystem::path& file, const ImportSettings& import,
                                const Console& console);
[[nodiscard]] Exit run_queries(const QueryRequest& request, const Console& console);
[[nodiscard]] Exit run_bake(const BakeRequest& request, const Console& console);
[[nodiscard]] Exit compare_recording(const CompareRequest& request, const Console& console);
[[nodiscard]] Exit run_search(const SearchRequest& request, const Console& console);
[[nodiscard]] Exit run_audit(const AuditArguments& request, const Console& console);
[[nodiscard]] Exit check_cases(const std::vector<std::filesystem::path>& files,
                               const std::filesystem::path& assets_folder, const Console& console);

} // namespace pg::app
