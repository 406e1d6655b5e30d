#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/game_demo.hpp"
#include "app/demos/range_recorder.hpp"
#include "app/demos/xray/xray.hpp"

namespace pg::app {

/// Runs the world and the demos, frame by frame, without a window.
class DemoRunner {
public:
    /// The assets must outlive it.
    DemoRunner(const Assets& assets, Level level);
    DemoRunner(const DemoRunner&) = delete;
    DemoRunner& operator=(const DemoRunner&) = delete;

    /// One pass from input to the draw list, with as many fixed steps as `seconds` holds.
    DrawList& frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale = 1);

    /// The demo at that index in the catalog. It is created on first use, and turned to a level that is a file.
    Demo& open(std::size_t demo);
    /// Makes the demo anew, with its default settings. The range is left as it is, since it holds the game.
    Demo& open_anew(std::size_t demo);
    void select(std::size_t demo);
    /// Opens a query in the demo that takes its kind, and brings that demo to the front.
    void load(const Query& query) { ask(question_in(query)); }
    /// Gives the mesh to the demos that bake, and may bring one to the front. Returns false if it is of another level.
    [[nodiscard]] bool open_nav_mesh(const std::shared_ptr<const NavMeshFile>& file, bool shows_it);
    /// Restarts the game and the demo in front. Its challenges stay met.
    void reset();
    /// Replaces the level. Demos keep their switches and choices, but reset their positions and sizes.
    void set_level(Level level);
    /// Brings the level into view: turns the demos to a level that is a file, and leaves one that cannot show it.
    void show_level();
    /// Puts the camera in orbit around a sphere, so that it fills the view.
    void look_at(const Sphere& sphere);
    /// Leaving the chase camera brings back the view from before it.
    void switch_camera(CameraMode mode);
    /// Moves the timeline to a position. The next frame brings that step into view.
    void seek(std::size_t position);
    /// Runs the demo in front for a while, without drawing it.
    void fast_forward(float seconds);
    /// Pauses, and runs one step in the next frame.
    void single_step();

    /// The settings of the demo in front, followed by those of the view.
    [[nodiscard]] Settings settings();
    [[nodiscard]] Settings view_settings();

    [[nodiscard]] std::size_t selected() const { return selected_; }
    [[nodiscard]] const DemoInfo& info() const { return demo_catalog()[selected_]; }
    [[nodiscard]] Demo& demo() { return *slots_[selected_].demo; }
    [[nodiscard]] CameraRig& rig() { return demo().camera; }
    [[nodiscard]] bool& overlay(std::size_t demo) { return slots_[demo].overlay; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] GameDemo& game_demo() { return dynamic_cast<GameDemo&>(open(range)); }
    [[nodiscard]] Game& game() { return game_demo().game(); }
    [[nodiscard]] TileMapDocument& tile_map() { return tile_map_; }
    /// The challenges of the demo in front. One that has been met stays met.
    [[nodiscard]] const std::vector<Challenge>& challenges() const { return slots_[selected_].challenges; }

    // For `--report`.
    [[nodiscard]] Json state() { return info().state(demo(), view_); }
    [[nodiscard]] Json timeline_report();
    [[nodiscard]] Json challenge_report() const;
    [[nodiscard]] Json xray_report() const { return shows_xray() ? xray_.summary(view_) : Json(); }

    /// Whether the movement keys now drive the buggy.
    [[nodiscard]] bool drives_buggy() { return !demo().takes_movement_keys() && shows_level(); }
    [[nodiscard]] const XRay& xray() const { return xray_; }
    /// As of the last frame.
    [[nodiscard]] const View& view() const { return view_; }

    ViewOptions options;
    DrawBudget budget;
    Keyboard keyboard;
    bool widens_narrow_view = false; ///< Whether a narrow picture shows as much from side to side as a usual one.
    BestRuns best_runs;
    std::shared_ptr<Recording> recording;  ///< The recording that is open, if any.
    std::optional<RangeRecorder> recorder; ///< Set while the range's queries are being recorded.

private:
    static constexpr std::size_t range = 0; ///< The range's index in the catalog.

    /// A query of the game that the X-ray has opened in its demo.
    struct OpenedQuery {
        Purpose purpose;
        bool has_hit_a_prop; ///< The demo has only the level, so its answer is not the game's.
    };

    struct Slot {
        std::unique_ptr<Demo> demo; ///< Made when it is first shown.
        bool overlay = false;
        std::vector<Challenge> challenges;
        std::optional<CameraRig> before_chase;
    };

    /// The demos that are switched on, with the one in front last. A flat scene has no overlays, and is none.
    [[nodiscard]] std::vector<Demo*> live_demos();

    void ask(const Question& question);
    void take_handover();
    /// Goes from the first view of a model to the chase camera, once the user drives.
    void end_overview(const Input& input);
    /// The bounds of what the demo in front shows.
    [[nodiscard]] Aabb scene_bounds() { return demo().own_scene.value_or(world_.level().bounds); }
    /// Whether the level is drawn: behind a demo that works on it, an overlay, or a camera that chases the buggy.
    [[nodiscard]] bool shows_level();
    [[nodiscard]] float scene_size() { return glm::length(scene_bounds().size()); }
    [[nodiscard]] bool shows_world() const { return info().subject == Subject::world; }
    void tell_range_if_shown();
    void handle_keys(const Input& input);
    /// Returns whether it took the click, which opens a query in its demo.
    bool handle_xray(const Input& input);
    [[nodiscard]] bool shows_xray() const { return options.xray && selected_ == range; }

    /// Returns whether any step was due.
    bool simulate(float seconds, std::span<Demo* const> demos);
    /// Steps the range and puts it back, so that an X-ray that opens paused has a step's queries to show.
    void rehearse_step();
    /// Moves the chase camera after its subject.
    void chase(const Input& input, float seconds);
    /// Works out the view from the rig.
    void aim_camera();
    /// By how much the view is widened, for a narrow picture.
    [[nodiscard]] float widening();
    /// The part of the picture that the rig's own camera sees, before it is widened.
    [[nodiscard]] Viewport rig_viewport();
    [[nodiscard]] bool camera_is_on_arm();
    void note_challenges();
    void draw(std::span<Demo* const> demos);
    void draw_backdrop(const Sketch& sketch);
    void add_status_captions(const Sketch& sketch);
    /// Draws the demos in what the diagrams below the picture leave of `scene`.
    void draw_in(const Viewport& scene, std::span<Demo* const> demos);
    void fit_picture(const Viewport& scene);
    /// If the current step is out of view, moves the camera the fraction `share` of the way to it. Returns whether the
    /// camera can stop.
    bool follow_step(float share);
    [[nodiscard]] float interpolation() const { return options.paused ? 1 : unspent_seconds_ / step_seconds; }

    World world_;
    TileMapDocument tile_map_;
    std::vector<Slot> slots_;
    std::size_t selected_ = 0;
    std::optional<CameraRig> after_overview_; ///< The range's own camera, while it shows a whole model.
    View view_;
    QueryLog log_; ///< The game's queries in this frame so far.
    XRay xray_;
    std::optional<OpenedQuery> opened_from_xray_;
    std::optional<Vec2> xray_click_; ///< The click that opened it, until the cursor moves away.
    DrawList list_;
    float diagram_height_ = 0; ///< In window units, as of the last frame.
    float unspent_seconds_ = 0;
    bool step_wanted_ = false;
    /// The demo and timeline position that the camera last followed. It moves again only when they change.
    std::pair<std::size_t, std::size_t> followed_{};
    bool cuts_to_step_ = false;
};

} // namespace pg::app
