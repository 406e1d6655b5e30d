#include "app/ui/widgets.hpp"

namespace pg::app::ui {

Vec2 size_of(std::string_view text) {
    return text.empty() ? Vec2(0, ImGui::GetFontSize())
                        : from_imgui(ImGui::CalcTextSize(&text.front(), &text.back() + 1));
}

std::string shortened(std::string words, float width) {
    if (size_of(words).x <= width) {
        return words;
    }
    words.resize(std::min<std::size_t>(words.size(), 200));
    while (!words.empty() &&
           (size_of(words + "…").x > width || (static_cast<unsigned char>(words.back()) & 0x80U) != 0)) {
        words.pop_back();
    }
    return words + "…";
}

void text(std::string_view words, Color color, Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    ImGui::TextUnformatted(std::string(words).c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view words, Color color) {
    ImGui::PushTextWrapPos(0);
    text(words, color);
    ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view words, Color color) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - size_of(words).x, 0.0F));
    text(words, color);
}

void heading(std::string_view words) {
    ImGui::Spacing();
    ImGui::Separator();
    text(words, color_of(Tone::neutral), Font::bold);
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered()) {
        return;
    }
    // Only once the mouse rests, or it would hide each control on the way to the next.
    const ImGuiIO& io = ImGui::GetIO();
    float& rested = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("seconds at rest"));
    rested = from_imgui(io.MouseDelta) != Vec2(0) || ImGui::IsItemActive() ? 0 : rested + io.DeltaTime;
    if (rested > 0.4F) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(scaled(300));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool list_item(std::string_view words, bool selected, Color color) {
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(static_cast<int>(start.y));
    const float height =
        ImGui::CalcTextSize(std::string(words).c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    const bool chosen = ImGui::Selectable("##item", selected, 0, {0, height});
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    paragraph(words, selected ? glm::mix(color, Color(1), 0.6F) : color);
    return chosen;
}

void begin_fixed(const char* id, const Viewport& area, ImGuiWindowFlags more_flags) {
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(glm::max(area.size, 1.0F)));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBackground | more_flags);
}

namespace {

constexpr ImGuiWindowFlags floating_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void place_floating(const Viewport& area, Vec2 anchor, float width) {
    const float margin = scaled(12);
    ImGui::SetNextWindowPos(to_imgui(area.corner + margin + (area.size - 2 * margin) * anchor), ImGuiCond_Always,
                            to_imgui(anchor));
    ImGui::SetNextWindowSize({std::max(std::min(scaled(width), ImGui::GetIO().DisplaySize.x), 1.0F), 0});
}

} // namespace

void begin_floating(const char* id, const Viewport& area, Vec2 anchor, float width) {
    place_floating(area, anchor, width);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(6));
    ImGui::Begin(id, nullptr, floating_flags | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

bool begin_dialog(const char* id, const Viewport& area, float width) {
    if (!ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    place_floating(area, Vec2(0.5F), width);
    return ImGui::BeginPopupModal(id, nullptr, floating_flags);
}

std::optional<std::size_t> button_row(std::span<const std::string_view> labels, std::optional<std::size_t> selected) {
    const float gap = scaled(3);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const std::string_view label : labels) {
        spare -= size_of(label).x + gap;
    }
    std::optional<std::size_t> pressed;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushStyleColor(ImGuiCol_Button,
                              i == selected ? to_imgui(selected_color) : ImGui::GetStyleColorVec4(ImGuiCol_Button));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == selected ? to_imgui(selected_color)
                                                                    : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
        const float width = std::max(size_of(labels[i]).x + spare / static_cast<float>(labels.size()), 1.0F);
        pressed = ImGui::Button(std::string(labels[i]).c_str(), {width, 0}) ? i : pressed;
        ImGui::PopStyleColor(2);
    }
    ImGui::PopStyleVar();
    return pressed;
}

} // namespace pg::app::ui
