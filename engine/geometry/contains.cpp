#include "engine/geometry/contains.hpp"
#include "engine/geometry/events.hpp"

namespace pg {
namespace {

bool in_or_on(const auto& solid, Vec3 point) {
    const ClosestPoint closest = closest_point(solid, point);
    return closest.inside || closest.distance == 0;
}

/// Records the outcome of a test, with the distance to the surface, and returns it.
bool traced(bool inside, const auto& solid, Vec3 point, Trace* trace) {
    if (!are_finite(solid, point)) {
        return false;
    }
    if (trace != nullptr) {
        const ClosestPoint closest = closest_point(solid, point);
        detail::record_step(*trace, inside ? GeometryEvent::Kind::accepted : GeometryEvent::Kind::rejected,
                            inside ? GeometryStep::point_inside : GeometryStep::point_outside, closest.distance,
                            closest.point, Segment{point, closest.point});
    }
    return inside;
}

bool point_room(const Room& room, Vec3 point, auto& trace) {
    const Vec3 free = glm::min(point - room.space.min, room.space.max - point);
    for (int axis = 0; axis < 3; ++axis) {
        detail::note(trace, {GeometryStep::room_axis, axis}, free[axis], {},
                     AxisIntervals{
                         glm::mat3(1)[axis], {room.space.min[axis], room.space.max[axis]}, {point[axis], point[axis]}});
    }
    const float least = std::min({free.x, free.y, free.z});
    if (least > 0) {
        detail::reject(trace, GeometryStep::room_clear, least, point);
        return false;
    }
    detail::accept(trace, GeometryStep::room_touched, -least, point);
    return true;
}

} // namespace

bool contains(const Sphere& sphere, Vec3 point, Trace* trace) {
    return traced(length_squared(DVec3(point) - DVec3(sphere.center)) <= squared<double>(sphere.radius), sphere, point,
                  trace);
}

bool contains(const Aabb& box, Vec3 point, Trace* trace) {
    return !box.empty() && traced(glm::clamp(point, box.min, box.max) == point, box, point, trace);
}

bool contains(const OrientedBox& box, Vec3 point, Trace* trace) {
    return traced(in_or_on(box, point), box, point, trace);
}

bool contains(const Cylinder& cylinder, Vec3 point, Trace* trace) {
    return traced(in_or_on(cylinder, point), cylinder, point, trace);
}

bool contains(const Capsule& capsule, Vec3 point, Trace* trace) {
    return traced(in_or_on(capsule, point), capsule, point, trace);
}

bool touches_walls(const Room& room, Vec3 point, Trace* trace) {
    return is_finite(point) &&
           detail::with_recorder(trace, [&](auto& recorder) { return point_room(room, point, recorder); });
}

} // namespace pg
