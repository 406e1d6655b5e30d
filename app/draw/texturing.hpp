#pragma once

#include "app/draw/color.hpp"
#include "engine/io/art.hpp"

#include <memory>

namespace pg::app {

struct Texture {
    glm::ivec2 size{0};
    std::vector<PackedColor> texels; ///< Row by row from the top.
};

/// The renderer keeps its GPU copy for as long as anything else holds the pointer.
using SharedTexture = std::shared_ptr<const Texture>;

/// What a pixel's colour takes. Each combination has its own shader, so that none pays for what it does not use.
struct Shading {
    bool is_cut_out = false;
    bool has_texture = false;
    bool has_vertex_colors = false;

    auto operator<=>(const Shading&) const = default;
};

/// A material that is ready to draw. With neither a texture nor vertex colours, each triangle keeps its own colour.
struct Coating {
    Vec3 factor{1};
    SharedTexture texture{};
    Sampler sampler{};
    float alpha_cutoff = 0; ///< 0 if nothing is cut out.
    bool has_vertex_colors = false;
    bool is_one_sided = false; ///< Whether the renderer may cull back faces.

    [[nodiscard]] Shading shading() const { return {alpha_cutoff > 0, texture != nullptr, has_vertex_colors}; }
    bool operator==(const Coating&) const = default;
};

/// The textures and vertex colours of a mesh.
struct Texturing {
    std::vector<Coating> coatings;
    std::vector<std::uint32_t> coating_of;  ///< By triangle.
    std::vector<TriangleUvs> uvs;           ///< By triangle, up to the last one that has a texture.
    std::vector<PackedColor> vertex_colors; ///< By vertex, up to the last one that is used.
};

} // namespace pg::app
