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

/// Beside the anchor if there is room, or else a little way off.
std::optional<Viewport> free_place(Vec2 anchor, Vec2 size, const Viewport& scene, std::span<const Viewport> taken) {
    for (const float gap : {7.0F, 30.0F}) {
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

} // namespace

void scene_text(const DrawList& list, const Viewport& scene) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    draw.PushClipRect(to_imgui(scene.corner), to_imgui(scene.corner + scene.size));
    std::vector<Viewport> taken;

    Vec2 next = scene.corner + scaled(12);
    for (const Caption& caption : list.captions) {
        tag(next, caption.text, caption.color);
        taken.push_back({next, tag_size(caption.text)});
        next.y += taken.back().size.y + scaled(4);
    }
    if (list.inset) {
        const Viewport inset = taken.emplace_back(Inset::within(scene));
        draw.AddRect(to_imgui(inset.corner), to_imgui(inset.corner + inset.size), ink_of(colors::ink), 0, 0, scaled(3));
        tag(inset.corner + scaled(5), list.inset->title, colors::query);
    }
    for (const Label& label : list.labels) {
        const std::optional<Vec2> anchor = world_to_window(list.camera, scene, label.anchor);
        if (!anchor || !scene.contains(*anchor)) {
            continue;
        }
        const Vec2 size = tag_size(label.text);
        if (const std::optional<Viewport> place = free_place(*anchor, size, scene, taken)) {
            const Vec2 nearest = glm::clamp(*anchor, place->corner, place->corner + size);
            if (glm::distance(nearest, *anchor) > scaled(14)) {
                draw.AddLine(to_imgui(*anchor), to_imgui(nearest), ink_of(colors::ink), scaled(2));
            }
            tag(place->corner, label.text, label.color);
            taken.push_back(*place);
        }
    }
    draw.PopClipRect();
}

} // namespace pg::app::ui
