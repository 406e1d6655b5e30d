#pragma once

#include "engine/spatial/detail/large_vector.hpp"

#include <hwy/cache_control.h>

#include <bit>

namespace pg::detail {

/// Starts to load every cache line of the object. It is always inlined, or GCC drops the call as having no effect.
template <class Object>
[[gnu::always_inline]] inline void prefetch_object(const Object& object) {
    const auto* const bytes = std::bit_cast<const char*>(&object);
    for (std::size_t offset = 0; offset < sizeof(Object); offset += cache_line) {
        hwy::Prefetch(bytes + offset);
    }
    hwy::Prefetch(bytes + sizeof(Object) - 1);
}

} // namespace pg::detail
