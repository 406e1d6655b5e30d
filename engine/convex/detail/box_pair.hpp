#pragma once

#include "engine/convex/detail/minkowski_difference.hpp"

namespace pg::detail {

/// A face of the Minkowski difference of two boxes, where one corner meets a face or two edges cross.
struct BoxPairFace {
    /// One of the two box axes that span it.
    struct Span {
        DVec3 gradient;    ///< The contact's coordinate on this axis is the dot product of this and the offset.
        Interval limits;   ///< Of that coordinate.
        DVec3 on_obstacle; ///< How the point on the obstacle moves with it. Zero for an axis of the shape.
    };

    DVec3 normal;
    Feature feature;
    // Where both coordinates are 0: the point on the obstacle, and the offset from there to the point on the shape.
    DVec3 point;
    DVec3 offset;
    std::array<Span, 2> spans;

    /// The separation when the shape has moved by `shift`. None if the origin does not project into the face.
    [[nodiscard]] std::optional<Separation> separation_at(const DVec3& shift) const;
};

/// Closed forms for two boxes. Their Minkowski difference is a zonotope whose edges run along their six axes. Each two
/// of those span a face of it, and the normals of these faces are the fifteen axes of the separating axis test.
///
/// A separation is given only if its point and normal are the only right ones. A tie, such as a face on a face, is left
/// to GJK, so that the same point is chosen with or without this short cut.
class BoxPair {
public:
    /// Where a moving box first comes near the other.
    struct Approach {
        double fraction;
        std::size_t face; ///< The face of the difference that it comes through.
    };

    [[nodiscard]] static bool fits(const ConvexD& shape, const ConvexD& obstacle) {
        return shape.box() != nullptr && obstacle.box() != nullptr;
    }
    /// Both must be boxes, and must outlive it.
    BoxPair(const ConvexD& shape, const ConvexD& obstacle);

    [[nodiscard]] std::optional<Separation> separation() const;
    /// A fraction of the motion before which the distance stays above `gap`, or none if that is beyond `limit`. It is
    /// negative if the boxes may start within `gap`.
    [[nodiscard]] std::optional<Approach> approach(const DVec3& motion, double gap, double limit) const;
    /// Of the two opposite faces with that number, the one towards the origin when the shape has moved by `shift`. None
    /// for a tie.
    [[nodiscard]] std::optional<BoxPairFace> face(std::size_t number, const DVec3& shift) const;

private:
    /// A number for each face of the difference: the obstacle's three, the shape's three, and then for each axis of
    /// the shape, the three that it spans with an axis of the obstacle.
    using PerFace = std::array<DVec3, 5>;

    /// The dot product with each face's normal. The normal of two edges is their cross product, at its own length.
    [[nodiscard]] PerFace projections(const DVec3& vector) const;
    /// How far the difference reaches from its centre along each of those normals.
    [[nodiscard]] PerFace reaches() const;
    [[nodiscard]] bool has_parallel_axes() const;
    [[nodiscard]] std::optional<Separation> separation_when_apart() const;
    [[nodiscard]] std::optional<Separation> separation_on_best_axis() const;

    const ConvexD& shape_;
    const ConvexD& obstacle_;
    // These are in the obstacle's frame, about its centre.
    DMat3 axes_;
    DVec3 center_;
    DVec3 half_size_;
    DVec3 obstacle_half_size_;
    double scale_; ///< About the largest coordinate in that frame.
};

/// None unless both are boxes, and `BoxPair` has the answer.
[[nodiscard]] std::optional<Separation> box_pair_separation(const ConvexD& shape, const ConvexD& obstacle);

/// The contact normal if both shapes are boxes, by the separating axis test, which replaces EPA. Unlike `BoxPair`, it
/// takes parallel boxes and ties: the first of equal axes wins.
[[nodiscard]] std::optional<DVec3> box_pair_normal(const MinkowskiDifference& difference);

} // namespace pg::detail
