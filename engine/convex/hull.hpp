#pragma once

#include "engine/geometry/mesh.hpp"
#include "engine/trace/trace.hpp"

#include <memory>
#include <optional>
#include <span>

namespace pg {

class MeshTree;

/// The smallest convex shape that contains some points. It never changes, and copies share their data.
class ConvexHull {
public:
    /// Builds it with Quickhull, in n log n for all but contrived inputs. None for no points, or if one is not finite.
    /// Points that are coplanar, collinear or coincident, to within their rounding, give a polygon, a segment or a
    /// point, and leave no trace.
    [[nodiscard]] static std::optional<ConvexHull> around(std::span<const Vec3> points, Trace* trace = nullptr);

    /// Its corners, in the input's order, and its triangles, wound outwards. A polygon has one layer of triangles,
    /// and a segment or a point has one triangle with no area.
    [[nodiscard]] const Mesh& mesh() const;
    /// That mesh under a BVH, for rays and closest points. It is built on the first call.
    [[nodiscard]] const MeshTree& surface() const;
    /// 3 for a solid, 2 for a polygon, 1 for a segment and 0 for a point.
    [[nodiscard]] int dimension() const;
    [[nodiscard]] double volume() const;
    /// The mean of its corners.
    [[nodiscard]] const DVec3& centroid() const;

    /// The support function. It climbs along edges, so a hull of n corners takes about the square root of n steps.
    [[nodiscard]] std::uint32_t farthest_corner(const DVec3& direction) const;
    /// The position of that corner.
    [[nodiscard]] const Vec3& farthest_point(const DVec3& direction) const;
    /// The corners that share an edge with this one.
    [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t corner) const;

private:
    struct Data;

    ConvexHull(std::span<const Vec3> points, std::vector<TriangleCorners> triangles, int dimension);

    std::shared_ptr<const Data> data_;
};

} // namespace pg
