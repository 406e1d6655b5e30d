#include "engine/convex/detail/cast.hpp"

#include "engine/convex/detail/box_pair.hpp"
#include "engine/convex/detail/portal.hpp"
#include "engine/convex/events.hpp"
#include "engine/geometry/detail/interval.hpp"

#include <tuple>

// The signed distance between two convex shapes is a convex function along a line, so it lies above each of its
// tangents. A step to where the tangent reaches zero therefore cannot overshoot, and a tangent is a lower bound on the
// distance.

namespace pg::detail {
namespace {

constexpr int max_advances = 100;

/// Whether a shape that is in contact at `fraction` would come nearer than `allowed` if it carried on. The angle of the
/// contact cannot tell: a sharp edge meets the next tile of a floor head on, however small the step is.
bool goes_deeper(const ConvexCast& cast, const ConvexD& obstacle, double fraction, const Separation& contact,
                 double allowed) {
    const double closing = -glm::dot(contact.normal, cast.motion);
    if (closing <= tolerance::noise * glm::length(cast.motion) ||
        contact.distance - closing * (1 - fraction) >= allowed) {
        return false;
    }
    if (cast.core.width_along(contact.normal) + obstacle.width_along(contact.normal) <= cast.slop) {
        return true; // Two flat shapes never overlap by any depth, so one would pass right through the other.
    }
    Interval search{fraction, 1};
    double probe = std::min(fraction + 1.5 * (contact.distance - allowed) / closing, 1.0);
    for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
        const Separation there = separation(cast.core.moved(cast.motion * probe), obstacle);
        if (there.distance < allowed) {
            return true;
        }
        const double slope = glm::dot(there.normal, cast.motion);
        (slope < 0 ? search.enter : search.leave) = probe;
        if (there.distance - std::abs(slope) * (search.leave - search.enter) >= allowed) {
            break;
        }
        probe = (search.enter + search.leave) / 2;
    }
    return false;
}

double scale_of(const ConvexCast& cast) { return max_abs(cast.box.center) + max_abs(cast.box.half_size) + cast.radius; }

/// How near a short cut may take the shape. At this distance it is surely not yet resting on the obstacle.
double skipped_gap(const ConvexCast& cast) {
    return cast.radius + cast.slop + 4 * tolerance::min_radius * (scale_of(cast) + max_abs(cast.motion));
}

/// Carries on from `fraction`, where the separation is `gap`. `separation_at` takes how far the shape has moved.
template <class Recorder>
CastResult advance_from(double fraction, Separation gap, auto separation_at, const ConvexCast& cast,
                        const ConvexD& obstacle, double limit, Grazes grazes, Recorder& trace) {
    using enum ConvexEvent::Kind;
    const double scale = scale_of(cast) + max_abs(gap.point);
    const double radius = std::max(cast.radius, tolerance::least_rounding * scale);
    const double touching = tolerance::noise * scale;
    const bool starts_resting = fraction == 0 && gap.distance - radius <= cast.slop + touching;
    const auto record = [&]([[maybe_unused]] ConvexEvent::Kind kind) {
        if constexpr (Recorder::enabled) {
            const double distance = gap.distance - cast.radius;
            trace.record(ConvexEvent{kind, static_cast<float>(distance), gap.normal, gap.normal * distance,
                                     gap.point + gap.normal * distance, gap.point, static_cast<float>(fraction)});
        }
    };

    for (int round = 0; round < max_advances && gap.distance - radius > touching; ++round) {
        record(cast_gap);
        const double closing = -glm::dot(gap.normal, cast.motion);
        const double next = closing > 0 ? fraction + (gap.distance - radius) / closing : forever;
        if (next > limit + tolerance::rounding / 2) {
            record(closing > 0 ? cast_short : cast_away);
            return {std::nullopt, starts_resting};
        }
        if (fraction == 1) {
            break; // The rest of the gap is under one float step of the motion.
        }
        fraction = std::min(next, 1.0);
        record(cast_advance);
        gap = separation_at(cast.motion * fraction);
    }

    const double allowed = std::min(radius - cast.graze_depth, gap.distance) - cast.slop - touching;
    const bool is_blocking =
        (grazes == Grazes::always || starts_resting) && goes_deeper(cast, obstacle, fraction, gap, allowed);
    if (fraction == 0 && !is_blocking) {
        record(cast_away);
        return {std::nullopt, starts_resting};
    }
    record(cast_touch);
    return {Impact{fraction, gap, is_blocking}, starts_resting};
}

template <class Recorder>
CastResult advance(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes, Recorder& trace) {
    MovingPair pair(cast.core, obstacle);
    double fraction = 0;
    if constexpr (!Recorder::enabled) { // A trace shows GJK converging before each advance instead.
        const std::optional<double> skipped =
            pair.skip_ahead(cast.motion, skipped_gap(cast), limit + tolerance::rounding);
        if (!skipped) {
            return {};
        }
        fraction = std::min(*skipped, 1.0);
    }
    const auto separation_at = [&](const DVec3& shift) { return pair.separation_at(shift); };
    CastResult result = advance_from(fraction, separation_at(cast.motion * fraction), separation_at, cast, obstacle,
                                     limit, grazes, trace);
    if (result.impact) {
        result.impact->separation.feature = obstacle.supporting_feature(result.impact->separation.normal);
    }
    return result;
}

CastEntry find_entry(const ConvexCast& cast, const ConvexD& obstacle, double limit) {
    if (are_boxes(cast.core, obstacle)) {
        return box_pair_entry(cast.core, cast.motion, obstacle, skipped_gap(cast), limit);
    }
    return suits_portal(cast.core, obstacle) ? portal_entry(cast.core, cast.motion, obstacle, skipped_gap(cast), limit)
                                             : CastEntry{};
}

/// Once the face of the impact is known, one advance is left.
CastResult advance_to(const DifferenceFace& face, const ConvexCast& cast, const ConvexD& obstacle, double limit,
                      Grazes grazes) {
    const double fraction = std::min(face.fraction_at(skipped_gap(cast), cast.motion), 1.0);
    const std::optional<Separation> gap = face.separation_at(cast.motion * fraction);
    if (fraction <= 0 || !gap) { // The shape may start in contact, or its radius meets an edge of the face.
        return advance(cast, obstacle, limit, grazes, silent);
    }
    const auto separation_at = [&](const DVec3& shift) {
        const std::optional<Separation> across = face.separation_at(shift);
        return across ? *across : separation(cast.core.moved(shift), obstacle);
    };
    return advance_from(fraction, *gap, separation_at, cast, obstacle, limit, grazes, silent);
}

} // namespace

CastResult conservative_advancement(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes,
                                    Trace* trace) {
    if (trace != nullptr) {
        std::ignore = advance(cast, obstacle, limit, grazes, *trace);
    }
    return advance(cast, obstacle, limit, grazes, silent);
}

CastResult cast_convex(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes, Trace* trace) {
    if (trace != nullptr) {
        std::ignore = advance(cast, obstacle, limit, grazes, *trace);
    }
    const CastEntry entry = find_entry(cast, obstacle, limit + tolerance::rounding);
    if (entry.stays_clear) {
        return {};
    }
    return entry.face ? advance_to(*entry.face, cast, obstacle, limit, grazes)
                      : advance(cast, obstacle, limit, grazes, silent);
}

} // namespace pg::detail
