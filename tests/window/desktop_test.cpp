#include "app/files/preferences.hpp"
#include "engine/io/png.hpp"
#include "tests/window/real_window.hpp"
#include "tests/window/window_manager.hpp"

// Desktops that are unlike the default: in density, keyboard, folders and language.

namespace pg::test {
namespace {

/// Runs one command now, and another at the end of the test.
class Undone {
public:
    Undone(std::vector<std::string> now, std::vector<std::string> undo) : undo_(std::move(undo)) {
        output_of(std::move(now));
    }
    Undone(const Undone&) = delete;
    Undone& operator=(const Undone&) = delete;
    ~Undone() {
        try {
            output_of(undo_);
        } catch (const std::exception& error) {
            ADD_FAILURE() << error.what();
        }
    }

private:
    std::vector<std::string> undo_;
};

std::ptrdiff_t files_in(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST_F(RealWindow, IsTwiceAsLargeAt192DpiUnlessItsSizeIsChosen) {
    const Undone dense(
        {"xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"},
        {"xprop", "-root", "-remove", "RESOURCE_MANAGER"});
    EXPECT_EQ(report_after({"--demo", "search"})["layout"]["scene"][0], 2 * 156);
    EXPECT_EQ(report_after({"--size", "800x600", "--set", "full_window=true"})["layout"]["scene"],
              Json({0, 0, 800, 600}));
}

TEST_F(RealWindow, OnDvorakControlOOpensAndTheKeyInWsPlaceDrives) {
    output_of({"xdotool", "key", "shift"}); // The server would undo the layout at xdotool's first key.
    const Undone dvorak({"setxkbmap", "us", "dvorak"}, {"setxkbmap", "us", "-variant", ""});
    const std::filesystem::path level = scratch.write("hall.obj", read_file(release_0_1 / "hall.obj"));
    const Json opening = report_after({to_text(level)});
    environment = {"--chdir", to_text(scratch / "")}; // xdotool cannot type the folder's accents reliably.
    start({});
    output_of({"xdotool", "key", "ctrl+o", "sleep", "1", "type", "hall.obj"});
    output_of({"xdotool", "sleep", "0.5", "key", "Return", "sleep", "3"});
    hold("comma");
    const Json state = finish()["state"];
    EXPECT_TRUE(mentions(read_file(scratch / "config/proving-ground/preferences.json"), "hall.obj"));
    EXPECT_NE(state["buggy"]["position"], opening["state"]["buggy"]["position"]);
}

TEST_F(RealWindow, TheLastToCloseKeepsWhatAnotherWindowHasSaved) {
    const std::filesystem::path file = scratch / "config/proving-ground/preferences.json";
    start({"--quality", "low"});
    ASSERT_TRUE(app::save_preferences({.window_width = 900, .best_runs = {{"hill", {9, {Transform{}}}}}}, file));
    std::ignore = finish();
    const app::Preferences kept = app::load_preferences(file);
    EXPECT_EQ(std::tuple(kept.quality, kept.window_width, kept.best_runs.size()),
              std::tuple(app::Quality::low, 900, 1U));
}

TEST_F(RealWindow, F12SavesInTheDesktopsPicturesFolderWhateverTmpdirIs) {
    std::filesystem::create_directories(scratch / "config");
    std::filesystem::create_directories(scratch / "Bilder und Fotos");
    std::ignore = scratch.write("config/user-dirs.dirs", "# Folders\nXDG_PICTURES_DIR=\"$HOME/Bilder und Fotos\"\n");
    environment = {"HOME=" + to_text(scratch / ""), "TMPDIR=" + to_text(scratch / "gone")};
    start({});
    hold("F12");
    std::ignore = finish();
    EXPECT_EQ(files_in(scratch / "Bilder und Fotos"), 1);
}

TEST_F(RealWindow, DrawsNothingWhileMinimised) {
    std::filesystem::create_directories(scratch / "film");
    start({"--size", "320x240", "--film", to_text(scratch / "film")});
    const auto frames_after = [&](long state) {
        set_wm_state(window, state);
        std::this_thread::sleep_for(1s);
        const std::ptrdiff_t before = files_in(scratch / "film");
        std::this_thread::sleep_for(1s);
        return files_in(scratch / "film") - before;
    };
    EXPECT_EQ(frames_after(iconic_state), 0);
    EXPECT_GT(frames_after(normal_state), 0);
    std::ignore = finish();
}

TEST_F(RealWindow, NamesInChineseVietnameseAndRomanianAreNotQuestionMarks) {
    const auto panel_listing = [&](const std::string& name) {
        const Json line{{"name", name}, {"query", "closest"}, {"point", {0, 9, 0}}};
        std::ignore = report_after(
            {to_text(scratch.write("lines.jsonl", line.dump())), "--screenshot", to_text(scratch / "shot.png")});
        std::ifstream file(scratch / "shot.png", std::ios::binary);
        const GreyImage picture = must(read_grey_png(file, "shot.png", 1, 2000));
        std::vector<std::uint16_t> panel(picture.levels.size());
        for (std::size_t i = 0; i < picture.levels.size(); ++i) {
            panel[i] = i % picture.width > 950 ? picture.levels[i] : 0;
        }
        return panel;
    };
    const std::vector<std::uint16_t> question_mark = panel_listing("?");
    ASSERT_TRUE(panel_listing("?") == question_mark);
    for (const auto& [one, other] : {std::pair("关", "卡"), {"ệ", "ờ"}, {"ș", "ț"}}) {
        EXPECT_TRUE(panel_listing(one) != panel_listing(other)) << one;
    }
}

} // namespace
} // namespace pg::test
