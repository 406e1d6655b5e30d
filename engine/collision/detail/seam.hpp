#pragma once

#include "engine/geometry/detail/separation.hpp"
#include "engine/geometry/ray.hpp"

// Each body rounds its own corners and its own copy of a ray, so a ray can miss both of two bodies that meet at a seam.
// A narrow miss therefore counts as a hit where another body is just as near. An edge with no neighbour stays exact.
namespace pg::detail {

/// The ray's and the body's shares of the widest seam between them. Searches are thickened by both.
[[nodiscard]] inline double seam_margin(const Ray& ray) {
    return tolerance::seam_of_distance * max_abs(ray.origin) + tolerance::min_thickness;
}
[[nodiscard]] inline double seam_margin(const Aabb& bounds, Vec3 position) {
    const double farthest = std::max({max_abs(bounds.min), max_abs(bounds.max), max_abs(position)});
    return (tolerance::seam_of_position + tolerance::seam_of_distance) * std::min(farthest, tolerance::farthest_seam);
}

/// A ray that passes an edge within rounding.
struct NarrowMiss {
    RayHit hit;
    DVec3 on_edge;
    double rounding; ///< In metres.
};

/// Looks for narrow misses of one ray on one body.
struct SeamTest {
    const Ray& ray;
    Sides sides;
    Vec3 body_position;
    double margin; ///< The sum of both shares.

    [[nodiscard]] std::optional<NarrowMiss> narrow_miss(const TriangleD& triangle) const;
    [[nodiscard]] std::optional<NarrowMiss> narrow_miss(const Triangle& triangle) const {
        return narrow_miss(TriangleD(triangle));
    }
    [[nodiscard]] std::optional<NarrowMiss> narrow_miss(const Aabb& box) const;
    [[nodiscard]] std::optional<NarrowMiss> narrow_miss(const OrientedBox& box) const;
};

} // namespace pg::detail
