// Vector tests of eight boxes, and the nearest-first walk that uses them. Highway compiles this once for each
// instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_WIDE_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_WIDE_WALK_INL
#undef PG_WIDE_WALK_INL
#else
#define PG_WIDE_WALK_INL
#endif

#include "engine/geometry/tolerances.hpp"
#include "engine/spatial/detail/wide_observer.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, width>;
inline constexpr Floats floats;

HWY_INLINE auto splat(float value) { return hn::Set(floats, value); }
HWY_INLINE auto load(const Lanes& lanes, unsigned first) { return hn::Load(floats, lanes.data() + first); }
HWY_INLINE unsigned vector_size() { return static_cast<unsigned>(hn::Lanes(floats)); }

/// The comparison of the lanes from `first` on, as their part of a mask of all eight.
HWY_INLINE LaneMask lane_bits(hn::Mask<Floats> mask, unsigned first) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return LaneMask{bytes[0]} << first;
}

/// The slab test. A probe says which of eight boxes it reaches within `limit`, and where it enters each.
class SlabProbe {
public:
    explicit SlabProbe(const MovingBox& box) {
        for (int axis = 0; axis < 3; ++axis) {
            const double center = box.center[axis];
            const double half = box.half_size[axis] + tolerance::box_padding * (box.half_size[axis] + std::abs(center));
            const double reach = std::copysign(half, box.velocity[axis]);
            aim(axis, static_cast<float>(center + reach), static_cast<float>(center - reach),
                static_cast<float>(1 / box.velocity[axis]));
        }
    }

    /// Entries are in world units. `length` is that of the ray's direction.
    SlabProbe(const Ray& ray, double length) {
        for (int axis = 0; axis < 3; ++axis) {
            aim(axis, ray.origin[axis], ray.origin[axis], static_cast<float>(length / ray.direction[axis]));
        }
    }

    HWY_INLINE LaneMask test(const BoxPack& boxes, float limit, Lanes& entries) const {
        LaneMask reached = 0;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto enter =
                hn::Max(hn::Max(enters(boxes, 0, i), enters(boxes, 1, i)), hn::Max(enters(boxes, 2, i), splat(0)));
            const auto leave =
                hn::Min(hn::Min(leaves(boxes, 0, i), leaves(boxes, 1, i)), hn::Min(leaves(boxes, 2, i), splat(limit)));
            hn::Store(enter, floats, entries.data() + i);
            reached |= lane_bits(hn::Le(enter, leave), i);
        }
        return reached;
    }

private:
    struct Slab {
        unsigned near_side;
        unsigned far_side;
        float leading;
        float trailing;
        float early_rate; ///< Rounded so that entries come out early and exits late.
        float late_rate;
    };

    HWY_INLINE void aim(int axis, float leading, float trailing, float rate) {
        // Kept finite, so that a point on a slab's boundary gives 0 and not 0 times infinity. Done on the bits, as the
        // sign differs from ray to ray and a branch on it would be mispredicted.
        constexpr std::uint32_t sign_bit = 0x8000'0000;
        constexpr auto fastest = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max() / 2);
        const auto bits = std::bit_cast<std::uint32_t>(rate);
        rate = std::bit_cast<float>(std::min(bits & ~sign_bit, fastest) | (bits & sign_bit));
        const unsigned flip = 3 * (bits >> 31U);
        slabs_[axis] = {axis + flip,
                        axis + 3 - flip,
                        leading,
                        trailing,
                        rate * (1 - tolerance::box_padding),
                        rate * (1 + tolerance::box_padding)};
    }

    [[nodiscard]] HWY_INLINE hn::Vec<Floats> enters(const BoxPack& boxes, int axis, unsigned first) const {
        const Slab& slab = slabs_[axis];
        return hn::Mul(hn::Sub(load(boxes.sides[slab.near_side], first), splat(slab.leading)), splat(slab.early_rate));
    }

    [[nodiscard]] HWY_INLINE hn::Vec<Floats> leaves(const BoxPack& boxes, int axis, unsigned first) const {
        const Slab& slab = slabs_[axis];
        return hn::Mul(hn::Sub(load(boxes.sides[slab.far_side], first), splat(slab.trailing)), splat(slab.late_rate));
    }

    std::array<Slab, 3> slabs_;
};

/// The distance from a point to eight boxes, rounded down.
class DistanceProbe {
public:
    explicit DistanceProbe(const NearPoint& near)
        : low_(near.point - glm::abs(near.point) * double{tolerance::box_padding}),
          high_(near.point + glm::abs(near.point) * double{tolerance::box_padding}),
          scale_(near.scale * (1.0 - tolerance::box_padding)) {}

    HWY_INLINE LaneMask test(const BoxPack& boxes, float limit, Lanes& entries) const {
        LaneMask reached = 0;
        for (unsigned i = 0; i < width; i += vector_size()) {
            auto sum = splat(0);
            auto longest = splat(0);
            for (int axis = 0; axis < 3; ++axis) {
                const auto below = hn::Sub(load(boxes.sides[axis], i), splat(high_[axis]));
                const auto above = hn::Sub(splat(low_[axis]), load(boxes.sides[axis + 3], i));
                const auto outside = hn::Mul(hn::Max(hn::Max(below, above), splat(0)), splat(scale_[axis]));
                sum = hn::Add(sum, hn::Mul(outside, outside));
                longest = hn::Max(longest, outside);
            }
            // Where the squares overflow, the longest side is still a lower bound.
            const auto distance = hn::IfThenElse(hn::Lt(sum, splat(infinity)), hn::Sqrt(sum), longest);
            hn::Store(distance, floats, entries.data() + i);
            reached |= lane_bits(hn::Le(distance, splat(std::min(limit, std::numeric_limits<float>::max()))), i);
        }
        return reached;
    }

private:
    Vec3 low_;
    Vec3 high_;
    Vec3 scale_;
};

/// Nodes that wait their turn, the nearest on top.
class NodeStack {
public:
    struct Entry {
        NodeRef ref;
        float distance;
    };

    /// Queues all but the nearest of the children in `reached`, and returns that one.
    HWY_INLINE Entry take_nearest(const WideNode& node, LaneMask reached, const Lanes& entries) {
        unsigned lane = pop_lane(reached);
        Entry nearest{node.children[lane], entries[lane]};
        const Entry* const floor = top_;
        while (reached != 0) {
            lane = pop_lane(reached);
            Entry other{node.children[lane], entries[lane]};
            if (other.distance < nearest.distance) {
                std::swap(other, nearest);
            }
            Entry* slot = top_++;
            for (; slot != floor && (slot - 1)->distance < other.distance; --slot) {
                *slot = *(slot - 1);
            }
            *slot = other;
        }
        return nearest;
    }

    [[nodiscard]] HWY_INLINE bool empty() const { return top_ == bottom_; }
    HWY_INLINE Entry pop() { return *--top_; }

    using Storage = std::array<Entry, std::size_t{max_wide_depth} * (width - 1)>;
    /// The storage is apart so that the compiler can keep the two pointers in registers.
    explicit NodeStack(Storage& storage) : bottom_(storage.data()), top_(bottom_) {}

private:
    Entry* bottom_;
    Entry* top_;
};

/// Calls `leaves.visit(index, limit)` for each leaf that the probe reaches, nearest first. It returns the new limit.
template <class Probe, class Leaves, class Recorder>
HWY_INLINE void walk(const WideNode* nodes, const Aabb& root, const Probe& probe, float limit, Leaves& leaves,
                     Recorder& trace) {
    WideObserver<Recorder> observer(trace, root);
    NodeStack::Storage storage;
    NodeStack stack(storage);
    NodeStack::Entry current{0, 0};
    while (true) {
        observer.node(TreeEvent::Kind::node_entered, current.ref, current.distance);
        if (is_leaf(current.ref)) {
            limit = leaves.visit(index_of(current.ref), limit);
            if (limit < 0) {
                return;
            }
        } else {
            const WideNode& node = nodes[current.ref];
            alignas(32) Lanes entries;
            const LaneMask reached = probe.test(node.boxes, limit, entries);
            observer.children_tested(current.ref, node, reached);
            if (reached != 0) {
                current = stack.take_nearest(node, reached, entries);
                continue;
            }
        }
        while (true) {
            if (stack.empty()) {
                return;
            }
            current = stack.pop();
            if (current.distance <= limit) {
                break;
            }
            observer.node(TreeEvent::Kind::node_skipped, current.ref, current.distance);
        }
    }
}

/// Hands the visitor each of a leaf's items whose own box the probe reaches, nearest first.
template <class Probe, class Recorder>
HWY_INLINE float visit_items(const BoxPack& boxes, const std::array<std::uint32_t, width>& ids, const Probe& probe,
                             float limit, ItemVisitor visitor, Recorder& trace) {
    alignas(32) Lanes entries;
    LaneMask waiting = probe.test(boxes, limit, entries);
    LaneMask visited = 0;
    while (waiting != 0) {
        LaneMask rest = waiting;
        unsigned nearest = pop_lane(rest);
        while (rest != 0) {
            const unsigned lane = pop_lane(rest);
            nearest = entries[lane] < entries[nearest] ? lane : nearest;
        }
        if (entries[nearest] > limit) {
            break;
        }
        limit = visitor(ids[nearest]);
        waiting &= ~(1U << nearest);
        visited |= 1U << nearest;
    }
    if constexpr (Recorder::enabled) {
        for (unsigned lane = 0; lane < width && ids[lane] != unused_lane; ++lane) {
            if ((visited >> lane & 1U) == 0) {
                trace.record({TreeEvent::Kind::item_rejected, ids[lane], boxes.get(lane)});
            }
        }
    }
    return limit;
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
