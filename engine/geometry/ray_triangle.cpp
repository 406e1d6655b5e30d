#include "engine/geometry/detail/sheared_ray.hpp"

namespace pg {

std::optional<RayHit> intersect(const Ray& ray, const Triangle& triangle, Sides sides, Trace* trace) {
    if (!are_finite(ray, triangle)) {
        return std::nullopt;
    }
    return detail::with_recorder(trace, [&](auto& recorder) -> std::optional<RayHit> {
        if (ray.direction == Vec3(0)) {
            return detail::reject(recorder, GeometryStep::ray_no_direction, 0);
        }
        return detail::ShearedRay(ray).intersect(triangle, sides, recorder);
    });
}

} // namespace pg
