#pragma once

#include <cstdint>
#include <string>

// Numbers for the sentences that the engine writes. They do not depend on the locale.

namespace pg::detail {

/// As in "12" and "1,200".
[[nodiscard]] std::string count_text(std::uint64_t count);
/// As in "0.85", "4.8" and "120": to a hundredth below 10, and no finer than three figures from there.
[[nodiscard]] std::string number_text(double value);
/// As in "0.85 m" and "under 0.01 m".
[[nodiscard]] std::string metres_text(double length);

} // namespace pg::detail
