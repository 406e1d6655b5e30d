#include "engine/geometry/transform.hpp"

namespace pg {
namespace {

/// Flattened, so that the compiler drops the inverse. Most shapes are centred, and then nothing needs turning.
[[gnu::flatten]] DVec3 placed_center(const DVec3& center, const Transform& transform) {
    return center == DVec3(0) ? DVec3(transform.position) : Placement(transform).to_world(center);
}

} // namespace

Mat4 Transform::matrix() const {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0), Vec4(position, 1)};
}

Transform operator*(const Transform& parent, const Transform& child) {
    // Seen in a mirror, the child's axis of rotation is reflected and its turn reversed.
    const Vec3 signs = parent.scale_signs();
    const Vec3 axis =
        Vec3(child.rotation.x, child.rotation.y, child.rotation.z) * signs * (signs.x * signs.y * signs.z);
    return {parent.to_world(child.position), parent.rotation * Quat(child.rotation.w, axis),
            parent.scale * child.scale};
}

Transform interpolate(const Transform& from, const Transform& to, float fraction) {
    // The slerp of a rotation with itself is off in its last bit, by an amount that changes with the fraction.
    const Quat rotation = from.rotation == to.rotation ? to.rotation : glm::slerp(from.rotation, to.rotation, fraction);
    return {interpolate(from.position, to.position, fraction), rotation, interpolate(from.scale, to.scale, fraction)};
}

Placement::Placement(const Transform& transform)
    : position_(transform.position), to_world_(rotation_matrix(transform.rotation)),
      mirrors_(((transform.scale.x < 0) != (transform.scale.y < 0)) != (transform.scale.z < 0)),
      only_moves_(transform.rotation == no_rotation && transform.scale == Vec3(1)) {
    if (transform.scale == Vec3(1)) { // The same result, without twelve divisions.
        to_local_ = glm::transpose(to_world_);
        return;
    }
    const DVec3 divisor = transform.invertible_scale();
    local_per_world_ = 1.0 / magnitudes(divisor);
    DMat3 inverse_transposed = to_world_;
    for (int axis = 0; axis < 3; ++axis) {
        to_world_[axis] *= static_cast<double>(transform.scale[axis]);
        inverse_transposed[axis] /= divisor[axis];
    }
    to_local_ = glm::transpose(inverse_transposed);
}

Triangle Placement::to_world(const Triangle& triangle) const {
    const auto [a, b, c] = corners_to_world(triangle);
    return {a, b, c};
}

Triangle transformed(const Triangle& triangle, const Transform& transform) {
    return Placement(transform).to_world(triangle);
}

Sphere transformed(const Sphere& sphere, const Transform& transform) {
    return {placed_center(sphere.center, transform), sphere.radius * max_abs(transform.scale)};
}

[[gnu::flatten]] Capsule transformed(const Capsule& capsule, const Transform& transform) {
    const Placement placement(transform);
    return {placement.to_world(DVec3(capsule.a)), placement.to_world(DVec3(capsule.b)),
            capsule.radius * max_abs(transform.scale)};
}

Cylinder transformed(const Cylinder& cylinder, const Transform& transform) {
    const Capsule same_axis = transformed(Capsule{cylinder.a, cylinder.b, cylinder.radius}, transform);
    return {same_axis.a, same_axis.b, same_axis.radius};
}

OrientedBox transformed(const Aabb& box, const Transform& transform) {
    return {placed_center((DVec3(box.min) + DVec3(box.max)) * 0.5, transform),
            box.size() * 0.5F * magnitudes(transform.scale), transform.rotation};
}

void append(Mesh& mesh, const Mesh& part, const Transform& transform) {
    const Placement placement(transform);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3 vertex : part.vertices) {
        mesh.vertices.emplace_back(placement.to_world(DVec3(vertex)));
    }
    for (const auto& [a, b, c] : part.triangles) {
        mesh.triangles.push_back(
            {first + a, first + (placement.mirrors() ? c : b), first + (placement.mirrors() ? b : c)});
    }
}

} // namespace pg
