// Each demo's screenshot must show its subject. The same frame is rendered here with and without the subject, which
// tells which pixels it covers and how they should look, so there are no stored images to keep up to date.

#include "app/platform/system/folders.hpp"
#include "app/platform/window/window.hpp"
#include "app/render/renderer.hpp"
#include "app/text/format.hpp"
#include "engine/io/png.hpp"
#include "tests/app/fixture.hpp"
#include "tests/window/real_window.hpp"

namespace pg::test {
namespace {

constexpr glm::ivec2 picture_size{1120, 600};
/// Grey levels have 16 bits.
constexpr int clear_difference = 0x1400;
constexpr int same_shade = 0x0800;

GreyImage grey_picture(const std::string& png) {
    std::istringstream stream(png);
    return must(read_grey_png(stream, "the picture", 1, 2000));
}

/// The frame without what the demo has added: only the sky and the level are left.
DrawList backdrop_of(DrawList list) {
    std::erase_if(list.batches, [&](const Batch& batch) {
        const bool is_landscape =
            batch.style == Style::plain || batch.style == Style::decal || batch.style == Style::water;
        return !batch.greyed && batch.style != Style::scenery && (list.dusk || !is_landscape);
    });
    list.strokes.clear();
    list.fills.clear();
    list.inset.reset();
    if (list.tiles != nullptr) {
        constexpr std::uint64_t unused_version = std::numeric_limits<std::uint64_t>::max();
        static const TilePicture blank{1, 1, false, {PackedColor(0)}, {PackedColor(0)}, unused_version, unused_version};
        list.tiles = &blank;
    }
    return list;
}

/// The frame without the handles, the floor grid and the inset, which must not pass for a subject.
DrawList without_furniture(DrawList list) {
    std::erase_if(list.strokes, [](const Stroke& stroke) {
        const auto has = [&](Color color) { return Vec3(stroke.color) == Vec3(color); };
        return std::ranges::any_of(
            std::array{colors::handle, colors::muted, colors::x_axis, colors::y_axis, colors::z_axis}, has);
    });
    list.inset.reset();
    return list;
}

/// The pixels that a demo's subject should cover, and their shades.
class ExpectedSubject {
public:
    ExpectedSubject(const GreyImage& with, const GreyImage& without) {
        for (std::size_t i = 0; i < with.levels.size(); ++i) {
            if (std::abs(with.levels[i] - without.levels[i]) > clear_difference) {
                pixels_.emplace_back(i, with.levels[i]);
            }
        }
    }

    /// Labels and charts are drawn over the scene, so a part of the subject may be covered.
    [[nodiscard]] testing::AssertionResult is_in(const GreyImage& picture) const {
        constexpr std::size_t min_pixels = 2000;
        const auto shown = static_cast<std::size_t>(std::ranges::count_if(pixels_, [&](const auto& pixel) {
            return std::abs(picture.levels.at(pixel.first) - pixel.second) <= same_shade;
        }));
        return testing::AssertionResult(shown >= min_pixels && 2 * shown > pixels_.size())
               << shown << " of the subject's " << pixels_.size() << " pixels are in the picture";
    }

private:
    std::vector<std::pair<std::size_t, int>> pixels_;
};

class DemoPicture : public RealWindow, public testing::WithParamInterface<std::string_view> {};

TEST_P(DemoPicture, ShowsTheSubject) {
    const Json drawn =
        report_after({"--demo", std::string(GetParam()), "--size", fmt::format("{}x{}", picture_size.x, picture_size.y),
                      "--quality", "low", "--screenshot", to_text(scratch / "shot.png")});
    EXPECT_EQ(drawn["gl_errors"], 0);
    const GreyImage screenshot = grey_picture(read_file(scratch / "shot.png"));
    const auto [left, top, width, height] = drawn["layout"]["scene"].get<std::array<float, 4>>();
    const Viewport scene{{left, top}, {width, height}};

    const Window context(picture_size, false);
    Renderer renderer(Window::gl_function, data_folder().value() / "shaders", Quality::low);
    const auto render = [&](const DrawList& list) {
        renderer.draw(list, {picture_size});
        return grey_picture(must(png_bytes(renderer.read_pixels().rgb, picture_size.x)));
    };
    DemoRunner runner(assets(), island());
    runner.widens_narrow_view = !drawn["layout"]["sheet"].is_null();
    open_demo(runner, GetParam());
    for (int frame = 1; frame < drawn["frames"]; ++frame) {
        runner.frame({}, step_seconds, scene);
    }
    const DrawList list = runner.frame({}, step_seconds, scene);
    const GreyImage backdrop = render(backdrop_of(list));
    const ExpectedSubject subject(render(without_furniture(list)), backdrop);
    EXPECT_TRUE(subject.is_in(screenshot));

    // The check can fail.
    EXPECT_FALSE(subject.is_in(backdrop)) << "the program draws only the backdrop";
    GreyImage gradient = screenshot;
    for (std::size_t i = 0; i < gradient.levels.size(); ++i) {
        gradient.levels[i] = static_cast<std::uint16_t>(0xFFFF * i / gradient.levels.size());
    }
    EXPECT_FALSE(subject.is_in(gradient)) << "the program draws a gradient";
    EXPECT_FALSE(ExpectedSubject(backdrop, backdrop).is_in(backdrop)) << "the demo has no subject";
}

TEST_P(DemoPicture, RaisesNoErrorAtHighQualityInASmallOrEmptyView) {
    for (const char* size : {"640x240", "1x1"}) {
        EXPECT_EQ(report_after({"--demo", std::string(GetParam()), "--size", size, "--quality", "high"})["gl_errors"],
                  0)
            << size;
    }
}

TEST_F(RealWindow, TheSunLightsAFloorExceptBehindWhatStandsOnIt) {
    const Window context(picture_size, false);
    Renderer renderer(Window::gl_function, data_folder().value() / "shaders", Quality::low);
    DrawList list{.camera = {.position = {0, 20, 0}, .rotation = glm::angleAxis(-pi / 2, world_right)},
                  .picture = {Vec2(0), picture_size},
                  .world_bounds = {Vec3(-10), Vec3(10)}};
    const Sketch sketch(list, assets());
    sketch.model(assets().cube, {{0, -1, 0}, no_rotation, {10, 1, 10}}, Style::scenery, rgb(0x808080));
    sketch.model(assets().cube, {{0, 3, 0}});
    renderer.draw(list, {picture_size});
    const GreyImage picture = grey_picture(must(png_bytes(renderer.read_pixels().rgb, picture_size.x)));
    const auto shade_at = [&](Vec3 point) {
        const glm::uvec2 pixel = must(world_to_window(list.camera, list.picture, point));
        return picture.levels.at(std::size_t{pixel.y} * picture.width + pixel.x);
    };
    // The sun is towards (-0.58, 0.67, 0.46), so the centre of the cube's shadow is here.
    const Vec3 shadow(2.6F, 0, -2.1F);
    EXPECT_LT(shade_at(shadow) + clear_difference, shade_at(-shadow));
}

INSTANTIATE_TEST_SUITE_P(Catalog, DemoPicture, testing::ValuesIn(demo_names()),
                         [](const auto& demo) { return std::string(demo.param); });

} // namespace
} // namespace pg::test
