#pragma once

#include "engine/bake/detail/tile_grid.hpp"
#include "engine/navigation/nav_mesh.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <glm/gtc/type_precision.hpp>

#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

namespace pg::test {

/// Detour on the very polygons of a bake, in the same tiles, with the same surfaces for their heights.
class Detour {
public:
    Detour(const NavMesh& mesh, const BakeSettings& settings) : grid_(with_cell_size(settings)) {
        std::map<detail::TileKey, std::vector<PolygonId>> tiles;
        std::vector<std::uint16_t> numbers(mesh.size()); // Within its tile.
        std::size_t most_polygons = 0;
        for (const PolygonId id : mesh.polygons()) {
            const Vec3 center = mesh.center(id);
            std::vector<PolygonId>& tile = tiles[{grid_.tile_at(center.x), grid_.tile_at(center.z)}];
            numbers[id] = static_cast<std::uint16_t>(tile.size());
            tile.push_back(id);
            most_polygons = std::max(most_polygons, tile.size());
        }
        const auto origin = static_cast<float>(grid_.line(0, 0));
        const dtNavMeshParams layout{{origin, 0, origin},
                                     grid_.tile_width(),
                                     grid_.tile_width(),
                                     static_cast<int>(tiles.size()),
                                     static_cast<int>(most_polygons)};
        require(dtStatusSucceed(mesh_.init(&layout)));
        for (const auto& [key, polygons] : tiles) {
            add_tile(mesh, key, polygons, numbers);
        }
        // Its hash table of nodes is cleared for each search, so a pool that is larger than needed would slow it.
        require(dtStatusSucceed(query_.init(&mesh_, mesh.size() < 4096 ? 8192 : 65'535)));
    }

    [[nodiscard]] dtNavMesh& mesh() { return mesh_; }

    /// Both nearest points, and the search. Empty unless the goal is reached; valid until the next call.
    std::span<const dtPolyRef> corridor(Vec3 from, Vec3 to, Vec3 reach) {
        std::array<dtPolyRef, 2> polygons{};
        query_.findNearestPoly(&from.x, &reach.x, &filter_, polygons.data(), &ends_.a.x);
        query_.findNearestPoly(&to.x, &reach.x, &filter_, &polygons[1], &ends_.b.x);
        int steps = 0;
        query_.findPath(polygons[0], polygons[1], &ends_.a.x, &ends_.b.x, &filter_, corridor_.data(), &steps,
                        max_steps);
        const bool is_whole = steps > 0 && corridor_[steps - 1] == polygons[1];
        return std::span(corridor_).first(is_whole ? static_cast<std::size_t>(steps) : 0);
    }

    /// The same, and then the corners.
    std::span<const Vec3> corners(Vec3 from, Vec3 to, Vec3 reach) {
        int count = 0;
        if (const std::span<const dtPolyRef> path = corridor(from, to, reach); !path.empty()) {
            query_.findStraightPath(&ends_.a.x, &ends_.b.x, path.data(), static_cast<int>(path.size()), &corners_[0].x,
                                    nullptr, nullptr, &count, max_steps);
        }
        return std::span(corners_).first(static_cast<std::size_t>(count));
    }

private:
    static constexpr int max_steps = 2048;

    static constexpr std::uint16_t wall = 0xFFFF;

    static void require(bool succeeded) {
        if (!succeeded) {
            throw std::runtime_error("Detour refused the mesh");
        }
    }

    /// Detour's mark for an edge on one of the tile's four borders, or else `wall`.
    [[nodiscard]] std::uint16_t border_of(const NavMesh::Edge& edge, detail::TileKey tile) const {
        const auto is_on = [&](int axis, std::int32_t line) {
            return std::abs(edge.from[axis] - grid_.line(line, 0)) + std::abs(edge.to[axis] - grid_.line(line, 0)) <
                   1e-3;
        };
        const std::array borders{is_on(0, tile.first), is_on(2, tile.second + 1), is_on(0, tile.first + 1),
                                 is_on(2, tile.second)};
        const auto* const found = std::ranges::find(borders, true);
        return found != borders.end() ? static_cast<std::uint16_t>(DT_EXT_LINK | (found - borders.begin())) : wall;
    }

    /// A polygon's edges, with those along one border made one, since Detour joins tiles by itself.
    [[nodiscard]] std::vector<NavMesh::Edge> sides_of(std::span<const NavMesh::Edge> edges,
                                                      detail::TileKey tile) const {
        std::vector<NavMesh::Edge> sides;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const std::uint16_t border = border_of(edges[i], tile);
            if (border == wall || border != border_of(edges[(i + edges.size() - 1) % edges.size()], tile)) {
                sides.push_back(edges[i]);
            }
        }
        for (std::size_t i = 0; i < sides.size(); ++i) {
            sides[i].to = sides[(i + 1) % sides.size()].from;
        }
        return sides;
    }

    void add_tile(const NavMesh& mesh, detail::TileKey tile, std::span<const PolygonId> ids,
                  std::span<const std::uint16_t> numbers) {
        Aabb all;
        for (const PolygonId id : ids) {
            all.add(mesh.bounds(id));
        }
        const float step = max_abs(all.size()) / 65'000;
        std::vector<Vec3> exact;
        std::vector<glm::u16vec3> vertices;
        std::map<NavMesh::EdgeId, std::uint16_t> vertex_numbers;
        std::vector<std::uint16_t> polygons;
        Surfaces surfaces;
        for (const PolygonId id : ids) {
            const std::vector<NavMesh::Edge> sides = sides_of(mesh.edges(id), tile);
            std::array<std::uint16_t, 2UL * DT_VERTS_PER_POLYGON> polygon{};
            polygon.fill(wall);
            for (std::size_t i = 0; i < sides.size(); ++i) {
                const auto [entry, is_new] = vertex_numbers.try_emplace(sides[i].vertex, vertices.size());
                if (is_new) {
                    exact.push_back(sides[i].from);
                    vertices.emplace_back(glm::round((sides[i].from - all.min) / step));
                }
                polygon[i] = entry->second;
                const std::uint16_t border = border_of(sides[i], tile);
                polygon.at(DT_VERTS_PER_POLYGON + i) =
                    border == wall && sides[i].neighbour != no_polygon ? numbers[sides[i].neighbour] : border;
            }
            polygons.insert(polygons.end(), polygon.begin(), polygon.end());
            surfaces.add(sides, mesh.surface(id), 2 * step);
        }
        const std::vector<std::uint16_t> flags(ids.size(), 1);
        const std::vector<std::uint8_t> areas(ids.size(), 0);
        dtNavMeshCreateParams made{.verts = &vertices[0].x,
                                   .vertCount = static_cast<int>(vertices.size()),
                                   .polys = polygons.data(),
                                   .polyFlags = flags.data(),
                                   .polyAreas = areas.data(),
                                   .polyCount = static_cast<int>(ids.size()),
                                   .nvp = DT_VERTS_PER_POLYGON,
                                   .detailMeshes = surfaces.ranges.data(),
                                   .detailVerts = &surfaces.vertices[0].x,
                                   .detailVertsCount = static_cast<int>(surfaces.vertices.size()),
                                   .detailTris = surfaces.triangles.data(),
                                   .detailTriCount = static_cast<int>(surfaces.triangles.size() / 4),
                                   .tileX = tile.first,
                                   .tileY = tile.second,
                                   .bmin = {all.min.x, all.min.y, all.min.z},
                                   .bmax = {all.max.x, all.max.y, all.max.z},
                                   .walkableClimb = 0.5F,
                                   .cs = step,
                                   .ch = step,
                                   .buildBvTree = true};
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&made, &data, &size));
        // Its builder takes vertices of 16 bits, and stores them as floats after the header. These are the exact ones.
        std::memcpy(data + sizeof(dtMeshHeader), exact.data(), exact.size() * sizeof(Vec3));
        require(dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    /// In Recast's layout: each polygon's corners come first among its vertices, and edges on its rim are marked.
    struct Surfaces {
        std::vector<unsigned> ranges;
        std::vector<Vec3> vertices;
        std::vector<std::uint8_t> triangles;

        void add(std::span<const NavMesh::Edge> edges, std::span<const Triangle> surface, float weld) {
            const std::size_t first = vertices.size();
            std::ranges::transform(edges, std::back_inserter(vertices), &NavMesh::Edge::from);
            const auto index_of = [&](Vec3 point) {
                std::size_t index = first;
                while (index < vertices.size() && max_abs(horizontal(vertices[index] - point)) > weld) {
                    ++index;
                }
                if (index == vertices.size()) {
                    vertices.push_back(point);
                }
                return static_cast<std::uint8_t>(index - first);
            };
            const auto rim_flag = [&](Vec3 a, Vec3 b) {
                return static_cast<unsigned>(std::ranges::any_of(edges, [&](const NavMesh::Edge& edge) {
                    const Vec3 across = glm::normalize(glm::cross(edge.to - edge.from, world_up));
                    return std::abs(glm::dot(a - edge.from, across)) + std::abs(glm::dot(b - edge.from, across)) < weld;
                }));
            };
            const std::size_t first_triangle = triangles.size() / 4;
            for (const auto& [a, b, c] : surface) {
                triangles.insert(triangles.end(), {index_of(a), index_of(b), index_of(c),
                                                   static_cast<std::uint8_t>(rim_flag(a, b) | rim_flag(b, c) << 2U |
                                                                             rim_flag(c, a) << 4U)});
            }
            for (const std::size_t number : {first, vertices.size() - first, first_triangle, surface.size()}) {
                ranges.push_back(static_cast<unsigned>(number));
            }
        }
    };

    detail::TileGrid grid_;
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    Segment ends_{}; ///< Of the last search, on the mesh.
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(max_steps);
    std::vector<Vec3> corners_ = std::vector<Vec3>(max_steps);
};

} // namespace pg::test
