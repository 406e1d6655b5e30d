#include "app/ui/touch_overlay.hpp"

#include "app/ui/widgets.hpp"

namespace pg::app::ui {
namespace {

void draw_disc(ImDrawList& draw, const Disc& disc, Color fill) {
    draw.AddCircleFilled(to_imgui(disc.center), disc.radius, ink_of(fill));
    draw.AddCircle(to_imgui(disc.center), disc.radius, ink_of(faded(Color(1), 0.55F)), 0, scaled(1.5F));
}

void draw_stick(ImDrawList& draw, const Disc& base, std::optional<Vec2> tilt) {
    draw_disc(draw, base, faded(colors::ink, 0.35F));
    for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
        const auto at = [&](float along, float aside) {
            return to_imgui(base.center + (way * along + Vec2(-way.y, way.x) * aside) * base.radius);
        };
        polyline(draw, std::array{at(0.7F, -0.12F), at(0.82F, 0), at(0.7F, 0.12F)}, faded(Color(1), 0.7F), 2);
    }
    draw_disc(draw, {base.center + tilt.value_or(Vec2(0)) * 0.6F * base.radius, 0.42F * base.radius},
              tilt ? faded(accent_color, 0.9F) : faded(Color(1), 0.4F));
}

} // namespace

void touch_overlay(const Touchscreen& touchscreen, const TouchSurface& surface) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    if (surface.controls.stick != TouchControls::Stick::none) {
        draw_stick(draw, stick_place(surface.picture, surface.scale), touchscreen.stick_tilt());
    }
    push_font(Font::small);
    for (std::size_t i = 0; i < surface.controls.buttons.size(); ++i) {
        const TouchButton& button = surface.controls.buttons[i];
        const Disc place = button_place(i, surface.picture, surface.scale);
        draw_disc(draw, place, touchscreen.holds(button.key) ? faded(accent_color, 0.8F) : faded(colors::ink, 0.55F));
        draw.AddText(to_imgui(glm::round(place.center - size_of(button.label) / 2.0F)), ink_of(Color(1)),
                     std::string(button.label).c_str());
    }
    ImGui::PopFont();
}

} // namespace pg::app::ui
