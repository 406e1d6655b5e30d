#include "app/world/island_markings.hpp"

#include "app/world/island_terrain.hpp"

namespace pg::app::island {
namespace {

constexpr Color white_paint = rgb(0xF2EEE4);
constexpr Color black_paint = rgb(0x3A3D46);
constexpr Color orange_paint = rgb(0xF08A32);

/// The corners run clockwise as seen from above.
void add_painted_quad(Model& model, const std::array<Vec3, 4>& corners, Color color) {
    const auto first = static_cast<std::uint32_t>(model.mesh.vertices.size());
    model.colors.push_back({model.mesh.triangle_count(), Vec3(color)});
    model.mesh.vertices.insert(model.mesh.vertices.end(), corners.begin(), corners.end());
    model.mesh.triangles.push_back({first, first + 2, first + 1});
    model.mesh.triangles.push_back({first, first + 3, first + 2});
}

/// Calls `add` with the corners, as (x, z), and the colour of each square. `low` is the corner of the first.
void chequer(Vec2 low, glm::ivec2 squares, float side, auto add) {
    for (int row = 0; row < squares.y; ++row) {
        for (int column = 0; column < squares.x; ++column) {
            const Vec2 at = low + Vec2(column, row) * side;
            add({at, at + Vec2(side, 0), at + side, at + Vec2(0, side)},
                (row + column) % 2 == 0 ? white_paint : black_paint);
        }
    }
}

void paint_pad(Model& model) {
    const auto add = [&](std::array<Vec2, 4> corners, Color color) {
        std::array<Vec3, 4> placed{};
        std::ranges::transform(corners, placed.begin(), [](Vec2 at) {
            return Vec3(exhibit.x + at.x, level_ground + plaza_height + 0.025F, exhibit.y + at.y);
        });
        add_painted_quad(model, placed, color);
    };
    constexpr int kerbstones = 32;
    for (int stone = 0; stone < kerbstones; ++stone) {
        const auto outwards = [](int step) {
            const float angle = 2 * pi * static_cast<float>(step) / kerbstones;
            return Vec2(std::cos(angle), std::sin(angle));
        };
        const Vec2 from = outwards(stone);
        const Vec2 to = outwards(stone + 1);
        add({from * 11.6F, from * 12.8F, to * 12.8F, to * 11.6F}, stone % 2 == 0 ? white_paint : orange_paint);
    }
    // A line to start from, and arrows that point towards the range.
    chequer({-5.4F, -6}, {2, 10}, 1.2F, add);
    for (const float x : {0.0F, 3.5F}) {
        add({{{x, -3}, {x + 1.4F, -3}, {x + 4, 0}, {x + 2.6F, 0}}}, orange_paint);
        add({{{x + 2.6F, 0}, {x + 4, 0}, {x + 1.4F, 3}, {x, 3}}}, orange_paint);
    }
}

} // namespace

SharedVisual make_markings(const MeshTree& terrain) {
    Model model;
    paint_pad(model);
    chequer(start + Vec2(-1.7F, -4.2F), {8, 2}, 0.58F, [&](std::array<Vec2, 4> corners, Color color) {
        std::array<Vec3, 4> placed{};
        std::ranges::transform(corners, placed.begin(),
                               [&](Vec2 at) { return ground_at(terrain, at).point + world_up * 0.05F; });
        add_painted_quad(model, placed, color);
    });
    return make_visual(std::move(model), [](const Triangle& /*triangle*/) { return white_paint; }, true);
}

} // namespace pg::app::island
