#pragma once

#include "app/game/loose_props.hpp"

namespace pg::app {

/// What the game adds to the island to play with. None of it is part of the level.
struct Playground {
    std::optional<Transform> ramp;
    std::vector<LooseProp> props;
};

/// Straight ahead of the island's start are a stack of crates, and then a ramp over the gully. It is empty on any
/// other level.
[[nodiscard]] Playground playground_on(const Level& level);

} // namespace pg::app
