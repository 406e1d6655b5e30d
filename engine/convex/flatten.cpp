#include "engine/convex/detail/flatten.hpp"

#include "engine/convex/detail/convex.hpp"

namespace pg::detail {
namespace {

/// The outline of a convex shape's shadow, found from its support function as in Quickhull.
struct ShadowOutline {
    ConvexD convex;
    DVec3 light; ///< The unit direction along which the shadow is cast.
    double allowed_error;
    std::vector<Vec3> corners{};

    [[nodiscard]] DVec3 farthest(const DVec3& direction) const {
        return across(convex.support(direction) + direction * convex.radius(), light);
    }

    /// Adds the corners from `from` up to, but not including, `to`.
    void add_arc(const DVec3& from, const DVec3& to) {
        if (from != to) {
            const DVec3 outwards = glm::normalize(glm::cross(to - from, light));
            if (const DVec3 beyond = farthest(outwards); glm::dot(beyond - from, outwards) > allowed_error) {
                add_arc(from, beyond);
                add_arc(beyond, to);
                return;
            }
        }
        corners.emplace_back(from);
    }
};

} // namespace

ConvexShape flattened(const ConvexShape& shape, const Transform& transform, int axis) {
    const ConvexD convex = convex_of(shape);
    const CenteredBox box = box_around(convex);
    const double size = max_abs(box.half_size) + convex.radius();
    ShadowOutline outline{convex, DMat3(1)[axis], tolerance::flatness * size + touching_gap(box, convex.radius())};
    const DVec3 first = DMat3(1)[(axis + 1) % 3];
    const DVec3 second = DMat3(1)[(axis + 2) % 3];
    const std::array extremes{outline.farthest(first), outline.farthest(second), outline.farthest(-first),
                              outline.farthest(-second)};
    for (std::size_t i = 0; i < extremes.size(); ++i) {
        outline.add_arc(extremes[i], extremes[(i + 1) % extremes.size()]);
    }
    const std::optional<ConvexHull> hull = ConvexHull::around(outline.corners);
    return hull ? ConvexShape(PlacedHull{*hull, transform}) : Aabb{}; // None if a corner has overflowed.
}

} // namespace pg::detail
