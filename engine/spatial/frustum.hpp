#pragma once

#include "engine/geometry/shapes.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace pg {

enum class Visibility : std::uint8_t { outside, crossing, inside };

/// Bit i stands for plane i of a frustum.
using PlaneMask = std::uint32_t;
inline constexpr PlaneMask all_planes = 0b11'1111;

/// What a camera sees, as six planes that face inwards.
/// A shape is outside when it is wholly behind one plane. One that only passes by an edge of the frustum may
/// therefore count as crossing; one that can be seen is never outside.
struct Frustum {
    enum PlaneIndex : std::uint8_t { left, right, bottom, top, near_plane, far_plane };

    /// Unit normal in xyz and offset in w. An endless far plane has no normal, and everything is in front of it.
    std::array<Vec4, 6> planes{};

    /// For OpenGL's clip space, perspective or orthographic.
    explicit Frustum(const Mat4& view_projection);

    /// How far in front of a plane the box reaches. Rounding keeps order, so a box never reaches farther than one
    /// that encloses it: that is why trees give exactly the answer of brute force.
    [[nodiscard]] float reach(std::size_t plane, const Aabb& box) const {
        return height(planes[plane], box.max, box.min);
    }

    /// Tests only the planes in `planes_left`, and clears from it those that the box is wholly in front of.
    [[nodiscard]] Visibility classify(const Aabb& box, PlaneMask& planes_left) const {
        for (std::size_t i = 0; i < planes.size(); ++i) {
            if ((planes_left >> i & 1U) == 0) {
                continue;
            }
            if (!(reach(i, box) >= 0)) {
                return Visibility::outside;
            }
            if (height(planes[i], box.min, box.max) >= 0) {
                planes_left &= ~(1U << i);
            }
        }
        return planes_left == 0 ? Visibility::inside : Visibility::crossing;
    }

    [[nodiscard]] Visibility classify(const Aabb& box) const {
        PlaneMask planes_left = all_planes;
        return classify(box, planes_left);
    }
    [[nodiscard]] Visibility classify(const Sphere& sphere) const;

    /// Whether the box is not outside.
    [[nodiscard]] bool sees(const Aabb& box) const {
        return std::ranges::all_of(planes, [&](const Vec4& plane) { return height(plane, box.max, box.min) >= 0; });
    }

    struct Exclusion {
        PlaneIndex plane;
        float distance; ///< How far behind it the box is.
    };

    /// Why a box is not seen: the plane that it is farthest behind. None if it is seen.
    [[nodiscard]] std::optional<Exclusion> why_not(const Aabb& box) const;

private:
    /// Of the corner that takes each coordinate from `along` where the normal is positive, and else from `against`.
    static float height(const Vec4& plane, const Vec3& along, const Vec3& against) {
        return plane.x * (plane.x >= 0 ? along.x : against.x) + plane.y * (plane.y >= 0 ? along.y : against.y) +
               plane.z * (plane.z >= 0 ? along.z : against.z) + plane.w;
    }
};

} // namespace pg
