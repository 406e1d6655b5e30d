#pragma once

#include "engine/bake/detail/surface_mesh.hpp"

namespace pg::detail {

/// Simplifies a tile's surface by vertex decimation (Schroeder, Zarge and Lorensen, 1992): it removes a vertex, and
/// triangulates the hole. That keeps the topology, so no passage closes, and a spiral needs no special case.
class Decimator {
public:
    /// In metres, from the surface that it began with.
    struct Tolerances {
        double height;
        double inwards;  ///< How far the outline may move away from a wall or a drop.
        double outwards; ///< How far it may move towards one.
    };

    Decimator(const SurfaceMesh& mesh, const BakeTile& tile);

    /// Removes every vertex that it can. The tile's borders do not move.
    void simplify(const Tolerances& tolerances);
    /// Replaces pairs of corners of the outline round an obstacle with one that is farther from it.
    void widen_turns(const Tolerances& tolerances);
    /// Flips edges towards a Delaunay triangulation (Lawson, 1977), which has no needless slivers.
    void flip_edges(double height_tolerance);

    [[nodiscard]] SurfaceMesh mesh() const;
    /// For each triangle of `mesh`, a bound on its error in height.
    [[nodiscard]] std::vector<double> errors() const;

private:
    using Index = SurfaceMesh::Index;
    using Corners = SurfaceMesh::Corners;
    static constexpr Index none = 0xFFFF'FFFF;

    struct Triangle {
        Corners corners;
        Corners next_at; ///< The next triangle in the list of each corner's vertex.
        double error = 0;
        bool is_removed = false;
    };

    /// The triangles round a vertex, in order. Triangle `i` has the ring's vertices `i` and `i + 1`.
    struct Star {
        std::vector<Index> ring;
        std::vector<Index> triangles;

        [[nodiscard]] bool is_on_outline() const { return ring.size() > triangles.size(); }
    };

    /// A triangle of a star, with its two corners on the ring.
    struct Sector {
        Index triangle = none;
        Index from = none;
        Index to = none;
    };

    /// What `find_star` notes at a vertex of the ring, to chain the sectors without a search.
    struct Spoke {
        std::size_t begins_in = 0; ///< The last call that had a sector from it, which is `sector`.
        std::size_t ends_in = 0;   ///< The last that had one to it.
        Sector sector;
    };

    void add_triangle(const Corners& corners, double error);
    /// Sets `star_`. Returns false if the vertex's triangles are not a single fan.
    bool find_star(Index vertex);
    bool try_remove(Index vertex, const Tolerances& tolerances);
    [[nodiscard]] bool can_straighten_outline(Index vertex, const Tolerances& tolerances) const;
    /// Ear clipping of the star's ring, into `filling_`. Returns false if the ring is not a simple polygon.
    bool fill_hole(Index vertex);
    /// The greatest difference in height between the star and the filling, or any that is above `limit`.
    [[nodiscard]] double height_change(Index vertex, double limit) const;
    bool try_widen_turn(Index vertex, const Tolerances& tolerances);

    BakeTile tile_;
    double thinnest_; ///< A thinner triangle might be turned over by rounding.
    std::vector<DVec3> points_;
    std::vector<Triangle> triangles_;
    std::vector<Index> first_triangles_; ///< For each vertex.
    /// For each vertex of the outline, the points that the outline had between it and the next.
    std::vector<std::vector<TileVec2>> passed_;
    Star star_;
    std::vector<Spoke> spokes_; ///< For each vertex.
    std::size_t searches_ = 0;  ///< The number of calls of `find_star`.
    std::vector<Index> fan_;    ///< Scratch for `find_star`: where each sector is from.
    std::vector<Index> hole_;
    std::vector<Corners> filling_;
};

} // namespace pg::detail
