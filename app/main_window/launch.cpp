#include "app/main_window/launch.hpp"

#include "app/files/nav_mesh_files.hpp"
#include "app/main_window/application.hpp"
#include "app/platform/system/folders.hpp"
#include "app/platform/system/host.hpp"
#include "engine/io/text.hpp"

namespace pg::app {
namespace {

namespace fs = std::filesystem;

/// Applies the options that need no window, so that their errors need none either. `show_progress` is called while a
/// slow file loads.
Result<void> apply_options(const WindowOptions& options, Classroom& classroom, OpenFiles& open_files,
                           const std::function<bool()>& show_progress) {
    // A navigation mesh is checked against its level, so it comes last.
    std::vector<fs::path> files;
    std::ranges::remove_copy_if(options.files, std::back_inserter(files), is_nav_mesh_file);
    std::ranges::copy_if(options.files, std::back_inserter(files), is_nav_mesh_file);
    Result<void> done;
    for (const fs::path& file : files) {
        done = done.and_then(
            [&] { return options.frames ? open_files.open_now(file) : open_files.open_while(file, show_progress); });
    }
    done = done.and_then([&] { return check_outputs(options, classroom.sandbox().world().level()); });
    if (!options.demo.empty()) {
        done = done.and_then(
            [&] { return find_demo(options.demo).map([&](std::size_t demo) { classroom.sandbox().select(demo); }); });
    }
    if (const std::optional<std::size_t> card = options.lesson) {
        done = done.and_then([&] { return classroom.open_numbered(*card); });
    }
    if (!options.record.empty()) {
        done = done.and_then([&] { return open_files.start_recording(options.record); });
    }
    for (const std::string& assignment : options.assignments) {
        const std::size_t equals = assignment.find('=');
        done = done.and_then([&]() -> Result<void> {
            if (equals == std::string::npos) {
                return failure("--set needs KEY=VALUE, not " + in_quotes(assignment));
            }
            LessonPlayer* const lesson = classroom.lesson();
            return assign(lesson != nullptr ? lesson->settings() : classroom.sandbox().settings(),
                          trimmed(assignment.substr(0, equals)), assignment.substr(equals + 1));
        });
    }
    return done.map([&] {
        if (options.step) {
            classroom.front().seek(*options.step);
        }
    });
}

/// Whether the command line leaves it to the program what to open with.
bool is_bare(const WindowOptions& options) {
    return options.files.empty() && options.demo.empty() && options.assignments.empty() && !options.lesson &&
           !options.step;
}

/// All that lives from the start of the program to its end.
class Run {
public:
    Run(WindowOptions options, const Console& console, fs::path data, Assets assets)
        : options_(std::move(options)), console_(console), data_(std::move(data)), assets_(std::move(assets)),
          config_(options_.frames ? std::nullopt : config_folder()),
          preferences_(config_ ? load_preferences(*config_ / "preferences.json") : Preferences()), saved_(preferences_),
          runner_(assets_, island_level(assets_, options_.seed)), classroom_(runner_), files_(runner_) {
        preferences_.quality = options_.quality.value_or(preferences_.quality);
        runner_.best_runs = preferences_.best_runs;
        runner_.options.is_scripted = options_.frames.has_value();
        classroom_.progress = preferences_.lessons;
        files_.import = options_.import;
        files_.seed = options_.seed;
        files_.recent_files = preferences_.recent_files;
        if (is_bare(options_)) {
            runner_.options.full_window = true;
            runner_.options.prompts = preferences_.show_prompts;
            runner_.options.replays_first_hit = preferences_.replay_first_hit;
        }
    }

    [[nodiscard]] Result<void> start() {
        const auto show_progress = [this] {
            window().frame(0);
            return !window().is_closing();
        };
        return apply_options(options_, classroom_, files_, show_progress).map([this] {
            Application& application = window();
            files_.on_opened = [this](const fs::path& file) {
                classroom_.show_sandbox();
                runner_.options.full_window = false; // The panels say what was read.
                if (host::Page* page = host::page()) {
                    page->note_opened(file);
                }
            };
            if (host::Page* page = host::page()) {
                files_.recent_files.clear(); // A page's files do not survive a reload.
                files_.store = fs::current_path();
                page->offer_report([&application] { return one_line(application.report()); });
            }
        });
    }

    /// Returns the exit status after the last frame, and none before.
    [[nodiscard]] std::optional<int> next_frame() {
        if (window().advance()) {
            // Changes are saved as they are made, so that of two windows the later change wins. A page is also closed
            // without warning.
            if (since_checked_.seconds() > 0.5) {
                since_checked_ = {};
                save_changed_preferences();
            }
            return std::nullopt;
        }
        if (const Result<void> saved = remember_preferences(); !saved) {
            std::ignore = console_.refuse(saved.error()); // Reported, but the run has not failed.
        }
        return static_cast<int>(window().write_outputs(console_));
    }

private:
    /// Opened only when needed, so that a bad argument is reported without a display.
    Application& window() {
        if (!application_) {
            application_.emplace(options_, data_, classroom_, files_, preferences_);
            if (!options_.size) { // The size that the system gave it is not the user's choice.
                saved_.window_width = preferences_.window_width;
                saved_.window_height = preferences_.window_height;
            }
        }
        return *application_;
    }

    void gather_preferences() {
        preferences_.best_runs = runner_.best_runs;
        preferences_.lessons = classroom_.progress;
        if (is_bare(options_)) {
            preferences_.show_prompts = runner_.options.prompts;
            preferences_.replay_first_hit = runner_.options.replays_first_hit;
        }
        if (host::page() == nullptr) {
            preferences_.recent_files = files_.recent_files;
        }
    }

    [[nodiscard]] Result<void> remember_preferences() {
        gather_preferences();
        if (!config_) {
            return {};
        }
        return save_preferences(preferences_, *config_ / "preferences.json", saved_).map([this] {
            saved_ = preferences_;
        });
    }

    /// A save that fails is tried again, and is reported only at the end.
    void save_changed_preferences() {
        gather_preferences();
        if (!preferences_.differs_from(saved_)) {
            return;
        }
        const auto save = [this] { std::ignore = remember_preferences(); };
        if (host::Page* page = host::page()) {
            page->update_settings(save);
        } else {
            save();
        }
    }

    WindowOptions options_;
    Console console_;
    fs::path data_;
    Assets assets_;
    std::optional<fs::path> config_;
    Preferences preferences_;
    Preferences saved_; ///< As this window loaded or last saved them.
    DemoRunner runner_;
    Classroom classroom_;
    OpenFiles files_;
    std::optional<Application> application_;
    Stopwatch since_checked_;
};

} // namespace

Result<Exit> run_window(const WindowOptions& options, const Console& console) {
    const Result<fs::path> data = data_folder();
    Result<Assets> assets = data.and_then(
        [](const fs::path& folder) { return load_assets(folder / "assets").map_error(std::mem_fn(&Error::message)); });
    if (!assets) {
        return failure(assets.error());
    }
    const auto run = std::make_shared<Run>(options, console, *data, std::move(*assets));
    return run->start().map([&] { return static_cast<Exit>(host::run_frames([run] { return run->next_frame(); })); });
}

} // namespace pg::app
