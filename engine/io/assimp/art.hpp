#pragma once

#include "engine/io/detail/raw_scene.hpp"

#include <assimp/scene.h>

#include <map>

namespace pg::detail {

/// Reads the textures and vertex colours of a scene of Assimp's.
class AssimpArt {
public:
    /// The source must outlive it. `folder` is the level's.
    AssimpArt(const aiScene& source, std::filesystem::path folder) : source_(source), folder_(std::move(folder)) {}

    /// The mesh must be the last that was added to the geometry, from triangle `first` on. `color` is its material's.
    void add(const aiMesh& mesh, TriangleId first, Vec3 color, SceneFile::Geometry& geometry, RawScene& scene);

private:
    [[nodiscard]] std::optional<std::uint32_t> image_of(const aiMaterial& material, aiTextureType type,
                                                        RawScene& scene);

    const aiScene& source_;
    std::filesystem::path folder_;
    std::map<std::string, std::uint32_t> images_; ///< By the name that the file gives.
};

} // namespace pg::detail
