#include "app/world/image_decoder.hpp"

#include <fmt/format.h>
#include <webp/decode.h>

// Static, since Assimp and tinygltf may each have a copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#include <stb_image.h>

namespace pg::app {
namespace {

constexpr const char* damaged_image = "it is damaged or cut off";

std::string_view as_characters(std::span<const unsigned char> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool is_webp(std::span<const unsigned char> bytes) { return as_characters(bytes).starts_with("RIFF"); }

/// stb_image tells no size for a PNG that it finds too large.
std::optional<glm::ivec2> png_size(std::span<const unsigned char> bytes) {
    if (bytes.size() < 24 || !as_characters(bytes).starts_with("\x89PNG") ||
        as_characters(bytes).substr(12, 4) != "IHDR") {
        return std::nullopt;
    }
    const auto number = [&](std::size_t at) {
        return static_cast<int>((bytes[at] & 127U) << 24U | bytes[at + 1] << 16U | bytes[at + 2] << 8U | bytes[at + 3]);
    };
    return glm::ivec2(number(16), number(20));
}

std::string why_not_an_image(std::string_view start) {
    if (start.starts_with("version https://git-lfs")) {
        return "it is a Git LFS pointer; run 'git lfs pull'";
    }
    if (start.starts_with("\xABKTX") || start.starts_with("DDS ")) {
        return "KTX and DDS are not read; export it as PNG, JPEG or WebP";
    }
    return "it is damaged, or is not a PNG, JPEG, WebP, TGA or BMP image";
}

/// A box filter. Colours are weighted by their opacity, so that those of cut-out texels do not spread.
Texture reduced(const unsigned char* rgba, glm::ivec2 size, glm::ivec2 to) {
    Texture texture{to, {}};
    texture.texels.reserve(static_cast<std::size_t>(to.x) * to.y);
    for (int y = 0; y < to.y; ++y) {
        for (int x = 0; x < to.x; ++x) {
            const glm::ivec2 low = glm::ivec2(x, y) * size / to;
            const glm::ivec2 high = glm::ivec2(x + 1, y + 1) * size / to;
            Vec4 sum(0);
            for (int row = low.y; row < high.y; ++row) {
                for (int column = low.x; column < high.x; ++column) {
                    const unsigned char* texel = rgba + 4 * (static_cast<std::size_t>(row) * size.x + column);
                    sum += Vec4(texel[0], texel[1], texel[2], 1) * (static_cast<float>(texel[3]) + 0.25F);
                }
            }
            const auto count = static_cast<float>((high.x - low.x) * (high.y - low.y));
            texture.texels.emplace_back(glm::min(Vec4(Vec3(sum) / sum.a, sum.a / count - 0.25F) + 0.5F, 255.0F));
        }
    }
    return texture;
}

} // namespace

Result<glm::ivec2> image_size(std::span<const unsigned char> bytes) {
    glm::ivec2 size(0);
    if (const std::optional<glm::ivec2> stated = png_size(bytes)) {
        size = *stated;
    } else if (is_webp(bytes) ? WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) == 0
                              : stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.x, &size.y,
                                                      nullptr) == 0) {
        return failure(why_not_an_image(as_characters(bytes)));
    }
    // A BMP whose first row is its top has a negative height.
    const std::int64_t height = std::abs(std::int64_t{size.y});
    if (size.x <= 0 || height == 0) {
        return failure(damaged_image);
    }
    if (size.x > max_image_side || height > max_image_side || size.x * height > max_image_pixels) {
        return failure(
            fmt::format("it is {} × {}, and the limit is 16,384 a side and 8,192 × 8,192 in all", size.x, height));
    }
    return glm::ivec2(size.x, height);
}

glm::ivec2 halved_to_fit(glm::ivec2 size, int max_side) {
    while (std::max(size.x, size.y) > max_side) {
        size = glm::max(size / 2, 1);
    }
    return size;
}

Result<Texture> decode_image(std::span<const unsigned char> bytes, int max_side) {
    return image_size(bytes).and_then([&](glm::ivec2 size) -> Result<Texture> {
        using Pixels = std::unique_ptr<unsigned char, void (*)(void*)>;
        const Pixels pixels = is_webp(bytes)
                                  ? Pixels(WebPDecodeRGBA(bytes.data(), bytes.size(), &size.x, &size.y), WebPFree)
                                  : Pixels(stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.x,
                                                                 &size.y, nullptr, 4),
                                           stbi_image_free);
        if (!pixels) {
            return failure(damaged_image);
        }
        return reduced(pixels.get(), size, halved_to_fit(size, max_side));
    });
}

} // namespace pg::app
