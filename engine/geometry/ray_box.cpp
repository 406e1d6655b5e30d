#include "engine/core/assert.hpp"
#include "engine/geometry/detail/box.hpp"
#include "engine/geometry/detail/ray.hpp"

#include <array>

namespace pg {
namespace {

using namespace detail;

std::optional<RayHit> ray_box(const Ray& source, const BoxD& box, auto& trace) {
    const RayD ray(source);
    const DVec3 start = box.to_local(ray.origin);
    const DVec3 velocity = ray.direction * box.axes;

    Interval inside;
    DVec3 normal{0};
    for (int axis = 0; axis < 3; ++axis) {
        const Interval slab = within_slab(start[axis], velocity[axis], box.low[axis], box.high[axis]);
        const Slab figure{box.axes[axis], box.extent_along(axis), ray.extent_of(slab)};
        if (slab.empty()) {
            return reject(trace, {GeometryStep::box_beside_slab, axis},
                          std::max(box.low[axis] - start[axis], start[axis] - box.high[axis]), {}, figure);
        }
        ray.note_interval(trace, {GeometryStep::box_slab, axis}, slab, figure);
        if (slab.enter > inside.enter) {
            normal = velocity[axis] > 0 ? -box.axes[axis] : box.axes[axis];
        }
        inside = common(inside, slab);
    }
    if (inside.empty()) {
        return ray.reject_gap(trace, GeometryStep::box_slabs_apart, inside);
    }
    return ray.enter(inside, [&](const DVec3& /*point*/) { return normal; }, trace);
}

} // namespace

std::optional<RayHit> intersect(const Ray& ray, const Aabb& box, Trace* trace) {
    if (!are_finite(ray, box) || box.empty()) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return ray_box(ray, BoxD(box), recorder); });
}

std::optional<RayHit> intersect(const Ray& ray, const OrientedBox& box, Trace* trace) {
    if (!are_finite(ray, box)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(box), "the box is valid");
    return with_recorder(trace, [&](auto& recorder) { return ray_box(ray, BoxD(box), recorder); });
}

} // namespace pg
