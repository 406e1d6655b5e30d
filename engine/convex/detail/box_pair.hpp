#pragma once

#include "engine/convex/detail/difference_face.hpp"

// Closed forms for two boxes. Their Minkowski difference is a zonotope, whose edges run along their six axes. Each two
// of those span a face of it, and the normals of these faces are the fifteen axes of the separating axis test.

namespace pg::detail {

[[nodiscard]] inline bool are_boxes(const ConvexD& shape, const ConvexD& obstacle) {
    return shape.box() != nullptr && obstacle.box() != nullptr;
}

/// The corner that is farthest along a direction, both in the box's own frame.
[[nodiscard]] inline DVec3 corner_towards(const BoxD& box, const DVec3& direction) {
    // Chosen by index, as a branch would be mispredicted.
    const auto side = [&](int axis) {
        return std::array{box.low[axis], box.high[axis]}[static_cast<std::size_t>(direction[axis] > 0)];
    };
    return {side(0), side(1), side(2)};
}

/// The separation of two boxes. None for a tie, or if they have parallel axes, which nearly always make one.
[[nodiscard]] std::optional<Separation> box_pair_separation(const ConvexD& shape, const ConvexD& obstacle);

/// Casts a box against a box: they overlap while their projections overlap on all fifteen axes. Boxes with
/// parallel axes are left to GJK.
[[nodiscard]] CastEntry box_pair_entry(const ConvexD& shape, const DVec3& motion, const ConvexD& obstacle, double gap,
                                       double limit);

/// The contact normal of any two boxes that overlap, which replaces EPA. The first of equal axes wins.
[[nodiscard]] DVec3 box_pair_normal(const MinkowskiDifference& difference);

} // namespace pg::detail
