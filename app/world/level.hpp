#pragma once

#include "app/draw/assets.hpp"
#include "app/draw/draw_list.hpp"
#include "app/health/health.hpp"
#include "app/world/placement.hpp"
#include "engine/collision/description.hpp"
#include "engine/core/agent.hpp"
#include "engine/core/progress.hpp"
#include "engine/io/level.hpp"
#include "engine/navigation/link_settings.hpp"

#include <functional>

namespace pg::app {

/// The fixed step of the simulation.
inline constexpr float step_seconds = 1.0F / 60;
/// At a level's scale of 1. Stronger than Earth's, as in most games, so that jumps feel brisk.
inline constexpr float gravity = 22;

/// The game's own layers. To the game, all of a user's geometry is ground, whatever layers it has for queries.
namespace layer {
inline constexpr LayerMask ground = 1;
inline constexpr LayerMask props = 2;
inline constexpr LayerMask targets = 4;
inline constexpr LayerMask buggy = 8;
inline constexpr LayerMask ramp = 16;
inline constexpr LayerMask loose = 32;             ///< Crates and barrels.
inline constexpr LayerMask solid = ground | props; ///< The level's own bodies.
inline constexpr LayerMask fixed = solid | ramp;   ///< All that the buggy drives on or slides along.
} // namespace layer

inline constexpr float stage_radius = 13.5F;
inline constexpr Color shape_color = rgb(0x8793AA);
inline constexpr Color stage_color = rgb(0x343F5C); ///< Dark, so that every debug colour shows on it.

/// A scene description, and what each of its bodies looks like.
struct VisibleScene {
    SceneDescription description;
    std::vector<SharedVisual> visuals; ///< Null for a shape without triangles.

    /// Returns the new body.
    Body& add(std::string name, const SharedVisual& visual, const Transform& transform = {},
              LayerMask layers = layer::props) {
        visuals.push_back(visual);
        return description.emplace_back(Body{visual->shape, transform, layers, std::move(name)});
    }
};

/// Places the unit cylinder as the round stage, with its top at `top`.
[[nodiscard]] inline Transform stage_transform(Vec3 top, float half_height) {
    return {
        top - world_up * half_height, glm::angleAxis(-pi / 2, world_right), {stage_radius, stage_radius, half_height}};
}

/// A row of the outliner: an instance of a file, or a section of an OBJ file's mesh.
struct LevelObject {
    std::string name;
    BodyId body = 0;
    TriangleId first = 0; ///< Its triangles in the body's mesh.
    TriangleId count = 0;
    LayerMask layers = 1;
    bool hidden = false; ///< Hidden from the picture, the queries and the game.

    [[nodiscard]] bool is_edited() const { return hidden || layers != 1; }
};

/// The static part of the world: the built-in island, or a user's file.
struct Level : GamePlacement {
    std::filesystem::path file;                    ///< Empty for the island.
    std::filesystem::file_time_type changed_at;    ///< The file's modification time, from before it was read.
    std::vector<std::filesystem::path> side_files; ///< See `SceneFile::side_files`. These are full paths.
    ImportSettings import;
    bool has_collision_objects = false; ///< Whether the file can be read with `Objects::collision`.
    std::uint32_t seed = 1;
    std::string shapes_json; ///< The `against` list of a query, if the level was made from one.
    Health health;
    LevelExtent extent;
    std::vector<LevelObject> objects; ///< The objects of a file. Call `apply_edits` after changing any.
    /// What queries run against: the island, or the user's own geometry with nothing added.
    VisibleScene geometry;
    /// What the player sees, if `geometry` is collision objects and the art was read. It is only ever drawn.
    VisibleScene art;
    SharedVisual floor;          ///< A floor for the buggy under the shapes of a query. Null otherwise.
    std::vector<Batch> dressing; ///< Drawn, and never collided with. Only the island has any.

    std::optional<float> sea_level;
    float fall_height = -infinity; ///< Anything below this height has fallen out of the world.

    /// Clear areas for the demos' own objects. Each is a space whose floor is y = 0 and whose unit is `scale`.
    Transform exhibit;
    Transform yard;

    [[nodiscard]] bool is_island() const { return !dressing.empty(); }
    [[nodiscard]] float size() const { return glm::length(bounds.size()); }
    /// What a person's lengths are multiplied by: 1, unless the level is too small or too large to be in metres.
    [[nodiscard]] float agent_scale() const { return size() < 8 || scale > 1 ? 2 * scale : 1; }
    [[nodiscard]] Agent fitting_agent() const {
        Agent agent;
        for (float Agent::* length : {&Agent::radius, &Agent::height, &Agent::step_height, &Agent::gravity}) {
            agent.*length *= agent_scale();
        }
        return agent;
    }
    /// How that agent jumps and drops.
    [[nodiscard]] LinkSettings fitting_links() const {
        LinkSettings links;
        for (float LinkSettings::* length :
             {&LinkSettings::highest_drop, &LinkSettings::jump_height, &LinkSettings::speed}) {
            links.*length *= agent_scale();
        }
        return links;
    }
    [[nodiscard]] bool has_hidden_objects() const {
        return std::ranges::any_of(objects,
                                   [](const LevelObject& object) { return object.hidden || object.layers == 0; });
    }
    /// Whether it is a thing to look at from outside, such as a tree or a tower, and not a place to stand in.
    [[nodiscard]] bool is_model() const {
        return !file.empty() && !is_indoors && bounds.size().y > 0.6F * max_abs(horizontal(bounds.size()));
    }
    /// The island's terrain, a query's floor, or a file's first mesh.
    [[nodiscard]] const SharedMesh& shared_ground() const { return (floor ? floor : geometry.visuals.front())->shape; }
    [[nodiscard]] const MeshTree& ground() const { return *shared_ground(); }

    /// The triangles that are drawn for an object's body, which a round shape has too.
    [[nodiscard]] PlacedMesh surface_of(const LevelObject& object) const {
        return {*geometry.visuals[object.body]->shape, geometry.description[object.body].transform};
    }
    /// The index in `objects` of the object that a part belongs to.
    [[nodiscard]] std::size_t object_of(const Part& part) const {
        const auto start_of = [](const LevelObject& object) { return std::pair(object.body, object.first); };
        return static_cast<std::size_t>(
            std::ranges::upper_bound(objects, std::pair(part.body, part.triangle.value_or(0)), {}, start_of) -
            objects.begin() - 1);
    }
    /// Adopts a placement, and positions the exhibit and the yard outside its bounds.
    void place(GamePlacement placement);
    /// Updates `geometry` from `objects`.
    void apply_edits();
};

/// Rolling ground with a cliff, a gully, a bridge, walls, rocks and trees. The seed varies the hills and the scatter.
[[nodiscard]] Level island_level(const Assets& assets, std::uint32_t seed);

/// Says where a saved case has the game on a file. If it is empty or gives nothing, `place_game` decides.
using PlacementRule = std::function<std::optional<GamePlacement>(const SceneFile&)>;

/// A user's file as the ground. `import` is how it was read. If it has images, they are decoded.
[[nodiscard]] Level level_from(SceneFile file, std::uint32_t seed, const ImportSettings& import = {},
                               const PlacementRule& rule = {}, Progress* progress = nullptr);

/// The shapes of a query, exactly as they are, over a floor for the buggy.
[[nodiscard]] Level level_from(SceneDescription shapes, std::uint32_t seed);

/// Only a level that will be drawn needs `Detail::art`.
[[nodiscard]] Loaded<Level> open_level(const std::filesystem::path& file, const ImportSettings& import,
                                       std::uint32_t seed, Progress* progress = nullptr, const PlacementRule& rule = {},
                                       Detail detail = Detail::geometry);

} // namespace pg::app
