#include "engine/io/heightmap.hpp"

#include "engine/io/limits.hpp"
#include "engine/io/text.hpp"

#include <stb_image.h>

#include <memory>

namespace pg {
namespace {

std::istream& stream_of(void* user) { return *static_cast<std::istream*>(user); }

constexpr stbi_io_callbacks stream_callbacks{
    [](void* user, char* data, int size) { return static_cast<int>(stream_of(user).read(data, size).gcount()); },
    [](void* user, int count) { stream_of(user).seekg(count, std::ios::cur); },
    [](void* user) { return static_cast<int>(stream_of(user).peek() == std::char_traits<char>::eof()); },
};

/// The width and height, which follow the signature in every PNG.
std::optional<std::array<std::uint32_t, 2>> png_size(std::istream& stream) {
    std::array<char, 24> header{};
    const bool whole = static_cast<bool>(stream.read(header.data(), header.size()));
    stream.seekg(0);
    if (!whole || !std::string_view(header.data(), header.size()).starts_with("\x89PNG\r\n\x1A\n")) {
        return std::nullopt;
    }
    std::array<std::uint32_t, 2> size{};
    for (std::size_t i = 0; i < 8; ++i) {
        size[i / 4] = size[i / 4] << 8U | static_cast<unsigned char>(header[16 + i]);
    }
    return size;
}

} // namespace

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
    Loaded<std::ifstream> stream = open_file(path);
    if (!stream) {
        return tl::unexpected(stream.error());
    }
    const auto size = png_size(*stream);
    if (!size) {
        return load_failure(to_text(path), 0, "this is not a PNG image");
    }
    if (const auto [shorter, longer] = std::minmax((*size)[0], (*size)[1]);
        shorter < 2 || longer > limits::heightmap_side) {
        return load_failure(to_text(path), 0,
                            "the image is " + std::to_string((*size)[0]) + "x" + std::to_string((*size)[1]) +
                                " pixels; a heightmap must be from 2x2 up to the limit of 4097x4097");
    }
    int columns = 0;
    int rows = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_callbacks(&stream_callbacks, static_cast<std::istream*>(&*stream), &columns, &rows, nullptr,
                                    1),
        stbi_image_free);
    if (!pixels) {
        return load_failure(to_text(path), 0, "the PNG image is damaged or cut off");
    }
    std::vector<float> heights(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
    std::ranges::transform(std::span(pixels.get(), heights.size()), heights.begin(),
                           [&](stbi_us level) { return static_cast<float>(level / 65535.0 * height); });
    Model model{grid_mesh(heights, static_cast<std::uint32_t>(columns), 1)};
    for (TriangleId id = 0; id < model.mesh.triangle_count(); ++id) {
        model.area += model.mesh.triangle(id).area();
    }
    return model;
}

} // namespace pg
