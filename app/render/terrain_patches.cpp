#include "app/render/terrain_patches.hpp"

namespace pg::app {
namespace {

constexpr std::uint32_t quads_per_side = 32;
/// A patch is split if the eye is within this many of its widths.
constexpr float widths_to_split = 2;

void gather_patches(const MeshTree& terrain, const TerrainPatch& patch, const Frustum& frustum, Vec3 eye,
                    std::vector<TerrainPatch>& seen) {
    const HeightGrid& grid = *terrain.grid();
    const glm::uvec2 first(patch.column, patch.row);
    if (glm::any(glm::greaterThanEqual(first, grid.cells()))) {
        return;
    }
    Aabb box{grid.corner(first), grid.corner(glm::min(first + quads_per_side * patch.stride, grid.cells()))};
    box.min.y = terrain.bounds().min.y;
    box.max.y = terrain.bounds().max.y;
    if (!frustum.sees(box)) {
        return;
    }
    if (patch.stride == 1 ||
        glm::distance(eye, glm::clamp(eye, box.min, box.max)) > widths_to_split * max_abs(horizontal(box.size()))) {
        seen.push_back(patch);
        return;
    }
    const std::uint32_t half = quads_per_side * patch.stride / 2;
    const std::uint32_t nearest = (eye.x > box.center().x ? 1U : 0U) | (eye.z > box.center().z ? 2U : 0U);
    for (std::uint32_t turn = 0; turn < 4; ++turn) {
        const std::uint32_t quarter = nearest ^ turn;
        gather_patches(terrain, {patch.column + quarter % 2 * half, patch.row + quarter / 2 * half, patch.stride / 2},
                       frustum, eye, seen);
    }
}

} // namespace

std::vector<TerrainPatch> patches_seen(const MeshTree& terrain, const Frustum& frustum, Vec3 eye) {
    const glm::uvec2 cells = terrain.grid()->cells();
    std::vector<TerrainPatch> seen;
    gather_patches(terrain, {0, 0, std::bit_ceil((std::max(cells.x, cells.y) + quads_per_side - 1) / quads_per_side)},
                   frustum, eye, seen);
    return seen;
}

std::pair<Mesh, std::vector<PackedColor>> patch_mesh(const Visual& terrain, const TerrainPatch& patch) {
    const HeightGrid& grid = *terrain.shape->grid();
    const glm::ivec2 cells = grid.cells();
    const glm::ivec2 first(patch.column, patch.row);
    const auto stride = static_cast<int>(patch.stride);
    const glm::ivec2 quads = glm::min((cells - first + stride - 1) / stride, int{quads_per_side});
    const auto place_of = [&](glm::ivec2 at) {
        return glm::min(first + glm::clamp(at, glm::ivec2(0), quads) * stride, cells);
    };
    const float skirt = static_cast<float>(stride) * (grid.xs[1] - grid.xs[0]);

    // The skirt is one extra ring of quads, whose outer vertices hang below the inner ones.
    const auto columns = static_cast<std::uint32_t>(quads.x + 3);
    Mesh mesh;
    std::vector<PackedColor> colors;
    for (glm::ivec2 at(-1); at.y <= quads.y + 1; ++at.y) {
        for (at.x = -1; at.x <= quads.x + 1; ++at.x) {
            const glm::ivec2 place = place_of(at);
            const bool is_on_border = place.x == 0 || place.y == 0 || place.x == cells.x || place.y == cells.y;
            const bool hangs = at != glm::clamp(at, glm::ivec2(0), quads) && !is_on_border;
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(grid.corner(place) - world_up * (hangs ? skirt : 0));
            for (std::uint32_t half = 0; half < 2 && at.x <= quads.x && at.y <= quads.y; ++half) {
                mesh.triangles.push_back(cell_triangles(here, columns)[half]);
                colors.push_back(terrain.colors[grid.first_triangle(glm::min(place, cells - 1)) + half]);
            }
        }
    }
    return {std::move(mesh), std::move(colors)};
}

} // namespace pg::app
