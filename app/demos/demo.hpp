#pragma once

#include "app/demos/facts.hpp"
#include "app/demos/stage.hpp"
#include "app/demos/tested_ground.hpp"
#include "app/game/best_runs.hpp"
#include "app/input/camera_rig.hpp"
#include "app/input/handles.hpp"
#include "app/input/keyboard.hpp"
#include "app/input/touch_controls.hpp"
#include "app/panel/panel.hpp"
#include "app/queries/kinds.hpp"
#include "app/settings/settings_json.hpp"
#include "app/timeline/timeline.hpp"
#include "app/timeline/tree_steps.hpp"
#include "app/world/world.hpp"
#include "engine/navigation/tile_map.hpp"

#include <any>

namespace pg::app {

/// How much one frame may draw. A demo that has more leaves some out, and says so.
struct DrawBudget {
    std::size_t instances = 40'000;
    std::size_t strokes = 24'000;
    std::size_t repeated_triangles = 20'000'000; ///< For the instances of a level's shared meshes.
};

/// What `Demo::draw` is given.
struct Canvas {
    Sketch sketch; ///< In world space.
    View view;
    DrawBudget budget;
    float interpolation = 1; ///< Interpolates between the last two fixed steps, from 0 to 1.
    bool in_front = true;    ///< False for an overlay beside another demo.
};

/// A task for the user, which the demo ticks when it is done.
struct Challenge {
    std::string_view text;
    bool is_met = false;
};

/// The tile map that is open. Files replace and save it, and the search demo paints on it.
struct TileMapDocument {
    TileMap tiles;
    bool has_unsaved_painting = false;
    std::uint64_t replacements = 0; ///< A count of replacements, by which the demo notices one.

    void replace(TileMap map) { *this = {std::move(map), false, replacements + 1}; }
};

/// The switches that apply to every demo.
struct ViewOptions {
    bool paused = false;
    float speed = 1;
    bool verify = false;
    bool wireframe = false;
    bool back_faces = false;
    bool art = false;
    bool xray = false; ///< It applies only while the range is in front.
    bool full_window = false;
    /// Whether the frames must be the same in every run, so that a demo should wait for slow work.
    bool is_scripted = false;
    // The range's welcome. It turns each of these off when it has been given.
    bool prompts = false;
    bool replays_first_hit = false;
    /// The size of the picture's top left corner that the window's buttons cover, in window units.
    Vec2 covered_corner{0};
    // A lesson's card turns these off unless it needs them.
    bool handles = true;
    bool diagrams = true; ///< Those below the picture, and the inset.
};

/// A navigation mesh that the user has opened.
struct NavMeshFile {
    std::string name;
    SavedMesh saved;
};

class Recording;

/// What all demos share. It outlives them.
struct DemoContext {
    World& world; ///< Only the range changes it.
    TileMapDocument& tile_map;
    ViewOptions& view_options;
    BestRuns& best_runs;
    std::shared_ptr<Recording>& recording; ///< Null until one is open.
    const Keyboard& keyboard;
};

/// A query that one demo passes to the demo that explains its kind.
struct Handover {
    Query query;
    Json against;   ///< The shapes to run it against.
    Sphere subject; ///< What the camera is to show.
};

/// A demo's model. It calls the engine and fills the draw list; it implements no algorithm, and needs no window. Each
/// frame calls `handle`, then `step` for each fixed step, then `update`, `draw` and `panel`. An overlay gets only
/// `step`, `update` and `draw`. A demo accepts each kind of query for which it has a `load(const Kind&)`.
class Demo {
public:
    explicit Demo(const DemoContext& context) : world_(context.world), keyboard_(context.keyboard) {}
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    virtual ~Demo() = default;

    /// The state that a case stores. `update` derives everything else from it.
    [[nodiscard]] virtual Settings settings() = 0;
    virtual void handle(const Input& input, const View& view) = 0;
    /// Whether the demo uses the movement keys itself. If it does not, they drive the buggy.
    [[nodiscard]] virtual bool takes_movement_keys() const { return false; }
    /// What stands in for the demo's own keys on a touch screen.
    [[nodiscard]] virtual TouchControls touch_controls() const { return {}; }
    [[nodiscard]] const Handles& handles() const { return handles_; }
    /// If the demo can work on the level as well as on an exhibit of its own, turns it to the level.
    virtual void turn_to_level() {}
    /// A new level replaces the demo with a new one. These pass what must outlast that from the old to the new.
    [[nodiscard]] virtual std::any state_to_keep() const { return {}; }
    virtual void take_kept_state(const std::any& /*state*/) {}
    virtual void step() {}
    /// Runs the demo's queries on its settings as they are now.
    virtual void update() = 0;
    /// Moves the timeline, after an `update`. A demo that is still working out its steps does so when it has them.
    virtual void seek(std::size_t position) { timeline.seek(position); }
    virtual void draw(const Canvas& canvas) = 0;
    virtual void panel(Panel& panel) = 0;
    /// What to try in the present mode, in at most two rows of the panel. Keys are written as for `Keyboard::named_in`.
    [[nodiscard]] virtual std::string_view hint() const = 0;

    [[nodiscard]] virtual Stage stage() const { return Stage::level; }
    /// The space that the subject is drawn in.
    [[nodiscard]] virtual Transform subject_space() const {
        return stage() == Stage::floor ? world_.level().exhibit : Transform{};
    }
    /// Points the camera. A flat scene's camera stays flat, and ignores the angles.
    void take_shot(const Shot& shot);

    /// Two or three, or none where they do not apply. Each is marked if it is met after the last `update`. A slow frame
    /// holds several steps, so `step` must latch whatever can come and go between two frames.
    [[nodiscard]] virtual std::vector<Challenge> challenges() const = 0;
    /// What its lesson can quote and ask about, as of the last `update`. It is asked in every frame of a lesson.
    [[nodiscard]] virtual Facts facts() const { return {}; }
    /// The results of the last `update`. They depend only on the settings and the world.
    [[nodiscard]] virtual Json results() const = 0;
    /// The demo's current query against the level, if the `query` command could run it.
    [[nodiscard]] virtual std::optional<Query> query() const { return std::nullopt; }
    /// Repeats the demo's query, by default `query()`, by brute force and compares. None if the demo has no accelerated
    /// query, or if brute force would take too long.
    [[nodiscard]] virtual std::optional<bool> agrees_with_brute_force() const;
    /// A complete C++ program that runs the demo's query, by default `query()`.
    [[nodiscard]] virtual std::optional<std::string> as_program() const;

    /// If the mesh is of a place that the demo has, turns to that place and takes the mesh's settings. The mesh then
    /// stands in for a bake whenever the settings suit it. Otherwise it returns false, and nothing changes.
    virtual bool take_nav_mesh(const std::shared_ptr<const NavMeshFile>& /*file*/) { return false; }
    /// The navigation mesh that it shows, for a file; or a `problem` that says why there is none.
    [[nodiscard]] virtual SavedMesh nav_mesh() const {
        return {"there is no navigation mesh here to save; the Navigation mesh demo bakes one"};
    }

    Timeline timeline;
    CameraRig camera;
    std::optional<Vec3> chased;       ///< What the chase camera follows, if not the buggy.
    float cutaway = 100;              ///< Per cent of the level's height that is shown.
    std::optional<Aabb> own_scene;    ///< The bounds of the demo's own scene, if it draws one instead of the world.
    std::optional<Handover> handover; ///< The runner takes it in the next frame.

protected:
    /// Orbits a point of `space`, from `distance` in that space's units. Angles are in degrees. On an indoor level it
    /// cuts the roof away.
    void orbit_around(const Transform& space, Vec3 focus, float distance, float yaw, float pitch);
    /// Faces a flat scene, which lies in the plane z = 0 of the world, with y upwards.
    void face_flat_scene(Vec2 center, float height) { camera = {CameraMode::map, Vec3(center, 0), 0, 0, height}; }
    /// A figure that is the answer, or gives it away. It is kept back until the timeline has reached its end.
    void answer_figure(Panel& panel, std::string_view label, std::string_view value, Tone tone = Tone::neutral) const;
    /// The same for a table, whose first column always shows.
    void answer_table(Panel& panel, std::initializer_list<std::string_view> header,
                      std::span<const TableRow> rows) const;
    /// Adds the chart of the timeline's intervals, if it has any. `range` is the extent of its axis.
    void add_interval_chart(const Canvas& canvas, std::string title, Extent range) const;
    /// Adds the diagram of a BVH traversal, up to the timeline's position. It leaves `spare` window units free.
    void add_tree_diagram(const Canvas& canvas, const Sketch& sketch, const TreeSteps& search, float spare = 0);
    /// Gives the part of the greyed level that is within `box` its own colours back.
    void draw_tested_ground(const Canvas& canvas, const OrientedBox& box);
    /// Lets the mouse point into the diagram, whose boxes are in `space`.
    void point_into_diagram(const Input& input, const View& view, const Transform& space = {});
    /// For handles that are dragged over the ground.
    [[nodiscard]] Handles::Surface ground(float lift = 0) const;
    [[nodiscard]] BodyNamer body_names() const {
        return [this](const Part& part) { return world_.name_of(part); };
    }

    const World& world_;
    const Keyboard& keyboard_;
    Handles handles_;
    TreeDiagram diagram_;

private:
    TestedGround tested_ground_;
};

/// Shows what a query's filter excludes, if anything, with a button that clears it.
void filter_section(Panel& panel, QueryFilter& filter);

} // namespace pg::app
