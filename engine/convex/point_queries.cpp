#include "engine/convex/detail/cast.hpp"
#include "engine/convex/detail/hull_view.hpp"
#include "engine/convex/queries.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/detail/ray.hpp"

// A ray or a point against any convex shape: in closed form, on a hull's surface, or else by GJK.

namespace pg {
namespace {

using namespace detail;

/// Casts a point along the ray.
std::optional<RayHit> gjk_raycast(const Ray& ray, const ConvexD& shape, auto& trace) {
    const SegmentD origin{ray.origin, ray.origin};
    if (ray.max_distance < 0 || cores_overlap(origin, shape)) {
        return RayD(ray).hit_at(0, RayD(ray).backwards(), trace);
    }
    const auto [center, half_size] = box_around(shape);
    const double length =
        std::min<double>(ray.max_distance, glm::distance(origin.a, center) + 2 * glm::length(half_size));
    const ConvexCast cast(origin, 0, unit_or(DVec3(ray.direction), DVec3(0)) * length, 0);
    const std::optional<Impact> impact =
        conservative_advancement(cast, shape, 1, Grazes::only_at_rest, pointer_to(trace)).impact;
    if (!impact) {
        return reject(trace, GeometryStep::ray_missed, 0);
    }
    const auto distance = static_cast<float>(impact->fraction * length);
    accept(trace, GeometryStep::ray_hit, distance, impact->separation.point);
    return RayHit{{}, distance, impact->separation.point, Vec3(impact->separation.normal) + 0.0F};
}

/// Calls `query` with the shape in a form that has that query as an overload of its own, or else calls `by_gjk`.
auto dispatch(const ConvexShape& shape, auto query, auto by_gjk) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (SupportMapped<Kind>) {
                return by_gjk(to_double(kind));
            } else if constexpr (std::is_same_v<Kind, PlacedHull>) {
                return query(HullView(kind.hull, Placement(kind.transform)));
            } else if constexpr (std::is_same_v<Kind, CenteredCapsule>) {
                return query(kind.capsule());
            } else {
                return query(kind);
            }
        },
        shape);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const ConvexShape& shape, Trace* trace) {
    if (!are_usable(shape) || !is_finite(ray)) {
        return std::nullopt;
    }
    return dispatch(
        shape,
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, Triangle>) {
                return intersect(ray, kind, Sides::both, trace);
            } else {
                return intersect(ray, kind, trace);
            }
        },
        [&](const ConvexD& convex) {
            return with_recorder(trace, [&](auto& recorder) { return gjk_raycast(ray, convex, recorder); });
        });
}

ClosestPoint closest_point(const ConvexShape& shape, Vec3 point, Trace* trace) {
    if (!are_usable(shape) || !is_finite(point)) {
        return no_closest_point;
    }
    return dispatch(
        shape,
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, HullView>) {
                return closest_point(kind, point, infinity, trace).value_or(ClosestPoint{});
            } else {
                return closest_point(kind, point, trace);
            }
        },
        [&](const ConvexD& convex) {
            return as_closest_point(with_recorder(
                trace, [&](auto& recorder) { return gjk_separation(SegmentD{point, point}, convex, recorder); }));
        });
}

bool contains(const ConvexShape& shape, Vec3 point, Trace* trace) {
    if (!are_usable(shape) || !is_finite(point)) {
        return false;
    }
    return dispatch(
        shape,
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, Triangle>) {
                return closest_point(kind, point).distance == 0;
            } else {
                return contains(kind, point, trace);
            }
        },
        [&](const ConvexD& convex) { return cores_overlap(SegmentD{point, point}, convex, trace); });
}

} // namespace pg
