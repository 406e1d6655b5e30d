#pragma once

#include "engine/bake/detail/tile_grid.hpp"
#include "engine/core/progress.hpp"
#include "engine/spatial/jobs.hpp"

#include <map>

namespace pg {
namespace detail {
class TileBaker;
} // namespace detail

/// A navigation mesh of the places where a `Character` can stand, joined where it can walk. It is built tile by tile,
/// by running the controller. A face counts whichever way it is wound, and nothing inside a closed solid is walkable.
class Bake {
public:
    /// The tiles are shared among `workers`, and the mesh is the same for any number of threads.
    Bake(const Scene& scene, const BakeSettings& settings, const Filter& filter = {}, Workers workers = {},
         Progress* progress = nullptr);

    /// Why the mesh is empty: `validate` refused the settings, the bake was cancelled, or memory ran out.
    [[nodiscard]] const std::optional<Error>& problem() const { return problem_; }
    /// The settings, with the cell size that was used.
    [[nodiscard]] const BakeSettings& settings() const { return settings_; }
    /// How many tiles have polygons.
    [[nodiscard]] std::size_t tile_count() const { return tiles_.size(); }
    /// How many vertical lines it has tested, which is a measure of its work.
    [[nodiscard]] std::size_t sample_count() const { return samples_; }

    /// Rebuilds the tiles that a change within the box can affect, and returns how many. For a body that has moved,
    /// give a box around both its positions. Shut areas stay shut. Off-mesh links are found again if the settings ask
    /// for them, and otherwise stay if they have ground.
    std::size_t rebake(const Scene& scene, const Aabb& changed, const Filter& filter = {}, Workers workers = {});

    NavMesh mesh;

private:
    std::size_t bake_tiles(const detail::TileBaker& baker, const Aabb& box, Workers workers, Progress* progress);

    BakeSettings settings_;
    std::optional<Error> problem_;
    std::map<detail::TileKey, std::vector<NavPolygon>> tiles_;
    std::size_t samples_ = 0;
};

} // namespace pg
