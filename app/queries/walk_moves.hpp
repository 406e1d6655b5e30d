#pragma once

#include "app/queries/fields.hpp"
#include "engine/query/query.hpp"

// The `moves` of a `walk`, as JSON and as C++.

namespace pg::app {

/// Reads `velocity`, which must be level. Throws `BadQuery`.
[[nodiscard]] Vec3 level_velocity_in(Fields& fields);
/// Throws `BadQuery`, which says which move is wrong.
[[nodiscard]] std::vector<WalkMove> moves_in(const Json& list);
[[nodiscard]] Json moves_json(std::span<const WalkMove> moves);
/// A braced list, with a line for each move.
[[nodiscard]] std::string moves_code(std::span<const WalkMove> moves);
/// A text setting that holds the moves as a JSON list. Empty text is none.
[[nodiscard]] Setting moves_setting(std::vector<WalkMove>& moves);

} // namespace pg::app
