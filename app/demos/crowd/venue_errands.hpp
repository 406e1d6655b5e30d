#pragma once

#include "app/demos/crowd/itinerary.hpp"
#include "app/demos/crowd/venue.hpp"

namespace pg::app {

/// How a scene opens, and what it has room for.
struct SceneTraits {
    int usual_count = 0;
    int max_count = 0;
    std::optional<float> opening{}; ///< The usual width of its doors or its passage.
    Shot shot{};
};

[[nodiscard]] SceneTraits traits_of(CrowdScene scene);

/// Who walks where in a built-in scene. In the meeting, the second agent starts at `other`.
[[nodiscard]] Itinerary venue_itinerary(CrowdScene scene, std::size_t count, Vec3 other);

} // namespace pg::app
