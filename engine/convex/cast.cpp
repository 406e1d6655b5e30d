#include "engine/convex/detail/cast.hpp"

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

template <class Recorder>
CastResult advance(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes, Recorder& trace) {
    using enum ConvexEvent::Kind;
    MovingPair pair(cast.core, obstacle);
    const double own_scale = max_abs(cast.box.center) + max_abs(cast.box.half_size) + cast.radius;
    double fraction = 0;
    if constexpr (!Recorder::enabled) { // A trace shows GJK converging before each advance instead.
        const double resting = cast.radius + cast.slop + 4 * tolerance::min_radius * (own_scale + max_abs(cast.motion));
        const std::optional<double> skipped = pair.skip_ahead(cast.motion, resting, limit + tolerance::rounding);
        if (!skipped) {
            return {};
        }
        fraction = std::min(*skipped, 1.0);
    }
    Separation gap = pair.separation_at(cast.motion * fraction);
    const double scale = own_scale + max_abs(gap.point);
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
        gap = pair.separation_at(cast.motion * fraction);
    }

    const double allowed = std::min(radius - cast.graze_depth, gap.distance) - cast.slop - touching;
    const bool is_blocking =
        (grazes == Grazes::always || starts_resting) && goes_deeper(cast, obstacle, fraction, gap, allowed);
    if (fraction == 0 && !is_blocking) {
        record(cast_away);
        return {std::nullopt, starts_resting};
    }
    record(cast_touch);
    gap.feature = obstacle.supporting_feature(gap.normal);
    return {Impact{fraction, gap, is_blocking}, starts_resting};
}

} // namespace

CastResult conservative_advancement(const ConvexCast& cast, const ConvexD& obstacle, double limit, Grazes grazes,
                                    Trace* trace) {
    if (trace != nullptr) {
        std::ignore = advance(cast, obstacle, limit, grazes, *trace);
    }
    return advance(cast, obstacle, limit, grazes, silent);
}

} // namespace pg::detail
