#include "engine/bake/detail/tile_bake.hpp"

#include "engine/geometry/bounds.hpp"

#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

namespace pg::detail {
namespace {

// These are the settings of the same names in Recast's `rcConfig`. Lengths and areas are in cells.
constexpr int max_verts_per_poly = 6;
constexpr float max_simplification_error = 1.1F;
constexpr int max_edge_length = 48;
constexpr int merge_region_area = 400;
constexpr float detail_sample_distance = 4;

constexpr float max_height_cells = 250; // Recast stores the height of an open span in a byte.

/// Recast's pipeline for one tile: voxelise, filter, erode, partition into watershed regions, trace and simplify their
/// contours, and build polygons. It works relative to the tile's corner, to keep precision far from the origin.
class TileBake {
public:
    TileBake(const InputGeometry& geometry, const BakeSettings& settings, TileKey tile, BakeStages* stages)
        : geometry_(geometry), settings_(settings), grid_(settings), tile_(tile), stages_(stages),
          side_(grid_.tile_cells + 2 * grid_.border),
          origin_(grid_.line(tile.first, -grid_.border), 0, grid_.line(tile.second, -grid_.border)) {}

    std::optional<std::vector<NavPolygon>> run() {
        const std::vector<Triangle> triangles = gather();
        if (triangles.empty()) {
            return std::vector<NavPolygon>();
        }
        if (!rasterise(triangles) || !filter() || !erode() || !find_contours()) {
            return std::nullopt;
        }
        return contours_.nconts > 0 ? polygons() : std::vector<NavPolygon>();
    }

private:
    [[nodiscard]] std::vector<Triangle> gather() const {
        const auto width = static_cast<float>(side_ * grid_.cell);
        Aabb box{Vec3(origin_.x, -infinity, origin_.z), Vec3(origin_.x + width, infinity, origin_.z + width)};
        const Aabb level = geometry_.bounds_within(settings_.bounds);
        box.min.y = level.min.y - settings_.body.height;
        box.max.y = level.max.y + settings_.body.height;
        std::vector<Triangle> triangles = geometry_.triangles_in(box);
        std::erase_if(triangles, [&](const Triangle& triangle) {
            const Aabb own = bounds(triangle);
            return glm::any(glm::lessThan(own.max, box.min) || glm::greaterThan(own.min, box.max));
        });
        return triangles;
    }

    bool rasterise(std::span<const Triangle> triangles) {
        const Agent& agent = settings_.body;
        Aabb all;
        for (const Triangle& triangle : triangles) {
            all.add(bounds(triangle));
        }
        // A cell height that divides the step height makes that limit exact. It is raised if the tile is too tall for
        // Recast.
        const double wanted = std::max<double>(grid_.cell / 4, agent.height / max_height_cells);
        cell_height_ = agent.step_height > wanted ? agent.step_height / std::floor(agent.step_height / wanted) : wanted;
        cell_height_ *= std::ceil((all.size().y + 4 * cell_height_) / (cell_height_ * (RC_SPAN_MAX_HEIGHT - 4)));
        origin_.y = (std::floor(all.min.y / cell_height_) - 2 + 0.01) * cell_height_;
        walkable_climb_ =
            static_cast<int>(std::clamp<double>(agent.step_height / cell_height_ + 1e-3, 1, RC_SPAN_MAX_HEIGHT));
        walkable_height_ = std::max(static_cast<int>(std::ceil(agent.height / cell_height_ - 1e-3)), 3);

        const Vec3 low(0);
        const Vec3 high(side_ * grid_.cell, all.max.y - origin_.y + 2 * cell_height_, side_ * grid_.cell);
        if (!rcCreateHeightfield(&context_, heightfield_, side_, side_, glm::value_ptr(low), glm::value_ptr(high),
                                 settings_.cell_size, static_cast<float>(cell_height_))) {
            return false;
        }
        const float min_normal_y = std::cos(agent.max_slope) - 1e-6F;
        // When spans merge, the result is walkable if either was and their tops are within this many cells.
        const int merge_threshold = std::min(walkable_climb_, walkable_height_ / 2);
        return std::ranges::all_of(triangles, [&](const Triangle& triangle) {
            const bool is_floor = triangle.area() > 0 && std::abs(triangle.normal().y) >= min_normal_y;
            const std::array corners{to_local(triangle.a), to_local(triangle.b), to_local(triangle.c)};
            return rcRasterizeTriangle(&context_, glm::value_ptr(corners[0]), glm::value_ptr(corners[1]),
                                       glm::value_ptr(corners[2]), is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                       heightfield_, merge_threshold);
        });
    }

    bool filter() {
        rcFilterLowHangingWalkableObstacles(&context_, std::min(walkable_climb_, walkable_height_ / 2), heightfield_);
        record_spans(Removal::too_steep);
        rcFilterWalkableLowHeightSpans(&context_, walkable_height_, heightfield_);
        record_spans(Removal::too_low);
        rcFilterLedgeSpans(&context_, walkable_height_, walkable_climb_, heightfield_);
        record_spans(Removal::ledge);
        return rcBuildCompactHeightfield(&context_, walkable_height_, walkable_climb_, heightfield_, compact_);
    }

    bool erode() {
        remove_enclosed_floors();
        record_compact_spans(Removal::inside_solid);
        if (!rcErodeWalkableArea(&context_, grid_.radius_cells, compact_)) {
            return false;
        }
        if (const std::optional<Aabb>& limit = settings_.bounds) {
            const Aabb kept{limit->min, limit->max + world_up * static_cast<float>(2 * cell_height_)};
            for_each_compact_span([&](int x, int z, std::size_t span) {
                const Vec3 top = to_world(x + 0.5, compact_.spans[span].y, z + 0.5);
                if (glm::clamp(top, kept.min, kept.max) != top) {
                    compact_.areas[span] = RC_NULL_AREA;
                }
            });
        }
        record_compact_spans(Removal::eroded);
        for (const AreaVolume& volume : settings_.areas) {
            // Recast's own conversion to cells would overflow for a huge box.
            const auto clamped = [&](Vec3 point) {
                return glm::clamp(to_local(point), Vec3(-2 * settings_.cell_size),
                                  glm::make_vec3(compact_.bmax) + 2 * settings_.cell_size);
            };
            const std::array corners{clamped(volume.box.min), clamped(volume.box.max)};
            rcMarkBoxArea(&context_, glm::value_ptr(corners[0]), glm::value_ptr(corners[1]), volume.area, compact_);
        }
        return true;
    }

    /// Recast voxelises only surfaces, so it finds a floor inside a solid. The solid's walls disconnect that floor from
    /// the rest, so this flood-fills each connected floor and tests one point of it for containment.
    void remove_enclosed_floors() {
        struct Cell {
            int x;
            int z;
            std::size_t span;
        };
        std::vector<bool> seen(static_cast<std::size_t>(compact_.spanCount));
        std::vector<Cell> floor;
        for_each_compact_span([&](int x, int z, std::size_t span) {
            if (seen[span]) {
                return;
            }
            seen[span] = true;
            floor = {{x, z, span}};
            for (std::size_t next = 0; next < floor.size(); ++next) {
                const Cell from = floor[next];
                for (int side = 0; side < 4; ++side) {
                    if (const int link = rcGetCon(compact_.spans[from.span], side); link != RC_NOT_CONNECTED) {
                        Cell to{from.x + rcGetDirOffsetX(side), from.z + rcGetDirOffsetY(side), 0};
                        to.span = compact_.cells[to.x + to.z * side_].index + static_cast<std::size_t>(link);
                        if (!seen[to.span] &&
                            (compact_.spans[to.span].y - compact_.spans[from.span].y) / walkable_height_ == 0) {
                            seen[to.span] = true;
                            floor.push_back(to);
                        }
                    }
                }
            }
            const Cell& middle = floor[floor.size() / 2];
            if (geometry_.is_inside(
                    to_world(middle.x + 0.5, compact_.spans[middle.span].y + walkable_height_ / 2.0, middle.z + 0.5))) {
                for (const Cell& member : floor) {
                    compact_.areas[member.span] = RC_NULL_AREA;
                }
            }
        });
    }

    bool find_contours() {
        if (!rcBuildDistanceField(&context_, compact_) ||
            !rcBuildRegions(&context_, compact_, grid_.border, 0, merge_region_area) ||
            !rcBuildContours(&context_, compact_, max_simplification_error, max_edge_length, contours_)) {
            return false;
        }
        if (stages_ != nullptr) {
            record_regions();
        }
        return true;
    }

    std::optional<std::vector<NavPolygon>> polygons() {
        rcPolyMesh mesh;
        const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                        rcFreePolyMeshDetail);
        if (!detail || !rcBuildPolyMesh(&context_, contours_, max_verts_per_poly, mesh) ||
            !rcBuildPolyMeshDetail(&context_, mesh, compact_, detail_sample_distance * settings_.cell_size,
                                   static_cast<float>(std::max(cell_height_, grid_.cell / 2)), *detail)) {
            return std::nullopt;
        }
        std::vector<NavPolygon> found(static_cast<std::size_t>(mesh.npolys));
        for (std::size_t i = 0; i < found.size(); ++i) {
            found[i].area = mesh.areas[i] == RC_WALKABLE_AREA ? 0 : mesh.areas[i];
            for (const std::size_t vertex : std::span(mesh.polys + 2 * i * max_verts_per_poly, max_verts_per_poly)) {
                if (vertex != RC_MESH_NULL_IDX) {
                    found[i].corners.push_back(corner_at(mesh.verts + 3 * vertex));
                }
            }
            // The polygon's detail mesh: first vertex, vertex count, first triangle, triangle count.
            const std::span<const unsigned, 4> part(detail->meshes + 4 * i, 4);
            const auto point = [&](std::size_t index) {
                const Vec3 local = glm::make_vec3(detail->verts + 3 * (part[0] + index));
                return Vec3(origin_ + DVec3(local) - DVec3(0, cell_height_, 0)); // Recast raised it by a cell.
            };
            for (std::size_t triangle = part[2]; triangle < part[2] + part[3]; ++triangle) {
                const unsigned char* corners = detail->tris + 4 * triangle;
                found[i].surface.push_back({point(corners[0]), point(corners[1]), point(corners[2])});
            }
        }
        return found;
    }

    [[nodiscard]] Vec3 to_local(Vec3 point) const { return DVec3(point) - origin_; }
    /// From voxel coordinates. Neighbouring tiles get exactly the same x and z for a corner that they share.
    [[nodiscard]] Vec3 to_world(double x, double y, double z) const {
        return {grid_.line(tile_.first, x - grid_.border), origin_.y + y * cell_height_,
                grid_.line(tile_.second, z - grid_.border)};
    }
    /// The coordinates of contours and polygons start inside the border.
    [[nodiscard]] Vec3 corner_at(const auto* cells) const {
        return to_world(cells[0] + grid_.border, cells[1], cells[2] + grid_.border);
    }

    void for_each_compact_span(auto visit) const {
        for (int z = 0; z < side_; ++z) {
            for (int x = 0; x < side_; ++x) {
                const rcCompactCell& cell = compact_.cells[x + z * side_];
                for (std::size_t span = cell.index; span < cell.index + static_cast<std::size_t>(cell.count); ++span) {
                    visit(x, z, span);
                }
            }
        }
    }

    // The rest records the intermediate results in `stages_`.

    [[nodiscard]] bool is_in_tile(int x, int z) const {
        return std::min(x, z) >= grid_.border && std::max(x, z) < side_ - grid_.border;
    }

    void record_spans(Removal stage) {
        for (int column = 0; stages_ != nullptr && column < side_ * side_; ++column) {
            const int x = column % side_;
            const int z = column / side_;
            for (const rcSpan* span = heightfield_.spans[column]; span != nullptr && is_in_tile(x, z);
                 span = span->next) {
                const auto [entry, is_new] =
                    voxel_at_.try_emplace({column, static_cast<int>(span->smax)}, stages_->voxels.size());
                if (is_new) {
                    stages_->voxels.push_back({to_world(x + 0.5, span->smax, z + 0.5),
                                               static_cast<float>((span->smax - span->smin) * cell_height_)});
                }
                Removal& removal = stages_->voxels[entry->second].removal;
                if (removal == Removal::none && span->area == RC_NULL_AREA) {
                    removal = stage;
                }
            }
        }
    }

    void for_each_walkable_voxel(auto visit) {
        for_each_compact_span([&](int x, int z, std::size_t span) {
            const auto entry = voxel_at_.find({x + z * side_, compact_.spans[span].y});
            if (entry != voxel_at_.end() && stages_->voxels[entry->second].removal == Removal::none) {
                visit(stages_->voxels[entry->second], span);
            }
        });
    }

    void record_compact_spans(Removal stage) {
        if (stages_ != nullptr) {
            for_each_walkable_voxel([&](Voxel& voxel, std::size_t span) {
                voxel.removal = compact_.areas[span] == RC_NULL_AREA ? stage : Removal::none;
            });
        }
    }

    void record_regions() {
        std::map<unsigned, std::uint32_t> numbers;
        const auto number_of = [&](unsigned region) {
            const auto [entry, is_new] = numbers.try_emplace(region, stages_->regions + 1);
            if (is_new) {
                ++stages_->regions;
            }
            return entry->second;
        };
        for_each_walkable_voxel(
            [&](Voxel& voxel, std::size_t span) { voxel.region = number_of(compact_.spans[span].reg); });
        const auto points = [&](const int* first, int count) {
            std::vector<Vec3> all(static_cast<std::size_t>(count));
            for (std::size_t i = 0; i < all.size(); ++i) {
                all[i] = corner_at(first + 4 * i);
            }
            return all;
        };
        for (const rcContour& contour : std::span(contours_.conts, static_cast<std::size_t>(contours_.nconts))) {
            stages_->contours.push_back({number_of(contour.reg), points(contour.rverts, contour.nrverts),
                                         points(contour.verts, contour.nverts)});
        }
    }

    const InputGeometry& geometry_;
    const BakeSettings& settings_;
    TileGrid grid_;
    TileKey tile_;
    BakeStages* stages_;
    int side_; ///< In cells, with the border.
    DVec3 origin_;
    double cell_height_ = 0; ///< In metres. The next two are in multiples of it.
    int walkable_climb_ = 0;
    int walkable_height_ = 0;
    rcContext context_{false};
    rcHeightfield heightfield_;
    rcCompactHeightfield compact_;
    rcContourSet contours_;
    std::map<std::pair<int, int>, std::size_t> voxel_at_; ///< By the span's column and top.
};

} // namespace

std::optional<std::vector<NavPolygon>> bake_tile(const InputGeometry& geometry, const BakeSettings& settings,
                                                 TileKey tile, BakeStages* stages) {
    return TileBake(geometry, settings, tile, stages).run();
}

} // namespace pg::detail
