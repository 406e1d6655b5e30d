#pragma once

#include "app/demos/catalog.hpp"

namespace pg::app {

/// The switches that apply to every demo.
struct ViewOptions {
    bool paused = false;
    float speed = 1;
    bool verify = false;
    bool wireframe = false;
    float cutaway = 100; ///< Per cent of the level's height that is shown.
};

/// The whole program but for its window: the world, the demos, the cameras and the clock.
class Workbench {
public:
    /// The assets must outlive it.
    Workbench(const Assets& assets, Level level);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    /// One pass from input to the draw list, with as many fixed steps as `seconds` holds.
    DrawList& frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale = 1);

    /// The demo at that place in the catalog, made now if it has not been shown yet.
    Demo& open(std::size_t demo);
    void select(std::size_t demo);
    /// Starts the world and the demo in front afresh.
    void reset();
    /// Replaces the world. Demos keep their switches and choices, and find new places and sizes.
    void set_level(Level level);
    /// Orbits round a sphere, so that it fills the view.
    void look_at(const Sphere& sphere);
    /// Pauses, and runs one step in the next frame.
    void single_step();

    /// The demo in front, with the view's switches after its own keys.
    [[nodiscard]] Settings settings();
    [[nodiscard]] Settings view_settings();

    [[nodiscard]] std::size_t selected() const { return selected_; }
    [[nodiscard]] const DemoInfo& info() const { return demo_catalog()[selected_]; }
    [[nodiscard]] Demo& demo() { return *slots_[selected_].demo; }
    [[nodiscard]] CameraRig& rig() { return slots_[selected_].rig; }
    [[nodiscard]] bool& overlay(std::size_t demo) { return slots_[demo].overlay; }
    [[nodiscard]] World& world() { return world_; }
    /// As of the last frame.
    [[nodiscard]] const View& view() const { return view_; }

    ViewOptions options;
    DrawBudget budget;

private:
    struct Slot {
        std::unique_ptr<Demo> demo; ///< Made when it is first shown.
        CameraRig rig;
        bool overlay = false;
        float cutaway = 100; ///< Kept here while another demo is in front.
    };

    /// The demos that are switched on, with the one in front last.
    [[nodiscard]] std::vector<Demo*> live_demos();
    /// On an indoor level, the cutaway that lets a view from above see in.
    [[nodiscard]] float cutaway_for(const CameraRig& view) const;
    void handle_keys(const Input& input);
    void handle_right_click(const Input& input);
    void simulate(const Input& input, float seconds, std::span<Demo* const> demos);
    void aim_camera(float seconds);
    [[nodiscard]] float blend() const { return options.paused ? 1 : unspent_seconds_ / step_seconds; }

    World world_;
    std::vector<Slot> slots_;
    std::size_t selected_ = 0;
    View view_;
    DrawList list_;
    float right_drag_length_ = 0;
    float unspent_seconds_ = 0;
    bool step_wanted_ = false;
};

} // namespace pg::app
