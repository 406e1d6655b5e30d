#pragma once

#include "engine/geometry/mesh.hpp"
#include "engine/geometry/transform.hpp"

namespace pg {

[[nodiscard]] inline Aabb bounds(const Aabb& box) { return box; }
[[nodiscard]] inline Aabb bounds(const Sphere& sphere) { return Aabb::around(sphere.center, Vec3(sphere.radius)); }
[[nodiscard]] inline Aabb bounds(const Triangle& triangle) {
    Aabb box{triangle.a, triangle.a};
    box.add(triangle.b);
    box.add(triangle.c);
    return box;
}
[[nodiscard]] Aabb bounds(const OrientedBox& box);
[[nodiscard]] Aabb bounds(const Cylinder& cylinder);
[[nodiscard]] Aabb bounds(const Capsule& capsule);
/// The box around a placed box. An empty box stays empty.
[[nodiscard]] Aabb bounds(const Aabb& box, const Placement& placement);

/// The tight box of the vertices that triangles use, in local space or, given a transform, in world space.
[[nodiscard]] Aabb bounds(const Mesh& mesh, const Transform& transform = {});

/// The smallest sphere with this centre that holds every triangle.
[[nodiscard]] Sphere sphere_about(Vec3 center, const Mesh& mesh);

/// The box grown by `tolerance::box_padding`, for use as a filter ahead of an exact test. An empty box stays empty.
[[nodiscard]] Aabb padded(const Aabb& box);

} // namespace pg
