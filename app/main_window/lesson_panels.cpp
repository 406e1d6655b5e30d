#include "app/main_window/lesson_card.hpp"
#include "app/main_window/main_window.hpp"
#include "app/ui/prose.hpp"

namespace pg::app {
namespace {

using ButtonPlaces = std::map<std::string, Vec2>;

/// The lesson's title, and the way to the sandbox. Returns whether that was taken.
bool lesson_header(LessonPlayer& player, ButtonPlaces& places) {
    ImGui::AlignTextToFramePadding();
    ui::text(player.runner().info().title, colors::muted, ui::Font::bold);
    const bool is_pressed = ui::button_at_right("Sandbox", 84);
    ui::tooltip("The demo with all of its controls.");
    places["sandbox"] = ui::middle_of_last_item();
    return is_pressed;
}

/// A dot for each card. Returns the one that was clicked.
std::optional<std::size_t> card_dots(LessonPlayer& player, Vec2 size) {
    const std::vector<Card>& cards = player.lesson().cards;
    std::optional<std::size_t> clicked;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        ImGui::SameLine(0, 0);
        ImGui::PushID(static_cast<int>(i));
        const ImVec2 share(std::max(size.x / static_cast<float>(cards.size()), 1.0F), size.y);
        if (share.x < ui::least_target()) {
            ImGui::Dummy(share);
        } else if (ImGui::InvisibleButton("card", share)) {
            clicked = i;
        }
        ui::tooltip(name_of(cards[i].section), true);
        ImGui::PopID();
        const Color color = i <= player.index() ? ui::accent_color : faded(colors::muted, 0.45F);
        ImGui::GetWindowDrawList()->AddCircleFilled(
            ui::to_imgui(ui::middle_of_last_item()),
            ui::scaled(i == player.index() || ImGui::IsItemHovered() ? 6 : 3.5F), ui::ink_of(color));
    }
    return clicked;
}

void lesson_footer(Classroom& classroom, LessonPlayer& player, float height, ButtonPlaces& places) {
    const Vec2 button(ui::scaled(92), height);
    const float between = ImGui::GetContentRegionAvail().x - 2 * button.x;
    ui::push_font(ui::Font::medium);
    ImGui::BeginDisabled(player.index() == 0);
    const bool goes_back = ImGui::Button("Back", ui::to_imgui(button));
    ImGui::EndDisabled();
    ImGui::PopFont();
    places["back"] = ui::middle_of_last_item();
    const std::optional<std::size_t> dot = card_dots(player, {between, height});
    ImGui::SameLine(0, 0);
    const bool goes_on = ui::primary_button(player.is_on_last_card() ? "Done" : "Next", button);
    places["next"] = ui::middle_of_last_item();
    if (dot) {
        classroom.open(player.lesson(), *dot);
    } else if (goes_on || goes_back) {
        classroom.turn(goes_on ? 1 : -1);
    }
}

/// Fades the foot of a card that goes on below, and points down. A card can be cut between two answers, and would
/// then look whole.
void more_below(const Viewport& area) {
    if (ImGui::GetScrollMaxY() - ImGui::GetScrollY() <= ImGui::GetStyle().WindowPadding.y) {
        return;
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Vec2 end = area.corner + area.size;
    const ImU32 clear = ui::ink_of(faded(colors::panel, 0));
    const ImU32 solid = ui::ink_of(colors::panel);
    draw.AddRectFilledMultiColor({area.corner.x, end.y - ui::scaled(18)}, ui::to_imgui(end), clear, clear, solid,
                                 solid);
    const Vec2 middle(area.corner.x + area.size.x / 2, end.y - ui::scaled(7));
    const auto at = [&](float x, float y) { return ui::to_imgui(middle + Vec2(x, y) * ui::context().scale); };
    draw.AddRectFilled(at(-16, -6), at(16, 6), solid, ui::scaled(6));
    ui::polyline(draw, std::array{at(-6, -3), at(0, 3), at(6, -3)}, ui::accent_color, 2);
}

} // namespace

void MainWindow::card_contents(LessonPlayer& player) {
    CardPlaces on_card = lesson_card(player);
    places_.lesson.merge(on_card.buttons);
    places_.controls = std::move(on_card.controls);
    places_.pseudocode = std::move(on_card.pseudocode);
    if (player.card().section == Section::your_turn) {
        challenges_and_controls();
    }
}

void MainWindow::lesson_panel(LessonPlayer& player) {
    // Each card has its own id, and so its own scrolling.
    const std::string card_id = fmt::format("{} {}", player.lesson().demo, player.index());
    bool leaves = false;
    if (layout_.has_sheet()) { // The bar turns the cards, and the card comes first since there is little room.
        ui::begin_fixed(card_id.c_str(), layout_.panel);
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetScrollY(0);
        }
        card_contents(player);
        ImGui::Separator();
        leaves = lesson_header(player, places_.lesson);
        more_below(layout_.panel);
    } else {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::scaled(18), ui::scaled(10)});
        ui::begin_fixed("lesson", layout_.panel, ImGuiWindowFlags_NoScrollbar);
        ImGui::PopStyleVar();
        leaves = lesson_header(player, places_.lesson);
        const float footer = std::max(ui::scaled(34), ui::least_target());
        ImGui::BeginChild(card_id.c_str(), {0, -footer - ui::scaled(8)});
        card_contents(player);
        ImGui::EndChild();
        lesson_footer(classroom_, player, footer, places_.lesson);
    }
    ImGui::End();
    if (leaves) {
        classroom_.show_sandbox();
    }
}

} // namespace pg::app
