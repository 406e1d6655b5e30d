#include "app/ui/widgets.hpp"

namespace pg::app::ui {

void want_characters(std::string_view text) {
    if (std::ranges::any_of(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0x80U) != 0; })) {
        context().characters.AddText(&text.front(), &text.back() + 1);
    }
}

bool is_small_screen() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    return screen.x < scaled(600) || screen.y < scaled(480);
}

Vec2 size_of(std::string_view text) {
    want_characters(text);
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

std::string wrapped(std::string_view words, float width) {
    const auto can_break_at = [&](std::size_t space) {
        const std::string_view next = words.substr(space + 1, words.find_first_of(" ,.:;)", space + 1) - space - 1);
        return std::ranges::count(std::array{"m", "mm", "µm", "s", "ms", "µs", "m/s", "="}, next) == 0 &&
               !words.substr(0, space).ends_with('=');
    };
    std::string lines(words);
    std::size_t line_start = 0;
    std::size_t last_break = 0;
    for (std::size_t at = 0; at <= words.size(); ++at) {
        if (at == words.size() || (words[at] == ' ' && can_break_at(at))) {
            if (last_break > line_start && size_of(words.substr(line_start, at - line_start)).x > width) {
                lines[last_break] = '\n';
                line_start = last_break + 1;
            }
            last_break = at;
        }
    }
    return lines;
}

void push_font(Font font) { push_at_own_size(context().fonts.at(font)); }

void polyline(ImDrawList& draw, std::span<const ImVec2> points, Color color, float width, bool closed) {
    add_polyline(draw, points, ink_of(color), scaled(width), closed ? ImDrawFlags_Closed : ImDrawFlags_None);
}

void text(std::string_view words, Color color, Font font) {
    want_characters(words);
    push_font(font);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    ImGui::TextUnformatted(std::string(words).c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view words, Color color) {
    // ImGui would wrap a number at its decimal point, so it is left to wrap only the words that are longer than a line.
    ImGui::PushTextWrapPos(0);
    text(wrapped(words, ImGui::GetContentRegionAvail().x - 1), color);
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

bool fold(std::string_view title) {
    ImGui::PushStyleColor(ImGuiCol_Header, to_imgui(rgb(0x222834)));
    const bool is_open = ImGui::CollapsingHeader(std::string(title).c_str());
    ImGui::PopStyleColor();
    return is_open;
}

bool button_at_right(const char* label, float width) {
    const float fitted = std::max(scaled(width), size_of(label).x + 2 * ImGui::GetStyle().FramePadding.x);
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - fitted);
    return ImGui::Button(label, {fitted, 0});
}

bool tab_button(const char* label, bool is_selected, Vec2 size) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, is_selected ? to_imgui(selected_color) : ImGui::GetStyleColorVec4(part));
    }
    const bool is_pressed = ImGui::Button(label, to_imgui(size));
    ImGui::PopStyleColor(2);
    return is_pressed;
}

bool primary_button(const char* label, Vec2 size) {
    push_font(Font::medium);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(well_color));
    ImGui::PushStyleColor(ImGuiCol_Button, to_imgui(accent_color));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, to_imgui(as_ink(accent_color)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, to_imgui(as_ink(accent_color)));
    const bool is_pressed = ImGui::Button(label, to_imgui(size));
    ImGui::PopStyleColor(4);
    ImGui::PopFont();
    return is_pressed;
}

void draw_tick(Vec2 middle, bool is_done) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return to_imgui(middle + Vec2(scaled(x), scaled(y))); };
    if (is_done) {
        polyline(draw, std::array{at(-5, 0), at(-1, 4), at(6, -5)}, colors::hit, 2);
    } else {
        draw.AddCircle(at(0, 0), scaled(5), ink_of(accent_color), 0, scaled(1));
    }
}

void close_on_escape() {
    if (context().escape_pressed) {
        ImGui::CloseCurrentPopup();
    }
}

void tooltip(std::string_view words, bool above) {
    if (words.empty() || !ImGui::IsItemHovered()) {
        return;
    }
    // Only once the mouse rests, or it would hide each control on the way to the next.
    const ImGuiIO& io = ImGui::GetIO();
    float& rested = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("seconds at rest"));
    rested = from_imgui(io.MouseDelta) != Vec2(0) || ImGui::IsItemActive() ? 0 : rested + io.DeltaTime;
    if (rested > 0.4F) {
        if (above || context().is_touch) { // A finger hides what is below it.
            const float rightmost =
                std::max(io.DisplaySize.x - std::min(size_of(words).x, scaled(300)) - scaled(24), 0.0F);
            ImGui::SetNextWindowPos(
                {std::min(ImGui::GetItemRectMin().x, rightmost), ImGui::GetItemRectMin().y - scaled(6)},
                ImGuiCond_Always, {0, 1});
        }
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
    const float height = ImGui::CalcTextSize(wrapped(words, ImGui::GetContentRegionAvail().x - 1).c_str(), nullptr,
                                             false, ImGui::GetContentRegionAvail().x)
                             .y;
    // For a finger, the rows have no gaps, since a list would clip the half gap above its first.
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    const float row = context().is_touch ? std::max(height + spacing.y, least_target()) : height;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {spacing.x, context().is_touch ? 0 : spacing.y});
    const bool chosen = ImGui::Selectable("##item", selected, 0, {0, row});
    ImGui::PopID();
    ImGui::SetCursorPos({start.x, start.y + std::floor((row - height) / 2)});
    paragraph(words, selected ? glm::mix(color, Color(1), 0.6F) : color);
    if (row > height) {
        ImGui::SetCursorPos(start);
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, row});
    }
    ImGui::PopStyleVar();
    return chosen;
}

float list_row_height() { return std::max(ImGui::GetTextLineHeightWithSpacing(), least_target()); }

bool menu_item(const char* label, const std::string& shortcut, bool is_enabled) {
    if (!context().is_touch) {
        return ImGui::MenuItem(label, shortcut.empty() ? nullptr : shortcut.c_str(), false, is_enabled);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0, 0.5F});
    const bool is_chosen = ImGui::Selectable(label, false, is_enabled ? 0 : ImGuiSelectableFlags_Disabled,
                                             {0, least_target() - ImGui::GetStyle().ItemSpacing.y});
    ImGui::PopStyleVar();
    return is_chosen;
}

bool checkbox(const char* label, bool& value) {
    if (!context().is_touch) {
        return ImGui::Checkbox(label, &value);
    }
    // ImGui's box would be as large as the whole target.
    const std::string words(std::string_view(label).substr(0, std::string_view(label).find("##")));
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float side = scaled(24);
    const float height = ImGui::GetFrameHeight();
    const bool is_pressed =
        ImGui::InvisibleButton(label, {std::max(side + scaled(10) + size_of(words).x, least_target()), height});
    value = value != is_pressed;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return to_imgui(corner + Vec2(x * side, height / 2 + y * side)); };
    draw.AddRectFilled(at(0, -0.5F), at(1, 0.5F),
                       ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
                       scaled(4));
    if (value) {
        polyline(draw, std::array{at(0.22F, 0), at(0.43F, 0.22F), at(0.8F, -0.24F)}, accent_color, 3);
    }
    draw.AddText(to_imgui(glm::round(corner + Vec2(side + scaled(10), (height - ImGui::GetFontSize()) / 2))),
                 ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
    return is_pressed;
}

void begin_fixed(const char* id, const Viewport& area, ImGuiWindowFlags more_flags) {
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(glm::max(area.size, 1.0F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1}); // A sheet slides down to nothing.
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBackground | more_flags);
    ImGui::PopStyleVar();
}

namespace {

constexpr ImGuiWindowFlags floating_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void place_floating(Viewport area, Vec2 anchor, float width) {
    const float margin = scaled(12);
    const Vec2 screen = from_imgui(ImGui::GetIO().DisplaySize);
    const Vec2 largest = glm::max(screen - 2 * margin, 1.0F);
    if (area.size.x < scaled(300)) {
        area = {{0, area.corner.y}, {screen.x, area.size.y}};
    }
    const float fitted = std::max(std::min(scaled(width), area.size.x - 2 * margin), 1.0F);
    ImGui::SetNextWindowPos(to_imgui(area.corner + margin + (area.size - 2 * margin) * anchor), ImGuiCond_Always,
                            to_imgui(anchor));
    ImGui::SetNextWindowSize({fitted, 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, to_imgui(largest));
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
    const Viewport screen{Vec2(0), from_imgui(ImGui::GetIO().DisplaySize)};
    place_floating(area.size.y < scaled(520) ? screen : area, Vec2(0.5F), width);
    return ImGui::BeginPopupModal(id, nullptr, floating_flags);
}

std::optional<std::size_t> button_row(std::span<const std::string_view> labels, std::optional<std::size_t> selected) {
    const float gap = scaled(3);
    const auto least_width = [](std::string_view label) { return std::max(size_of(label).x, least_target()); };
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const std::string_view label : labels) {
        spare -= least_width(label) + gap;
    }
    std::optional<std::size_t> pressed;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        const float width = std::max(least_width(labels[i]) + spare / static_cast<float>(labels.size()), 1.0F);
        if (tab_button(std::string(labels[i]).c_str(), i == selected, {width, 0})) {
            pressed = i;
        }
    }
    ImGui::PopStyleVar();
    return pressed;
}

} // namespace pg::app::ui
