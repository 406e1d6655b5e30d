#include "engine/geometry/detail/precise_ray.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_cylinder(const Ray& source, const Cylinder& cylinder, auto& trace) {
    const PreciseRay ray(source);
    const DVec3 base = cylinder.a;
    const DVec3 span = DVec3(cylinder.b) - base;
    const DVec3 axis = span == DVec3(0) ? DVec3(world_up) : span;
    const DVec3 start = ray.origin - base;

    const Interval in_tube = within_tube(start, ray.direction, axis, cylinder.radius);
    if (in_tube.empty()) {
        const double passing = glm::length(across(across(start, axis), across(ray.direction, axis)));
        return reject(trace, "The ray passes outside the endless tube, by", passing - cylinder.radius);
    }
    ray.note_interval(trace, "The line enters the endless tube at", "The line leaves the endless tube at", in_tube);

    const double climb = glm::dot(ray.direction, axis);
    const Interval between_caps = within_slab(glm::dot(start, axis), climb, 0, length_squared(span));
    if (between_caps.empty()) {
        return reject(trace, "The ray runs level with the caps, outside them. Its speed along the axis", 0);
    }
    ray.note_interval(trace, "The line passes the first cap's plane at", "The line passes the second cap's plane at",
                      between_caps);

    const Interval inside = common(in_tube, between_caps);
    if (inside.empty()) {
        return reject(trace, "It is never in the tube and between the caps at once. The stretches are apart by",
                      (inside.enter - inside.leave) * ray.speed);
    }
    const auto normal_at = [&](const DVec3& point) {
        return between_caps.enter >= in_tube.enter ? axis * -climb : across(point - base, axis);
    };
    return ray.enter(inside, normal_at, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Cylinder& cylinder) {
    return ray_cylinder(ray, cylinder, silent);
}

std::optional<RayHit> intersect(const Ray& ray, const Cylinder& cylinder, GeometryTrace& trace) {
    return ray_cylinder(ray, cylinder, trace);
}

} // namespace pg
