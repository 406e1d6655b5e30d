#pragma once

#include "engine/convex/shape.hpp"

namespace pg::detail {

/// The shape under a transform that is flat on `axis`: the polygon, segment or point that is its shadow along that
/// axis. A curved outline is followed to within `tolerance::flatness` of its size. Both must be finite.
[[nodiscard]] ConvexShape flattened(const ConvexShape& shape, const Transform& transform, int axis);

} // namespace pg::detail
