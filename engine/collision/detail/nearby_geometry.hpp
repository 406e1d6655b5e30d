#pragma once

#include "engine/collision/detail/scene_search.hpp"
#include "engine/geometry/detail/inplace_vector.hpp"

namespace pg::detail {

/// A cache of the geometry near a capsule, gathered in one search for the many small queries of a slide or a
/// character's move. Queries must use the same core, translated. They get the scene's own answers, and any that reaches
/// beyond the cache goes to the scene. Each query leaves what it measured for the next, so threads cannot share it.
class NearbyGeometry {
public:
    /// For a capsule that stays within `travel` of where it is, or of a place up to `rise` above that. One that rises
    /// must be upright, with `core.b` on top. The scene and the filter must outlive it, unchanged.
    NearbyGeometry(const Scene& scene, const Filter& filter, const SegmentD& core, double radius, double travel,
                   double rise = 0);

    void visit_separations(const SegmentD& core, double reach, SeparationVisitor visitor);
    /// The earliest impact that is more than a graze.
    [[nodiscard]] std::optional<EarliestImpact::Found> first_blocking(const CapsuleCast& cast);

private:
    static constexpr std::size_t max_triangles = 96;

    /// A lower bound on the distance from a triangle to the core, wherever that is shifted to.
    struct SeparatingAxis {
        DVec3 direction; ///< Of unit length, or zero.
        double gap;      ///< Along it, from the triangle to the core where it was gathered.

        void set(const DVec3& axis, const TriangleD& triangle, const SegmentD& core);
        [[nodiscard]] double gap_at(const DVec3& shift) const { return gap + glm::dot(direction, shift); }
    };

    struct Measurement {
        SegmentD core;
        Separation gap;

        Measurement(const SegmentD& from, const TriangleD& triangle) : core(from), gap(separation(from, triangle)) {}
    };

    /// A triangle, and two axes that let most queries skip it.
    struct Nearby {
        TriangleD triangle;
        Part part;
        SeparatingAxis face;
        SeparatingAxis latest; ///< The normal of the latest measurement, if there is one.
        std::optional<Measurement> measured;

        Nearby(const TriangleD& its_triangle, const Part& its_part, const SegmentD& core);
    };

    class ImpactBound;

    /// The triangle's separation from the core. It is worked out again only if the core has moved.
    const Separation& measure(Nearby& nearby, const SegmentD& core) const;
    void cast_against_triangles(const CapsuleCast& cast, EarliestImpact& first);
    [[nodiscard]] bool covers(const DVec3& shift, double reach) const;

    const Scene& scene_;
    const Filter& filter_;
    SegmentD core_;
    double rise_;
    double extent_ = -1; ///< Everything within this distance of the core, as it rises, is listed.
    InplaceVector<BodyId, 16> convex_bodies_;
    InplaceVector<Nearby, max_triangles> triangles_;
};

} // namespace pg::detail
