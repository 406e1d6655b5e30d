#pragma once

#include "engine/geometry/shapes.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace pg::detail {

/// Equal strips along one axis. The first and the last reach to infinity.
struct Strips {
    int axis = 0;
    float origin = 0;
    float per_metre = 0; ///< 0 only if there is one strip.
    float last = 0;

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(last) + 1; }
};

/// The strips that hold a box's least and greatest sides, along x, y and z.
struct StripRange {
    std::array<std::uint32_t, 3> first;
    std::array<std::uint32_t, 3> last;
};

/// How sweep and prune cuts up space: into rows of columns across the sweep, and each column into buckets along it.
/// Any plan gives the right answer.
struct ColumnPlan {
    Strips buckets{0};
    Strips columns{1}; ///< Of one row.
    Strips rows{2};

    /// From a sample of the boxes that are not empty.
    [[nodiscard]] static ColumnPlan for_boxes(std::span<const Aabb> boxes);
    /// Fills as many ranges as there are boxes.
    void place(std::span<const Aabb> boxes, std::span<StripRange> ranges) const;
    /// To half as many each way.
    void widen_columns();
};

} // namespace pg::detail
