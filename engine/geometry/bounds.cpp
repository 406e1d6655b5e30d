#include "engine/geometry/bounds.hpp"

#include "engine/geometry/tolerances.hpp"

namespace pg {
namespace {

void for_each_corner(const Mesh& mesh, const Transform& transform, auto visit) {
    const Placement placement(transform);
    const bool in_place = transform == Transform{};
    for (const TriangleCorners& corners : mesh.triangles) {
        for (const std::uint32_t vertex : corners) {
            const DVec3 local = mesh.vertices[vertex];
            visit(in_place ? local : placement.to_world(local));
        }
    }
}

} // namespace

Aabb bounds(const OrientedBox& box) {
    const glm::mat3 axes = rotation_matrix(box.rotation);
    const Vec3 half = box.half_size;
    return Aabb::around(box.center,
                        magnitudes(axes[0]) * half.x + magnitudes(axes[1]) * half.y + magnitudes(axes[2]) * half.z);
}

Aabb bounds(const Cylinder& cylinder) {
    const DVec3 axis = unit_or(DVec3(cylinder.b) - DVec3(cylinder.a), DVec3(world_up));
    const Vec3 rim = Vec3(glm::sqrt(glm::max(1.0 - axis * axis, 0.0))) * cylinder.radius;
    return {glm::min(cylinder.a, cylinder.b) - rim, glm::max(cylinder.a, cylinder.b) + rim};
}

Aabb bounds(const Capsule& capsule) {
    return Aabb{glm::min(capsule.a, capsule.b), glm::max(capsule.a, capsule.b)}.expanded(capsule.radius);
}

Aabb bounds(const Aabb& box, const Placement& placement) {
    if (box.empty()) {
        return {};
    }
    DVec3 low(0);
    DVec3 high(0);
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3& step = placement.axes()[axis];
        const DVec3 at_min = step * double{box.min[axis]};
        const DVec3 at_max = step * double{box.max[axis]};
        low += glm::min(at_min, at_max);
        high += glm::max(at_min, at_max);
    }
    return {placement.position() + low, placement.position() + high};
}

Aabb bounds(const Mesh& mesh, const Transform& transform) {
    Aabb box;
    for_each_corner(mesh, transform, [&](const DVec3& corner) { box.add(Vec3(corner)); });
    return box;
}

Sphere sphere_about(Vec3 center, const Mesh& mesh) {
    double farthest = 0;
    for_each_corner(
        mesh, {}, [&](const DVec3& corner) { farthest = std::max(farthest, length_squared(corner - DVec3(center))); });
    return {center, std::nextafter(static_cast<float>(std::sqrt(farthest)), infinity)};
}

Aabb padded(const Aabb& box) {
    if (box.empty()) {
        return box;
    }
    const Vec3 margin = tolerance::box_padding * max_abs(box.max * 0.5F - box.min * 0.5F) * 2 +
                        2 * tolerance::rounding * glm::max(magnitudes(box.min), magnitudes(box.max));
    return {box.min - margin, box.max + margin};
}

} // namespace pg
