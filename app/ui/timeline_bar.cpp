#include "app/ui/timeline_bar.hpp"

#include "app/text/format.hpp"
#include "app/ui/prose.hpp"

namespace pg::app::ui {
namespace {

enum class Icon : std::uint8_t { play, step, end, pause, jump };

/// The icon points right for a `direction` of 1, and left for -1.
bool icon_button(const char* help, Icon icon, int direction, Color color = color_of(Tone::neutral)) {
    const float side = ImGui::GetFrameHeight();
    const float width = context().is_touch ? side : side * 1.2F;
    const float unit = context().is_touch ? scaled(7) : side / 4;
    const Vec2 middle = from_imgui(ImGui::GetCursorScreenPos()) + Vec2(width, side) / 2.0F;
    ImGui::PushID(help);
    const bool pressed = ImGui::Button("##icon", {width, side});
    ImGui::PopID();
    tooltip(help, true);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) {
        return to_imgui(middle + Vec2(x * static_cast<float>(direction), y) * unit);
    };
    const auto bar = [&](float x) { draw.AddLine(at(x, -1), at(x, 1), ink_of(color), scaled(2)); };
    if (icon == Icon::pause) {
        bar(-0.5F);
        bar(0.5F);
    } else if (icon == Icon::step) {
        const std::array chevron{at(-0.4F, -0.9F), at(0.5F, 0), at(-0.4F, 0.9F)};
        polyline(draw, chevron, color, 2);
    } else {
        const float shift = icon == Icon::play ? 0 : -0.4F;
        const auto flip = static_cast<float>(direction); // ImGui smooths only clockwise shapes.
        draw.AddTriangleFilled(at(shift - 0.7F, -flip), at(shift + 1, 0), at(shift - 0.7F, flip), ink_of(color));
        if (icon != Icon::play) {
            bar(0.9F);
        }
    }
    ImGui::SameLine(0, scaled(2));
    return pressed;
}

void play_button(Timeline& timeline, int direction) {
    const bool playing = timeline.playing() == direction;
    if (icon_button(direction > 0 ? "Play" : "Play backwards", playing ? Icon::pause : Icon::play, direction,
                    accent_color)) {
        timeline.play(playing ? 0 : direction);
    }
}

void three_buttons(Timeline& timeline) {
    if (icon_button("One step back (,)", Icon::step, -1)) {
        timeline.move_by(-1);
    }
    play_button(timeline, 1);
    if (icon_button("One step on (.)", Icon::step, 1)) {
        timeline.move_by(1);
    }
    ImGui::SameLine(0, scaled(10));
}

/// Whether buttons this wide would leave too little for the track and its counter.
bool crowds_track(float buttons) { return ImGui::GetContentRegionAvail().x < buttons + scaled(240); }

void all_buttons(Timeline& timeline) {
    if (icon_button("To the start", Icon::end, -1)) {
        timeline.seek(0);
    }
    if (icon_button("One step back (,)", Icon::step, -1)) {
        timeline.move_by(-1);
    }
    play_button(timeline, -1);
    play_button(timeline, 1);
    if (icon_button("One step on (.)", Icon::step, 1)) {
        timeline.move_by(1);
    }
    if (icon_button("To the end", Icon::end, 1)) {
        timeline.seek(timeline.size());
    }
    ImGui::SameLine(0, scaled(10));
    for (const auto& [help, tone] : {std::pair("To the next hit. With Shift, the one before.", Tone::hit),
                                     {"To the next rejection. With Shift, the one before.", Tone::rejected}}) {
        const int direction = ImGui::GetIO().KeyShift ? -1 : 1;
        if (icon_button(help, Icon::jump, direction, color_of(tone))) {
            timeline.jump_to(tone, direction);
        }
    }
    ImGui::SameLine(0, scaled(10));
}

void track(Timeline& timeline, float width, bool shows_future) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float height = ImGui::GetFrameHeight();
    const std::size_t size = timeline.last_position();
    ImGui::InvisibleButton("track", {width, height});
    if (ImGui::IsItemActive()) {
        timeline.seek(static_cast<std::size_t>(std::ceil(
            std::clamp((ImGui::GetIO().MousePos.x - corner.x) / width, 0.0F, 1.0F) * static_cast<float>(size))));
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float drawn = context().is_touch ? scaled(28) : height;
    const auto band = [&](float from, float to, float inset, ImU32 color) {
        const float margin = (height - drawn) / 2 + drawn * inset;
        draw.AddRectFilled({corner.x + from, corner.y + margin}, {corner.x + to, corner.y + height - margin}, color);
    };
    band(0, width, 0.25F, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const std::size_t cells = std::min(size, static_cast<std::size_t>(width / scaled(3)));
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const std::size_t index = ((cell + 1) * size - 1) / cells;
        const float from = width * static_cast<float>(cell) / static_cast<float>(cells);
        const bool has_happened = index < timeline.position();
        const Tone tone = has_happened || shows_future ? timeline.step(index).tone : Tone::neutral;
        band(std::floor(from), std::floor(from + width / static_cast<float>(cells)) - 1, 0.25F,
             ink_of(faded(color_of(tone), has_happened ? 0.85F : 0.22F)));
    }
    float marked = -infinity;
    for (const std::size_t index : timeline.marks) {
        if (const float at = std::round(width * static_cast<float>(index + 1) / static_cast<float>(size));
            at > marked && index < size) {
            band(at - scaled(2), at + scaled(1), 0.08F, ink_of(colors::fault));
            marked = at;
        }
    }
    const float head = size > 0 ? width * static_cast<float>(timeline.position()) / static_cast<float>(size) : 0;
    band(head - scaled(2), head + scaled(1), 0, ink_of(colors::query));
}

void track_with_counter(Timeline& timeline, bool shows_future) {
    const std::string total = grouped(timeline.last_position());
    const float counter_width = 2 * size_of(total).x + scaled(26);
    track(timeline, std::max({ImGui::GetContentRegionAvail().x - counter_width, scaled(10), least_target()}),
          shows_future);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    right_aligned(grouped(timeline.position()) + " / " + total, colors::muted);
}

} // namespace

void step_sentence(const Timeline& timeline) {
    const std::optional<Step> step = timeline.current();
    large_sentence(timeline.sentence(), step ? glm::mix(color_of(step->tone), Color(1), 0.55F) : colors::muted);
}

void transport_bar(Timeline& timeline) {
    if (crowds_track(8 * 1.2F * ImGui::GetFrameHeight())) {
        three_buttons(timeline);
    } else {
        all_buttons(timeline);
    }
    track_with_counter(timeline, true);
}

void lesson_transport_bar(Timeline& timeline) {
    if (timeline.size() <= 1 && timeline.at_end()) {
        return;
    }
    if (crowds_track(scaled(3 * 90))) {
        three_buttons(timeline);
        track_with_counter(timeline, false);
        return;
    }
    const auto button = [](const char* label, bool is_enabled) {
        ImGui::BeginDisabled(!is_enabled);
        const bool is_pressed = ImGui::Button(label, {scaled(context().is_touch ? 96 : 86), 0});
        ImGui::EndDisabled();
        ImGui::SameLine(0, scaled(4));
        return is_pressed;
    };
    const bool is_playing = timeline.playing() != 0;
    const bool has_more = timeline.position() < timeline.last_position();
    if (button("Step back", timeline.position() > 0)) {
        timeline.move_by(-1);
    }
    if (button("Step on", has_more)) {
        timeline.move_by(1);
    }
    const char* play_label = has_more ? "Play###play" : "Replay###play";
    if (button(is_playing ? "Pause###play" : play_label, timeline.last_position() > 0)) {
        timeline.play(is_playing ? 0 : 1);
    }
    ImGui::SameLine(0, scaled(12));
    track_with_counter(timeline, false);
}

} // namespace pg::app::ui
