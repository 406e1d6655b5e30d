#include "engine/io/gltf/document.hpp"

#include "engine/io/text.hpp"

#include <nlohmann/json.hpp>

namespace pg::detail {
namespace {

using GltfJson = nlohmann::json;

/// Checks the depth and the number of nodes in a pass that keeps nothing.
void check_json_limits(std::string_view text) {
    bool is_in_nodes = false;
    std::size_t nodes = 0;
    std::ignore = GltfJson::parse(text, [&](int depth, GltfJson::parse_event_t event, GltfJson& value) {
        require(depth <= limits::json_depth, "its JSON is nested deeper than the limit of 64 levels");
        if (depth == 1 && event == GltfJson::parse_event_t::key) {
            is_in_nodes = value == "nodes";
        } else if (depth == 2 && event == GltfJson::parse_event_t::object_start && is_in_nodes) {
            require(++nodes <= limits::objects, too_many_objects);
        }
        return false;
    });
}

bool is_handled(std::string_view extension) {
    constexpr std::array starts{draco_extension, meshopt_extensions[0], meshopt_extensions[1], instancing_extension,
                                physics_shape_extension, physics_body_extension, "KHR_mesh_quantization",
                                // These change no geometry. A node that is not visible is still solid.
                                "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_",
                                "EXT_lights_", "KHR_techniques_", "KHR_xmp", "KHR_animation_", "KHR_audio",
                                "KHR_interactivity", "KHR_node_visibility", "KHR_node_hoverability",
                                "KHR_node_selectability", "EXT_mesh_features", "EXT_instance_features",
                                "EXT_structural_metadata", "GODOT_single_root"};
    return std::ranges::any_of(starts, [&](const char* start) { return extension.starts_with(start); });
}

void check_extensions(const GltfJson& json, RawScene& scene) {
    for (const std::string& name : json.value("extensionsRequired", std::vector<std::string>())) {
        if (!is_handled(name)) {
            throw BadFile("it needs the extension " + in_quotes(name) +
                          ", which is not supported; export it without that");
        }
    }
    for (const std::string& name : json.value("extensionsUsed", std::vector<std::string>())) {
        if (!is_handled(name)) {
            scene.warn("the extension " + in_quotes(name) +
                       " is not supported, so any geometry that it adds or changes is missing");
        }
    }
}

/// tinygltf silently ignores a member of the wrong type. For these members, that would change the geometry.
void check_members(const GltfJson& object, std::initializer_list<const char*> indices,
                   std::initializer_list<std::pair<const char*, std::size_t>> vectors = {}) {
    const auto is_index = [](const GltfJson& value) {
        return value.is_number_unsigned() && value.get<std::uint64_t>() <= std::numeric_limits<int>::max();
    };
    constexpr std::array<std::string_view, 3> lists{"children", "nodes", "joints"};
    for (const char* key : indices) {
        const bool is_list = std::ranges::count(lists, key) > 0;
        if (object.contains(key) &&
            !(is_list ? object[key].is_array() && std::ranges::all_of(object[key], is_index) : is_index(object[key]))) {
            throw BadFile(in_quotes(key) + " must be whole and not negative, and is " + in_quotes(object[key].dump()));
        }
    }
    for (const auto& [key, size] : vectors) {
        if (object.contains(key) && (!object[key].is_array() || object[key].size() != size ||
                                     !std::ranges::all_of(object[key], &GltfJson::is_number))) {
            throw BadFile(in_quotes(key) + " must be " + std::to_string(size) + " numbers, and is " +
                          in_quotes(object[key].dump()));
        }
    }
}

void check_types(GltfJson& json) {
    check_members(json, {"scene"});
    for (const GltfJson& scene : json["scenes"]) {
        check_members(scene, {"nodes"});
    }
    for (const GltfJson& node : json["nodes"]) {
        check_members(node, {"mesh", "skin", "children"},
                      {{"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}});
    }
    for (const GltfJson& skin : json["skins"]) {
        check_members(skin, {"joints", "inverseBindMatrices"});
    }
    for (const GltfJson& accessor : json["accessors"]) {
        check_members(accessor, {"bufferView", "byteOffset"});
    }
    for (const GltfJson& view : json["bufferViews"]) {
        check_members(view, {"byteOffset", "byteStride"});
    }
}

void prepare_primitives(GltfJson& json) {
    for (GltfJson& mesh : json["meshes"]) {
        for (GltfJson& primitive : mesh.at("primitives")) {
            check_members(primitive, {"indices", "mode"});
            GltfJson& attributes = primitive.at("attributes");
            require(std::ranges::all_of(attributes, &GltfJson::is_number_unsigned),
                    "a primitive's attributes must be the numbers of accessors");
            if (primitive.contains("indices")) {
                attributes[indices_attribute] = primitive["indices"];
                primitive.erase("indices");
            }
        }
    }
}

/// Removes what holds no geometry, so that a fault there cannot stop the level.
void remove_unused(GltfJson& json) {
    for (const char* unused : {"buffers", "images", "textures", "samplers", "animations", "cameras"}) {
        json.erase(unused);
    }
    GltfJson shapes = std::move(json["extensions"][physics_shape_extension]);
    json["extensions"] = {{physics_shape_extension, std::move(shapes)}};
}

} // namespace

GltfDocument::GltfDocument(const std::filesystem::path& path, RawScene& scene) : container_(path) {
    const std::string json = prepared_json(scene);
    std::string error;
    std::string ignored;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &ignored, json.data(),
                                                  static_cast<unsigned>(json.size()), "")) {
        throw_library_error("this glTF is damaged: ", error);
    }
}

/// Validates the JSON for tinygltf, and takes the buffers out of it, so that tinygltf opens no file.
std::string GltfDocument::prepared_json(RawScene& scene) try {
    const std::string text = container_.read_json();
    check_json_limits(text);
    GltfJson json = GltfJson::parse(text);
    require(json.contains("asset"), "this is not glTF: it has no 'asset'");
    const GltfJson& version = json["asset"]["version"];
    require((version.is_string() ? version.get<std::string>() : version.dump()).starts_with('2'),
            "this glTF is not of version 2; export it as glTF 2.0");
    check_extensions(json, scene);
    check_types(json);
    prepare_primitives(json);
    for (const GltfJson& buffer : json["buffers"]) {
        require(buffer.at("byteLength").is_number_unsigned(), "a buffer's 'byteLength' must be whole and not negative");
        buffers_.push_back({buffer.value("uri", ""), buffer["byteLength"].get<std::uint64_t>()});
        if (std::optional<std::filesystem::path> file = container_.file_for(buffers_.back().uri)) {
            scene.side_files.push_back(std::move(*file));
        }
    }
    art_["materials"] = json.value("materials", GltfJson());
    for (const char* list : {"textures", "images", "samplers"}) {
        art_[list] = std::move(json[list]);
    }
    remove_unused(json);
    return json.dump();
} catch (const GltfJson::parse_error& error) {
    // Its position would not count the data URIs and blank lines that were skipped.
    const std::string_view message = error.what();
    throw BadFile("its JSON is damaged or cut off" +
                  std::string(message.substr(std::min(message.find(": "), message.size()), 160)));
} catch (const GltfJson::exception& error) {
    throw BadFile("its JSON is damaged: " + std::string(error.what()).substr(0, 200));
}

std::span<const unsigned char> GltfDocument::buffer(std::int64_t index) {
    std::ignore = gltf_item(buffers_, index, "buffer");
    Buffer& wanted = buffers_[static_cast<std::size_t>(index)];
    if (wanted.bytes.empty()) {
        wanted.bytes = container_.buffer(wanted.uri, wanted.length);
    }
    return wanted.bytes;
}

const tinygltf::Value& gltf_member(const tinygltf::Value& object, std::string_view key) {
    static const tinygltf::Value none;
    const std::string name(key);
    return object.Has(name) ? object.Get(name) : none;
}

std::int64_t gltf_integer(const tinygltf::Value& object, const std::string& key, std::int64_t otherwise) {
    const tinygltf::Value& value = gltf_member(object, key);
    if (object.Has(key) && (!value.IsInt() || value.GetNumberAsInt() < 0)) {
        throw BadFile("an extension's " + in_quotes(key) + " must be whole and not negative");
    }
    return value.IsInt() ? value.GetNumberAsInt() : otherwise;
}

} // namespace pg::detail
