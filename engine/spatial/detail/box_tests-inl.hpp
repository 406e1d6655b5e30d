// Tests of a query against eight boxes at once. They are conservative: they may keep a box that the query misses, but
// never drop one that it hits.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_BOX_TESTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_BOX_TESTS_INL
#undef PG_BOX_TESTS_INL
#else
#define PG_BOX_TESTS_INL
#endif

#include "engine/geometry/tolerances.hpp"
#include "engine/spatial/detail/lanes-inl.hpp"
#include "engine/spatial/detail/ray_bundle.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

HWY_INLINE LaneMask used_lanes(const WideNode& node) {
    LaneMask used = 0;
    for (unsigned i = 0; i < width; i += vector_size()) {
        used |= lane_bits(hn::Le(load(node.boxes.bounds[0], i), load(node.boxes.bounds[3], i)), i);
    }
    return used;
}

HWY_INLINE LaneMask overlapping_lanes(const BoxPack& boxes, const Aabb& box) {
    LaneMask result = 0;
    for (unsigned i = 0; i < width; i += vector_size()) {
        const auto along = [&](int axis) HWY_ATTR {
            return hn::And(hn::Le(load(boxes.bounds[axis], i), splat(box.max[axis])),
                           hn::Ge(load(boxes.bounds[axis + 3], i), splat(box.min[axis])));
        };
        result |= lane_bits(hn::And(hn::And(along(0), along(1)), along(2)), i);
    }
    return result;
}

/// The slab test (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986), with its distances padded against rounding as in
/// Ize, "Robust BVH Ray Traversal", JCGT 2(2), 2013.
class SlabTest {
public:
    HWY_INLINE explicit SlabTest(const MovingBox& box) {
        const DVec3 half = box.half_size + double{tolerance::box_padding} * (box.half_size + magnitudes(box.center));
        const DVec3 reach(std::copysign(half.x, box.velocity.x), std::copysign(half.y, box.velocity.y),
                          std::copysign(half.z, box.velocity.z));
        set_motion(box.center + reach, box.center - reach, box.velocity);
    }

    /// A ray. Entry distances are in lengths of its direction.
    HWY_INLINE SlabTest(const Vec3& origin, const Vec3& direction) { set_motion(origin, origin, direction); }
    HWY_INLINE SlabTest(const Vec3& origin, const Vec3& direction, const Vec3& thickness) {
        const auto reach = [&](int axis) {
            return std::copysign(thickness[axis] + tolerance::rounding * std::abs(origin[axis]), direction[axis]);
        };
        const Vec3 ahead(reach(0), reach(1), reach(2));
        set_motion(origin + ahead, origin - ahead, direction);
    }

    [[nodiscard]] HWY_INLINE LaneHits test(const BoxPack& boxes, float limit) const {
        LaneHits hits;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto enters = [&](int axis) HWY_ATTR {
                return hn::Mul(hn::Sub(load(boxes.bounds[axis + flips_[axis]], i), splat(leading_[axis])),
                               load(entry_rates_[axis], i));
            };
            const auto exits = [&](int axis) HWY_ATTR {
                return hn::Mul(hn::Sub(load(boxes.bounds[axis + 3 - flips_[axis]], i), splat(trailing_[axis])),
                               load(exit_rates_[axis], i));
            };
            const auto entry_time = hn::Max(hn::Max(enters(0), enters(1)), hn::Max(enters(2), splat(0)));
            const auto exit_time = hn::Min(hn::Min(exits(0), exits(1)), hn::Min(exits(2), splat(limit)));
            hits.set(i, hn::Le(entry_time, exit_time), entry_time);
        }
        return hits;
    }

private:
    HWY_INLINE void set_motion(const Vec3& leading, const Vec3& trailing, const Vec3& velocity) {
        leading_ = leading;
        trailing_ = trailing;
        const std::array speeds{velocity.x, velocity.y, velocity.z};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Clamped, so that a point on a slab's boundary gives 0, and not the NaN of 0 times infinity.
            const auto fastest = splat(std::numeric_limits<float>::max() / 2);
            const auto rate = hn::Clamp(hn::Div(splat(1), splat(speeds[axis])), hn::Neg(fastest), fastest);
            for (unsigned i = 0; i < width; i += vector_size()) {
                store(hn::Mul(rate, splat(1 - tolerance::box_padding)), entry_rates_[axis], i);
                store(hn::Mul(rate, splat(1 + tolerance::box_padding)), exit_rates_[axis], i);
            }
            flips_[axis] = std::size_t{3} * (std::bit_cast<std::uint32_t>(speeds[axis]) >> 31U);
        }
    }

    Vec3 leading_;
    Vec3 trailing_;
    alignas(32) std::array<Lanes, 3> entry_rates_; ///< Inverse speeds, padded so that entries are early and exits late.
    alignas(32) std::array<Lanes, 3> exit_rates_;
    std::array<std::size_t, 3> flips_; ///< 3 on an axis where it moves backwards, and so meets a box's maximum first.
};

/// The slab test in interval arithmetic. On each axis, the bundle's maximum must have reached a box's minimum, and its
/// minimum must be short of the box's maximum. Each of the two gives an entry or an exit, by the sign of its velocity.
class BundleTest {
public:
    HWY_INLINE explicit BundleTest(const RayBundle& bundle) {
        for (int axis = 0; axis < 3; ++axis) {
            const Side against_min{static_cast<std::size_t>(axis), bundle.origins.max[axis], bundle.high_rates[axis]};
            const Side against_max{against_min.bound + 3, bundle.origins.min[axis], bundle.low_rates[axis]};
            const bool moves_back = against_min.rate < 0;
            leading_[axis] = moves_back ? against_max : against_min;
            trailing_[axis] = moves_back ? against_min : against_max;
            spreading_axes_ |= LaneMask{!moves_back && against_max.rate < 0} << axis;
        }
    }

    [[nodiscard]] HWY_INLINE LaneHits test(const BoxPack& boxes, float limit, LaneMask among = ~0U) const {
        LaneHits hits;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto time = [&](const Side& side) HWY_ATTR {
                return hn::Mul(hn::Sub(load(boxes.bounds[side.bound], i), splat(side.start)), splat(side.rate));
            };
            auto entry_time =
                hn::Max(hn::Max(time(leading_[0]), time(leading_[1])), hn::Max(time(leading_[2]), splat(0)));
            auto exit_time = splat(limit);
            for (int axis = 0; axis < 3; ++axis) {
                if (HWY_UNLIKELY((spreading_axes_ >> axis & 1U) != 0)) {
                    entry_time = hn::Max(entry_time, time(trailing_[axis]));
                } else {
                    exit_time = hn::Min(exit_time, time(trailing_[axis]));
                }
            }
            hits.set(i, hn::And(lane_mask(among, i, floats), hn::Le(entry_time, exit_time)), entry_time);
        }
        return hits;
    }

private:
    struct Side {
        std::size_t bound; ///< Which of a box's six it is tested against.
        float start;
        float rate;
    };

    std::array<Side, 3> leading_;
    std::array<Side, 3> trailing_;
    LaneMask spreading_axes_ = 0; ///< Those along which some rays move each way, so that the bundle never exits.
};

/// The distance from a point to eight boxes, rounded down.
class DistanceTest {
public:
    explicit DistanceTest(const NearPoint& near, double margin = 0)
        : low_(near.point - margin - magnitudes(near.point) * double{tolerance::box_padding}),
          high_(near.point + margin + magnitudes(near.point) * double{tolerance::box_padding}),
          scale_(near.scale * (1.0 - tolerance::box_padding)) {}

    [[nodiscard]] HWY_INLINE LaneHits test(const BoxPack& boxes, float limit) const {
        LaneHits hits;
        for (unsigned i = 0; i < width; i += vector_size()) {
            auto sum = splat(0);
            auto longest = splat(0);
            for (int axis = 0; axis < 3; ++axis) {
                const auto below = hn::Sub(load(boxes.bounds[axis], i), splat(high_[axis]));
                const auto above = hn::Sub(splat(low_[axis]), load(boxes.bounds[axis + 3], i));
                const auto outside = hn::Mul(hn::Max(hn::Max(below, above), splat(0)), splat(scale_[axis]));
                sum = hn::Add(sum, hn::Mul(outside, outside));
                longest = hn::Max(longest, outside);
            }
            // Where the squares overflow, the longest side is still a lower bound.
            const auto distance = hn::IfThenElse(hn::Lt(sum, splat(infinity)), hn::Sqrt(sum), longest);
            hits.set(i, hn::Le(distance, splat(std::min(limit, std::numeric_limits<float>::max()))), distance);
        }
        return hits;
    }

private:
    Vec3 low_;
    Vec3 high_;
    Vec3 scale_;
};

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
