#pragma once

#include "engine/io/detail/raw_scene.hpp"

// What the readers have in common for `Detail::art`.

namespace pg::detail {

/// Adds an image to the scene's, unless its file is there already, and returns its index.
std::uint32_t add_image(RawScene& scene, EncodedImage image);

/// Adds the image file that a level in `folder` names, and lists it as a side file. Exporters write the paths of the
/// artist's own machine, and a browser has no folders, so it is also looked for in `folder` itself and in a `textures`
/// folder, in any letter case.
std::uint32_t add_image_file(RawScene& scene, const std::filesystem::path& folder, std::string name);

/// Gives the triangles from `first` on their texture coordinates, which are listed from the vertex `first_vertex` on.
void set_uvs(SceneFile::Geometry& geometry, TriangleId first, std::span<const Vec2> uvs, std::size_t first_vertex);

/// Gives the vertices from `first_vertex` on their colours. Returns false, and stores nothing, if they are all white.
[[nodiscard]] bool set_vertex_colors(MeshArt& art, std::span<const Vec3> colors, std::size_t first_vertex);

inline constexpr const char* missing_uvs =
    "a textured mesh has no texture coordinates, so it is drawn without its image";

} // namespace pg::detail
