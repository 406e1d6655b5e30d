#pragma once

#include "app/draw/visual.hpp"

namespace pg::app::island {

/// Of the round pad's top, above `level_ground`.
inline constexpr float plaza_height = 0.1F;

/// The paint on the round pad, and the chequered line across the track at the start.
[[nodiscard]] SharedVisual make_markings(const MeshTree& terrain);

} // namespace pg::app::island
