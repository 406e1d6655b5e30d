#pragma once

#include "app/draw/assets.hpp"
#include "app/world/health.hpp"
#include "engine/io/level.hpp"

namespace pg::app {

/// The fixed step of the simulation.
inline constexpr float step_seconds = 1.0F / 60;
/// At a level's scale of 1. Stronger than Earth's, as in most games, so that jumps feel brisk.
inline constexpr float gravity = 22;

namespace layer {
inline constexpr LayerMask ground = 1;
inline constexpr LayerMask props = 2;
inline constexpr LayerMask targets = 4;
inline constexpr LayerMask buggy = 8;
inline constexpr LayerMask solid = ground | props;
} // namespace layer

inline constexpr Color shape_color = rgb(0xC9D2DE);
inline constexpr Color stage_color = rgb(0x3C4352); ///< Dark, so that every debug colour shows on it.

struct Prop {
    std::string name;
    SharedVisual visual;
    Transform transform{};
    LayerMask layers = layer::props;
    /// A primitive that stands in for the visual, which is then null.
    std::optional<Shape> shape{};
};

struct TargetSpot {
    Vec3 center{0};
    Vec3 travel{0}; ///< How far it swings each way. Zero for a standing target.
};

/// The part of the range that never changes: our own island, or a user's file.
struct Level {
    std::filesystem::path file; ///< Empty for the island.
    ImportSettings import;
    std::uint32_t seed = 1;
    std::string shapes_json; ///< The `against` list of a query, if the level was made from one.
    std::vector<Finding> health;
    /// What a query from a file runs against: the user's own geometry, and nothing that we have added.
    LayerMask query_layers = layer::solid;

    std::vector<Prop> props; ///< The ground comes first.
    SharedVisual backdrop;   ///< Drawn, and never collided with. May be null.
    Aabb bounds;
    /// Every length and speed of the game is multiplied by this, so that the buggy fits the level.
    float scale = 1;
    float fall_height = -infinity; ///< Below this, things have left the world.
    Vec3 start{0};
    float start_heading = 0;
    std::vector<TargetSpot> targets; ///< Standing ones first.
    /// Free places for what demos set up, each in a space whose floor is y = 0 and whose unit is `scale`.
    Transform exhibit;
    Transform yard;

    [[nodiscard]] bool is_island() const { return backdrop != nullptr; }
    [[nodiscard]] float size() const { return glm::length(bounds.size()); }
    [[nodiscard]] const MeshTree& ground() const { return *props.front().visual->shape; }
};

/// Rolling ground with a cliff, a gully, a bridge, walls, rocks and trees. The seed varies the hills and the scatter.
[[nodiscard]] Level island_level(const Assets& assets, std::uint32_t seed);

/// A user's mesh as the ground, with the buggy and targets on its most open walkable part.
[[nodiscard]] Level level_from(Model model, std::uint32_t seed);

/// The shapes of a query, exactly as they are, over a floor for the buggy.
[[nodiscard]] Level level_from(std::span<const Shape> shapes, std::uint32_t seed);

[[nodiscard]] Loaded<Level> open_level(const std::filesystem::path& file, const ImportSettings& import,
                                       std::uint32_t seed, LoadProgress* progress = nullptr);

} // namespace pg::app
