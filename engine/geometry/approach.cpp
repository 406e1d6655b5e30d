#include "engine/geometry/detail/approach.hpp"

#include "engine/geometry/detail/time_of_touch.hpp"

#include <type_traits>

namespace pg::detail {
namespace {

/// How far the mover's core stays to one side of the facet's plane over the whole motion.
double path_clearance(const Mover& mover, const Facet& facet) {
    const auto [low, high] = std::minmax({facet.height_of(mover.core.a), facet.height_of(mover.core.b)});
    const double climb = glm::dot(facet.normal, mover.motion);
    return std::max(low + std::min(climb, 0.0), -high - std::max(climb, 0.0));
}

/// Whether a mover that has come into contact at `fraction` goes deeper than its slack if it carries on.
bool presses(const Mover& mover, const auto& shape, double fraction, const Gap& contact) {
    const double closing = -glm::dot(contact.normal, mover.motion);
    const double speed = glm::length(mover.motion);
    if (closing <= tolerance::noise * speed) {
        return false;
    }
    if (closing > tolerance::steep_approach * speed || contact.distance <= mover.slack) {
        return true;
    }
    // The distance to a convex shape is convex along a line, so bisecting on its slope finds the deepest point.
    Interval search{fraction, 1};
    double probe = 1;
    for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
        const Gap there = gap(mover.core.moved(mover.motion * probe), shape);
        if (there.distance < contact.distance - mover.slack) {
            return true;
        }
        (glm::dot(there.normal, mover.motion) < 0 ? search.enter : search.leave) = probe;
        if (search.enter == search.leave) {
            break;
        }
        probe = (search.enter + search.leave) / 2;
    }
    return false;
}

} // namespace

template <class Shape, class Recorder>
Approach approach(const Mover& mover, const Shape& shape, Recorder& trace) {
    if constexpr (std::is_same_v<Shape, Facet>) {
        if (const double clear = path_clearance(mover, shape) - mover.radius; clear > mover.slack) {
            return {reject(trace, "The whole motion stays clear of the triangle's plane, by", clear)};
        }
    }
    const Gap start = gap(mover.core, shape);
    const double scale = max_abs(mover.core.a) + max_abs(start.point) + mover.radius;
    Mover thick = mover;
    thick.radius = std::max(mover.radius, tolerance::least_radius * scale);
    const double start_gap = start.distance - thick.radius;
    const double touching = tolerance::noise * scale;
    const bool rests = start_gap <= mover.slack + touching;
    note(trace, "Gap at the start", start_gap, start.point);

    if (start_gap <= touching) {
        if (!presses(thick, shape, 0, start)) {
            return {reject(trace, "It starts in contact, and moves along or away. Motion along the normal",
                           glm::dot(start.normal, mover.motion), start.point),
                    rests};
        }
        accept(trace, "It starts in contact and moves inwards. Fraction", 0, start.point);
        return {Touch{0, start, true}, rests};
    }

    const double time = time_of_touch(thick, shape, trace);
    if (static_cast<float>(time) > 1) {
        return {reject(trace, "Nothing is touched within the motion. Earliest fraction", time), rests};
    }
    const double fraction = std::min(time, 1.0);
    const Gap contact = gap(mover.core.moved(mover.motion * fraction), shape);
    accept(trace, "First touch at fraction", fraction, contact.point);
    return {Touch{fraction, contact, presses(thick, shape, fraction, contact)}, rests};
}

template Approach approach(const Mover&, const Facet&, const Silent&);
template Approach approach(const Mover&, const Facet&, GeometryTrace&);
template Approach approach(const Mover&, const BoxFrame&, const Silent&);
template Approach approach(const Mover&, const BoxFrame&, GeometryTrace&);
template Approach approach(const Mover&, const Capsule&, const Silent&);
template Approach approach(const Mover&, const Capsule&, GeometryTrace&);

} // namespace pg::detail
