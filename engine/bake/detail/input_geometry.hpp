#pragma once

#include "engine/bake/detail/tile_grid.hpp"

namespace pg::detail {

/// A bake's input: the bodies of a scene that a filter passes, as triangles and as solids. Threads may share it.
class InputGeometry {
public:
    InputGeometry(const Scene& scene, const Filter& filter);

    [[nodiscard]] Aabb bounds_within(const std::optional<Aabb>& limit) const;
    /// An upper bound on the area that the bodies cover when seen from above.
    [[nodiscard]] double ground_area() const;

    struct Contents {
        std::vector<std::pair<Triangle, Part>> faces; ///< Of meshes and polyhedra.
        std::vector<Aabb> curved;                     ///< The bounds of every other shape.
    };
    /// All that is above or below a rectangle, and some that is near it.
    [[nodiscard]] Contents contents_over(TileVec2 low, TileVec2 high) const;

    /// Whether the point is in a solid shape, or in a closed part of a mesh that is not hollow, however it is wound.
    [[nodiscard]] bool is_inside(Vec3 point) const;

private:
    [[nodiscard]] bool sees(BodyId id) const;
    /// `crossed` is the triangles of that body which a ray from the point crosses.
    [[nodiscard]] bool is_inside_mesh(BodyId id, std::vector<TriangleId> crossed, Vec3 point) const;
    /// Whether a closed part of a mesh is a room or a sky, for a point in it. A room is wound inwards, and spans half
    /// of what it touches. A sky spans all of that, and the point is not near its bottom.
    [[nodiscard]] bool is_hollow(BodyId id, std::size_t index, Vec3 point) const;

    const Scene& scene_;
    Filter filter_;
    Aabb bounds_;
};

} // namespace pg::detail
