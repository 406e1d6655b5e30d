#include "app/files/open_files.hpp"
#include "app/files/preferences.hpp"
#include "app/platform/system/files.hpp"
#include "app/platform/system/host.hpp"
#include "app/recording/recording.hpp"

namespace pg::app {
namespace {

namespace fs = std::filesystem;

/// Whether restoring it replaces the tile map.
bool holds_a_map(const Case& saved) {
    const auto is_on_map = [](const Json& entry) {
        return find_demo(entry.value("demo", "")) == demo_for(Subject::tile_map);
    };
    return is_on_map(saved.json) || std::ranges::any_of(saved.json.value("overlays", Json::array()), is_on_map);
}

std::string side_file_advice(const fs::path& file) {
    return to_text(file.filename()) + " is only a part of a level. Open the .gltf or .obj file that names it.";
}

/// A page's own folders mean nothing to the user.
std::string without_folder(std::string text, const fs::path& folder) {
    const std::string prefix = to_text(folder / "");
    for (std::size_t at = 0; !prefix.empty() && (at = text.find(prefix, at)) != std::string::npos;) {
        text.erase(at, prefix.size());
    }
    return text;
}

/// Why a navigation mesh does not fit the level that is open.
std::string other_level_advice(const Level& level) {
    if (level.file.empty()) {
        return "the navigation mesh needs its own level; open that level first, or both files together";
    }
    const std::string name = to_text(level.file.filename());
    return level.has_hidden_objects()
               ? "the navigation mesh is not of " + name + " as it is shown; show its hidden objects, or bake it again"
               : name + " has changed since the navigation mesh was baked, or is another level; bake it again";
}

} // namespace

void OpenFiles::open(std::span<const fs::path> files) {
    LoadOrder order;
    for (const fs::path& file : files) {
        order.files.push_back(std::make_shared<GivenFile>(file, store));
    }
    if (!files.empty()) {
        loader.enqueue(std::move(order));
    }
}

Result<void> OpenFiles::open_now(const fs::path& file) {
    is_reloading_ = false;
    return install_only(read_group({{{file, import, seed}}, runner_.world().level().file}, runner_.world().assets()),
                        file);
}

Result<void> OpenFiles::open_while(const fs::path& file, const std::function<bool()>& meanwhile) {
    using namespace std::chrono_literals;
    loader.enqueue({});
    loader.start_next(
        [&](const LoadOrder& /*order*/) { return GroupRequest{{{file, import, seed}}, runner_.world().level().file}; });
    is_waiting_ = true;
    for (auto wait = 400ms; loader.current() != nullptr && !loader.current()->is_done(wait); wait = 150ms) {
        if (!meanwhile()) {
            loader.cancel();
        }
    }
    is_waiting_ = false;
    std::optional<std::vector<ReadFile>> done = loader.take_finished();
    return done ? install_only(std::move(*done), file) : Result<void>();
}

void OpenFiles::open_island() {
    watcher_.forget(FileKind::level);
    set_level(island_level(runner_.world().assets(), seed));
    runner_.show_level();
    on_opened({});
}

void OpenFiles::reload_level(const ImportSettings& settings) {
    if (const fs::path file = runner_.world().level().file; !file.empty()) {
        loader.cancel();
        reload(file, settings);
    }
}

void OpenFiles::reload(const fs::path& file, const std::optional<ImportSettings>& settings) {
    loader.enqueue({{std::make_shared<GivenFile>(file, fs::path())}, true, settings});
}

GroupRequest OpenFiles::request_for(LoadOrder order) {
    const Level& level = runner_.world().level();
    is_reloading_ = order.is_reload;
    std::vector<fs::path> files = order.is_reload ? std::vector{order.files.front()->path()} : tray.begin(order.files);
    const auto are_side_files = [&](std::span<const fs::path> group) {
        return std::ranges::all_of(files, [&](const fs::path& file) { return is_side_file(file, group); });
    };
    if (!level.file.empty() && std::ranges::find_first_of(files, level.side_files, {}, full_path) != files.end() &&
        are_side_files({&level.file, 1})) {
        files.push_back(level.file);
    } else if (are_side_files({})) {
        notices.tell({}, side_file_advice(files.front()));
    }
    newly_read_ = order.is_reload && !store.empty() ? std::vector<fs::path>() : files;
    GroupRequest request{{}, level.file};
    for (const fs::path& file : files) {
        request.files.push_back({file, order.import.value_or(file == level.file ? level.import : import), seed});
    }
    return request;
}

void OpenFiles::take_results(std::vector<ReadFile> results) {
    tray.end(results);
    for (ReadFile& read : results) {
        if (read.document) {
            for (const fs::path& file : newly_read_) {
                if (read.uses(file)) {
                    notices.withdraw_errors_of(full_path(file));
                }
            }
            to_install_.push_back(std::move(read));
        } else if (!read.lacks_level || is_reloading_) {
            notices.add_error(without_folder(read.document.error(), store), full_path(read.file));
            watcher_.watch_for_repair(full_path(read.file), read.read_from);
        }
    }
}

void OpenFiles::poll(float seconds) {
    if (is_waiting_) {
        return;
    }
    if (std::optional<std::vector<ReadFile>> done = loader.take_finished()) {
        take_results(std::move(*done));
    } else if (loader.current() == nullptr) {
        tray.end({}); // In case a load was cancelled.
    }
    for (; !to_install_.empty() && !prompt.is_asking(); to_install_.pop_front()) {
        const fs::path file = full_path(to_install_.front().file);
        if (const Result<void> installed = install(std::move(to_install_.front()))) {
            notices.tell({}, "Opened " + to_text(file.filename()));
        } else {
            notices.add_error(without_folder(installed.error(), store), file);
        }
    }
    if (!prompt.is_asking()) {
        loader.start_next([this](LoadOrder order) { return request_for(std::move(order)); });
    }
    if (loader.is_idle() && store.empty()) {
        for (const fs::path& file : watcher_.changed_files(seconds)) {
            reload(file);
        }
    }
    if (loader.is_idle() || store.empty()) { // In a store, another file may have taken its name for the moment.
        follow_recording();
    }
    if (!runner_.recorder && !recorded_file_.empty()) {
        notices.tell({}, host::deliver(std::exchange(recorded_file_, {})));
    }
    notices.advance(seconds);
}

void OpenFiles::follow_recording() {
    if (const std::shared_ptr<Recording> recording = followed_.lock();
        recording && recording == runner_.recording && !recording->follow()) {
        followed_.reset();
        reload(recording->file());
    }
}

fs::path OpenFiles::remember(const fs::path& file) {
    fs::path full = full_path(file);
    std::erase(recent_files, full);
    recent_files.insert(recent_files.begin(), full);
    recent_files.resize(std::min(recent_files.size(), Preferences::max_recent_files));
    return full;
}

void OpenFiles::set_level(Level level) {
    // The same file again is an edit of it, so the query and the view stay as they are if they still fit.
    const Level& old = runner_.world().level();
    const bool is_reload = !level.file.empty() && level.file == old.file && level.import == old.import;
    object_memory_.carry_over(old, level);
    if (queries) {
        queries->set_level(level);
    }
    if (!is_reload) {
        watcher_.forget(FileKind::nav_mesh);
        runner_.set_level(std::move(level));
        return;
    }
    const Json settings = json_of(runner_.settings());
    const CameraRig rig = runner_.rig();
    runner_.set_level(std::move(level));
    runner_.demo().update(); // This may move the camera, so it comes before the old view is put back.
    for (const auto& item : settings.items()) {
        std::ignore = assign(runner_.settings(), Json{{item.key(), item.value()}});
    }
    runner_.rig() = rig;
}

Result<void> OpenFiles::install_only(std::vector<ReadFile> results, const fs::path& file) {
    if (results.empty() || !results.front().document) {
        return failure(results.empty() ? side_file_advice(file) : results.front().document.error());
    }
    return install(std::move(results.front()));
}

Result<void> OpenFiles::install(ReadFile read) {
    Document document = *std::exchange(read.document, failure({}));
    if (const auto* mesh = std::get_if<std::shared_ptr<const NavMeshFile>>(&document);
        mesh != nullptr && !runner_.open_nav_mesh(*mesh, !is_reloading_)) {
        return failure(to_text(read.file) + ": " + other_level_advice(runner_.world().level()));
    }
    read.file = remember(read.file);
    std::visit([&](auto& kind) { install(std::move(kind), read); }, document);
    if (!is_reloading_) {
        on_opened(read.file);
    }
    return {};
}

void OpenFiles::watch_level(const Level& level, const ReadFile& read) {
    if (!level.file.empty()) {
        watcher_.watch(FileKind::level, level.file, level.changed_at);
        watcher_.watch_side_files(level.side_files, read.read_from);
    }
}

void OpenFiles::install(Level level, const ReadFile& read) {
    watch_level(level, read);
    set_level(std::move(level));
    if (!is_reloading_) {
        runner_.show_level();
    }
}

void OpenFiles::install(TileMap tiles, const ReadFile& read) {
    prompt.guard([this, read, tiles = std::move(tiles)] {
        watcher_.watch(FileKind::tile_map, read.file, read.changed_at);
        runner_.tile_map().replace(tiles);
        runner_.select(demo_for(Subject::tile_map));
    });
}

void OpenFiles::install(Case saved, const ReadFile& read) {
    const bool replaces_map = holds_a_map(saved);
    const auto action = [this, read, saved = std::move(saved)] {
        watcher_.forget_all();
        watcher_.watch(FileKind::saved_case, read.file, read.changed_at);
        watch_level(saved.level, read);
        object_memory_.forget();
        if (queries) {
            queries->set_level(saved.level);
        }
        seed = saved.level.seed;
        notices.tell(restore(saved, runner_));
    };
    if (replaces_map) {
        prompt.guard(action);
    } else {
        action();
    }
}

void OpenFiles::install(std::vector<ListedQuery> lines, const ReadFile& read) {
    watcher_.watch(FileKind::queries, read.file, read.changed_at);
    const auto first =
        std::ranges::find_if(lines, [](const ListedQuery& listed) { return listed.line.has_value(); }) - lines.begin();
    notices.tell(
        queries.emplace(std::move(lines), runner_.world().level()).choose(static_cast<std::size_t>(first), runner_));
}

void OpenFiles::install(std::shared_ptr<Recording> recording, const ReadFile& /*read*/) {
    followed_ = recording;
    runner_.recording = std::move(recording);
    runner_.select(demo_for(Subject::recording));
    runner_.demo().update();
}

void OpenFiles::install(const std::shared_ptr<const NavMeshFile>& /*mesh*/, const ReadFile& read) {
    watcher_.watch(FileKind::nav_mesh, read.file, read.changed_at);
    runner_.demo().update();
}

Json OpenFiles::report() const {
    const auto name_or_null = [](const fs::path& file) {
        return file.empty() ? Json() : Json(to_text(file.filename()));
    };
    Json json{{"level", name_or_null(runner_.world().level().file)},
              {"loading", loader.current() != nullptr ? name_or_null(loader.current()->file()) : Json()},
              {"wanted", Json::array()},
              {"news", notices.news()},
              {"errors", Json::array()}};
    for (const auto& [kind, awaiting] : tray.awaiting) {
        json["wanted"].push_back(name_or_null(awaiting.level));
    }
    for (const NoticeBoard::ErrorNotice& error : notices.errors()) {
        json["errors"].push_back(error.text);
    }
    return json;
}

} // namespace pg::app
