#include "app/main_window/play_bar.hpp"

#include "app/text/format.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/widgets.hpp"

#include <utility>

namespace pg::app {
namespace {

// In units of the layout.
constexpr float bar_width = 336;
constexpr float gap = 6;

float button_height() { return std::max(ImGui::GetFrameHeight(), ui::scaled(28)); }

/// The width of each of `count` buttons that fill a row.
float share_of_row(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

} // namespace

void PlayBar::begin_window(const char* id, float width, bool has_background) const {
    const float top = runner_.options.covered_corner.y;
    const Vec2 offset(0, top > 0 ? top - ui::scaled(12 - gap) : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, has_background ? ImGui::GetStyle().WindowPadding : ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::SetNextWindowBgAlpha(has_background ? 0.94F : 0);
    ui::begin_floating(id, {scene_.corner + offset, scene_.size - offset}, Vec2(0), width);
    ImGui::PopStyleVar(3);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::scaled(gap), ImGui::GetStyle().ItemSpacing.y});
}

void PlayBar::end_window() {
    const Vec2 end = ui::from_imgui(ImGui::GetWindowPos()) + ui::from_imgui(ImGui::GetWindowSize());
    runner_.options.covered_corner = glm::max(runner_.options.covered_corner, end - scene_.corner);
    ImGui::PopStyleVar();
    ImGui::End();
}

bool PlayBar::button(const char* label, const char* key, float width) {
    const bool is_pressed = ImGui::Button(label, {width, button_height()});
    (*places_)[key] = ui::middle_of_last_item();
    return is_pressed;
}

void PlayBar::open_lesson(std::string_view demo) {
    runner_.options.full_window = false;
    classroom_.resume(*lesson_for(demo));
}

void PlayBar::buttons(RangeDemo& range) {
    begin_window("play bar", bar_width, false);
    const float width = share_of_row(4);
    const std::optional<Trial::Phase> phase = range.trial_phase();
    const char* during_trial = phase == Trial::Phase::finished ? "Again" : "Give up";
    if (button(phase ? during_trial : "Time trial", "trial", width)) {
        range.toggle_trial();
    }
    ImGui::SameLine();
    if (phase == Trial::Phase::finished) {
        if (button("Free play", "free_play", width)) {
            range.leave_trial();
        }
    } else if (button("Break it", "break_it", width)) {
        range.close_replay();
        lists_breakers_ = !lists_breakers_;
    }
    ImGui::SameLine();
    if (button("Lessons", "lessons", width)) {
        runner_.options.full_window = false;
        classroom_.show_gallery();
    }
    ImGui::SameLine();
    if (button(runner_.options.full_window ? "Panels" : "Full view", "panels", width)) {
        runner_.options.full_window = !runner_.options.full_window;
    }
    end_window();
}

void PlayBar::breaker_list(RangeDemo& range) {
    begin_window("breakers", bar_width, true);
    ui::paragraph("Take one algorithm out of the game, and feel why it is there.");
    const float width = share_of_row(2);
    bool is_left = true;
    for (const Breaker& breaker : breakers) {
        if (!std::exchange(is_left, !is_left)) {
            ImGui::SameLine();
        }
        if (ui::tab_button(breaker.label, range.is_broken(breaker), {width, button_height()})) {
            range.toggle_breaker(breaker);
            shown_breaker_ = &breaker;
            lists_breakers_ = false;
        }
        (*places_)[breaker.key] = ui::middle_of_last_item();
    }
    end_window();
}

void PlayBar::breaker_card(RangeDemo& range, const Breaker& breaker, const FrameFigures& figures) {
    begin_window("breaker", bar_width, true);
    const bool is_broken = range.is_broken(breaker);
    const Tone tone = is_broken ? Tone::fault : Tone::hit;
    // The buttons come first, so that they stay under the pointer when the text changes.
    const float width = share_of_row(3);
    if (button(is_broken ? "Put it back" : "Take it out", "toggle_breaker", width)) {
        range.toggle_breaker(breaker);
    }
    ImGui::SameLine();
    const bool opens_lesson = button("Its lesson", "breaker_lesson", width);
    ImGui::SameLine();
    if (button("Done", "close_breaker", width)) {
        range.finish_with(breaker);
        shown_breaker_ = nullptr;
    }
    if (range.can_break(breaker)) {
        ui::paragraph(is_broken ? breaker.broken : breaker.mended, color_of(Tone::neutral));
    } else {
        ui::paragraph("This level keeps its tree. It has more than " + grouped(most_triangles_without_tree) +
                      " triangles, and would all but stop.");
    }
    GuiPanel panel({});
    if (breaker.flag == &Breakage::tree) {
        panel.figure("Triangles tested by one ray", grouped(range.line_of_fire().triangles_tested()), tone);
        panel.figure("A frame's queries", timing_text(range.query_seconds()), tone);
    } else if (breaker.flag == &Breakage::culling) {
        panel.figure("Triangles drawn", grouped(figures.triangles), tone);
        panel.figure("A frame", timing_text(figures.frame_seconds), tone);
    }
    end_window();
    if (opens_lesson) {
        open_lesson(breaker.lesson);
    }
}

void PlayBar::lesson_offer(RangeDemo& range, const ShotReplay& replay) {
    begin_window("lesson offer", bar_width, true);
    ui::text(replay.count_text(), colors::hit, ui::Font::large);
    ui::paragraph("That is why a click costs almost nothing. A short lesson shows how it is done.",
                  color_of(Tone::neutral));
    const float width = share_of_row(2);
    const bool is_taken = ui::primary_button("Show me how", {width, button_height()});
    (*places_)["take_lesson"] = ui::middle_of_last_item();
    ImGui::SameLine();
    if (button("Keep playing", "keep_playing", width)) {
        range.close_replay();
    }
    end_window();
    if (is_taken) {
        open_lesson("picking");
    }
}

void PlayBar::draw(const Viewport& scene, const FrameFigures& figures, std::map<std::string, Vec2>& places) {
    scene_ = scene;
    places_ = &places;
    runner_.options.covered_corner = Vec2(0);
    auto* const range = dynamic_cast<RangeDemo*>(&runner_.demo());
    if (range == nullptr || classroom_.lesson() != nullptr || classroom_.shows_gallery()) {
        return;
    }
    if (range->is_replaying()) {
        begin_window("skip", 100, false);
        if (button(runner_.keyboard.is_touch ? "Skip" : "Skip (Esc)", "skip", share_of_row(1))) {
            range->skip_replay();
        }
        end_window();
        return;
    }
    buttons(*range);
    if (const ShotReplay* replay = range->replay();
        replay != nullptr && replay->phase() == ShotReplay::Phase::offering) {
        lesson_offer(*range, *replay);
    } else if (lists_breakers_) {
        breaker_list(*range);
    } else if (shown_breaker_ != nullptr) {
        breaker_card(*range, *shown_breaker_, figures);
    }
}

} // namespace pg::app
