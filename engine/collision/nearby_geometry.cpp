#include "engine/collision/detail/nearby_geometry.hpp"

#include "engine/collision/detail/narrow_phase.hpp"

namespace pg::detail {

void NearbyGeometry::SeparatingAxis::set(const DVec3& axis, const TriangleD& triangle, const SegmentD& core) {
    direction = axis;
    const auto along = [&](const DVec3& point) { return glm::dot(axis, point - core.a); };
    const auto& [a, b, c] = triangle.corners;
    gap = std::min(0.0, along(core.b)) - std::max({along(a), along(b), along(c)});
}

NearbyGeometry::Nearby::Nearby(const TriangleD& its_triangle, const Part& its_part, const SegmentD& core)
    : triangle(its_triangle), part(its_part) {
    face.set(its_triangle.normal * std::copysign(1.0, its_triangle.height_of(core.a)), its_triangle, core);
    latest = face;
}

/// A lower bound on the time at which a triangle blocks a cast, from its separating axes.
class NearbyGeometry::ImpactBound {
public:
    ImpactBound(const CapsuleCast& cast, const DVec3& shift)
        : shift_(shift), motion_(cast.motion), outer_(outer_radius(cast)),
          least_graze_gap_(has_thin_slop(cast) ? cast.radius - cast.slop / 2 : forever),
          fastest_graze_(tolerance::steep_approach / 4 * glm::length(cast.motion)) {}

    /// It is `forever` if the triangle cannot block the cast.
    [[nodiscard]] double time(const SeparatingAxis& axis) const {
        const double gap = axis.gap_at(shift_);
        const double closing = -glm::dot(axis.direction, motion_);
        const double least_gap = gap - std::max(closing, 0.0);
        if (least_gap > outer_ || (least_gap >= least_graze_gap_ && closing <= fastest_graze_)) {
            return forever;
        }
        return gap > outer_ ? (gap - outer_) / closing : 0;
    }

private:
    /// A contact that is less than half a slop deep along an axis has its normal within sqrt(slop / radius) of that
    /// axis. If that is well below a steep approach, then a motion along the surface can only graze it.
    static bool has_thin_slop(const CapsuleCast& cast) {
        return cast.slop < squared(tolerance::steep_approach / 2) * cast.radius &&
               cast.slop > 16 * tolerance::noise * (max_abs(cast.core.a) + cast.radius);
    }

    DVec3 shift_;
    DVec3 motion_;
    double outer_;
    double least_graze_gap_;
    double fastest_graze_;
};

NearbyGeometry::NearbyGeometry(const Scene& scene, const Filter& filter, const SegmentD& core, double radius,
                               double travel, double rise)
    : scene_(scene), filter_(filter), core_(core), rise_(rise) {
    if (travel > radius || filter.search == Search::brute_force) {
        return; // A long move would cache mostly geometry that it never comes near.
    }
    const CapsuleCast around({core.a, core.b + DVec3(0, rise, 0)}, radius + travel, DVec3(0), 0);
    bool has_room = true;
    const auto limit = [&] { return has_room ? 1.0F : -1.0F; };
    const SceneData& data = scene.internals();
    data.visit_bodies(swept_volume(around), filter, silent, [&](BodyId id) {
        data.with_shape(id, filter, [&]<class Kind>(const Kind& shape) {
            if constexpr (is_mesh<Kind>) {
                const auto visitor = [&](TriangleId triangle, const Triangle& corners) {
                    has_room = !triangles_.full();
                    if (has_room) {
                        triangles_.emplace_back(world_triangle(shape, corners), Part{id, triangle}, core);
                    }
                    return limit();
                };
                visit_triangles(shape, swept_volume(around, shape.placement), visitor, silent);
            } else {
                has_room = !convex_bodies_.full();
                if (has_room) {
                    convex_bodies_.push_back(id);
                }
            }
        });
        return limit();
    });
    extent_ = has_room ? around.radius : -1;
}

const Separation& NearbyGeometry::measure(Nearby& nearby, const SegmentD& core) const {
    if (nearby.measured && nearby.measured->core == core) {
        return nearby.measured->gap;
    }
    const Separation& gap = nearby.measured.emplace(core, nearby.triangle).gap;
    nearby.latest.set(gap.normal, nearby.triangle, core_);
    return gap;
}

bool NearbyGeometry::covers(const DVec3& shift, double reach) const {
    const DVec3 aside(shift.x, shift.y - std::clamp(shift.y, 0.0, rise_), shift.z);
    return reach <= extent_ && length_squared(aside) <= squared(extent_ - reach);
}

void NearbyGeometry::visit_separations(const SegmentD& core, double reach, SeparationVisitor visitor) {
    const DVec3 shift = core.a - core_.a;
    const double outer = outer_radius({core, std::max(reach, 0.0), DVec3(0), 0});
    if (!covers(shift, outer)) {
        detail::visit_separations(scene_, core, reach, filter_, visitor);
        return;
    }
    for (const BodyId id : convex_bodies_.all()) {
        visit_body_separations(scene_.internals(), id, core, reach, filter_, visitor);
    }
    for (Nearby& nearby : triangles_.all()) {
        if (nearby.latest.gap_at(shift) > outer || nearby.face.gap_at(shift) > outer) {
            continue;
        }
        if (const Separation& gap = measure(nearby, core); gap.distance <= reach) {
            visitor(gap, nearby.part);
        }
    }
}

// Best first: the triangle that may block soonest is measured, which tightens its bound. It gets the exact test only if
// it is still the soonest after that.
void NearbyGeometry::cast_against_triangles(const CapsuleCast& cast, EarliestImpact& first) {
    struct Candidate {
        double time;
        Nearby* nearby;
    };
    const ImpactBound bound(cast, cast.core.a - core_.a);
    InplaceVector<Candidate, max_triangles> candidates;
    for (Nearby& nearby : triangles_.all()) {
        if (const double time = bound.time(nearby.latest); time != forever) {
            if (const double by_face = bound.time(nearby.face); by_face != forever) {
                candidates.push_back({std::max(time, by_face), &nearby});
            }
        }
    }
    for (std::span<Candidate> waiting = candidates.all(); !waiting.empty();) {
        Candidate& soonest = *std::ranges::min_element(waiting, {}, &Candidate::time);
        if (soonest.time > first.limit()) {
            return;
        }
        Nearby& nearby = *soonest.nearby;
        if (first.may_be_blocked_sooner_by(nearby.part)) {
            const bool is_tight = nearby.measured && nearby.measured->core == cast.core;
            const Separation& start = measure(nearby, cast.core);
            if (!is_tight) {
                soonest.time = std::max(soonest.time, bound.time(nearby.latest));
                continue;
            }
            first.offer(cast_from(cast, nearby.triangle, start, first.limit()), nearby.part);
        }
        soonest = waiting.back();
        waiting = waiting.first(waiting.size() - 1);
    }
}

std::optional<EarliestImpact::Found> NearbyGeometry::first_blocking(const CapsuleCast& cast) {
    const DVec3 shift = cast.core.a - core_.a;
    const double outer = outer_radius(cast);
    if (covers(shift, outer)) {
        EarliestImpact first;
        for (const BodyId id : convex_bodies_.all()) {
            cast_against_body(scene_.internals(), id, cast, first, filter_, silent);
        }
        cast_against_triangles(cast, first);
        if (covers(shift + cast.motion * first.limit(), outer)) {
            return first.first_blocking();
        }
    }
    return cast_shape(scene_, cast, filter_).first_blocking();
}

} // namespace pg::detail
