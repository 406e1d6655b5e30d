#include "app/demos/convex/flat_shapes.hpp"

#include "app/demos/convex/minkowski.hpp"
#include "app/draw/clipping.hpp"

namespace pg::app {

FlatShape::FlatShape(std::span<const Vec3> points)
    : hull{ConvexHull::around(points).value()}, // NOLINT(bugprone-unchecked-optional-access)
      corners(hull.hull.mesh().vertices) {
    std::ranges::sort(
        corners, {}, [center = middle()](Vec3 corner) { return std::atan2(corner.x - center.x, corner.y - center.y); });
}

FlatPair::FlatPair(FlatShape first, FlatShape second)
    : a(std::move(first)), b(std::move(second)), difference(differences_of(a.corners, b.corners)) {}

std::vector<Vec3> common_part(const FlatShape& first, const FlatShape& second) {
    std::vector<Vec3> part = first.corners;
    for (std::size_t edge = 0; edge < second.corners.size(); ++edge) {
        const Vec3 start = second.corners[edge];
        const Vec3 along = second.corners[(edge + 1) % second.corners.size()] - start;
        part = clipped_polygon(part, [&](Vec3 point) { return glm::cross(along, point - start).z; });
    }
    return part;
}

} // namespace pg::app
