#include "app/demos/range/gate_view.hpp"

namespace pg::app {
namespace {

constexpr float banner_thickness = 0.1F;

/// In seven segments, on the +Z face of a banner that reaches from y = -1 to 1.
void draw_number(const Sketch& banner, std::size_t number) {
    // The top, then clockwise, then the middle. Bit `i` of a digit's mask lights segment `i`.
    constexpr auto segments = std::to_array<Vec2>({{0, 2}, {1, 1}, {1, -1}, {0, -2}, {-1, -1}, {-1, 1}, {0, 0}});
    constexpr auto masks = std::to_array<unsigned>({0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F});
    constexpr float arm = 0.3F;
    constexpr float stroke = 0.11F;
    const std::string digits = std::to_string(number);
    float x = -0.55F * static_cast<float>(digits.size() - 1);
    for (const char digit : digits) {
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if ((masks[static_cast<std::size_t>(digit - '0')] >> i & 1U) != 0) {
                const Vec2 half = (segments[i].x == 0 ? Vec2(arm, 0) : Vec2(0, arm)) + stroke;
                banner.model(banner.assets().cube,
                             {Vec3(segments[i] * arm + Vec2(x, 0), banner_thickness), no_rotation, Vec3(half, 0.05F)},
                             Style::glow, colors::ink);
            }
        }
        x += 1.1F;
    }
}

void draw_chequers(const Sketch& banner, float half_width) {
    const int columns = std::max(static_cast<int>(2 * half_width), 2);
    const float half = half_width / static_cast<float>(columns);
    for (int column = 0; column < columns; ++column) {
        const Vec3 middle(half * static_cast<float>(2 * column + 1 - columns), column % 2 == 0 ? 0.5F : -0.5F, 0);
        banner.model(banner.assets().cube, {middle, no_rotation, {half, 0.5F, 1.5F * banner_thickness}}, Style::glow,
                     colors::ink);
    }
}

} // namespace

void draw_gate_posts(const Sketch& sketch, const Gate& gate, Color color, float scale) {
    const Assets& assets = sketch.assets();
    const Sketch local = sketch.in({gate.foot, gate.opening().rotation});
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 foot(side * gate.half_width, 0, 0);
        local.model(assets.gate_post, {foot, no_rotation, {scale, gate.height, scale}}, Style::actor, color);
        local.model(assets.pennant, {foot + world_up * gate.height, no_rotation, Vec3(scale)}, Style::plain, color);
    }
}

void draw_gate_banner(const Sketch& sketch, const Gate& gate, std::optional<std::size_t> number, Color color) {
    const float half_height = 0.1F * gate.height;
    const Sketch banner =
        sketch.in({gate.foot + world_up * (gate.height - half_height), gate.opening().rotation, Vec3(half_height)});
    const float half_width = gate.half_width / half_height;
    banner.model(sketch.assets().cube, {Vec3(0), no_rotation, {half_width, 1, banner_thickness}}, Style::glow,
                 number ? color : Color(1));
    if (number) {
        draw_number(banner, *number);
    } else {
        draw_chequers(banner, half_width);
    }
}

} // namespace pg::app
