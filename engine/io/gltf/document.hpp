#pragma once

#include "engine/io/detail/raw_scene.hpp"
#include "engine/io/gltf/container.hpp"

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

namespace pg::detail {

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";
inline constexpr std::array meshopt_extensions{"KHR_meshopt_compression", "EXT_meshopt_compression"};
inline constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr const char* physics_shape_extension = "OMI_physics_shape";
inline constexpr const char* physics_body_extension = "OMI_physics_body";
/// A primitive's `indices` are among its attributes, under this name. tinygltf would refuse sparse or Draco ones.
inline constexpr const char* indices_attribute = "_PG_INDICES";

/// A `.gltf` or `.glb` file, without its animations. Its functions throw `BadFile`.
class GltfDocument {
public:
    /// Adds its side files to `scene`, and a warning for each unsupported extension.
    GltfDocument(const std::filesystem::path& path, RawScene& scene);

    /// It has no buffers.
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }
    /// Reads the buffer on the first call.
    [[nodiscard]] std::span<const unsigned char> buffer(std::int64_t index);
    [[nodiscard]] GltfContainer& container() { return container_; }
    /// Its `materials`, `textures`, `images` and `samplers`, which nothing has checked.
    [[nodiscard]] const nlohmann::json& art() const { return art_; }

private:
    struct Buffer {
        std::string uri;
        std::uint64_t length = 0;
        std::vector<unsigned char> bytes{};
    };

    [[nodiscard]] std::string prepared_json(RawScene& scene);

    GltfContainer container_;
    std::vector<Buffer> buffers_;
    nlohmann::json art_;
    tinygltf::Model model_;
};

/// An entry of one of the document's lists. Throws `BadFile` if the index is out of range.
template <class Item>
const Item& gltf_item(const std::vector<Item>& list, std::int64_t index, std::string_view what) {
    if (index < 0 || index >= std::ssize(list)) {
        throw BadFile("it refers to " + std::string(what) + " " + std::to_string(index) + ", and has " +
                      std::to_string(list.size()));
    }
    return list[static_cast<std::size_t>(index)];
}

/// Null if the item does not have that extension.
[[nodiscard]] const tinygltf::Value* gltf_extension(const auto& item, const char* name) {
    const auto found = item.extensions.find(name);
    return found != item.extensions.end() ? &found->second : nullptr;
}

/// A member of an extension's object; null if there is none.
[[nodiscard]] const tinygltf::Value& gltf_member(const tinygltf::Value& object, std::string_view key);
/// A member that must be a non-negative integer; `otherwise` if there is none.
[[nodiscard]] std::int64_t gltf_integer(const tinygltf::Value& object, const std::string& key,
                                        std::int64_t otherwise = -1);

} // namespace pg::detail
