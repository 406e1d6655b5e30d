#include "engine/core/assert.hpp"
#include "engine/geometry/detail/ray.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_cylinder(const Ray& source, const Cylinder& cylinder, auto& trace) {
    const RayD ray(source);
    const DVec3 base = cylinder.a;
    const DVec3 span = DVec3(cylinder.b) - base;
    const DVec3 axis = span == DVec3(0) ? DVec3(world_up) : span;
    const DVec3 start = ray.origin - base;

    const Interval in_tube = within_tube(start, ray.direction, axis, cylinder.radius);
    if (in_tube.empty()) {
        const DVec3 sideways = across(ray.direction, axis);
        const DVec3 passing = across(across(start, axis), sideways);
        const DVec3 on_line = ray.at(sideways != DVec3(0) ? -glm::dot(start, sideways) / length_squared(sideways) : 0);
        return reject(trace, GeometryStep::cylinder_tube_missed, glm::length(passing) - cylinder.radius, {},
                      Segment{on_line - passing, on_line});
    }
    ray.note_interval(trace, GeometryStep::cylinder_tube, in_tube);

    const double climb = glm::dot(ray.direction, axis);
    const Interval between_caps = within_slab(glm::dot(start, axis), climb, 0, length_squared(span));
    const DVec3 normal = glm::normalize(axis);
    const Slab caps{normal, {glm::dot(base, normal), glm::dot(base + span, normal)}, ray.extent_of(between_caps)};
    if (between_caps.empty()) {
        return reject(trace, GeometryStep::cylinder_beside_caps, 0, {}, caps);
    }
    ray.note_interval(trace, GeometryStep::cylinder_caps, between_caps, caps);

    const Interval inside = common(in_tube, between_caps);
    if (inside.empty()) {
        return ray.reject_gap(trace, GeometryStep::cylinder_apart, inside);
    }
    const auto normal_at = [&](const DVec3& point) {
        return between_caps.enter >= in_tube.enter ? axis * -climb : across(point - base, axis);
    };
    return ray.enter(inside, normal_at, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Cylinder& cylinder, Trace* trace) {
    if (!are_finite(ray, cylinder)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(cylinder), "the cylinder is valid");
    return with_recorder(trace, [&](auto& recorder) { return ray_cylinder(ray, cylinder, recorder); });
}

} // namespace pg
