#pragma once

#include "engine/geometry/detail/ray.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <array>

namespace pg::detail {

/// The watertight triangle test, set up once for many triangles. After Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection", JCGT 2(1), 2013.
///
/// Space is sheared so that the ray runs along an axis and looks like a point. Each corner is sheared on its own, so
/// triangles that share it agree on where it lands, and the signs of the edge functions are exact from there. The
/// mesh tree repeats the shear in vector form, bit for bit, which is why the engine is built without fused
/// multiply-add.
struct ShearedRay {
    static constexpr std::array next_axis{1, 2, 0};

    const Ray& source;
    int z; ///< The axis along which the ray moves fastest; `x` and `y` are the other two.
    int x;
    int y;
    Vec3 origin; ///< In that order of axes, as is `direction`.
    Vec3 direction;
    float shear_x;
    float shear_y;

    /// The ray must have a direction, and outlive this.
    explicit ShearedRay(const Ray& ray)
        : source(ray), z(largest_axis(magnitudes(ray.direction))), x(next_axis[z]), y(next_axis[x]),
          origin(reordered(ray.origin)), direction(reordered(ray.direction)), shear_x(direction.x / direction.z),
          shear_y(direction.y / direction.z) {}

    // Axes differ from ray to ray, so this avoids the branches of glm's indexing.
    [[nodiscard]] Vec3 reordered(const Vec3& v) const {
        const float* const components = glm::value_ptr(v);
        return {components[x], components[y], components[z]};
    }

    /// The plane gives the precise t. The corners' depths bound it where a grazing ray would carry it off the triangle.
    [[nodiscard]] static double within_corners(double on_plane, const DVec3& depths, double speed) {
        const double first = std::min({depths.x, depths.y, depths.z}) / speed;
        const double last = std::max({depths.x, depths.y, depths.z}) / speed;
        return std::min(std::max(on_plane, std::min(first, last)), std::max(first, last));
    }

    [[nodiscard]] DVec3 shear(const Vec3& corner) const {
        const Vec3 turned = reordered(corner);
        const Vec3 offset = turned - origin;
        return {offset.x - shear_x * offset.z, offset.y - shear_y * offset.z, static_cast<double>(turned.z) - origin.z};
    }

    [[nodiscard]] std::optional<RayHit> intersect(const Triangle& triangle, Sides sides, auto& trace) const {
        return intersect(triangle, shear(triangle.a), shear(triangle.b), shear(triangle.c), sides, trace);
    }

    /// With the corners sheared already. A call from the tree's vector code would cost a tenth of a ray's time.
    [[nodiscard, gnu::always_inline]] std::optional<RayHit> intersect(const Triangle& triangle, const DVec3& a,
                                                                      const DVec3& b, const DVec3& c, Sides sides,
                                                                      auto& trace) const {
        const DVec3 edges{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
        const double total = edges.x + edges.y + edges.z;
        if (total == 0) {
            return reject(trace, GeometryStep::triangle_edge_on, 0, {}, triangle);
        }
        note(trace, {GeometryStep::triangle_weight, 0}, edges.x / total, triangle.a, triangle);
        note(trace, {GeometryStep::triangle_weight, 1}, edges.y / total, triangle.b, triangle);
        note(trace, {GeometryStep::triangle_weight, 2}, edges.z / total, triangle.c, triangle);
        if (std::min({edges.x, edges.y, edges.z}) < 0 && std::max({edges.x, edges.y, edges.z}) > 0) {
            const int lightest = largest_axis(-edges / total);
            return reject(trace, {GeometryStep::triangle_outside, lightest}, edges[lightest] / total, {}, triangle);
        }

        const RayD ray(source);
        const DVec3 normal = triangle.area_normal();
        const double closing = glm::dot(normal, ray.direction);
        if (sides == Sides::front && closing >= 0) {
            return reject(trace, GeometryStep::triangle_back, closing, {}, triangle);
        }
        const double on_plane = closing != 0 ? glm::dot(normal, DVec3(triangle.a) - ray.origin) / closing
                                             : glm::dot(edges, DVec3(a.z, b.z, c.z)) / (total * direction.z);
        return ray.hit_at(within_corners(on_plane, {a.z, b.z, c.z}, direction.z),
                          normal * std::copysign(1.0, 0 - closing), trace, closing > 0);
    }
};

} // namespace pg::detail
