#include "app/platform/system/folders.hpp"
#include "app/platform/window/window.hpp"
#include "app/render/renderer.hpp"
#include "tests/app/fixture.hpp"
#include "tests/window/real_window.hpp"

namespace pg::test {
namespace {

/// A draw list as the renderer draws it.
class Rendering {
public:
    static constexpr glm::ivec2 size{640, 480};

    /// It looks straight down.
    static DrawList from_above(Vec3 eye) {
        return {.camera = {.position = eye, .rotation = glm::angleAxis(-pi / 2, world_right)},
                .picture = {Vec2(0), size},
                .world_bounds = {Vec3(-20), Vec3(20)}};
    }

    Rendering(const DrawList& list, Quality quality) : camera_(list.camera) {
        const Window context(size, false);
        Renderer renderer(Window::gl_function, data_folder().value() / "shaders", quality);
        renderer.draw(list, {size});
        image_ = renderer.read_pixels();
        EXPECT_EQ(Renderer::take_errors(), 0);
    }

    [[nodiscard]] Vec3 at(Vec3 point, glm::ivec2 offset = {}) const {
        const glm::ivec2 pixel = glm::ivec2(must(world_to_window(camera_, {Vec2(0), size}, point))) + offset;
        const std::size_t first = 3 * static_cast<std::size_t>(pixel.y * size.x + pixel.x);
        return {image_.rgb.at(first), image_.rgb.at(first + 1), image_.rgb.at(first + 2)};
    }

private:
    Camera camera_;
    Image image_;
};

bool is_mostly(Vec3 color, int channel) {
    return color[channel] > 3 * (color[(channel + 1) % 3] + color[(channel + 2) % 3]);
}

TEST_F(RealWindow, ATextureIsDrawnUprightAndItsCutOutLetsTheSunThrough) {
    const Level level = must(open_level(fixtures / "exports/board.glb", {}, 1, nullptr, {}, Detail::art));
    DrawList list = Rendering::from_above({1.5F, 9, -1});
    const Sketch sketch(list, assets());
    Scenery(level).draw(sketch, 1000);
    sketch.model(assets().cube, {{0, -4, 0}, no_rotation, {19, 1, 19}}, Style::scenery, rgb(0x808080));
    for (const Quality quality : {Quality::low, Quality::high}) {
        const Rendering picture(list, quality);
        for (const float right : {1.0F, -1.0F}) {
            EXPECT_TRUE(is_mostly(picture.at({0.5F * right, 0, -1.5F}), 0));
            EXPECT_TRUE(is_mostly(picture.at({1.5F * right, 0, -1.5F}), 1));
            EXPECT_TRUE(is_mostly(picture.at({0.5F * right, 0, -0.5F}), 2));
        }
        const Vec3 floor = picture.at({1.5F, -3, 2});
        EXPECT_TRUE(near(picture.at({1.5F, 0, -0.5F}), floor, 4));
        EXPECT_TRUE(is_mostly(picture.at({3.1F, 0, -0.1F}), 0));
        EXPECT_TRUE(is_mostly(picture.at({4.8F, 0, -0.1F}), 1));
        // The sun is towards (-0.58, 0.67, 0.46), so it moves a shadow this far on its way down to the floor.
        const Vec3 cast(2.6F, -3, -2.07F);
        EXPECT_LT(picture.at(Vec3(0.5F, 0, -0.5F) + cast).r, floor.r - 30);
        EXPECT_TRUE(near(picture.at(Vec3(1.5F, 0, -0.5F) + cast), floor, 6));
    }
}

TEST_F(RealWindow, ContactShadingDarkensACreaseWithoutStipple) {
    DrawList list = Rendering::from_above({2, 6, 0});
    const Sketch sketch(list, assets());
    sketch.model(assets().cube, {{0, -1, 0}, no_rotation, {19, 1, 19}}, Style::plain, rgb(0xA0A0A0));
    sketch.model(assets().cube, {{-1, 0, 0}, no_rotation, {1, 2, 19}}, Style::plain);
    const Rendering picture(list, Quality::high);
    const Vec3 crease(0.06F, 0, 0);
    EXPECT_LT(picture.at(crease).r, picture.at({3, 0, 0}).r - 10);
    for (int y = -20; y < 20; ++y) {
        EXPECT_NEAR(picture.at(crease, {0, y}).r, picture.at(crease, {0, y + 1}).r, 1) << y;
    }
}

} // namespace
} // namespace pg::test
