#include "app/files/preferences.hpp"

#include "app/platform/system/files.hpp"
#include "app/platform/system/os.hpp"
#include "app/settings/settings_json.hpp"
#include "engine/io/text.hpp"

namespace pg::app {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths joined(Paths latest, const Paths& older) {
    for (const std::filesystem::path& file : older) {
        if (latest.size() < Preferences::max_recent_files && std::ranges::count(latest, file) == 0) {
            latest.push_back(file);
        }
    }
    return latest;
}

/// What the file lacks, or has damaged, stays as it is in `preferences`.
Preferences overlaid_with(const std::filesystem::path& file, Preferences preferences) {
    Loaded<std::ifstream> stream = open_file(file);
    if (!stream) {
        return preferences;
    }
    std::string text;
    LineReader lines(*stream, "");
    while (const std::optional<std::string_view> line = lines.next()) {
        text += *line;
    }
    const Json json = parse_json(text).value_or(Json());
    if (json.is_object()) {
        for (const auto& item : json.items()) {
            std::ignore = assign(preferences.settings(), Json{{item.key(), item.value()}});
        }
        merge_best_runs(preferences.best_runs, read_best_runs(json.value("best_runs", Json::array())));
        preferences.lessons.merge(json.value("lessons", Json()));
        Paths stored;
        for (const Json& name : json.value("recent_files", Json::array())) {
            if (name.is_string()) {
                stored.push_back(to_path(name.get<std::string>()));
            }
        }
        preferences.recent_files = joined(std::move(stored), preferences.recent_files);
    }
    return preferences;
}

/// The shortest beginning of `now` that, put first among `before`, gives `now`.
Paths opened_since(const Paths& before, const Paths& now) {
    Paths opened;
    while (opened.size() < now.size() && joined(opened, before) != now) {
        opened.push_back(now[opened.size()]);
    }
    return opened;
}

} // namespace

Settings Preferences::settings() {
    return {
        count("window_width", "Width", window_width, 320, 16'384),
        count("window_height", "Height", window_height, 240, 16'384),
        number("panel_width", "Panel width", panel_width, 280, 600),
        toggle("show_list", "Demo list", show_list),
        toggle("show_panel", "Panel", show_panel),
        toggle("show_timeline", "Timeline", show_timeline),
        toggle("show_prompts", "Prompts", show_prompts),
        toggle("replay_first_hit", "Replay the first hit", replay_first_hit),
        choice("quality", "Quality", quality,
               {{Quality::automatic, "auto", "Auto"}, {Quality::low, "low", "Low"}, {Quality::high, "high", "High"}},
               "High adds smooth edges, soft shadows, contact shading and water. Auto is low on a software renderer.")};
}

bool Preferences::differs_from(Preferences& other) {
    const auto time_of = [](const BestRuns::value_type& entry) { return std::tie(entry.first, entry.second.seconds); };
    return json_of(settings()) != json_of(other.settings()) || recent_files != other.recent_files ||
           lessons != other.lessons || !std::ranges::equal(best_runs, other.best_runs, {}, time_of, time_of);
}

Preferences load_preferences(const std::filesystem::path& file) { return overlaid_with(file, {}); }

Result<void> save_preferences(Preferences preferences, const std::filesystem::path& file, Preferences before) {
    const Json own = json_of(preferences.settings());
    const Json old = json_of(before.settings());
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    Result<void> saved;
    os::with_folder_locked(file.parent_path(), [&] {
        Preferences merged = overlaid_with(file, preferences);
        Json json{{"version", 1}};
        json.update(json_of(merged.settings()));
        for (const auto& item : own.items()) {
            if (item.value() != old[item.key()]) {
                json[item.key()] = item.value();
            }
        }
        json["recent_files"] = Json::array();
        std::ranges::transform(joined(opened_since(before.recent_files, preferences.recent_files), merged.recent_files),
                               std::back_inserter(json["recent_files"]), to_text);
        json["best_runs"] = json_of(merged.best_runs);
        json["lessons"] = merged.lessons.json();
        saved = write_atomically(file, readable(json));
    });
    return saved;
}

} // namespace pg::app
