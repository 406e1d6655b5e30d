#pragma once

#include "engine/bake/detail/ground_probe.hpp"
#include "engine/bake/detail/input_geometry.hpp"
#include "engine/bake/detail/tile_grid.hpp"

namespace pg::detail {

/// Reads a tile's geometry to tell where samples are needed: few on wide planes, and more where walkable ground is too
/// narrow for a grid to be sure of finding it.
class TileSurvey {
public:
    /// A point of walkable ground.
    struct Seed {
        DVec3 point;
        DVec3 normal;
        Part part;
    };

    TileSurvey(const InputGeometry& geometry, const GroundProbe& probe, const BakeTile& tile);

    /// Whether nothing at all is in the tile.
    [[nodiscard]] bool is_empty() const { return top_ == -forever; }
    /// A height above everything in the tile.
    [[nodiscard]] double top() const { return top_; }
    /// Whether an edge or a curved surface is within the agent's reach of any cell from `low` to before `high`.
    [[nodiscard]] bool has_detail(glm::ivec2 low, glm::ivec2 high) const;
    /// Places that the mesh must cover if the agent can stand there: on narrow faces, and along the tile's borders,
    /// where a passage may come in that no sample of the grid lands in.
    [[nodiscard]] const std::vector<Seed>& seeds() const { return seeds_; }

private:
    void mark_box(TileVec2 low, TileVec2 high);
    void mark_edge(const DVec3& from, const DVec3& to);
    void seed_narrow_face(const TriangleD& face, const Seed& plane);
    void seed_borders(const TriangleD& face, const Seed& plane);
    /// Seeds the stretches of the segment that no wall is too near to.
    void seed_between_walls(const SegmentD& ground, const Seed& plane);

    const GroundProbe& probe_;
    BakeTile tile_;
    double top_ = -forever;
    std::vector<std::uint8_t> is_detailed_; ///< For each cell, in rows along x.
    std::vector<Seed> seeds_;
};

} // namespace pg::detail
