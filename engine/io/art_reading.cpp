#include "engine/io/detail/art_reading.hpp"

#include "engine/io/text.hpp"

namespace pg::detail {
namespace {

std::optional<std::filesystem::path> file_in_any_case(const std::filesystem::path& wanted) {
    std::error_code error;
    if (std::filesystem::is_regular_file(wanted, error)) {
        return wanted;
    }
    const std::string name = lower_case(to_text(wanted.filename()));
    const std::filesystem::path folder = wanted.parent_path();
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (lower_case(to_text(entry->path().filename())) == name) {
            return folder / entry->path().filename();
        }
    }
    return std::nullopt;
}

void add_side_file(RawScene& scene, const std::filesystem::path& file) {
    if (std::ranges::find(scene.side_files, file) == scene.side_files.end()) {
        scene.side_files.push_back(file);
    }
}

} // namespace

std::uint32_t add_image(RawScene& scene, EncodedImage image) {
    const auto same =
        image.file.empty() ? scene.images.end() : std::ranges::find(scene.images, image.file, &EncodedImage::file);
    const auto index = static_cast<std::uint32_t>(same - scene.images.begin());
    if (same == scene.images.end()) {
        scene.images.push_back(std::move(image));
    }
    return index;
}

std::uint32_t add_image_file(RawScene& scene, const std::filesystem::path& folder, std::string name) {
    name = valid_utf8(name);
    std::ranges::replace(name, '\\', '/');
    const std::string last = name.substr(name.find_last_of('/') + 1);
    const std::filesystem::path beside = folder / to_path(last);
    // Windows would connect to the server of a network path.
    const bool is_remote = name.starts_with("//") || name.find("://") != std::string::npos;
    const std::filesystem::path named = is_remote ? beside : folder / to_path(name);
    for (const std::filesystem::path& place :
         {named, beside, folder / "textures" / to_path(last), folder / "Textures" / to_path(last)}) {
        if (const std::optional<std::filesystem::path> file = file_in_any_case(place)) {
            add_side_file(scene, *file);
            return add_image(scene, {last, *file});
        }
    }
    add_side_file(scene, named); // It may yet appear in either place.
    add_side_file(scene, beside);
    return add_image(scene, {last, named});
}

void set_uvs(SceneFile::Geometry& geometry, TriangleId first, std::span<const Vec2> uvs, std::size_t first_vertex) {
    const std::vector<TriangleCorners>& triangles = geometry.model.mesh.triangles;
    geometry.art.uvs.resize(triangles.size(), {Vec2(0), Vec2(0), Vec2(0)});
    for (std::size_t id = first; id < triangles.size(); ++id) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec2 uv = uvs[triangles[id][corner] - first_vertex];
            geometry.art.uvs[id][corner] = is_finite(Vec3(uv, 0)) ? uv : Vec2(0);
        }
    }
}

bool set_vertex_colors(MeshArt& art, std::span<const Vec3> colors, std::size_t first_vertex) {
    if (std::ranges::all_of(colors, [](Vec3 color) { return color == Vec3(1); })) {
        return false;
    }
    art.vertex_colors.resize(first_vertex, Vec3(1));
    for (const Vec3 color : colors) {
        art.vertex_colors.push_back(is_finite(color) ? glm::clamp(color, 0.0F, 1.0F) : Vec3(1));
    }
    return true;
}

} // namespace pg::detail
