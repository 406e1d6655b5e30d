#include "engine/bake/bake.hpp"

#include "engine/bake/detail/link_search.hpp"
#include "engine/bake/detail/mesh_snapshot.hpp"
#include "engine/bake/detail/tile_bake.hpp"
#include "engine/core/assert.hpp"

namespace pg {
namespace {

constexpr const char* cancelled = "the bake was cancelled";

/// The box, and all that is above and below it.
Aabb column_over(Aabb box) {
    box.min.y = -infinity;
    box.max.y = infinity;
    return box;
}

std::size_t count_tiles(const NavMesh& mesh, const detail::TileGrid& grid, auto&& polygons) {
    std::vector<detail::TileKey> tiles;
    std::ranges::transform(polygons, std::back_inserter(tiles),
                           [&](PolygonId id) { return grid.tile_of(mesh.corners(id)); });
    detail::sort_unique(tiles);
    return tiles.size();
}

/// The polygons of the tiles over the box.
std::vector<PolygonId> polygons_of_tiles(const NavMesh& mesh, const detail::TileGrid& grid, const Aabb& box) {
    const std::vector<detail::TileKey> tiles = grid.tiles_over(box);
    std::vector<PolygonId> polygons = mesh.polygons_in(column_over(box.expanded(grid.tile_width())));
    std::erase_if(polygons,
                  [&](PolygonId id) { return !std::ranges::binary_search(tiles, grid.tile_of(mesh.corners(id))); });
    return polygons;
}

bool is_same_polygon(const NavMesh& mesh, PolygonId id, const NavPolygon& polygon) {
    const auto corners_of = [](const Triangle& triangle) { return std::array{triangle.a, triangle.b, triangle.c}; };
    return mesh.area(id) == polygon.area && std::ranges::equal(mesh.corners(id), polygon.corners) &&
           std::ranges::equal(mesh.surface(id), polygon.surface, {}, corners_of, corners_of);
}

} // namespace

Bake::Bake(const Scene& scene, const BakeSettings& settings, const Filter& filter, Workers workers, Progress* progress)
    : settings_(settings), problem_(validate(settings, scene, filter)) {
    if (problem_) {
        return;
    }
    settings_ = with_cell_size(settings);
    level_ = detail::LevelRecord(scene, filter);
    const detail::TileGrid grid(settings_);
    const detail::TileBaker baker(scene, filter, settings_);
    mesh = NavMesh(bake_tiles(baker, baker.geometry().bounds_within(settings_.bounds), workers, progress),
                   baker.join_tolerance());
    tile_count_ = count_tiles(mesh, grid, mesh.polygons());
    if (!problem_ && settings_.links) {
        const detail::LinkSearch search(scene, filter, mesh, settings_, *settings_.links);
        mesh.replace_links({}, search.find(detail::everywhere, workers, progress));
        if (progress != nullptr && progress->cancelled) {
            fail(cancelled);
        }
    }
}

Bake::Bake(SavedMesh saved, const Scene& scene, const Filter& filter)
    : settings_(with_cell_size(saved.settings)), problem_(validate(saved, {.level = &scene, .filter = filter})) {
    if (!problem_) {
        problem_ = validate(settings_, scene, filter);
    }
    if (!problem_) {
        mesh = std::move(saved.mesh);
        level_ = detail::LevelRecord(scene, filter);
        tile_count_ = count_tiles(mesh, detail::TileGrid(settings_), mesh.polygons());
    }
}

SavedMesh Bake::saved() const { return {problem_, settings_, level_.hash(), mesh}; }

void Bake::fail(Error problem) {
    problem_ = std::move(problem);
    mesh = {};
    tile_count_ = 0;
}

std::size_t Bake::rebake(const Scene& scene, const Aabb& changed, const Filter& filter, Workers workers) {
    PG_ASSERT(!glm::any(glm::isnan(changed.min) || glm::isnan(changed.max)), "the box has no NaN");
    if (problem_ || changed.empty()) {
        return 0;
    }
    const detail::TileGrid grid(settings_);
    // A stance depends on what is within a radius of it, and on the far side of a gap that it is over.
    const Aabb affected = column_over(changed.expanded(4 * default_cell_size(settings_.body)));
    const Aabb surroundings = affected.expanded(2 * grid.tile_width());
    const detail::TileBaker baker(scene, filter, settings_, surroundings);
    if (std::optional<Error> problem = detail::validate_extent(settings_, baker.geometry())) {
        fail(std::move(*problem));
        return 0;
    }
    Aabb ground = baker.geometry().bounds_within(settings_.bounds);
    for (const PolygonId id : mesh.polygons_in(surroundings)) { // A removed body may leave polygons beyond the rest.
        ground.add(mesh.bounds(id));
    }
    const Aabb box = affected.clipped(ground);
    std::vector<NavPolygon> polygons = bake_tiles(baker, box, workers, nullptr);
    if (problem_) {
        return 0;
    }

    const detail::MeshSnapshot before(mesh, surroundings);
    replace_tiles(box, std::move(polygons));
    level_.update(scene, filter, affected);
    if (settings_.links) {
        Aabb different = before.difference(mesh);
        different.add(changed);
        const detail::LinkSearch search(scene, filter, mesh, settings_, *settings_.links);
        mesh.replace_links(search.present(different), search.find(different, workers));
    }
    return grid.tiles_over(box).size();
}

std::vector<NavPolygon> Bake::bake_tiles(const detail::TileBaker& baker, const Aabb& box, Workers workers,
                                         Progress* progress) {
    std::optional<detail::BakedTile> baked =
        baker.bake_all(detail::TileGrid(settings_).tiles_over(box), workers, progress);
    if (!baked) {
        fail(progress != nullptr && progress->poll_cancelled() ? cancelled : "there is not enough memory for the bake");
        return {};
    }
    samples_ += baked->samples;
    return std::move(baked->polygons);
}

void Bake::replace_tiles(const Aabb& box, std::vector<NavPolygon> polygons) {
    const detail::TileGrid grid(settings_);
    const std::vector<PolygonId> old = polygons_of_tiles(mesh, grid, box);
    tile_count_ -= count_tiles(mesh, grid, old);

    std::vector<PolygonId> unchanged;
    std::erase_if(polygons, [&](const NavPolygon& polygon) {
        const std::vector<PolygonId> there = mesh.polygons_in({polygon.corners.front(), polygon.corners.front()});
        const auto same = std::ranges::find_if(there, [&](PolygonId id) { return is_same_polygon(mesh, id, polygon); });
        if (same != there.end()) {
            unchanged.push_back(*same);
        }
        return same != there.end();
    });
    std::ranges::sort(unchanged);
    std::vector<PolygonId> removed;
    std::ranges::set_difference(old, unchanged, std::back_inserter(removed));
    mesh.replace(removed, std::move(polygons), {settings_.cell_size, settings_.body.step_height + settings_.cell_size});
    tile_count_ += count_tiles(mesh, grid, polygons_of_tiles(mesh, grid, box));
}

BakeStages bake_stages(const Scene& scene, const BakeSettings& settings, const Aabb& box, const Filter& filter) {
    PG_ASSERT(!validate(settings, scene, filter), "the settings are valid");
    const BakeSettings complete = with_cell_size(settings);
    const detail::TileBaker baker(scene, filter, complete);
    const Aabb ground = column_over(baker.geometry().bounds_within(settings.bounds));
    BakeStages stages;
    for (const detail::TileKey& tile : detail::TileGrid(complete).tiles_over(box.clipped(ground))) {
        std::ignore = baker.bake(tile, &stages);
    }
    return stages;
}

} // namespace pg
