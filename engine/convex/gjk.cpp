#include "engine/convex/detail/gjk.hpp"

#include "engine/convex/detail/box_pair.hpp"
#include "engine/convex/detail/epa.hpp"
#include <tuple>
#include <utility>

namespace pg::detail {
namespace {

constexpr int max_iterations = 200;
/// Near the answer the direction can still improve while the distance no longer does.
constexpr int max_stalls = 4;
constexpr int max_skips = 32;

template <class Recorder>
void record_simplex([[maybe_unused]] Recorder& trace, ConvexEvent::Kind kind, const Simplex& simplex) {
    if constexpr (Recorder::enabled) {
        ConvexEvent event = event_at(kind, glm::length(simplex.nearest()), DVec3(0), simplex.nearest_pair());
        event.corners = simplex.points();
        trace.record(std::move(event));
    }
}

template <class Recorder>
SupportPoint search(MinkowskiDifference& difference, const DVec3& direction, [[maybe_unused]] Recorder& trace) {
    const SupportPoint found = difference.support(direction);
    if constexpr (Recorder::enabled) {
        trace.record(event_at(ConvexEvent::Kind::support, -glm::dot(found.point, direction), direction, found));
    }
    return found;
}

Simplex first_simplex(MinkowskiDifference& difference, auto& trace) {
    const DVec3 between = difference.second().center() - difference.first().center() - difference.shift();
    return Simplex(search(difference, unit_or(between, -DVec3(world_up)), trace));
}

/// GJK's main loop. The cores are apart if it leaves a positive gap in `difference`.
[[gnu::flatten]] void run_gjk(MinkowskiDifference& difference, Simplex& simplex, auto& trace) {
    double distance = glm::length(simplex.nearest());
    for (int round = 0, stalls = 0; round < max_iterations && stalls < max_stalls && distance > difference.noise();
         ++round) {
        record_simplex(trace, ConvexEvent::Kind::simplex, simplex);
        const SupportPoint found = search(difference, simplex.nearest() * (-1 / distance), trace);
        if (distance - difference.gap() <= difference.noise()) {
            break;
        }
        const NearestPoint next = simplex.try_with(found);
        const double nearer = glm::length(next.point);
        if (nearer > distance + difference.noise() || nearer < difference.gap() - difference.noise()) {
            break; // A step away from the origin, or across a known separating plane, can only be rounding error.
        }
        stalls += nearer >= distance ? 1 : 0;
        simplex.keep(next);
        distance = nearer;
    }
}

/// The contact point: where the obstacle is touched once the shape has been depenetrated. EPA's last face may be any of
/// several coplanar ones, so it does not always contain that point.
DVec3 last_contact(MinkowskiDifference overlap, const std::optional<Simplex>& face) {
    const DVec3 normal = overlap.normal();
    if (face && max_abs(face->nearest() - normal * overlap.gap()) <= 1e3 * overlap.noise()) {
        return face->nearest_pair().on_second;
    }
    const double clear = 1e-3 * std::min(overlap.first().width_along(normal), overlap.second().width_along(normal)) +
                         1e6 * overlap.noise();
    overlap.move_to(overlap.shift() + normal * (clear - overlap.gap()));
    Simplex simplex(overlap.support(-normal));
    run_gjk(overlap, simplex, silent);
    return simplex.nearest_pair().on_second;
}

Separation between_surfaces(const MinkowskiDifference& difference, const DVec3& on_core) {
    const double radius = difference.second().radius();
    return {difference.gap() - difference.first().radius() - radius,
            on_core + difference.normal() * radius,
            difference.normal(),
            {}};
}

Separation separate(MinkowskiDifference& difference, Simplex& simplex, auto& trace) {
    run_gjk(difference, simplex, trace);
    if (difference.gap() > 0) {
        difference.try_cylinder_normals();
        // Where the cores just touch, rounding can leave a gap and also a tetrahedron, which has no nearest point.
        return between_surfaces(difference, simplex.corners().size() < 4 ? simplex.nearest_pair().on_second
                                                                         : last_contact(difference, std::nullopt));
    }
    record_simplex(trace, ConvexEvent::Kind::enclosed, simplex);
    if (are_boxes(difference.first(), difference.second())) {
        if constexpr (std::remove_cvref_t<decltype(trace)>::enabled) {
            // The trace shows EPA, as it would for any other pair.
            MinkowskiDifference shown = difference;
            std::ignore = expand_polytope(shown, simplex, trace);
        }
        difference.support(-box_pair_normal(difference));
        return between_surfaces(difference, last_contact(difference, std::nullopt));
    }
    const std::optional<Simplex> face = expand_polytope(difference, simplex, trace);
    difference.try_cylinder_normals();
    return between_surfaces(difference, last_contact(difference, face));
}

Separation general_separation(const ConvexD& shape, const ConvexD& obstacle, auto& trace) {
    MinkowskiDifference difference(shape, obstacle);
    Simplex simplex = first_simplex(difference, trace);
    Separation found = separate(difference, simplex, trace);
    found.feature = obstacle.supporting_feature(found.normal);
    return found;
}

} // namespace

template <class Recorder>
Separation gjk_separation(const ConvexD& shape, const ConvexD& obstacle, Recorder& trace) {
    const std::optional<Separation> closed =
        are_boxes(shape, obstacle) ? box_pair_separation(shape, obstacle) : std::nullopt;
    const Separation found = closed ? *closed : general_separation(shape, obstacle, trace);
    if constexpr (Recorder::enabled) {
        if (closed) { // The trace shows GJK and EPA, as it would for any other pair.
            std::ignore = general_separation(shape, obstacle, trace);
        }
        trace.record(event_at(found.distance > 0 ? ConvexEvent::Kind::apart : ConvexEvent::Kind::penetration,
                              std::abs(found.distance), found.normal, {found.normal * found.distance, found.point}));
    }
    return found;
}

template Separation gjk_separation(const ConvexD&, const ConvexD&, const Silent&);
template Separation gjk_separation(const ConvexD&, const ConvexD&, Trace&);

MovingPair::MovingPair(const ConvexD& shape, const ConvexD& obstacle)
    : difference_(shape, obstacle), simplex_(first_simplex(difference_, silent)) {}

[[gnu::flatten]] std::optional<double> MovingPair::skip_ahead(const DVec3& motion, double gap, double limit) {
    const double between_cores = gap + difference_.first().radius() + difference_.second().radius();
    double fraction = 0;
    // Returns how far it moved, or none if it never comes that near.
    const auto advance = [&]() -> std::optional<DVec3> {
        const double room = difference_.gap() - between_cores;
        if (room <= 0) {
            return DVec3(0);
        }
        const double closing = -glm::dot(difference_.normal(), motion);
        if (room >= closing * (limit - fraction)) {
            return std::nullopt;
        }
        fraction += room / closing;
        const DVec3 step = motion * fraction - difference_.shift();
        difference_.move_to(motion * fraction);
        return step;
    };
    const std::optional<DVec3> first_step = advance();
    if (!first_step) {
        return std::nullopt;
    }
    simplex_.move_by(*first_step);
    double distance = glm::length(simplex_.nearest());
    for (int round = 0; round < max_skips && distance > between_cores * (1 + tolerance::small_angle); ++round) {
        SupportPoint found = difference_.support(simplex_.nearest() * (-1 / distance));
        const bool is_nearest = distance - difference_.gap() <= tolerance::small_angle * between_cores;
        const std::optional<DVec3> step = advance();
        if (!step) {
            return std::nullopt;
        }
        simplex_.shift_corners(*step);
        found.point += *step;
        const NearestPoint next = simplex_.try_with(found);
        if (is_nearest || next.count == 4) {
            simplex_.move_by(
                DVec3(0)); // Drop the new corner: it is no nearer, or the overlap is left for GJK to confirm.
        } else {
            simplex_.keep(next);
        }
        if (const double before = std::exchange(distance, glm::length(simplex_.nearest()));
            *step == DVec3(0) && distance >= before) {
            break;
        }
    }
    return fraction;
}

Separation MovingPair::separation_at(const DVec3& shift) {
    if (const DVec3 step = shift - difference_.shift(); step != DVec3(0)) {
        const bool was_apart = difference_.gap() > 0;
        difference_.move_to(shift);
        if (was_apart) {
            simplex_.move_by(step);
        }
        if (!was_apart || glm::length(simplex_.nearest()) <= difference_.noise()) {
            simplex_ = first_simplex(difference_, silent);
        }
    }
    return separate(difference_, simplex_, silent);
}

bool cores_overlap(const ConvexD& first, const ConvexD& second, Trace* trace) {
    MinkowskiDifference difference(first, second);
    with_recorder(trace, [&](auto& recorder) {
        Simplex simplex = first_simplex(difference, recorder);
        run_gjk(difference, simplex, recorder);
    });
    return difference.gap() <= difference.noise();
}

} // namespace pg::detail
