#pragma once

#include <cstdint>

namespace pg::app {

struct FrameFigures {
    double frame_seconds = 0;
    double update_seconds = 0;
    int draw_calls = 0;
    std::uint64_t triangles = 0; ///< After culling.
};

} // namespace pg::app
