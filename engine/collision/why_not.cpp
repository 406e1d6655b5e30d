#include "engine/collision/why_not.hpp"

#include "engine/collision/detail/scene_data.hpp"
#include "engine/convex/detail/cast.hpp"
#include "engine/convex/queries.hpp"
#include "engine/geometry/ray.hpp"

namespace pg {
namespace {

using namespace detail;
using Reason = Verdict::Reason;

/// The verdict on a part that is never tested: the filter hides it, or it or the query is not finite.
std::optional<Verdict> untested(const Scene& scene, const Part& part, const Filter& filter, const auto&... query) {
    if (!are_finite(scene.bounds(part.body), query...)) {
        return Verdict{Reason::apart, infinity};
    }
    const MeshSection* section = scene.section(part);
    const Vec3 middle =
        section != nullptr ? scene.triangle(part).value_or(Triangle{}).center() : scene.bounds(part.body).center();
    if ((scene.body(part.body).layers & filter.layers & (section != nullptr ? section->layers : all_layers)) == 0) {
        return Verdict{Reason::masked, 0, middle};
    }
    if (filter.ignores(part.body) || (section != nullptr && filter.ignores(*section))) {
        return Verdict{Reason::ignored, 0, middle};
    }
    return std::nullopt;
}

/// The part in world space. To a ray or a point, a hull's parts are the triangles of its surface.
ConvexShape shape_of(const Scene& scene, const Part& part) {
    if (const std::optional<Triangle> triangle = scene.triangle({part.body, part.triangle.value_or(0)})) {
        return *triangle;
    }
    return std::get<ConvexShape>(scene.internals().slots[part.body].world);
}

/// A part as a query with a shape meets it. To such a query, a whole hull is one part.
struct Obstacle {
    Part part;
    ConvexShape shape;
    Aabb box;

    [[nodiscard]] bool is(const Part& other) const {
        return std::holds_alternative<PlacedHull>(shape) ? other.body == part.body : other == part;
    }
};

Obstacle obstacle_of(const Scene& scene, const Part& part) {
    if (const auto* hull =
            std::get_if<PlacedHull>(std::get_if<ConvexShape>(&scene.internals().slots[part.body].world))) {
        return {part, *hull, scene.bounds(part.body)};
    }
    const ConvexShape shape = shape_of(scene, part);
    return {part, shape, bounds(shape)};
}

/// After moving this far in any direction, the core is past the box.
double distance_past(const SegmentD& core, const Aabb& box) {
    return glm::distance(core.a, DVec3(box.center())) + glm::length(DVec3(box.size())) + glm::distance(core.a, core.b);
}

/// A segment that starts in the core, and is at least as long as the distance from there to any point of the core.
SegmentD spine_of(const SegmentD& core) { return core; }
SegmentD spine_of(const ConvexD& core) {
    const auto [center, half_size] = box_around(core);
    return {center, center + half_size};
}

/// The least gap while `core` moves along the unit `direction` for `length`. The distance to a convex shape is convex
/// along a line, so bisecting on its slope finds it.
Separation nearest_pass(const auto& core, const DVec3& direction, double length, const ConvexShape& obstacle,
                        const Aabb& box) {
    const auto gap_after = [&](double travel) {
        return std::visit([&](const auto& kind) { return separation(core.moved(direction * travel), to_double(kind)); },
                          obstacle);
    };
    double near = 0;
    double far = std::min(length, distance_past(spine_of(core), box));
    for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
        const double middle = (near + far) / 2;
        (glm::dot(gap_after(middle).normal, direction) < 0 ? near : far) = middle;
    }
    return gap_after(near);
}

Verdict passes(const Separation& pass, double radius) {
    return {Reason::passes_beside, static_cast<float>(std::max(pass.distance - radius, 0.0)), pass.point, pass.feature};
}

/// For a part that is reached at `distance`, when the scene's own answer is at `best_distance`.
Verdict lost_to(const Part& winner, float best_distance, float distance, Vec3 point) {
    return {Reason::another_won, std::max(distance - best_distance, 0.0F), point, {}, winner};
}

CastResult cast_alone(const auto& cast, const ConvexShape& obstacle) {
    return std::visit([&](const auto& kind) { return cast_against(cast, to_double(kind), silent); }, obstacle);
}

Verdict explain_sweep(const auto& cast, const ConvexShape& obstacle, const Aabb& box,
                      const std::optional<SweepHit>& best) {
    const float length = glm::length(Vec3(cast.motion));
    const CastResult alone = cast_alone(cast, obstacle);
    if (alone.impact && best && (alone.impact->is_blocking || best->fraction <= alone.impact->fraction)) {
        return lost_to(*best, best->fraction * length, static_cast<float>(alone.impact->fraction) * length,
                       alone.impact->separation.point);
    }
    const DVec3 direction = unit_or(cast.motion, DVec3(0));
    const Separation pass = nearest_pass(cast.core, direction, length, obstacle, box);
    if (alone.impact || alone.starts_resting) {
        return {Reason::moves_along, 0, pass.point};
    }
    const Vec3 start = spine_of(cast.core).a;
    const float onwards = std::max(2 * (glm::distance(start, box.center()) + glm::length(box.size())),
                                   static_cast<float>(distance_past(spine_of(cast.core), box)));
    if (const std::optional<Impact> later =
            cast_alone(make_cast(cast.core, cast.radius, Vec3(direction) * onwards), obstacle).impact) {
        return {Reason::beyond_end, static_cast<float>(later->fraction) * onwards - length, later->separation.point};
    }
    return passes(pass, cast.radius);
}

/// The signed distance between the two surfaces.
Separation gap_to(const ConvexShape& shape, const ConvexShape& obstacle) {
    return with_core(shape, [&](const auto& core, double radius) {
        Separation gap =
            std::visit([&](const auto& kind) { return exact_separation(core, to_double(kind), silent); }, obstacle);
        gap.distance -= radius;
        return gap;
    });
}

} // namespace

Verdict why_not_hit(const Scene& scene, const Ray& ray, const Part& part, const Filter& filter, Sides sides) {
    if (const std::optional<Verdict> hidden = untested(scene, part, filter, ray)) {
        return *hidden;
    }
    const std::optional<RayHit> best = scene.raycast(ray, filter, sides);
    if (best && static_cast<const Part&>(*best) == part) {
        return {Reason::is_the_answer, best->distance, best->point};
    }
    const ConvexShape shape = shape_of(scene, part);
    const auto* triangle = std::get_if<Triangle>(&shape);
    if (const std::optional<RayHit> ahead = intersect(Ray{ray.origin, ray.direction}, shape)) {
        if (triangle != nullptr && !intersect(Ray{ray.origin, ray.direction}, *triangle, sides)) {
            return {Reason::back_face, ahead->distance, ahead->point};
        }
        return best && ahead->distance <= ray.max_distance
                   ? lost_to(*best, best->distance, ahead->distance, ahead->point)
                   : Verdict{Reason::beyond_end, std::max(ahead->distance - ray.max_distance, 0.0F), ahead->point};
    }
    if (const std::optional<RayHit> behind = intersect(Ray{ray.origin, -ray.direction}, shape)) {
        return {Reason::behind_start, behind->distance, behind->point};
    }
    const Separation pass = nearest_pass(SegmentD{ray.origin, ray.origin}, unit_or(DVec3(ray.direction), DVec3(0)),
                                         ray.max_distance, shape, bounds(shape));
    if (triangle != nullptr && glm::dot(triangle->area_normal(), DVec3(ray.direction)) == 0 &&
        pass.distance <= tolerance::rounding * max_abs(pass.point)) {
        return {Reason::edge_on, 0, pass.point};
    }
    return passes(pass, 0);
}

Verdict why_not_touched(const Scene& scene, const ConvexShape& moving, Vec3 motion, const Part& part,
                        const Filter& filter) {
    if (const std::optional<Verdict> hidden = untested(scene, part, filter, moving, motion)) {
        return *hidden;
    }
    const Obstacle obstacle = obstacle_of(scene, part);
    const std::optional<SweepHit> best = scene.sweep(moving, motion, filter);
    if (best && obstacle.is(*best)) {
        return {Reason::is_the_answer, best->fraction * glm::length(motion), best->point};
    }
    return with_core(moving, [&](const auto& core, double radius) {
        return explain_sweep(make_cast(core, radius, motion), obstacle.shape, obstacle.box, best);
    });
}

Verdict why_not_overlapped(const Scene& scene, const ConvexShape& shape, const Part& part, const Filter& filter) {
    if (const std::optional<Verdict> hidden = untested(scene, part, filter, shape)) {
        return *hidden;
    }
    const Obstacle obstacle = obstacle_of(scene, part);
    Filter own_body = filter;
    own_body.accepts = [&](BodyId id) { return id == part.body; };
    const std::optional<Contact> best = scene.penetration(shape, own_body);
    if (best && obstacle.is(*best)) {
        return {Reason::is_the_answer, best->depth, best->point};
    }
    const Separation gap = gap_to(shape, obstacle.shape);
    const auto distance = static_cast<float>(gap.distance);
    if (best && distance <= 0) {
        return {Reason::shallower, std::max(best->depth + distance, 0.0F), gap.point, gap.feature, *best};
    }
    return {Reason::apart, distance, gap.point, gap.feature};
}

Verdict why_not_nearest(const Scene& scene, const ConvexShape& shape, const Part& part, const Filter& filter) {
    if (const std::optional<Verdict> hidden = untested(scene, part, filter, shape)) {
        return *hidden;
    }
    const Obstacle obstacle = obstacle_of(scene, part);
    const std::optional<ClosestPoints> best = scene.closest_points(shape, infinity, filter);
    const ClosestPoints own = as_closest_points(gap_to(shape, obstacle.shape), 0);
    return !best || obstacle.is(*best) ? Verdict{Reason::is_the_answer, own.distance, own.point}
                                       : lost_to(*best, best->distance, own.distance, own.point);
}

Verdict why_not_closest(const Scene& scene, Vec3 point, const Part& part, const Filter& filter) {
    if (const std::optional<Verdict> hidden = untested(scene, part, filter, point)) {
        return *hidden;
    }
    const std::optional<ClosestPoint> best = scene.closest_point(point, infinity, filter);
    const ClosestPoint own = closest_point(shape_of(scene, part), point);
    return !best || static_cast<const Part&>(*best) == part ? Verdict{Reason::is_the_answer, own.distance, own.point}
                                                            : lost_to(*best, best->distance, own.distance, own.point);
}

} // namespace pg
