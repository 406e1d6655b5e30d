#include "engine/audit/default_start.hpp"
#include "tests/app/audit_fixture.hpp"

namespace pg::test {
namespace {

/// The answer of the `query` command to a finding's proof.
Json replayed_proof(const std::filesystem::path& level, const Json& finding, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"query", to_text(level)});
    const CommandRun run = command(std::move(flags), one_line(finding["proof"]));
    EXPECT_EQ(run.err, "");
    EXPECT_FALSE(run.lines.at(0).contains("warning")) << run.out;
    return run.lines.at(0);
}

/// From the standing body of the default size to the finding's box.
float distance_to_bounds(const Json& finding, Vec3 feet) {
    const Aabb box{vector_of(finding["bounds"]["min"]), vector_of(finding["bounds"]["max"])};
    const Capsule body{feet + Vec3(0, 0.4F, 0), feet + Vec3(0, 1.4F, 0), 0.4F};
    return must(build_scene({Body{box}}).closest_points(body)).distance;
}

void expect_proof_to_hold(const std::filesystem::path& level, const Json& finding) {
    const Vec3 end = vector_of(replayed_proof(level, finding)["feet"]);
    if (finding["kind"] == "fall") {
        EXPECT_LT(end.y, bounds(must(load_level(level)).mesh).min.y);
    } else if (finding["kind"] == "trap") {
        EXPECT_TRUE(near(end, vector_of(finding["at"]), 1));
    } else {
        EXPECT_NEAR(distance_to_bounds(finding, end), finding.value("measured", 0.0F), 0.05);
    }
}

TEST(AuditCommand, GivesEachYardJustItsFindingsWithProofsThatReplay) {
    std::ifstream listing(audit_yards / "expected.jsonl");
    int yards = 0;
    for (std::string line; std::getline(listing, line); ++yards) {
        const Json expected = Json::parse(line);
        const std::filesystem::path level = audit_yards / expected["level"].get<std::string>();
        SCOPED_TRACE(to_text(level));
        std::vector<std::string> flags = expected["flags"];
        flags.insert(flags.end(), {"--from", one_line(expected["from"])});
        const CommandRun run = audit_command(level, flags);
        ASSERT_EQ(run.lines.size(), 1) << run.err;
        EXPECT_EQ(run.exit, expected["findings"].empty() ? Exit::done : Exit::disagreed);
        EXPECT_EQ(run.lines[0]["complete"], true);
        EXPECT_NEAR(run.lines[0]["area"].get<double>(), 600, 100);
        EXPECT_FALSE(run.lines[0].contains("mended"));
        const Json& findings = run.lines[0]["findings"];
        ASSERT_EQ(findings.size(), expected["findings"].size()) << run.err;
        for (std::size_t i = 0; i < findings.size(); ++i) {
            const Json& wanted = expected["findings"][i];
            EXPECT_EQ(findings[i]["kind"], wanted["kind"]);
            EXPECT_TRUE(near(vector_of(findings[i]["at"]), vector_of(wanted.value("near", findings[i]["at"])), 3));
            EXPECT_TRUE(!wanted.contains("object") || findings[i]["object"] == wanted["object"]);
            EXPECT_TRUE(mentions(run.err, findings[i]["text"].get<std::string>())) << "a build's log has the sentence";
            expect_proof_to_hold(level, findings[i]);
        }
    }
    EXPECT_EQ(yards, 16);
}

TEST(AuditCommand, PlaysThePlayerThatTheFlagsDescribe) {
    EXPECT_EQ(audit_command(audit_yards / "pit.obj", {"--jump-height", "2"}).exit, Exit::done);
    EXPECT_EQ(audit_command(audit_yards / "wall-gap.obj", {"--radius", "0.5"}).exit, Exit::done);
    const CommandRun run =
        audit_command(audit_yards / "hole.obj", {"--radius", "0.3", "--height", "1.5", "--step-height", "0.2",
                                                 "--max-slope", "30", "--gravity", "20", "--speed", "3"});
    const Json& finding = run.lines.at(0)["findings"].at(0);
    const Json body{{"radius", 0.3}, {"height", 1.5}, {"step_height", 0.2}, {"max_slope", 30}, {"gravity", 20}};
    for (const auto& item : body.items()) {
        EXPECT_NEAR(finding["proof"][item.key()].get<double>(), item.value().get<double>(), 1e-4) << item.key();
    }
    for (const Json& move : finding["proof"]["moves"]) {
        EXPECT_LE(glm::length(vector_of(move["velocity"])), 3.001F);
    }
    expect_proof_to_hold(audit_yards / "hole.obj", finding);
}

TEST(AuditCommand, ReadsAndPrintsPointsAsQueryDoesAfterTheImportFlags) {
    const std::vector<std::string> import{"--handedness", "left", "--scale", "2"};
    std::vector<std::string> flags = import;
    flags.insert(flags.end(), {"--from", "4,0,-4"});
    const Json finding = audit_command(audit_yards / "pit.obj", flags).lines.at(0)["findings"].at(0);
    EXPECT_TRUE(near(vector_of(finding["at"]), {23, -3.6F, -19}, 3));
    EXPECT_NEAR(vector_of(replayed_proof(audit_yards / "pit.obj", finding, import)["feet"]).y, -3.6, 0.05);
}

TEST(AuditCommand, FindsTheStartAndTheMarkersAmongTheArtOfACollisionLevel) {
    const Scratch scratch;
    const auto level =
        scratch.write("room.obj", obj_room("-col") + obj_box("Spawn", Aabb::around({2, 0.5F, 1}, Vec3(0.5F))) +
                                      obj_box("Coin_low", Aabb::around({-3, 1, 0}, Vec3(0.2F))) +
                                      obj_box("Coin_high", Aabb::around({-3, 5, 0}, Vec3(0.2F))));
    const CommandRun run =
        audit_command(level, {"--objects", "collision", "--from", "Spawn", "--reach", "Coin*", "--reach", "*high"});
    ASSERT_EQ(run.exit, Exit::disagreed) << run.err;
    EXPECT_TRUE(near(vector_of(run.lines[0]["start"]), {2, 0, 1}, 0.01));
    ASSERT_EQ(run.lines[0]["findings"].size(), 1);
    const Json& finding = run.lines[0]["findings"][0];
    EXPECT_EQ(finding["object"], "Coin_high");
    const Vec3 end = vector_of(replayed_proof(level, finding, {"--objects", "collision"})["feet"]);
    EXPECT_NEAR(distance_to_bounds(finding, end), finding["measured"].get<float>(), 0.05);
}

TEST(AuditCommand, SaysWhatIsWrongWithItsInput) {
    const auto level = audit_yards / "pit.obj";
    EXPECT_TRUE(is_refused(command({"audit"}), "LEVEL"));
    EXPECT_TRUE(is_refused(audit_command(audit_yards / "gone.obj"), "gone.obj: no such file"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--reach", "Coin*"}), "'Coin*'"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--keep-out", "Vault", "--from", "2,0,2"}), "'Vault'"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--radius", "0"}), "--radius"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--max-slope", "90"}), "--max-slope"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--speed", "fast"}), "--speed"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--scale", "0.01"}), "check the scale"));
    EXPECT_TRUE(is_refused(audit_command(fixtures / "sixteen_bit.png", {"--height", "3"}), "--heightmap-height"));
}

TEST(AuditCommand, RefusesALevelInCentimetresUnlessItsScaleIsGivenOrTheBodyFitsIt) {
    const Scratch scratch;
    const auto level = scratch.write("room.obj", obj_box("Floor", {{0, -20, 0}, {900, 0, 900}}) +
                                                     obj_box("Wall", {{0, 0, 0}, {900, 300, 20}}));
    EXPECT_TRUE(is_refused(audit_command(level), "in centimetres: read it with --scale 0.01; if it really is 900"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--scale", "1", "--from", "-50,0,0"}), "over nothing"))
        << "it got further";
    EXPECT_TRUE(
        mentions(audit_command(level, {"--radius", "40", "--height", "180", "--speed", "500"}).err, "centimetres"));
    EXPECT_FALSE(mentions(audit_command(level, {"--scale", "0.01"}).err, "warning"));
}

class AuditStart : public testing::Test {
protected:
    /// In the room, with these objects added.
    [[nodiscard]] CommandRun run(const std::string& objects, std::vector<std::string> flags) const {
        return audit_command(scratch.write("room.obj", obj_room() + objects), std::move(flags));
    }
    [[nodiscard]] Vec3 start(const std::string& objects, std::vector<std::string> flags) const {
        const CommandRun ran = run(objects, std::move(flags));
        EXPECT_NE(ran.exit, Exit::bad_input) << ran.err;
        return vector_of(ran.lines.at(0)["start"]);
    }

    Scratch scratch;
};

TEST_F(AuditStart, IsOnTheFloorOfEveryYard) {
    for (const auto& file : std::filesystem::directory_iterator(audit_yards)) {
        if (file.path().extension() == ".obj") {
            const auto [problem, feet] = default_start(build_scene(describe(must(load_scene(file.path())))), {});
            ASSERT_FALSE(problem) << file.path();
            EXPECT_NEAR(feet.y, 0, 1e-3) << file.path();
            EXPECT_TRUE(near(feet, {15, 0, 10}, 8)) << file.path();
        }
    }
}

TEST_F(AuditStart, IsUnderARoofAndNotOnAMarker) {
    EXPECT_NEAR(start(obj_box("Roof", {{-7, 7, -6}, {7, 7.5F, 6}}), {}).y, 0, 0.01);
    EXPECT_NEAR(start(obj_box("Sea", {{-15, -4, -15}, {15, -3, 15}}), {"--keep-out", "Sea"}).y, 0, 0.01);
}

TEST_F(AuditStart, IsNeitherInNorOnABlockThatCoversMostOfTheFloor) {
    const Vec3 feet = start(obj_box("Block", {{-5, 0, -4}, {1, 3, 4}}), {});
    EXPECT_GT(feet.x, 1);
    EXPECT_NEAR(feet.y, 0, 0.01);
}

TEST_F(AuditStart, IsNotInsideWhatThePlayerMustKeepOutOf) {
    const Aabb zone{{-2, 0, -2}, {2, 3, 2}};
    EXPECT_GT(max_abs(start(obj_box("Zone", zone), {"--keep-out", "Zone"})), 2.4F);
}

TEST_F(AuditStart, CanBeAPointThatBeginsWithAMinus) {
    EXPECT_TRUE(near(start("", {"--from", "-3,0,2"}), {-3, 0, 2}, 0.01));
    EXPECT_TRUE(near(start("", {"--from", "-.5,2,-2"}), {-0.5F, 0, -2}, 0.01));
    EXPECT_TRUE(is_refused(run("", {"--from", "-5,0,0"}), "'Wall'"));
    EXPECT_TRUE(is_refused(run("", {"--from", "-50,0,0"}), "over nothing"));
}

TEST_F(AuditStart, IsAtTheFootOfASpawnMarkerWhichIsNotSolid) {
    for (const float middle : {1.0F, 0.0F, 2.5F}) { // Standing, half sunk, and floating.
        const std::string cube = obj_box("Spawn 1 2 3", Aabb::around({-3, middle, 2}, Vec3(1)));
        EXPECT_TRUE(near(start(cube, {"--from", "Spawn 1 2 3"}), {-3, 0, 2}, 0.01)) << middle;
    }
}

TEST_F(AuditStart, IsOnTopOfALargeObjectOrAPad) {
    EXPECT_TRUE(near(start(obj_box("Deck", {{0, 0, 0}, {4, 0.8F, 3}}), {"--from", "Deck"}), {2, 0.8F, 1.5F}, 0.2));
    EXPECT_TRUE(near(start(obj_box("Pad", {{0, 0, 0}, {2, 0.2F, 2}}), {"--from", "Pad"}), {1, 0.2F, 1}, 0.2));
}

TEST_F(AuditStart, IsAtAnEmptyWhereverItsParentPutsIt) {
    const auto level = scratch.write("tile.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "name": "Tile"}, {"name": "Markers", "translation": [1, 0, 1], "children": [2, 3, 4]},
                  {"name": "PlayerStart", "translation": [0.5, -0.05, 2]}, {"name": "Enemy"}, {"name": "Enemy"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "tile.bin", "byteLength": 48}]})");
    std::ignore = scratch.write("tile.bin", packed_bytes<float>({0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0}));
    const CommandRun ran = audit_command(level, {"--from", "PlayerStart", "--scale", "2"});
    EXPECT_TRUE(near(vector_of(ran.lines.at(0)["start"]), {3, 0, 6}, 0.01)) << ran.err;
    EXPECT_TRUE(is_refused(audit_command(level, {"--from", "Enemy"}), "2 empties are named 'Enemy'"));
}

TEST_F(AuditStart, MustBeOneThing) {
    EXPECT_TRUE(is_refused(run("", {"--from", "Spawn"}), "'Spawn' is not the name of an object"));
    EXPECT_TRUE(is_refused(run("", {"--from", "2,0"}), "nor a point"));
    const std::string two = obj_box("Spawn_a", {{-4, 0, 0}, {-3, 1, 1}}) + obj_box("Spawn_b", {{3, 0, 0}, {4, 1, 1}});
    EXPECT_TRUE(is_refused(run(two, {"--from", "Spawn*"}), "2 objects are named"));
}

class AuditWithBaseline : public testing::Test {
protected:
    [[nodiscard]] CommandRun run(const char* yard, std::string_view baseline) const {
        return audit_command(audit_yards / yard,
                             {"--from", "2,0,2", "--baseline", to_text(scratch.write("old.json", baseline))});
    }

    Scratch scratch;
    std::string stored = read_file(audit_yards / "v1/pit.json");
};

TEST_F(AuditWithBaseline, OfVersionOneTellsKnownFromNewAndMended) {
    const CommandRun same = run("pit.obj", stored);
    EXPECT_EQ(same.exit, Exit::done);
    EXPECT_EQ(same.lines.at(0)["findings"].at(0)["known"], true);
    EXPECT_EQ(same.lines.at(0)["mended"], Json::array());

    const CommandRun other = run("hole.obj", same.out);
    EXPECT_EQ(other.exit, Exit::disagreed);
    EXPECT_EQ(other.lines.at(0)["findings"].at(0)["known"], false);
    ASSERT_EQ(other.lines.at(0)["mended"].size(), 1);
    EXPECT_EQ(other.lines.at(0)["mended"][0]["kind"], "trap");
    EXPECT_FALSE(other.lines.at(0)["mended"][0].contains("known"));
    EXPECT_TRUE(mentions(other.err, "1 new, and 1 mended")) << other.err;

    EXPECT_EQ(run("pit-clean.obj", stored).exit, Exit::done);
    EXPECT_EQ(run("pit.obj", other.out).exit, Exit::disagreed) << "what was mended is no longer known";
}

TEST_F(AuditWithBaseline, CanBeReplacedByTheOutputButTheLevelCannot) {
    const std::string known = to_text(scratch.write("known.json", stored));
    const auto level = scratch.write("hole.obj", read_file(audit_yards / "hole.obj"));
    const std::vector<std::string> flags{"--baseline", known, "--output", known};
    const CommandRun first = audit_command(level, flags);
    EXPECT_EQ(first.exit, Exit::disagreed);
    EXPECT_EQ(first.out, "");
    EXPECT_EQ(audit_command(level, flags).exit, Exit::done);
    EXPECT_TRUE(is_refused(audit_command(level, {"--output", to_text(level)}), "--output must name another"));
    EXPECT_TRUE(is_refused(audit_command(level, {"--output", known, "--html", known}), "different files"));
}

TEST_F(AuditWithBaseline, StartsWhereItDidWhileThereIsRoom) {
    const CommandRun first = audit_command(scratch.write("room.obj", obj_room()));
    const Vec3 start = vector_of(first.lines.at(0)["start"]);
    const std::vector<std::string> flags{"--baseline", to_text(scratch.write("old.json", first.out))};
    EXPECT_EQ(audit_command(scratch / "room.obj", flags).lines.at(0)["updates"], first.lines[0]["updates"]);

    const auto with_yard = scratch.write("room.obj", obj_room() + obj_box("Yard", {{8, -1, -8}, {24, 0, 8}}));
    EXPECT_GT(vector_of(audit_command(with_yard).lines.at(0)["start"]).x, 8);
    EXPECT_TRUE(near(vector_of(audit_command(with_yard, flags).lines.at(0)["start"]), start, 0.01));

    const auto with_pillar = scratch.write("room.obj", obj_room() + obj_box("Pillar", Aabb::around(start, {1, 7, 1})));
    EXPECT_FALSE(near(vector_of(audit_command(with_pillar, flags).lines.at(0)["start"]), start, 1));
}

TEST_F(AuditWithBaseline, AnIncompleteAuditMendsNothingAndPassesOnlyIfTheBaselineIsIncompleteToo) {
    const auto cut_short = [&](std::string_view baseline, std::ostringstream& out) {
        std::istringstream in;
        std::ostringstream err;
        AuditArguments request;
        request.input = {.level = audit_yards / "pit.obj", .settings = {.max_places = 10}, .from = "2,0,2"};
        request.baseline = scratch.write("old.json", baseline);
        return run_audit(request, {in, out, err});
    };
    std::ostringstream first;
    EXPECT_EQ(cut_short(stored, first), Exit::bad_input);
    EXPECT_EQ(Json::parse(first.str())["complete"], false);
    EXPECT_EQ(Json::parse(first.str())["mended"], Json::array());
    std::ostringstream second;
    EXPECT_EQ(cut_short(first.str(), second), Exit::done);
}

TEST_F(AuditWithBaseline, ReadsItAsEditorsAndPowerShellSaveIt) {
    Json json = Json::parse(stored);
    json["findings"][0]["note"] = "There is a ladder here.";
    std::string windows;
    std::string utf16 = "\xFF\xFE";
    for (const char c : json.dump(2, ' ', true)) {
        windows += c == '\n' ? "\r\n" : std::string(1, c);
    }
    for (const char c : windows) {
        utf16 += {c, '\0'};
    }
    EXPECT_EQ(run("pit.obj", "\xEF\xBB\xBF" + windows).exit, Exit::done);
    EXPECT_EQ(run("pit.obj", utf16).exit, Exit::done);
}

TEST_F(AuditWithBaseline, KnowsAMarkerWhoseNameIsNotAscii) {
    const auto level = scratch.write("room.obj", obj_room() + obj_box("Münze 金", Aabb::around({0, 5, 0}, Vec3(0.2F))));
    const CommandRun first = audit_command(level, {"--reach", "M*"});
    EXPECT_EQ(first.lines.at(0)["findings"].at(0)["object"], "Münze 金");
    EXPECT_TRUE(std::ranges::all_of(first.out, [](unsigned char byte) { return byte < 128; }));
    EXPECT_EQ(audit_command(level, {"--reach", "M*", "--baseline", to_text(scratch.write("old.json", first.out))}).exit,
              Exit::done);
}

TEST_F(AuditWithBaseline, RefusesOneThatItCannotTrust) {
    EXPECT_TRUE(
        is_refused(audit_command(audit_yards / "pit.obj", {"--baseline", "gone.json"}), "gone.json: no such file"));
    EXPECT_TRUE(is_refused(run("pit.obj", ""), "the shell emptied it"));
    EXPECT_TRUE(is_refused(run("pit.obj", stored.substr(0, stored.size() / 2)), "old.json: the JSON is cut off"));
    EXPECT_TRUE(is_refused(run("pit.obj", "1 finding\n"), "not valid JSON"));
    EXPECT_TRUE(is_refused(run("pit.obj", R"({"version": 2, "demo": "range"})"), "not the output of an audit"));
    EXPECT_TRUE(is_refused(run("pit.obj", R"({"audit": 2, "findings": []})"), "newer"));
    EXPECT_TRUE(
        is_refused(run("pit.obj", R"({"findings": [{"kind": "hole", "at": [0, 0, 0]}]})"), "finding 1: 'kind'"));
    EXPECT_TRUE(is_refused(run("pit.obj", R"({"findings": [{"kind": "fall"}]})"), "'at'"));
    EXPECT_TRUE(is_refused(run("pit.obj", R"({"findings": [7]})"), "finding 1"));
}

} // namespace
} // namespace pg::test
