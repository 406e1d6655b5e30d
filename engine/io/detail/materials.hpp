#pragma once

#include "engine/geometry/math.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace pg::detail {

/// Diffuse colours, by the name of their material.
using Palette = std::map<std::string, Vec3>;

/// From an OBJ file's `mtllib` lines. Each is one name that may hold spaces, or else several names.
[[nodiscard]] Palette read_materials(const std::filesystem::path& folder, std::vector<std::string> lines,
                                     std::vector<std::string>& warnings);

} // namespace pg::detail
