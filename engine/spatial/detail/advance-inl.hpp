// A moving capsule against eight triangles at once, as a filter ahead of the exact sweep.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_ADVANCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_ADVANCE_INL
#undef PG_ADVANCE_INL
#else
#define PG_ADVANCE_INL
#endif

#include "engine/geometry/tolerances.hpp"
#include "engine/spatial/detail/lanes-inl.hpp"
#include "engine/spatial/mesh_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// A point or a direction in each lane.
struct Points {
    FloatVector x;
    FloatVector y;
    FloatVector z;
};

HWY_INLINE Points splat(const Vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Points minus(const Points& a, const Points& b) {
    return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}
HWY_INLINE Points times(const Points& a, const Points& b) {
    return {hn::Mul(a.x, b.x), hn::Mul(a.y, b.y), hn::Mul(a.z, b.z)};
}
HWY_INLINE Points times(const Points& a, FloatVector factor) { return times(a, {factor, factor, factor}); }
HWY_INLINE FloatVector dot(const Points& a, const Points& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}
HWY_INLINE Points cross(const Points& a, const Points& b) {
    return {hn::MulSub(a.y, b.z, hn::Mul(a.z, b.y)), hn::MulSub(a.z, b.x, hn::Mul(a.x, b.z)),
            hn::MulSub(a.x, b.y, hn::Mul(a.y, b.x))};
}
HWY_INLINE Points choose(hn::Mask<Floats> mask, const Points& yes, const Points& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

/// The direction, of no set length, from the origin to the nearest point of a triangle.
HWY_INLINE Points towards_nearest(const Points& a, const Points& b, const Points& c) {
    const auto on_edge = [](const Points& from, const Points& back) HWY_ATTR {
        return minus(from, times(back, hn::Clamp(hn::Div(dot(from, back), dot(back, back)), splat(0), splat(1))));
    };
    const auto nearer = [](const Points& p, const Points& q)
                            HWY_ATTR { return choose(hn::Lt(dot(p, p), dot(q, q)), p, q); };
    const Points ba = minus(a, b);
    const Points cb = minus(b, c);
    const Points ac = minus(c, a);
    const Points rim = nearer(nearer(on_edge(a, ba), on_edge(b, cb)), on_edge(c, ac));
    const Points normal = cross(ba, cb);
    const auto over_face =
        hn::Gt(least(dot(cross(ba, a), normal), dot(cross(cb, b), normal), dot(cross(ac, c), normal)), splat(0));
    return choose(over_face, times(normal, hn::CopySign(splat(1), dot(normal, a))), rim);
}

/// Conservative advancement. Along any axis on which the capsule and a triangle are apart, they cannot touch before
/// the gap has closed. The axis to the nearest point gives the latest such time, and two steps bring it close to the
/// true one. A poor axis only gives an earlier time, so float is precise enough to choose it.
class Advance {
public:
    HWY_INLINE explicit Advance(const MovingCapsule& capsule)
        : center_(capsule.box.center), half_axis_(capsule.half_axis), velocity_(capsule.box.velocity),
          radii_(capsule.radii),
          scale_(static_cast<float>(max_abs(capsule.box.center) + 2 * max_abs(capsule.box.velocity) +
                                    2 * max_abs(capsule.box.half_size))) {}

    /// Makes each entry later, and drops the triangles for which that passes the limit.
    [[nodiscard]] HWY_INLINE Reached refine(const TrianglePack& pack, const Reached& boxes, float limit) const {
        Reached refined;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto corner = [&](std::size_t index) HWY_ATTR {
                const std::array<Lanes, 3>& xyz = pack.corners[index];
                return minus({load(xyz[0], i), load(xyz[1], i), load(xyz[2], i)}, splat(center_));
            };
            auto time = load(boxes.entries, i);
            for (int step = 0; step < steps && !hn::AllFalse(floats, hn::Le(time, splat(limit))); ++step) {
                const Points moved = times(splat(velocity_), time);
                time = hn::Add(
                    time, time_to_close(minus(corner(0), moved), minus(corner(1), moved), minus(corner(2), moved)));
            }
            refined.set(i, hn::Le(time, splat(limit)), time);
        }
        return refined;
    }

private:
    static constexpr int steps = 2;

    /// For a triangle relative to the capsule's centre. 0 unless a gap is certain, and so also where NaN turns up.
    [[nodiscard]] HWY_INLINE FloatVector time_to_close(const Points& a, const Points& b, const Points& c) const {
        const auto size = [](const Points& p) HWY_ATTR { return greatest(hn::Abs(p.x), hn::Abs(p.y), hn::Abs(p.z)); };
        // Kept from underflow, which would make the capsule look thinner.
        const auto length = [](const Points& p) HWY_ATTR {
            return hn::Sqrt(hn::Add(dot(p, p), splat(std::numeric_limits<float>::min())));
        };
        const Points axis = towards_nearest(a, b, c);
        const auto rounding =
            hn::Mul(hn::Add(greatest(size(a), size(b), size(c)), splat(scale_)), splat(2 * tolerance::box_padding));
        const auto reach = hn::Add(hn::Abs(dot(axis, splat(half_axis_))), length(times(axis, splat(radii_))));
        const auto gap =
            hn::Sub(least(dot(axis, a), dot(axis, b), dot(axis, c)), hn::MulAdd(size(axis), rounding, reach));
        const auto closing = dot(axis, splat(velocity_));
        return hn::IfThenElseZero(hn::Gt(gap, splat(0)),
                                  hn::IfThenElse(hn::Gt(closing, splat(0)), hn::Div(gap, closing), splat(infinity)));
    }

    Vec3 center_;
    Vec3 half_axis_;
    Vec3 velocity_;
    Vec3 radii_;
    float scale_; ///< Of the capsule's numbers, for their rounding.
};

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
