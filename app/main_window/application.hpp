#pragma once

#include "app/cli/arguments.hpp"
#include "app/input/touchscreen.hpp"
#include "app/main_window/frame_log.hpp"
#include "app/main_window/main_window.hpp"
#include "app/platform/system/stopwatch.hpp"
#include "app/render/renderer.hpp"
#include "app/ui/gui.hpp"

namespace pg::app {

/// The window, and the pass that each frame makes from its input to its pixels.
class Application {
public:
    /// The referenced arguments must outlive it. Throws `std::runtime_error` if no window can be opened.
    Application(const WindowOptions& options, const std::filesystem::path& data, Classroom& classroom,
                OpenFiles& open_files, Preferences& preferences);

    /// Draws the next frame, or waits a little if the window is minimised. Returns false once the window is closed, or
    /// has drawn the frames that were asked for.
    [[nodiscard]] bool advance();
    /// Returns what it drew.
    const DrawList& frame(float seconds, bool is_last = false);
    [[nodiscard]] bool is_closing() const { return main_window_.has_quit() || Window::was_interrupted(); }
    /// Writes the files that the options ask for. It tries them all, even if one fails.
    [[nodiscard]] Exit write_outputs(const Console& console);
    [[nodiscard]] Json report();

private:
    [[nodiscard]] Input take_events(float seconds);
    /// What fingers can land on, as of the last frame.
    [[nodiscard]] TouchSurface touch_surface();
    [[nodiscard]] Json layout_report();
    [[nodiscard]] float ui_scale() const;
    void note_window_size();
    void save_screenshot();

    const WindowOptions& options_;
    Classroom& classroom_;
    DemoRunner& runner_; ///< The sandbox.
    OpenFiles& files_;
    Preferences& preferences_;
    Window window_;
    Renderer renderer_;
    Gui gui_;
    MainWindow main_window_;
    Touchscreen touchscreen_{Window::has_coarse_pointer()};
    bool sized_for_fingers_ = touchscreen_.is_in_use();
    Stopwatch since_frame_;
    float frame_seconds_ = step_seconds;
    FrameLog frame_times_;
    FrameLog update_times_;
    int draw_calls_ = 0;
    int gl_errors_ = 0;
    Image last_picture_;
    Result<void> filmed_; ///< Filming stops at the first failure.
    std::filesystem::path titled_for_;
};

} // namespace pg::app
