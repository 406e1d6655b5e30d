#include "engine/io/gltf/materials.hpp"

#include "engine/io/detail/art_reading.hpp"
#include "engine/io/text.hpp"

#include <glm/gtc/color_space.hpp>

namespace pg::detail {
namespace {

/// An empty object if there is no such member.
const nlohmann::json& json_member(const nlohmann::json& object, const char* key) {
    static const nlohmann::json none = nlohmann::json::object();
    return object.contains(key) ? object[key] : none;
}

Wrap gltf_wrap(int mode) {
    switch (mode) {
    case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return Wrap::clamp;
    case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

glm::mat3 gltf_uv_transform(const nlohmann::json& transform) {
    const auto [left, top] = transform.value("offset", std::array{0.0F, 0.0F});
    const auto [across, down] = transform.value("scale", std::array{1.0F, 1.0F});
    const float angle = transform.value("rotation", 0.0F);
    return {across * Vec3(std::cos(angle), -std::sin(angle), 0), down * Vec3(std::sin(angle), std::cos(angle), 0),
            Vec3(left, top, 1)};
}

} // namespace

const nlohmann::json& GltfMaterials::entry(const char* list, const nlohmann::json& index) const {
    const nlohmann::json& all = document_.art()[list];
    if (!all.is_array() || !index.is_number_integer() || index < 0 || index >= all.size()) {
        throw BadFile(std::string("it refers to an entry of '") + list + "' that is not there");
    }
    return all[index.get<std::size_t>()];
}

std::uint32_t GltfMaterials::read_image(const nlohmann::json& index) {
    const nlohmann::json& image = entry("images", index);
    const std::string name = object_name(image.value("name", "number " + index.dump()));
    if (image.contains("bufferView")) {
        const GltfAccessors::Bytes bytes = accessors_.view(image.value("bufferView", -1));
        return add_image(scene_, {name, {}, {bytes.begin(), bytes.end()}});
    }
    const std::string uri = image.value("uri", "");
    require(!uri.empty(), "its image has no 'uri'");
    GltfContainer& container = document_.container();
    if (std::optional<std::vector<unsigned char>> bytes = container.embedded(uri)) {
        return add_image(scene_, {name, {}, std::move(*bytes)});
    }
    // Blender 3.4 does not escape a name at all.
    const bool is_unescaped = container.file_for(uri) == container.folder() / to_path(uri);
    return add_image_file(scene_, container.folder(), is_unescaped ? uri : percent_decoded(uri));
}

std::uint32_t GltfMaterials::image_of(const nlohmann::json& texture) {
    // An image that only another extension has, such as KTX2, is passed on for the decoder to name its format.
    const nlohmann::json& extensions = json_member(texture, "extensions");
    const nlohmann::json* holder = texture.contains("source") ? &texture : &json_member(extensions, "EXT_texture_webp");
    for (const nlohmann::json& extension : extensions) {
        if (!holder->contains("source")) {
            holder = &extension;
        }
    }
    require(holder->contains("source"), "its texture has no 'source'");
    const nlohmann::json& source = (*holder)["source"];
    std::ignore = entry("images", source);
    const auto index = source.get<std::size_t>();
    if (!images_.contains(index)) {
        images_.emplace(index, read_image(source));
    }
    return images_.at(index);
}

void GltfMaterials::read(const nlohmann::json& source, GltfMaterial& result) {
    const nlohmann::json& glossy =
        json_member(json_member(source, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    const nlohmann::json& pbr = glossy.empty() ? json_member(source, "pbrMetallicRoughness") : glossy;
    const auto [red, green, blue, alpha] =
        pbr.value(glossy.empty() ? "baseColorFactor" : "diffuseFactor", std::array{1.0F, 1.0F, 1.0F, 1.0F});
    Material& material = result.material;
    material.factor = glm::convertLinearToSRGB(glm::clamp(Vec3(red, green, blue), 0.0F, 1.0F));
    const nlohmann::json& use = json_member(pbr, glossy.empty() ? "baseColorTexture" : "diffuseTexture");
    if (use.empty()) {
        return;
    }
    const nlohmann::json& transform = json_member(json_member(use, "extensions"), "KHR_texture_transform");
    result.uv_set = transform.value("texCoord", use.value("texCoord", 0));
    result.uv_transform = gltf_uv_transform(transform);
    const nlohmann::json& texture = entry("textures", json_member(use, "index"));
    if (texture.contains("sampler")) {
        const nlohmann::json& sampler = entry("samplers", texture["sampler"]);
        material.sampler = {gltf_wrap(sampler.value("wrapS", 0)), gltf_wrap(sampler.value("wrapT", 0)),
                            sampler.value("magFilter", 0) == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }
    const std::string mode = source.value("alphaMode", "OPAQUE");
    if (mode == "MASK") {
        material.alpha_cutoff = source.value("alphaCutoff", 0.5F) / std::clamp(alpha, 0.01F, 1.0F);
    }
    material.is_one_sided = !source.value("doubleSided", false);
    material.image = image_of(texture);
    if (mode == "MASK" || mode == "BLEND") {
        material.opacity_image = material.image;
    }
}

const GltfMaterial& GltfMaterials::operator[](int index) {
    const auto [found, is_new] = materials_.try_emplace(index);
    const auto warn = [&](const std::string& cause) {
        scene_.warn("material " + std::to_string(index) + " is drawn without its image: " + cause);
    };
    try {
        if (is_new && index >= 0) {
            read(entry("materials", index), found->second);
        }
    } catch (const BadFile& error) {
        warn(valid_utf8(error.what()));
    } catch (const nlohmann::json::exception&) {
        warn("a member of it has the wrong type");
    }
    return found->second;
}

} // namespace pg::detail
