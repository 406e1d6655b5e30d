#pragma once

#include <span>
#include <string_view>

namespace pg::test {

/// Gives any bytes to one of our readers, and uses what that accepts. Throws `std::logic_error` at a broken promise.
struct FuzzTarget {
    std::string_view name; ///< Also of its folder of inputs, in `tests/data/fuzz`.
    void (*run)(std::string_view bytes);
};

[[nodiscard]] std::span<const FuzzTarget> fuzz_targets();

} // namespace pg::test
