#include "tests/support/process.hpp"

namespace pg::test {
namespace {

/// Builds and runs the manual's example, where none of the program's or the readers' libraries can be found.
void check_first_program(const Scratch& scratch, const std::string& where_the_engine_is) {
    const std::string build = to_text(scratch / "build");
    std::vector<std::string> configure{
        PG_CMAKE,
        "-GNinja",
        "-S",
        to_text(source_dir / "docs/examples/first-program"),
        "-B",
        build,
        std::string("-DCMAKE_CXX_COMPILER=") + PG_COMPILER,
        "-DPG_SKIP_VECTORS=AVX3;SSE4", // Two of the four copies of the kernels are enough here.
        where_the_engine_is};
    for (const char* package :
         {"glfw3", "imgui", "OpenGL", "PkgConfig", "fmt", "PNG", "tinyobjloader", "tl-expected"}) {
        configure.push_back(std::string("-DCMAKE_DISABLE_FIND_PACKAGE_") + package + "=ON");
    }
    output_of(configure);
    output_of({PG_CMAKE, "--build", build});
    EXPECT_EQ(output_of({build + "/first-program"}), "The ray hits body 1 after 5.00 m.\n"
                                                     "The sphere slides to x = 4.50, z = 3.00.\n"
                                                     "The way along the wall is clear.\n"
                                                     "A* goes round in 6 steps.\n");
}

/// Returns the build folder.
std::string build_against_installed(const Scratch& scratch, const std::filesystem::path& project) {
    std::string build = to_text(scratch / "build");
    output_of({PG_CMAKE, "--install", PG_BINARY_DIR, "--prefix", to_text(scratch / "installed")});
    output_of({PG_CMAKE, "-GNinja", "-S", to_text(project), "-B", build,
               std::string("-DCMAKE_CXX_COMPILER=") + PG_COMPILER,
               "-DProvingGround_ROOT=" + to_text(scratch / "installed")});
    output_of({PG_CMAKE, "--build", build});
    return build;
}

TEST(Package, InstalledAndMovedStillRunsAndIsFoundByCMake) {
    const Scratch scratch;
    output_of({PG_CMAKE, "--install", PG_BINARY_DIR, "--prefix", to_text(scratch / "first")});
    std::filesystem::rename(scratch / "first", scratch / "moved");
    output_of({"env", "-C", to_text(scratch / ""), "moved/bin/proving-ground", "check",
               to_text(fixtures / "cases/v1/range.json")});
    EXPECT_TRUE(exists(scratch / "moved/share/applications/proving-ground.desktop"));
    EXPECT_TRUE(exists(scratch / "moved/share/icons/hicolor/scalable/apps/proving-ground.svg"));
    check_first_program(scratch, "-DProvingGround_ROOT=" + to_text(scratch / "moved"));

    const std::filesystem::path reader = scratch
                                             .write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(Reader LANGUAGES CXX)
find_package(ProvingGround REQUIRED COMPONENTS io)
add_executable(reader reader.cpp)
target_link_libraries(reader PRIVATE ProvingGround::io))")
                                             .parent_path();
    std::ignore = scratch.write(
        "reader.cpp",
        "#include <engine/io/level.hpp>\nint main(int, char** words) { return !pg::load_level(words[1]); }");
    output_of({PG_CMAKE, "-GNinja", "-S", to_text(reader), "-B", to_text(scratch / "io"),
               "-DProvingGround_ROOT=" + to_text(scratch / "moved")});
    output_of({PG_CMAKE, "--build", to_text(scratch / "io")});
    output_of({to_text(scratch / "io/reader"), to_text(fixtures / "sixteen_bit.png")});
}

TEST(Package, TheManualsCharacterWalksRoundAWallOfAGltfLevel) {
    const Scratch scratch;
    const std::string program =
        build_against_installed(scratch, source_dir / "docs/examples/follow-path") + "/follow-path";
    // The way round the wall is a little over 10 m, at 3 m/s. Straight through would be 8 m.
    EXPECT_EQ(output_of({program, to_text(fixtures / "exports/hall.glb"), "-4", "0", "-6", "-4", "0", "2"}),
              "Arrived at x = -4, z = 2 after 3.4 s.\n");
}

TEST(StoredFiles, AreUnedited) {
    output_of({"env", "-C", to_text(source_dir / "tests"), "sha256sum", "--check", "--quiet", "released/SHA256SUMS"});
}

TEST(Package, IsTakenByFetchContent) { check_first_program(Scratch(), "-DPROVING_GROUND=" + to_text(source_dir)); }

TEST(Package, IsRightInsideAPluginThatHasItsOwnFlags) {
    const Scratch scratch;
    const std::string build = build_against_installed(scratch, source_dir / "tests/process/plugin");
    EXPECT_EQ(output_of({build + "/host"}), "3.5858 0\n"); // 5 - sqrt(2), and no disagreement.
}

TEST(Package, PublicHeadersCompileWithGlmsStricterMacros) {
    std::string includes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_dir / "engine")) {
        const std::string folder = to_text(file.path().parent_path().filename());
        if (file.path().extension() == ".hpp" && folder != "detail" && folder != "gltf") {
            includes += "#include <" + to_text(relative(file.path(), source_dir)) + ">\n";
        }
    }
    const Scratch scratch;
    output_of({PG_COMPILER, "-std=c++20", "-fsyntax-only", "-I" + to_text(source_dir), "-DGLM_FORCE_INTRINSICS",
               "-DGLM_FORCE_EXPLICIT_CTOR", to_text(scratch.write("all.cpp", includes))});
}

TEST(Package, RefusesByNameTheMacrosThatChangeGlmsLayout) {
    for (const std::string macro :
         {"GLM_FORCE_QUAT_DATA_WXYZ", "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES", "GLM_FORCE_CTOR_INIT"}) {
        Process compiler({PG_COMPILER, "-std=c++20", "-fsyntax-only", "-I" + to_text(source_dir),
                          "-DGLM_FORCE_INTRINSICS", "-D" + macro, "-xc++",
                          to_text(source_dir / "engine/geometry/shapes.hpp")});
        EXPECT_NE(compiler.wait(), 0);
        EXPECT_NE(compiler.output().find(macro), std::string::npos) << compiler.output();
    }
}

TEST(Package, EveryHeaderCompilesAlone) {
    output_of({PG_CMAKE, "--build", PG_BINARY_DIR, "--target", "all_verify_interface_header_sets"});
}

} // namespace
} // namespace pg::test
