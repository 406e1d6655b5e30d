#pragma once

#include "app/world/placement.hpp"
#include "engine/io/scene_file.hpp"

namespace pg::app {

/// A version 1 case does not store where the game is on its level, so this works it out as that version did. It gives
/// nothing unless the file is one untransformed mesh, which is all that version 1 could read.
[[nodiscard]] std::optional<GamePlacement> version_1_placement(const SceneFile& file, std::uint32_t seed);

} // namespace pg::app
