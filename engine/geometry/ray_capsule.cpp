#include "engine/core/assert.hpp"
#include "engine/geometry/detail/ray.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_capsule(const Ray& source, const Capsule& capsule, auto& trace) {
    const RayD ray(source);
    const DVec3 base = capsule.a;
    const DVec3 axis = DVec3(capsule.b) - base;
    const double axis_squared = length_squared(axis);
    const DVec3 start = ray.origin - base;

    // The capsule is convex, so the intervals of its two end spheres and its cylinder join into one.
    Interval inside = never;
    const auto add_part = [&](StepId id, const Interval& part) {
        if (part.empty()) {
            reject(trace, id, forever);
        } else {
            ray.note_interval(trace, id, part);
            inside = {std::min(inside.enter, part.enter), std::max(inside.leave, part.leave)};
        }
    };
    add_part({GeometryStep::capsule_end, 0}, within_radius(start, ray.direction, capsule.radius));
    if (axis_squared > 0) {
        add_part({GeometryStep::capsule_end, 1}, within_radius(start - axis, ray.direction, capsule.radius));
        add_part(GeometryStep::capsule_side,
                 common(within_tube(start, ray.direction, axis, capsule.radius),
                        within_slab(glm::dot(start, axis), glm::dot(ray.direction, axis), 0, axis_squared)));
    }
    if (inside.empty()) {
        return reject(trace, GeometryStep::capsule_missed, capsule.radius);
    }
    const auto normal_at = [&](const DVec3& point) {
        const double along = axis_squared > 0 ? std::clamp(glm::dot(point - base, axis) / axis_squared, 0.0, 1.0) : 0;
        return point - base - axis * along;
    };
    return ray.enter(inside, normal_at, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Capsule& capsule, Trace* trace) {
    if (!are_finite(ray, capsule)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(capsule), "the capsule is valid");
    return with_recorder(trace, [&](auto& recorder) { return ray_capsule(ray, capsule, recorder); });
}

} // namespace pg
