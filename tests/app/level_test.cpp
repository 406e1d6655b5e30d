#include "app/files/outliner.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"
#include "tests/support/meshes.hpp"

#include <fmt/format.h>

namespace pg::test {
namespace {

Mesh blocks(std::initializer_list<Aabb> boxes) {
    Mesh mesh;
    for (const Aabb& box : boxes) {
        append(mesh, box_mesh(box));
    }
    return mesh;
}

Level level_of(Mesh mesh) { return level_from(scene_of({std::move(mesh)}), 1); }

std::vector<std::string_view> kinds_in(const Level& level) {
    std::vector<std::string_view> kinds;
    std::ranges::transform(level.health.findings, std::back_inserter(kinds), &HealthFinding::kind);
    return kinds;
}

const Mesh arena = blocks({{{-20, -1, -20}, {20, 0, 20}},
                           {{-20, 5, -20}, {20, 6, 20}},
                           {{-20, 0, -20}, {-19, 5, 20}},
                           {{19, 0, -20}, {20, 5, 20}},
                           {{-19, 0, -20}, {19, 5, -19}},
                           {{-19, 0, 19}, {19, 5, 20}}});

TEST(Start, IsInsideAClosedArenaHoweverItIsBuilt) {
    const Aabb room{{-20, 0, -20}, {20, 5, 20}};
    for (const Mesh& mesh : {arena, turned_inside_out(box_mesh(room)), blocks({room, {{5, 0, 5}, {8, 2, 8}}})}) {
        const Level level = level_of(mesh);
        EXPECT_NEAR(level.start.y, 0, 1e-4);
        EXPECT_TRUE(level.is_indoors);
    }
    EXPECT_NEAR(level_of(box_mesh(room)).start.y, 5, 1e-4) << "a bare block is stood on";
}

TEST(Start, IsOnTheLargestConnectedFloorAndAStrayChangesNothing) {
    // The square in the middle is the most open, and the two long halls are one floor.
    Mesh mesh = blocks({{{-9, -1, -9}, {9, 0, 9}}, {{-30, -1, 14}, {30, 0, 20}}, {{24, -1, -30}, {30, 0, 14}}});
    const Level plain = level_of(mesh);
    EXPECT_GT(max_abs(plain.start), 14);
    append(mesh, {{{10'000, 0, 0}, {10'000, 0, 9}, {10'009, 0, 0}}, {{0, 1, 2}}});
    const Level strayed = level_of(mesh);
    EXPECT_EQ(std::pair(strayed.start, strayed.scale), std::pair(plain.start, plain.scale));
    EXPECT_EQ(kinds_in(strayed).at(0), "strays");
    EXPECT_EQ(strayed.health.findings[0].places.at(0).part.triangle, 36);
}

TEST(Start, IsUnderTheRoofOfALargeLowMapAndNotInACellar) {
    // The ceiling is too low for a buggy at the size that suits the map's width.
    Mesh map = blocks({{{-90, -1, -90}, {90, 0, 90}}, {{-90, 2.5F, -90}, {90, 3, 90}}, {{0, 3, 0}, {2, 9, 2}}});
    for (const float at : {-90.0F, -30.0F, 30.0F, 89.0F}) {
        append(map, blocks({{{at, 0, -90}, {at + 1, 2.5F, 90}}, {{-90, 0, at}, {90, 2.5F, at + 1}}}));
    }
    const Level inside = level_of(map);
    EXPECT_NEAR(inside.start.y, 0, 1e-4);
    EXPECT_TRUE(inside.is_indoors);

    Mesh field = blocks({{{-90, -1, -90}, {90, 0, 90}}});
    append(field, turned_inside_out(box_mesh({{-10, -7, -10}, {10, -2, 10}})));
    EXPECT_NEAR(level_of(field).start.y, 0, 1e-4);
    const Mesh over_a_plane = blocks({{{-90, -1, -90}, {90, 0, 90}}, {{-80, -4, -80}, {80, -3, 80}}});
    EXPECT_NEAR(level_of(over_a_plane).start.y, 0, 1e-4);
}

TEST(Start, FacesTheVillageOnAPlaneThatRunsToTheHorizon) {
    for (const Vec3 middle : {Vec3(300, 0, -200), Vec3(-600, 0, 40)}) {
        Mesh mesh = blocks({{{-1000, -1, -1000}, {1000, 0, 1000}}});
        for (const Vec3 house : {Vec3(-12, 0, 0), Vec3(12, 0, 0), Vec3(0, 0, 12), Vec3(0, 0, -12)}) {
            append(mesh, box_mesh({middle + house - Vec3(4, 0, 4), middle + house + Vec3(4, 6, 4)}));
        }
        const Level level = level_of(mesh);
        EXPECT_NEAR(level.scale, 1, 0.01);
        EXPECT_LT(glm::distance(level.start, middle), 80);
        EXPECT_GT(glm::dot(glm::normalize(middle - level.start), direction_of(level.start_heading)), 0.85F);
    }
}

TEST(Start, ShowsAllOfAModelUntilTheUserDrives) {
    DemoRunner runner(assets(), island());
    OpenFiles files(runner);
    ASSERT_TRUE(files.open_now(fixtures / "obj-forms/cube.obj"));
    const DrawList& list = runner.frame({}, step_seconds, scene_area);
    for (unsigned corner = 0; corner < 8; ++corner) {
        EXPECT_TRUE(list.shows(must(runner.view().on_screen(runner.world().level().bounds.corner(corner)))));
    }
    run_frames(runner, 1, holding(Key::forward));
    EXPECT_EQ(runner.rig().mode, CameraMode::chase);
}

TEST(OpenLevel, IsWhereEachDemoThatCanUseItOpensButACaseKeepsItsDefaults) {
    DemoRunner runner(assets(), must(open_level(fixtures / "exports/hall.glb", {}, 1)));
    for (const char* name :
         {"picking", "sweep", "convex", "containment", "culling", "character", "clearance", "navmesh"}) {
        open_demo(runner, name);
        EXPECT_FALSE(runner.frame({}, step_seconds, scene_area).plain_sky) << name;
    }
    ASSERT_TRUE(restore({"case.json", {{"demo", "character"}}, runner.world().level()}, runner));
    EXPECT_EQ(json_of(runner.settings())["place"], "course");
}

TEST_F(PublicData, TheTownHasAnAgentOfHumanSize) {
    DemoRunner runner(assets(), must(open_level(data / "games/town/town_model.gltf", {}, 1)));
    open_demo(runner, "navmesh");
    EXPECT_NEAR(json_of(runner.settings())["radius"].get<double>(), 0.4, 1e-6);
}

TEST_F(PublicData, TheBuggyDrivesOffFromWhereEachLevelStartsIt) {
    for (const char* name :
         {"levels/dungeon.obj", "levels/nav_test.obj", "levels/undulating.obj", "scenes/tower-big.glb"}) {
        DemoRunner runner(assets(), must(open_level(data / name, {}, 1)));
        const Level& level = runner.world().level();
        run_frames(runner, 70, holding(Key::forward));
        EXPECT_GT(glm::distance(runner.game().buggy().position, level.start), 6 * level.scale) << name;
        EXPECT_EQ(runner.game().respawns().count, 0) << name;
        EXPECT_FALSE(level.health.findings.at(0).fix) << name;
    }
}

TEST(Health, LeadsWithCracksAndGivesTheirWidth) {
    const Level cracked = must(open_level(source_dir / "docs/examples/cracked-floor.obj", {}, 1));
    ASSERT_EQ(kinds_in(cracked).at(0), "floor_cracks");
    EXPECT_NEAR(cracked.health.findings[0].places.at(0).size, 0.006, 1e-5);

    const Level slabs =
        level_of(blocks({{{0, -1, 0}, {5, 0, 9}}, {{5.002F, -1, 0}, {9, 0, 9}}, {{9.03F, -1, 0}, {10, 3, 9}}}));
    ASSERT_EQ(kinds_in(slabs), std::vector<std::string_view>{"floor_cracks"});
    ASSERT_EQ(slabs.health.findings[0].count, 2);
    EXPECT_NEAR(slabs.health.findings[0].places[0].size, 0.03, 1e-5);
    EXPECT_NEAR(slabs.health.findings[0].places[1].size, 0.002, 1e-5);
    EXPECT_EQ(std::ranges::count(kinds_in(level_of(arena)), "floor_cracks"), 0);
}

TEST(Health, PointsAtTheFloorThatFacesDownAndNotAtACeiling) {
    const Json health = command({"inspect", to_text(fixtures / "levels/flipped-floor.obj")}).lines.at(0)["health"];
    EXPECT_EQ(std::tuple(health[0]["kind"], health[0]["count"], health[0]["object"]),
              std::tuple("floors_facing_down", 2, "Floor_Flipped"));
    EXPECT_EQ(std::tuple(health[1]["kind"], health[1]["object"]), std::tuple("flipped_faces", "Floor_Flipped"));
    EXPECT_TRUE(level_of(turned_inside_out(box_mesh({Vec3(0), {20, 4, 20}}))).health.findings.empty());
}

TEST(Health, FindsTJunctionsAndOverlapsButNotPartsThatTouch) {
    const Mesh junction{{{0, 0, 0}, {0, 0, 2}, {2, 0, 1}, {0, 0, 1}, {-2, 0, 1}}, {{0, 1, 2}, {0, 4, 3}, {3, 4, 1}}};
    EXPECT_EQ(kinds_in(level_of(junction)), (std::vector<std::string_view>{"t_junctions", "open_edges"}));
    EXPECT_EQ(kinds_in(level_of(blocks({{Vec3(0), Vec3(2)}, {Vec3(1), Vec3(3)}}))),
              std::vector<std::string_view>{"overlapping_parts"});
    EXPECT_TRUE(level_of(blocks({{Vec3(0), Vec3(2)}, {{0.5F, 2, 0.5F}, {1, 3, 1}}})).health.findings.empty());
}

TEST(Health, NamesTheFlagThatMendsALevelAndIsSilentAfterIt) {
    const std::string file = to_text(release_0_1 / "hall-z-up-cm.obj");
    const std::string wrong = command({"inspect", file}).out;
    EXPECT_TRUE(mentions(wrong, "--up z") && mentions(wrong, "--scale 0.01")) << wrong;
    EXPECT_FALSE(mentions(command({"inspect", file, "--up", "z", "--scale", "0.01"}).out, "--"));
    EXPECT_TRUE(mentions(command({"inspect", to_text(release_0_1 / "hall.obj"), "--up", "z"}).out, "--up y"));
}

TEST(Objects, AreNamedInAnswersAndCanBeIgnoredInEveryFormat) {
    for (const char* name : {"hall.obj", "hall.glb"}) {
        const std::string ray = R"({"query": "ray", "origin": [4, 5, 4], "direction": [0, -1, 0])";
        const CommandRun run = command({"query", to_text(fixtures / "exports" / name)},
                                       fmt::format("{0}{1}\n{0}{2}", ray, R"(, "why_not": "Floor-col"})",
                                                   R"(, "ignore": ["Crate"], "why_not": "Crate"})"));
        EXPECT_EQ(run.lines.at(0)["object"], "Crate");
        EXPECT_TRUE(mentions(run.lines[0]["why_not"]["text"], "of Floor-col: triangle ")) << run.out;
        EXPECT_TRUE(mentions(run.lines[0]["why_not"]["text"], "of Crate won")) << run.out;
        EXPECT_EQ(run.lines.at(1)["object"], "Floor-col");
        EXPECT_EQ(run.lines[1]["why_not"]["reason"], "ignored");
        EXPECT_FALSE(run.lines[1].contains("warning"));
    }
}

TEST(Objects, AreSearchedPickedHiddenAndRelayeredAndACaseKeepsThat) {
    const Scratch scratch;
    for (const char* name : {"hall.obj", "hall.glb"}) {
        DemoRunner runner(assets(), must(open_level(fixtures / "exports" / name, {}, 1)));
        Outliner outliner(runner.world());
        outliner.search = "PILL ucx";
        ASSERT_EQ(outliner.matches().size(), 1);
        const std::size_t pillar = outliner.matches()[0];
        EXPECT_TRUE(near(outliner.bounds_of(pillar).center(), {-6, 2, 5}, 1e-4));
        runner.look_at({{-6, 3, 5}, 2});
        run_frames(runner, 1);
        outliner.pick(runner.view(), must(runner.view().on_screen({-6, 3, 5})));
        EXPECT_EQ(outliner.selected, pillar);

        runner.world().edit_objects([&](std::span<LevelObject> objects) {
            objects[pillar].hidden = true;
            std::ranges::find(objects, "Crate", &LevelObject::name)->layers = 4;
        });
        const Case saved = must(load_case(scratch.write("a.json", case_text(runner, scratch / "a.json")), assets())
                                    .map_error([](const std::string& cause) { return Error(cause); }));
        World world(assets(), saved.level);
        world.set_props({}, 0);
        EXPECT_EQ(world.level().start, runner.world().level().start);
        EXPECT_EQ(world.name_of(must(world.scene().raycast({{-6, 9, 5}, -world_up}, {layer::solid}))), "Floor-col");
        for (const auto& [layers, seen] : {std::pair(1U, "Floor-col"), {4U, "Crate"}}) {
            EXPECT_EQ(world.name_of(must(world.level_scene().raycast({{4, 9, 4}, -world_up}, {layers}))), seen);
        }
    }
}

TEST(Objects, ManyCopiesShareOneMeshAndAreDrawnWithinTheBudget) {
    SceneFile file = scene_of({box_mesh({Vec3(0), Vec3(1)})});
    for (int i = 1; i < 3000; ++i) {
        file.objects.push_back({0, {{2 * (i % 60), 0, 2 * (i / 60)}}});
    }
    DemoRunner runner(assets(), level_from(std::move(file), 1));
    runner.budget.repeated_triangles = 1200;
    runner.look_at({{60, 0, 50}, 3});
    const Batch drawn = runner.frame({}, 0, scene_area).batches.front();
    ASSERT_EQ(drawn.instances.size(), 100);
    for (const Instance& instance : drawn.instances) {
        EXPECT_LT(glm::distance(instance.transform.position, runner.view().camera.position), 25);
    }
}

TEST(Objects, AShiftedRightClickPutsTheBuggyThere) {
    DemoRunner runner(assets(), level_of(blocks({{{-30, -1, -30}, {30, 0, 30}}, {{20, 0, 20}, {28, 9, 28}}})));
    runner.look_at({{24, 9, 24}, 4});
    run_frames(runner, 1);
    Input input = holding(Key::modifier);
    input.cursor = must(runner.view().on_screen({24, 9, 24}));
    input.right = {.pressed = true, .released = true};
    run_frames(runner, 1, input);
    EXPECT_TRUE(near(runner.game().buggy().position, {24, 9, 24}, 0.1));
}

TEST(Level, OfCoincidentTrianglesPutsTheBuggyOnThem) {
    const Mesh pile{{{0, 0, 0}, {0, 0, 10}, {10, 0, 0}}, std::vector<TriangleCorners>(2000, {0, 1, 2})};
    const Level level = level_from(scene_of({pile}), 1);
    EXPECT_TRUE(level.ground().raycast({level.start + world_up, -world_up, 1.01F}));
    EXPECT_FALSE(level.targets.empty());
}

} // namespace
} // namespace pg::test
