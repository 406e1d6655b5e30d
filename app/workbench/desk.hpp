#pragma once

#include "app/workbench/query_list.hpp"

#include <deque>
#include <list>
#include <map>

namespace pg::app {

/// Files and the workbench: opening, watching and saving them, and what the user is told or asked about that.
class Desk {
public:
    struct Message {
        std::string text;
        bool is_error = false;
        float seconds_shown = 0;
    };

    explicit Desk(Workbench& bench) : bench_(bench) {}

    /// Starts loading it in the background, after any that are waiting. Until it has loaded, nothing changes.
    void open(const std::filesystem::path& file);
    /// Loads it on this thread.
    [[nodiscard]] Result<void> open_now(const std::filesystem::path& file);
    void open_island();
    /// Loads the level's file again with `import` as it is now.
    void reload_level();
    /// Call it each frame. Takes in what has loaded, and reloads files that have changed on disk.
    void poll(float seconds);

    /// The load in progress, if there is one.
    [[nodiscard]] BackgroundLoad* loading() { return load_.get(); }
    void cancel_loading();

    [[nodiscard]] Result<void> save_case(const std::filesystem::path& file);
    [[nodiscard]] Result<void> save_map(const std::filesystem::path& file);
    [[nodiscard]] const TileMap& map();

    /// Does it now, unless that would lose unsaved painting: then it waits for `answer`.
    void unless_painting_is_lost(std::function<void()> action);
    [[nodiscard]] bool is_asking() const { return static_cast<bool>(waiting_action_); }
    void answer(bool go_ahead);
    /// Resets the demo in front, asking first if that is the painted map.
    void reset();

    void tell(const Result<void>& outcome, std::string if_done = {});

    ImportSettings import;
    std::uint32_t seed = 1;
    std::vector<std::filesystem::path> recent_files; ///< The latest first.
    std::optional<Message> message;
    std::optional<QueryList> queries;

private:
    struct Watched {
        std::filesystem::path file;
        std::filesystem::file_time_type loaded;
        std::filesystem::file_time_type last_seen;
    };

    void take_in(Document document, const std::filesystem::path& file);
    void take_in_level(Level level);
    void watch(FileKind kind, const std::filesystem::path& file);
    void check_watched_files();
    void remember(const std::filesystem::path& file);

    Workbench& bench_;
    std::deque<std::filesystem::path> waiting_files_;
    std::unique_ptr<BackgroundLoad> load_;
    /// Cancelled, and still winding down. Waiting for them would freeze the window.
    std::list<std::unique_ptr<BackgroundLoad>> abandoned_;
    std::function<void()> waiting_action_;
    std::map<FileKind, Watched> watched_;
    float since_last_check_ = 0;
};

} // namespace pg::app
