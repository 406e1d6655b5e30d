#include "app/world/image_decoder.hpp"
#include "app/world/level_textures.hpp"
#include "engine/io/png.hpp"
#include "tests/app/level_files.hpp"

namespace pg::test {
namespace {

Level with_art(const std::filesystem::path& file, const ImportSettings& import = {}) {
    return must(open_level(file, import, 1, nullptr, {}, Detail::art));
}

std::string file_notes(const Level& level) {
    std::string notes;
    for (const HealthFinding& finding : level.health.findings) {
        notes += finding.kind == "file" ? finding.text + "\n" : "";
    }
    return notes;
}

/// The texel times the vertex colour, as seen from above at (x, z). None where it is cut out, and -1 where it is plain.
std::optional<Vec3> paint_at(const VisibleScene& visible, float x, float z) {
    const Scene scene = build_scene(visible.description);
    const RayHit hit = must(scene.raycast({{x, 9, z}, -world_up}));
    const Visual& visual = *visible.visuals.at(hit.body);
    const TriangleId id = must(hit.triangle);
    const Coating coating =
        visual.texturing ? visual.texturing->coatings.at(visual.texturing->coating_of.at(id)) : Coating{};
    if (coating.shading() == Shading{}) {
        return Vec3(-1);
    }
    const Triangle face = visual.shape->mesh().triangle(id);
    const Vec3 point = scene.body(hit.body).transform.to_local(hit.point);
    const Vec3 weights = Vec3(Triangle{point, face.b, face.c}.area(), Triangle{face.a, point, face.c}.area(),
                              Triangle{face.a, face.b, point}.area()) /
                         static_cast<float>(face.area());
    Vec2 uv(0);
    Vec3 color(coating.has_vertex_colors ? 0 : 1);
    for (int corner = 0; corner < 3; ++corner) {
        if (coating.texture) {
            uv += visual.texturing->uvs.at(id)[corner] * weights[corner];
        }
        if (coating.has_vertex_colors) {
            color += Vec3(visual.texturing->vertex_colors.at(visual.shape->mesh().triangles[id][corner])) / 255.0F *
                     weights[corner];
        }
    }
    if (!coating.texture) {
        return color;
    }
    const glm::ivec2 at = glm::fract(uv) * Vec2(coating.texture->size);
    const Vec4 texel = Vec4(coating.texture->texels.at(at.y * coating.texture->size.x + at.x)) / 255.0F;
    return texel.a < coating.alpha_cutoff ? std::nullopt : std::optional(color * Vec3(texel));
}

/// The hue only, since the exposure may change the brightness.
testing::AssertionResult has_hue(const std::optional<Vec3>& paint, Vec3 hue) {
    return paint ? near(*paint / max_abs(*paint), hue, 0.03) : testing::AssertionFailure() << "it is cut out";
}

std::span<const unsigned char> as_image(const std::string& bytes) {
    return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

TEST(Art, IsWhereBlenderPutItInEveryFormat) {
    const Scratch scratch;
    for (const std::filesystem::path& file :
         {exports / "board.obj", exports / "board.fbx", scratch.write("a.glb", read_file(exports / "board.glb")),
          scratch.write("a.fbx", read_file(exports / "board-embedded.fbx"))}) {
        for (const Handedness hand : {Handedness::right, Handedness::left}) {
            SCOPED_TRACE(to_text(file));
            const Level level = with_art(file, {.handedness = hand});
            const float up = hand == Handedness::right ? -1 : 1;
            EXPECT_EQ(file_notes(level), "");
            for (const float right : {1.0F, -1.0F}) {
                EXPECT_TRUE(has_hue(paint_at(level.geometry, 0.3F * right, 1.5F * up), {1, 0, 0}));
                EXPECT_TRUE(has_hue(paint_at(level.geometry, 1.7F * right, 1.5F * up), {0, 1, 0}));
                EXPECT_TRUE(has_hue(paint_at(level.geometry, 0.3F * right, 0.5F * up), {0, 0, 1}));
                EXPECT_FALSE(paint_at(level.geometry, 1.7F * right, 0.5F * up));
            }
            EXPECT_TRUE(near(must(paint_at(level.geometry, 3.5F, up)), Vec3(0.25F), 0.01));
        }
    }
}

TEST(Art, ChangesNoGeometry) {
    for (const char* name : {"board.obj", "board.fbx", "board.glb", "hall.obj", "bulge-draco.glb"}) {
        const Mesh plain = must(load_level(exports / name)).mesh;
        const Mesh dressed = flattened(must(load_scene(exports / name, {}, nullptr, Detail::art))).mesh;
        EXPECT_EQ(std::tie(plain.vertices, plain.triangles), std::tie(dressed.vertices, dressed.triangles)) << name;
    }
}

TEST(Images, OfEachFormatDecodeAndAreRefusedWhenCutShort) {
    for (const char* name : {"quarters.png", "quarters.jpg", "quarters.webp", "quarters.tga", "quarters.bmp"}) {
        const std::string bytes = read_file(exports / name);
        const Texture texture = decode_image(as_image(bytes), 16).value();
        ASSERT_EQ(texture.size, glm::ivec2(16)) << name;
        EXPECT_TRUE(near(texture.texels[2 * 16 + 2], {255, 0, 0}, 12)) << name;
        EXPECT_TRUE(near(texture.texels[2 * 16 + 13], {0, 255, 0}, 12)) << name;
        EXPECT_TRUE(near(texture.texels[13 * 16 + 2], {0, 0, 255}, 12)) << name;
        EXPECT_FALSE(decode_image(as_image(bytes.substr(0, 10)), 16)) << name;
    }
}

/// The OBJ board in a folder of its own, with the material file and the images that a test gives it.
class BoardFolder : public testing::Test {
protected:
    Level opened(const std::string& maps) {
        std::ignore = scratch.write("board.mtl", "newmtl Quarters\nKd 0 0 0\n" + maps);
        return with_art(file);
    }

    Scratch scratch;
    const std::string png = read_file(exports / "quarters.png");
    const std::filesystem::path file = scratch.write("board.obj", read_file(exports / "board.obj"));
};

TEST_F(BoardFolder, AnImageIsFoundFromTheArtistsOwnPathAndPlacedByItsOptions) {
    std::filesystem::create_directory(scratch / "textures");
    std::ignore = scratch.write("textures/my board #2.png", png);
    const Level level = opened("map_Kd -bm 1 -s -1 1 -o 1 0 0 C:\\Users\\Ann\\My Board #2.PNG # Mirrored\n");
    EXPECT_EQ(file_notes(level), "");
    EXPECT_TRUE(has_hue(paint_at(level.geometry, 0.3F, -1.5F), {0, 1, 0}));
    EXPECT_TRUE(paint_at(level.geometry, 0.3F, -0.5F)) << "without map_d nothing is cut out";
}

TEST_F(BoardFolder, AnOpaqueOpacityMapCutsOutWhereItIsDark) {
    std::ignore = scratch.write("a.png", png);
    std::ignore = scratch.write("mask.png", must(png_bytes(std::array<std::uint8_t, 6>{0, 0, 0, 255, 255, 255}, 2)));
    const Level level = opened("map_Kd a.png\nmap_d mask.png\n");
    EXPECT_FALSE(paint_at(level.geometry, 0.3F, -1.5F));
    EXPECT_TRUE(has_hue(paint_at(level.geometry, 1.7F, -1.5F), {0, 1, 0}));
}

TEST_F(BoardFolder, AnImageThatCannotBeUsedIsANoteThatSaysWhy) {
    EXPECT_TRUE(mentions(file_notes(opened("map_Kd a.png\n")), "'a.png' is left out, since it was not found"));
    const std::string huge = std::string(png).replace(16, 8, std::string("\0\1\0\0\0\1\0\0", 8));
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, const char*>>{
             {png.substr(0, png.size() / 2), "damaged"},
             {"", "empty"},
             {huge, "65536 × 65536"},
             {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
             {"DDS |", "export it as PNG"}}) {
        std::ignore = scratch.write("a.png", bytes);
        const Level level = opened("map_Kd a.png\n");
        EXPECT_TRUE(mentions(file_notes(level), cause)) << file_notes(level);
        EXPECT_EQ(level.extent.triangles, 5);
    }
}

TEST_F(BoardFolder, CommandsWithoutAWindowDecodeNothing) {
    std::ignore = scratch.write("a.png", png.substr(0, png.size() / 2)); // Only decoding shows that it is damaged.
    DemoRunner runner(assets(), opened("map_Kd a.png\n"));
    const std::filesystem::path saved = scratch.write("case.json", case_text(runner, scratch / "case.json"));
    EXPECT_TRUE(mentions(file_notes(std::get<Case>(load_document({saved}, assets()).value()).level), "damaged"));

    EXPECT_EQ(file_notes(load_case(saved, assets()).value().level), "");
    EXPECT_TRUE(must(load_scene(file)).images.empty());
    for (const CommandRun& run : {command({"inspect", to_text(file)}), command({"check", to_text(saved)}),
                                  command({"query", to_text(file)}, R"({"query": "contains", "point": [0, 0, 0]})")}) {
        EXPECT_EQ(run.exit, Exit::done) << run.out << run.err;
        EXPECT_FALSE(mentions(run.out + run.err, "a.png"));
    }
}

TEST_F(BoardFolder, TheLargestTexturesAreHalvedToFitTheBudget) {
    std::ignore =
        scratch.write("large.png", must(png_bytes(std::vector<std::uint8_t>(std::size_t{3} * 1024 * 512, 200), 1024)));
    SceneFile scene{.geometries = {{}},
                    .images = {{"large", scratch / "large.png"}, {"small", exports / "quarters.png"}}};
    scene.geometries[0].art.runs = {{0, {.image = 0}}, {1, {.image = 1}}};
    const LevelTextures tight(scene, nullptr, std::size_t{1} << 20U);
    EXPECT_EQ(tight.coating_for({.image = 0}).texture->size, glm::ivec2(512, 256));
    EXPECT_EQ(tight.coating_for({.image = 0}).texture->texels.back(), PackedColor(200, 200, 200, 255));
    EXPECT_EQ(tight.coating_for({.image = 1}).texture->size, glm::ivec2(32));
    EXPECT_TRUE(mentions(tight.notes.at(0), "512 texels a side, to fit in 1 MiB"));
    EXPECT_TRUE(LevelTextures(scene).notes.empty());
}

TEST_F(BoardFolder, AnImageThatComesLaterReloadsTheLevelOnADesktopAndInAPage) {
    std::ignore = opened("map_Kd art/a.png\n");
    for (const bool is_page : {false, true}) {
        DemoRunner runner(assets(), island());
        OpenFiles files(runner);
        if (is_page) {
            std::filesystem::create_directory(files.store = scratch / "store");
        }
        files.open(std::array{file, scratch / "board.mtl"});
        finish_loading(files);
        EXPECT_TRUE(mentions(file_notes(runner.world().level()), "not found"));
        std::filesystem::last_write_time(scratch.write("a.png", png),
                                         std::filesystem::file_time_type::clock::now() + std::chrono::minutes(1));
        if (is_page) {
            files.open(scratch / "a.png");
        }
        finish_loading(files);
        EXPECT_TRUE(has_hue(paint_at(runner.world().level().geometry, 0.3F, -1.5F), {1, 0, 0})) << is_page;
        std::filesystem::remove(scratch / "a.png");
    }
}

TEST_F(BoardFolder, CollisionObjectsCanBeDrawnOverTheArt) {
    std::ignore = scratch.write("a.png", png);
    std::ignore = opened("map_Kd a.png\n");
    const std::string text = edited(edited(read_file(file), "o Board", "o Board-col"), "o Painted", "o Wall-colonly");
    DemoRunner runner(assets(), with_art(scratch.write("board.obj", text), {.objects = Objects::collision}));
    const Level& level = runner.world().level();
    EXPECT_EQ(level.extent.triangles, 3);
    EXPECT_TRUE(has_hue(paint_at(level.art, -0.3F, -1.5F), {1, 0, 0}));
    EXPECT_EQ(level.art.visuals.at(0)->colors.at(0).a, 0) << "the player does not see the wall";
    const auto style_of = [&](const SharedVisual& visual) {
        const std::vector<Batch>& batches = runner.frame({}, step_seconds, scene_area).batches;
        const auto found = std::ranges::find(batches, visual, &Batch::visual);
        return found != batches.end() ? std::optional(found->style) : std::nullopt;
    };
    EXPECT_EQ(style_of(level.art.visuals[0]), std::nullopt);
    set(runner, "art", "on");
    EXPECT_EQ(style_of(level.art.visuals[0]), Style::scenery);
    EXPECT_EQ(style_of(level.geometry.visuals[0]), Style::overlaid);
}

/// A unit square whose texture coordinates are its x and z.
class TexturedGltf : public testing::Test {
protected:
    Level opened() {
        json["buffers"][0]["byteLength"] = buffer.size();
        std::ignore = scratch.write("a.bin", buffer);
        std::filesystem::create_directory(scratch / "my art");
        std::ignore = scratch.write("my art/a.webp", read_file(exports / "quarters.webp"));
        return with_art(scratch.write("a.gltf", json.dump()));
    }

    Scratch scratch;
    std::string buffer = packed_bytes<float>({0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0});
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1}, "mode": 6, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}], "images": [{"uri": "my%20art%2Fa.webp"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}], "buffers": [{"uri": "a.bin"}]})");
};

TEST_F(TexturedGltf, HasGodotsWebPAndTheSpecificationsTransform) {
    EXPECT_TRUE(has_hue(paint_at(opened().geometry, 0.8F, 0.1F), {0, 1, 0}));
    // A quarter turn takes (u, v) to (v, -u).
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {
        {"rotation", pi / 2}, {"offset", {0, 1}}};
    const Level turned = opened();
    EXPECT_TRUE(has_hue(paint_at(turned.geometry, 0.8F, 0.1F), {1, 0, 0}));
    EXPECT_TRUE(has_hue(paint_at(turned.geometry, 0.2F, 0.1F), {0, 0, 1}));
}

TEST_F(TexturedGltf, KeepsItsImageInAPageUntilItsBufferComes) {
    std::ignore = opened();
    DemoRunner runner(assets(), island());
    OpenFiles files(runner);
    std::filesystem::create_directory(files.store = scratch / "store");
    files.open(std::array{scratch / "a.gltf", scratch / "my art/a.webp"});
    finish_loading(files);
    files.open(scratch / "a.bin");
    finish_loading(files);
    EXPECT_TRUE(has_hue(paint_at(runner.world().level().geometry, 0.8F, 0.1F), {0, 1, 0}));
}

TEST_F(TexturedGltf, HasAnImageInADataUri) {
    // A TGA file of one orange pixel.
    json["images"][0]["uri"] = "data:image/x-tga;base64,AAACAAAAAAAAAAAAAQABABgAAID/";
    EXPECT_TRUE(has_hue(paint_at(opened().geometry, 0.8F, 0.1F), {1, 0.5F, 0}));
}

TEST_F(TexturedGltf, OpensWithANoteWhateverIsWrongWithItsTexture) {
    const Json whole = json;
    for (const auto& [where, value] : std::vector<std::pair<const char*, Json>>{
             {"/images", nullptr},
             {"/images/0/uri", 7},
             {"/images/0/uri", "data:image/png,text"},
             {"/images/0/bufferView", 9},
             {"/textures/0", Json::object()},
             {"/textures/0/sampler", 0},
             {"/accessors/1/count", 3},
             {"/accessors/1/type", "SCALAR"},
             {"/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 0}}) {
        json = whole;
        json[Json::json_pointer(where)] = value;
        const Level level = opened();
        EXPECT_NE(file_notes(level), "") << where;
        EXPECT_EQ(paint_at(level.geometry, 0.8F, 0.1F), Vec3(-1)) << where;
    }
}

TEST_F(TexturedGltf, HasVertexColoursThroughMeshoptsColourFilter) {
    // Y = 100, Co = 60 and Cg = -20 are red 180, green 80 and blue 60. With no deltas, each element is the baseline.
    const std::string stream = "\xA1\xAA" + std::string(19, '\0') + std::string("\x64\x3C\xEC\xFF\0", 5);
    buffer += stream;
    json["bufferViews"].push_back(
        Json::parse(R"({"buffer": 0, "byteLength": 16, "extensions": {"KHR_meshopt_compression":
        {"buffer": 0, "byteOffset": 80, "byteLength": 26, "byteStride": 4, "count": 4, "mode": "ATTRIBUTES", "filter": "COLOR"}}})"));
    json["accessors"].push_back(
        {{"bufferView", 1}, {"componentType", 5121}, {"normalized", true}, {"count", 4}, {"type", "VEC4"}});
    json["meshes"][0]["primitives"][0] = {{"attributes", {{"POSITION", 0}, {"COLOR_0", 2}}}, {"mode", 6}};
    EXPECT_TRUE(near(must(paint_at(opened().geometry, 0.8F, 0.1F)), Vec3(219, 152, 133) / 255.0F, 0.005)) << "in sRGB";
}

TEST(Exposure, LiftsADarkLevelAndKeepsItsHuesAndTheirOrder) {
    const auto drawn = [](Vec3 floor, Vec3 rug) {
        Model model{box_mesh({{-20, -1, -20}, {20, 0, 20}})};
        model.colors = {{0, floor}, {12, rug}};
        append(model.mesh, box_mesh({{0, 0, 0}, {2, 1, 2}}));
        const Level level = level_from(scene_of(std::move(model)), 1);
        const std::vector<PackedColor>& colors = level.geometry.visuals.at(0)->colors;
        return std::pair(Vec3(colors.front()) / 255.0F, Vec3(colors.back()) / 255.0F);
    };
    const auto [floor, rug] = drawn({0.06F, 0.03F, 0}, Vec3(0.2F));
    EXPECT_GT(floor.r, 0.33F);
    EXPECT_TRUE(has_hue(floor, {1, 0.5F, 0}));
    EXPECT_GT(rug.r, floor.r + 0.1F);
    EXPECT_GT(drawn(Vec3(0), Vec3(1)).first.r, 0.33F);
    EXPECT_LT(drawn(Vec3(0.8F), Vec3(0.06F)).second.r, 0.06F) << "what is dark in a bright level stays dark";
}

TEST_F(PublicData, EachGameOpensWithItsTextures) {
    for (const char* name : {"games/town/town_model.gltf", "games/platformer.glb", "games/tree/scene.gltf"}) {
        const Level level = with_art(data / name);
        EXPECT_EQ(file_notes(level), "") << name;
        EXPECT_TRUE(level.geometry.visuals.at(0)->texturing->coatings.at(0).texture) << name;
    }
}

} // namespace
} // namespace pg::test
