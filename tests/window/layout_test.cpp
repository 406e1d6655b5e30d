#include "app/main_window/sheet.hpp"
#include "app/main_window/window_layout.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace pg::test {
namespace {

using app::Front;
using app::LayoutRequest;
using app::WindowLayout;

std::array<float, 4> numbers_of(const Viewport& area) {
    return {area.corner.x, area.corner.y, area.size.x, area.size.y};
}

testing::AssertionResult keeps_the_rule(const LayoutRequest& request) {
    const WindowLayout layout = app::divide_window(request);
    const auto fail = [&](std::string_view why) {
        return testing::AssertionFailure()
               << fmt::format("{} at {}x{} and a scale of {}, with rows of {} and an opening of {}", why,
                              request.window.x, request.window.y, request.scale, request.row_height, request.opening);
    };
    if (2 * layout.scene.size.x * layout.scene.size.y < request.window.x * request.window.y) {
        return fail("the scene has less than half");
    }
    if (request.opening == 1 && (layout.panel.size.x < 280 || layout.panel.size.y < 80)) {
        return fail("the panel is too small to use");
    }
    std::vector parts{layout.scene, layout.list, layout.panel, layout.sentence, layout.transport, layout.bar};
    std::erase_if(parts, [](const Viewport& part) { return !app::is_shown(part); });
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Vec2 end = parts[i].corner + parts[i].size;
        if (glm::any(glm::lessThan(parts[i].corner, Vec2(0))) || glm::any(glm::greaterThan(end, request.window))) {
            return fail("a part is outside the window");
        }
        for (std::size_t j = 0; j < i; ++j) {
            const Vec2 low = glm::max(parts[i].corner, parts[j].corner);
            if (app::is_shown({low, glm::min(end, parts[j].corner + parts[j].size) - low})) {
                return fail("two parts overlap");
            }
        }
    }
    return testing::AssertionSuccess();
}

/// With a mouse and with fingers, in the sandbox and on both kinds of card, with the sheet closed and open.
testing::AssertionResult keeps_the_rule_at(Vec2 window, float scale = 1) {
    for (const float row_height : {21.0F, 45.0F}) {
        for (const auto& [front, has_transport] :
             {std::pair(Front::sandbox, true), {Front::lesson, true}, {Front::lesson, false}}) {
            for (const float opening : {0.0F, 1.0F}) {
                if (auto result = keeps_the_rule({.window = window,
                                                  .scale = scale,
                                                  .row_height = std::round(row_height * scale),
                                                  .front = front,
                                                  .opening = opening,
                                                  .has_transport = has_transport});
                    !result) {
                    return result;
                }
            }
        }
    }
    return testing::AssertionSuccess();
}

TEST(WindowDivision, AtEverySizeTheSceneHasHalfAndNothingOverlaps) {
    for (int width = 360; width <= 2560; width += 5) {
        for (int height = 360; height <= 1440; height += 5) {
            const Vec2 window(width, height);
            for (const float desktop_scale : {1.0F, 1.25F, 1.5F, 2.0F}) {
                ASSERT_TRUE(keeps_the_rule_at(window, app::scale_for(window, desktop_scale, false)));
            }
            const float scale = app::scale_for(window, 1, true);
            ASSERT_TRUE(keeps_the_rule({window, scale, std::round(21 * scale), Front::lesson, true}));
        }
    }
}

TEST(WindowDivision, WithAMouseEveryWindowOfADesktopsSizeIsDocked) {
    for (int width = 1280; width <= 2560; width += 5) {
        for (int height = 720; height <= 1440; height += 5) {
            const Vec2 window(width, height);
            for (const auto& [desktop_scale, is_projected] : {std::pair(1.0F, false), {2.0F, false}, {1.0F, true}}) {
                const float scale = app::scale_for(window, desktop_scale, is_projected);
                ASSERT_FALSE(app::divide_window({window, scale, std::round(21 * scale), Front::lesson, is_projected})
                                 .has_sheet())
                    << width << "x" << height << " at " << scale;
            }
        }
    }
    EXPECT_EQ(app::scale_for({1920, 1010}, 1.5F, false), 1.5F);
    EXPECT_EQ(app::scale_for({2560, 1440}, 2, false), 2);
}

TEST(WindowDivision, PhonesAndTabletsShowTheSentenceAndTheTransportWithTheCard) {
    for (const Vec2 upright : {Vec2(360, 640), Vec2(390, 844), Vec2(820, 1180)}) {
        for (const Vec2 window : {upright, Vec2(upright.y, upright.x)}) {
            EXPECT_TRUE(keeps_the_rule_at(window));
            const WindowLayout layout =
                app::divide_window({.window = window, .row_height = 45, .front = Front::lesson});
            EXPECT_TRUE(layout.has_sheet());
            EXPECT_GE(layout.sentence.size.y, 50) << window.x;
            EXPECT_GE(layout.transport.size.y, 45) << window.x;
            EXPECT_GE(layout.panel.size.y, 140) << window.x;
        }
    }
}

TEST(WindowDivision, DockedPanelsNarrowOnlyAsFarAsTheSceneNeeds) {
    const auto scene = [](const LayoutRequest& request) { return numbers_of(app::divide_window(request).scene); };
    EXPECT_EQ(scene({.window = {1280, 720}}), (std::array<float, 4>{156, 21, 783, 589}));
    EXPECT_EQ(scene({.window = {1920, 1080}}), (std::array<float, 4>{180, 21, 1364, 949}));
    EXPECT_EQ(scene({.window = {1280, 720}, .front = Front::lesson}), (std::array<float, 4>{0, 21, 858, 589}));
    EXPECT_EQ(scene({.window = {1920, 1080}, .front = Front::lesson}), (std::array<float, 4>{180, 21, 1260, 949}));
    EXPECT_EQ(app::divide_window({.window = {1280, 720}, .front = Front::gallery}).list.size.x, 156);
}

TEST(WindowDivision, AChosenPanelWidthIsKept) {
    for (const float width : {280.0F, 375.0F, 600.0F}) {
        EXPECT_EQ(app::divide_window({.window = {1280, 720}, .panel_width = width}).panel.size.x, width);
    }
}

TEST(WindowDivision, ALargeTabletIsDockedAndKeepsItsListWideEnoughForFingers) {
    EXPECT_TRUE(keeps_the_rule_at({1366, 1024}));
    EXPECT_TRUE(keeps_the_rule_at({1024, 1366}));
    EXPECT_EQ(app::divide_window({.window = {1366, 1024}, .row_height = 45}).list.size.x, 180);
}

TEST(WindowDivision, AFullSheetSlidesOverTheSceneAndKeepsTheSentence) {
    const WindowLayout open = app::divide_window({.window = {390, 844}, .row_height = 45});
    const WindowLayout full = app::divide_window({.window = {390, 844}, .row_height = 45, .opening = 2});
    EXPECT_EQ(numbers_of(full.scene), numbers_of(open.scene));
    EXPECT_EQ(full.sentence.corner.y, 0);
    EXPECT_EQ(full.panel.size.y, open.panel.size.y + open.scene.size.y);
}

TEST(WindowDivision, TheSheetEasesToItsDetentAndStopsThere) {
    app::Sheet sheet;
    sheet.toggle(app::Sheet::Page::panel);
    sheet.slide(1.0F / 60);
    EXPECT_GT(sheet.opening(), 0.5F);
    EXPECT_LT(sheet.opening(), 1);
    sheet.slide(0.5F);
    EXPECT_EQ(sheet.opening(), 0);
}

} // namespace
} // namespace pg::test
