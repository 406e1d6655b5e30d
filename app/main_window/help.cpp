#include "app/main_window/main_window.hpp"
#include "app/platform/system/host.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

using HelpRow = std::pair<std::string_view, std::string_view>;

void help_section(const Keyboard& keyboard, std::string_view title, std::initializer_list<HelpRow> rows) {
    ui::heading(title);
    for (const auto& [keys, action] : rows) {
        ui::text(keyboard.named_in(keys), ui::accent_color);
        if (ImGui::GetWindowWidth() >= ui::scaled(480)) {
            ImGui::SameLine(ui::scaled(160));
        }
        ui::paragraph(keyboard.named_in(action), color_of(Tone::neutral));
    }
}

void mouse_and_key_help(const Keyboard& keyboard) {
    help_section(keyboard, "Mouse",
                 {{"Left click", "Fire, pick or paint; drag a violet handle"},
                  {"Shift + left click", "Why was this not hit, seen or expanded?"},
                  {"Click on pseudocode", "To that line's next step; with Shift, the one before"},
                  {"Right drag", "Orbit"},
                  {"Right click", "Send the buggy there; with Shift, put it there"},
                  {"Middle drag, wheel", "Pan, zoom"}});
    help_section(keyboard, "Keys",
                 {{"{W} {A} {S} {D}, arrows", "Drive, walk, or fly a camera; {Q} and {E} for down and up"},
                  {"Shift, while driving", "Handbrake"},
                  {"1, 2, 3, Space", "Gun, ball, fast ball, fire"},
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
    help_section(keyboard, "Your own data",
                 {{"Drop a file", files},
                  {"Paste a vector", "Into any vector field, as your log prints it"},
                  {ui::click_to_type, "On a slider, to type an exact number"}});
}

void touch_help() {
    help_section({}, "On the scene",
                 {{"Tap", "Aim there and fire, pick or paint"},
                  {"Touch and hold", "Why was this not hit, seen or expanded?"},
                  {"Drag", "Orbit, move a violet handle, or paint the tile map"},
                  {"Two fingers", "Pinch to zoom, and drag to pan"},
                  {"The stick", "Drive, walk, or fly a camera"}});
    help_section({}, "On the panels",
                 {{"Drag up or down", "Scroll; on the bottom bar, open or close the sheet"},
                  {"Drag sideways", "Move a slider, or scrub the timeline"},
                  {"Touch and hold", "Say what a control does"}});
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
    const Viewport screen{Vec2(0), ui::from_imgui(ImGui::GetIO().DisplaySize)};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1); // It can lie over the panels too.
    ui::begin_floating("help", layout_.has_sheet() ? screen : notice_area(), Vec2(0.5F), 560);
    ImGui::PopStyleVar();
    ui::text("Controls", ui::accent_color, ui::Font::title);
    if (layout_.has_sheet() || ui::context().is_touch) { // It may scroll, so it can be closed from the top.
        shows_help_ = !ui::button_at_right("Close", 84);
        places_.notices["close_help"] = ui::middle_of_last_item();
    }
    if (ui::context().is_touch) {
        touch_help();
    } else {
        mouse_and_key_help(runner_.keyboard);
        ImGui::Spacing();
        shows_help_ = !ImGui::Button("Close (F1)") && shows_help_;
    }
    if (host::Page* const page = host::page()) {
        if (!ui::context().is_touch) {
            ImGui::SameLine();
        }
        if (ImGui::Button("API reference")) {
            page->open_api_reference();
        }
        places_.notices["api_reference"] = ui::middle_of_last_item();
    }
    ImGui::End();
}

} // namespace pg::app
