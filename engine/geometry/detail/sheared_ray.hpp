#pragma once

#include "engine/geometry/detail/precise_ray.hpp"

#include <array>

namespace pg::detail {

/// The watertight triangle test, set up once for many triangles.
///
/// Space is sheared so that the ray runs along an axis and looks like a point. Each corner is sheared on its own, so
/// triangles that share it agree on where it lands, and the signs of the edge functions are exact from there. The
/// mesh tree repeats the shear in vector form, bit for bit, which is why the engine is built without fused
/// multiply-add.
struct ShearedRay {
    PreciseRay ray;
    int z; ///< The axis along which the ray moves fastest; `x` and `y` are the other two.
    int x;
    int y;
    Vec3 origin; ///< In that order of axes, as is `direction`.
    Vec3 direction;
    float shear_x;
    float shear_y;

    /// The ray must have a direction.
    explicit ShearedRay(const Ray& source)
        : ray(source), z(fastest_axis(glm::abs(source.direction))), x((z + 1) % 3), y((z + 2) % 3),
          origin(reordered(source.origin)), direction(reordered(source.direction)), shear_x(direction.x / direction.z),
          shear_y(direction.y / direction.z) {}

    // The axis differs from ray to ray, so these two avoid branches, which glm's own indexing does not.
    [[nodiscard]] static int fastest_axis(Vec3 speed) {
        const int z_wins = static_cast<int>(speed.z > std::max(speed.x, speed.y));
        return 2 * z_wins + (static_cast<int>(speed.y > speed.x) & (1 - z_wins));
    }
    [[nodiscard]] Vec3 reordered(const Vec3& v) const {
        const std::array components{v.x, v.y, v.z};
        return {components[x], components[y], components[z]};
    }

    [[nodiscard]] DVec3 shear(const Vec3& corner) const {
        const Vec3 turned = reordered(corner);
        const Vec3 offset = turned - origin;
        return {offset.x - shear_x * offset.z, offset.y - shear_y * offset.z, static_cast<double>(turned.z) - origin.z};
    }

    [[nodiscard]] std::optional<RayHit> intersect(const Triangle& triangle, Sides sides, auto& trace) const {
        const DVec3 a = shear(triangle.a);
        const DVec3 b = shear(triangle.b);
        const DVec3 c = shear(triangle.c);
        const DVec3 edges{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
        const double total = edges.x + edges.y + edges.z;
        if (total == 0) {
            return reject(trace, "The triangle is edge-on or has no area. Area seen along the ray", 0);
        }
        note(trace, "Weight of corner A", edges.x / total, triangle.a);
        note(trace, "Weight of corner B", edges.y / total, triangle.b);
        note(trace, "Weight of corner C", edges.z / total, triangle.c);
        if (std::min({edges.x, edges.y, edges.z}) < 0 && std::max({edges.x, edges.y, edges.z}) > 0) {
            return reject(trace, "The ray passes outside an edge, as one weight is negative",
                          std::min({edges.x / total, edges.y / total, edges.z / total}));
        }

        const DVec3 normal = triangle.area_normal();
        const double closing = glm::dot(normal, ray.direction);
        if (sides == Sides::front && closing >= 0) {
            return reject(trace, "The ray meets the back. Normal times direction", closing);
        }
        // The plane gives the precise depth. The corners bound it where a grazing ray would carry it off the triangle.
        const double depth = closing != 0 ? glm::dot(normal, DVec3(triangle.a) - ray.origin) / closing * direction.z
                                          : glm::dot(edges, DVec3(a.z, b.z, c.z)) / total;
        const double t = std::clamp(depth, std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z})) / direction.z;
        return ray.hit_at(t, closing > 0 ? -normal : normal, trace);
    }
};

} // namespace pg::detail
