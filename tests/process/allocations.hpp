#pragma once

#include <cstddef>

namespace pg::test {

/// How often this program has called `operator new`.
[[nodiscard]] std::size_t allocation_count();

} // namespace pg::test
