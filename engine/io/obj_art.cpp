#include "engine/io/detail/obj_art.hpp"

#include "engine/io/detail/art_reading.hpp"
#include "engine/io/text.hpp"

namespace pg::detail {
namespace {

std::optional<float> take_art_number(std::string_view& text) {
    const std::string_view word = take_word(text);
    const std::optional<double> value = parse_number_with_comma(word.substr(0, word.find_last_not_of(',') + 1));
    return value && std::abs(*value) <= limits::coordinate ? std::optional(static_cast<float>(*value)) : std::nullopt;
}

const TextureMap* find_map(const std::map<std::string, TextureMap>& maps, const std::string& material) {
    const auto found = maps.find(material);
    return found != maps.end() ? &found->second : nullptr;
}

/// The map whose options place both of a material's images, if it has any.
const TextureMap* leading_map(const Materials& materials, const std::string& material) {
    const TextureMap* color = find_map(materials.color_maps, material);
    return color != nullptr ? color : find_map(materials.opacity_maps, material);
}

} // namespace

void ObjArt::read_vertex_color(std::string_view text) {
    ++vertices_;
    Vec3 color(0);
    for (int channel = 0; channel < 3; ++channel) {
        const std::optional<float> value = take_art_number(text);
        if (!value) {
            return;
        }
        color[channel] = std::max(*value, 0.0F);
    }
    colors_.resize(vertices_, Vec3(-1));
    colors_.back() = color;
}

void ObjArt::read_uv(std::string_view text) {
    const std::optional<float> u = take_art_number(text);
    const std::optional<float> v = trimmed(text).empty() ? 0.0F : take_art_number(text);
    uvs_.push_back(u && v ? Vec2(*u, *v) : Vec2(infinity));
}

void ObjArt::read_face(std::string_view text) {
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::size_t slash = word.find('/');
        word = slash == std::string_view::npos ? std::string_view() : word.substr(slash + 1);
        const std::int64_t index = parse_integer(word.substr(0, word.find_first_of("/,"))).value_or(0);
        ++corners_read_;
        if (index != 0) {
            corner_uvs_.resize(corners_read_, -1);
            corner_uvs_.back() = index < 0 ? std::ssize(uvs_) + index : index - 1;
        }
    }
}

void ObjArt::place_face(std::span<const std::uint32_t> polygon, TriangleId first, SceneFile::Geometry& geometry) {
    if (uvs_.empty()) {
        return;
    }
    uv_of_vertex_.resize(vertices_);
    corner_uvs_.resize(corners_read_, -1);
    bool is_whole = true;
    for (const std::uint32_t vertex : polygon) {
        const std::int64_t index = corner_uvs_[corners_placed_++];
        uv_of_vertex_[vertex] =
            index >= 0 && index < std::ssize(uvs_) ? uvs_[static_cast<std::size_t>(index)] : Vec2(infinity);
        is_whole = is_whole && uv_of_vertex_[vertex].x < infinity;
    }
    set_uvs(geometry, first, uv_of_vertex_, 0);
    has_uvs_.resize(geometry.art.uvs.size(), is_whole);
}

Material ObjArt::material_for(const std::string& name, const Materials& materials, RawScene& scene) {
    const auto [entry, is_new] = materials_.try_emplace(name);
    Material& material = entry->second;
    if (!is_new) {
        return material;
    }
    // Exporters leave Kd grey or black beside a map, so the map takes its place.
    if (const TextureMap* map = find_map(materials.color_maps, name)) {
        material.image = add_image_file(scene, map->folder, map->file);
    } else if (const auto color = materials.colors.find(name); color != materials.colors.end()) {
        material.factor = color->second;
    }
    if (const TextureMap* map = find_map(materials.opacity_maps, name)) {
        material.opacity_image = add_image_file(scene, map->folder, map->file);
    }
    if (const TextureMap* map = leading_map(materials, name); map != nullptr && map->is_clamped) {
        material.sampler = {Wrap::clamp, Wrap::clamp};
    }
    return material;
}

void ObjArt::finish(const Materials& materials, RawScene& scene) {
    SceneFile::Geometry& geometry = scene.geometries.front();
    MeshArt& art = geometry.art;
    // Scanners write bytes, from 0 to 255.
    const float white = std::ranges::any_of(colors_, [](Vec3 color) { return max_abs(color) >= 2; }) ? 255 : 1;
    std::vector<Vec3> colors(colors_.empty() ? 0 : vertices_, Vec3(1));
    std::ranges::transform(colors_, colors.begin(), [&](Vec3 color) { return color.r < 0 ? Vec3(1) : color / white; });
    const bool has_colors = set_vertex_colors(art, colors, 0);

    art.runs.push_back({0, {.has_vertex_colors = has_colors}});
    const std::vector<Model::ColorRun>& runs = geometry.model.colors;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        Material material = material_for(geometry.materials[run], materials, scene);
        material.has_vertex_colors = has_colors;
        const Material untextured{.factor = runs[run].color.value_or(Vec3(1)), .has_vertex_colors = has_colors};
        art.runs.push_back({runs[run].first, material});
        const TextureMap* map = leading_map(materials, geometry.materials[run]);
        const TriangleId end = run + 1 < runs.size() ? runs[run + 1].first : geometry.model.mesh.triangle_count();
        for (TriangleId id = runs[run].first; id < end && map != nullptr; ++id) {
            const bool is_mapped = id < has_uvs_.size() && has_uvs_[id];
            if (is_mapped != art.runs.back().material.has_images()) {
                art.runs.push_back({id, is_mapped ? material : untextured});
            }
            if (!is_mapped) {
                scene.warn(missing_uvs);
                continue;
            }
            for (Vec2& uv : art.uvs[id]) {
                uv = uv * map->scale + map->offset;
                uv.y = 1 - uv.y;
            }
        }
    }
    if (scene.images.empty()) {
        art.uvs = {};
    }
}

} // namespace pg::detail
