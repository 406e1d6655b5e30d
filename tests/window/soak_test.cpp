#include "app/main_window/application.hpp"
#include "app/platform/system/folders.hpp"
#include "engine/io/text.hpp"
#include "tests/app/fixture.hpp"
#include "tests/support/finite.hpp"
#include "tests/support/process.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>
#include <malloc.h>

#include <iostream>
#include <set>

// The whole program in a real window, under seeded random input. PG_SOAK_FRAMES and PG_SOAK_SEED choose the run.

namespace pg::test {
namespace {

std::uint32_t from_environment(const char* name, std::uint32_t fallback) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<std::uint32_t>(must(parse_integer(text))) : fallback;
}

/// Calls the window's own callback for some kind of event, as GLFW would.
void send(auto set_callback, auto... arguments) {
    GLFWwindow* const window = glfwGetCurrentContext();
    const auto callback = set_callback(window, nullptr);
    set_callback(window, callback);
    callback(window, arguments...);
}

/// Does one random thing a frame.
class Monkey {
public:
    Monkey(std::uint32_t seed, std::vector<std::string> files) : random_(seed), files_(std::move(files)) {}

    void act(const Json& layout) {
        // A click in the file dialog could write anywhere.
        if (const ImGuiWindow* dialog = ImGui::FindWindowByName("file"); dialog != nullptr && dialog->Active) {
            ASSERT_LT(++escapes_, 10) << "Escape does not close the file dialog";
            tap(GLFW_KEY_ESCAPE);
            return;
        }
        escapes_ = 0;
        const std::uint32_t roll = random_.below(1000);
        if (button_ && roll < 600) {
            release_button();
        } else if (roll < 350) {
            move_to(somewhere(layout));
            button_ = random_.chance(0.8F) ? GLFW_MOUSE_BUTTON_LEFT : static_cast<int>(1 + random_.below(2));
            send(glfwSetMouseButtonCallback, *button_, GLFW_PRESS, 0);
        } else if (roll < 750) {
            move_to(cursor_ + Vec2(random_.within(60)));
        } else if (roll < 800) {
            send(glfwSetScrollCallback, 0.0, double{random_.between(-4, 4)});
        } else if (roll < 950) {
            use_a_key();
        } else if (roll < 985) {
            type();
        } else if (roll < 994) {
            resize();
        } else {
            const char* file = files_[random_.below(files_.size())].c_str();
            send(glfwSetDropCallback, 1, &file);
        }
    }

    void let_go() {
        release_button();
        release_key();
        tap(GLFW_KEY_ESCAPE);
    }

private:
    static void tap(int key) {
        send(glfwSetKeyCallback, key, 0, GLFW_PRESS, 0);
        send(glfwSetKeyCallback, key, 0, GLFW_RELEASE, 0);
    }

    void release_button() {
        if (const std::optional<int> held = std::exchange(button_, std::nullopt)) {
            send(glfwSetMouseButtonCallback, *held, GLFW_RELEASE, 0);
        }
    }

    void release_key() {
        if (const std::optional<int> held = std::exchange(key_, std::nullopt)) {
            send(glfwSetKeyCallback, *held, 0, GLFW_RELEASE, 0);
        }
    }

    void move_to(Vec2 cursor) {
        cursor_ = cursor;
        send(glfwSetCursorPosCallback, double{cursor.x}, double{cursor.y});
    }

    Vec2 somewhere(const Json& layout) {
        const Vec2 window(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
        const Vec2 share(random_.unit(), random_.unit());
        const Json& rows = layout["demo_list"];
        if (random_.chance(0.04F) && !rows.empty()) {
            const Json& row = *std::next(rows.begin(), random_.below(rows.size()));
            return {row[0].get<float>(), row[1].get<float>()};
        }
        return random_.chance(0.3F) ? Vec2(window.x - 320 * share.x, window.y * share.y) : window * share;
    }

    void use_a_key() {
        constexpr std::array keys{
            GLFW_KEY_W,     GLFW_KEY_W,          GLFW_KEY_A,           GLFW_KEY_S,      GLFW_KEY_D,      GLFW_KEY_Q,
            GLFW_KEY_E,     GLFW_KEY_R,          GLFW_KEY_X,           GLFW_KEY_T,      GLFW_KEY_F,      GLFW_KEY_C,
            GLFW_KEY_P,     GLFW_KEY_N,          GLFW_KEY_O,           GLFW_KEY_1,      GLFW_KEY_2,      GLFW_KEY_SPACE,
            GLFW_KEY_COMMA, GLFW_KEY_PERIOD,     GLFW_KEY_F1,          GLFW_KEY_ESCAPE, GLFW_KEY_ESCAPE, GLFW_KEY_ENTER,
            GLFW_KEY_TAB,   GLFW_KEY_LEFT_SHIFT, GLFW_KEY_LEFT_CONTROL};
        release_key();
        key_ = keys[random_.below(keys.size())];
        send(glfwSetKeyCallback, *key_, 0, GLFW_PRESS, random_.chance(0.1F) ? GLFW_MOD_CONTROL : 0);
    }

    void type() {
        constexpr std::array<std::string_view, 9> texts{
            "0", "-1", "1e18", "nan", "0 0 0", "0 1 0", "1e18 -1e18 1e18", "1e-30 0 0", "%s%n"};
        for (const char letter : texts[random_.below(texts.size())]) {
            send(glfwSetCharCallback, static_cast<unsigned>(letter));
        }
    }

    void resize() {
        const glm::ivec2 any(1 + random_.below(1400), 1 + random_.below(900));
        const glm::ivec2 size =
            std::array<glm::ivec2, 6>{{{1, 1}, any, any, {960, 600}, {960, 600}, {1280, 720}}}[random_.below(6)];
        glfwSetWindowSize(glfwGetCurrentContext(), size.x, size.y);
    }

    Random random_;
    std::vector<std::string> files_;
    int escapes_ = 0;
    Vec2 cursor_{0};
    std::optional<int> button_;
    std::optional<int> key_;
};

class Soak : public testing::Test {
protected:
    void SetUp() override {
        if (std::getenv("DISPLAY") == nullptr) {
            GTEST_SKIP() << "there is no display; scripts/test provides one";
        }
        output_of({"xdotool", "mousemove", "0", "0"}); // The window takes the wheel only while it has the pointer.
    }

    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> all{to_text(scratch.write("hex.txt", "3 4\n1 2 0 1\n1 3 1 9\n0 1 1 5\n")),
                                     to_text(scratch / "absent.obj")};
        for (const char* name :
             {"obj-forms/l_prism.obj", "obj-forms/cube.obj", "obj-forms/index_zero.obj", "sixteen_bit.png",
              "queries.jsonl", "recordings/v1/hall.jsonl", "fuzz/grid/seed", "exports/hall.glb", "exports/hall.gltf",
              "exports/hall.fbx", "exports/hall.ply", "exports/hall.stl", "levels/three-storeys.obj", "shapes.jsonl",
              "walks.jsonl", "paths.jsonl", "../../docs/examples/cracked-floor.obj"}) {
            all.push_back(to_text(fixtures / name));
        }
        for (const DemoInfo& demo : demo_catalog()) {
            all.push_back(to_text(fixtures / "cases/v1" / demo.name) + ".json");
        }
        return all;
    }

    /// The megabytes in use once every demo has been started afresh and drawn. So have a lesson and the gallery, since
    /// the lessons' runner and the gallery's pictures are made at their first use, and then kept.
    double memory_when_tidy(Application& application, Classroom& classroom) {
        glfwSetWindowSize(glfwGetCurrentContext(), 960, 600);
        open_files.loader.cancel();
        open_files.prompt.answer(false);
        open_files.queries.reset();
        runner.recording.reset();
        runner.recorder.reset();
        open_files.open_island();
        preferences = {};
        classroom.open(*syllabus().front(), 0);
        application.frame(step_seconds);
        classroom.show_gallery();
        application.frame(step_seconds);
        classroom.show_sandbox();
        runner.options = {};
        for (std::size_t demo = demo_catalog().size(); demo-- > 0;) {
            runner.overlay(demo) = false;
            runner.select(demo);
            runner.reset();
            application.frame(step_seconds);
        }
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
    }

    Scratch scratch;
    DemoRunner runner{assets(), island()};
    OpenFiles open_files{runner};
    Preferences preferences;
};

TEST_F(Soak, RandomInputBringsNoCrashErrorNanOrGrowth) {
    const std::uint32_t frames = from_environment("PG_SOAK_FRAMES", 1500);
    const WindowOptions options{.frames = static_cast<int>(frames)};
    Classroom classroom(runner);
    Application application(options, data_folder().value(), classroom, open_files, preferences);
    Monkey monkey(from_environment("PG_SOAK_SEED", 1), files());
    std::vector<double> megabytes;
    std::map<std::string, std::uint32_t> frames_by_demo;
    std::set<std::size_t> late_demos;
    Json layout = application.report()["layout"];
    for (std::uint32_t frame = 1; frame <= frames; ++frame) {
        ASSERT_NO_FATAL_FAILURE(monkey.act(layout)) << "frame " << frame;
        ASSERT_EQ(nan_in(application.frame(step_seconds)), "")
            << "frame " << frame << " of " << runner.info().name << ": " << json_of(runner.settings());
        ++frames_by_demo[std::string(runner.info().name)];
        if (frame > frames / 2) {
            late_demos.insert(runner.selected());
        }
        while (open_files.loader.current() != nullptr &&
               !open_files.loader.current()->is_done(std::chrono::seconds(1))) {
            // So that the run does not depend on how long a load takes.
        }
        if (frame % 10 == 0) {
            const Json report = application.report();
            ASSERT_TRUE(all_finite(report["state"]) && report["gl_errors"] == 0) << "frame " << frame << ": " << report;
            layout = report["layout"];
        }
        if (frame % std::max(frames / 10, 1U) == 0) {
            monkey.let_go();
            megabytes.push_back(memory_when_tidy(application, classroom));
        }
    }
    std::cout << "Frames: " << Json(frames_by_demo) << "\nMegabytes at each tenth: " << Json(megabytes) << '\n';
    EXPECT_GE(late_demos.size(), 3) << "the run was stuck, since each tenth starts on the same demo";
    // The driver compiles shaders as it first needs them, so the early part is left out.
    ASSERT_GE(megabytes.size(), 10);
    EXPECT_LT(megabytes.back() - megabytes[4], 8);
}

} // namespace
} // namespace pg::test
