#pragma once

#include "engine/convex/detail/simplex.hpp"

// Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex Objects in
// Three-Dimensional Space", 1988.

namespace pg::detail {

/// The signed distance between the two surfaces: by GJK where they are apart, and by EPA where their cores overlap.
/// Two boxes take a short cut, which a trace does not show. Defined for `Trace` and `const Silent`.
template <class Recorder>
[[nodiscard]] Separation gjk_separation(const ConvexD& shape, const ConvexD& obstacle, Recorder& trace);

/// The separations of a shape that moves. Each search is warm-started from the simplex that the last one ended with.
class MovingPair {
public:
    /// Both must outlive it.
    MovingPair(const ConvexD& shape, const ConvexD& obstacle);

    /// The separation when the shape has moved by `shift`. The feature is left out.
    [[nodiscard]] Separation separation_at(const DVec3& shift);
    /// A fraction of the motion before which the distance stays above `gap`, or none if that is beyond `limit`. Call it
    /// first. It advances on each separating plane that GJK finds, without waiting for GJK to converge (van den Bergen,
    /// "Ray Casting against General Convex Objects with Application to Continuous Collision Detection", 2004).
    [[nodiscard]] std::optional<double> skip_ahead(const DVec3& motion, double gap, double limit);

private:
    MinkowskiDifference difference_;
    Simplex simplex_;
};

/// Whether the cores share a point. It needs no EPA.
[[nodiscard]] bool cores_overlap(const ConvexD& first, const ConvexD& second, Trace* trace = nullptr);

/// This overload takes every pair that has no closed form.
[[nodiscard]] inline Separation separation(const ConvexD& core, const ConvexD& obstacle) {
    return gjk_separation(core, obstacle, silent);
}

/// As `separation`, but always with the least penetration depth. Where a segment is inside a shape, the closed forms
/// try only that shape's face normals, so EPA takes over. Only the steps of GJK and EPA are recorded.
template <class Core, class Obstacle>
[[nodiscard]] Separation exact_separation(const Core& core, const Obstacle& obstacle, auto& trace) {
    if constexpr (std::is_same_v<Core, SegmentD> && !std::is_same_v<Obstacle, ConvexD>) {
        if (const Separation closed = separation(core, obstacle); closed.distance > 0 || core.is_point()) {
            return closed;
        }
    }
    return gjk_separation(core, obstacle, trace);
}

} // namespace pg::detail
