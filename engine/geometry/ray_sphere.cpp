#include "engine/core/assert.hpp"
#include "engine/geometry/detail/ray.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_sphere(const Ray& source, const Sphere& sphere, auto& trace) {
    const RayD ray(source);
    const DVec3 center = sphere.center;
    const DVec3 passing = across(ray.origin - center, ray.direction);
    note(trace, GeometryStep::sphere_approach, glm::length(passing), center + passing,
         Segment{center, center + passing});
    const Interval inside = within_radius(ray.origin - center, ray.direction, sphere.radius);
    if (inside.empty()) {
        return reject(trace, GeometryStep::sphere_missed, glm::length(passing) - sphere.radius, {},
                      Segment{center + unit_or(passing, DVec3(0)) * double{sphere.radius}, center + passing});
    }
    ray.note_interval(trace, GeometryStep::sphere_chord, inside);
    return ray.enter(inside, [&](const DVec3& point) { return point - center; }, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Sphere& sphere, Trace* trace) {
    if (!are_finite(ray, sphere)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(sphere), "the sphere is valid");
    return with_recorder(trace, [&](auto& recorder) { return ray_sphere(ray, sphere, recorder); });
}

} // namespace pg
