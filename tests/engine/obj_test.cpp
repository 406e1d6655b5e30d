#include "engine/geometry/bounds.hpp"
#include "engine/geometry/mesh_survey.hpp"
#include "engine/io/heightmap.hpp"
#include "engine/io/level.hpp"
#include "engine/io/obj.hpp"
#include "engine/io/text.hpp"
#include "engine/io/triangulate.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

#include <numeric>

namespace pg::test {
namespace {

Vec3 vector_in(std::string text) {
    std::ranges::replace(text, ',', ' ');
    Vec3 vector;
    std::istringstream(text) >> vector.x >> vector.y >> vector.z;
    return vector;
}

void check_listed_mesh(const Model& model, const Row& row) {
    const Mesh& mesh = model.mesh;
    const std::size_t listed = std::stoul(row.at("triangles"));
    EXPECT_EQ(mesh.triangles.size(), row.at("file") == "face_zero_area.obj" ? listed + 1 : listed);
    EXPECT_NEAR(model.area / std::stod(row.at("area")), 1, 1e-5);
    EXPECT_EQ(bounds(mesh), (Aabb{vector_in(row.at("min")), vector_in(row.at("max"))}));
}

TEST(Obj, ReadsEveryFormAsListed) {
    const std::vector<Row> rows = read_table(fixtures / "obj-forms/expected.tsv");
    ASSERT_EQ(rows.size(), 84);
    const std::map<std::string, std::string> refused{{"thousands_in_index.obj", "thousands"},
                                                     {"far_from_origin.obj", "too far from the origin"}};
    for (const Row& row : rows) {
        const std::string& file = row.at("file");
        SCOPED_TRACE(file);
        const Loaded<Model> model = load_obj(fixtures / "obj-forms" / file);
        if (row.at("outcome") == "error" || refused.contains(file)) {
            ASSERT_FALSE(model);
            EXPECT_TRUE(mentions(model.error().message(), file));
            EXPECT_TRUE(!refused.contains(file) || mentions(model.error().cause, refused.at(file)));
        } else {
            check_listed_mesh(must(model), row);
            EXPECT_NEAR(survey(model->mesh).area / std::stod(row.at("area")), 1, 1e-5);
        }
    }
}

TEST_F(PublicData, MeshesAreAsListed) {
    for (const Row& row : read_table(data / "meshes.tsv")) {
        const std::string& file = row.at("file");
        SCOPED_TRACE(file);
        const Model model = must(load_obj(data / (exists(data / "levels" / file) ? "levels" : "models") / file));
        check_listed_mesh(model, row);
        const MeshSurvey found = survey(model.mesh);
        EXPECT_EQ(found.closed, row.at("closed") == "True");
        EXPECT_EQ(found.convex, row.at("convex") == "True");
        EXPECT_EQ(found.open_edges.size(), std::stoul(row.at("boundary_edges")));
        EXPECT_EQ(found.non_manifold_edges.size(), std::stoul(row.at("edges_over_2_faces")));
        EXPECT_EQ(found.zero_area.size(), std::stoul(row.at("zero_area_faces")));
    }
}

std::string obj_error(const std::string& text) {
    std::istringstream stream(text);
    const Loaded<Model> model = read_obj(stream, "a.obj");
    return model ? "" : model.error().message();
}

TEST(Obj, NamesTheLineAndTheCause) {
    EXPECT_EQ(obj_error("v 0 0 0\r\n\r\nv 1 nan 0\r\n"), "a.obj:3: the coordinate 'nan' is not a finite number");
    EXPECT_EQ(obj_error("v 0 0 0\nf 1 1 2\nf 1 1 1\n"),
              "a.obj:2: a face names vertex index 2, but the file has 1 vertices");
    EXPECT_TRUE(mentions(obj_error("v 1,234 0 0\n"), "could mark decimals or thousands"));
    EXPECT_TRUE(mentions(obj_error("v 0 0 0\nv1 0 0\n"), "a.obj:2: expected a space"));
    EXPECT_TRUE(mentions(load_obj(fixtures).error().cause, "folder"));
    EXPECT_TRUE(mentions(load_obj(fixtures / "absent.obj").error().cause, "no such file"));
}

TEST(Obj, ReadsPlainFacesAsItDoesAnyOthers) {
    const auto outcome = [](const std::string& faces) {
        std::istringstream stream("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n" + faces);
        const Loaded<Model> model = read_obj(stream, "a.obj");
        return model ? std::pair(model->mesh.triangles, model->warnings)
                     : std::pair(std::vector<TriangleCorners>(), std::vector{model.error().message()});
    };
    constexpr std::array odd_indices{"0", "5", "003", "-1", "2/7", "105000000", "105000001", "4294967297", "1x"};
    Random random(1);
    for (int file = 0; file < 500; ++file) {
        std::string faces;
        for (int face = 0; face < 2; ++face) {
            faces += 'f';
            for (std::uint32_t corners = random.below(6); corners > 0; --corners) {
                faces += ' ';
                faces += random.chance(0.1F) ? odd_indices.at(random.below(odd_indices.size()))
                                             : std::to_string(1 + random.below(4));
            }
            faces += '\n';
        }
        std::string with_tabs = faces;
        std::ranges::replace(with_tabs, ' ', '\t');
        ASSERT_EQ(outcome(faces), outcome(with_tabs)) << faces;
    }
}

TEST(Obj, FindsMaterialColours) {
    for (const char* file : {"mtl_spaces.obj", "mtl_backslash.obj"}) {
        EXPECT_EQ(must(load_obj(fixtures / "obj-forms" / file)).colors.at(0).color, Vec3(1, 0, 0)) << file;
    }
    EXPECT_EQ(must(load_obj(fixtures / "obj-forms/mtl_missing.obj")).warnings.size(), 1);
}

TEST(Obj, FindsAMaterialFileWhoseNameIsNotUtf8) {
    const Scratch scratch;
    std::ignore = scratch.write("gr\xFCn.mtl", "newmtl a\nKd 0 1 0\n");
    const auto file = scratch.write("a.obj", "mtllib gr\xFCn.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(must(load_obj(file)).colors.at(0).color, Vec3(0, 1, 0));
}

TEST(Heightmap, TakesTheByteOrderInWhichItIsSmooth) {
    const Scratch scratch;
    const auto load = [&](auto height_at, unsigned first_shift) {
        std::string bytes;
        for (int i = 0; i < 32 * 32; ++i) {
            const auto height = static_cast<unsigned>(height_at(i % 32, i / 32));
            bytes += {static_cast<char>(height >> first_shift), static_cast<char>(height >> (8 - first_shift))};
        }
        return must(load_heightmap(scratch.write("a.r16", bytes), 65535));
    };
    const auto hill = [](int x, int z) { return 30'000 - 23 * (x - 16) * (x - 16) - 31 * (z - 16) * (z - 16); };
    const Model little = load(hill, 0);
    const Model big = load(hill, 8);
    EXPECT_TRUE(little.warnings.empty());
    EXPECT_EQ(big.mesh.vertices, little.mesh.vertices);
    EXPECT_TRUE(mentions(big.warnings.at(0), "read as big-endian"));

    // These are little-endian, and yet smoother with their bytes swapped.
    const Model shifted_bytes = load([](int x, int z) { return 256 * (x + z) + 128; }, 0);
    EXPECT_EQ(shifted_bytes.mesh.vertices[1].y, 384);
    EXPECT_TRUE(shifted_bytes.warnings.empty());
    EXPECT_EQ(load([](int x, int /*z*/) { return x % 2 * 0x8001; }, 0).mesh.vertices[1].y, 0x8001);
}

TEST(Level, ConvertsAxesAndKeepsFacesOutwards) {
    const ImportSettings settings{UpAxis::z, Handedness::left, 2};
    EXPECT_EQ(settings.apply({1, 2, 3}), Vec3(2, 6, 4));
    const Mesh cube = must(load_level(fixtures / "obj-forms/cube.obj", settings)).mesh;
    EXPECT_GT(glm::dot(cube.triangle(0).normal(), cube.triangle(0).center() - bounds(cube).center()), 0);
}

TEST(Survey, FindsFlippedFacesAndHoles) {
    Mesh mesh = box_mesh({Vec3(0), Vec3(1)});
    std::swap(mesh.triangles[5][0], mesh.triangles[5][1]);
    EXPECT_EQ(survey(mesh).flipped, std::vector<TriangleId>{5});
    EXPECT_TRUE(survey(mesh).convex);
    mesh.triangles.pop_back();
    EXPECT_EQ(survey(mesh).open_edges.size(), 3);
    EXPECT_TRUE(survey(bumpy_ball(9, 1)).closed);
    EXPECT_FALSE(survey(bumpy_ball(9, 1)).convex);
}

/// The triangles cover a simple polygon exactly if their unsigned areas add up to its signed one.
void check_polygon(const std::vector<Vec3>& corners) {
    std::vector<std::uint32_t> polygon(corners.size());
    std::iota(polygon.begin(), polygon.end(), 0U);
    Mesh mesh{corners, {}};
    triangulate(corners, polygon, mesh.triangles);
    double twice_area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        twice_area += glm::cross(DVec3(corners[i]), DVec3(corners[(i + 1) % corners.size()])).z;
    }
    EXPECT_EQ(mesh.triangles.size(), corners.size() - 2);
    EXPECT_NEAR(2 * survey(mesh).area / std::abs(twice_area), 1, 1e-9);
}

TEST(Triangulation, CoversStarsCombsAndSpiralsOfAnySize) {
    Random random(14);
    for (const std::size_t count : {8U, 12U, 40U, 1000U, 100'000U}) {
        std::vector<Vec3> comb{{count, -1, 0}, {0, -1, 0}};
        for (std::size_t i = 0; i < count; ++i) {
            comb.emplace_back(i, i % 2 * 9, 0);
        }
        check_polygon(star_outline(random, count));
        check_polygon(comb);
        check_polygon(spiral_outline(count));
    }
}

TEST(Triangulation, LeavesOutHolesThatLineUpWithEachOtherAndWithTheOutline) {
    Random random(15);
    for (int round = 0; round < 2000; ++round) {
        // Whole coordinates put many vertices exactly on each other's rays. Each cell of 4 by 4 may have a hole.
        Mesh mesh;
        double twice_area = 0;
        const auto loop_of = [&](std::vector<Vec2> corners, double sign) {
            if (random.below(2) == 0) {
                std::ranges::reverse(corners);
            }
            std::vector<std::uint32_t> loop;
            double sum = 0;
            for (std::size_t i = 0; i < corners.size(); ++i) {
                sum += glm::cross(Vec3(corners[i], 0), Vec3(corners[(i + 1) % corners.size()], 0)).z;
                loop.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.emplace_back(corners[i].x, 0, corners[i].y);
            }
            twice_area += sign * std::abs(sum);
            return loop;
        };
        std::vector<Vec2> jagged{{0, 16}, {0, 0}};
        for (int y = 0; y <= 16; y += 1 + static_cast<int>(random.below(2) * (y < 15 ? 1 : 0))) {
            jagged.emplace_back(16 + random.below(9), y);
        }
        const std::vector<std::uint32_t> outline = loop_of(jagged, 1);
        std::vector<std::vector<std::uint32_t>> holes;
        for (int cell = 0; cell < 16; ++cell) {
            const Vec2 c(cell % 4 * 4 + 2, cell / 4 * 4 + 2);
            std::vector<Vec2> corners =
                random.below(2) == 0 ? std::vector{c + Vec2(1, 1), c + Vec2(-1, 1), c - Vec2(1, 1), c + Vec2(1, -1)}
                                     : std::vector{c + Vec2(1, 0), c + Vec2(0, 1), c - Vec2(1, 0), c - Vec2(0, 1)};
            std::ranges::rotate(corners, corners.begin() + static_cast<int>(random.below(4)));
            corners.resize(3 + random.below(2));
            if (random.below(3) > 0) {
                holes.push_back(loop_of(corners, -1));
            }
        }
        triangulate(mesh.vertices, join_holes(mesh.vertices, outline, holes), mesh.triangles);
        ASSERT_EQ(2 * survey(mesh).area, twice_area) << round;
    }
}

TEST(Readers, AssertTheirPreconditions) {
    const std::vector<Vec3> vertices(3, Vec3(0));
    std::vector<TriangleCorners> triangles;
    EXPECT_TRUE(breaks_precondition([&] { triangulate(vertices, TriangleCorners{0, 1, 3}, triangles); }));
    EXPECT_TRUE(breaks_precondition([] { std::ignore = grid_mesh(std::vector<float>(5), 2, 1); }));
    EXPECT_TRUE(breaks_precondition([] { std::ignore = load_scene(fixtures / "obj-forms/cube.obj", {.scale = 0}); }));
    EXPECT_TRUE(breaks_precondition([] { std::ignore = describe(SceneFile{.objects = {{}}}); }));
}

TEST(Numbers, AreReadWholeAndFinite) {
    EXPECT_EQ(parse_number("+1.5e2"), 150);
    EXPECT_EQ(parse_number("1e-999"), 0);
    EXPECT_EQ(parse_number_with_comma("-2,5e1"), -25);
    EXPECT_EQ(parse_number_with_comma("2.5"), 2.5);
    EXPECT_FALSE(parse_number("2,5"));
    for (const char* text : {"", "+", "+-1", "1e999", "nan", "inf", "1 ", "0x10", "1.234,5", "1,2,3"}) {
        EXPECT_FALSE(parse_number_with_comma(text)) << text;
    }
}

TEST(LineReader, RefusesUtf16WithoutAMark) { EXPECT_TRUE(mentions(obj_error({"v\0 \0\n\0", 6}), "save it as UTF-8")); }

TEST(LineReader, FindsSpecialCharactersAtEveryPlaceInALine) {
    for (std::size_t place = 0; place < 20; ++place) {
        const std::string before(place, '~');
        const std::string after(20 - place, '!');
        const auto around = [&](std::string_view middle) { return std::string(before).append(middle).append(after); };
        std::istringstream stream(around("\xC2\xA0") + around("\r") + around("\t\x1A"));
        LineReader lines(stream, "");
        EXPECT_EQ(must(lines.next()), around(" ") + before);
        EXPECT_EQ(must(lines.next()), after + around("\t"));
    }
}

TEST(LineReader, DecodesUtf16AcrossTheEndsOfItsChunks) {
    for (const bool little : {true, false}) {
        // After the mark, every chunk of 64 KiB ends in the middle of a surrogate pair.
        std::u16string units = u"\uFEFF";
        std::u8string expected;
        for (int i = 0; i < 40'000; ++i) {
            units += u"\U0001F600";
            expected += u8"\U0001F600";
        }
        std::string bytes;
        for (const char16_t unit : units + u"é€") {
            bytes += {static_cast<char>(little ? unit : unit >> 8U), static_cast<char>(little ? unit >> 8U : unit)};
        }
        std::istringstream stream(bytes);
        LineReader lines(stream, "");
        EXPECT_TRUE(must(lines.next()) == std::string(expected.begin(), expected.end()) + "é€");
    }
}

} // namespace
} // namespace pg::test
