#include "app/workbench/desk.hpp"

#include "app/demos/search/search.hpp"
#include "app/platform/system/files.hpp"
#include "engine/io/tile_files.hpp"

#include <utility>

namespace pg::app {
namespace {

namespace fs = std::filesystem;

constexpr float seconds_between_checks = 0.4F;
constexpr float seconds_a_notice = 5;
constexpr std::size_t most_recent_files = 10;

std::size_t search_index() { return find_demo(search_demo.name).value(); }
SearchDemo& search_on(Workbench& bench) { return dynamic_cast<SearchDemo&>(bench.open(search_index())); }

fs::file_time_type changed_at(const fs::path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

fs::path full_path(const fs::path& file) {
    std::error_code ignored;
    return fs::absolute(file, ignored).lexically_normal();
}

/// Whether restoring it replaces the search demo's map.
bool holds_a_map(const Case& saved) {
    const auto is_search = [](const Json& entry) { return find_demo(entry.value("demo", "")) == search_index(); };
    return is_search(saved.json) || std::ranges::any_of(saved.json.value("overlays", Json::array()), is_search);
}

} // namespace

void Desk::open(const fs::path& file) { waiting_files_.push_back(file); }

Result<void> Desk::open_now(const fs::path& file) {
    return load_document({file, import, seed}, bench_.world().assets()).map([&](Document document) {
        take_in(std::move(document), file);
    });
}

void Desk::open_island() {
    watched_.erase(FileKind::level);
    take_in_level(island_level(bench_.world().assets(), seed));
}

void Desk::reload_level() {
    if (const fs::path file = bench_.world().level().file; !file.empty()) {
        cancel_loading();
        open(file);
    }
}

void Desk::cancel_loading() {
    waiting_files_.clear();
    if (load_) {
        load_->cancel();
        abandoned_.push_back(std::move(load_));
    }
}

void Desk::poll(float seconds) {
    std::erase_if(abandoned_, [](const auto& load) { return load->is_done(); });
    if (!load_ && !waiting_files_.empty() && !is_asking()) {
        load_ = std::make_unique<BackgroundLoad>(OpenRequest{waiting_files_.front(), import, seed},
                                                 bench_.world().assets());
        waiting_files_.pop_front();
    }
    if (load_ && load_->is_done()) {
        const std::unique_ptr<BackgroundLoad> done = std::move(load_);
        const fs::path& file = done->request().file;
        tell(done->take().map([&](Document document) { take_in(std::move(document), file); }),
             "Opened " + to_text(file.filename()));
    }
    since_last_check_ += seconds;
    if (since_last_check_ > seconds_between_checks && !load_ && waiting_files_.empty()) {
        since_last_check_ = 0;
        check_watched_files();
    }
    if (message) {
        message->seconds_shown += seconds;
        message = message->is_error || message->seconds_shown < seconds_a_notice ? message : std::nullopt;
    }
}

void Desk::check_watched_files() {
    for (auto& [kind, watched] : watched_) {
        // Only once it has stopped changing, so that a file is not read while it is being written.
        const fs::file_time_type now = changed_at(watched.file);
        if (now == std::exchange(watched.last_seen, now) && now != watched.loaded && now != fs::file_time_type::min()) {
            watched.loaded = now;
            open(watched.file);
        }
    }
}

void Desk::watch(FileKind kind, const fs::path& file) {
    watched_[kind] = {full_path(file), changed_at(file), changed_at(file)};
}

void Desk::remember(const fs::path& file) {
    const fs::path full = full_path(file);
    std::erase(recent_files, full);
    recent_files.insert(recent_files.begin(), full);
    recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

void Desk::take_in_level(Level level) {
    // The same file again is an edit of it, so the query and the view stay as they are if they still fit.
    const Level& old = bench_.world().level();
    const bool is_reload = !level.file.empty() && level.file == old.file && level.import == old.import;
    if (queries) {
        queries->set_level(level);
    }
    if (!is_reload) {
        bench_.set_level(std::move(level));
        return;
    }
    const Json settings = json_of(bench_.settings());
    const CameraRig rig = bench_.rig();
    bench_.set_level(std::move(level));
    for (const auto& item : settings.items()) {
        std::ignore = assign(bench_.settings(), Json{{item.key(), item.value()}});
    }
    bench_.rig() = rig;
}

void Desk::take_in(Document document, const fs::path& file) {
    remember(file);
    if (auto* level = std::get_if<Level>(&document)) {
        watch(FileKind::level, file);
        take_in_level(std::move(*level));
    } else if (auto* tiles = std::get_if<TileMap>(&document)) {
        unless_painting_is_lost([this, file, tiles = std::move(*tiles)] {
            watch(FileKind::tile_map, file);
            search_on(bench_).set_map(tiles);
            bench_.select(search_index());
        });
    } else if (auto* saved = std::get_if<Case>(&document)) {
        const bool replaces_map = holds_a_map(*saved);
        const auto action = [this, saved = std::move(*saved)] {
            watched_.clear();
            watch(FileKind::saved_case, saved.file);
            if (!saved.level.file.empty()) {
                watch(FileKind::level, saved.level.file);
            }
            import = saved.level.import;
            seed = saved.level.seed;
            tell(restore(saved, bench_));
        };
        replaces_map ? unless_painting_is_lost(action) : action();
    } else {
        watch(FileKind::queries, file);
        queries.emplace(std::get<std::vector<ListedQuery>>(std::move(document)), bench_.world().level());
        const auto first = std::ranges::find_if(queries->rows(),
                                                [](const QueryList::Row& row) { return row.listed.query.has_value(); });
        tell(queries->choose(static_cast<std::size_t>(first - queries->rows().begin()), bench_));
    }
}

Result<void> Desk::save_case(const fs::path& file) {
    return write_atomically(file, case_text(bench_, file)).map([&] {
        remember(file);
        watched_.erase(FileKind::saved_case);
        if (bench_.selected() == search_index()) {
            search_on(bench_).mark_saved();
        }
    });
}

const TileMap& Desk::map() { return search_on(bench_).map(); }

Result<void> Desk::save_map(const fs::path& file) {
    return write_atomically(file, tile_map_text(map())).map([&] {
        remember(file);
        watch(FileKind::tile_map, file);
        search_on(bench_).mark_saved();
    });
}

void Desk::unless_painting_is_lost(std::function<void()> action) {
    if (search_on(bench_).has_unsaved_painting()) {
        waiting_action_ = std::move(action);
    } else {
        action();
    }
}

void Desk::answer(bool go_ahead) {
    if (const std::function<void()> action = std::exchange(waiting_action_, nullptr); action && go_ahead) {
        action();
    }
}

void Desk::reset() {
    const auto action = [this] { bench_.reset(); };
    bench_.selected() == search_index() ? unless_painting_is_lost(action) : action();
}

void Desk::tell(const Result<void>& outcome, std::string if_done) {
    if (!outcome) {
        message = {outcome.error(), true};
    } else if (!if_done.empty()) {
        message = {std::move(if_done)};
    }
}

} // namespace pg::app
