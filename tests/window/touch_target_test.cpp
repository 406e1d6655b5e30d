// Measures what a finger can press by asking Dear ImGui what is under each point, so that no widget is left out.

#include "app/main_window/main_window.hpp"
#include "app/platform/system/folders.hpp"
#include "app/render/renderer.hpp"
#include "app/ui/gui.hpp"
#include "tests/app/fixture.hpp"
#include "tests/window/real_window.hpp"

#include <imgui_internal.h>

namespace pg::test {
namespace {

class TargetGauge {
public:
    TargetGauge(glm::ivec2 size, bool is_touch) : size_(size), is_touch_(is_touch), window_(size, false) {}

    /// The hit area of every target that is wholly in view, with all folds opened.
    std::vector<Viewport> measure() {
        classroom.frame({}, step_seconds, {Vec2(0), size_});
        settle();
        const bool is_scene_bare =
            main_window.sheet().opening() < 2 && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        std::vector<Viewport> found{is_scene_bare ? main_window.scene_area() : WindowLayout::hidden};
        std::vector<Viewport> targets;
        // No widget is lower than a row of text, or narrower than a tick box.
        for (glm::ivec2 at(0, 7); at.y < size_.y; at.y += 15) {
            for (at.x = 16; at.x < size_.x; at.x += 21) {
                const bool is_known =
                    std::ranges::any_of(found, [&](const Viewport& area) { return area.contains(at); });
                if (const ImGuiID item = is_known ? 0 : item_at(at); item != 0) {
                    ImGuiWindow& window = *ImGui::GetCurrentContext()->HoveredWindow;
                    found.push_back(area_of(item, at));
                    if (!window.ScrollbarY ||
                        found.back().corner.y + found.back().size.y < window.InnerClipRect.Max.y) {
                        targets.push_back(found.back());
                    }
                    window.StateStorage.SetInt(item, 1); // If it is a fold, this opens it.
                }
            }
        }
        return targets;
    }

    /// The hit area of the target that is at a point.
    Viewport target_at(glm::ivec2 at) {
        const ImGuiID item = item_at(at);
        return item != 0 ? area_of(item, at) : WindowLayout::hidden;
    }

    /// A window that has just appeared takes a frame to find its size.
    void settle() {
        for (int frame = 0; frame < 3; ++frame) {
            draw({.cursor = Vec2(-1), .is_touch = true});
        }
    }

    void tap(Vec2 point) {
        for (const Button left : {Button{}, Button{.held = true}, Button{}, Button{}}) {
            draw({.cursor = point, .left = left, .is_touch = true});
        }
    }

    DemoRunner runner{assets(), island()};
    Classroom classroom{runner};
    OpenFiles files{runner};
    Preferences preferences;

private:
    void draw(const Input& input) {
        gui_.begin_frame(input, 1, 1, is_touch_);
        main_window.lay_out(size_, input, 1);
        main_window.draw(input, {});
        ImGui::EndFrame();
    }

    /// A scroll bar does not count, since a swipe anywhere scrolls.
    ImGuiID item_at(glm::ivec2 point) {
        draw({.cursor = point, .is_touch = true});
        const ImGuiContext& imgui = *ImGui::GetCurrentContext();
        const bool is_scroll_bar = imgui.HoveredWindow != nullptr &&
                                   imgui.HoveredId == ImGui::GetWindowScrollbarID(imgui.HoveredWindow, ImGuiAxis_Y);
        return is_scroll_bar ? 0 : imgui.HoveredId;
    }

    Viewport area_of(ImGuiID item, glm::ivec2 at) {
        const glm::ivec2 low(edge(item, at, {-1, 0}).x, edge(item, at, {0, -1}).y);
        return {low, glm::ivec2(edge(item, at, {1, 0}).x, edge(item, at, {0, 1}).y) + 1 - low};
    }

    /// The last point of the item, going one way from a point inside it.
    glm::ivec2 edge(ImGuiID item, glm::ivec2 inside, glm::ivec2 way) {
        for (int stride = 512; stride > 0; stride /= 2) {
            if (item_at(inside + way * stride) == item) {
                inside += way * stride;
            }
        }
        return inside;
    }

    glm::ivec2 size_;
    bool is_touch_;
    Window window_;
    Renderer renderer_{Window::gl_function, data_folder().value() / "shaders", Quality::low};
    Gui gui_{window_, data_folder().value() / "fonts", Renderer::glsl_version()};

public:
    MainWindow main_window{classroom, files, preferences, data_folder().value()};
};

testing::AssertionResult fit_a_finger(const std::vector<Viewport>& targets, std::size_t at_least) {
    for (const auto& [corner, size] : targets) {
        if (size.x < 44 || size.y < 44) {
            return testing::AssertionFailure()
                   << fmt::format("the target at {}, {} is {} by {}", corner.x, corner.y, size.x, size.y);
        }
    }
    return testing::AssertionResult(targets.size() >= at_least) << "only " << targets.size() << " targets were found";
}

/// As narrow as the narrowest phone, and tall enough to show most of a panel at once.
constexpr glm::ivec2 tall_phone{360, 1200};

void open_page(TargetGauge& gauge, const char* button) {
    gauge.settle();
    gauge.tap(gauge.main_window.places().sheet.at(button));
}

TEST_F(RealWindow, EveryDemosPanelFitsAFingerOnAPhone) {
    TargetGauge gauge(tall_phone, true);
    open_page(gauge, "expand");
    for (const std::string_view demo : demo_names()) {
        open_demo(gauge.runner, demo);
        EXPECT_TRUE(fit_a_finger(gauge.measure(), 11)) << demo;
    }
}

TEST_F(RealWindow, CardsMenusAndTheGalleryFitAFingerOnAPhone) {
    TargetGauge gauge(tall_phone, true);
    open_page(gauge, "expand");
    for (const char* page : {"demos", "menu"}) {
        open_page(gauge, page);
        EXPECT_TRUE(fit_a_finger(gauge.measure(), 15)) << page;
    }
    gauge.classroom.show_gallery();
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 10));
    const Lesson& lesson = *lesson_for("sweep");
    for (std::size_t card = 0; card < lesson.cards.size(); ++card) {
        gauge.classroom.open(lesson, card);
        EXPECT_TRUE(fit_a_finger(gauge.measure(), 5)) << card;
    }
}

TEST_F(RealWindow, OnAPhoneTheResponseToAnAnswerScrollsIntoView) {
    TargetGauge gauge({390, 844}, true);
    gauge.classroom.open(*lesson_for("aiming"), 4);
    gauge.classroom.frame({}, step_seconds, {Vec2(0), {390, 422}});
    gauge.settle();
    const Vec2 answer = gauge.main_window.places().lesson.at("answer_1");
    gauge.tap(answer);
    gauge.settle();
    ASSERT_TRUE(gauge.classroom.lesson()->response());
    EXPECT_LT(gauge.main_window.places().lesson.at("answer_1").y, answer.y);
}

TEST_F(RealWindow, ALevelsTabsAndADropDownFitAFingerOnAPhone) {
    TargetGauge gauge(tall_phone, true);
    open_page(gauge, "expand");
    open_demo(gauge.runner, "search");
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 11));
    gauge.tap(gauge.main_window.places().controls.at("algorithm") + Vec2(100, 0));
    ASSERT_TRUE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 4));
    gauge.tap({5, 5});

    ASSERT_TRUE(gauge.files.open_now(fixtures / "exports/hall.glb"));
    gauge.files.notices.dismiss();
    const float tabs = gauge.main_window.layout().panel.corner.y + 30;
    for (const float across : {180.0F, 300.0F}) {
        std::ignore = gauge.measure();
        gauge.tap({across, tabs});
        EXPECT_TRUE(fit_a_finger(gauge.measure(), 12)) << across;
    }
}

TEST_F(RealWindow, DockedPanelsFitAFingerOnALargeTablet) {
    TargetGauge gauge({1366, 1024}, true);
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 30));
    gauge.classroom.open(*lesson_for("sweep"), 5);
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 14)); // The list has no room beside the card.
    gauge.tap({136, 22});
    ASSERT_TRUE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) << "the File menu";
    EXPECT_TRUE(fit_a_finger(gauge.measure(), 8));
}

TEST_F(RealWindow, TheRangesButtonsFitAFingerAndEachBreakerLeadsToItsLesson) {
    TargetGauge gauge({360, 640}, true);
    const auto press = [&](const std::string& key) {
        gauge.settle();
        const std::map<std::string, Vec2> buttons = gauge.main_window.places().notices;
        std::vector<Viewport> targets;
        targets.reserve(buttons.size());
        for (const auto& [name, middle] : buttons) {
            targets.push_back(gauge.target_at(middle));
        }
        EXPECT_TRUE(fit_a_finger(targets, 4)) << key;
        gauge.tap(buttons.at(key));
        gauge.classroom.frame({}, step_seconds, {Vec2(0), {360, 640}});
    };
    for (const Breaker& breaker : breakers) {
        SCOPED_TRACE(breaker.key);
        gauge.classroom.show_sandbox();
        open_demo(gauge.runner, "range");
        gauge.runner.options.full_window = true;
        press("break_it");
        press(breaker.key);
        EXPECT_TRUE(gauge.runner.game().broken.*breaker.flag);
        press("toggle_breaker");
        EXPECT_FALSE(gauge.runner.game().broken.any());
        press("breaker_lesson");
        ASSERT_NE(gauge.classroom.lesson(), nullptr);
        EXPECT_EQ(gauge.classroom.lesson()->lesson().demo, breaker.lesson);
    }
}

TEST_F(RealWindow, TheGaugeFindsTheMousesTargetsTooSmallForAFinger) {
    TargetGauge gauge({360, 640}, false);
    EXPECT_FALSE(fit_a_finger(gauge.measure(), 0));
}

} // namespace
} // namespace pg::test
