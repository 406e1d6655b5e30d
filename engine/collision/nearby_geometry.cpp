#include "engine/collision/detail/nearby_geometry.hpp"

#include "engine/collision/detail/narrow_phase.hpp"

namespace pg::detail {

NearbyGeometry::NearbyGeometry(const Scene& scene, const Filter& filter, const SegmentD& core, double radius,
                               double travel)
    : scene_(scene), filter_(filter), core_(core) {
    if (travel > radius || filter.search == Search::brute_force) {
        return; // A long move would cache mostly geometry that it never comes near.
    }
    const CapsuleCast around(core, radius + travel, DVec3(0), 0);
    bool has_room = true;
    const auto limit = [&] { return has_room ? 1.0F : -1.0F; };
    const SceneData& data = scene.internals();
    data.visit_bodies(swept_volume(around), filter, silent, [&](BodyId id) {
        data.with_shape(id, filter, [&]<class Kind>(const Kind& shape) {
            if constexpr (is_mesh<Kind>) {
                const auto visitor = [&](TriangleId triangle, const Triangle& corners) {
                    has_room = add(world_triangle(shape, corners), {id, triangle});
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

bool NearbyGeometry::add(const TriangleD& triangle, const Part& part) {
    if (triangles_.full()) {
        return false;
    }
    const DVec3 normal = separation(core_, triangle).normal;
    const auto along = [&](const DVec3& point) { return glm::dot(normal, point - core_.a); };
    const auto& [a, b, c] = triangle.corners;
    triangles_.push_back(
        {triangle, part, normal, std::min(0.0, along(core_.b)) - std::max({along(a), along(b), along(c)})});
    return true;
}

void NearbyGeometry::visit_separations(const SegmentD& core, double reach, SeparationVisitor visitor) const {
    const DVec3 shift = core.a - core_.a;
    const double outer = outer_radius({core, std::max(reach, 0.0), DVec3(0), 0});
    if (!covers(shift, outer)) {
        detail::visit_separations(scene_, core, reach, filter_, visitor);
        return;
    }
    for (const BodyId id : convex_bodies_.all()) {
        visit_body_separations(scene_.internals(), id, core, reach, filter_, visitor);
    }
    for (const Nearby& nearby : triangles_.all()) {
        if (nearby.least_distance(shift) > outer) {
            continue;
        }
        if (const Separation gap = separation(core, nearby.triangle); gap.distance <= reach) {
            visitor(gap, nearby.part);
        }
    }
}

EarliestImpact NearbyGeometry::cast_shape(const CapsuleCast& cast) const {
    const DVec3 shift = cast.core.a - core_.a;
    const double outer = outer_radius(cast);
    if (covers(shift, outer)) {
        EarliestImpact first;
        const auto last_shift = [&] { return shift + cast.motion * first.limit(); };
        for (const BodyId id : convex_bodies_.all()) {
            cast_against_body(scene_.internals(), id, cast, first, filter_, silent);
        }
        for (const Nearby& nearby : triangles_.all()) {
            if (std::min(nearby.least_distance(shift), nearby.least_distance(last_shift())) <= outer) {
                first.offer(cast_against(cast, nearby.triangle, silent, first.limit()), nearby.part);
            }
        }
        if (covers(last_shift(), outer)) {
            return first;
        }
    }
    return detail::cast_shape(scene_, cast, filter_);
}

} // namespace pg::detail
