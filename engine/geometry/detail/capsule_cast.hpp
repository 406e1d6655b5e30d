#pragma once

#include "engine/geometry/detail/separation.hpp"
#include "engine/geometry/events.hpp"

namespace pg::detail {

/// A sphere or a capsule that moves in a straight line, in double precision.
struct CapsuleCast {
    SegmentD core;
    double radius = 0;
    DVec3 motion{0};
    double slop = 0; ///< It rests on a surface that is within this distance, whether apart or overlapping.

    CapsuleCast(const SegmentD& start, double body_radius, const DVec3& move, double precision)
        : core(start), radius(body_radius), motion(move),
          slop(std::min(precision * (max_abs(core.a) + radius), tolerance::skin_of_radius * radius)) {}
};

struct Impact {
    double fraction = 0; ///< The time of impact.
    Separation separation;
    bool is_blocking = false; ///< False for a graze, in which the shape would pass by and go no deeper than its slop.
};

/// The outcome of a cast against one convex obstacle.
struct CastResult {
    std::optional<Impact> impact; ///< None if the shape stays clear, or starts in contact and moves along or away.
    bool starts_resting = false;  ///< Whether it starts in contact.
};

/// Defined for `TriangleD`, `BoxD` and `Capsule`, with `Trace` or `const Silent`. An impact after the fraction `limit`
/// may be left out.
template <class Obstacle, class Recorder>
[[nodiscard]] CastResult cast_against(const CapsuleCast& cast, const Obstacle& obstacle, Recorder& trace,
                                      double limit = 1);

/// The same against a triangle, for a caller that has measured `start`, the separation of the cast's core from it.
[[nodiscard]] CastResult cast_from(const CapsuleCast& cast, const TriangleD& triangle, const Separation& start,
                                   double limit);

/// Collects the earliest impact of one cast against many obstacles. The lower part wins a tie.
///
/// A graze counts as an impact, since touching counts. The exception is a shape that starts at rest on something: what
/// it grazes is the next piece of the same floor, along which it must be free to move.
class EarliestImpact {
public:
    struct Found {
        Impact impact;
        Part part;
    };

    EarliestImpact() {} // NOLINT(modernize-use-equals-default): with the default, GCC clears every byte.

    /// Returns whether this is now the earliest blocking impact, or the earliest graze.
    bool offer(const CastResult& result, const Part& part) {
        starts_resting_ = starts_resting_ || result.starts_resting;
        if (!result.impact) {
            return false;
        }
        std::optional<Found>& best = result.impact->is_blocking ? blocking_ : grazing_;
        if (best && !is_earlier(*result.impact, part, *best)) {
            return false;
        }
        best = Found{*result.impact, part};
        return true;
    }

    /// No impact after this fraction can win.
    [[nodiscard]] double limit() const { return blocking_ ? blocking_->impact.fraction : 1; }
    /// False once a lower part blocks the cast at its very start.
    [[nodiscard]] bool may_be_blocked_sooner_by(const Part& part) const {
        return !blocking_ || blocking_->impact.fraction > 0 || part < blocking_->part;
    }
    [[nodiscard]] const std::optional<Found>& first_blocking() const { return blocking_; }

    /// The answer of a sweep, for a shape whose core is grown by `radius`.
    [[nodiscard]] std::optional<SweepHit> hit(double radius) const {
        const bool graze_wins =
            grazing_ && !starts_resting_ && (!blocking_ || is_earlier(grazing_->impact, grazing_->part, *blocking_));
        const std::optional<Found>& first = graze_wins ? grazing_ : blocking_;
        if (!first) {
            return std::nullopt;
        }
        const auto& [fraction, contact, is_blocking] = first->impact;
        const double start_depth = fraction == 0 ? std::max(radius - contact.distance, 0.0) : 0;
        return SweepHit{first->part,     static_cast<float>(fraction),   contact.point, Vec3(contact.normal) + 0.0F,
                        contact.feature, static_cast<float>(start_depth)};
    }

private:
    static bool is_earlier(const Impact& impact, const Part& part, const Found& other) {
        return impact.fraction != other.impact.fraction ? impact.fraction < other.impact.fraction : part < other.part;
    }

    std::optional<Found> blocking_;
    std::optional<Found> grazing_;
    bool starts_resting_ = false;
};

} // namespace pg::detail
