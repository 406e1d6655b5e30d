#include "app/text/parse_vector.hpp"
#include "engine/geometry/random.hpp"
#include "engine/io/png.hpp"
#include "engine/io/text.hpp"
#include "tests/app/fixture.hpp"

#include <set>

namespace pg::test {
namespace {

const std::filesystem::path exports = fixtures / "exports";

/// Blender leaves STL and PLY with Z up.
Loaded<SceneFile> load_export(const std::filesystem::path& file, Objects objects = Objects::all) {
    const bool is_z_up = file.extension() == ".stl" || file.extension() == ".ply";
    return load_scene(file, {.up = is_z_up ? UpAxis::z : UpAxis::y, .objects = objects});
}

Scene scene_in(const std::filesystem::path& file, Objects objects = Objects::all) {
    return build_scene(describe(must(load_export(file, objects))));
}

std::string refusal_of(const std::filesystem::path& file) {
    const Loaded<SceneFile> loaded = load_scene(file);
    return loaded ? "it was read" : loaded.error().cause;
}

template <class Number>
std::string packed_bytes(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A glTF of one unit square in the plane y = 0, as a fan, to be changed by each test.
class Gltf : public testing::Test {
protected:
    std::filesystem::path written() {
        json["buffers"][0]["byteLength"] = json["bufferViews"][0]["byteLength"] = buffer.size();
        std::ignore = scratch.write("a b+$(c).bin", buffer);
        return scratch.write("level.gltf", json.dump());
    }

    Scratch scratch;
    std::string buffer = packed_bytes<float>({0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0});
    Json json = Json::parse(R"json({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "Tile"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0}], "buffers": [{"uri": "a%20b+$(c).bin"}]})json");
};

TEST_F(PublicData, EverySceneGivesItsCountAndBounds) {
    const std::vector<Row> rows = read_table(data / "scenes/expected.tsv");
    ASSERT_EQ(rows.size(), 12);
    for (const Row& row : rows) {
        SCOPED_TRACE(row.at("file"));
        const Mesh mesh = must(load_level(data / "scenes" / row.at("file"))).mesh;
        const Json printed = command({"inspect", to_text(data / "scenes" / row.at("file"))}).lines.at(0);
        EXPECT_EQ(mesh.triangles.size(), std::stoul(row.at("triangles")));
        EXPECT_EQ(printed["triangles"], mesh.triangles.size());
        for (const auto& [key, corner] : {std::pair("min", bounds(mesh).min), {"max", bounds(mesh).max}}) {
            EXPECT_TRUE(near(corner, parse_vector(row.at(key)).value(), 1e-4));
            EXPECT_TRUE(near(vector_of(printed[key]), corner));
        }
    }
    EXPECT_EQ(must(load_scene(data / "scenes/InstanceTest.glb")).geometries.size(), 1);
}

TEST(Exports, GiveTheSameAnswersInEveryFormat) {
    const Scene reference = scene_in(exports / "hall.obj");
    for (const std::string extension : {"glb", "gltf", "fbx", "stl", "ply"}) {
        SCOPED_TRACE(extension);
        const Scene scene = scene_in(exports / ("hall." + extension));
        Random random(1);
        std::set<std::string> names;
        for (int i = 0; i < 1500; ++i) {
            const Vec3 from = random.in({{-9, 4.5F, -7}, {9, 6, 7}});
            const Vec3 motion = random.in({{-9, -1, -7}, {9, -0.5F, 7}}) - from;
            const RayHit expected = must(reference.raycast({from, motion}));
            const RayHit actual = must(scene.raycast({from, motion}));
            ASSERT_TRUE(near(actual.point, expected.point, 1e-3));
            // Blender's PLY keeps a mirrored object's winding as it was.
            ASSERT_TRUE(!actual.back_face || extension == "ply") << scene.name(actual);
            ASSERT_NEAR(must(scene.sweep(Sphere{from, 0.3F}, motion)).fraction,
                        must(reference.sweep(Sphere{from, 0.3F}, motion)).fraction, 1e-4);
            if (extension != "stl" && extension != "ply") {
                ASSERT_EQ(scene.name(actual), reference.name(expected));
                names.insert(scene.name(actual));
            }
        }
        EXPECT_EQ(names.size(), extension == "stl" || extension == "ply" ? 0 : 6);
    }
}

TEST(Exports, KeepAChildTurnedUnderAStretchedParentAndTheirColours) {
    for (const std::string extension : {"glb", "fbx"}) {
        const Scene scene = scene_in(exports / ("hall." + extension));
        // A diamond with half diagonals of 3√2 and √2 about (3, -4).
        for (const float z : {-0.9F, 0.0F, 0.5F}) {
            EXPECT_NEAR(must(scene.raycast({{9, 1, -4 + z}, -world_right})).point.x,
                        3 + 3 * (std::sqrt(2.0F) - std::abs(z)), 1e-4)
                << extension;
        }
        const Model model = must(load_level(exports / ("hall." + extension)));
        EXPECT_TRUE(std::ranges::any_of(
            model.colors, [](const Model::ColorRun& run) { return run.color && run.color->b > 1.5F * run.color->r; }));
    }
}

TEST(Exports, OfferTheirCollisionObjectsAloneWithTheConvexOnesSolid) {
    for (const std::string extension : {"glb", "fbx", "obj"}) {
        const Scene scene = scene_in(exports / ("hall." + extension), Objects::collision);
        ASSERT_EQ(scene.id_limit(), 2) << extension;
        const RayHit from_within = must(scene.raycast({{-6, 2, 5}, world_right}));
        EXPECT_EQ(std::pair(scene.name(from_within), from_within.distance), std::pair(std::string("UCX_Pillar"), 0.0F));
        EXPECT_EQ(scene.name(must(scene.raycast({{3, 9, -4}, -world_up}))), "Floor-col");
    }
    EXPECT_TRUE(mentions(load_export(exports / "hall.stl", Objects::collision).error().cause, "named for collision"));
    EXPECT_EQ(collider_named("Rock-convcolonly.002"), Collider::hull);
    EXPECT_EQ(collider_named("Wall_ColOnly"), Collider::mesh);
    EXPECT_EQ(collider_named("Stone-column"), Collider::none);
}

TEST(Exports, AreRefusedWhenCutOffAndSurviveDamage) {
    const Scratch scratch;
    std::ignore = scratch.write("hall.bin", read_file(exports / "hall.bin"));
    Random random(2);
    for (const std::string name : {"hall.glb", "hall.gltf", "hall.fbx", "hall.stl", "hall.ply"}) {
        const std::string whole = read_file(exports / name);
        for (int i = 0; i < 40; ++i) {
            const std::size_t kept = random.below(whole.size() - 2);
            const Loaded<Model> cut = load_level(scratch.write(name, whole.substr(0, kept)));
            EXPECT_TRUE(cut ? cut->mesh.triangles.size() == 72 : cut.error().cause == valid_utf8(cut.error().cause))
                << name << kept;
            std::string damaged = whole;
            damaged[random.below(whole.size())] = static_cast<char>('0' + random.below(10));
            const Loaded<Model> read = name != "hall.fbx" ? load_level(scratch.write(name, damaged)) : cut;
            EXPECT_TRUE(!read || std::ranges::all_of(read->mesh.vertices, [](Vec3 vertex) {
                return is_finite(vertex);
            })) << name;
        }
    }
}

TEST_F(Gltf, AFanFacesUpAndStillDoesWhenMirroredOrShared) {
    json["scenes"][0]["nodes"] = {0, 1, 2};
    json["nodes"].push_back({{"mesh", 0}, {"scale", {-2, 1, 1}}});
    json["nodes"].push_back({{"children", {3}}, {"name", "Parent"}, {"translation", {0, 0, 5}}});
    json["nodes"].push_back({{"mesh", 0}, {"matrix", {1, 0, 0, 0, 0, 1, 0, 0, 1, 0, -1, 0, 0, 0, 0, 1}}});
    const SceneFile file = must(load_scene(written()));
    EXPECT_EQ(file.geometries.size(), 2) << "only the sheared one needs a mesh of its own";
    EXPECT_NEAR(area(file), 4, 1e-6);
    const Scene scene = build_scene(describe(file));
    for (const Vec3 above : {Vec3(0.4, 1, 0.5), Vec3(-1.5, 1, 0.5), Vec3(1.7, 1, 4.1)}) {
        EXPECT_FALSE(must(scene.raycast({above, -world_up})).back_face) << above.x;
    }
    EXPECT_EQ(scene.name(2), "Parent");
}

TEST_F(Gltf, StridedNormalisedBytesMakeAStrip) {
    buffer = packed_bytes<std::int8_t>({0, 0, 0, 9, 0, 0, 127, 9, 127, 0, 0, 9, 127, 0, 127, 9, -128, 0, 0, 9});
    json["bufferViews"][0]["byteStride"] = 4;
    json["accessors"][0].update({{"componentType", 5120}, {"normalized", true}, {"count", 5}});
    json["meshes"][0]["primitives"][0]["mode"] = 5;
    const Mesh mesh = must(load_level(written())).mesh;
    EXPECT_EQ(bounds(mesh), (Aabb{{-1, 0, 0}, {1, 0, 1}}));
    EXPECT_EQ(mesh.triangle(0).normal(), world_up);
    EXPECT_EQ(mesh.triangle(1).normal(), world_up);
}

TEST_F(Gltf, NamesWhatIsWrong) {
    const Json good = json;
    for (const auto& [pointer, value, cause] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/extensionsRequired", {"KHR_gaussian_splatting"}, "KHR_gaussian_splatting"},
             {"/buffers/0/uri", "gone.bin", "'gone.bin' was not found"},
             {"/buffers/0/uri", "https://example.invalid/a.bin", "not a file on disk"},
             {"/buffers/0/uri", ".", "not found"},
             {"/accessors/0/count", 40, "past the end"},
             {"/accessors/0/count", 4'000'000'000, "35 million"},
             {"/nodes/0/mesh", 7, "mesh 7"},
             {"/nodes/0/scale", {1, "2", 3}, "'scale' must be 3 numbers"},
             {"/nodes/0/children", {0}, "in a circle"},
             {"/nodes/0/scale", {1e30, 1, 1}, "too large"},
             {"/asset/version", "1.0", "glTF 2.0"}}) {
        json = good;
        json[Json::json_pointer(pointer)] = value;
        EXPECT_TRUE(mentions(refusal_of(written()), cause)) << refusal_of(written());
    }
    json = good;
    json["extensionsUsed"] = {"KHR_materials_ior", "MSFT_lod"};
    const std::filesystem::path file = written();
    ASSERT_EQ(must(load_scene(file)).warnings.size(), 1);
    EXPECT_TRUE(mentions(must(load_scene(file)).warnings[0], "MSFT_lod"));
    std::ignore = scratch.write("a b+$(c).bin", buffer.substr(0, 20));
    EXPECT_TRUE(mentions(refusal_of(file), "cut off: it has 20 of its 48 bytes"));
}

TEST(SceneFormats, TextFormatsReadTheSameHoweverTheyAreSaved) {
    const Scratch scratch;
    for (const auto& [name, text] : std::map<std::string, std::string>{
             {"a.stl", "solid Roof\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 2 0 "
                       "0\nendloop\nendfacet\nendsolid Roof\n"},
             {"a.ply",
              "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement "
              "face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n0 0 2\n2 0 0\n3 0 1 2\n"},
             {"a.dae", R"(<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 0 0 0 -200 0 200 0 0</float_array>
<technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n" name="Roof"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>
)"}}) {
        std::string windows = "\xFF\xFE";
        for (const char c : text) {
            windows += (c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, '\0'});
        }
        for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, windows}) {
            const SceneFile file = must(load_scene(scratch.write(name, bytes)));
            EXPECT_EQ(file.objects.at(0).name, name == "a.ply" ? "" : "Roof");
            EXPECT_TRUE(near(Vec3(flattened(file).mesh.triangle(0).area_normal()), {0, 4, 0})) << name;
        }
        EXPECT_TRUE(mentions(refusal_of(scratch.write(name, text.substr(0, text.size() - 16))), "cut off")) << name;
    }
}

TEST(SceneFormats, ATextStlMayHaveDecimalCommas) {
    const Scratch scratch;
    const auto file = scratch.write("a.stl", "solid\nvertex 0,5 ,25 -1,5e1\nvertex 0 0 2\nvertex 2, 0 0\nendsolid\n");
    EXPECT_EQ(must(load_level(file)).mesh.vertices, (std::vector<Vec3>{{0.5, 0.25, -15}, {0, 0, 2}, {2, 0, 0}}));
}

TEST(SceneFormats, AreNotMistakenForQueriesThatNameThem) {
    const Scratch scratch;
    for (const std::string name : {"asset", "classname", "tiledversion"}) {
        const std::string line = R"({"name": ")" + name + R"(", "query": "closest", "point": [0, 0, 0]})";
        EXPECT_EQ(kind_of(scratch.write("log.json", line)), FileKind::queries) << name;
    }
}

TEST(SceneFormats, AColladaFileIsRefusedIfItsCountsOrIndicesAreDamaged) {
    const Scratch scratch;
    const auto refusal_with = [&](std::string_view good, std::string_view bad) {
        std::string text = read_file(fixtures / "fuzz/collada/seed");
        return refusal_of(scratch.write("a.dae", text.replace(text.find(good), good.size(), bad)));
    };
    EXPECT_TRUE(mentions(refusal_with("<p>0 1", "<p>0 &amp;"), "needs an index"));
    EXPECT_TRUE(mentions(refusal_with("<p>0 1", "<p>0 <!-- 1 --> x"), "needs an index"));
    EXPECT_TRUE(mentions(refusal_with("<vcount>4", "<vcount>4000000000"), "needs an index or a count"));
    EXPECT_TRUE(mentions(refusal_with(R"(count="12")", R"(count="4000000000")"), "fits this file"));
    EXPECT_TRUE(mentions(refusal_with(R"(count="12")", R"(count="0")"), "damaged"));
    EXPECT_TRUE(mentions(refusal_with(R"(count="12")", R"(count="11")"), "damaged"));
    EXPECT_EQ(refusal_with(R"(count="4")", R"(count="12")"), "it was read") << "the surplus is never used";
}

TEST(SceneFormats, ABinaryPlyMayBeginWithALineFeed) {
    const auto x = std::bit_cast<float>(0x3F80'000AU);
    const Scratch scratch;
    const Mesh mesh =
        must(
            load_level(scratch.write(
                "a.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float "
                         "y\nproperty float z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n" +
                             packed_bytes<float>({x, 0, 0, 0, 0, 2, 2, 0, 0}) + packed_bytes<char>({3, 0, 1, 2}))))
            .mesh;
    EXPECT_EQ(mesh.triangle(0).a, Vec3(x, 0, 0));
}

TEST(SceneFormats, ThoseThatAreNotReadSayWhatToExport) {
    const Scratch scratch;
    for (
        const auto& [name, bytes, cause] : std::vector<std::tuple<std::string, std::string, std::string>>{
            {"a.blend", "\x28\xB5\x2F\xFD", "Blender file"},
            {"a.tmx", "<?xml", "Tiled"},
            {"a.json", R"({"tiledversion": "1.9"})", "Tiled"},
            {"e1m1.map", "// Game: Quake\n{\n\"classname\" \"worldspawn\"", "Quake map"},
            {"a.glb", "version https://git-lfs.github.com/spec/v1", "git lfs pull"},
            {"a.dae",
             R"(<COLLADA><library_visual_scenes><visual_scene><node id="a"><instance_node url="#a"/></node></visual_scene></library_visual_scenes></COLLADA>)",
             "in a circle"},
            {"a.raw", "\xFF\xFE\xFD", "square"},
            {"a.bytes", "\xC3\x28\xE2\x82", "not an OBJ"}}) {
        const CommandRun run = command({"inspect", to_text(scratch.write(name, bytes))});
        EXPECT_TRUE(mentions(run.err, cause)) << run.err;
        EXPECT_NO_THROW(std::ignore = Json(run.err).dump()) << "it is not UTF-8";
    }
}

TEST(SceneFormats, RawHeightmapsTakeTheirSizeAndDepthFromTheirLength) {
    const Scratch scratch;
    const std::string bytes = packed_bytes<std::uint8_t>({0, 51, 102, 255});
    const std::string words = packed_bytes<std::uint16_t>({0, 13107, 26214, 65535});
    for (const auto& [name, content] : {std::pair("a.raw", bytes), {"b.RAW", words}, {"c.r16", words}}) {
        EXPECT_EQ(must(load_level(scratch.write(name, content), {.height = 10})).mesh.vertices,
                  (std::vector<Vec3>{{0, 0, 0}, {1, 2, 0}, {0, 4, 1}, {1, 10, 1}}));
    }
    EXPECT_TRUE(mentions(refusal_of(scratch.write("d.r16", bytes)), "square"));
    const std::string ramp = must(png_bytes(std::array<std::uint8_t, 12>{0, 90, 200}, 2));
    EXPECT_TRUE(mentions(must(load_level(scratch.write("ramp.png", ramp))).warnings.at(0), "not grey"));
}

TEST(SceneFormats, MaterialsKeepTheirColours) {
    const Scratch scratch;
    std::ignore = scratch.write(
        "a.mtl",
        "newmtl Grey\nKd 0.5\nnewmtl White\nKd xyz 0.9505 1 1.089\nnewmtl Material #25\nKd 0,1 0,2 0,3 # blue\n");
    const Model model =
        must(load_level(scratch.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nusemtl Grey # plain\nf 1 2 "
                                               "3\nusemtl White\nf 1 2 3\nusemtl Material #25\nf 1 2 3\n")));
    EXPECT_TRUE(near(must(model.colors.at(0).color), Vec3(0.5)));
    EXPECT_TRUE(near(must(model.colors.at(1).color), Vec3(1), 1e-3));
    EXPECT_TRUE(near(must(model.colors.at(2).color), {0.1, 0.2, 0.3}));
}

} // namespace
} // namespace pg::test
