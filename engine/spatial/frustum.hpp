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

/// A camera's view volume, as six planes that face inwards.
///
/// The tests are conservative. A shape is outside only if it is wholly behind one plane, so a visible shape is never
/// outside, but one that passes just beside an edge of the frustum may count as crossing. They follow Assarsson and
/// Möller, "Optimized View Frustum Culling Algorithms for Bounding Boxes", 2000.
struct Frustum {
    enum PlaneIndex : std::uint8_t { left, right, bottom, top, near_plane, far_plane };

    /// The unit normal is in xyz and the offset in w. An infinite far plane has a zero normal, and everything is in
    /// front of it.
    std::array<Vec4, 6> planes{};

    /// Extracts the planes from a perspective or orthographic matrix for OpenGL's clip space. After Gribb and Hartmann,
    /// "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix", 2001.
    explicit Frustum(const Mat4& view_projection);

    /// The signed distance from a plane to the box's farthest corner in front of it. Rounding is monotonic, so a box
    /// never reaches farther than one that encloses it. That is why the trees give exactly the answer of brute force.
    [[nodiscard]] float reach(std::size_t plane, const Aabb& box) const;

    /// Plane masking: tests only the planes in `planes_left`, and removes those that the box is wholly in front of.
    [[nodiscard]] Visibility classify(const Aabb& box, PlaneMask& planes_left) const;

    /// Whether the box is not outside.
    [[nodiscard]] bool sees(const Aabb& box) const;

    struct Exclusion {
        PlaneIndex plane;
        float distance; ///< How far the box is behind the plane.
    };

    /// Why a box is culled: the plane that it is farthest behind. None if it is not culled.
    [[nodiscard]] std::optional<Exclusion> why_not(const Aabb& box) const;
};

} // namespace pg
