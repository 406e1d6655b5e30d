#pragma once

#include "engine/geometry/math.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace pg::detail {

/// A point to cluster. Points with different labels never join.
struct LabelledPoint {
    Vec3 point{0};
    std::uint32_t label = 0;
};

/// Single-linkage clustering, seen from above, on a grid: points within `max_gap` of each other always join, and those
/// more than three times as far apart only through others. Each cluster lists indices in order, and the clusters are in
/// the order of their first.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> clusters_of(std::span<const LabelledPoint> points, float max_gap);

} // namespace pg::detail
