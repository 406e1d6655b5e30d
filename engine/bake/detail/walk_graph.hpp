#pragma once

#include "engine/bake/detail/bisection_mesh.hpp"
#include "engine/bake/detail/ground_probe.hpp"
#include "engine/bake/detail/tile_grid.hpp"

namespace pg::detail {

/// The stances above each point of a tile's `BisectionMesh`, one for each storey, and how a walk from each of them
/// along each edge ends. Both are found when first asked for.
class WalkGraph {
public:
    using Index = std::uint32_t;
    static constexpr Index none = 0xFFFF'FFFF;

    /// A stance, a stop, or any other vertex of the walkable surface.
    struct Node {
        Stance stance;
        Index column = none; ///< The mesh's point, for a stance.
        Index next = none;   ///< The column's next stance.
    };

    /// A walk from a stance along an edge.
    struct Walk {
        Index from = none;
        Index end = none;       ///< The stance that it reaches, or the node where it stops.
        bool is_linked = false; ///< Whether it reaches a stance, and can walk back.
        /// Whether it says little of the ground beside it. It is linked with little headroom, or it reaches a stance
        /// but cannot walk back, and so is stopped early.
        bool is_doubtful = false;
        Barrier barrier = Barrier::rough; ///< What stops it, or the walk back.
        TileVec2 inwards{0};              ///< The boundary's normal there, or zero.
        double fraction = 1;              ///< How much of the edge it covers.
        Index next = none;                ///< The edge's next walk.
    };

    /// The mesh may grow while this is in use. `top` is a height above all that is in the tile.
    WalkGraph(const GroundProbe& probe, const BisectionMesh& mesh, BakeTile tile, double top)
        : probe_(probe), mesh_(mesh), tile_(std::move(tile)), top_(top) {}

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const std::vector<Walk>& walks() const { return walks_; }
    [[nodiscard]] TileVec2 position(Index column) const;

    /// The first stance of a column, or `none`. A walk may later find another, over a gap or on an edge.
    Index first_stance(Index column);
    /// The walk from a stance to the column `to`, along `edge`. With `is_unbroken`, the ground has no gap there.
    Walk walk(Index from, Index edge, Index to, bool is_unbroken);
    Index add_vertex(const DVec3& feet);

private:
    Index add_stance(Index column, const Stance& stance);
    /// The column's stance on the storey at that height.
    [[nodiscard]] Index stance_near(Index column, double height);
    [[nodiscard]] const Walk* find_walk(Index edge, Index from) const;
    Walk add_walk(Index edge, Walk walk);
    Walk add_link(Index edge, Index from, Index to, bool is_doubtful);
    /// Keeps the stop short of the edge's ends, and of the stop of a walk that comes the other way.
    Walk add_stop(Index edge, Index from, Index to, const WalkEnd& end, bool is_one_way);

    static constexpr Index not_sampled = none - 1;

    const GroundProbe& probe_;
    const BisectionMesh& mesh_;
    BakeTile tile_;
    double top_;
    std::vector<Node> nodes_;
    std::vector<Walk> walks_;
    std::vector<Index> first_stances_; ///< For each column.
    std::vector<Index> first_walks_;   ///< For each edge.
    std::vector<RayHit> hits_;
};

} // namespace pg::detail
