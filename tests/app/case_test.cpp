#include "app/workbench/preferences.hpp"
#include "tests/app/fixture.hpp"

#include <thread>

namespace pg::test {
namespace {

namespace fs = std::filesystem;

/// Changes the first number or truth value in it.
bool tamper(Json& json) {
    if (json.is_boolean() || json.is_number()) {
        json = json.is_boolean() ? Json(json == false) : Json(json.get<double>() + 1);
        return true;
    }
    bool changed = false;
    for (auto item = json.begin(); json.is_structured() && item != json.end() && !changed; ++item) {
        changed = tamper(*item);
    }
    return changed;
}

TEST(Cases, OfEveryDemoCheckCleanRestoreAndCatchAChange) {
    const Scratch scratch;
    Workbench bench(assets(), island());
    Desk desk(bench);
    run_frames(bench, 100, holding(Key::forward));
    for (std::size_t demo = 0; demo < demo_catalog().size(); ++demo) {
        SCOPED_TRACE(demo_catalog()[demo].name);
        bench.select(demo);
        run_frames(bench, 20, holding(Key::left));
        const fs::path file = scratch / "case.JSON";
        ASSERT_TRUE(desk.save_case(file));
        EXPECT_EQ(command({"check", to_text(file)}).err, "");

        Workbench reopened(assets(), island());
        ASSERT_TRUE(Desk(reopened).open_now(file));
        EXPECT_EQ(json_of(reopened.settings()), json_of(bench.settings()));
        EXPECT_EQ(json_of(reopened.rig().settings()), json_of(bench.rig().settings()));
        EXPECT_TRUE(near(reopened.world().buggy().position, bench.world().buggy().position, 0.05));

        Json json = Json::parse(read_file(file));
        ASSERT_TRUE(tamper(json["results"]));
        const CommandRun run = command({"check", to_text(scratch.write("changed.json", json.dump()))});
        EXPECT_EQ(run.exit, Exit::disagreed);
        EXPECT_EQ(run.lines.at(0).at("differences").size(), 1);
    }
}

TEST(Cases, OfVersionOneStillCheckCleanHoweverTheyAreSaved) {
    const Scratch scratch;
    for (const DemoInfo& info : demo_catalog()) {
        const fs::path file = fixtures / "cases/v1" / (std::string(info.name) + ".json");
        std::string resaved = "\xEF\xBB\xBF";
        for (const char c : read_file(file)) {
            resaved += c == '\n' ? "\t\r\n\r\n" : std::string(1, c);
        }
        resaved.replace(resaved.find("\"demo\""), 6, "\"Demo\"");
        resaved.replace(resaved.find("\"version\": 1"), 12, "/* kept */ \"version\": 1.0");
        const CommandRun run = command({"check", to_text(file), to_text(scratch.write("résaved.json", resaved))});
        EXPECT_EQ(run.exit, Exit::done) << run.err;
    }
}

TEST(Cases, MoveWithTheirMeshAndNameWhatIsWrong) {
    const Scratch scratch;
    fs::create_directories(scratch / "before/cases");
    fs::copy(fixtures / "obj-forms/cube.obj", scratch / "before/cübe.obj");
    Workbench bench(assets(), must(open_level(scratch / "before/cübe.obj", {UpAxis::z}, 1)));
    open_demo(bench, "picking");
    ASSERT_TRUE(Desk(bench).save_case(scratch / "before/cases/a.json"));
    fs::rename(scratch / "before", scratch / "after");
    const std::string file = to_text(scratch / "after/cases/a.json");
    EXPECT_EQ(command({"check", file}).exit, Exit::done);

    const std::string text = read_file(file);
    const auto message_for = [&](const std::string& changed) {
        const CommandRun run = command({"check", to_text(scratch.write("after/cases/b.json", changed))});
        EXPECT_EQ(run.exit, Exit::bad_input);
        return run.err;
    };
    EXPECT_TRUE(mentions(message_for(text.substr(0, text.size() / 2)), "cut off"));
    for (const auto& [key, value, cause] : {std::tuple("version", Json(2), "newer"),
                                            {"demo", "pong", "unknown demo"},
                                            {"settings", 3, "in 'settings'"},
                                            {"camera", {{"pitch", 99}}, "'pitch' must be"},
                                            {"results", Json::object(), "no 'results'"}}) {
        Json json = Json::parse(text);
        json[key] = value;
        EXPECT_TRUE(mentions(message_for(json.dump()), cause)) << key;
    }
    fs::remove(scratch / "after/cübe.obj");
    EXPECT_TRUE(mentions(message_for(text), "cübe.obj: no such file"));
}

void finish_loading(Desk& desk) {
    for (int polls = 0; polls < 4 || desk.loading() != nullptr; ++polls) {
        desk.poll(0.5F);
        std::this_thread::yield();
    }
}

TEST(Desk, KeepsTheSceneOnABadOrCancelledFileAndReloadsAChangedOne) {
    const Scratch scratch;
    Workbench bench(assets(), island());
    Desk desk(bench);
    const fs::path file = scratch.write("level.obj", read_file(fixtures / "obj-forms/cube.obj"));
    desk.open(fixtures / "obj-forms/coord_nan.obj");
    finish_loading(desk);
    EXPECT_TRUE(mentions(must(desk.message).text, "coord_nan.obj:"));
    desk.open(file);
    desk.cancel_loading();
    finish_loading(desk);
    EXPECT_TRUE(bench.world().level().file.empty());
    LoadProgress cancelled{.cancelled = true};
    EXPECT_TRUE(mentions(load_document({file}, assets(), &cancelled).error(), "cancelled"));

    desk.open(file);
    finish_loading(desk);
    EXPECT_EQ(bench.world().level().ground().mesh().triangle_count(), 12);
    EXPECT_EQ(desk.recent_files, std::vector{file});
    fs::last_write_time(scratch.write("level.obj", read_file(fixtures / "obj-forms/l_prism.obj")),
                        fs::file_time_type::clock::now() + std::chrono::seconds(5));
    finish_loading(desk);
    EXPECT_EQ(bench.world().level().ground().mesh().triangle_count(), 20);
}

TEST(Desk, AsksBeforePaintingIsLost) {
    const Scratch scratch;
    Workbench bench(assets(), island());
    Desk desk(bench);
    ASSERT_TRUE(desk.open_now(scratch.write("a.txt", "3 3 1 1 1 1 1 1 1 1 1")));
    run_frames(bench, 2);
    run_frames(bench, 1, click_at(must(bench.view().on_screen({1, 0, 0}))));
    const TileMap painted = desk.map();
    EXPECT_EQ((painted[{1, 0}]), 0);
    desk.open_island();
    desk.reset();
    ASSERT_TRUE(desk.is_asking());
    desk.answer(false);
    EXPECT_EQ(desk.map(), painted);
    ASSERT_TRUE(desk.save_map(scratch / "b.txt"));
    EXPECT_EQ(read_file(scratch / "b.txt"), "3 3\n1 0 1\n1 1 1\n1 1 1\n");
    desk.reset();
    EXPECT_FALSE(desk.is_asking());
}

TEST(Desk, HandsEachListedQueryToItsDemoWithTheSameAnswer) {
    Workbench bench(assets(), island());
    Desk desk(bench);
    ASSERT_TRUE(desk.open_now(fixtures / "queries.jsonl"));
    QueryList list = must(desk.queries);
    for (std::size_t i = 0; i < list.rows().size(); ++i) {
        ASSERT_TRUE(list.choose(i, bench));
        run_frames(bench, 1);
        const Query& query = list.rows()[i].listed.query.value();
        Json expected = answer(query.question, scene_of(must(query.against)));
        Json shown = answer(must(bench.demo().question()), bench.world().scene(), {layer::ground});
        for (const char* numbered_differently : {"shape", "contacts"}) {
            expected.erase(numbered_differently);
            shown.erase(numbered_differently);
        }
        EXPECT_EQ(shown, expected) << i;
    }
}

TEST(Preferences, ComeBackAndFallBackOnDefaults) {
    const Scratch scratch;
    ASSERT_TRUE(save_preferences({.window_width = 1600, .quality = Quality::low, .recent_files = {"/a/ü.obj"}},
                                 scratch / "new/p.json"));
    const Preferences loaded = load_preferences(scratch / "new/p.json");
    EXPECT_TRUE(loaded.window_width == 1600 && loaded.quality == Quality::low &&
                loaded.recent_files.at(0) == "/a/ü.obj");
    for (const char* damaged : {"", "{\"window_wi", "[]", R"({"window_width": -4, "recent_files": 3})"}) {
        EXPECT_EQ(load_preferences(scratch.write("p.json", damaged)).window_width, 1280);
    }
}

} // namespace
} // namespace pg::test
