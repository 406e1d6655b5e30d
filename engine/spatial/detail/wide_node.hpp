#pragma once

#include "engine/core/function_ref.hpp"
#include "engine/geometry/shapes.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

// The node layout that all the wide BVHs share: eight children, stored as a structure of arrays for SIMD. After Wald,
// Benthin and Boulos, "Getting Rid of Packets: Efficient SIMD Single-Ray Traversal using Multi-branching BVHs", 2008.

namespace pg::detail {

inline constexpr unsigned width = 8;

using Lanes = std::array<float, width>;
using LaneMask = std::uint32_t; ///< Bit i stands for lane i.

/// Removes the lowest lane from a mask that is not empty, and returns it.
[[nodiscard]] unsigned pop_lane(std::unsigned_integral auto& mask) {
    const auto lane = static_cast<unsigned>(std::countr_zero(mask));
    mask &= mask - 1;
    return lane;
}

[[nodiscard]] constexpr Lanes all_lanes(float value) {
    return {value, value, value, value, value, value, value, value};
}

/// Eight boxes. Unused lanes hold the empty box, which fails every test that does not overflow.
struct alignas(32) BoxPack {
    /// Minimum x, y and z, then maximum.
    std::array<Lanes, 6> bounds{all_lanes(infinity),  all_lanes(infinity),  all_lanes(infinity),
                                all_lanes(-infinity), all_lanes(-infinity), all_lanes(-infinity)};

    [[nodiscard]] Aabb get(unsigned lane) const {
        return {{bounds[0][lane], bounds[1][lane], bounds[2][lane]},
                {bounds[3][lane], bounds[4][lane], bounds[5][lane]}};
    }
    [[nodiscard]] Aabb enclosing() const {
        Aabb box;
        for (unsigned lane = 0; lane < width; ++lane) {
            box.add(get(lane));
        }
        return box;
    }
    void set(unsigned lane, const Aabb& box) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds[axis][lane] = box.min[axis];
            bounds[axis + 3][lane] = box.max[axis];
        }
    }
};

/// An index into a tree's nodes or, with `leaf_flag`, into its leaves. The root is node 0.
using NodeRef = std::uint32_t;
inline constexpr NodeRef leaf_flag = 0x8000'0000;
inline constexpr std::uint32_t unused_lane = 0xFFFF'FFFF;

[[nodiscard]] inline bool is_leaf(NodeRef ref) { return (ref & leaf_flag) != 0; }
[[nodiscard]] inline std::uint32_t index_of(NodeRef ref) { return ref & ~leaf_flag; }

/// The id that a trace gives a node: even for inner nodes and odd for leaves.
[[nodiscard]] inline std::uint32_t trace_id_of(NodeRef ref) { return 2 * index_of(ref) + (is_leaf(ref) ? 1 : 0); }

/// Used lanes come first.
struct WideNode {
    BoxPack boxes;
    std::array<std::uint32_t, width> children{unused_lane, unused_lane, unused_lane, unused_lane,
                                              unused_lane, unused_lane, unused_lane, unused_lane};

    [[nodiscard]] bool uses(unsigned lane) const { return lane < width && children[lane] != unused_lane; }
};

/// The builders fall back on median splits by depth 40, so no input makes a tree deeper than this.
inline constexpr unsigned max_wide_depth = 72;

/// A box that moves by `t * velocity`, for t from 0 to `limit`. With no size it is a ray cast, and with no velocity it
/// is an overlap query.
struct MovingBox {
    DVec3 center{0};
    DVec3 half_size{0};
    DVec3 velocity{0};
    float limit = 1;
};

/// A query for what is within `limit` of a point. Distances along each axis are multiplied by `scale`.
struct NearPoint {
    DVec3 point{0};
    DVec3 scale{1};
    float limit = infinity;
};

/// Called with each item that a query may reach, roughly nearest first. It returns the query's new limit, or a negative
/// number to end the query.
using ItemVisitor = FunctionRef<float(std::uint32_t)>;

} // namespace pg::detail
