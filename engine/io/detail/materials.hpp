#pragma once

#include "engine/geometry/math.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace pg::detail {

/// A `map_Kd` or `map_d` line.
struct TextureMap {
    std::filesystem::path folder; ///< That of its material file.
    std::string file{};
    Vec2 scale{1};
    Vec2 offset{0};
    bool is_clamped = false;
};

struct Materials {
    std::map<std::string, Vec3> colors; ///< Diffuse colours, by the name of their material.
    std::map<std::string, TextureMap> color_maps;
    std::map<std::string, TextureMap> opacity_maps;
    std::vector<std::filesystem::path> files; ///< Every file that was looked for.
    std::vector<std::string> warnings;
};

/// Reads the files that an OBJ file's `mtllib` lines name. A line is tried first as one name, which may hold spaces,
/// and then as a list of names.
[[nodiscard]] Materials read_materials(const std::filesystem::path& folder, std::vector<std::string> lines);

} // namespace pg::detail
