#include "engine/geometry/closest.hpp"

#include "engine/geometry/detail/gap.hpp"

namespace pg {
namespace {

using namespace detail;

ClosestPoint as_closest(const Gap& gap) {
    return {gap.point, static_cast<float>(std::abs(gap.distance)), gap.normal, gap.distance < 0, gap.feature};
}

ClosestPoint closest_on(const auto& shape, Vec3 point) { return as_closest(gap(Core{point, point}, precise(shape))); }

} // namespace

ClosestPoint closest_point(const Triangle& triangle, Vec3 point) { return closest_on(triangle, point); }
ClosestPoint closest_point(const Sphere& sphere, Vec3 point) { return closest_on(sphere, point); }
ClosestPoint closest_point(const Aabb& box, Vec3 point) { return closest_on(box, point); }
ClosestPoint closest_point(const OrientedBox& box, Vec3 point) { return closest_on(box, point); }
ClosestPoint closest_point(const Capsule& capsule, Vec3 point) { return closest_on(capsule, point); }

ClosestPoint closest_point(const Cylinder& cylinder, Vec3 point) {
    // The plane through the axis and the point cuts the cylinder in a rectangle, so this is a box whose third side is
    // too long to matter.
    const DVec3 span = DVec3(cylinder.b) - DVec3(cylinder.a);
    const DVec3 axis = unit_or(span, DVec3(world_up));
    const DVec3 sideways = unit_or(glm::cross(axis, DVec3(point) - DVec3(cylinder.a)), any_perpendicular(axis));
    BoxFrame section(Aabb{{-cylinder.radius, 0, -infinity}, {cylinder.radius, 0, infinity}});
    section.high.y = glm::length(span);
    section.origin = cylinder.a;
    section.axes[0] = unit_or(glm::cross(sideways, axis), any_perpendicular(axis));
    section.axes[1] = axis;
    section.axes[2] = glm::cross(section.axes[0], axis);
    return as_closest(gap(Core{point, point}, section));
}

} // namespace pg
