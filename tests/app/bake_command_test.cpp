#include "tests/app/nav_mesh_fixture.hpp"

// The `bake` command, and `query --navmesh`.

namespace pg::test {
namespace {

using BakeCommand = RoomWithDais;

std::string crowd_line(std::string_view fields = "") {
    return fmt::format(R"({{"query":"crowd","seconds":12,"tracks":true,"agents":[{{"from":[-4,0,0],"to":[4,0.8,-2]}},)"
                       R"({{"from":[4,0,2],"to":[-4,0,-1]}}]{}}})",
                       fields) +
           "\n";
}

TEST_F(BakeCommand, AnswersFromTheFileAreThoseOfAFreshBake) {
    const std::string body = R"(,"radius":0.3,"height":1.6,"step_height":0.2,"max_slope":37)";
    const std::string leaps = R"(,"jump_height":1.1,"gravity":12,"highest_drop":2)";
    const std::vector<std::pair<std::vector<std::string>, std::string>> runs{
        {{}, path_line() + path_line(R"(,"method":"funnel","explain":true)") + crowd_line()},
        {{"--jump-height", "1"},
         path_line(R"(,"jump_height":1)") + crowd_line(R"(,"jump_height":1)") + path_line() + crowd_line()},
        {{"--cell-size", "0.25"}, path_line(R"(,"cell_size":0.25)")},
        {{"--radius", "0.3", "--height", "1.6", "--step-height", "0.2", "--max-slope", "37", "--jump-height", "1.1",
          "--gravity", "12", "--highest-drop", "2", "--speed", "3"},
         path_line(body + leaps + R"(,"speed":3)") + crowd_line(body + leaps + R"(,"air_speed":3)") + path_line(body) +
             crowd_line(body + R"(,"characters":true)")}};
    for (const auto& [flags, lines] : runs) {
        ASSERT_EQ(bake(flags).exit, Exit::done) << lines;
        const CommandRun saved = on_saved_mesh(lines);
        EXPECT_EQ(saved.exit, Exit::done) << saved.err;
        EXPECT_EQ(saved.out, on_fresh_bake(lines).out) << lines;
    }
}

TEST_F(BakeCommand, ALineJumpsOnlyIfItSaysSo) {
    const CommandRun baked = bake({"--jump-height", "1"});
    EXPECT_GT(baked.lines.at(0)["links"], 0);
    EXPECT_EQ(baked.lines.at(0)["jump_height"], 1);
    EXPECT_EQ(command({"inspect", to_text(mesh)}).out, baked.out);
    const CommandRun run = on_saved_mesh(path_line() + path_line(R"(,"jump_height":1)"));
    EXPECT_EQ(run.lines.at(0)["reason"], "step_too_high");
    EXPECT_EQ(run.lines.at(1)["links"].at(0)["kind"], "jump");
}

TEST_F(BakeCommand, QueriesWalkOnTheFilesMeshAndBakeNone) {
    ASSERT_EQ(bake().exit, Exit::done);
    forge_flat_mesh();
    const std::string through_pillar =
        R"({"query":"crowd","seconds":9,"agents":[{"from":[-2,0,0],"to":[1,0,0]}],"tracks":true})";
    const auto widest_swerve = [](const CommandRun& run) {
        float swerve = 0;
        for (const Json& feet : run.lines.at(0)["agents"].at(0)["track"]) {
            swerve = std::max(swerve, std::abs(vector_of(feet).z));
        }
        return swerve;
    };
    EXPECT_LT(widest_swerve(on_saved_mesh(through_pillar)), 0.1F);
    EXPECT_GT(widest_swerve(on_fresh_bake(through_pillar)), 1);
}

TEST_F(BakeCommand, ALineThatTheFileDoesNotSuitSaysWhatDiffersAndLaterLinesRun) {
    ASSERT_EQ(bake({"--jump-height", "1"}).exit, Exit::done);
    const std::vector<std::pair<std::string, std::string>> refused{
        {path_line(R"(,"radius":0.5)"), "another body, with a radius of 0.4 m, not 0.5 m"},
        {crowd_line(R"(,"height":2)"), "a height of 1.8 m, not 2 m"},
        {path_line(R"(,"jump_height":1,"gravity":20)"), "a gravity of 9.81 m/s2, not 20 m/s2"},
        {path_line(R"(,"jump_height":2,"highest_drop":4)"), "height of 1 m, not 2 m; a highest drop of 3 m, not 4 m"},
        {crowd_line(R"(,"jump_height":1,"air_speed":1.5)"), "a speed in the air of 5 m/s, not 1.5 m/s"},
        {path_line(R"(,"cell_size":0.2)"), "a cell size of 0.4 m, not 0.2 m"},
        {path_line(R"(,"ignore":["Pillar"])"), "leaves out a part"},
        {path_line(R"(,"layers":2)"), "leaves out a part"}};
    for (const auto& [line, cause] : refused) {
        const CommandRun run = on_saved_mesh(line + path_line(R"(,"jump_height":1,"layers":1)"));
        EXPECT_EQ(run.exit, Exit::bad_input) << line;
        EXPECT_TRUE(mentions(run.lines.at(0).value("error", ""), cause)) << run.out;
        EXPECT_TRUE(mentions(run.err, "room.pgnav")) << run.err;
        EXPECT_EQ(run.lines.at(1)["found"], true);
    }
    ASSERT_EQ(bake({"--radius", "0.3"}).exit, Exit::done);
    EXPECT_TRUE(mentions(on_saved_mesh(path_line()).err, "a radius of 0.3 m, not 0.4 m"));
    EXPECT_TRUE(mentions(on_saved_mesh(path_line(R"(,"radius":0.3,"speed":5)")).err, "without jumps and drops"));
}

TEST_F(BakeCommand, NoLineRunsWithAChangedLevelOrABadFile) {
    ASSERT_EQ(bake().exit, Exit::done);
    const std::string bytes = read_file(mesh);
    EXPECT_TRUE(is_refused(command({"query", to_text(level), "--scale", "2", "--navmesh", to_text(mesh)}, path_line()),
                           "room.pgnav: the level has changed"));
    level = scratch.write("room.obj", room_text(0.9F));
    EXPECT_TRUE(is_refused(on_saved_mesh(path_line()), "room.pgnav: the level has changed"));

    level = scratch.write("room.obj", room_text(0.8F));
    std::string damaged = bytes;
    damaged[damaged.size() / 2] ^= 1;
    for (const auto& [text, cause] : {std::pair(bytes.substr(0, bytes.size() / 2), "cut off"), {damaged, "damaged"}}) {
        mesh = scratch.write("bad.pgnav", text);
        const CommandRun run = on_saved_mesh(path_line());
        EXPECT_TRUE(is_refused(run, "bad.pgnav: "));
        EXPECT_TRUE(is_refused(run, cause));
    }
    EXPECT_TRUE(is_refused(command({"query", "--navmesh", to_text(mesh)}), "requires FILE"));
    for (const char* name : {"query", "audit"}) {
        EXPECT_TRUE(is_refused(command({name, to_text(mesh)}), "is a navigation mesh, not a level"));
    }
}

TEST_F(BakeCommand, AnExportOpensAsALevelOnTheRoomsFloor) {
    for (const char* name : {"mesh.obj", "mesh.GLB"}) {
        ASSERT_EQ(bake_to(scratch / name).exit, Exit::done);
        const CommandRun run =
            command({"query", to_text(scratch / name)}, R"({"query":"ray","origin":[-3,0.5,2],"direction":[0,-1,0]})");
        EXPECT_NEAR(run.lines.at(0).value("distance", 9.0), 0.5, 0.05) << name << run.err;
    }
}

TEST_F(BakeCommand, RefusesAnOutputThatWouldBeLostOrDoHarm) {
    EXPECT_TRUE(is_refused(bake_to(scratch / "mesh.txt"), ".pgnav"));
    EXPECT_TRUE(is_refused(bake_to(scratch / "missing" / "mesh.pgnav"), "mesh.pgnav"));
    EXPECT_TRUE(is_refused(bake_to(scratch / "." / "room.obj"), "the level is read from this file"));
    EXPECT_EQ(read_file(level), room_text(0.8F));

    const std::filesystem::path materials = scratch.write("materials.obj", "newmtl stone\n");
    level = scratch.write("painted.obj", "mtllib materials.obj\n" + room_text(0.8F));
    EXPECT_TRUE(is_refused(bake_to(materials), "the level is read from this file"));
}

TEST_F(BakeCommand, ALevelWithNowhereToStandIsAnErrorAndLeavesTheOldFile) {
    ASSERT_EQ(bake().exit, Exit::done);
    const std::string old = read_file(mesh);
    level = scratch.write("wall.obj", "v 0 0 0\nv 9 0 0\nv 4 9 5\nf 1 2 3\n");
    EXPECT_TRUE(is_refused(bake({"--max-slope", "5", "--step-height", "0"}), "nowhere to stand"));
    EXPECT_EQ(read_file(mesh), old);
}

TEST_F(BakeCommand, RefusesALevelInCentimetres) {
    level = scratch.write("room.obj", obj_box("Floor", {{0, -20, 0}, {900, 0, 900}}) +
                                          obj_box("Wall", {{0, 0, 0}, {900, 300, 20}}));
    EXPECT_TRUE(is_refused(bake(), "in centimetres: read it with --scale 0.01"));
    EXPECT_EQ(bake({"--scale", "0.01"}).exit, Exit::done);
}

TEST_F(BakeCommand, OnAHeightmapTheBodysHeightIsNotTakenForThatOfWhite) {
    level = scratch.write("flat.r8", std::string(256, '\0'));
    EXPECT_TRUE(is_refused(bake({"--height", "20"}), "--heightmap-height"));
    EXPECT_EQ(bake({"--height", "2", "--heightmap-height", "20"}).lines.at(0)["height"], 2);
}

} // namespace
} // namespace pg::test
