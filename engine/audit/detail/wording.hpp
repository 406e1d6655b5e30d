#pragma once

#include "engine/audit/detail/playfield.hpp"
#include "engine/core/detail/number_text.hpp"

// The pieces of a finding's sentences. They do not depend on the locale.

namespace pg::detail {

[[nodiscard]] std::string area_text(double square_metres);
/// As in "1 try" and "1,200 tries".
[[nodiscard]] std::string tries_text(std::size_t count);
/// As in "A, B and C". It names the first three and counts the rest.
[[nodiscard]] std::string list_text(std::span<const std::string> names);
/// `before` and then the name, or nothing if the name is empty.
[[nodiscard]] std::string if_named(std::string_view before, std::string_view name);

/// The name of what these feet stand on. Empty if it has none.
[[nodiscard]] std::string name_under(const Playfield& field, Vec3 feet);

} // namespace pg::detail
