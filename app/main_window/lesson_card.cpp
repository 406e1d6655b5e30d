#include "app/main_window/lesson_card.hpp"

#include "app/lessons/glossary.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/prose.hpp"
#include "app/ui/pseudocode_view.hpp"

namespace pg::app {
namespace {

void card_gap() { ImGui::Dummy({1, ui::scaled(3)}); }

void bar_chart(LessonPlayer& player) {
    double longest = 0;
    for (const Bar& bar : player.card().bars) {
        longest = std::max(longest, player.fact(bar.fact).amount);
    }
    ui::push_font(ui::Font::medium);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::scaled(3)});
    for (const Bar& bar : player.card().bars) {
        const Fact fact = player.fact(bar.fact);
        const Vec2 corner = ui::from_imgui(ImGui::GetCursorScreenPos());
        const Vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() + ui::scaled(13));
        const auto share = static_cast<float>(longest > 0 ? fact.amount / longest : 0);
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddText(ui::to_imgui(corner), ui::ink_of(color_of(Tone::neutral)), player.filled(bar.label).c_str());
        draw.AddText(ui::to_imgui(corner + Vec2(size.x - ui::size_of(fact.text).x, 0)),
                     ui::ink_of(ui::as_ink(color_of(bar.tone))), fact.text.c_str());
        draw.AddRectFilled(ui::to_imgui(corner + Vec2(0, size.y - ui::scaled(10))),
                           ui::to_imgui(corner + Vec2(std::max(share * size.x, ui::scaled(2)), size.y - ui::scaled(2))),
                           ui::ink_of(color_of(bar.tone)), ui::scaled(2));
        ImGui::Dummy(ui::to_imgui(size));
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

/// A row of buttons, or a column if their labels are too long. Once one is pressed, they show which was right.
void answer_buttons(LessonPlayer& player, const Prediction& prediction, CardPlaces& places) {
    ui::push_font(ui::Font::medium);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    const float gap = ui::scaled(5);
    const float room = ImGui::GetContentRegionAvail().x;
    const float share = (room + gap) / static_cast<float>(prediction.answers.size()) - gap;
    const bool is_row = std::ranges::all_of(prediction.answers, [&](const Prediction::Answer& answer) {
        return ui::size_of(player.filled(answer.label)).x + ui::scaled(12) <= share;
    });
    for (std::size_t i = 0; i < prediction.answers.size(); ++i) {
        if (is_row && i > 0) {
            ImGui::SameLine(0, gap);
        }
        const bool is_marked = player.right_answer() == i || player.chosen_answer() == i;
        const Color mark = player.right_answer() == i ? colors::hit : colors::fault;
        ImGui::PushID(static_cast<int>(i));
        ImGui::PushStyleColor(ImGuiCol_Text, ui::to_imgui(is_marked ? mark : color_of(Tone::neutral)));
        ImGui::PushStyleColor(ImGuiCol_Button, ui::to_imgui(is_marked ? faded(mark, 0.16F) : rgb(0x343D50)));
        if (ImGui::Button(player.filled(prediction.answers[i].label).c_str(),
                          {is_row ? share : room, std::max(ui::scaled(30), ui::least_target())})) {
            player.answer(i);
        }
        ImGui::PopStyleColor(2);
        ImGui::PopID();
        places.buttons[fmt::format("answer_{}", i + 1)] = ui::middle_of_last_item();
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

/// Scrolls to the end of a response that has just appeared, but not so far that its first line is lost. It waits for
/// a slider to be let go.
void reveal_response(bool has_response, float top) {
    bool& was_revealed = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("response revealed"));
    if (!ImGui::IsAnyItemActive() && !std::exchange(was_revealed, has_response) && has_response) {
        const float bottom = ImGui::GetCursorPosY() + ui::scaled(16);
        ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), bottom - ImGui::GetWindowHeight()), top));
    }
}

void question_and_response(LessonPlayer& player, CardPlaces& places) {
    const Card& card = player.card();
    const std::vector<Term>& terms = player.lesson().terms;
    if (card.prediction) {
        ui::prose(player.filled(card.prediction->question), ui::Font::medium, ui::prompt_color, terms);
        answer_buttons(player, *card.prediction, places);
    } else if (card.task) {
        ui::prose("Try it: " + player.filled(card.task->prompt), ui::Font::medium, ui::prompt_color, terms);
    }
    GuiPanel panel(player.runner().settings());
    ui::push_font(ui::Font::medium);
    for (const std::string_view key : card.controls) {
        panel.control(key);
    }
    ImGui::PopFont();
    if (panel.has_changed) {
        player.runner().demo().update();
    }
    places.controls = std::move(panel.control_places);

    const float response_top = ImGui::GetCursorPosY();
    const std::optional<Response> response = player.response();
    if (response) {
        const std::string_view praise = card.task ? "Done." : "Right.";
        std::vector<Term> marked = terms;
        marked.push_back(response->is_right ? Term{praise, colors::hit} : Term{"Not quite.", colors::fault});
        ui::prose(fmt::format("{} {}", marked.back().words, response->text), ui::Font::medium, color_of(Tone::neutral),
                  marked);
    } else if (card.task) {
        if (ImGui::Button("Show me")) {
            player.show_solution();
        }
        places.buttons["show_me"] = ui::middle_of_last_item();
    }
    reveal_response(response.has_value(), response_top);
}

void further_reading(const Lesson& lesson) {
    ImGui::AlignTextToFramePadding();
    ui::text("In your own game", colors::muted, ui::Font::bold);
    if (ui::button_at_right("Copy", 56)) {
        ImGui::SetClipboardText(std::string(lesson.call).c_str());
    }
    ui::code_block(lesson.call);
    ui::prose(fmt::format("Read more: {}", lesson.reading), ui::Font::regular, colors::muted);
}

} // namespace

std::string_view name_of(Section section) {
    switch (section) {
    case Section::bug: return "The bug";
    case Section::idea: return "The idea";
    case Section::steps: return "The steps";
    case Section::your_turn: return "Your turn";
    case Section::at_scale: break;
    }
    return "At scale";
}

CardPlaces lesson_card(LessonPlayer& player) {
    const Card& card = player.card();
    CardPlaces places;
    const bool is_small = ui::is_small_screen();
    if (!is_small) {
        ui::text(
            fmt::format("{} of {}  ·  {}", player.index() + 1, player.lesson().cards.size(), name_of(card.section)),
            colors::muted);
        card_gap();
    }
    ui::prose(player.filled(card.title), is_small ? ui::Font::title : ui::Font::heading, ui::accent_color);
    ui::prose(player.filled(card.text), is_small ? ui::Font::medium : ui::Font::large, rgb(0xD5DBE5),
              player.lesson().terms);
    for (const Gloss& gloss : new_words(player.lesson(), player.index())) {
        ui::prose(fmt::format("A {} is {}", gloss.word, gloss.meaning), ui::Font::regular, colors::muted);
    }
    card_gap();
    bar_chart(player);
    question_and_response(player, places);
    card_gap();
    if (Timeline& timeline = player.runner().demo().timeline;
        card.steps && card.steps->shows_code && timeline.position() > 0) {
        // On a small screen the whole card scrolls, so the code need not.
        const float room = is_small ? infinity : std::max(ImGui::GetContentRegionAvail().y, ui::scaled(100));
        places.pseudocode = ui::pseudocode_view(
            timeline, ui::CodeExtent::so_far, std::min(ui::pseudocode_height(timeline, ui::CodeExtent::so_far), room));
    }
    if (player.is_on_last_card()) {
        further_reading(player.lesson());
    }
    return places;
}

} // namespace pg::app
