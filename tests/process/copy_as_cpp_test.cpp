#include "tests/app/fixture.hpp"
#include "tests/support/process.hpp"

namespace pg::test {
namespace {

/// Compiles and runs a demo's program, and expects each value that it prints to be that of `results`.
void check_program(Workbench& bench, const Json& results) {
    const Scratch scratch;
    const std::string program = to_text(scratch / "copied");
    std::vector<std::string> compile{PG_COMPILER,
                                     "-std=c++20",
                                     "-Wall",
                                     "-Werror",
                                     "-I",
                                     to_text(source_dir),
                                     to_text(scratch.write("copied.cpp", must(bench.demo().as_program()))),
                                     "-o",
                                     program,
                                     "-L",
                                     std::string(PG_BINARY_DIR) + "/engine"};
    for (const char* library : {"pg_io", "pg_navigation", "pg_motion", "pg_collision", "pg_spatial", "pg_geometry",
                                "hwy", "tinyobjloader", "png"}) {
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
    Workbench bench(
        assets(), must(open_level(scratch.write("a\"b\\n %s.obj", read_file(fixtures / "obj-forms/cube.obj")), {}, 1)));
    open_demo(bench, "picking");
    ASSERT_TRUE(bench.demo().ask(RayQuestion{{{0.3, 4, 0.2}, {0.1, -2, 0.1}}}));
    check_program(bench, answer(must(bench.demo().question()), bench.world().scene(), {layer::ground}));
}

TEST(CopyAsCpp, OfASweepAClearanceCheckAndASearch) {
    Workbench bench(assets(), island());
    open_demo(bench, "sweep");
    set(bench, "against", "level");
    set(bench, "slide", "off");
    run_frames(bench, 1);
    check_program(bench, bench.demo().results());
    open_demo(bench, "clearance");
    run_frames(bench, 1);
    check_program(bench, bench.demo().results()["links"]);
    open_demo(bench, "search");
    run_frames(bench, 1);
    check_program(bench, bench.demo().results());
}

TEST(CopyAsCpp, OfTheDemosThatHaveNoQueryLine) {
    Workbench bench(assets(), island());
    for (const std::string_view demo : {"aiming", "shapes", "culling", "broadphase"}) {
        open_demo(bench, demo);
        run_frames(bench, 1);
        check_program(bench, bench.demo().results());
    }
}

} // namespace
} // namespace pg::test
