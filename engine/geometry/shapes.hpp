#pragma once

#include "engine/geometry/math.hpp"

namespace pg {

/// `direction` may have any length; `max_distance` and hit distances are in world units regardless.
struct Ray {
    Vec3 origin{0};
    Vec3 direction = world_forward;
    float max_distance = infinity;

    [[nodiscard]] Vec3 at(float distance) const { return origin + unit_or(direction, Vec3(0)) * distance; }
};

struct Segment {
    Vec3 a{0};
    Vec3 b{0};
};

/// The ray from `a` that stops at `b`. It turns any ray test into a segment test.
[[nodiscard]] inline Ray ray_along(const Segment& segment) {
    const Vec3 direction = segment.b - segment.a;
    return {segment.a, direction, static_cast<float>(glm::length(DVec3(direction)))};
}

/// The front is the side from which a, b, c run counter-clockwise.
struct Triangle {
    Vec3 a{0};
    Vec3 b{0};
    Vec3 c{0};

    /// The front's normal, with a length of twice the area.
    [[nodiscard]] DVec3 area_normal() const { return glm::cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a)); }
    /// The front's unit normal; up if there is no area.
    [[nodiscard]] Vec3 normal() const { return static_cast<Vec3>(unit_or(area_normal(), DVec3(world_up))); }
    [[nodiscard]] double area() const { return glm::length(area_normal()) / 2; }
    [[nodiscard]] Vec3 center() const { return (a + b + c) / 3.0F; }
};

struct Sphere {
    Vec3 center{0};
    float radius = 0;
};

/// An axis-aligned box. The default one is empty: it holds and overlaps nothing, and grows to whatever is added.
struct Aabb {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    [[nodiscard]] static Aabb around(Vec3 center, Vec3 half_size) { return {center - half_size, center + half_size}; }

    /// Also true of a box with a NaN in it.
    [[nodiscard]] bool empty() const {
        const bool is_ordered = min.x <= max.x && min.y <= max.y && min.z <= max.z;
        return !is_ordered;
    }
    [[nodiscard]] Vec3 center() const { return min * 0.5F + max * 0.5F; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] Aabb expanded(float margin) const { return {min - margin, max + margin}; }
    /// The part of it that is within `limit`.
    [[nodiscard]] Aabb clipped(const Aabb& limit) const { return {glm::max(min, limit.min), glm::min(max, limit.max)}; }
    [[nodiscard]] float half_area() const {
        const Vec3 s = size();
        return s.x * s.y + s.y * s.z + s.z * s.x;
    }
    /// Bits 0, 1 and 2 of `index` choose the high side in x, y and z.
    [[nodiscard]] Vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }

    void add(Vec3 point) { add(Aabb{point, point}); }
    void add(const Aabb& box) {
        min = {std::min(min.x, box.min.x), std::min(min.y, box.min.y), std::min(min.z, box.min.z)};
        max = {std::max(max.x, box.max.x), std::max(max.y, box.max.y), std::max(max.z, box.max.z)};
    }

    bool operator==(const Aabb&) const = default;
};

struct OrientedBox {
    Vec3 center{0};
    Vec3 half_size{0};
    Quat rotation = no_rotation;
};

/// Flat caps at `a` and `b`.
struct Cylinder {
    Vec3 a{0};
    Vec3 b{0};
    float radius = 0;
};

/// All points within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec3 a{0};
    Vec3 b{0};
    float radius = 0;
};

/// A capsule given by its centre. Use it for one that moves, since moving a `Capsule` rounds its two ends differently.
struct CenteredCapsule {
    Vec3 center{0};
    Vec3 half_axis{0};
    float radius = 0;

    [[nodiscard]] Capsule capsule() const { return {center - half_axis, center + half_axis, radius}; }
};

// A query hits nothing unless its input is finite.

/// Its `max_distance` may be infinite.
[[nodiscard]] inline bool is_finite(const Ray& ray) {
    return are_finite(ray.origin, ray.direction) && !std::isnan(ray.max_distance);
}
[[nodiscard]] inline bool is_finite(const Triangle& triangle) { return are_finite(triangle.a, triangle.b, triangle.c); }
[[nodiscard]] inline bool is_finite(const Sphere& sphere) {
    return is_finite(sphere.center) && std::isfinite(sphere.radius);
}
[[nodiscard]] inline bool is_finite(const Aabb& box) { return are_finite(box.min, box.max); }
[[nodiscard]] inline bool is_finite(const OrientedBox& box) {
    return are_finite(box.center, box.half_size, box.rotation);
}
[[nodiscard]] inline bool is_finite(const Capsule& capsule) {
    return are_finite(capsule.a, capsule.b) && std::isfinite(capsule.radius);
}
[[nodiscard]] inline bool is_finite(const CenteredCapsule& capsule) { return is_finite(capsule.capsule()); }
[[nodiscard]] inline bool is_finite(const Cylinder& cylinder) {
    return is_finite(Capsule{cylinder.a, cylinder.b, cylinder.radius});
}

// A valid shape is finite, and has no negative size.

[[nodiscard]] inline bool is_size(float length) { return length >= 0 && length < infinity; }
[[nodiscard]] inline bool is_valid(const Triangle& triangle) { return is_finite(triangle); }
[[nodiscard]] inline bool is_valid(const Sphere& sphere) { return is_finite(sphere.center) && is_size(sphere.radius); }
[[nodiscard]] inline bool is_valid(const Aabb& box) { return box.empty() || is_finite(box); }
[[nodiscard]] inline bool is_valid(const OrientedBox& box) {
    return is_finite(box.center) && is_size(box.half_size.x) && is_size(box.half_size.y) && is_size(box.half_size.z) &&
           is_finite(box.rotation);
}
[[nodiscard]] inline bool is_valid(const Capsule& capsule) {
    return is_finite(capsule.a) && is_finite(capsule.b) && is_size(capsule.radius);
}
[[nodiscard]] inline bool is_valid(const CenteredCapsule& capsule) { return is_valid(capsule.capsule()); }
[[nodiscard]] inline bool is_valid(const Cylinder& cylinder) {
    return is_valid(Capsule{cylinder.a, cylinder.b, cylinder.radius});
}

} // namespace pg
