#pragma once

#include "engine/geometry/mesh.hpp"

#include <filesystem>
#include <optional>
#include <string>

// What a level looks like, beyond one colour for each face. No query needs any of it.

namespace pg {

/// How much of a file is read. `art` adds texture coordinates, vertex colours and where the images are.
enum class Detail : std::uint8_t { geometry, art };

/// An image as its file stores it. The engine never decodes one.
struct EncodedImage {
    std::string name;                   ///< For messages.
    std::filesystem::path file{};       ///< Empty if it is embedded. It need not exist.
    std::vector<unsigned char> bytes{}; ///< Of an embedded one.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool is_nearest = false; ///< Magnified without interpolation, as pixel art is.

    auto operator<=>(const Sampler&) const = default;
};

/// The base colour is the product of the factor, the image and the vertex colours. All are sRGB.
struct Material {
    Vec3 factor{1};
    std::optional<std::uint32_t> image{}; ///< An index into `SceneFile::images`.
    /// The same, for the opacity: its alpha channel or, if it is opaque and is not `image`, its brightness.
    std::optional<std::uint32_t> opacity_image{};
    float alpha_cutoff = 0.5F; ///< What is less opaque is cut out.
    Sampler sampler{};
    bool has_vertex_colors = false;
    bool is_one_sided = false; ///< Whether the file says that its back faces are not drawn.

    [[nodiscard]] bool has_images() const { return image || opacity_image; }
};

using TriangleUvs = std::array<Vec2, 3>;

struct MeshArt {
    /// The material of the triangles from `first` to the start of the next run.
    struct Run {
        TriangleId first = 0;
        Material material;
    };

    std::vector<Run> runs;
    /// By triangle, up to the last one whose material has images. (0, 0) is an image's top left corner.
    std::vector<TriangleUvs> uvs;
    /// By vertex, up to the last one whose material has vertex colours.
    std::vector<Vec3> vertex_colors;
};

} // namespace pg
