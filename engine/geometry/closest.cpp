#include "engine/geometry/closest.hpp"
#include "engine/core/assert.hpp"
#include "engine/geometry/detail/separation.hpp"

namespace pg {
namespace {

using namespace detail;

ClosestPoint closest_on(const auto& shape, Vec3 point, Trace* trace) {
    return with_recorder(trace, [&](auto& recorder) {
        const Separation found = separation(SegmentD{point, point}, shape, recorder);
        const ClosestPoint closest = as_closest_point(found);
        accept(recorder,
               {closest.inside ? GeometryStep::closest_inside : GeometryStep::closest_found, closest.feature.kind},
               closest.distance, closest.point, Segment{point, closest.point});
        return closest;
    });
}

ClosestPoint checked_closest_on(const auto& shape, Vec3 point, Trace* trace) {
    if (!are_finite(shape, point)) {
        return no_closest_point;
    }
    PG_ASSERT(is_valid(shape), "the shape is valid");
    return closest_on(to_double(shape), point, trace);
}

} // namespace

ClosestPoint closest_point(const Triangle& triangle, Vec3 point, Trace* trace) {
    return checked_closest_on(triangle, point, trace);
}

ClosestPoint closest_point(const Sphere& sphere, Vec3 point, Trace* trace) {
    return checked_closest_on(sphere, point, trace);
}

ClosestPoint closest_point(const Aabb& box, Vec3 point, Trace* trace) {
    PG_ASSERT(!is_finite(box) || !box.empty(), "the box is not inside out");
    return checked_closest_on(box, point, trace);
}

ClosestPoint closest_point(const OrientedBox& box, Vec3 point, Trace* trace) {
    return checked_closest_on(box, point, trace);
}

ClosestPoint closest_point(const Capsule& capsule, Vec3 point, Trace* trace) {
    return checked_closest_on(capsule, point, trace);
}

/// The plane through the axis and the point cuts the cylinder in a rectangle. So the test is that of a box with those
/// two sides, and a third that is infinite.
ClosestPoint closest_point(const Cylinder& cylinder, Vec3 point, Trace* trace) {
    if (!are_finite(cylinder, point)) {
        return no_closest_point;
    }
    PG_ASSERT(is_valid(cylinder), "the cylinder is valid");
    const DVec3 span = DVec3(cylinder.b) - DVec3(cylinder.a);
    const DVec3 axis = unit_or(span, DVec3(world_up));
    const DVec3 offset = DVec3(point) - DVec3(cylinder.a);
    const Vec3 on_axis = DVec3(point) - across(offset, axis);
    if (trace != nullptr) {
        note(*trace, GeometryStep::closest_on_axis, glm::distance(point, on_axis), on_axis, Segment{point, on_axis});
    }

    const DVec3 sideways = unit_or(glm::cross(axis, offset), any_perpendicular(axis));
    BoxD section(Aabb{{-cylinder.radius, 0, -infinity}, {cylinder.radius, 0, infinity}});
    section.high.y = glm::length(span);
    section.origin = cylinder.a;
    section.axes[0] = unit_or(glm::cross(sideways, axis), any_perpendicular(axis));
    section.axes[1] = axis;
    section.axes[2] = glm::cross(section.axes[0], axis);
    return closest_on(section, point, trace);
}

} // namespace pg
