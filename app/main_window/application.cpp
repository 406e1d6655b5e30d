#include "app/main_window/application.hpp"

#include "app/platform/system/files.hpp"
#include "app/platform/system/folders.hpp"
#include "app/ui/panel_touch.hpp"
#include "app/ui/scene_text.hpp"
#include "app/ui/touch_overlay.hpp"
#include "engine/io/png.hpp"

#include <fmt/chrono.h>

namespace pg::app {
namespace {

namespace fs = std::filesystem;

constexpr DrawBudget software_budget{2500, 3500, 250'000};

Result<void> save_png(const Image& image, const fs::path& file) {
    const std::optional<std::string> bytes = png_bytes(image.rgb, static_cast<std::uint32_t>(image.size.x));
    return bytes ? write_atomically(file, *bytes) : failure(to_text(file) + ": there is no picture to save");
}

std::optional<glm::ivec2> chosen_size(const WindowOptions& options, const Preferences& preferences) {
    const glm::ivec2 remembered(preferences.window_width, preferences.window_height);
    return options.size || remembered == Window::default_size ? options.size : remembered;
}

} // namespace

Application::Application(const WindowOptions& options, const fs::path& data, Classroom& classroom,
                         OpenFiles& open_files, Preferences& preferences)
    : options_(options), classroom_(classroom), runner_(classroom.sandbox()), files_(open_files),
      preferences_(preferences), window_(chosen_size(options, preferences), !options.frames),
      renderer_(Window::gl_function, data / "shaders", preferences.quality),
      gui_(window_, data / "fonts", Renderer::glsl_version()), main_window_(classroom, open_files, preferences, data) {
    runner_.budget = renderer_.is_software() ? software_budget : DrawBudget{};
    note_window_size();
}

bool Application::advance() {
    const bool is_last =
        is_closing() || (options_.frames && static_cast<int>(frame_times_.count()) + 1 >= *options_.frames);
    if (window_.is_minimised() && !is_last && !options_.frames) {
        std::ignore = take_events(0);
        since_frame_ = {};
        return true;
    }
    frame(options_.frames ? step_seconds : frame_seconds_, is_last);
    frame_seconds_ = static_cast<float>(std::exchange(since_frame_, {}).seconds());
    frame_times_.add(frame_seconds_);
    note_window_size();
    return !is_last;
}

void Application::note_window_size() {
    if (window_.size().x > 0) {
        preferences_.window_width = window_.size().x;
        preferences_.window_height = window_.size().y;
    }
}

Exit Application::write_outputs(const Console& console) {
    Exit outcome = Exit::done;
    const auto write = [&](const fs::path& file, auto save) {
        const Result<void> done = file.empty() ? Result<void>() : save(file);
        if (!done) {
            outcome = console.refuse(done.error());
        }
    };
    write(options_.screenshot, [&](const fs::path& file) { return save_png(last_picture_, file); });
    write(options_.film, [&](const fs::path& /*folder*/) { return filmed_; });
    write(options_.record, [&](const fs::path& /*file*/) {
        const std::optional<RangeRecorder>& recorder = runner_.recorder;
        return recorder && recorder->has_failed() ? failure(recorder->status()) : Result<void>();
    });
    write(options_.report, [&](const fs::path& file) { return write_atomically(file, readable(report())); });
    write(options_.save_case, [&](const fs::path& file) { return files_.save_case(file, classroom_.front()); });
    return outcome;
}

/// The desktop's scale, or more in a large window, but never so much that the panels crowd out the scene.
float Application::ui_scale() const {
    const bool is_projected = runner_.options.full_window && classroom_.lesson() != nullptr;
    return options_.ui_scale.value_or(scale_for(window_.size(), window_.desktop_scale(), is_projected));
}

TouchSurface Application::touch_surface() {
    const auto beneath = [this](Vec2 point) {
        DemoRunner& front = classroom_.front();
        if (ui::is_on_panel(point) || !main_window_.scene_area().contains(point)) {
            return Beneath::panel;
        }
        const bool is_painted = front.info().subject == Subject::tile_map && front.options.handles;
        return is_painted || front.demo().handles().is_near(point) ? Beneath::handle : Beneath::scene;
    };
    DemoRunner& front = classroom_.front();
    return {beneath, touchscreen_.is_in_use() ? classroom_.touch_controls() : TouchControls{}, front.view().viewport,
            front.view().ui_scale, front.rig().mode != CameraMode::chase};
}

Input Application::take_events(float seconds) {
    Input input = window_.poll();
    touchscreen_.add_to(input, Window::take_touches(), touch_surface(), seconds);
    // The widgets keep their size until a press is over, or they would move from under it.
    if (!touchscreen_.is_in_gesture() && !input.left.held && !input.left.released) {
        sized_for_fingers_ = input.is_touch;
    }
    runner_.keyboard = window_.keyboard();
    runner_.keyboard.is_touch = sized_for_fingers_;
    files_.open(window_.take_dropped_files());
    if (window_.take_close_request()) {
        main_window_.quit();
    }
    return input;
}

const DrawList& Application::frame(float seconds, bool is_last) {
    const Input raw_input = take_events(seconds);
    files_.poll(seconds);

    const float scale = ui_scale();
    gui_.begin_frame(raw_input, scale, window_.pixels_per_unit(), sized_for_fingers_);
    const Viewport scene = main_window_.lay_out(window_.size(), raw_input, seconds);
    const Input input = gui_.scene_input(raw_input, scene);
    const Stopwatch update;
    DrawList& list = classroom_.frame(main_window_.without_own_clicks(input), seconds, scene, scale);
    main_window_.add_marks(list);
    update_times_.add(update.seconds());

    renderer_.set_quality(preferences_.quality);
    const bool is_read_back = is_last || !options_.film.empty() || input.pressed(Key::screenshot);
    draw_calls_ = renderer_.draw(list, {window_.framebuffer_size(), window_.pixels_per_unit(), scale, is_read_back});
    // Before the panels, which may replace the demo or the world that the list describes.
    ui::scene_text(list, scene);
    ui::touch_overlay(touchscreen_, touch_surface());
    main_window_.draw(input,
                      {frame_times_.smoothed(), update_times_.smoothed(), draw_calls_, renderer_.triangles_drawn()});
    Gui::end_frame();

    if (is_last && !options_.screenshot.empty()) {
        last_picture_ = renderer_.read_pixels();
    }
    if (!options_.film.empty() && filmed_) {
        filmed_ = save_png(renderer_.read_pixels(), options_.film / fmt::format("{:05}.png", frame_times_.count() + 1));
    }
    if (input.pressed(Key::screenshot)) {
        save_screenshot();
    }
    renderer_.show();
    window_.present();
    if (const fs::path& file = runner_.world().level().file; file != titled_for_) {
        titled_for_ = file;
        window_.set_title("Proving Ground" + (file.empty() ? "" : " - " + to_text(file.filename())));
    }
    return list;
}

void Application::save_screenshot() {
    const std::time_t now = std::time(nullptr);
    const fs::path file = screenshot_folder() / fmt::format("proving-ground-{:%Y%m%d-%H%M%S}-{}.png",
                                                            *std::localtime(&now), frame_times_.count());
    files_.announce(save_png(renderer_.read_pixels(), file), file);
}

Json Application::report() {
    gl_errors_ += Renderer::take_errors();
    DemoRunner& front = classroom_.front();
    LessonPlayer* const lesson = classroom_.lesson();
    return {{"demo", front.info().name},
            {"frames", frame_times_.count()},
            {"frame_ms", frame_times_.summary()},
            {"update_ms", update_times_.summary()},
            {"draw_calls", draw_calls_},
            {"triangles_drawn", renderer_.triangles_drawn()},
            {"gl_errors", gl_errors_},
            {"state", front.state()},
            {"timeline", front.timeline_report()},
            {"challenges", front.challenge_report()},
            {"lesson", lesson != nullptr ? lesson->report() : Json()},
            {"xray", front.xray_report()},
            {"files", files_.report()},
            {"layout", layout_report()}};
}

} // namespace pg::app
