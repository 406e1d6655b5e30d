#include "app/queries/against.hpp"
#include "engine/bake/crowd_solver.hpp"
#include "tests/app/fixture.hpp"
#include "tests/support/process.hpp"

namespace pg::test {
namespace {

/// Compiles and runs a demo's program, and expects each value that it prints to match `results`.
void check_program(DemoRunner& runner, const Json& results) {
    const Scratch scratch;
    const std::string program = to_text(scratch / "copied");
    std::vector<std::string> compile{PG_COMPILER,
                                     "-std=c++20",
                                     "-Wall",
                                     "-Werror",
                                     "-I",
                                     to_text(source_dir),
                                     to_text(scratch.write("copied.cpp", must(runner.demo().as_program()))),
                                     "-o",
                                     program,
                                     "-L",
                                     std::string(PG_BINARY_DIR) + "/engine"};
    for (const char* library : {"pg_bake", "pg_io", "pg_engine", "hwy", "tinyobjloader", "png", "tinygltf", "draco",
                                "meshoptimizer", "assimp", "pugixml"}) {
        compile.push_back(std::string("-l") + library);
    }
    output_of(compile);
    std::istringstream printed(output_of({program}));
    int values = 0;
    for (std::string name; printed >> name; ++values) {
        const Json& expected = results.at(name);
        for (const Json& number : expected) {
            float value = 0;
            printed >> value;
            EXPECT_EQ(value, number.is_boolean() ? static_cast<float>(number.get<bool>()) : number.get<float>())
                << name;
        }
    }
    EXPECT_GT(values, 0);
}

TEST(CopyAsCpp, OfARayOnAFileWithAnAwkwardName) {
    const Scratch scratch;
    DemoRunner runner(
        assets(), must(open_level(scratch.write("a\"b\\n %s.obj", read_file(fixtures / "obj-forms/cube.obj")), {}, 1)));
    open_demo(runner, "picking");
    runner.load(RayQuery{{{0.3, 0.5, 0.2}, {0.1, -2, 0.1}}, Sides::front});
    run_frames(runner, 1);
    check_program(runner, {{"hit", false}});
    runner.load(RayQuery{{{0.3, 4, 0.2}, {0.1, -2, 0.1}}});
    run_frames(runner, 1);
    check_program(runner, answer(must(runner.demo().query()), runner.world().level_scene()));
}

TEST(CopyAsCpp, OfASweepAClearanceCheckAndASearch) {
    DemoRunner runner(assets(), island());
    open_demo(runner, "sweep");
    set(runner, "against", "level");
    set(runner, "slide", "off");
    run_frames(runner, 1);
    check_program(runner, runner.demo().results());
    open_demo(runner, "clearance");
    run_frames(runner, 1);
    check_program(runner, runner.demo().results()["links"]);
    open_demo(runner, "search");
    run_frames(runner, 1);
    check_program(runner, runner.demo().results());
}

TEST(CopyAsCpp, OfAnyShapeAgainstHullsAndCylinders) {
    DemoRunner runner(
        assets(), level_from(read_against(Json::parse(R"([{"hull": {"points": [[0,0,0], [2,0,0], [0,2,0], [0,0,2]]}},
        {"cylinder": {"a": [3,0,0], "b": [3,2,0], "radius": 1}}])"))
                                 .value(),
                             1));
    const OrientedBox box{{1.4, 1, 0.4}, Vec3(0.7F), Random(1).rotation()};
    const PlacedHull hull{must(ConvexHull::around(box_mesh({Vec3(0), Vec3(1)}).vertices)), {{0, 4, 0}}};
    for (const Query& query : std::initializer_list<Query>{
             OverlapQuery{box}, DistanceQuery{hull}, SlideQuery{hull, {2, -4, 0}},
             SweepQuery{Cone{0.5F, 1, {{3, 5, 0.2}, box.rotation}}, {0, -4, 0}}, WalkQuery{{3, 2, 0}, {-1, 0, 0.3}, 2},
             WalkQuery{.feet = {3, 2, 0}, .moves = {{{-1, 0, 0.3}, 1, 0, true}, {{0, 0, -1}, 0.5F, 3}}},
             PathQuery{.from = {2.7, 2, 0}, .to = {3.3, 2, 0}, .solver = solve_path},
             CrowdQuery{.agents = {{{2.5, 2, 0}, {3.5, 2, 0}, 0.2F, 1, 2}}, .seconds = 5, .solver = solve_crowd}}) {
        runner.load(query);
        run_frames(runner, 1);
        check_program(runner, answer(query, runner.world().level_scene()));
    }
    Situation{"shapes", {{"first", "cylinder"}, {"second", "hull"}}}.enter(runner);
    check_program(runner, runner.demo().results());
}

TEST(CopyAsCpp, OfTheDemosThatHaveNoQueryLine) {
    DemoRunner runner(assets(), island());
    for (const std::string_view demo : {"aiming", "shapes", "convex", "culling", "broadphase"}) {
        open_demo(runner, demo);
        run_frames(runner, 1);
        check_program(runner, runner.demo().results());
    }
}

} // namespace
} // namespace pg::test
