#pragma once

#include "app/draw/color.hpp"
#include "app/input/input.hpp"
#include "app/settings/settings.hpp"
#include "app/ui/imgui_versions.hpp"
#include "engine/motion/camera.hpp"

#include <imgui.h>

#include <map>
#include <span>

/// Small widgets on top of Dear ImGui. Text that is given to them is never read as a format or as an id.
namespace pg::app::ui {

inline constexpr float font_size = 15;
inline constexpr Color accent_color = rgb(0xFF9447);
inline constexpr Color selected_color = rgb(0x6B4429);
inline constexpr Color prompt_color = rgb(0xF0D2B8); ///< For what the user is asked to do.
inline constexpr Color well_color = rgb(0x10131A);   ///< Behind code and diagrams.

/// `sentence` is for the step's sentence alone, which is the largest text round the picture.
enum class Font : std::uint8_t { regular, bold, title, small, medium, large, heading, sentence, code, huge };

/// What `Gui` keeps beside its ImGui context, which points at this as its user data.
struct Context {
    float scale = 1;
    std::map<Font, ImFont*> fonts;
    mutable ImFontGlyphRangesBuilder characters; ///< Every character that has been drawn.
    bool escape_pressed = false;
    bool is_touch = false; ///< Whether the widgets are sized for fingers.
};

[[nodiscard]] inline const Context& context() { return *static_cast<const Context*>(ImGui::GetIO().UserData); }

[[nodiscard]] inline ImVec2 to_imgui(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline ImVec4 to_imgui(Color c) { return {c.r, c.g, c.b, c.a}; }
[[nodiscard]] inline Vec2 from_imgui(ImVec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline ImU32 ink_of(Color color) { return ImGui::ColorConvertFloat4ToU32(to_imgui(color)); }

/// A drawing's colour, made light enough to read as text.
[[nodiscard]] inline Color as_ink(Color color) { return glm::mix(color, Color(1), 0.18F); }

/// Converts a length from layout units to window units.
[[nodiscard]] inline float scaled(float length) { return std::round(length * context().scale); }
/// The least width and height of anything that can be pressed, in window units. It is 0 for a mouse.
[[nodiscard]] inline float least_target() { return context().is_touch ? std::ceil(touch_target * context().scale) : 0; }
/// Whether the window is as narrow or as low as a phone's.
[[nodiscard]] bool is_small_screen();
/// Has the fonts load these characters for the next frame. `size_of` and `text` do so themselves.
void want_characters(std::string_view text);
[[nodiscard]] Vec2 size_of(std::string_view text);
/// With line breaks to fit `width`, only at spaces, and never between a number and its unit or beside "=".
[[nodiscard]] std::string wrapped(std::string_view words, float width);
/// Cut, with an ellipsis, to fit `width`.
[[nodiscard]] std::string shortened(std::string words, float width);

/// It applies until `ImGui::PopFont`.
void push_font(Font font);
/// A line through the points, `width` units of the layout wide.
void polyline(ImDrawList& draw, std::span<const ImVec2> points, Color color, float width, bool closed = false);

void text(std::string_view words, Color color = color_of(Tone::neutral), Font font = Font::regular);
void paragraph(std::string_view words, Color color = colors::muted);
void right_aligned(std::string_view words, Color color = color_of(Tone::neutral));
void heading(std::string_view words);
/// A heading that opens and closes. Returns whether it is open.
bool fold(std::string_view title);
/// A tooltip for the previous item. With `above`, it is placed so that it hides nothing below the item.
void tooltip(std::string_view words, bool above = false);
/// Call it within a drop-down list or a menu.
void close_on_escape();
[[nodiscard]] inline Vec2 middle_of_last_item() {
    return (from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) * 0.5F;
}
/// A row of a list or a menu. Long text wraps.
bool list_item(std::string_view words, bool selected = false, Color color = color_of(Tone::neutral));

/// From one `list_item` of a single line to the next.
[[nodiscard]] float list_row_height();
/// `shortcut` is not shown to fingers.
bool menu_item(const char* label, const std::string& shortcut = {}, bool is_enabled = true);
bool checkbox(const char* label, bool& value);

inline constexpr ImGuiWindowFlags never_scrolls = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Starts a window that fills `area` and cannot be moved. Its background is the cleared framebuffer, which
/// costs a software renderer far less than painting it. `ImGui::End` must follow.
void begin_fixed(const char* id, const Viewport& area, ImGuiWindowFlags more_flags = 0);

/// Starts a window that floats over `area`, at `anchor` (0 to 1 each way), as high as its contents. It is never
/// larger than the screen, and scrolls if it must. `ImGui::End` must follow.
void begin_floating(const char* id, const Viewport& area, Vec2 anchor, float width);
/// The same for a dialog that takes all input. If it returns true, `ImGui::EndPopup` must follow.
bool begin_dialog(const char* id, const Viewport& area, float width);

/// A row of buttons that fills the available width. Returns the one that was pressed.
std::optional<std::size_t> button_row(std::span<const std::string_view> labels,
                                      std::optional<std::size_t> selected = {});

/// A button at the right end of the last item's row. `width` is in units of the layout.
bool button_at_right(const char* label, float width);
/// A button that shows whether it is the one chosen.
bool tab_button(const char* label, bool is_selected, Vec2 size);
/// The one button that the user is expected to press next.
bool primary_button(const char* label, Vec2 size);
/// A tick, or a ring for what is still to do.
void draw_tick(Vec2 middle, bool is_done);

/// The label and the control that suits the setting. Returns whether it was changed.
bool control(const Setting& setting, float label_share = 0.36F);

} // namespace pg::app::ui
