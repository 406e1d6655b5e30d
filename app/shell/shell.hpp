#pragma once

#include "app/shell/file_dialog.hpp"
#include "app/workbench/desk.hpp"
#include "app/workbench/preferences.hpp"

namespace pg::app {

struct FrameFigures {
    double frame_seconds = 0;
    double update_seconds = 0;
    int draw_calls = 0;
};

/// Everything around the scene: the menu, the demo list, the panel, the timeline, and the dialogs.
class Shell {
public:
    Shell(Workbench& bench, Desk& desk, Preferences& preferences)
        : bench_(bench), desk_(desk), preferences_(preferences) {}

    /// Divides the window for this frame, and returns the scene's part.
    Viewport lay_out(Vec2 window);
    /// Adds what the shell itself points at in the scene: listed queries, and a level's faults.
    void add_marks(DrawList& list);
    void draw(const DrawList& list, const Input& input, const FrameFigures& figures);

    /// Asks first if painting would be lost.
    void quit();
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    /// The middle of each demo's row, in window units.
    [[nodiscard]] const std::map<std::string_view, Vec2>& demo_list_items() const { return list_items_; }

private:
    enum class Tab : std::uint8_t { demo, level, queries };

    // shell.cpp
    void demo_list(const FrameFigures& figures);
    void view_controls();
    void side_panel();
    void demo_panel();
    // level_tabs.cpp
    void level_tab();
    void queries_tab();
    // menus.cpp
    void menu_bar(const Input& input);
    void file_menu();
    void ask_to_open();
    void ask_to_save_case();
    void ask_to_save_map(std::function<void()> then = {});
    // notices.cpp
    void notices();
    void painting_question(const Input& input);
    void help(const Input& input);

    Workbench& bench_;
    Desk& desk_;
    Preferences& preferences_;
    Viewport list_area_;
    Viewport scene_area_;
    Viewport panel_area_;
    Viewport timeline_area_;
    std::map<std::string_view, Vec2> list_items_;
    FileDialog file_dialog_;
    Tab tab_ = Tab::demo;
    bool had_queries_ = false;
    std::optional<std::size_t> finding_;
    std::size_t finding_place_ = 0;
    std::optional<Sphere> flying_to_;
    bool shows_help_ = false;
    bool has_quit_ = false;
};

} // namespace pg::app
