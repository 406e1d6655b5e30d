#include "app/main_window/main_window.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

using HelpRow = std::pair<std::string_view, std::string_view>;

void help_section(const Keyboard& keyboard, std::string_view title, std::initializer_list<HelpRow> rows) {
    ui::heading(title);
    for (const auto& [keys, action] : rows) {
        ui::text(keyboard.named_in(keys), ui::accent_color);
        ImGui::SameLine(ui::scaled(160));
        ui::paragraph(keyboard.named_in(action), color_of(Tone::neutral));
    }
}

} // namespace

void MainWindow::help(const Input& input) {
    shows_help_ = shows_help_ != input.pressed(Key::help);
    if (input.pressed(Key::escape)) {
        shows_help_ = false;
        files_.notices.dismiss();
        file_dialog_.dismiss();
    }
    if (!shows_help_) {
        return;
    }
    ui::begin_floating("help", notice_area(), Vec2(0.5F), 560);
    ui::text("Controls", ui::accent_color, ui::Font::title);
    help_section(runner_.keyboard, "Mouse",
                 {{"Left click", "Fire, pick or paint; drag a violet handle"},
                  {"Shift + left click", "Why was this not hit, seen or expanded?"},
                  {"Click on pseudocode", "To that line's next step; with Shift, the one before"},
                  {"Right drag", "Orbit"},
                  {"Right click", "Send the buggy there; with Shift, put it there"},
                  {"Middle drag, wheel", "Pan, zoom"}});
    help_section(runner_.keyboard, "Keys",
                 {{"{W} {A} {S} {D}, arrows", "Drive, walk, or fly a camera; {Q} and {E} for down and up"},
                  {"Shift, while driving", "Handbrake"},
                  {"1, 2, Space", "Gun, ball, fire"},
                  {"{X}, {T}, {F}", "X-ray, time trial, full window"},
                  {"Gamepad", "Triggers and left stick drive, right stick aims, A fires"},
                  {"{R}", "Put the buggy back"},
                  {"{C}", "Chase, orbit or free camera"},
                  {"{P}, {N}", "Pause, next frame"},
                  {"{,}, {.}", "One step back or on in the timeline"},
                  {"Page Up, Page Down", "One card back or on in a lesson"},
                  {"{^O}, {^S}", "Open a file, save a case"},
                  {"F12", "Save a screenshot"}});
    const std::string files = fmt::format("A level or a heightmap ({}), a tile map, a case, queries or a recording",
                                          fmt::join(level_extensions(), " "));
    help_section(runner_.keyboard, "Your own data",
                 {{"Drop a file", files},
                  {"Paste a vector", "Into any vector field, as your log prints it"},
                  {ui::click_to_type, "On a slider, to type an exact number"}});
    ImGui::Spacing();
    shows_help_ = !ImGui::Button("Close (F1)");
    ImGui::End();
}

} // namespace pg::app
