#include "engine/collision/why_not.hpp"

#include "engine/spatial/detail/mesh_search.hpp"

namespace pg {
namespace {

using namespace detail;
using Reason = Verdict::Reason;

/// Calls `explain` with the part as a primitive in world space, unless the filter hides it.
Verdict explain_part(const Scene& scene, const Part& part, const Filter& filter, auto explain) {
    if ((scene.body(part.body).layers & filter.layers) == 0) {
        return {Reason::masked, 0, scene.bounds(part.body).center()};
    }
    return scene.with_shape(part.body, filter.search, [&]<class World>(const World& shape) -> Verdict {
        if constexpr (std::is_same_v<World, PlacedMesh>) {
            return explain(shape.triangle(part.triangle.value_or(0)));
        } else {
            return explain(shape);
        }
    });
}

template <class Shape>
Gap gap_to(const Core& core, const Shape& shape) {
    if constexpr (Obstacle<Shape>) {
        return gap(core, precise(shape));
    } else {
        const ClosestPoint closest = closest_point(shape, Vec3(core.a));
        return {closest.distance, closest.point, closest.normal, closest.feature};
    }
}

/// The least gap while `core` moves along the unit `direction` for `length`. The distance to a convex shape is convex
/// along a line, so bisecting on its slope finds it.
Gap nearest_pass(const Core& core, const DVec3& direction, double length, const auto& shape) {
    const Aabb box = bounds(shape);
    double near = 0;
    double far = std::min(length, glm::distance(core.a, DVec3(box.center())) + glm::length(DVec3(box.size())) +
                                      glm::distance(core.a, core.b));
    for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
        const double middle = (near + far) / 2;
        (glm::dot(gap_to(core.moved(direction * middle), shape).normal, direction) < 0 ? near : far) = middle;
    }
    return gap_to(core.moved(direction * near), shape);
}

Verdict passes(const Gap& pass, double radius) {
    return {Reason::passes_beside, static_cast<float>(std::max(pass.distance - radius, 0.0)), pass.point, pass.feature};
}

/// For a part that is reached at `distance`, when the scene's own answer is at `best_distance`.
Verdict lost_to(const Part& winner, float best_distance, float distance, Vec3 point) {
    return {Reason::another_won, std::max(distance - best_distance, 0.0F), point, {}, winner};
}

} // namespace

Verdict why_not_hit(const Scene& scene, const Ray& ray, const Part& part, const Filter& filter) {
    const std::optional<SceneRayHit> best = scene.raycast(ray, filter);
    return explain_part(scene, part, filter, [&]<class Shape>(const Shape& shape) -> Verdict {
        if (best && static_cast<const Part&>(*best) == part) {
            return {Reason::is_the_answer, best->distance, best->point};
        }
        if (const std::optional<RayHit> ahead = intersect(Ray{ray.origin, ray.direction}, shape)) {
            return best && ahead->distance <= ray.max_distance
                       ? lost_to(*best, best->distance, ahead->distance, ahead->point)
                       : Verdict{Reason::beyond_end, std::max(ahead->distance - ray.max_distance, 0.0F), ahead->point};
        }
        if (const std::optional<RayHit> behind = intersect(Ray{ray.origin, -ray.direction}, shape)) {
            return {Reason::behind_start, behind->distance, behind->point};
        }
        const Gap pass =
            nearest_pass({ray.origin, ray.origin}, unit_or(DVec3(ray.direction), DVec3(0)), ray.max_distance, shape);
        if constexpr (std::is_same_v<Shape, Triangle>) {
            if (glm::dot(shape.area_normal(), DVec3(ray.direction)) == 0 &&
                pass.distance <= tolerance::rounding * max_abs(pass.point)) {
                return {Reason::edge_on, 0, pass.point};
            }
        }
        return passes(pass, 0);
    });
}

Verdict why_not_touched(const Scene& scene, const Capsule& moving, Vec3 motion, const Part& part,
                        const Filter& filter) {
    const std::optional<SceneSweepHit> best = scene.sweep(moving, motion, filter);
    const float length = glm::length(motion);
    return explain_part(scene, part, filter, [&]<class Shape>(const Shape& shape) -> Verdict {
        if constexpr (Obstacle<Shape>) {
            if (best && static_cast<const Part&>(*best) == part) {
                return {Reason::is_the_answer, best->fraction * length, best->point};
            }
            const Mover mover(moving, motion);
            const Approach alone = approach(mover, precise(shape), silent);
            if (alone.touch && best && (alone.touch->presses || best->fraction <= alone.touch->fraction)) {
                return lost_to(*best, best->fraction * length, static_cast<float>(alone.touch->fraction) * length,
                               alone.touch->gap.point);
            }
            const DVec3 direction = unit_or(DVec3(motion), DVec3(0));
            const Gap pass = nearest_pass(mover.core, direction, length, shape);
            if (alone.touch || alone.rests) {
                return {Reason::moves_along, 0, pass.point};
            }
            const float onwards =
                2 * (glm::distance(moving.a, bounds(shape).center()) + glm::length(bounds(shape).size()));
            if (const std::optional<SweepHit> later = sweep(moving, Vec3(direction) * onwards, shape)) {
                return {Reason::beyond_end, later->fraction * onwards - length, later->point};
            }
            return passes(pass, moving.radius);
        } else {
            return {Reason::not_an_obstacle, 0, bounds(shape).center()};
        }
    });
}

Verdict why_not_closest(const Scene& scene, Vec3 point, const Part& part, const Filter& filter) {
    const std::optional<SceneClosestPoint> best = scene.closest_point(point, infinity, filter);
    return explain_part(scene, part, filter, [&](const auto& shape) -> Verdict {
        const ClosestPoint own = closest_point(shape, point);
        if (!best || static_cast<const Part&>(*best) == part) {
            return {Reason::is_the_answer, own.distance, own.point};
        }
        return lost_to(*best, best->distance, own.distance, own.point);
    });
}

} // namespace pg
