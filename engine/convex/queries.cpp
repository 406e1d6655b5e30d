#include "engine/convex/queries.hpp"

#include "engine/convex/detail/cast.hpp"

namespace pg {
namespace {

using namespace detail;

Separation separation_of(const ConvexD& shape, const ConvexD& obstacle, Trace* trace) {
    return with_recorder(trace, [&](auto& recorder) { return gjk_separation(shape, obstacle, recorder); });
}

std::optional<SweepHit> as_hit(const CastResult& result, double radius) {
    EarliestImpact only;
    only.offer(result, {});
    return only.hit(radius);
}

/// `method` is `cast_convex` or `conservative_advancement`.
std::optional<SweepHit> sweep_by(auto& method, const ConvexShape& moving, Vec3 motion, const ConvexShape& obstacle,
                                 Trace* trace) {
    return with_core(moving, [&](const ConvexD& core, double radius) {
        const ConvexCast cast = make_cast(core, radius, motion);
        return as_hit(method(cast, convex_of(obstacle), 1, Grazes::only_at_rest, trace), radius);
    });
}

/// Whether `cast_against` has a closed form for a sphere or a capsule against it.
bool has_closed_form(const ConvexShape& obstacle) {
    return std::visit([](const auto& kind) { return !std::is_same_v<decltype(to_double(kind)), ConvexD>; }, obstacle);
}

} // namespace

ClosestPoints closest_points(const ConvexShape& shape, const ConvexShape& obstacle, Trace* trace) {
    if (!are_usable(shape, obstacle)) {
        return no_closest_points;
    }
    return as_closest_points(separation_of(convex_of(shape), convex_of(obstacle), trace), 0);
}

std::optional<Contact> penetration(const ConvexShape& shape, const ConvexShape& obstacle, Trace* trace) {
    if (!are_usable(shape, obstacle)) {
        return std::nullopt;
    }
    const ConvexD convex = convex_of(shape);
    const Separation found = separation_of(convex, convex_of(obstacle), trace);
    if (found.distance > 0 && found.distance > touching_gap(box_around(convex), convex.radius())) {
        return std::nullopt;
    }
    return as_contact(found, 0);
}

std::optional<SweepHit> sweep(const ConvexShape& moving, Vec3 motion, const ConvexShape& obstacle, Trace* trace) {
    if (!are_usable(moving, obstacle) || !is_finite(motion)) {
        return std::nullopt;
    }
    const std::optional<Capsule> round = as_capsule(moving);
    if (!round || !has_closed_form(obstacle)) {
        return sweep_by(cast_convex, moving, motion, obstacle, trace);
    }
    const CapsuleCast cast = make_cast(SegmentD{round->a, round->b}, round->radius, motion);
    const CastResult result = with_recorder(trace, [&](auto& recorder) {
        return std::visit([&](const auto& kind) { return cast_against(cast, to_double(kind), recorder); }, obstacle);
    });
    return as_hit(result, cast.radius);
}

std::optional<SweepHit> gjk_sweep(const ConvexShape& moving, Vec3 motion, const ConvexShape& obstacle, Trace* trace) {
    if (!are_usable(moving, obstacle) || !is_finite(motion)) {
        return std::nullopt;
    }
    return sweep_by(conservative_advancement, moving, motion, obstacle, trace);
}

} // namespace pg
