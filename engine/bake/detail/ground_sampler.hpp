#pragma once

#include "engine/bake/detail/boundary_trace.hpp"
#include "engine/bake/detail/surface_mesh.hpp"
#include "engine/bake/detail/tile_survey.hpp"
#include "engine/bake/detail/walk_graph.hpp"

namespace pg::detail {

/// Finds the walkable surface of a tile by adaptive marching triangles. In each triangle of a grid, the corners that
/// the character can walk between make a face, which ends where its walks stop. A triangle is split while that face is
/// in doubt: where the boundary bends sharply, or where a passage may lead on between two stops.
class GroundSampler {
public:
    /// This does the work. The probe and the survey must outlive it.
    GroundSampler(const GroundProbe& probe, const TileSurvey& survey, const BakeTile& tile);
    GroundSampler(const GroundSampler&) = delete;
    GroundSampler& operator=(const GroundSampler&) = delete;

    [[nodiscard]] SurfaceMesh surface() const;
    [[nodiscard]] const BisectionMesh& grid() const { return grid_; }
    [[nodiscard]] const WalkGraph& graph() const { return graph_; }

private:
    using Index = std::uint32_t;
    using Walk = WalkGraph::Walk;

    /// A polygon of the graph's nodes. All of it is visible from the first, which is a stance.
    using Face = InplaceVector<Index, 6>;

    /// The faces of a triangle, from when its corners had that many stances.
    struct Faces {
        Index first = 0;
        Index count = 0;
        Index stances = 0;
    };

    /// Where a triangle has no detail near it, its surfaces are unbroken planes.
    [[nodiscard]] bool has_detail(Index triangle) const;
    /// Splits it if its legs are longer than `wanted_leg`, and the limits allow. Returns whether it did.
    bool split(Index triangle, double wanted_leg);
    /// Brings every triangle's faces up to date.
    void refine();
    /// Finds its faces unless it has them, and splits it if one is in doubt.
    void update_faces(Index triangle);
    /// Adds the face that a stance at `corner` is part of, unless that has been done. Returns the wanted leg.
    double add_face(Index triangle, std::size_t corner, Index stance, bool is_unbroken);
    /// From the stop of `last` to that of `first`, as seen from the stance `pivot`.
    [[nodiscard]] BoundaryTrace trace(Index triangle, Index pivot, const Walk& last, const Walk& first) const;
    [[nodiscard]] bool covers(Index triangle, const DVec3& point) const;
    void follow(const TileSurvey::Seed& seed);
    [[nodiscard]] const DVec3& feet(Index node) const { return graph_.nodes()[node].stance.feet; }

    const GroundProbe& probe_;
    const TileSurvey& survey_;
    BakeTile tile_;
    BisectionMesh grid_;
    WalkGraph graph_;
    std::vector<Face> faces_;
    std::vector<Faces> faces_of_;  ///< For each triangle.
    std::size_t first_unseen_ = 0; ///< No triangle before this one needs its first faces.
};

} // namespace pg::detail
