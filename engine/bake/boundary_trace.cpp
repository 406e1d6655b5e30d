#include "engine/bake/detail/boundary_trace.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

// As fractions of the default cell size.
constexpr double straightness = 1.0 / 64; ///< A boundary that is this near to a line or a point counts as on it.
constexpr double max_bulge = 1.0 / 8;     ///< How far in front of the chord a corner round an obstacle may be.
constexpr double max_recess = 1.0 / 4;    ///< How much of a recess behind the chord may be left out.

// As cosines of the angle between two normals.
constexpr double nearly_opposite = -0.7;
constexpr double gently_curved = 0.9;
constexpr double alike = 0.999;

/// The shortest leg that is worth splitting a triangle to. Only beside a wall is a passage told to a centimetre or two.
double finest_between(const BoundaryPoint& start, const BoundaryPoint& end) {
    if (start.barrier == Barrier::rough || end.barrier == Barrier::rough) {
        return 1.0 / 4;
    }
    const bool has_wall = start.barrier == Barrier::wall || end.barrier == Barrier::wall;
    return has_wall && start.inwards != TileVec2(0) && end.inwards != TileVec2(0) ? 0 : 1.0 / 8;
}

class Tracer {
public:
    Tracer(const GroundProbe& probe, const std::array<TileVec2, 3>& triangle, const Stance& pivot,
           const BoundaryPoint& start, const BoundaryPoint& end)
        : probe_(probe), triangle_(triangle), pivot_(pivot), start_(start), end_(end),
          size_(default_cell_size(probe.agent())), chord_(flat(end.feet - start.feet)),
          finest_(finest_between(start, end) * size_) {}

    [[nodiscard]] BoundaryTrace trace() const {
        if (start_.inwards == TileVec2(0) || end_.inwards == TileVec2(0)) {
            return probe_middle();
        }
        // How far each point is in front of the tangent at the other. Both are positive in a recess.
        const double end_ahead = glm::dot(start_.inwards, chord_);
        const double start_ahead = -glm::dot(end_.inwards, chord_);
        const double facing = glm::dot(start_.inwards, end_.inwards);
        if (facing < nearly_opposite && end_ahead + start_ahead > 0) {
            return {.wanted_leg = finest_}; // The two sides of a passage.
        }
        if (facing > 0 && std::max(std::abs(end_ahead), std::abs(start_ahead)) < 2 * straightness * size_) {
            return {};
        }
        const TileVec2 tangent(start_.inwards.y, -start_.inwards.x);
        const double crossing = glm::dot(end_.inwards, tangent);
        if (end_ahead * start_ahead <= 0 || crossing == 0) {
            return may_hide_passage() ? BoundaryTrace{.wanted_leg = finest_} : probe_middle();
        }
        const TileVec2 apex = flat(start_.feet) - tangent * (start_ahead / crossing);
        return end_ahead > 0 ? probe_recess(apex) : round_bulge(apex);
    }

private:
    [[nodiscard]] double behind_chord(TileVec2 point) const {
        return perp_dot(point - flat(start_.feet), chord_) / glm::length(chord_);
    }

    /// At the mouth of a passage the boundary turns from one jamb to the other. The chord between them is at least as
    /// long as the mouth is wide, and where that is narrow, their normals are nearly opposite.
    [[nodiscard]] bool may_hide_passage() const {
        const double facing = glm::dot(start_.inwards, end_.inwards);
        return facing < 0 || (facing < gently_curved && glm::length(chord_) > max_bulge * size_ && finest_ == 0);
    }

    /// Whether the wall that a point of the boundary is at goes on straight as far as `feet`.
    [[nodiscard]] bool reaches(const BoundaryPoint& side, const DVec3& feet) const {
        const DVec3 outwards = at_height(-side.inwards, 0);
        const std::optional<BodyHit> hit = probe_.body().sweep(feet, outwards * (2 * straightness * size_));
        return hit && glm::dot(unit_or(horizontal(hit->contact.normal), DVec3(0)), -outwards) > alike;
    }

    /// Whether the point is in the triangle, and between the two ends as seen from the pivot.
    [[nodiscard]] bool can_be_bend(TileVec2 point) const {
        const TileVec2 direction = point - flat(pivot_.feet);
        return perp_dot(flat(start_.feet - pivot_.feet), direction) > 0 &&
               perp_dot(direction, flat(end_.feet - pivot_.feet)) > 0 && exit_along(direction) > 1.01;
    }

    /// How far a ray from the pivot goes before it leaves the triangle, in multiples of `direction`.
    [[nodiscard]] double exit_along(TileVec2 direction) const {
        double exit = forever;
        for (std::size_t i = 0; i < 3; ++i) {
            const TileVec2 side = triangle_[(i + 1) % 3] - triangle_[i];
            if (const double closing = perp_dot(direction, side); closing > 0) {
                exit = std::min(exit, perp_dot(side, flat(pivot_.feet) - triangle_[i]) / closing);
            }
        }
        return exit;
    }

    [[nodiscard]] WalkEnd walk_to(TileVec2 point) const { return probe_.walk(pivot_, at_height(point, 0)); }

    [[nodiscard]] std::optional<DVec3> bend_at(const DVec3& feet) const {
        return can_be_bend(flat(feet)) ? std::optional(feet) : std::nullopt;
    }

    /// A convex obstacle is behind both its tangents, so their apex is free and needs no walk.
    [[nodiscard]] BoundaryTrace round_bulge(TileVec2 apex) const {
        const std::optional<DVec3> bend = bend_at(at_height(apex, (start_.feet.y + end_.feet.y) / 2));
        const double allowed = bend ? max_bulge : 2 * straightness;
        return {bend, -behind_chord(apex) > allowed * size_ ? finest_ : forever};
    }

    /// A recess is a closed corner if a walk stops at its apex, against both its sides. Otherwise it may be the
    /// mouth of a passage.
    [[nodiscard]] BoundaryTrace probe_recess(TileVec2 apex) const {
        const TileVec2 direction = apex - flat(pivot_.feet);
        const double length = glm::length(direction);
        if (length == 0 || length > 2 * size_) {
            return {.wanted_leg = finest_};
        }
        const WalkEnd walked = walk_to(apex + direction * (4 * straightness * size_ / length));
        const TileVec2 stop = flat(walked.stance.feet);
        const bool is_corner = glm::distance(stop, apex) <= 2 * straightness * size_ &&
                               (start_.barrier == Barrier::drop || reaches(start_, walked.stance.feet)) &&
                               (end_.barrier == Barrier::drop || reaches(end_, walked.stance.feet));
        const bool may_lead_on = !is_corner && (may_hide_passage() || std::abs(behind_chord(apex)) > max_bulge * size_);
        const std::optional<DVec3> bend = bend_at(walked.stance.feet);
        return {bend, may_lead_on || (!bend && behind_chord(stop) > max_recess * size_) ? finest_ : forever};
    }

    /// Without tangents that meet, it walks through the middle of the chord.
    [[nodiscard]] BoundaryTrace probe_middle() const {
        const TileVec2 direction = flat(start_.feet - pivot_.feet) + chord_ / 2.0;
        if (glm::length(chord_) < straightness * size_ || direction == TileVec2(0)) {
            return {};
        }
        // A capsule can overhang a drop, so a little way past the brink does no harm.
        if (start_.barrier == Barrier::drop && end_.barrier == Barrier::drop) {
            return {.wanted_leg = stands_at(1) || !stands_at(-1) ? finest_ : forever};
        }
        const DVec3 stop = walk_to(flat(pivot_.feet) + direction * exit_along(direction)).stance.feet;
        const double behind = behind_chord(flat(stop));
        const bool is_near =
            behind > -max_bulge * size_ / 2 && behind < std::min(max_recess * size_, glm::length(chord_));
        return {bend_at(stop), is_near && !stands_at(1) ? forever : finest_};
    }

    /// Whether the character can stand a little behind the middle of the chord, or with a `side` of -1, in front of it.
    [[nodiscard]] bool stands_at(double side) const {
        const double length = glm::length(chord_);
        const TileVec2 behind = TileVec2(chord_.y, -chord_.x) * side * std::max(0.25, max_bulge * size_ / length);
        return probe_.stance_near((start_.feet + end_.feet) / 2.0 + at_height(behind, 0)).has_value();
    }

    const GroundProbe& probe_;
    const std::array<TileVec2, 3>& triangle_;
    const Stance& pivot_;
    const BoundaryPoint& start_;
    const BoundaryPoint& end_;
    double size_;
    TileVec2 chord_;
    double finest_;
};

} // namespace

BoundaryTrace trace_boundary(const GroundProbe& probe, const std::array<TileVec2, 3>& triangle, const Stance& pivot,
                             const BoundaryPoint& start, const BoundaryPoint& end) {
    return Tracer(probe, triangle, pivot, start, end).trace();
}

} // namespace pg::detail
