#include "app/world/level_textures.hpp"

#include "app/world/image_decoder.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

constexpr std::uintmax_t max_image_bytes = std::uintmax_t{256} << 20U;
constexpr std::size_t max_image_notes = 16;

/// Calls `use` with the image's bytes, which are kept no longer.
template <class Value>
Result<Value> with_image_bytes(const EncodedImage& image, const auto& use) {
    std::error_code missing;
    const std::uintmax_t size =
        image.file.empty() ? image.bytes.size() : std::filesystem::file_size(image.file, missing);
    if (missing) {
        return failure("it was not found");
    }
    if (size == 0 || size > max_image_bytes) {
        return failure(size == 0 ? "it is empty" : "it is larger than the limit of 256 MiB");
    }
    try {
        if (image.file.empty()) {
            return use(image.bytes);
        }
        std::vector<unsigned char> bytes(static_cast<std::size_t>(size));
        if (!std::ifstream(image.file, std::ios::binary)
                 .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
            return failure("it cannot be read");
        }
        return use(bytes);
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory for it");
    }
}

/// Takes the mask's alpha channel or, if it is opaque, its brightness.
void apply_opacity(Texture& texture, const Texture& mask) {
    const bool has_alpha = std::ranges::any_of(mask.texels, [](PackedColor texel) { return texel.a < 255; });
    for (glm::ivec2 at(0); at.y < texture.size.y; ++at.y) {
        for (at.x = 0; at.x < texture.size.x; ++at.x) {
            const glm::ivec2 place = at * mask.size / texture.size;
            const PackedColor texel = mask.texels[place.y * mask.size.x + place.x];
            texture.texels[at.y * texture.size.x + at.x].a =
                has_alpha ? texel.a : static_cast<std::uint8_t>((texel.r + texel.g + texel.b) / 3);
        }
    }
}

/// Gives clear texels the mean colour of the rest. They are often black, which filtering would spread as a fringe.
void fill_clear_texels(Texture& texture) {
    constexpr int clear = 32;
    glm::dvec4 sum(0, 0, 0, 1e-9);
    for (const PackedColor texel : texture.texels) {
        sum += glm::dvec4(texel.r, texel.g, texel.b, 1) * static_cast<double>(texel.a);
    }
    for (PackedColor& texel : texture.texels) {
        if (texel.a < clear) {
            texel = PackedColor(DVec3(sum) / sum.a, texel.a);
        }
    }
}

} // namespace

LevelTextures::LevelTextures(const SceneFile& file, Progress* progress, std::size_t budget_bytes) {
    for (const SceneFile::Geometry& geometry : file.geometries) {
        for (const MeshArt::Run& run : geometry.art.runs) {
            if (run.material.has_images()) {
                textures_.try_emplace({run.material.image, run.material.opacity_image});
            }
        }
    }
    const int max_side = fitting_side(file, budget_bytes);
    float done = 0;
    for (auto& [images, made] : textures_) {
        if (progress != nullptr) {
            progress->fraction = done++ / static_cast<float>(textures_.size());
            if (progress->poll_cancelled()) {
                return;
            }
        }
        made = make(file, images, max_side);
    }
}

void LevelTextures::note(const EncodedImage& image, const std::string& cause) {
    std::string text = fmt::format("the image {} is left out, since {}", in_quotes(image.name), cause);
    if (notes.size() >= max_image_notes) {
        text = "more images are left out";
    }
    if (std::ranges::count(notes, text) == 0) {
        notes.push_back(std::move(text));
    }
}

int LevelTextures::fitting_side(const SceneFile& file, std::size_t budget_bytes) {
    std::vector<glm::ivec2> sizes;
    const auto size_of = [&](std::optional<std::uint32_t> image) {
        return image ? with_image_bytes<glm::ivec2>(file.images[*image], image_size) : failure({});
    };
    for (const auto& [images, made] : textures_) {
        Result<glm::ivec2> size = size_of(images.first);
        // Either may turn out to be the one that can be decoded.
        if (const Result<glm::ivec2> mask = images.second != images.first ? size_of(images.second) : size) {
            size = glm::max(*mask, size.value_or(*mask));
        }
        if (size) {
            sizes.push_back(*size);
        }
    }
    const auto bytes_at = [&](int side) {
        std::uint64_t texels = 0;
        for (const glm::ivec2 size : sizes) {
            const glm::ivec2 kept = halved_to_fit(size, side);
            texels += static_cast<std::uint64_t>(kept.x) * kept.y;
        }
        return 4 * texels * 4 / 3;
    };
    int side = max_texture_side;
    while (side > 1 && bytes_at(side) > budget_bytes) {
        side /= 2;
    }
    if (bytes_at(side) < bytes_at(max_image_side)) {
        notes.push_back(fmt::format("textures are scaled down to at most {} texels a side, to fit in {} MiB", side,
                                    budget_bytes >> 20U));
    }
    return side;
}

LevelTextures::Made LevelTextures::make(const SceneFile& file, const Images& images, int max_side) {
    const auto decoded = [&](std::optional<std::uint32_t> index) -> std::shared_ptr<Texture> {
        if (!index) {
            return nullptr;
        }
        Result<Texture> texture = with_image_bytes<Texture>(
            file.images[*index], [&](std::span<const unsigned char> bytes) { return decode_image(bytes, max_side); });
        if (!texture) {
            note(file.images[*index], texture.error());
            return nullptr;
        }
        return std::make_shared<Texture>(std::move(*texture));
    };
    Made made{decoded(images.first)};
    const std::shared_ptr<Texture> mask = images.second == images.first ? made.texture : decoded(images.second);
    if (!mask) {
        return made;
    }
    if (!made.texture) {
        made.texture =
            std::make_shared<Texture>(Texture{mask->size, std::vector(mask->texels.size(), PackedColor(255))});
    }
    if (mask != made.texture) {
        apply_opacity(*made.texture, *mask);
    }
    const auto [least, most] = std::ranges::minmax(made.texture->texels, {}, [](PackedColor texel) { return texel.a; });
    made.least_alpha = least.a;
    made.most_alpha = most.a;
    if (most.a >= 128) {
        fill_clear_texels(*made.texture);
    }
    return made;
}

Coating LevelTextures::coating_for(const Material& material) const {
    Coating coating{.factor = material.factor, .has_vertex_colors = material.has_vertex_colors};
    if (material.has_images()) {
        const Made& made = textures_.at({material.image, material.opacity_image});
        coating.texture = made.texture;
        coating.is_one_sided = material.is_one_sided;
        coating.sampler = material.sampler;
        // What would vanish altogether, such as glass, stays whole: queries still hit it.
        const float cutoff = 255 * material.alpha_cutoff;
        if (static_cast<float>(made.least_alpha) < cutoff && static_cast<float>(made.most_alpha) >= cutoff) {
            coating.alpha_cutoff = material.alpha_cutoff;
        }
    }
    return coating;
}

} // namespace pg::app
