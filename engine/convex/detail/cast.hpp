#pragma once

#include "engine/convex/detail/gjk.hpp"
#include "engine/geometry/detail/capsule_cast.hpp"

namespace pg::detail {

/// Any convex shape that moves in a straight line. It is the general form of `CapsuleCast`.
struct ConvexCast {
    ConvexD core;
    double radius = 0;
    DVec3 motion{0};
    CenteredBox box;        ///< The core's bounds at the start.
    double slop = 0;        ///< It rests on a surface that is within this distance, whether apart or overlapping.
    double graze_depth = 0; ///< How much deeper into its radius an obstacle may pass without blocking it.

    ConvexCast(const ConvexD& start, double body_radius, const DVec3& move, double precision)
        : core(start), radius(body_radius), motion(move), box(box_around(start)) {
        const double size = max_abs(box.half_size) + radius;
        slop = std::min(precision * (max_abs(box.center) + size), tolerance::skin_of_radius * size);
    }
    explicit ConvexCast(const CapsuleCast& round)
        : core(round.core), radius(round.radius), motion(round.motion), box(box_around(round.core)), slop(round.slop) {}
};

[[nodiscard]] inline CapsuleCast make_cast(const SegmentD& core, double radius, const DVec3& motion,
                                           double precision = tolerance::rounding) {
    return {core, radius, motion, precision};
}
/// A sharp edge has no curve to carry it over a seam, so its slop is as wide as a seam.
[[nodiscard]] inline ConvexCast make_cast(const ConvexD& core, double radius, const DVec3& motion,
                                          double precision = tolerance::seam_of_position) {
    return {core, radius, motion, precision};
}

/// When a cast tells a graze from a blocking impact, which takes a further search.
enum class Grazes : std::uint8_t {
    always,
    only_at_rest, ///< Enough where there is one obstacle, since a graze is then a hit unless the shape starts at rest.
};

/// Conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996), with the rules
/// of the closed forms. An impact after the fraction `limit` may be left out. A trace shows the plain algorithm, and
/// the answer comes from a quicker one, which ends at the same impact to within rounding.
[[nodiscard]] CastResult conservative_advancement(const ConvexCast& cast, const ConvexD& obstacle, double limit,
                                                  Grazes grazes, Trace* trace);

/// The same, but polytopes first try a short cut to the face of the impact: separating axes for two boxes, and portal
/// refinement for a hull.
[[nodiscard]] CastResult cast_convex(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes,
                                     Trace* trace);

// These overloads take every pair that `geometry/` has no closed form for.

template <class Recorder>
[[nodiscard]] CastResult cast_against(const ConvexCast& cast, const ConvexD& obstacle, Recorder& trace,
                                      double limit = 1) {
    const CastResult result = cast_convex(cast, obstacle, limit, Grazes::always, pointer_to(trace));
    if (result.impact) {
        accept(trace, result.impact->fraction > 0 ? GeometryStep::sweep_touch : GeometryStep::sweep_presses,
               result.impact->fraction, result.impact->separation.point);
    } else {
        reject(trace, result.starts_resting ? GeometryStep::sweep_moves_along : GeometryStep::sweep_too_short, 1);
    }
    return result;
}

template <class Recorder>
[[nodiscard]] CastResult cast_against(const CapsuleCast& cast, const ConvexD& obstacle, Recorder& trace,
                                      double limit = 1) {
    return cast_against(ConvexCast(cast), obstacle, trace, limit);
}

} // namespace pg::detail
