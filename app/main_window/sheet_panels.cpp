// The sheet of a small window: its bar, and its menu.

#include "app/main_window/main_window.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {
namespace {

float bar_gap() { return ui::scaled(4); }

/// A button with a chevron, which points up unless `is_full`.
bool expand_button(Vec2 size, bool is_full) {
    const bool is_pressed = ImGui::Button("##expand", ui::to_imgui(size));
    const auto at = [&](float x, float y) {
        return ui::to_imgui(ui::middle_of_last_item() + Vec2(ui::scaled(x), ui::scaled(is_full ? -y : y)));
    };
    ui::polyline(*ImGui::GetWindowDrawList(), std::array{at(-7, 4), at(0, -4), at(7, 4)}, color_of(Tone::neutral), 2);
    return is_pressed;
}

} // namespace

void MainWindow::move_sheet(const Input& input, Front front, float seconds) {
    const LessonPlayer* const lesson = classroom_.lesson();
    const Card* const card = lesson != nullptr ? &lesson->card() : nullptr;
    // A new card is there to be read, and the gallery needs the room.
    if (const auto before = std::exchange(sheet_subject_, std::pair(front, card)); before != sheet_subject_) {
        sheet_.show(Sheet::Page::panel);
        sheet_.move_to(front == Front::gallery ? Sheet::Detent::closed : Sheet::Detent::open);
        if (front == Front::gallery || before.first == Front::gallery) {
            sheet_.slide(infinity);
        }
    }
    if (input.swipe.begins && layout_.bar.contains(input.swipe.start) && front != Front::gallery) {
        sheet_.move_by(input.swipe.motion < 0 ? 1 : -1);
    }
    if (layout_.arrangement == Arrangement::sheet_beside) {
        sheet_.move_to(std::min(sheet_.detent(), Sheet::Detent::open));
    }
    sheet_.slide(seconds);
}

bool MainWindow::page_button(const std::string& label, const char* key, Sheet::Page page, Vec2 size) {
    const bool is_pressed = ui::tab_button(label.c_str(), sheet_.shows(page), size);
    places_.sheet[key] = ui::middle_of_last_item();
    ImGui::SameLine(0, bar_gap());
    return is_pressed;
}

void MainWindow::sheet_bar() {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ui::to_imgui(Vec2(bar_gap())));
    ui::begin_fixed("sheet bar", layout_.bar, ui::never_scrolls);
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    LessonPlayer* const lesson = classroom_.lesson();
    const Vec2 room = glm::max(ui::from_imgui(ImGui::GetContentRegionAvail()), 1.0F);
    const bool expands = layout_.arrangement == Arrangement::sheet_below && !classroom_.shows_gallery();
    const Vec2 expander(ui::scaled(touch_target), room.y);
    const float shared = room.x + bar_gap() - (expands ? expander.x + bar_gap() : 0);
    const Vec2 size(std::max(std::floor(shared / (lesson != nullptr ? 4 : 3)) - bar_gap(), 1.0F), room.y);

    if (page_button("Menu", "menu", Sheet::Page::menu, size)) {
        sheet_.toggle(Sheet::Page::menu);
    }
    int turn = 0;
    if (lesson != nullptr) {
        turn = card_buttons(*lesson, size);
    } else {
        if (page_button("Demos", "demos", Sheet::Page::demos, size)) {
            sheet_.toggle(Sheet::Page::demos);
        }
        if (page_button(classroom_.shows_gallery() ? "Sandbox" : "Panel", "panel", Sheet::Page::panel, size)) {
            sheet_.toggle(Sheet::Page::panel);
            classroom_.show_sandbox();
        }
    }
    if (expands) {
        const bool is_full = sheet_.detent() == Sheet::Detent::full;
        if (expand_button(expander, is_full)) {
            sheet_.move_by(is_full ? -1 : 1);
        }
        places_.sheet["expand"] = ui::middle_of_last_item();
    }
    ImGui::PopStyleVar();
    ImGui::End();
    if (turn != 0) {
        classroom_.turn(turn);
    }
}

int MainWindow::card_buttons(const LessonPlayer& player, Vec2 size) {
    ImGui::BeginDisabled(player.index() == 0);
    const bool goes_back = ImGui::Button("Back", ui::to_imgui(size));
    ImGui::EndDisabled();
    places_.lesson["back"] = ui::middle_of_last_item();
    ImGui::SameLine(0, bar_gap());
    const std::string position = fmt::format("{} of {}###card", player.index() + 1, player.lesson().cards.size());
    if (page_button(position, "panel", Sheet::Page::panel, size)) {
        sheet_.toggle(Sheet::Page::panel);
    }
    const bool goes_on = ui::primary_button(player.is_on_last_card() ? "Done" : "Next", size);
    places_.lesson["next"] = ui::middle_of_last_item();
    ImGui::SameLine(0, bar_gap());
    return int{goes_on} - int{goes_back};
}

void MainWindow::menu_page() {
    ui::begin_fixed("menu", layout_.panel);
    const std::optional<std::size_t> pressed = ui::button_row(
        std::to_array<std::string_view>({"All lessons", classroom_.lesson() != nullptr ? "Sandbox" : "Demos", "Help"}));
    places_.sheet["help"] = ui::middle_of_last_item();
    if (pressed == 0) {
        classroom_.show_gallery();
        sheet_.move_to(Sheet::Detent::closed);
    } else if (pressed == 1 && classroom_.lesson() != nullptr) {
        classroom_.show_sandbox();
    } else if (pressed == 1) {
        sheet_.toggle(Sheet::Page::demos);
    } else if (pressed == 2) {
        shows_help_ = true;
    }
    ui::heading("File");
    file_menu();
    ui::heading("Window");
    window_menu();
    ImGui::End();
}

} // namespace pg::app
