#include "engine/bake/bake.hpp"

#include "engine/bake/detail/tile_bake.hpp"
#include "engine/core/assert.hpp"

namespace pg {

Bake::Bake(const Scene& scene, const BakeSettings& settings, const Filter& filter, Workers workers, Progress* progress)
    : settings_(settings), problem_(validate(settings, scene, filter)) {
    if (!problem_) {
        settings_ = with_cell_size(settings, scene, filter);
        const detail::InputGeometry geometry(scene, filter);
        bake_tiles(geometry, geometry.bounds_within(settings_.bounds), workers, progress);
    }
}

std::size_t Bake::rebake(const Scene& scene, const Aabb& changed, const Filter& filter, Workers workers) {
    PG_ASSERT(!glm::any(glm::isnan(changed.min) || glm::isnan(changed.max)), "the box has no NaN");
    if (!problem_) {
        problem_ = validate(settings_, scene, filter);
    }
    if (problem_) {
        mesh = {};
        return 0;
    }
    const detail::TileGrid grid(settings_);
    const detail::InputGeometry geometry(scene, filter);
    Aabb ground = geometry.bounds_within(settings_.bounds);
    for (const auto& [tile, polygons] : tiles_) { // A removed body may have left tiles beyond the new bounds.
        ground.add(polygons.front().corners.front());
    }
    ground.min.y = -infinity;
    ground.max.y = infinity;

    const NavMesh before = std::move(mesh);
    const std::size_t count = bake_tiles(
        geometry, changed.expanded(static_cast<float>(grid.border * grid.cell)).clipped(ground), workers, nullptr);
    std::vector<OffMeshLink> links;
    for (const NavMesh::PlacedLink& link : before.links()) {
        links.push_back({link.from.at, link.to.at});
    }
    mesh.set_links(links, {settings_.cell_size, settings_.body.step_height + settings_.cell_size});
    for (std::size_t area = 0; area < before.shut_areas().size(); ++area) {
        mesh.set_shut(static_cast<AreaId>(area), before.shut_areas()[area]);
    }
    return count;
}

std::size_t Bake::bake_tiles(const detail::InputGeometry& geometry, const Aabb& box, Workers workers,
                             Progress* progress) {
    const std::vector<detail::TileKey> keys = detail::TileGrid(settings_).tiles_over(box);
    const auto is_cancelled = [&] { return progress != nullptr && progress->cancelled; };
    std::vector<std::optional<std::vector<NavPolygon>>> baked(keys.size());
    std::atomic<std::size_t> done = 0;
    for_each_in_parallel(keys.size(), 1, workers, [&](std::size_t i) {
        try {
            baked[i] = is_cancelled() ? std::nullopt : detail::bake_tile(geometry, settings_, keys[i], nullptr);
        } catch (const std::bad_alloc&) {
            baked[i].reset();
        }
        if (progress != nullptr) {
            progress->fraction = static_cast<float>(++done) / static_cast<float>(keys.size());
        }
    });

    for (std::size_t i = 0; i < keys.size(); ++i) {
        std::optional<std::vector<NavPolygon>>& tile = baked[i];
        if (!tile) {
            problem_ = is_cancelled() ? "the bake was cancelled" : "a tile is too intricate to bake; use larger cells";
            tiles_.clear();
            break;
        }
        tiles_.erase(keys[i]);
        if (!tile->empty()) {
            tiles_.emplace(keys[i], std::move(*tile));
        }
    }
    std::vector<NavPolygon> polygons;
    for (const auto& [tile, own] : tiles_) {
        polygons.insert(polygons.end(), own.begin(), own.end());
    }
    // Polygons that touch as seen from above are connected or a storey apart, so the height tolerance can be wide.
    mesh = NavMesh(std::move(polygons),
                   {settings_.cell_size / 1000, std::max(0.6F * settings_.body.height, settings_.body.step_height)});
    return keys.size();
}

BakeStages bake_stages(const Scene& scene, const BakeSettings& settings, const Aabb& box, const Filter& filter) {
    PG_ASSERT(!validate(settings, scene, filter), "the settings are valid");
    const BakeSettings complete = with_cell_size(settings, scene, filter);
    const detail::InputGeometry geometry(scene, filter);
    Aabb ground = geometry.bounds_within(settings.bounds);
    ground.min.y = -infinity;
    ground.max.y = infinity;
    BakeStages stages;
    for (const detail::TileKey& tile : detail::TileGrid(complete).tiles_over(box.clipped(ground))) {
        std::ignore = detail::bake_tile(geometry, complete, tile, &stages);
    }
    return stages;
}

} // namespace pg
