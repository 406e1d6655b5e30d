#include "engine/geometry/detail/capsule_cast.hpp"

#include "engine/geometry/detail/time_of_impact.hpp"

#include <type_traits>

namespace pg::detail {
namespace {

/// The heights of the core's lower and upper ends above the triangle's plane.
Interval heights_above(const TriangleD& triangle, const SegmentD& core) {
    const double a = triangle.height_of(core.a);
    const double b = triangle.height_of(core.b);
    return {std::min(a, b), std::max(a, b)};
}

/// How far the core stays to one side of the triangle's plane over the whole motion.
inline double path_clearance(const CapsuleCast& cast, const TriangleD& triangle) {
    const auto [low, high] = heights_above(triangle, cast.core);
    const double climb = glm::dot(triangle.normal, cast.motion);
    return std::max(low + std::min(climb, 0.0), -high - std::max(climb, 0.0));
}

/// A quick test of whether the capsule starts well clear of the triangle, by the triangle's plane and its bounds.
bool starts_clear(const CapsuleCast& cast, const TriangleD& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const DVec3 low = glm::min(glm::min(a, b), c);
    const DVec3 high = glm::max(glm::max(a, b), c);
    const double rounding =
        2 * tolerance::min_radius * (max_abs(cast.core.a) + max_abs(low) + max_abs(high) + cast.radius);
    const auto [lowest, highest] = heights_above(triangle, cast.core);
    const DVec3 beside = glm::max(low - glm::max(cast.core.a, cast.core.b), glm::min(cast.core.a, cast.core.b) - high);
    return cast.radius > rounding &&
           std::max({lowest, -highest, beside.x, beside.y, beside.z}) > cast.radius + cast.slop + rounding;
}

/// Whether a capsule that makes contact at `fraction` would go deeper than its slop if it carried on.
bool is_blocking(const CapsuleCast& cast, const auto& shape, double fraction, const Separation& contact) {
    const double closing = -glm::dot(contact.normal, cast.motion);
    const double speed = glm::length(cast.motion);
    if (closing <= tolerance::noise * speed) {
        return false;
    }
    if (closing > tolerance::steep_approach * speed || contact.distance <= cast.slop) {
        return true;
    }
    // The distance to a convex shape is convex along a line, so bisecting on its slope finds the deepest point.
    // It also stays above each of its tangents, which ends the search as soon as one shows that it is not deep enough.
    Interval search{fraction, 1};
    const double shallow = contact.distance - cast.slop / 4 + tolerance::noise * max_abs(contact.point);
    const auto stays_shallow = [&](double distance, double slope) {
        return distance - std::abs(slope) * (search.leave - search.enter) > shallow;
    };
    if (stays_shallow(contact.distance, closing)) {
        return false;
    }
    double probe = 1;
    for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
        const Separation there = separation(cast.core.moved(cast.motion * probe), shape);
        if (there.distance < contact.distance - cast.slop) {
            return true;
        }
        const double slope = glm::dot(there.normal, cast.motion);
        (slope < 0 ? search.enter : search.leave) = probe;
        if (search.enter == search.leave || stays_shallow(there.distance, slope)) {
            break;
        }
        probe = (search.enter + search.leave) / 2;
    }
    return false;
}

/// For a capsule that starts clear.
std::optional<Impact> first_impact(const CapsuleCast& cast, const auto& shape, double limit, auto& trace) {
    const double time = time_of_impact(cast, shape, trace);
    const double fraction = std::min(time, 1.0);
    if (static_cast<float>(time) > 1 || fraction > limit) {
        return reject(trace, GeometryStep::sweep_too_short, time);
    }
    const Separation contact = separation(cast.core.moved(cast.motion * fraction), shape);
    accept(trace, GeometryStep::sweep_touch, fraction, contact.point);
    return Impact{fraction, contact, is_blocking(cast, shape, fraction, contact)};
}

CastResult cast_from_separation(const CapsuleCast& cast, const auto& obstacle, const Separation& start, double limit,
                                auto& trace) {
    const double scale = max_abs(cast.core.a) + max_abs(start.point) + cast.radius;
    CapsuleCast thick = cast;
    thick.radius = std::max(cast.radius, tolerance::min_radius * scale);
    const double start_gap = start.distance - thick.radius;
    const double touching = tolerance::noise * scale;
    const bool starts_resting = start_gap <= cast.slop + touching;
    note(trace, GeometryStep::sweep_start_gap, start_gap, start.point,
         Segment{start.point + start.normal * start_gap, start.point});

    if (start_gap <= touching) {
        if (!is_blocking(thick, obstacle, 0, start)) {
            return {reject(trace, GeometryStep::sweep_moves_along, glm::dot(start.normal, cast.motion), start.point),
                    starts_resting};
        }
        accept(trace, GeometryStep::sweep_presses, 0, start.point);
        return {Impact{0, start, true}, starts_resting};
    }

    return {first_impact(thick, obstacle, limit, trace), starts_resting};
}

} // namespace

template <class Obstacle, class Recorder>
CastResult cast_against(const CapsuleCast& cast, const Obstacle& obstacle, Recorder& trace, double limit) {
    if constexpr (std::is_same_v<Obstacle, TriangleD>) {
        if (const double clear = path_clearance(cast, obstacle) - cast.radius; clear > cast.slop) {
            return {reject(trace, GeometryStep::sweep_clear_of_plane, clear, {}, obstacle.to_float())};
        }
        if (!Recorder::enabled && starts_clear(cast, obstacle)) {
            return {first_impact(cast, obstacle, limit, trace)};
        }
    }
    return cast_from_separation(cast, obstacle, separation(cast.core, obstacle), limit, trace);
}

CastResult cast_from(const CapsuleCast& cast, const TriangleD& triangle, const Separation& start, double limit) {
    if (path_clearance(cast, triangle) - cast.radius > cast.slop) {
        return {};
    }
    return cast_from_separation(cast, triangle, start, limit, silent);
}

template CastResult cast_against(const CapsuleCast&, const TriangleD&, const Silent&, double);
template CastResult cast_against(const CapsuleCast&, const TriangleD&, Trace&, double);
template CastResult cast_against(const CapsuleCast&, const BoxD&, const Silent&, double);
template CastResult cast_against(const CapsuleCast&, const BoxD&, Trace&, double);
template CastResult cast_against(const CapsuleCast&, const Capsule&, const Silent&, double);
template CastResult cast_against(const CapsuleCast&, const Capsule&, Trace&, double);

} // namespace pg::detail
