#include "tests/app/fixture.hpp"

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
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    run_frames(runner, 100, holding(Key::forward));
    for (std::size_t demo = 0; demo < demo_catalog().size(); ++demo) {
        SCOPED_TRACE(demo_catalog()[demo].name);
        runner.select(demo);
        run_frames(runner, 20, holding(Key::left));
        const fs::path file = scratch / "case.JSON";
        ASSERT_TRUE(open_files.save_case(file));
        EXPECT_EQ(command({"check", to_text(file)}).err, "");

        DemoRunner reopened(assets(), island());
        ASSERT_TRUE(OpenFiles(reopened).open_now(file));
        EXPECT_EQ(json_of(reopened.settings()), json_of(runner.settings()));
        EXPECT_EQ(json_of(reopened.rig().settings()), json_of(runner.rig().settings()));
        EXPECT_TRUE(near(reopened.game().buggy().position, runner.game().buggy().position, 0.05));

        Json json = Json::parse(read_file(file));
        Json live = json;
        live["results"] = runner.demo().results();
        EXPECT_EQ(command({"check", to_text(scratch.write("live.json", live.dump()))}).err, "")
            << "a replay gives the live results";

        ASSERT_TRUE(tamper(json["results"]));
        const CommandRun run = command({"check", to_text(scratch.write("changed.json", json.dump()))});
        EXPECT_EQ(run.exit, Exit::disagreed);
        EXPECT_EQ(run.lines.at(0).at("differences").size(), 1);
    }
}

TEST(Cases, OfVersionOneStillCheckCleanHoweverTheyAreSaved) {
    const Scratch scratch;
    for (const fs::directory_entry& entry : fs::directory_iterator(fixtures / "cases/v1")) {
        const fs::path& file = entry.path();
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
    DemoRunner runner(assets(), must(open_level(scratch / "before/cübe.obj", {UpAxis::z}, 1)));
    open_demo(runner, "picking");
    ASSERT_TRUE(OpenFiles(runner).save_case(scratch / "before/cases/a.json"));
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
    for (const auto& [key, value, cause] : {std::tuple("version", Json(case_version + 1), "newer"),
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

TEST(OpenFiles, KeepsTheSceneOnABadOrCancelledFileAndReloadsAChangedOne) {
    const Scratch scratch;
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    const fs::path file = scratch.write("level.obj", read_file(fixtures / "obj-forms/cube.obj"));
    open_files.open(fixtures / "obj-forms/coord_nan.obj");
    finish_loading(open_files);
    EXPECT_TRUE(mentions(open_files.notices.errors().at(0).text, "coord_nan.obj:"));
    open_files.open(file);
    open_files.loader.cancel();
    finish_loading(open_files);
    EXPECT_TRUE(runner.world().level().file.empty());
    Progress cancelled{.cancelled = true};
    EXPECT_TRUE(mentions(load_document({file}, assets(), &cancelled).error(), "cancelled"));

    open_files.open(file);
    finish_loading(open_files);
    EXPECT_EQ(runner.world().level().ground().mesh().triangle_count(), 12);
    EXPECT_EQ(open_files.recent_files, std::vector{file});
    fs::last_write_time(scratch.write("level.obj", read_file(fixtures / "obj-forms/l_prism.obj")),
                        fs::file_time_type::clock::now() + std::chrono::seconds(5));
    finish_loading(open_files);
    EXPECT_EQ(runner.world().level().ground().mesh().triangle_count(), 20);
}

TEST(OpenFiles, ReloadsAFileThatChangedWhileItWasLoading) {
    const Scratch scratch;
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    open_files.open(scratch.write("level.obj", read_file(fixtures / "obj-forms/cube.obj")));
    open_files.poll(0);
    ASSERT_TRUE(open_files.loader.current()->is_done(std::chrono::minutes(1)));
    fs::last_write_time(scratch.write("level.obj", read_file(fixtures / "obj-forms/l_prism.obj")),
                        fs::file_time_type::clock::now() + std::chrono::seconds(5));
    finish_loading(open_files);
    finish_loading(open_files);
    EXPECT_EQ(runner.world().level().extent.triangles, 20);
}

TEST(OpenFiles, AsksBeforePaintingIsLost) {
    const Scratch scratch;
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    ASSERT_TRUE(open_files.open_now(scratch.write("a.txt", "3 3 1 1 1 1 1 1 1 1 1")));
    run_frames(runner, 2);
    run_frames(runner, 1, click_at(must(runner.view().on_screen({1, 0, 0}))));
    const TileMap painted = runner.tile_map().tiles;
    EXPECT_EQ((painted[{1, 0}]), 0);
    open_files.open_island();
    open_demo(runner, "search");
    const auto reset = [&] { open_files.prompt.guard([&] { runner.reset(); }); };
    reset();
    ASSERT_TRUE(open_files.prompt.is_asking());
    open_files.prompt.answer(false);
    EXPECT_EQ(runner.tile_map().tiles, painted);
    ASSERT_TRUE(open_files.save_map(scratch / "b.txt"));
    EXPECT_EQ(read_file(scratch / "b.txt"), "3 3\n1 0 1\n1 1 1\n1 1 1\n");
    reset();
    EXPECT_FALSE(open_files.prompt.is_asking());
    EXPECT_EQ(runner.tile_map().tiles.width, 30);
}

TEST(OpenFiles, HandsEachListedQueryToItsDemoWithTheSameAnswer) {
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    ASSERT_TRUE(open_files.open_now(fixtures / "queries.jsonl"));
    QueryList list = must(open_files.queries);
    for (std::size_t i = 0; i < list.rows().size(); ++i) {
        ASSERT_TRUE(list.choose(i, runner));
        run_frames(runner, 1);
        const QueryLine& line = list.rows()[i].listed.line.value();
        const Query shown = must(runner.demo().query());
        EXPECT_EQ(json_of(shown), json_of(line.query)) << i;
        EXPECT_EQ(answer(shown, runner.world().level_scene()), answer(line.query, build_scene(must(line.against))))
            << i;
    }
}

TEST(OpenFiles, AQueryKeepsItsFilterAndItsNumbersInTheWindowAndInACase) {
    const Scratch scratch;
    const std::string line =
        R"({"query":"sweep","center":[0,9,0],"radius":0.5,"motion":[0,-9,0],"layers":6,"ignore":["Lid"],"against":[)"
        R"({"sphere":{"center":[0,6,0],"radius":1}},{"sphere":{"center":[0,4,0],"radius":1},"name":"Lid","layers":2},)"
        R"({"sphere":{"center":[0,1,0],"radius":1},"name":"Ball","layers":4}]})";
    const Json printed = command({"query"}, line).lines.at(0);
    EXPECT_EQ(std::tuple(printed["shape"], printed["object"]), std::tuple(2, "Ball"));

    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    ASSERT_TRUE(open_files.open_now(scratch.write("a.jsonl", line)));
    run_frames(runner, 1);
    EXPECT_EQ(runner.demo().results(), printed);
    EXPECT_EQ(runner.world().name_of({2}), "Ball");
    ASSERT_TRUE(open_files.save_case(scratch / "a.json"));
    EXPECT_EQ(Json::parse(read_file(scratch / "a.json"))["results"], printed);
    EXPECT_EQ(command({"check", to_text(scratch / "a.json")}).exit, Exit::done);

    const TextPanel cleared(runner.demo(), "Clear the filter");
    EXPECT_EQ(runner.demo().results()["shape"], 0);
}

TEST(Cases, OfVersionOneAskWhyNotOfTheSameShape) {
    for (const auto& [name, text] : {std::pair("ray", "Shape 1: the ray passes"),
                                     {"sweep", "Triangle 3 of shape 4: "},
                                     {"closest", "The floor is not part"}}) {
        DemoRunner runner(assets(), island());
        ASSERT_TRUE(OpenFiles(runner).open_now(release_0_1 / "cases" / ("against-" + std::string(name) + ".json")));
        EXPECT_TRUE(mentions(TextPanel(runner.demo()).text, text)) << name;
    }
}

TEST(Cases, OfVersionOneKeepTheDefaultsOfTheirTime) {
    const Scratch scratch;
    Json saved = Json::parse(read_file(fixtures / "cases/v1/broadphase.json"));
    saved["settings"].erase("objects");
    DemoRunner runner(assets(), island());
    ASSERT_TRUE(OpenFiles(runner).open_now(scratch.write("case.json", saved.dump())));
    EXPECT_EQ(json_of(runner.settings())["objects"], 160);
    EXPECT_EQ(json_of(runner.settings())["on_floor"], false);
}

TEST(Cases, AndRecordingsFindALevelThatWasSentBesideThem) {
    const Scratch scratch;
    const std::filesystem::path level = scratch.write("cube.obj", read_file(fixtures / "obj-forms/cube.obj"));
    DemoRunner runner(assets(), must(open_level(level, {}, 1)));
    open_demo(runner, "picking");
    Json saved = Json::parse(case_text(runner, scratch / "case.json"));
    saved["world"]["file"] = "../levels/cube.obj";
    EXPECT_EQ(command({"check", to_text(scratch.write("case.json", saved.dump()))}).exit, Exit::done);
    const auto recording = scratch.write("run.jsonl", R"({"recording": 1, "level": "C:\\game\\cube.obj"})");
    EXPECT_EQ(command({"compare", to_text(recording)}).exit, Exit::done);
}

TEST(WindowOutputs, NeverReplaceAnInputButACaseItself) {
    const Scratch scratch;
    const std::filesystem::path materials = scratch.write("cube.mtl", "newmtl stone\n");
    const auto file = scratch.write("cube.obj", "mtllib cube.mtl\n" + read_file(fixtures / "obj-forms/cube.obj"));
    const auto queries = scratch.write("misses.jsonl", R"({"query": "closest", "point": [0, 0, 0]})");
    const auto saved = scratch.write("case.json", read_file(fixtures / "cases/v1/picking.json"));
    const Level level = must(open_level(file, {}, 1));
    for (const auto output :
         {&WindowOptions::screenshot, &WindowOptions::report, &WindowOptions::record, &WindowOptions::save_case}) {
        const auto is_allowed = [&](const std::filesystem::path& path) {
            WindowOptions options;
            options.files = {queries, saved};
            options.*output = path;
            return check_outputs(options, level).has_value();
        };
        for (const std::filesystem::path& input : {file, materials, queries}) {
            EXPECT_FALSE(is_allowed(input)) << input;
        }
        EXPECT_EQ(is_allowed(saved), output == &WindowOptions::save_case);
        EXPECT_TRUE(is_allowed(scratch / "new.json"));
    }
}

} // namespace
} // namespace pg::test
