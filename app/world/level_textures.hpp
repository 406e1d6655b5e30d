#pragma once

#include "app/draw/texturing.hpp"
#include "engine/core/progress.hpp"
#include "engine/io/scene_file.hpp"

#include <map>

namespace pg::app {

/// What all of a level's textures may take, at four bytes a texel, with their mipmaps.
inline constexpr std::size_t texture_budget_bytes = std::size_t{256} << 20U;
inline constexpr int max_texture_side = 4096;

/// A file's images, decoded. A colour image and its opacity image become one texture.
class LevelTextures {
public:
    /// The largest are halved until all fit in the budget. An image that cannot be used gets a note, and no more. It
    /// stops early if it is cancelled.
    explicit LevelTextures(const SceneFile& file, Progress* progress = nullptr,
                           std::size_t budget_bytes = texture_budget_bytes);

    /// The material must be one of the file's. Its texture is null if it has no image that could be used.
    [[nodiscard]] Coating coating_for(const Material& material) const;
    /// Changes every texel, also for the coatings that have been made.
    void recolor(const auto& change) {
        for (auto& [images, made] : textures_) {
            for (PackedColor& texel : made.texture ? std::span(made.texture->texels) : std::span<PackedColor>()) {
                texel = change(texel);
            }
        }
    }

    std::vector<std::string> notes;

private:
    /// Those of the colour and of the opacity.
    using Images = std::pair<std::optional<std::uint32_t>, std::optional<std::uint32_t>>;
    struct Made {
        std::shared_ptr<Texture> texture;
        std::uint8_t least_alpha = 255;
        std::uint8_t most_alpha = 255;
    };

    void note(const EncodedImage& image, const std::string& cause);
    [[nodiscard]] int fitting_side(const SceneFile& file, std::size_t budget_bytes);
    [[nodiscard]] Made make(const SceneFile& file, const Images& images, int max_side);

    std::map<Images, Made> textures_;
};

} // namespace pg::app
