#include "app/ui/scene_text.hpp"

#include "app/ui/widgets.hpp"

namespace pg::app::ui {
namespace {

Vec2 tag_size(const std::string& words) { return size_of(words) + Vec2(scaled(12), scaled(4)); }

void tag(Vec2 corner, const std::string& words, Color color) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    corner = glm::round(corner);
    draw.AddRectFilled(to_imgui(corner), to_imgui(corner + tag_size(words)), ink_of(faded(colors::ink, 0.86F)),
                       scaled(4));
    draw.AddText(to_imgui(corner + Vec2(scaled(6), scaled(2))), ink_of(glm::mix(color, Color(1), 0.3F)), words.c_str());
}

bool overlap(const Viewport& a, const Viewport& b) {
    return glm::all(glm::lessThan(a.corner, b.corner + b.size)) && glm::all(glm::lessThan(b.corner, a.corner + a.size));
}

/// A place for a label: beside the anchor if there is room, or else a little farther away.
std::optional<Viewport> free_place(Vec2 anchor, Vec2 size, const Viewport& scene, std::span<const Viewport> taken) {
    for (const float gap : {8.0F, 28.0F, 52.0F}) {
        for (const Vec2 side : {Vec2(1, -1), Vec2(1, 1), Vec2(-1, -1), Vec2(-1, 1)}) {
            const Viewport place{anchor + side * scaled(gap) + (side - 1.0F) * 0.5F * size, size};
            if (scene.contains(place.corner) && scene.contains(place.corner + size) &&
                std::ranges::none_of(taken, [&](const Viewport& other) { return overlap(place, other); })) {
                return place;
            }
        }
    }
    return std::nullopt;
}

Font font_for(Board::Lettering lettering) {
    switch (lettering) {
    case Board::Lettering::bold: return Font::bold;
    case Board::Lettering::large: return Font::title;
    case Board::Lettering::huge: return Font::huge;
    case Board::Lettering::code: return Font::code;
    case Board::Lettering::small: break;
    }
    return Font::small;
}

/// Returns the area that they cover. `shrink` scales the type, and they are moved to lie within `bounds`.
Viewport draw_words(ImDrawList& draw, const Board::Words& words, float shrink,
                    const std::optional<Viewport>& bounds = {}) {
    push_font(font_for(words.lettering));
    const Vec2 own_size = size_of(words.text);
    if (words.lettering == Board::Lettering::small) {
        shrink = std::max(shrink, 0.88F);
    }
    shrink = std::clamp(words.max_width / std::max(own_size.x, 1.0F), 0.5F * shrink, shrink);
    const Vec2 size = own_size * shrink;
    Vec2 corner = words.at - size * words.pivot;
    if (bounds) {
        const Vec2 margin(scaled(4), 0);
        corner = glm::max(glm::min(corner, bounds->corner + bounds->size - size - margin), bounds->corner + margin);
    }
    corner = glm::round(corner);
    const auto write = [&](Vec2 at, Color color) {
        draw.AddText(ImGui::GetFont(), ImGui::GetFontSize() * shrink, to_imgui(at), ink_of(color), words.text.c_str());
    };
    if (words.lettering != Board::Lettering::small) {
        const float depth = scaled(words.lettering == Board::Lettering::huge ? 2 : 1);
        for (const Vec2 offset : {Vec2(1, 2), Vec2(-1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
            write(corner + offset * depth, faded(colors::ink, 0.55F * words.color.a));
        }
    }
    write(corner, words.color);
    ImGui::PopFont();
    return {corner, size};
}

void draw_board(const Board& board) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    const ImVec2 low = to_imgui(board.area.corner);
    const ImVec2 high = to_imgui(board.area.corner + board.area.size);
    const float shrink = board.title.empty() ? 1 : std::min(board.scale / context().scale, 1.0F);
    push_font(Font::small);
    draw.PushClipRect(low, high, true);
    if (!board.title.empty()) {
        draw.AddRectFilled(low, high, ink_of(faded(well_color, 0.94F)), scaled(6));
        const float room = std::max(board.area.size.x - 18 * board.scale, 1.0F);
        draw_words(draw,
                   {board.area.corner + Vec2(12, 6) * board.scale, shortened(board.title, room / 0.8F), colors::muted,
                    Vec2(0), Board::Lettering::small, room},
                   shrink);
    }
    for (const Board::Box& box : board.boxes) {
        draw.AddRectFilled(to_imgui(box.low), to_imgui(box.high), ink_of(box.color));
    }
    for (const Board::Line& line : board.lines) {
        if (line.a == line.b) {
            draw.AddCircleFilled(to_imgui(line.a), line.width * board.scale / 2, ink_of(line.color));
        } else {
            draw.AddLine(to_imgui(line.a), to_imgui(line.b), ink_of(line.color), line.width * board.scale);
        }
    }
    for (const Board::Words& words : board.words) {
        draw_words(draw, words, shrink);
    }
    draw.PopClipRect();
    ImGui::PopFont();
}

/// The areas of handles and other knobs, which labels must not cover.
std::vector<Viewport> knob_places(const DrawList& list) {
    constexpr std::size_t most = 200;
    std::vector<Viewport> places;
    for (const Stroke& stroke : list.strokes) {
        if (const std::optional<Vec2> at = stroke.on_top && places.size() < most
                                               ? world_to_window(list.camera, list.picture, stroke.a)
                                               : std::nullopt) {
            const float size = scaled(std::min(stroke.width, 13.0F));
            places.push_back({*at - size / 2, Vec2(size)});
        }
    }
    return places;
}

std::optional<Vec2> visible_anchor(const DrawList& list, const Label& label) {
    const std::optional<Vec2> anchor = world_to_window(list.camera, list.picture, label.anchor);
    return anchor && !label.text.empty() && list.shows(*anchor) ? anchor : std::nullopt;
}

void draw_fixed_labels(ImDrawList& draw, const DrawList& list, std::vector<Viewport>& taken) {
    const float shrink = Board::shrinkage(list.picture, context().scale);
    for (const Label& label : list.labels) {
        if (const std::optional<Vec2> anchor = visible_anchor(list, label); anchor && label.pivot) {
            taken.push_back(draw_words(draw, {*anchor, label.text, label.color, *label.pivot, label.lettering}, shrink,
                                       list.picture));
        }
    }
}

void draw_tagged_labels(ImDrawList& draw, const DrawList& list, std::vector<Viewport>& taken) {
    for (const Label& label : list.labels) {
        const std::optional<Vec2> anchor = visible_anchor(list, label);
        if (!anchor || label.pivot) {
            continue;
        }
        const Vec2 size = tag_size(label.text);
        if (const std::optional<Viewport> place = free_place(*anchor, size, list.picture, taken)) {
            const Vec2 nearest = glm::clamp(*anchor, place->corner, place->corner + size);
            if (glm::distance(nearest, *anchor) > scaled(14)) {
                draw.AddLine(to_imgui(*anchor), to_imgui(nearest), ink_of(faded(label.color, 0.6F)), scaled(1));
            }
            tag(place->corner, label.text, label.color);
            taken.push_back(*place);
        }
    }
}

} // namespace

void scene_text(const DrawList& list, const Viewport& scene) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    draw.PushClipRect(to_imgui(scene.corner), to_imgui(scene.corner + scene.size));
    std::vector<Viewport> taken = knob_places(list);
    for (const Board& board : list.boards) {
        draw_board(board);
        if (!board.title.empty()) {
            taken.push_back(board.area);
        }
    }

    Vec2 next = scene.corner + Vec2(0, list.captions_top) + scaled(12);
    for (const Caption& caption : list.captions) {
        const std::string lines = wrapped(caption.text, scene.size.x - scaled(36));
        tag(next, lines, caption.color);
        taken.push_back({next, tag_size(lines)});
        next.y += taken.back().size.y + scaled(4);
    }
    if (list.inset) {
        tag(list.inset->area.corner + scaled(5), list.inset->title, colors::query);
    }
    draw_fixed_labels(draw, list, taken);
    push_font(list.dusk && !is_small_screen() ? Font::medium : Font::regular);
    draw_tagged_labels(draw, list, taken);
    ImGui::PopFont();
    draw.PopClipRect();
}

} // namespace pg::app::ui
