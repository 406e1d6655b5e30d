#pragma once

#include "engine/geometry/detail/precise_ray.hpp"

namespace pg::detail {

/// The watertight triangle test, set up once for many triangles.
///
/// Space is sheared so that the ray runs along an axis and looks like a point. Each corner is sheared on its own, so
/// triangles that share it agree on where it lands, and the signs of the edge functions are exact from there. The
/// mesh tree repeats the shear in vector form, bit for bit, which is why the engine is built without fused
/// multiply-add.
struct ShearedRay {
    PreciseRay ray;
    Vec3 origin;
    int z; ///< The axis along which the ray moves fastest; `x` and `y` are the other two.
    int x;
    int y;
    float shear_x;
    float shear_y;

    /// The ray must have a direction.
    explicit ShearedRay(const Ray& source)
        : ray(source), origin(source.origin), z(largest_axis(glm::abs(source.direction))), x(z == 2 ? 0 : z + 1),
          y(z == 0 ? 2 : z - 1), shear_x(source.direction[x] / source.direction[z]),
          shear_y(source.direction[y] / source.direction[z]) {}

    [[nodiscard]] DVec3 shear(const Vec3& corner) const {
        const float depth = corner[z] - origin[z];
        return {(corner[x] - origin[x]) - shear_x * depth, (corner[y] - origin[y]) - shear_y * depth,
                static_cast<double>(corner[z]) - origin[z]};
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
        const double depth = closing != 0
                                 ? glm::dot(normal, DVec3(triangle.a) - ray.origin) / closing * ray.direction[z]
                                 : glm::dot(edges, DVec3(a.z, b.z, c.z)) / total;
        const double t = std::clamp(depth, std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z})) / ray.direction[z];
        return ray.hit_at(t, closing > 0 ? -normal : normal, trace);
    }
};

} // namespace pg::detail
