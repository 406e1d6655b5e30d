#include "engine/geometry/random.hpp"
#include "engine/survey/extent.hpp"
#include "tests/app/recordings.hpp"

namespace pg::test {
namespace {

const std::filesystem::path stored_recording = fixtures / "recordings/v1/hall.jsonl";

CommandRun compare_text(std::string_view text) {
    const Scratch scratch;
    return command({"compare", to_text(scratch.write("play.jsonl", text))});
}

TEST(CompareCommand, ReportsARecordingOfVersionOneInTheGamesOwnCoordinates) {
    const CommandRun run = command({"compare", to_text(stored_recording)});
    EXPECT_EQ(run.exit, Exit::disagreed);
    EXPECT_EQ(run.err, "5 findings in 9 queries\n");
    Json brief;
    for (const Json& finding : run.lines) {
        brief.push_back({finding["line"], finding["frame"], finding["name"], finding["cause"]});
    }
    EXPECT_EQ(brief, Json::parse(R"([[5, 2, "Feet", "back_face"], [7, 3, "Use", "stale"], [9, 5, "Bolt", "tunnelled"],
                                     [11, 6, "Pawn", "snagged"], [12, 7, "Lid", "different"]])"));
    const Json& first = run.lines.at(0);
    EXPECT_TRUE(mentions(first["text"], "'Hatch', which it meets after 90 cm, at (1100.00, 200.00, 0.00)")) << first;
    EXPECT_EQ(first["got"], Json({{"distance", 0}, {"hit", false}}));
    EXPECT_TRUE(near(vector_of(first["ours"]["point"]), {1100, 200, 0}, 1e-3));
    EXPECT_TRUE(near(vector_of(first["ours"]["normal"]), {0, 0, 1}));
    EXPECT_NEAR(run.lines.at(4)["ours"]["distance"].get<double>(), 30, 1e-3);
    EXPECT_EQ(command({"compare", to_text(stored_recording), "--tolerance", "0.15"}).lines.size(), 4)
        << "the snag is shorter";
}

TEST(CompareCommand, NamesEachBadLineAndRunsTheRest) {
    const CommandRun run = compare_text(R"({"recording": 1}
{"add": "Ball", "shape": {"sphere": {"center": [0, 0, 0], "radius": 1}}}
{"frame": 1.5, "remove": "Ball"}
{"move": "Bell", "position": [0, 0, 0]}
// A comment.
{"move": "Ball", "scale": [1, 0, 1]}
{"query": "ray", "origin": [0, 5, 0], "direction": [0, -1, 0], "got": {"hitt": true}}
Loading level...
{"frame": 2}
{"query": "ray", "origin": [0, 5, 0], "direction": [0, -1, 0], "got": {"hit": false}})");
    EXPECT_EQ(run.exit, Exit::bad_input);
    for (const char* message :
         {":3: 'frame' must be a whole number", ":4: there is no body named 'Bell'", ":6: 'scale' must not be zero",
          ":7: 'got' has no field 'hitt'", ":8: not valid JSON", ":9: a line needs one of"}) {
        EXPECT_TRUE(mentions(run.err, message)) << run.err;
    }
    ASSERT_EQ(run.lines.size(), 1);
    EXPECT_EQ(run.lines[0]["line"], 10);
}

TEST(CompareCommand, OnlyWarnsOfACutLastLineAndRefusesABadFirstOne) {
    const CommandRun cut = compare_text("{\"recording\": 1}\r\n{\"frame\": 7, \"query\": \"ra");
    EXPECT_EQ(cut.exit, Exit::done);
    EXPECT_TRUE(mentions(cut.err, ":2: warning: the last line is cut off")) << cut.err;
    for (const auto& [text, cause] : {std::pair("", "the file is empty"),
                                      {R"({"recording": 2})", "newer"},
                                      {R"({"query": "ray"})", "not a recording"},
                                      {R"({"recording": 1, "up": "w"})", "'up'"},
                                      {R"({"recording": 1, "engine": "source"})", "unreal"},
                                      {R"({"recording": 1, "engine": "unity", "up": "z"})", "not Unity's"},
                                      {R"({"recording": 1, "skin": -1})", "'skin' must not be negative"},
                                      {R"({"recording": 1, "level": "gone.obj"})", "gone.obj: no such file"}}) {
        const CommandRun run = compare_text(text);
        EXPECT_EQ(run.exit, Exit::bad_input);
        EXPECT_TRUE(mentions(run.err, cause)) << run.err;
    }
}

TEST(CompareCommand, OneSinkingIsOneIncidentWithTheCauseOfItsOnset) {
    const Scratch scratch;
    const std::string file = to_text(scratch.write("play.jsonl", sinking_recording()));
    const CommandRun findings = command({"compare", file});
    const CommandRun run = command({"compare", "--incidents", file});
    EXPECT_EQ(run.exit, Exit::disagreed);
    EXPECT_EQ(run.err, "1 incident, of 10 findings in 20 queries\n");
    Json deepest = findings.lines.at(9);
    EXPECT_EQ(deepest["cause"], "tunnelled");
    deepest.update({{"count", 10}, {"first_frame", 10}, {"last_frame", 19}});
    EXPECT_EQ(nlohmann::json(run.lines.at(0)), nlohmann::json(deepest));
}

TEST(CompareCommand, ASlowSinkingKeepsItsCauseFromTileToTile) {
    std::string text = R"({"recording": 1}
{"add": "West", "shape": {"box": {"min": [-9, -3, -9], "max": [0, 0, 9]}}}
{"add": "East", "shape": {"box": {"min": [0, -3, -9], "max": [9, 0, 9]}}})";
    const Vec3 motion(0.1F, -0.005F, 0);
    for (int frame = 0; frame < 60; ++frame) {
        const Vec3 start = Vec3(-3, 0.5F, 0) + motion * static_cast<float>(frame);
        text += "\n" + one_line({{"frame", frame},
                                 {"query", "slide"},
                                 {"center", json_of(start)},
                                 {"radius", 0.5},
                                 {"motion", json_of(motion)},
                                 {"got", {{"center", json_of(start + motion)}}}});
    }
    const Scratch scratch;
    Json brief;
    for (const Json& line : command({"compare", "--incidents", to_text(scratch.write("a.jsonl", text))}).lines) {
        brief.push_back({line["object"], line["cause"]});
    }
    EXPECT_EQ(brief, Json::parse(R"([["East", "tunnelled"], ["West", "tunnelled"]])"));
}

TEST(CompareCommand, IncidentsDifferInNameCauseOrObjectAndTheWorstComesFirst) {
    std::string text = R"({"recording": 1}
{"add": "East", "shape": {"sphere": {"center": [5, 0, 0], "radius": 1}}}
{"add": "West", "shape": {"sphere": {"center": [-5, 0, 0], "radius": 1}}})";
    int frame = 0;
    const auto ray = [&](const char* name, int x, int y, const Json& got) {
        text += "\n" + one_line({{"frame", ++frame},
                                 {"name", name},
                                 {"query", "ray"},
                                 {"origin", {x, y, 0}},
                                 {"direction", {0, -1, 0}},
                                 {"got", got}});
    };
    const Json miss{{"hit", false}};
    ray("A", 5, 3, {{"distance", 1.9}});
    ray("B", 5, 3, miss);
    ray("B", -5, 3, miss);
    ray("B", 5, 0, miss);
    ray("A", 5, 3, {{"distance", 1.85}});
    ray("B", -5, 3, miss);
    const Scratch scratch;
    Json brief;
    for (const Json& line : command({"compare", "--incidents", to_text(scratch.write("a.jsonl", text))}).lines) {
        brief.push_back({line["name"], line["cause"], line["object"], line["count"], line["first_frame"],
                         line["last_frame"], line["frame"]});
    }
    EXPECT_EQ(brief, Json::parse(R"([["B", "different", "West", 2, 3, 6, 3], ["B", "different", "East", 1, 2, 2, 2],
        ["B", "started_inside", "East", 1, 4, 4, 4], ["A", "different", "East", 2, 1, 5, 5]])"));
}

TEST(CompareCommand, ASkinIsInTheGamesUnitAndAQuerysOwnComesFirst) {
    const auto findings = [](std::string_view in_header, std::string_view in_query) {
        return compare_text(fmt::format(R"({{"recording": 1, "engine": "unreal"{}}}
{{"add": "Wall", "shape": {{"box": {{"min": [100, -500, -500], "max": [120, 500, 500]}}}}}}
{{"query": "slide", "center": [0, 0, 0], "radius": 30, "motion": [80, 0, 0], "got": {{"center": [45, 0, 0]}}{}}})",
                                        in_header, in_query))
            .lines.size();
    };
    EXPECT_EQ(findings("", ""), 1);
    EXPECT_EQ(findings(R"(, "skin": 25)", ""), 0);
    EXPECT_EQ(findings("", R"(, "skin": 25)"), 0);
    EXPECT_EQ(findings(R"(, "skin": 25)", R"(, "skin": 1)"), 1);
}

TEST(CompareCommand, ReadsALevelAsItsEngineExportsIt) {
    for (const char* name : {"unreal.jsonl", "unity.jsonl"}) {
        const CommandRun run = command({"compare", to_text(engine_exports / name)});
        EXPECT_EQ(run.err, "0 findings in 1 query\n") << run.out;
    }
    // An object of the level moves in the game's coordinates too.
    const CommandRun moved = compare_text(fmt::format(R"({{"recording": 1, "engine": "unity", "level": "{}"}}
{{"move": "Cube", "position": [13, 0, 25]}}
{{"query": "ray", "origin": [12.3, 3, 25.6], "direction": [0, -1, 0], "got": {{"distance": 2}}}})",
                                                      to_text(engine_exports / "unity-export.gltf")));
    EXPECT_EQ(moved.err, "0 findings in 1 query\n") << moved.out;
}

TEST(CompareCommand, AnFbxFileIsPlacedLikeAGltfFileAndAnObjFileIsInTheGamesCoordinates) {
    const auto our_point = [](const char* level, const char* engine, std::string_view point) {
        return vector_of(compare_text(fmt::format(R"({{"recording": 1, "engine": "{}", "level": "{}"}}
{{"query": "closest", "point": {}, "got": {{"distance": 1e6}}}})",
                                                  engine, to_text(fixtures / "exports" / level), point))
                             .lines.at(0)["ours"]["point"]);
    };
    const Vec3 plain = our_point("hall.glb", "godot", "[30, 20, 10]");
    for (const char* level : {"hall.glb", "hall.fbx"}) {
        EXPECT_TRUE(near(our_point(level, "unity", "[-30, 20, 10]"), {-plain.x, plain.y, plain.z}, 1e-3)) << level;
        EXPECT_TRUE(
            near(our_point(level, "unreal", "[3000, 1000, 2000]"), Vec3(plain.x, plain.z, plain.y) * 100.0F, 0.1))
            << level;
    }
    EXPECT_TRUE(near(our_point("hall.obj", "unity", "[30, 20, 10]"), plain, 1e-3));
}

TEST(CompareCommand, SaysOnceThatAnotherEngineWouldMakeTheAnswersAgree) {
    const Scratch scratch;
    for (const int count : {1, 40, 3000}) {
        const CommandRun run =
            command({"compare", to_text(scratch.write("a.jsonl", misread_unreal_recording(scratch, count)))});
        EXPECT_EQ(run.exit, Exit::bad_input);
        EXPECT_EQ(run.out, "");
        EXPECT_TRUE(mentions(
            run.err,
            R"(a.jsonl:1: the game's answers do not fit the level, but they would if 'unreal-export.gltf' were read as Unreal)"))
            << run.err;
    }
}

TEST(CompareCommand, NeverBlamesTheConventionForAFewWrongAnswers) {
    // Read as Unreal's, a game in metres would shrink until all of its errors were within the tolerance.
    for (const std::filesystem::path& file : {fixtures / "exports/hall.glb", engine_exports / "unity-export.gltf"}) {
        const Scene scene = build_scene(describe(must(load_scene(file))));
        const Vec3 floor = must(scene.raycast({bounds_of(scene).center() + world_up * 99.0F, -world_up})).point;
        for (const int right_answers : {0, 100}) {
            std::string text = one_line({{"recording", 1}, {"engine", "godot"}, {"level", to_text(file)}});
            const auto add = [&](Vec3 direction, float distance) {
                text += "\n" + one_line({{"query", "ray"},
                                         {"origin", json_of(floor + world_up)},
                                         {"direction", json_of(direction)},
                                         {"got", {{"distance", distance}}}});
            };
            for (int i = 0; i < right_answers; ++i) {
                add(-world_up, 1);
            }
            add(world_right, 0.3F);
            EXPECT_EQ(compare_text(text).lines.size(), 1) << file << right_answers;
        }
    }
}

TEST(CompareCommand, NeverBlamesTheConventionForPassingThroughTheGamesOwnBody) {
    std::string text =
        one_line({{"recording", 1}, {"engine", "unity"}, {"level", to_text(engine_exports / "unity-export.gltf")}}) +
        R"(
{"add": "Lid", "shape": {"box": {"min": [0, 2, 0], "max": [9, 2.1, 9]}}})";
    for (int i = 0; i < 64; ++i) {
        text += "\n" + one_line({{"query", "ray"},
                                 {"origin", {2.1 + 0.1 * (i % 8), 3, 5.1 + 0.0125 * i}},
                                 {"direction", {0, -1, 0}},
                                 {"got", {{"distance", 2}}}});
    }
    EXPECT_EQ(compare_text(text).err, "64 findings in 64 queries\n");
}

/// Rays at the hall, whose answers are right for a level that `to_game` has turned.
std::string rays_at_turned_hall(const DMat3& to_game, float share_missed = 0) {
    const std::filesystem::path level = fixtures / "exports/hall.obj";
    const Scene scene = build_scene(describe(must(load_scene(level))));
    const Aabb all = bounds_of(scene);
    std::string text = one_line({{"recording", 1}, {"level", to_text(level)}});
    Random random(6);
    for (int i = 0; i < 1500; ++i) {
        const Ray ray{random.in(all.expanded(1)), random.direction()};
        const std::optional<RayHit> hit = scene.raycast(ray);
        const bool reports_it = hit && random.between(0, 1) >= share_missed;
        text += "\n" + one_line({{"query", "ray"},
                                 {"origin", json_of(Vec3(to_game * DVec3(ray.origin)))},
                                 {"direction", json_of(Vec3(to_game * DVec3(ray.direction)))},
                                 {"got", reports_it ? Json{{"point", json_of(Vec3(to_game * DVec3(hit->point)))}}
                                                    : Json{{"hit", false}}}});
    }
    return text;
}

TEST(CompareCommand, SaysOnceHowALevelWouldHaveToBeTurnedButNeverExcusesAFault) {
    EXPECT_TRUE(mentions(compare_text(rays_at_turned_hall(DMat3(1, 0, 0, 0, 0, 1, 0, -1, 0))).err,
                         "were (x, -z, y) in the game"));
    EXPECT_TRUE(mentions(compare_text(rays_at_turned_hall(DMat3(-100, 0, 0, 0, 100, 0, 0, 0, 100))).err,
                         "were (-x, y, z) times 100 in"));
    for (const float share_missed : {0.6F, 1.0F}) {
        const CommandRun broken = compare_text(rays_at_turned_hall(DMat3(1), share_missed));
        EXPECT_EQ(broken.exit, Exit::disagreed) << broken.err;
        EXPECT_GT(broken.lines.size(), 150);
    }
}

/// Rotating, mirroring and scaling the shapes and the query together must not change an answer in the file's
/// coordinates.
TEST(QueryCommand, InTheFilesCoordinatesAnswersAsIfTheyWereOurs) {
    Random random(4);
    const auto point = [&] { return json_of(random.within(3)); };
    const auto turned_box = [&] {
        const Quat turn = random.rotation();
        return Json{
            {"oriented_box",
             {{"center", point()}, {"half_size", {0.3, 0.8, 1.4}}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}}}};
    };
    std::string lines;
    for (int i = 0; i < 60; ++i) {
        const Json against{turned_box(),
                           {{"box", {{"min", {1, -2, 0.5}}, {"max", {2, -1, 3}}}}},
                           {{"triangle", {point(), point(), point()}}},
                           {{"mesh", {{"vertices", {point(), point(), point()}}, {"triangles", {{0, 1, 2}}}}}},
                           {{"capsule", {{"a", point()}, {"b", point()}, {"radius", 0.2}}}}};
        for (Json line : {Json{{"query", "ray"},
                               {"origin", point()},
                               {"direction", point()},
                               {"max_distance", 4},
                               {"sides", "front"}},
                          Json{{"query", "sweep"},
                               {"center", json_of(random.direction() * 7.0F)},
                               {"half_axis", {0, 0.5, 0.1}},
                               {"radius", 0.4},
                               {"motion", json_of(random.within(9))}},
                          Json{{"query", "closest"}, {"point", point()}}}) {
            line["against"] = against;
            lines += one_line(line) + "\n";
        }
    }
    const CommandRun plain = command({"query"}, lines);
    EXPECT_EQ(command({"query", "--up", "z", "--scale", "0.01"}, lines).out, plain.out) << "the default stays";
    for (const auto& [up, handedness] : {std::pair("z", "left"), {"z", "right"}, {"x", "left"}, {"y", "left"}}) {
        const CommandRun run = command(
            {"query", "--coordinates", "file", "--up", up, "--handedness", handedness, "--scale", "0.3048"}, lines);
        const Json actual = Json(run.lines).flatten();
        const Json expected = Json(plain.lines).flatten();
        ASSERT_EQ(actual.size(), expected.size()) << run.err;
        for (const auto& item : expected.items()) {
            const Json& value = actual.at(item.key());
            EXPECT_TRUE(value.is_number() ? std::abs(value.get<double>() - item.value().get<double>()) < 2e-3
                                          : value == item.value())
                << up << ' ' << handedness << ' ' << item.key() << ": " << value << ", not " << item.value();
        }
    }

    const CommandRun on_file =
        command({"query", to_text(stored_recording.parent_path() / "hall.obj"), "--coordinates", "file", "--up", "z",
                 "--handedness", "left", "--scale", "0.01"},
                R"({"query": "walk", "feet": [100, 200, 50], "velocity": [0, 150, 0], "seconds": 2, "radius": 34})");
    EXPECT_TRUE(near(vector_of(on_file.lines.at(0).at("feet")), {100, 500, 0}, 1)) << on_file.out;
}

} // namespace
} // namespace pg::test
