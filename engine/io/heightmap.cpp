#include "engine/io/heightmap.hpp"

#include "engine/core/assert.hpp"
#include "engine/geometry/height_grid.hpp"
#include "engine/io/detail/formats.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/png.hpp"
#include "engine/io/text.hpp"

#include <bit>
#include <bitset>

namespace pg {

namespace {

/// The sum of the differences between neighbouring samples. A `rotation` of 8 bits swaps the bytes of each first. Two
/// with the same low byte tell nothing of the byte order, since 8-bit heights that were shifted up are like that.
double roughness(const GreyImage& image, int rotation) {
    double sum = 0;
    for (std::size_t i = 1; i < image.levels.size(); ++i) {
        if (image.levels[i] % 256 != image.levels[i - 1] % 256) {
            sum += std::abs(std::rotl(image.levels[i], rotation) - std::rotl(image.levels[i - 1], rotation));
        }
    }
    return sum;
}

/// A raw file does not give its byte order, but the wrong one turns smooth ground into noise.
void mend_byte_order(GreyImage& image, std::vector<std::string>& warnings) {
    if (image.width <= 16 || 4 * roughness(image, 8) >= roughness(image, 0)) {
        return;
    }
    std::bitset<256> low_bytes;
    for (const std::uint16_t level : image.levels) {
        low_bytes.set(level % 256);
    }
    // A few terraces can be smoother when swapped, by chance.
    if (low_bytes.count() < 8) {
        warnings.emplace_back("the heights look big-endian; export them in Windows (little-endian) byte order");
        return;
    }
    for (std::uint16_t& level : image.levels) {
        level = std::rotl(level, 8);
    }
    warnings.emplace_back("the heights are read as big-endian, since they are noise in little-endian byte order");
}

Loaded<GreyImage> read_raw(std::istream& stream, const std::filesystem::path& path,
                           std::vector<std::string>& warnings) {
    std::error_code no_size;
    const std::uintmax_t length = std::filesystem::file_size(path, no_size);
    const auto side_for = [&](std::uintmax_t bytes) {
        const auto side = static_cast<std::uintmax_t>(
            std::llround(std::sqrt(static_cast<double>(length) / static_cast<double>(bytes))));
        return !no_size && side * side * bytes == length ? side : 0;
    };
    // No square number is twice another, so the file's length also gives the size of a sample.
    const std::string extension = detail::extension_of(path);
    const std::uintmax_t bytes = extension == ".r16" || (extension == ".raw" && side_for(2) > 0) ? 2 : 1;
    const std::uintmax_t side = side_for(bytes);
    if (side < 2) {
        return load_failure(to_text(path), 0,
                            "a raw heightmap is a square of at least 2x2 samples, and " +
                                std::to_string(no_size ? 0 : length) +
                                " bytes are not that; it may be cut off, or have a header");
    }
    if (side > limits::heightmap_side) {
        return load_failure(to_text(path), 0,
                            "the heightmap has " + std::to_string(side) +
                                " samples a side, past the limit of 4097x4097");
    }
    GreyImage image{static_cast<std::uint32_t>(side), static_cast<std::uint32_t>(side),
                    std::vector<std::uint16_t>(side * side)};
    for (std::uint16_t& level : image.levels) {
        const int low = stream.get();
        level = static_cast<std::uint16_t>(low + 256 * (bytes == 2 ? stream.get() : low));
    }
    if (!stream) {
        return load_failure(to_text(path), 0, "the heightmap was cut off while it was read");
    }
    mend_byte_order(image, warnings);
    return image;
}

Loaded<GreyImage> read_png(std::istream& stream, const std::filesystem::path& path,
                           std::vector<std::string>& warnings) {
    Loaded<GreyImage> image = read_grey_png(stream, to_text(path), 2, limits::heightmap_side);
    if (image && image->has_color) {
        warnings.emplace_back("the image is not grey, and is read by its brightness; a colour ramp, a normal map or "
                              "heights packed into channels will be wrong");
    }
    return image;
}

} // namespace

Mesh grid_mesh(std::span<const float> heights, std::uint32_t columns, float spacing) {
    PG_ASSERT(columns > 0 && heights.size() % columns == 0, "the heights fill whole rows");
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
                const auto [first, second] = cell_triangles(here, columns);
                mesh.triangles.push_back(first);
                mesh.triangles.push_back(second);
            }
        }
    }
    return mesh;
}

Loaded<Model> load_heightmap(const std::filesystem::path& path, float height) {
    PG_ASSERT(std::isfinite(height), "the height is finite");
    std::vector<std::string> warnings;
    const auto read = [&](std::ifstream stream) {
        return (detail::format_of(path) == detail::Format::raw_heights ? read_raw : read_png)(stream, path, warnings);
    };
    return open_file(path).and_then(read).map([&](const GreyImage& image) {
        std::vector<float> heights(image.levels.size());
        std::ranges::transform(image.levels, heights.begin(),
                               [&](std::uint16_t level) { return static_cast<float>(level / 65535.0 * height); });
        Model model{.mesh = grid_mesh(heights, image.width, 1), .warnings = warnings};
        for (TriangleId id = 0; id < model.mesh.triangle_count(); ++id) {
            model.area += model.mesh.triangle(id).area();
        }
        return model;
    });
}

} // namespace pg
