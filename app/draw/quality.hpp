#pragma once

#include <cstdint>

namespace pg::app {

/// Low has no multisampling and coarser shadows. Automatic is low on a software renderer.
enum class Quality : std::uint8_t { automatic, low, high };

} // namespace pg::app
