#pragma once

#include "app/kit/timeline.hpp"
#include "engine/collision/scene.hpp"

// Turns the engine's events into steps: a tone, a sentence with the numbers, and something to draw.

namespace pg::app {

/// How to speak of a query in a tree. Each is a literal.
struct Wording {
    enum class Measure : std::uint8_t { none, distance, fraction };

    std::string_view query = "the ray";
    std::string_view item = "Triangle";
    std::string_view accepted = "is hit, the nearest so far";
    std::string_view rejected = "is missed";
    Measure measure = Measure::distance;
    std::string_view node = "box";
};

inline constexpr Wording sweep_wording{"the sweep", "Triangle", "is touched, the earliest so far",
                                       "is not touched before the best so far", Wording::Measure::fraction};
inline constexpr Wording closest_wording{"the search", "Triangle", "is the nearest so far", "is too far to test"};
inline constexpr Wording crossing_wording{"the test ray", "Triangle", "is crossed", "is not crossed"};

[[nodiscard]] Step narrate(const GeometryEvent& event);
[[nodiscard]] Step narrate(const SlideEvent& event);
/// With a mesh, items are its triangles. Marks are placed by `transform`.
[[nodiscard]] Step narrate(const TreeEvent& event, const Wording& wording, const Mesh* mesh = nullptr,
                           const Transform& transform = {});

[[nodiscard]] Steps narrate(const GeometryTrace& trace);
[[nodiscard]] Steps narrate(const TreeTrace& trace, const Wording& wording, const Mesh* mesh = nullptr,
                            const Transform& transform = {});

using BodyNamer = std::function<std::string(BodyId)>;
/// One step for each event. Bodies go by their number unless `name` is given.
[[nodiscard]] Steps narrate(const SceneTrace& trace, const Scene& scene, const Wording& wording,
                            const BodyNamer& name = {});

} // namespace pg::app
