#include "app/shell/launch.hpp"

#include "app/platform/system/files.hpp"
#include "app/shell/application.hpp"
#include "engine/io/text.hpp"

namespace pg::app {
namespace {

namespace fs = std::filesystem;

/// Everything on the command line that can be wrong without a window.
Result<void> apply_options(const WindowOptions& options, Workbench& bench, Desk& desk) {
    Result<void> done;
    for (const fs::path& file : options.files) {
        done = done.and_then([&] { return desk.open_now(file); });
    }
    if (!options.demo.empty()) {
        done =
            done.and_then([&] { return find_demo(options.demo).map([&](std::size_t demo) { bench.select(demo); }); });
    }
    for (const std::string& assignment : options.assignments) {
        const std::size_t equals = assignment.find('=');
        done = done.and_then([&]() -> Result<void> {
            if (equals == std::string::npos) {
                return failure("--set needs KEY=VALUE, not " + in_quotes(assignment));
            }
            return assign(bench.settings(), trimmed(assignment.substr(0, equals)), assignment.substr(equals + 1));
        });
    }
    return done;
}

} // namespace

Exit run_window(const WindowOptions& options, const Console& console) {
    const Result<fs::path> data = data_folder();
    const Result<Assets> assets = data.and_then([](const fs::path& folder) {
        return load_assets(folder / "assets").map_error(std::mem_fn(&LoadError::message));
    });
    if (!assets) {
        return console.refuse(assets.error());
    }
    const std::optional<fs::path> config = options.frames ? std::nullopt : config_folder();
    Preferences preferences = config ? load_preferences(*config / "preferences.json") : Preferences();
    preferences.quality = options.quality.value_or(preferences.quality);

    Workbench bench(*assets, island_level(*assets, options.seed));
    Desk desk(bench);
    desk.import = options.import;
    desk.seed = options.seed;
    desk.recent_files = preferences.recent_files;
    if (const Result<void> applied = apply_options(options, bench, desk); !applied) {
        return console.refuse(applied.error());
    }

    Application application(options, *data, bench, desk, preferences);
    application.run();
    preferences.recent_files = desk.recent_files;
    if (const Result<void> saved =
            config ? save_preferences(preferences, *config / "preferences.json") : Result<void>();
        !saved) {
        std::ignore = console.refuse(saved.error()); // Worth saying, but the run itself has not failed.
    }
    return application.write_outputs(console);
}

} // namespace pg::app
