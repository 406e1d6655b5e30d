#pragma once

#include "engine/io/load_error.hpp"
#include "engine/io/model.hpp"

namespace pg {

enum class UpAxis : std::uint8_t { y, z, x };
enum class Handedness : std::uint8_t { right, left };

/// How a file's coordinates become ours. The defaults leave them as they are.
struct ImportSettings {
    UpAxis up = UpAxis::y;                     ///< Meshes only.
    Handedness handedness = Handedness::right; ///< Meshes only. Left-handed files are mirrored, and rewound to match.
    float scale = 1;                           ///< Metres for each unit of the file, or each pixel. Positive.
    float height = 20;                         ///< Of a heightmap's white, before the scale.

    /// Where a point of a mesh file ends up.
    [[nodiscard]] Vec3 apply(Vec3 point) const;
    bool operator==(const ImportSettings&) const = default;
};

/// Reads a PNG as a heightmap and anything else as an OBJ file.
[[nodiscard]] Loaded<Model> load_level(const std::filesystem::path& path, const ImportSettings& settings = {},
                                       LoadProgress* progress = nullptr);

} // namespace pg
