#include "bench/peers/recast_mesh.hpp"

#include "engine/geometry/bounds.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/format.h>

#include <bit>
#include <memory>
#include <stdexcept>

namespace pg::bench {
namespace {

// RecastDemo's defaults. Its lengths stay as they are in metres, since in our small cells they would cost far more.
constexpr float longest_edge = 12;
constexpr float detail_spacing = 1.8F;
constexpr float detail_error = 0.2F;
constexpr float contour_error_cells = 1.3F;
constexpr int least_region_cells = 8 * 8;
constexpr int merged_region_cells = 20 * 20;

void require(bool has_worked, std::string_view step) {
    if (!has_worked) {
        throw std::runtime_error(fmt::format("Recast failed to {}", step));
    }
}

/// The agent's size in whole cells. The slack keeps a length that is a multiple of the cell from rounding the wrong
/// way.
struct AgentCells {
    static constexpr float slack = 1e-3F;

    int radius;
    int height;
    int climb;

    AgentCells(const Agent& agent, float cell)
        : radius(static_cast<int>(std::ceil(agent.radius / cell - slack))),
          height(static_cast<int>(std::ceil(agent.height / cell - slack))),
          climb(static_cast<int>(std::floor(agent.step_height / cell + slack))) {}
};

/// Takes one tile at a time from triangles to Detour's data.
class TileBuilder {
public:
    TileBuilder(const Mesh& level, const Agent& agent, const RecastSettings& settings)
        : level_(level), agent_(agent), settings_(settings), cells_(agent, settings.cell),
          areas_(level.triangles.size()) {
        for (const Vec3 vertex : level.vertices) {
            bounds_.add(vertex);
        }
        // The grid stays where it is when a level moves.
        bounds_.min = glm::min(bounds_.min, glm::floor(bounds_.min / settings.cell) * settings.cell);
        counts_ = tile_at(bounds_.max) + 1;
        bins_.resize(static_cast<std::size_t>(counts_.x) * static_cast<std::size_t>(counts_.y));
        for (TriangleId id = 0; id < level.triangle_count(); ++id) {
            bin(id);
        }
        rcMarkWalkableTriangles(&context_, glm::degrees(agent.max_slope), &level.vertices[0].x,
                                static_cast<int>(level.vertices.size()),
                                reinterpret_cast<const int*>(level.triangles.data()),
                                static_cast<int>(level.triangles.size()), areas_.data());
    }

    /// A polygon's reference has 22 bits for its tile and its place in that tile.
    [[nodiscard]] dtNavMeshParams layout() const {
        const auto tiles = static_cast<int>(std::bit_ceil(bins_.size()));
        return {{bounds_.min.x, bounds_.min.y, bounds_.min.z}, tile_width(), tile_width(), tiles, (1 << 22) / tiles};
    }

    void add_all_to(dtNavMesh& mesh) {
        for (int z = 0; z < counts_.y; ++z) {
            for (int x = 0; x < counts_.x; ++x) {
                if (!triangles_of({x, z}).empty()) {
                    add_tile({x, z}, mesh);
                }
            }
        }
    }

private:
    [[nodiscard]] float tile_width() const { return settings_.cell * static_cast<float>(settings_.tile_cells); }
    /// The cells round a tile that are rasterised too, so that erosion sees the walls beyond its edge.
    [[nodiscard]] int border_cells() const { return cells_.radius + 3; }
    [[nodiscard]] float border() const { return settings_.cell * static_cast<float>(border_cells()); }

    [[nodiscard]] glm::ivec2 tile_at(Vec3 point) const {
        return glm::floor(Vec2(point.x - bounds_.min.x, point.z - bounds_.min.z) / tile_width());
    }

    std::vector<TriangleId>& triangles_of(glm::ivec2 tile) { return bins_[tile.y * counts_.x + tile.x]; }

    void bin(TriangleId id) {
        const Aabb box = bounds(level_.triangle(id)).expanded(border()).clipped(bounds_);
        const glm::ivec2 first = tile_at(box.min);
        const glm::ivec2 last = tile_at(box.max);
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                triangles_of({x, z}).push_back(id);
            }
        }
    }

    void find_walkable_cells(glm::ivec2 tile, rcCompactHeightfield& walkable) {
        const int side = settings_.tile_cells + 2 * border_cells();
        const Vec3 low = bounds_.min + Vec3(tile.x, 0, tile.y) * tile_width() - Vec3(border(), 0, border());
        const Vec3 high = low + Vec3(side, 0, side) * settings_.cell + world_up * bounds_.size().y;
        rcHeightfield solid;
        require(rcCreateHeightfield(&context_, solid, side, side, &low.x, &high.x, settings_.cell, settings_.cell),
                "make a heightfield");
        for (const TriangleId id : triangles_of(tile)) {
            const auto [a, b, c] = level_.triangle(id);
            require(rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x, areas_[id], solid, cells_.climb), "rasterise");
        }
        rcFilterLowHangingWalkableObstacles(&context_, cells_.climb, solid);
        rcFilterLedgeSpans(&context_, cells_.height, cells_.climb, solid);
        rcFilterWalkableLowHeightSpans(&context_, cells_.height, solid);
        require(rcBuildCompactHeightfield(&context_, cells_.height, cells_.climb, solid, walkable), "compact");
        require(rcErodeWalkableArea(&context_, cells_.radius, walkable), "erode");
    }

    bool partition(rcCompactHeightfield& walkable) {
        if (settings_.partition == Partition::monotone) {
            return rcBuildRegionsMonotone(&context_, walkable, border_cells(), least_region_cells, merged_region_cells);
        }
        if (settings_.partition == Partition::layers) {
            return rcBuildLayerRegions(&context_, walkable, border_cells(), least_region_cells);
        }
        return rcBuildDistanceField(&context_, walkable) &&
               rcBuildRegions(&context_, walkable, border_cells(), least_region_cells, merged_region_cells);
    }

    void add_tile(glm::ivec2 tile, dtNavMesh& mesh) {
        rcCompactHeightfield walkable;
        find_walkable_cells(tile, walkable);
        require(partition(walkable), "make regions");
        rcContourSet contours;
        require(rcBuildContours(&context_, walkable, contour_error_cells,
                                static_cast<int>(longest_edge / settings_.cell), contours),
                "trace contours");
        rcPolyMesh polygons;
        require(contours.nconts == 0 || rcBuildPolyMesh(&context_, contours, DT_VERTS_PER_POLYGON, polygons),
                "make polygons");
        if (polygons.npolys == 0) {
            return;
        }
        const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                        rcFreePolyMeshDetail);
        require(rcBuildPolyMeshDetail(&context_, polygons, walkable, detail_spacing, detail_error, *detail),
                "make a detail mesh");

        std::fill_n(polygons.flags, polygons.npolys, 1); // Detour's filter passes no polygon that has no flag.
        dtNavMeshCreateParams made{.verts = polygons.verts,
                                   .vertCount = polygons.nverts,
                                   .polys = polygons.polys,
                                   .polyFlags = polygons.flags,
                                   .polyAreas = polygons.areas,
                                   .polyCount = polygons.npolys,
                                   .nvp = polygons.nvp,
                                   .detailMeshes = detail->meshes,
                                   .detailVerts = detail->verts,
                                   .detailVertsCount = detail->nverts,
                                   .detailTris = detail->tris,
                                   .detailTriCount = detail->ntris,
                                   .tileX = tile.x,
                                   .tileY = tile.y,
                                   .bmin = {polygons.bmin[0], polygons.bmin[1], polygons.bmin[2]},
                                   .bmax = {polygons.bmax[0], polygons.bmax[1], polygons.bmax[2]},
                                   .walkableHeight = agent_.height,
                                   .walkableRadius = agent_.radius,
                                   .walkableClimb = agent_.step_height,
                                   .cs = settings_.cell,
                                   .ch = settings_.cell,
                                   .buildBvTree = true};
        unsigned char* data = nullptr;
        int size = 0;
        require(polygons.npolys <= mesh.getParams()->maxPolys && dtCreateNavMeshData(&made, &data, &size) &&
                    dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
                "give a tile to Detour");
    }

    const Mesh& level_;
    Agent agent_;
    RecastSettings settings_;
    AgentCells cells_;
    rcContext context_{false}; ///< With no log and no timers.
    Aabb bounds_;
    glm::ivec2 counts_{0};
    std::vector<std::vector<TriangleId>> bins_; ///< For each tile, in rows along x.
    std::vector<unsigned char> areas_;          ///< For each triangle, whether it is walkable.
};

double area_of(const dtMeshTile& tile, const dtPoly& polygon) {
    const auto corner = [&](int index) {
        const float* vertex = tile.verts + std::ptrdiff_t{3} * polygon.verts[index];
        return Vec3(vertex[0], vertex[1], vertex[2]);
    };
    double area = 0;
    for (int i = 2; i < polygon.vertCount; ++i) {
        area += std::abs(Triangle{corner(0), corner(i - 1), corner(i)}.area_normal().y) / 2;
    }
    return area;
}

} // namespace

std::string RecastSettings::name() const {
    constexpr std::array names{"watershed", "monotone", "layers"};
    return fmt::format("{}, tiles of {}", names.at(static_cast<std::size_t>(partition)), tile_cells);
}

RecastMesh::RecastMesh(const Mesh& level, const Agent& agent, const RecastSettings& settings) {
    TileBuilder builder(level, agent, settings);
    const dtNavMeshParams layout = builder.layout();
    require(dtStatusSucceed(tiles_.init(&layout)), "lay out the tiles");
    builder.add_all_to(tiles_);
}

RecastIslands::RecastIslands(const RecastMesh& mesh) : tiles_(mesh.tiles()) {
    require(dtStatusSucceed(query_.init(&tiles_, 16)), "make a query");
    for (int index = 0; index < tiles_.getMaxTiles(); ++index) {
        const dtMeshTile* tile = tiles_.getTile(index);
        for (int i = 0; tile->header != nullptr && i < tile->header->polyCount; ++i) {
            if (const dtPolyRef polygon = tiles_.getPolyRefBase(tile) | static_cast<dtPolyRef>(i);
                !island_of_.contains(polygon)) {
                flood(polygon);
            }
        }
    }
}

void RecastIslands::flood(dtPolyRef start) {
    const std::size_t island = areas_.size();
    double& area = areas_.emplace_back();
    island_of_[start] = island;
    for (std::vector<dtPolyRef> open{start}; !open.empty();) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        tiles_.getTileAndPolyByRefUnsafe(open.back(), &tile, &polygon);
        open.pop_back();
        area += area_of(*tile, *polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (island_of_.try_emplace(tile->links[link].ref, island).second) {
                open.push_back(tile->links[link].ref);
            }
        }
    }
}

std::optional<std::size_t> RecastIslands::near(Vec3 point, Vec3 reach) const {
    const dtQueryFilter filter;
    dtPolyRef polygon = 0;
    Vec3 nearest(0);
    query_.findNearestPoly(&point.x, &reach.x, &filter, &polygon, &nearest.x);
    if (polygon == 0 || glm::any(glm::greaterThan(glm::abs(nearest - point), reach))) {
        return std::nullopt;
    }
    return island_of_.at(polygon);
}

} // namespace pg::bench
