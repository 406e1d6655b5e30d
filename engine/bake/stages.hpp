#pragma once

#include "engine/bake/settings.hpp"
#include "engine/navigation/path_result.hpp"

namespace pg {

/// The intermediate results of a bake, for drawing and for explaining it.
struct BakeStages {
    /// A surface under a point of the grid of cells.
    struct Sample {
        Vec3 at{0};
        Removal removal = Removal::none; ///< Why the agent cannot stand there. Never `no_ground` or `simplified`.
    };
    /// The character's walk from a sample towards a neighbour.
    struct Walk {
        Segment feet;
        bool is_stopped = false; ///< By a wall or a drop.
    };

    std::vector<Sample> samples;
    std::vector<Walk> walks;
    std::vector<Vec3> refined;       ///< Where the agent stands at samples that were added between those of the grid.
    std::vector<Segment> traced;     ///< The outline through the ends of the walks that were stopped.
    std::vector<Segment> simplified; ///< The outline of the polygons.
};

/// Bakes the tiles that the box touches, and keeps their stages. The settings must pass `validate`.
[[nodiscard]] BakeStages bake_stages(const Scene& scene, const BakeSettings& settings, const Aabb& box,
                                     const Filter& filter = {});

} // namespace pg
