#pragma once

#include "engine/io/detail/formats.hpp"
#include "engine/io/detail/raw_scene.hpp"
#include "engine/io/level.hpp"

namespace pg::detail {

[[nodiscard]] Loaded<RawScene> load_obj_scene(const std::filesystem::path& path, Progress* progress, Detail wanted);

// These throw `BadFile`. If the file states its unit and up axis, they convert to metres with Y up.

[[nodiscard]] RawScene read_gltf(const std::filesystem::path& path, Objects objects, Progress* progress, Detail wanted);
[[nodiscard]] RawScene read_stl(const std::filesystem::path& path, Progress* progress);
[[nodiscard]] RawScene read_ply(const std::filesystem::path& path, Progress* progress);
[[nodiscard]] RawScene read_fbx(const std::filesystem::path& path, Progress* progress, Detail wanted);
[[nodiscard]] RawScene read_collada(const std::filesystem::path& path, Progress* progress, Detail wanted);

} // namespace pg::detail
