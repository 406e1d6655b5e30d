#include "engine/bake/detail/lazy_bake.hpp"

#include "engine/bake/detail/tile_bake.hpp"
#include "engine/core/detail/sort_unique.hpp"

namespace pg::detail {
namespace {

/// A tile of open ground has next to no samples, and takes about as long as this many.
constexpr std::size_t samples_for_a_tile = 50;

} // namespace

void LazyBake::append_missing(const Aabb& box, std::vector<TileKey>& tiles) const {
    std::ranges::copy_if(TileGrid(settings_).tiles_over(box), std::back_inserter(tiles),
                         [&](const TileKey& tile) { return !baked_.contains(tile); });
}

std::vector<TileKey> LazyBake::frontier_of(const NavPoint& point) const {
    std::vector<TileKey> tiles;
    for (const PolygonId id : mesh_.polygons()) {
        if (mesh_.island(id) == mesh_.island(point.polygon)) {
            append_missing(mesh_.bounds(id).expanded(settings_.cell_size / 2), tiles);
        }
    }
    return tiles;
}

bool LazyBake::separates(const Scene& scene, const Filter& filter, const Question& question, Workers workers) {
    const TileBaker baker(scene, filter, settings_);
    if (baked_.empty()) {
        mesh_ = NavMesh({}, baker.join_tolerance());
    }
    for (const AreaVolume& volume : settings_.areas) {
        mesh_.set_shut(volume.area, question.shut_areas[volume.area]);
    }
    // Returns false if memory ran out.
    const auto add = [&](std::vector<TileKey> tiles, std::size_t& samples) {
        sort_unique(tiles);
        std::optional<BakedTile> baked = baker.bake_all(tiles, workers);
        if (baked) {
            mesh_.replace({}, std::move(baked->polygons));
            baked_.insert(tiles.begin(), tiles.end());
            samples += baked->samples + samples_for_a_tile * tiles.size();
        }
        return baked.has_value();
    };

    const std::array ends{question.ends.a, question.ends.b};
    std::array<std::size_t, 2> samples{};
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<TileKey> tiles;
        append_missing(Aabb::around(ends[side], Vec3(question.reach.horizontal)), tiles);
        if (!add(std::move(tiles), samples[side])) {
            return false;
        }
    }
    const std::optional<NavPoint> start = mesh_.nearest(ends[0], question.reach);
    const std::optional<NavPoint> goal = mesh_.nearest(ends[1], question.reach);
    while (start && goal && mesh_.island(start->polygon) != mesh_.island(goal->polygon)) {
        std::array frontiers{frontier_of(*start), frontier_of(*goal)};
        if (frontiers[0].empty() || frontiers[1].empty()) {
            return true;
        }
        const std::size_t side = samples[0] <= samples[1] ? 0 : 1;
        if (samples[0] + samples[1] > question.max_samples || !add(std::move(frontiers[side]), samples[side])) {
            break;
        }
    }
    return false;
}

} // namespace pg::detail
