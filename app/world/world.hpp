#pragma once

#include "app/draw/sketch.hpp"
#include "app/world/scenery.hpp"

#include <functional>

namespace pg::app {

/// Places in the game that a demo can attach itself to.
struct Landmarks {
    Vec3 player{0};
    float player_heading = 0;
    Transform first_target;
};

/// The open level and its collision scenes. This is all that a demo sees: the buggy and the targets are only bodies
/// here, which `Game` adds and moves.
class World {
public:
    /// The assets must outlive it.
    World(const Assets& assets, Level level);

    /// Replaces the level. As in a new world, `scene` is then empty until `set_props`.
    void set_level(Level level);
    /// Lets `edit` hide, show or change the layers of the level's objects.
    void edit_objects(const std::function<void(std::span<LevelObject>)>& edit);
    /// The number of calls to `edit_objects`, so that a cache can tell when it is stale.
    [[nodiscard]] std::uint64_t level_edits() const { return level_edits_; }

    [[nodiscard]] const Assets& assets() const { return assets_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] float scale() const { return level_.scale; }
    /// The level's geometry alone, on the user's layers, as the `query` command has it.
    [[nodiscard]] const Scene& level_scene() const { return level_scene_; }
    /// The same bodies under the same ids, followed by the props, all on the layers of namespace `layer`.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// A name that can stand in a sentence. It is never empty.
    [[nodiscard]] std::string name_of(const Part& part) const;

    /// Where a ray first hits the island's terrain, or any object of a file.
    [[nodiscard]] std::optional<Vec3> terrain_along(const Ray& ray, Sides sides = Sides::both) const;
    using TerrainProbe = std::function<std::optional<Vec3>(const Ray&, Sides)>;
    /// `terrain_along` on a copy of the terrain, for use on another thread.
    [[nodiscard]] TerrainProbe terrain_snapshot() const;
    /// The ground straight below a point, or else straight above it.
    [[nodiscard]] std::optional<Vec3> ground_near(Vec3 point) const;
    /// A place that is well away from the level's start.
    [[nodiscard]] Vec3 ground_at_farthest_target() const;
    /// The point at `offset` from the level's start, in the start's frame, dropped to the ground if there is any.
    [[nodiscard]] Vec3 ground_ahead(Vec3 offset) const;

    /// Replaces the bodies that follow the level's in `scene`, and returns the id of the first. Props before
    /// index `first_moving` are drawn as scenery, without interpolation.
    BodyId set_props(const VisibleScene& props, std::size_t first_moving);
    /// Moves a prop. A moving one is drawn between its last two transforms.
    void move_prop(BodyId prop, const Transform& transform, Color tint = Color(1));
    void set_prop_layers(BodyId prop, LayerMask layers) { scene_.set_layers(prop, layers); }

    /// `interpolation` runs from 0 to 1 between the last two fixed steps.
    void draw(Sketch sketch, float interpolation, LayerMask shown_layers, std::size_t max_repeated_triangles) const;
    /// The box by which the renderer culls each body.
    [[nodiscard]] std::vector<Aabb> culling_boxes() const;

    Landmarks landmarks;

private:
    /// How the body of `scene` with the same id is drawn.
    struct BodyVisual {
        SharedVisual visual;
        Style style = Style::actor;
        Transform previous{};
        Color tint{1};
    };

    [[nodiscard]] bool terrain_is_one_mesh() const;
    /// Copies the objects' layers and visibility into both scenes and the scenery.
    void apply_objects();

    const Assets& assets_;
    Level level_;
    std::uint64_t level_edits_ = 0;
    Scene level_scene_;
    Scene scene_;
    std::vector<BodyVisual> visuals_;
    Scenery scenery_;
};

} // namespace pg::app
