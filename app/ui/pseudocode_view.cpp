#include "app/ui/pseudocode_view.hpp"
#include "app/ui/widgets.hpp"

#include <utility>

namespace pg::app::ui {
namespace {

constexpr Color code_color = rgb(0xDDE3EC);
constexpr Color keyword_color = rgb(0x93A1B8);
constexpr Color comment_color = rgb(0x76839A);

float code_row() { return scaled(17); }
float code_padding() { return scaled(6); }
float footer_height(CodeExtent extent) { return extent == CodeExtent::whole ? scaled(22) : code_padding(); }

float rows_in(std::string_view text) { return static_cast<float>(std::ranges::count(text, '\n') + 1); }

std::vector<Term> with_keywords(std::vector<Term> terms) {
    for (const std::string_view keyword : {"if", "else", "for", "each", "in", "while", "repeat", "until", "return",
                                           "and", "or", "not", "break", "skip it", "function", "const", "auto"}) {
        terms.push_back({keyword, keyword_color});
    }
    return terms;
}

/// Writes rows of code, in smaller type if `Pseudocode::max_columns` would not fit in `width`.
void write_code(Vec2 corner, float width, std::string_view text, std::span<const Term> terms, float opacity) {
    push_font(Font::code);
    want_characters(text);
    const float own_column = size_of(std::string(Pseudocode::max_columns, ' ')).x / Pseudocode::max_columns;
    const float shrink = std::clamp(width / (own_column * Pseudocode::max_columns), 0.5F, 1.0F);
    for (Vec2 at = corner; !text.empty(); at = {corner.x, at.y + code_row()}) {
        const std::string_view row = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(row.size() + 1, text.size()));
        const std::size_t comment = std::min(row.find("//"), row.size());
        std::vector<TextRun> runs = split_at_terms(row.substr(0, comment), terms);
        runs.push_back({row.substr(comment), comment_color});
        for (const TextRun& run : runs) {
            ImGui::GetWindowDrawList()->AddText(
                ImGui::GetFont(), ImGui::GetFontSize() * shrink, to_imgui(glm::round(at)),
                ink_of(faded(run.color ? as_ink(*run.color) : code_color, opacity)), std::string(run.text).c_str());
            at.x += std::round(size_of(run.text).x / own_column) * own_column * shrink;
        }
    }
    ImGui::PopFont();
}

void draw_well(Vec2 corner, Vec2 size) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size), ink_of(well_color), scaled(5));
}

std::size_t lines_shown(const Timeline& timeline, CodeExtent extent) {
    return extent == CodeExtent::whole ? timeline.pseudocode()->lines.size() : timeline.lines_reached();
}

void scroll_to_last_item_once(std::size_t line) {
    int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("lit line"), -1);
    if (std::exchange(shown, static_cast<int>(line)) != static_cast<int>(line)) {
        const float bottom = ImGui::GetItemRectMax().y - ImGui::GetWindowPos().y + ImGui::GetScrollY();
        ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), bottom - ImGui::GetWindowHeight()),
                                   bottom - ImGui::GetItemRectSize().y));
    }
}

std::vector<Vec2> code_lines(Timeline& timeline, CodeExtent extent, Color lit_color) {
    const Pseudocode& code = *timeline.pseudocode();
    const std::vector<Term> terms = with_keywords(code.variables);
    const std::optional<std::size_t> lit = timeline.current_line();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    std::vector<Vec2> places;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (std::size_t i = 0, count = lines_shown(timeline, extent); i < count; ++i) {
        const Vec2 at = from_imgui(ImGui::GetCursorScreenPos());
        const Vec2 size(width, rows_in(code.lines[i].text) * code_row());
        ImGui::PushID(static_cast<int>(i));
        if (context().is_touch) { // A line is too low for a finger.
            ImGui::Dummy(to_imgui(size));
        } else if (ImGui::InvisibleButton("line", to_imgui(size))) {
            timeline.jump_to_line(i, ImGui::GetIO().KeyShift ? -1 : 1);
        }
        ImGui::PopID();
        places.push_back(middle_of_last_item());
        if (lit == i) {
            draw.AddRectFilled(to_imgui(at), to_imgui(at + size), ink_of(faded(lit_color, 0.17F)));
            draw.AddRectFilled(to_imgui(at), to_imgui(at + Vec2(scaled(3), size.y)), ink_of(lit_color));
            scroll_to_last_item_once(i);
        } else if (ImGui::IsItemHovered() && !context().is_touch) {
            draw.AddRectFilled(to_imgui(at), to_imgui(at + size), ink_of(faded(colors::query, 0.08F)));
        }
        write_code(at + Vec2(scaled(8), 0), width - scaled(12), code.lines[i].text, terms, lit == i ? 1 : 0.88F);
    }
    ImGui::PopStyleVar();
    return places;
}

} // namespace

float pseudocode_height(const Timeline& timeline, CodeExtent extent) {
    if (timeline.pseudocode() == nullptr) {
        return 0;
    }
    float rows = 0;
    for (const CodeLine& line : std::span(timeline.pseudocode()->lines).first(lines_shown(timeline, extent))) {
        rows += rows_in(line.text);
    }
    return rows * code_row() + code_padding() + footer_height(extent);
}

std::vector<Vec2> pseudocode_view(Timeline& timeline, CodeExtent extent, float height) {
    if (timeline.pseudocode() == nullptr) {
        return {};
    }
    const std::optional<Step> step = timeline.current();
    const Color color = color_of(step ? step->tone : Tone::neutral);
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), height);
    draw_well(corner, size);
    const std::string values = step && extent == CodeExtent::whole ? shortened(step->values, size.x - scaled(16)) : "";
    ImGui::GetWindowDrawList()->AddText(
        to_imgui(glm::round(corner + size - size_of(values) - Vec2(scaled(8), scaled(4)))), ink_of(as_ink(color)),
        values.c_str());

    ImGui::SetCursorScreenPos(to_imgui(corner + Vec2(0, code_padding())));
    ImGui::BeginChild("pseudocode", {size.x, std::max(height - code_padding() - footer_height(extent), 1.0F)});
    std::vector<Vec2> places = code_lines(timeline, extent, color);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos(to_imgui(corner));
    ImGui::Dummy(to_imgui(size));
    return places;
}

void code_block(std::string_view code) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size(ImGui::GetContentRegionAvail().x, rows_in(code) * code_row() + 2 * code_padding());
    draw_well(corner, size);
    write_code(corner + Vec2(scaled(8), code_padding()), size.x - scaled(8), code, with_keywords({}), 1);
    ImGui::Dummy(to_imgui(size));
}

} // namespace pg::app::ui
