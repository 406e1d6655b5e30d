// Conservative tests of a point or a swept capsule against eight triangles at once, run before the exact tests.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_DISTANCE_FILTERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_DISTANCE_FILTERS_INL
#undef PG_DISTANCE_FILTERS_INL
#else
#define PG_DISTANCE_FILTERS_INL
#endif

#include "engine/geometry/tolerances.hpp"
#include "engine/spatial/detail/lanes-inl.hpp"
#include "engine/spatial/detail/mesh_bvh.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// A point or a direction in each lane.
struct Vec3Lanes {
    FloatVector x;
    FloatVector y;
    FloatVector z;
};

HWY_INLINE Vec3Lanes splat(const Vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Vec3Lanes minus(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}
HWY_INLINE Vec3Lanes times(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {hn::Mul(a.x, b.x), hn::Mul(a.y, b.y), hn::Mul(a.z, b.z)};
}
HWY_INLINE Vec3Lanes times(const Vec3Lanes& a, FloatVector factor) { return times(a, {factor, factor, factor}); }
HWY_INLINE FloatVector dot(const Vec3Lanes& a, const Vec3Lanes& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}
HWY_INLINE Vec3Lanes cross(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {hn::MulSub(a.y, b.z, hn::Mul(a.z, b.y)), hn::MulSub(a.z, b.x, hn::Mul(a.x, b.z)),
            hn::MulSub(a.x, b.y, hn::Mul(a.y, b.x))};
}
HWY_INLINE Vec3Lanes choose(hn::Mask<Floats> mask, const Vec3Lanes& yes, const Vec3Lanes& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

/// It multiplies by the inverse, which need not wait for `over`.
HWY_INLINE FloatVector clamped_ratio(FloatVector over, FloatVector under, float lowest) {
    const auto inverse = hn::Div(splat(1), hn::Max(under, splat(std::numeric_limits<float>::min())));
    return hn::Clamp(hn::Mul(over, inverse), splat(lowest), splat(1));
}

/// The vector from the segment between -half and half to the nearest point of the edge from `from` to `from - back`.
/// After Ericson, "Real-Time Collision Detection", 2005, section 5.1.9.
template <bool HasAxis>
HWY_INLINE Vec3Lanes towards_edge(const Vec3Lanes& half, const Vec3Lanes& from, const Vec3Lanes& back) {
    const auto edge_squared = dot(back, back);
    const auto along_edge = dot(from, back);
    if constexpr (HasAxis) {
        // The closest points of the two infinite lines, clamped to each segment in turn.
        const auto half_squared = dot(half, half);
        const auto shared = dot(half, back);
        const auto along_half = dot(from, half);
        const auto guess = clamped_ratio(hn::MulSub(along_half, edge_squared, hn::Mul(along_edge, shared)),
                                         hn::MulSub(half_squared, edge_squared, hn::Mul(shared, shared)), -1);
        const auto on_edge = clamped_ratio(hn::NegMulAdd(guess, shared, along_edge), edge_squared, 0);
        const auto on_half = clamped_ratio(hn::NegMulAdd(on_edge, shared, along_half), half_squared, -1);
        return minus(minus(from, times(back, on_edge)), times(half, on_half));
    } else {
        return minus(from, times(back, clamped_ratio(along_edge, edge_squared, 0)));
    }
}

/// The direction, not normalised, from the segment between -half and half to the nearest point of a triangle.
template <bool HasAxis>
HWY_INLINE Vec3Lanes towards_nearest(const Vec3Lanes& half, const Vec3Lanes& a, const Vec3Lanes& b,
                                     const Vec3Lanes& c) {
    const auto nearer = [](const Vec3Lanes& p, const Vec3Lanes& q)
                            HWY_ATTR { return choose(hn::Lt(dot(p, p), dot(q, q)), p, q); };
    const Vec3Lanes ba = minus(a, b);
    const Vec3Lanes cb = minus(b, c);
    const Vec3Lanes ac = minus(c, a);
    const Vec3Lanes rim = nearer(nearer(towards_edge<HasAxis>(half, a, ba), towards_edge<HasAxis>(half, b, cb)),
                                 towards_edge<HasAxis>(half, c, ac));
    const Vec3Lanes normal = cross(ba, cb);
    const Vec3Lanes to_plane = times(normal, hn::CopySign(splat(1), dot(normal, a)));
    const Vec3Lanes end = times(half, hn::CopySign(splat(1), dot(to_plane, half))); // The end nearer to the plane.
    const auto inside = [&](const Vec3Lanes& from, const Vec3Lanes& back)
                            HWY_ATTR { return dot(cross(back, HasAxis ? minus(from, end) : from), normal); };
    const auto over_face = hn::And(hn::Gt(least(inside(a, ba), inside(b, cb), inside(c, ac)), splat(0)),
                                   hn::Gt(dot(to_plane, a), dot(to_plane, end)));
    return choose(over_face, to_plane, rim);
}

HWY_INLINE Vec3Lanes corner_of(const TrianglePack& pack, std::size_t corner, unsigned first) {
    const std::array<Lanes, 3>& xyz = pack.corners[corner];
    return {load(xyz[0], first), load(xyz[1], first), load(xyz[2], first)};
}
HWY_INLINE FloatVector size_of(const Vec3Lanes& p) { return greatest(hn::Abs(p.x), hn::Abs(p.y), hn::Abs(p.z)); }
/// An upper bound on the length, even where the squares underflow.
HWY_INLINE FloatVector length_of(const Vec3Lanes& p) {
    return hn::Sqrt(hn::Add(dot(p, p), splat(std::numeric_limits<float>::min())));
}

/// A lower bound on the distance from a point to a triangle. Their separation along any axis is one, and the axis to
/// the triangle's nearest point gives the tightest.
class DistanceFilter {
public:
    HWY_INLINE explicit DistanceFilter(const NearPoint& near)
        : point_(near.point), scale_(near.scale), size_(static_cast<float>(max_abs(near.point) * max_abs(near.scale))) {
    }

    /// Tightens each box's distance, and drops the triangles that are then beyond the limit.
    [[nodiscard]] HWY_INLINE LaneHits refine(const TrianglePack& pack, const LaneHits& boxes, float limit) const {
        if (boxes.lanes == 0) {
            return boxes;
        }
        LaneHits refined;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto corner = [&](std::size_t index) HWY_ATTR {
                return times(minus(corner_of(pack, index, i), splat(point_)), splat(scale_));
            };
            const Vec3Lanes a = corner(0);
            const Vec3Lanes b = corner(1);
            const Vec3Lanes c = corner(2);
            const Vec3Lanes axis = towards_nearest<false>(splat(Vec3(0)), a, b, c);
            const auto rounding = hn::Mul(hn::Add(greatest(size_of(a), size_of(b), size_of(c)), splat(size_)),
                                          splat(2 * tolerance::box_padding));
            const auto gap =
                hn::Sub(hn::Div(least(dot(axis, a), dot(axis, b), dot(axis, c)), length_of(axis)), rounding);
            const auto entry = load(boxes.entries, i);
            const auto distance = hn::IfThenElse(hn::And(hn::Gt(gap, entry), hn::Lt(gap, splat(infinity))), gap, entry);
            refined.set(i, hn::Le(distance, splat(limit)), distance);
        }
        return refined;
    }

private:
    Vec3 point_;
    Vec3 scale_;
    float size_; ///< The magnitude of the point's coordinates, which sets the rounding error.
};

/// A lower bound on the time of impact, by conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of
/// Rigid Body Systems", 1996). If the capsule and a triangle are separated along an axis, they cannot touch until that
/// gap has closed. The axis to the nearest point gives the latest such time, and a few steps bring it close to the true
/// one. A poor axis only gives an earlier time, so float is precise enough to choose it. It starts from the time of
/// reaching the triangle's plane, which costs a fraction of a step and often saves one.
template <bool HasAxis>
class ConservativeAdvancement {
public:
    HWY_INLINE explicit ConservativeAdvancement(const MovingCapsule& capsule)
        : center_(capsule.center), half_axis_(capsule.half_axis), velocity_(capsule.velocity), radii_(capsule.radii),
          scale_(static_cast<float>(max_abs(capsule.center) + 2 * max_abs(capsule.velocity) +
                                    2 * max_abs(capsule.half_size))) {}

    /// Advances each box's entry time, and drops the triangles that are then beyond the limit.
    [[nodiscard]] HWY_INLINE LaneHits refine(const TrianglePack& pack, const LaneHits& boxes, float limit) const {
        if (boxes.lanes == 0) {
            return boxes;
        }
        LaneHits refined;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto corner = [&](std::size_t index)
                                    HWY_ATTR { return minus(corner_of(pack, index, i), splat(center_)); };
            const Vec3Lanes a = corner(0);
            const Vec3Lanes b = corner(1);
            const Vec3Lanes c = corner(2);
            const auto rounding = hn::Mul(hn::Add(greatest(size_of(a), size_of(b), size_of(c)), splat(scale_)),
                                          splat(2 * tolerance::box_padding));
            auto time = load(boxes.entries, i);
            auto last = splat(limit);
            if (velocity_ != Vec3(0)) {
                clip_to_plane(a, b, c, rounding, time, last);
            }
            auto is_open = hn::Le(time, last);
            for (int step = 0; step < steps && !hn::AllFalse(floats, is_open); ++step) {
                const Vec3Lanes moved = times(splat(velocity_), time);
                const auto gain = time_to_close(minus(a, moved), minus(b, moved), minus(c, moved), rounding);
                time = hn::Add(time, gain);
                is_open = hn::And(hn::Le(time, last), hn::Gt(gain, splat(least_gain)));
            }
            refined.set(i, hn::Le(time, last), time);
        }
        return refined;
    }

private:
    static constexpr int steps = 2;
    static constexpr float least_gain = 1e-5F; ///< A step that gains less has converged.

    /// How far the capsule extends from its centre along an axis, times the axis's length.
    [[nodiscard]] HWY_INLINE FloatVector reach_along(const Vec3Lanes& axis, FloatVector rounding) const {
        auto reach = hn::Mul(size_of(axis), rounding);
        if constexpr (HasAxis) {
            reach = hn::Add(reach, hn::Abs(dot(axis, splat(half_axis_))));
        }
        return hn::Add(reach, length_of(times(axis, splat(radii_))));
    }

    /// Narrows the times to those at which the capsule is in the triangle's plane. A NaN narrows nothing.
    HWY_INLINE void clip_to_plane(const Vec3Lanes& a, const Vec3Lanes& b, const Vec3Lanes& c, FloatVector rounding,
                                  FloatVector& first, FloatVector& last) const {
        const Vec3Lanes normal = cross(minus(b, a), minus(c, a));
        const auto reach = reach_along(normal, rounding);
        const auto closing = dot(normal, splat(velocity_));
        const auto ahead = [&](const Vec3Lanes& corner)
                               HWY_ATTR { return hn::Xor(dot(normal, corner), hn::And(closing, hn::SignBit(floats))); };
        const auto enter = hn::Div(hn::Sub(least(ahead(a), ahead(b), ahead(c)), reach), hn::Abs(closing));
        const auto leave = hn::Div(hn::Add(greatest(ahead(a), ahead(b), ahead(c)), reach), hn::Abs(closing));
        first = hn::IfThenElse(hn::Gt(enter, first), enter, first);
        last = hn::IfThenElse(hn::Lt(leave, last), leave, last);
    }

    /// The time until the gap closes, for a triangle given relative to the capsule's centre. It is 0 unless there is
    /// certainly a gap, and so also if a NaN arises.
    [[nodiscard]] HWY_INLINE FloatVector time_to_close(const Vec3Lanes& a, const Vec3Lanes& b, const Vec3Lanes& c,
                                                       FloatVector rounding) const {
        const Vec3Lanes axis = towards_nearest<HasAxis>(splat(half_axis_), a, b, c);
        const auto gap = hn::Sub(least(dot(axis, a), dot(axis, b), dot(axis, c)), reach_along(axis, rounding));
        const auto closing = dot(axis, splat(velocity_));
        return hn::IfThenElseZero(hn::Gt(gap, splat(0)),
                                  hn::IfThenElse(hn::Gt(closing, splat(0)), hn::Div(gap, closing), splat(infinity)));
    }

    Vec3 center_;
    Vec3 half_axis_;
    Vec3 velocity_;
    Vec3 radii_;
    float scale_; ///< The magnitude of the capsule's coordinates, which sets the rounding error.
};

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
