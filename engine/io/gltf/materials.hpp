#pragma once

#include "engine/io/gltf/accessors.hpp"

namespace pg::detail {

struct GltfMaterial {
    Material material;
    int uv_set = 0;
    glm::mat3 uv_transform{1}; ///< From `KHR_texture_transform`.
};

/// Reads the base colours of a glTF document's materials, and adds the images that they use to the scene.
class GltfMaterials {
public:
    /// All three must outlive it.
    GltfMaterials(GltfDocument& document, GltfAccessors& accessors, RawScene& scene)
        : document_(document), accessors_(accessors), scene_(scene) {}

    /// -1 is the default material. A fault in a material is a warning, and leaves it without images.
    [[nodiscard]] const GltfMaterial& operator[](int index);

private:
    [[nodiscard]] const nlohmann::json& entry(const char* list, const nlohmann::json& index) const;
    void read(const nlohmann::json& source, GltfMaterial& result);
    [[nodiscard]] std::uint32_t image_of(const nlohmann::json& texture);
    [[nodiscard]] std::uint32_t read_image(const nlohmann::json& index);

    GltfDocument& document_;
    GltfAccessors& accessors_;
    RawScene& scene_;
    std::map<int, GltfMaterial> materials_;
    std::map<std::size_t, std::uint32_t> images_; ///< From the document's indices to the scene's.
};

} // namespace pg::detail
