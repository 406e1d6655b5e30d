#pragma once

#include "engine/bake/detail/ground_sampler.hpp"
#include "engine/bake/detail/input_geometry.hpp"
#include "engine/bake/stages.hpp"
#include "engine/core/progress.hpp"
#include "engine/spatial/jobs.hpp"

namespace pg::detail {

struct BakedTile {
    std::vector<NavPolygon> polygons;
    std::size_t samples = 0; ///< How many vertical lines were tested: a measure of the work.
};

/// Bakes tiles of one scene. Threads may share it.
class TileBaker {
public:
    /// The scene and the settings must outlive it. The settings must pass `validate`, and have their cell size.
    /// It sees only the bodies that touch the region.
    TileBaker(const Scene& scene, const Filter& filter, const BakeSettings& settings, const Aabb& region = everywhere);

    [[nodiscard]] const InputGeometry& geometry() const { return geometry_; }
    [[nodiscard]] const GroundProbe& probe() const { return probe_; }
    /// For a mesh of its polygons.
    [[nodiscard]] JoinTolerance join_tolerance() const;

    /// Appends to `stages`, unless that is null.
    [[nodiscard]] BakedTile bake(TileKey key, BakeStages* stages = nullptr) const;
    /// The tiles as one, in their order. Nothing if it was cancelled, or if memory ran out.
    [[nodiscard]] std::optional<BakedTile> bake_all(std::span<const TileKey> keys, Workers workers,
                                                    Progress* progress = nullptr) const;
    /// Why the agent cannot stand on a point of a surface, if it cannot. The removal is never `simplified`.
    [[nodiscard]] SpotVerdict judge(const RayHit& ground) const;

private:
    /// Removes the floors that are inside closed meshes, and islands too small to matter.
    void remove_false_floors(SurfaceMesh& surface, const BakeTile& tile) const;
    [[nodiscard]] std::vector<NavPolygon> polygons_of(const SurfaceMesh& surface, const BakeTile& tile,
                                                      BakeStages* stages) const;
    void record_samples(const GroundSampler& sampler, const BakeTile& tile, double top, BakeStages& stages) const;

    const BakeSettings& settings_;
    InputGeometry geometry_;
    GroundProbe probe_;
};

} // namespace pg::detail
