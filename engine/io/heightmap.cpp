#include "engine/io/heightmap.hpp"

#include "engine/io/limits.hpp"
#include "engine/io/png.hpp"
#include "engine/io/text.hpp"

namespace pg {

Mesh grid_mesh(std::span<const float> heights, std::uint32_t columns, float spacing) {
    const auto rows = static_cast<std::uint32_t>(heights.size() / columns);
    Mesh mesh;
    mesh.vertices.reserve(heights.size());
    mesh.triangles.reserve(2 * heights.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t here = row * columns + column;
            mesh.vertices.emplace_back(static_cast<float>(column) * spacing, heights[here],
                                       static_cast<float>(row) * spacing);
            if (row + 1 < rows && column + 1 < columns) {
                mesh.triangles.push_back({here, here + columns, here + columns + 1});
                mesh.triangles.push_back({here, here + columns + 1, here + 1});
            }
        }
    }
    return mesh;
}

Loaded<Model> load_heightmap(const std::filesystem::path& path, float height) {
    const auto read = [&](std::ifstream stream) {
        return read_grey_png(stream, to_text(path), 2, limits::heightmap_side);
    };
    return open_file(path).and_then(read).map([&](const GreyImage& image) {
        std::vector<float> heights(image.levels.size());
        std::ranges::transform(image.levels, heights.begin(),
                               [&](std::uint16_t level) { return static_cast<float>(level / 65535.0 * height); });
        Model model{grid_mesh(heights, image.width, 1)};
        for (TriangleId id = 0; id < model.mesh.triangle_count(); ++id) {
            model.area += model.mesh.triangle(id).area();
        }
        return model;
    });
}

} // namespace pg
