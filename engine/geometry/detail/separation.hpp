#pragma once

#include "engine/geometry/detail/box.hpp"
#include "engine/geometry/results.hpp"
#include "engine/geometry/tolerances.hpp"

#include <array>
#include <optional>

// A sphere or a capsule is a core, which is a point or a segment, grown by a radius. These give the signed distance
// from a core to each simple shape. Closest points, overlaps, sweeps and slides are all built on them.

namespace pg::detail {

/// A segment in double precision. As the core of a sphere, it has no length.
struct SegmentD {
    DVec3 a{0};
    DVec3 b{0};

    [[nodiscard]] Segment to_float() const { return {Vec3(a), Vec3(b)}; }
    [[nodiscard]] bool is_point() const { return a == b; }
    [[nodiscard]] SegmentD moved(const DVec3& by) const { return {a + by, b + by}; }

    bool operator==(const SegmentD&) const = default;
};

/// A triangle in double precision.
struct TriangleD {
    std::array<DVec3, 3> corners;
    DVec3 normal{0}; ///< Unit length, or zero if there is no area.

    TriangleD(const DVec3& a, const DVec3& b, const DVec3& c) : corners{a, b, c} {
        const DVec3 area_normal = glm::cross(b - a, c - a);
        const double twice_area = glm::length(area_normal);
        if (twice_area > tolerance::noise * std::max(length_squared(b - a), length_squared(c - a))) {
            normal = area_normal * (1 / twice_area);
        }
    }
    explicit TriangleD(const Triangle& triangle) : TriangleD(DVec3(triangle.a), DVec3(triangle.b), DVec3(triangle.c)) {}

    [[nodiscard]] Triangle to_float() const { return {Vec3(corners[0]), Vec3(corners[1]), Vec3(corners[2])}; }
    [[nodiscard]] bool has_area() const { return normal != DVec3(0); }
    [[nodiscard]] double height_of(const DVec3& point) const { return glm::dot(normal, point - corners[0]); }
    [[nodiscard]] SegmentD edge(std::size_t index) const { return {corners[index], corners[(index + 1) % 3]}; }
    /// Whether the point's projection on the plane is inside the triangle.
    [[nodiscard]] bool projects_inside(const DVec3& point) const {
        const auto inside = [&](const DVec3& from, const DVec3& to) {
            return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
        };
        return has_area() && inside(corners[0], corners[1]) && inside(corners[1], corners[2]) &&
               inside(corners[2], corners[0]);
    }
};

/// The signed distance from a shape to a core, and where it is measured.
struct Separation {
    double distance = 0; ///< Negative when the core is in the shape: how far it must move along `normal` to get out.
    DVec3 point{0};      ///< On the shape's surface.
    DVec3 normal{0};     ///< Unit length, from the shape towards the core.
    Feature feature{};
};

/// For a core that is a point.
[[nodiscard]] inline ClosestPoint as_closest_point(const Separation& found, const Part& part = {}) {
    return {part,         found.point,        static_cast<float>(std::abs(found.distance)),
            found.normal, found.distance < 0, found.feature};
}

[[nodiscard]] inline Separation nearer(const Separation& a, const Separation& b) {
    return b.distance < a.distance ? b : a;
}

/// The closest points of two segments. It takes no square root, so it is a cheap way to find the nearest of several
/// edges.
struct SegmentClosestPoints {
    double fraction; ///< Along the edge.
    DVec3 on_edge;
    DVec3 apart; ///< From there to the core.

    SegmentClosestPoints(const SegmentD& core, const SegmentD& edge);
    /// Pass the same two segments as to the constructor.
    [[nodiscard]] Separation separation(const SegmentD& core, const SegmentD& edge) const;
};

/// An end of `edge` is reported as corner 0 or 1.
[[nodiscard]] Separation separation(const SegmentD& core, const SegmentD& edge);
// These are defined for `Trace` and `const Silent`, and record the steps for a core that is a point.
template <class Recorder = const Silent>
[[nodiscard]] Separation separation(const SegmentD& core, const TriangleD& triangle, Recorder& trace = silent);
template <class Recorder = const Silent>
[[nodiscard]] Separation separation(const SegmentD& core, const BoxD& box, Recorder& trace = silent);
template <class Recorder = const Silent>
[[nodiscard]] Separation separation(const SegmentD& core, const Capsule& capsule, Recorder& trace = silent);

/// Each convex shape in the form that `separation` and `cast_against` take.
[[nodiscard]] inline TriangleD to_double(const Triangle& triangle) { return TriangleD(triangle); }
[[nodiscard]] inline BoxD to_double(const Aabb& box) { return BoxD(box); }
[[nodiscard]] inline BoxD to_double(const OrientedBox& box) { return BoxD(box); }
[[nodiscard]] inline Capsule to_double(const Sphere& sphere) { return {sphere.center, sphere.center, sphere.radius}; }
[[nodiscard]] inline Capsule to_double(const Capsule& capsule) { return capsule; }
[[nodiscard]] inline Capsule to_double(const CenteredCapsule& capsule) { return capsule.capsule(); }

} // namespace pg::detail
