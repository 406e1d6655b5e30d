#pragma once

#include "engine/geometry/mesh.hpp"
#include "engine/geometry/tolerances.hpp"

namespace pg {

/// Scales, then rotates, then moves. A negative component of `scale` mirrors, and one of 0 flattens.
struct Transform {
    Vec3 position{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};

    [[nodiscard]] Vec3 to_world(Vec3 point) const { return position + rotation * (scale * point); }
    [[nodiscard]] Vec3 to_local(Vec3 point) const {
        return (glm::conjugate(rotation) * (point - position)) / invertible_scale();
    }
    [[nodiscard]] Mat4 matrix() const;
    /// -1 on each axis that it mirrors, and otherwise 1.
    [[nodiscard]] Vec3 scale_signs() const {
        return {scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1};
    }
    /// The scale, with a flat axis given just enough thickness to divide by.
    [[nodiscard]] Vec3 invertible_scale() const {
        return scale_signs() * glm::max(magnitudes(scale), tolerance::min_scale);
    }
    [[nodiscard]] bool scales_equally() const { return magnitudes(scale) == Vec3(std::abs(scale.x)); }

    bool operator==(const Transform&) const = default;
};

[[nodiscard]] inline bool is_finite(const Transform& transform) {
    return are_finite(transform.position, transform.rotation, transform.scale);
}

/// `child` and then `parent`. It is exact unless the parent's unequal scale would shear a rotated child.
[[nodiscard]] Transform operator*(const Transform& parent, const Transform& child);

/// Unlike glm::mix, it returns exactly `from` when the two are equal.
[[nodiscard]] inline Vec3 interpolate(Vec3 from, Vec3 to, float fraction) { return from + (to - from) * fraction; }

/// A part that is the same in both is returned exactly, so that a body at rest does not shimmer when it is drawn.
[[nodiscard]] Transform interpolate(const Transform& from, const Transform& to, float fraction);

/// A transform and its inverse in double precision, worked out once for many queries.
class Placement {
public:
    Placement() = default;
    explicit Placement(const Transform& transform);

    [[nodiscard]] DVec3 to_world(const DVec3& point) const { return position_ + to_world_ * point; }
    [[nodiscard]] DVec3 to_local(const DVec3& point) const { return to_local_ * (point - position_); }
    [[nodiscard]] DVec3 direction_to_world(const DVec3& direction) const { return to_world_ * direction; }
    [[nodiscard]] DVec3 direction_to_local(const DVec3& direction) const { return to_local_ * direction; }
    /// By the inverse transpose, which keeps a normal at right angles under unequal scale.
    [[nodiscard]] DVec3 normal_to_world(const DVec3& normal) const { return glm::normalize(normal * to_local_); }
    /// A mirror swaps corners b and c, so that the front stays the front.
    [[nodiscard]] Triangle to_world(const Triangle& triangle) const;
    /// The same, without rounding to float.
    [[nodiscard]] std::array<DVec3, 3> corners_to_world(const Triangle& triangle) const {
        return {to_world(DVec3(triangle.a)), to_world(DVec3(mirrors_ ? triangle.c : triangle.b)),
                to_world(DVec3(mirrors_ ? triangle.b : triangle.c))};
    }
    [[nodiscard]] bool is_finite() const {
        return pg::is_finite(Vec3(position_ + to_world_[0] + to_world_[1] + to_world_[2]));
    }
    [[nodiscard]] bool mirrors() const { return mirrors_; }
    /// Whether it is a pure translation.
    [[nodiscard]] bool only_moves() const { return only_moves_; }
    [[nodiscard]] const DVec3& position() const { return position_; }
    /// The local axes in world space, with their scale.
    [[nodiscard]] const DMat3& axes() const { return to_world_; }

    /// How many local units one world unit spans at most, along each local axis.
    [[nodiscard]] const DVec3& local_per_world() const { return local_per_world_; }

private:
    DVec3 position_{0};
    DMat3 to_world_{1};
    DMat3 to_local_{1};
    DVec3 local_per_world_{1};
    bool mirrors_ = false;
    bool only_moves_ = true;
};

/// A shape in world space. Spheres, cylinders and capsules cannot stretch, so their radius takes the largest scale.
[[nodiscard]] Triangle transformed(const Triangle& triangle, const Transform& transform);
[[nodiscard]] Sphere transformed(const Sphere& sphere, const Transform& transform);
[[nodiscard]] Cylinder transformed(const Cylinder& cylinder, const Transform& transform);
[[nodiscard]] Capsule transformed(const Capsule& capsule, const Transform& transform);
[[nodiscard]] OrientedBox transformed(const Aabb& box, const Transform& transform);

/// Adds a placed copy of `part` to a mesh. A mirrored copy is rewound, so that its fronts stay fronts.
void append(Mesh& mesh, const Mesh& part, const Transform& transform = {});

} // namespace pg
