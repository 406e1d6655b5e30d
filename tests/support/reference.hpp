#pragma once

#include "engine/geometry/mesh.hpp"

#include <optional>

// Slow answers in double precision that share no method with the engine. Each shape is only a distance function, and
// every query is a numerical search on it.

namespace pg::reference {

inline double distance_to_segment(const DVec3& a, const DVec3& b, const DVec3& p) {
    const double whole = glm::dot(b - a, b - a);
    return glm::distance(p, glm::mix(a, b, whole > 0 ? std::clamp(glm::dot(p - a, b - a) / whole, 0.0, 1.0) : 0.0));
}

/// Solves for the two edge coordinates of the nearest point of the plane.
inline double distance(const Triangle& triangle, const DVec3& p) {
    const DVec3 a = triangle.a;
    const DVec3 u = DVec3(triangle.b) - a;
    const DVec3 v = DVec3(triangle.c) - a;
    double best = std::min(
        {distance_to_segment(a, a + u, p), distance_to_segment(a, a + v, p), distance_to_segment(a + u, a + v, p)});
    const DVec3 upright = glm::dot(u, u) > 0 ? v - u * (glm::dot(u, v) / glm::dot(u, u)) : DVec3(0);
    if (glm::dot(upright, upright) > 0) {
        const double t = glm::dot(p - a, upright) / glm::dot(upright, upright);
        const double s = glm::dot(p - a - v * t, u) / glm::dot(u, u);
        if (s >= 0 && t >= 0 && s + t <= 1) {
            best = std::min(best, glm::distance(p, a + u * s + v * t));
        }
    }
    return best;
}

// Solids are negative inside.

inline double distance(const Sphere& sphere, const DVec3& p) {
    return glm::distance(p, DVec3(sphere.center)) - sphere.radius;
}
inline double distance(const Capsule& capsule, const DVec3& p) {
    return distance_to_segment(capsule.a, capsule.b, p) - capsule.radius;
}

inline double distance_from_excess(const DVec3& excess) {
    return glm::length(glm::max(excess, 0.0)) + std::min(std::max({excess.x, excess.y, excess.z}), 0.0);
}

inline double distance(const Aabb& box, const DVec3& p) {
    return distance_from_excess(glm::max(DVec3(box.min) - p, p - DVec3(box.max)));
}

inline double distance(const OrientedBox& box, const DVec3& p) {
    const DVec3 local = glm::inverse(glm::normalize(glm::dquat(box.rotation))) * (p - DVec3(box.center));
    return distance_from_excess(glm::abs(local) - DVec3(box.half_size));
}

inline double distance(const Cylinder& cylinder, const DVec3& p) {
    const DVec3 axis = DVec3(cylinder.b) - DVec3(cylinder.a);
    const DVec3 offset = p - (DVec3(cylinder.a) + axis * 0.5);
    const double along = glm::dot(offset, glm::normalize(axis));
    return distance_from_excess({glm::length(offset - glm::normalize(axis) * along) - cylinder.radius,
                                 std::abs(along) - glm::length(axis) / 2, -1e300});
}

struct Minimum {
    double at;
    double value;
};

/// Golden-section search on a convex function.
Minimum minimise(auto function, double low, double high, int steps = 60) {
    constexpr double ratio = std::numbers::phi - 1;
    Minimum left{high - ratio * (high - low), 0};
    Minimum right{low + ratio * (high - low), 0};
    left.value = function(left.at);
    right.value = function(right.at);
    for (int step = 0; step < steps; ++step) {
        if (left.value <= right.value) {
            high = right.at;
            right = left;
            left.at = high - ratio * (high - low);
            left.value = function(left.at);
        } else {
            low = left.at;
            left = right;
            right.at = low + ratio * (high - low);
            right.value = function(right.at);
        }
    }
    return left;
}

/// From the surface of a capsule, moved by `offset`, to a shape. Negative if they overlap.
double clearance(const auto& shape, const Capsule& capsule, const DVec3& offset = DVec3(0)) {
    const auto along = [&](double s) {
        return distance(shape, glm::mix(DVec3(capsule.a), DVec3(capsule.b), s) + offset);
    };
    return (capsule.a == capsule.b ? along(0) : minimise(along, 0, 1, 45).value) - capsule.radius;
}

struct Passage {
    double least;                ///< The least value over the whole range.
    std::optional<double> first; ///< Where it first comes down to zero.
};

/// Follows a convex distance from 0 to `end`.
Passage follow(auto distance_at, double end) {
    const Minimum lowest = minimise(distance_at, 0, end);
    if (lowest.value > 0) {
        return {lowest.value, std::nullopt};
    }
    double outside = 0;
    double inside = lowest.at;
    for (int step = 0; step < 50; ++step) {
        const double middle = (outside + inside) / 2;
        (distance_at(middle) > 0 ? outside : inside) = middle;
    }
    return {lowest.value, inside};
}

/// How many times the mesh winds round the point, from the solid angles of its triangles.
inline double winding_number(const Mesh& mesh, const DVec3& p) {
    double total = 0;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const Triangle triangle = mesh.triangle(id);
        const DVec3 a = glm::normalize(DVec3(triangle.a) - p);
        const DVec3 b = glm::normalize(DVec3(triangle.b) - p);
        const DVec3 c = glm::normalize(DVec3(triangle.c) - p);
        total += 2 * std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return total / (4 * std::numbers::pi);
}

} // namespace pg::reference
