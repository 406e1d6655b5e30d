#include "app/ui/prose.hpp"

namespace pg::app::ui {
namespace {

constexpr float line_spacing = 1.2F;

float row_height() { return std::round(ImGui::GetFontSize() * line_spacing); }

float height_of(std::string_view lines) {
    return static_cast<float>(std::ranges::count(lines, '\n') + 1) * row_height();
}

/// Writes `lines`, which is `words` with some of its spaces made into line breaks.
void write_lines(Vec2 corner, std::string_view words, std::string_view lines, Color color,
                 std::span<const Term> terms) {
    Vec2 at = corner;
    for (const TextRun& run : split_at_terms(words, terms)) {
        std::string_view rest = lines.substr(0, run.text.size());
        lines.remove_prefix(run.text.size());
        while (!rest.empty()) {
            const std::string piece(rest.substr(0, rest.find('\n')));
            ImGui::GetWindowDrawList()->AddText(to_imgui(glm::round(at)),
                                                ink_of(run.color ? as_ink(*run.color) : color), piece.c_str());
            const bool ends_row = piece.size() < rest.size();
            at = ends_row ? Vec2(corner.x, at.y + row_height()) : at + Vec2(size_of(piece).x - 0.5F, 0);
            rest.remove_prefix(piece.size() + (ends_row ? 1 : 0));
        }
    }
}

} // namespace

void prose(std::string_view words, Font font, Color color, std::span<const Term> terms) {
    push_font(font);
    const float width = ImGui::GetContentRegionAvail().x;
    const std::string lines = wrapped(words, width - 1);
    write_lines(from_imgui(ImGui::GetCursorScreenPos()), words, lines, color, terms);
    ImGui::Dummy({width, height_of(lines)});
    ImGui::PopFont();
}

void large_sentence(std::string_view words, Color color, std::span<const Term> terms) {
    static constexpr std::array usual{Font::sentence, Font::large, Font::regular};
    static constexpr std::array on_small_screen{Font::large, Font::medium, Font::regular, Font::small};
    const std::span<const Font> fonts = is_small_screen() ? on_small_screen : std::span<const Font>(usual);
    const Vec2 available = from_imgui(ImGui::GetContentRegionAvail());
    const Vec2 room(available.x, is_small_screen() ? available.y : scaled(60));
    for (const Font font : fonts) {
        push_font(font);
        const std::string lines = wrapped(words, room.x - 1);
        const bool is_written = font == fonts.back() || height_of(lines) <= room.y + scaled(2);
        if (is_written) {
            write_lines(from_imgui(ImGui::GetCursorScreenPos()), words, lines, color, terms);
        }
        ImGui::PopFont();
        if (is_written) {
            break;
        }
    }
    ImGui::Dummy(to_imgui(room));
}

} // namespace pg::app::ui
