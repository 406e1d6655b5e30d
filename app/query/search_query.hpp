#pragma once

#include "app/kit/json.hpp"
#include "engine/navigation/path_search.hpp"

// What the `search` command and the search demo share.

namespace pg::app {

[[nodiscard]] Setting algorithm_setting(Algorithm& algorithm);

/// `X,Y`, with or without spaces and brackets.
[[nodiscard]] Result<Tile> parse_tile(std::string_view text);

/// Starts a search, or says why it is refused.
[[nodiscard]] Result<void> start_search(PathSearch& search, const TileGraph& graph, Tile from, Tile to,
                                        const SearchSettings& settings);

/// `found`, `cost`, `steps` and `expanded` of a finished search, and `path` if asked for.
[[nodiscard]] Json search_result(const PathSearch& search, bool with_path);

[[nodiscard]] std::string why_not_text(const PathSearch& search, Tile tile);

[[nodiscard]] std::string search_program(const TileMap& map, Tile from, Tile to, const SearchSettings& settings);

} // namespace pg::app
