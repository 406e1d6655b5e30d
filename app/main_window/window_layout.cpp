#include "app/main_window/window_layout.hpp"

#include <algorithm>
#include <utility>

namespace pg::app {
namespace {

/// The sizes of the parts, in window units.
struct PartSizes {
    explicit PartSizes(const LayoutRequest& asked) : request(asked) {}

    [[nodiscard]] float scaled(float length) const { return std::round(length * request.scale); }
    [[nodiscard]] bool has_timeline() const {
        return request.front == Front::lesson || (request.front == Front::sandbox && request.shows_timeline);
    }
    [[nodiscard]] float bar() const { return std::max(request.row_height, scaled(28)) + scaled(8); }
    /// In a sheet, the sentence has room for three rows of text, or for two where it is wide and the window is low.
    [[nodiscard]] float sentence(float width) const {
        const bool is_low = width >= scaled(600) && request.window.y < scaled(500);
        return has_timeline() ? scaled(is_low ? 50 : 72) : 0;
    }
    [[nodiscard]] float transport() const { return has_timeline() && request.has_transport ? bar() : 0; }

    const LayoutRequest& request;
};

float area_of(Vec2 size) { return std::max(size.x, 0.0F) * std::max(size.y, 0.0F); }

Viewport slid(const Viewport& from, const Viewport& to, float share) {
    const Vec2 corner = glm::round(glm::mix(from.corner, to.corner, share));
    return {corner, glm::round(glm::mix(from.corner + from.size, to.corner + to.size, share)) - corner};
}

bool has_half(const WindowLayout& layout, Vec2 window) { return 2 * area_of(layout.scene.size) >= area_of(window); }

/// The widths of the list and of the panel or card. With `may_narrow`, they give up what they can to fit in `room`.
std::pair<float, float> column_widths(const LayoutRequest& request, float room, bool may_narrow) {
    const PartSizes sizes(request);
    const bool is_for_fingers = request.row_height >= sizes.scaled(44);
    const float widest_list = request.shows_list && !request.is_full_window ? sizes.scaled(180) : 0;
    const float narrowest_list = may_narrow && !is_for_fingers ? std::min(widest_list, sizes.scaled(156)) : widest_list;
    if (request.front == Front::lesson) { // A narrower card would have to scroll, so the list goes instead.
        const float card = std::round(std::clamp(0.33F * request.window.x, sizes.scaled(340), sizes.scaled(480)));
        return {may_narrow && room - card >= narrowest_list ? std::min(room - card, widest_list) : 0, card};
    }
    const float panel = request.shows_panel && !request.is_full_window ? sizes.scaled(request.panel_width) : 0;
    const float list = std::clamp(room - panel, narrowest_list, widest_list);
    const bool is_chosen = request.panel_width != LayoutRequest().panel_width;
    return {list, may_narrow && !is_chosen ? std::min(panel, std::max(room - list, sizes.scaled(328))) : panel};
}

WindowLayout docked(const LayoutRequest& request, bool may_narrow) {
    // In a full window, a lesson keeps its card and its sentence.
    const PartSizes sizes(request);
    const Vec2 window = request.window;
    const bool is_full = request.is_full_window;
    // With the padding above it and the gap below, which Dear ImGui rounds down.
    const float sentence = std::floor(10 * request.scale) + sizes.scaled(60) + std::floor(5 * request.scale);
    const float timeline = sizes.scaled(110) + std::max(request.row_height - sizes.scaled(21), 0.0F);
    const float top = is_full ? 0 : request.row_height;
    float bottom = request.front == Front::lesson || (request.shows_timeline && !is_full) ? timeline : 0;
    const float least_scene = std::ceil(area_of(window) / 2 / std::max(window.y - top - bottom, 1.0F));
    auto [left, right] = column_widths(request, window.x - least_scene, may_narrow);
    if (request.front == Front::gallery) { // The list stays as it is in the sandbox.
        right = window.x - left;
        bottom = 0;
    }
    WindowLayout layout;
    layout.scene = {{left, top}, glm::max(window - Vec2(left + right, top + bottom), 0.0F)};
    layout.list = {{0, top}, {left, window.y - top}};
    (request.front == Front::gallery ? layout.gallery : layout.panel) = {{left + layout.scene.size.x, top},
                                                                         {right, window.y - top}};
    if (bottom > 0) {
        layout.sentence = {{left, top + layout.scene.size.y}, {layout.scene.size.x, sentence}};
        layout.transport = {layout.sentence.corner + Vec2(0, sentence), {layout.scene.size.x, bottom - sentence}};
    }
    return layout;
}

/// From the top: the scene, the sentence, the transport, the page and the bar.
WindowLayout sheet_below(const LayoutRequest& request) {
    const PartSizes sizes(request);
    const Vec2 window = request.window;
    const float floor = window.y - sizes.bar();
    const float open = std::clamp(std::floor(window.y / 2) - sizes.bar(), 0.0F, sizes.scaled(560));
    float sentence = std::min(sizes.sentence(window.x), open);
    float transport = sentence + sizes.transport() <= open ? sizes.transport() : 0;
    const float closed = sentence + transport;
    if (request.opening > 0 && (!request.sheet_has_timeline || open - closed < sizes.scaled(80))) {
        sentence = transport = 0;
    }
    const float beside_scene = std::round(glm::mix(closed, open, std::min(request.opening, 1.0F)));
    const float height = std::round(glm::mix(beside_scene, floor, std::max(request.opening - 1, 0.0F)));
    const float top = floor - height;
    return {.arrangement = Arrangement::sheet_below,
            .scene = {{0, 0}, {window.x, std::max(floor - beside_scene, 0.0F)}},
            .panel = {{0, top + sentence + transport}, {window.x, height - sentence - transport}},
            .sentence = {{0, top}, {window.x, sentence}},
            .transport = {{0, top + sentence}, {window.x, transport}},
            .bar = {{0, floor}, {window.x, sizes.bar()}}};
}

/// The timeline is under the scene, unless that would leave the scene less than half. Then it moves into the sheet.
WindowLayout sheet_beside(const LayoutRequest& request) {
    const PartSizes sizes(request);
    const Vec2 window = request.window;
    const float column = std::min(sizes.scaled(request.front == Front::lesson ? 400 : 376), std::floor(window.x / 2));
    const float left = window.x - column;
    const float floor = window.y - sizes.bar();
    const auto timeline_under = [&](float width) {
        const float sentence_width = sizes.transport() > 0 ? width : left;
        const float sentence = sizes.sentence(sentence_width);
        const float top = std::min(window.y - sentence - sizes.transport(), width > left ? floor : window.y);
        return WindowLayout{.scene = {{0, 0}, {width, top}},
                            .panel = {{width, 0}, {column, floor}},
                            .sentence = {{0, top}, {sentence_width, sentence}},
                            .transport = {{0, floor}, {left, sizes.transport()}}};
    };
    const WindowLayout closed = timeline_under(window.x);
    WindowLayout open = timeline_under(left);
    if (!has_half(open, window)) {
        const float sentence = request.sheet_has_timeline ? sizes.sentence(column) : 0;
        const float transport = request.sheet_has_timeline ? sizes.transport() : 0;
        open.scene.size.y = window.y;
        open.panel.size.y = floor - sentence - transport;
        open.sentence = {{left, open.panel.size.y}, {column, sentence}};
        open.transport = {{left, floor - transport}, {column, transport}};
    }
    const float share = std::min(request.opening, 1.0F);
    return {.arrangement = Arrangement::sheet_beside,
            .scene = slid(closed.scene, open.scene, share),
            .panel = share > 0 ? slid(closed.panel, open.panel, share) : WindowLayout::hidden,
            .sentence = slid(closed.sentence, open.sentence, share),
            .transport = slid(closed.transport, open.transport, share),
            .bar = {{left, floor}, {column, sizes.bar()}}};
}

bool is_desktop(const LayoutRequest& request) {
    const Vec2 units = request.window / request.scale;
    return request.window.x >= 1280 && request.window.y >= 720 && units.x >= 1100 && units.y >= 620;
}

/// By the usual sizes, so that the arrangement does not change with what is in front or switched off.
bool can_dock(const LayoutRequest& request) {
    return has_half(docked({request.window, request.scale, request.row_height}, is_desktop(request)), request.window);
}

} // namespace

float scale_for(Vec2 window, float desktop_scale, bool is_projected) {
    const float fits = std::min(window.x / 1280, window.y / 720);
    const float wanted = std::max(std::min(desktop_scale, 1.1F * fits), (is_projected ? 1.1F : 0.88F) * fits);
    float scale = std::max(1.0F, std::floor(wanted * 4) / 4);
    while (scale > 1 && !is_projected && !can_dock({window, scale, std::ceil(21 * scale)})) {
        scale -= 0.25F;
    }
    return scale;
}

WindowLayout divide_window(const LayoutRequest& request) {
    const Vec2 window = request.window;
    const Vec2 units = window / request.scale;
    const WindowLayout with_docks = docked(request, is_desktop(request));
    const bool is_projected = request.is_full_window && request.front == Front::lesson && is_desktop(request);
    if (can_dock(request) || (is_projected && has_half(with_docks, window))) {
        return with_docks;
    }
    WindowLayout layout = units.x > units.y && units.x >= 560 ? sheet_beside(request) : sheet_below(request);
    if (request.front == Front::gallery) {
        layout.gallery = std::exchange(layout.scene, WindowLayout::hidden);
    } else if (request.front == Front::sandbox && request.is_full_window) {
        layout = {.arrangement = layout.arrangement, .scene = {Vec2(0), window}};
    }
    return layout;
}

} // namespace pg::app
