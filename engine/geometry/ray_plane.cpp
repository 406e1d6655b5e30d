#include "engine/geometry/detail/ray.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_plane(const Ray& source, const Plane& plane, auto& trace) {
    const RayD ray(source);
    if (ray.speed == 0) {
        return reject(trace, GeometryStep::ray_no_direction, 0);
    }
    const DVec3 normal = plane.normal;
    const double height = glm::dot(normal, ray.origin - DVec3(plane.point));
    const double climb = glm::dot(normal, ray.direction);
    note(trace, GeometryStep::plane_height, height, ray.origin - normal * height,
         Segment{ray.origin, ray.origin - normal * height});
    note(trace, GeometryStep::plane_climb, climb / ray.speed, {}, Segment{ray.origin, ray.at(1 / ray.speed)});
    if (climb == 0 && height != 0) {
        return reject(trace, GeometryStep::plane_parallel, std::abs(height));
    }
    return ray.hit_at(height == 0 ? 0 : -height / climb, climb > 0 ? -normal : normal, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Plane& plane, Trace* trace) {
    if (!are_finite(ray, plane)) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return ray_plane(ray, plane, recorder); });
}

} // namespace pg
