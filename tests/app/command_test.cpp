#include "app/queries/coordinates.hpp"
#include "app/queries/query_line.hpp"
#include "engine/io/png.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

const std::string cube_file = to_text(fixtures / "obj-forms/cube.obj");

void expect_answer(const Json& actual, const Json& expected, double allowed) {
    for (const auto& item : expected.items()) {
        const Json& value = actual.at(item.key());
        if (item.value().is_array()) {
            EXPECT_LE(max_abs(vector_of(value) - vector_of(item.value())), allowed) << actual;
        } else if (item.value().is_number()) {
            EXPECT_NEAR(value.get<double>(), item.value().get<double>(), allowed);
        } else {
            EXPECT_EQ(value, item.value()) << actual;
        }
    }
}

TEST(Query, AnswersEveryListedCaseWithAndWithoutATrace) {
    std::istringstream file(read_file(fixtures / "queries.jsonl") + read_file(fixtures / "shapes.jsonl") +
                            read_file(fixtures / "walks.jsonl") + read_file(fixtures / "paths.jsonl"));
    int cases = 0;
    for (std::string line; std::getline(file, line); ++cases) {
        Json listed = Json::parse(line);
        SCOPED_TRACE(listed["name"]);
        const Json plain = command({"query"}, listed["input"].dump()).lines.at(0);
        expect_answer(plain, listed["expect"], listed["tolerance"]);
        listed["input"]["explain"] = true;
        Json explained = command({"query"}, listed["input"].dump()).lines.at(0);
        EXPECT_FALSE(explained.at("events").at(0).at("text").get<std::string>().empty());
        explained.erase("events");
        EXPECT_EQ(explained, plain);
    }
    EXPECT_EQ(cases, 48 + 17 + 28 + 28);
}

TEST(Query, AWalksMovesAreConvertedFromOtherUnitsAndSurviveTheDemo) {
    const Json in_centimetres = Json::parse(R"({"query": "walk", "feet": [0, 0, 0],
        "moves": [{"velocity": [200, 0, 0], "seconds": 2, "crouch": true}, {"seconds": 0.5, "jump": 500}],
        "against": [{"box": {"min": [-900, -100, -900], "max": [900, 0, 900]}},
                    {"box": {"min": [100, 120, -900], "max": [200, 300, 900]}}]})");
    const Json line = Coordinates(ImportSettings{.scale = 0.01F}).to_ours(in_centimetres);
    const Json walked = command({"query"}, line.dump()).lines.at(0);
    expect_answer(walked, {{"feet", {4, 2.5 - 9.81 / 8, 0}}, {"grounded", false}, {"air_time", 0.5}}, 1e-3);

    DemoRunner runner(assets(), island());
    const Query query = read_query_line(line).value().query;
    runner.load(query);
    const Json settings = json_of(runner.settings());
    set(runner, "moves", "");
    set(runner, "moves", settings.at("moves").get<std::string>());
    const Json written = json_of(must(runner.demo().query()));
    EXPECT_EQ(std::get<WalkQuery>(read_query_line(written).value().query).moves, std::get<WalkQuery>(query).moves);
}

TEST(Query, LinesThatOnceMisbehavedSettleOrHaveAPathThatCanBeFollowed) {
    std::istringstream file(read_file(fixtures / "misbehaving.jsonl"));
    int paths = 0;
    for (std::string text; std::getline(file, text);) {
        Json line = Json::parse(text);
        const auto answer = [&] { return command({"query"}, line.dump()).lines.at(0); };
        const Json result = answer();
        if (line["query"] == "walk") {
            line["seconds"] = line["seconds"].get<double>() + 1.0 / 60;
            EXPECT_EQ(answer()["feet"], result["feet"]);
            continue;
        }
        // The path's points, as a list of moves with no steering.
        const Json& points = result["points"];
        const auto point = [](const Json& list) { return Vec3(list[0], list[1], list[2]); };
        line = {{"query", "walk"}, {"feet", points[0]}, {"against", line["against"]}, {"moves", Json::array()}};
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Vec3 leg = horizontal(point(points[i]) - point(points[i - 1]));
            line["moves"].push_back({{"velocity", json_of(glm::normalize(leg))}, {"seconds", glm::length(leg)}});
        }
        EXPECT_TRUE(near(horizontal(point(answer()["feet"])), horizontal(point(points.back())), 0.05)) << text;
        paths += result["found"] == true ? 1 : 0;
    }
    EXPECT_EQ(paths, 2) << "the others have a ledge of 0.37 m and a slope of 53 degrees";
}

TEST(Query, APathJumpsOnlyIfItIsToldHow) {
    Json line = Json::parse(R"({"query":"path","from":[1,0,1],"to":[9,0.8,1],"against":[
        {"box":{"min":[0,-1,0],"max":[4,0,2]}},{"box":{"min":[6,-1,0],"max":[10,0.8,2]}}]})");
    EXPECT_EQ(command({"query"}, line.dump()).lines.at(0)["found"], false);
    line.update({{"jump_height", 1}, {"speed", 5}, {"gravity", 9.81}, {"highest_drop", 1}});
    const Json result = command({"query"}, line.dump()).lines.at(0);
    EXPECT_EQ(result["found"], true);
    ASSERT_EQ(result["links"].size(), 1);
    EXPECT_EQ(result["links"][0]["kind"], "jump");
    EXPECT_NEAR(result["links"][0]["to"][1].get<double>(), 0.8, 0.01);
}

TEST(Query, RefusesABadLineAndGoesOn) {
    const std::vector<std::pair<std::string, std::string>> bad{
        {R"({"query":"ray","origin":[0,0,0],"direction":[0,0,0]})", "must not be zero"},
        {R"({"query":"sweep","center":[0,0,0],"radius":-1,"motion":[1,0,0]})", "must not be negative"},
        {R"({"query":"closest","point":[0,1e39,0]})", "finite"},
        {R"({"query":"closest","point":[0,1e999,0]})", "finite"},
        {R"({"query":"closest","point":[0,NaN,0]})", "finite"},
        {R"({"query":"closest","point":[0,0]})", "three numbers"},
        {R"({"query":"closest","point":[0,0,0],"explian":true})", "no field 'explian'"},
        {R"({"query":"closest","point":[0,0,0],"why_not":12})", "below 12"},
        {R"({"query":"closest","point":[0,0,0],"against":[{"mesh":{"vertices":[[0,0,0]],"triangles":[[0,0,1]]}}]})",
         "vertex indices"},
        {R"({"query":"overlap","shape":{"hull":{"points":[]}}})", "at least one point"},
        {R"({"query":"distance","shape":{"oriented_box":{"center":[0,0,0],"half_size":[1,1,1],"rotation":[0,0,0,0]}}})",
         "of no length"},
        {R"({"query":"distance","shape":{"oriented_box":{"center":[0,0,0],"half_size":[1,-1,1]}}})",
         "must not be negative"},
        {R"({"query":"slide","shape":{"mesh":{"vertices":[],"triangles":[]}},"motion":[1,0,0]})", "must be convex"},
        {R"({"query":"clearance","from":[0,0,0],"to":[9,0,0],"link_distance":0})", "link_distance must be positive"},
        {R"({"query":"clearance","from":[0,0,0],"to":[9,0,0],"link_distance":1e-6})", "million links"},
        {R"({"query":"path","from":[0,0,0],"to":[1,0,0],"height":0})", "height must be positive"},
        {R"({"query":"path","from":[0,0,0],"to":[1,0,0],"cell_size":1e-5})", "would fit"},
        {R"({"query":"path","from":[0,0,0],"to":[1,0,0],"jump_height":1,"gravity":0})", "positive speed and gravity"},
        {R"({"query":"closest","point":[0,0,0],"layers":1.5})", "mask of 32 bits"},
        {R"({"query":"closest","point":[0,0,0],"layers":4294967296})", "mask of 32 bits"},
        {R"({"query":"closest","point":[0,0,0],"layers":2})", "no surface"},
        {R"({"query":"closest","point":[0,0,0],"ignore":"Door"})", "list of names"},
        {R"({"query":"closest","point":[0,0,0],"why_not":"Door"})", "no shape has that name"},
        {R"({"query":"closest","point":[0,0,0],"against":[{"name":"Door"}]})", "is not a shape"},
        {R"({"query":"closest","point":[0,0,0],"against":[{"box":{"min":[0,0,0],"max":[1,1,1]},"name":3}]})",
         "must be text"},
        {R"({"query":"closest","point":[0,0,0],"against":[{"box":{"min":[0,0,0],"max":[1,1,1]},"layer":3}]})",
         "no field 'layer'"},
        {R"({"query":"ray","origin":[0,0,0],"direction":[0,1,0],"sides":"back"})", "one of both, front"},
        {R"({"query":"walk","feet":[0,0,0],"velocity":[1,0,0],"seconds":1,"radius":0})", "must be positive"},
        {R"({"query":"walk","feet":[0,0,0],"velocity":[1,0,0],"seconds":1e5})", "million steps"},
        {R"({"query":"walk","feet":[0,0,0],"velocity":[1e18,0,0],"seconds":1})", "1,000 times its height"},
        {R"({"query":"walk","feet":[0,0,0],"velocity":[1,2,0],"seconds":1})", "must be level"},
        {R"({"query":"walk","feet":[0,0,0],"moves":[{"seconds":1}],"jump":1})", "'jump' belongs in each move"},
        {R"({"query":"walk","feet":[0,0,0],"moves":{"seconds":1}})", "'moves' must be a list"},
        {R"({"query":"walk","feet":[0,0,0],"moves":[{"seconds":1},{}]})", "move 2 of 2: a move needs 'seconds'"},
        {R"({"query":"walk","feet":[0,0,0],"moves":[{"seconds":1,"crouch":1}]})", "true or false"},
        {R"({"query":"walk","feet":[0,0,0],"moves":[{"seconds":1,"rate":9}]})", "no field 'rate'"},
        {R"({"query":"walk","feet":[0,0,0],"moves":[{"seconds":1e4},{"seconds":1e4}]})", "million steps"},
        {R"({"query":"beam"})", "the queries are"},
        {R"({"query":"ray","origin":[0,)", "cut off"},
        {std::string(100, '['), "limit of 64"}};
    for (const auto& [line, cause] : bad) {
        const CommandRun run =
            command({"query", cube_file}, line + "\n" + R"({"query":"contains","point":[0.5,0.5,0.5]})");
        EXPECT_EQ(run.exit, Exit::bad_input);
        EXPECT_TRUE(mentions(run.lines.at(0).value("error", ""), cause)) << run.out;
        EXPECT_EQ(run.lines.at(1).at("inside"), true);
    }
}

TEST(Query, ReadsLinesHoweverTheyAreSavedAndKeepsTheirOrder) {
    const std::string clean =
        command({"query", cube_file}, R"({"query":"ray","origin":[0.2,5,0.3],"direction":[0,-1,0]})").out;
    EXPECT_EQ(
        command({"query", cube_file},
                "\xEF\xBB\xBF\r\n\t{\"Query\":\t\"RAY\",\"ORIGIN\":\"X=0.2 Y=5 Z=0.3\",\"direction\":[0,-1,0]}\r\n\r\n")
            .out,
        clean);
    std::string many;
    for (int i = 0; i < 5000; ++i) {
        many += R"({"query":"closest","point":[0,)" + std::to_string(i + 1) + ",0]}\n";
    }
    const CommandRun run = command({"query", cube_file}, many);
    for (int i = 0; i < 5000; ++i) {
        ASSERT_EQ(run.lines.at(i).at("distance"), i);
    }
}

TEST(Query, SaysWhyNot) {
    const Json why =
        command({"query", cube_file}, R"({"query":"ray","origin":[0.5,-0.003,-1],"direction":[0,0,1],"why_not":1})")
            .lines.at(0)
            .at("why_not");
    EXPECT_EQ(why.at("text"), "Triangle 1 of shape 0: the ray passes 3 mm outside its edge CA.");
}

TEST(Query, TakesLayersIgnoredNamesAndSidesAndNamesWhatItFinds) {
    const auto ask = [](const Json& more) {
        Json line = Json::parse(R"({"query":"ray","origin":[1,-1,1],"direction":[0,1,0],"against":[
            {"triangle":[[0,0,0],[0,0,4],[4,0,0]],"name":"Floor %s \"1\""},
            {"cylinder":{"a":[1,2,1],"b":[1,3,1],"radius":1},"name":"post","layers":2},
            {"box":{"min":[0,5,0],"max":[2,6,2]},"layers":6}]})");
        line.update(more);
        return command({"query"}, line.dump()).lines.at(0);
    };
    expect_answer(ask(Json::object()), {{"shape", 0}, {"object", "Floor %s \"1\""}, {"back_face", true}}, 0);
    expect_answer(ask({{"layers", -1}, {"sides", "front"}}), {{"shape", 1}, {"object", "post"}, {"distance", 3}}, 0);
    const Json unnamed = ask({{"layers", 2}, {"ignore", {"post"}}, {"why_not", "post"}});
    EXPECT_EQ(unnamed["shape"], 2);
    EXPECT_FALSE(unnamed.contains("object") || unnamed.contains("back_face") || unnamed.contains("warning"));
    EXPECT_EQ(unnamed["why_not"]["text"], "post: the query ignores it.");
    EXPECT_EQ(ask({{"sides", "front"}, {"why_not", 0}})["why_not"]["reason"], "back_face");
    EXPECT_TRUE(mentions(ask({{"ignore", {"Post"}}})["warning"], "'Post', and no shape has that name"));
}

TEST(PastedVectors, AreReadAsLogsPrintThem) {
    for (const char* text :
         {"1 -2.5 3", "(1.0, -2.5, 3.0)", "X=1 Y=-2.5 Z=3", "vec3(1.0f, -2.5f, 3.0f)", "glm::vec3{1., -25e-1, +3}",
          "[1;-2.5;3]\r\n", R"({"z": 3, "x": 1, "y": -2.5})", "Vector3(1,0, -2,5, 3,0)", "origin: 1\t\u22122.5\t3"}) {
        EXPECT_EQ(parse_vector(text).value_or(Vec3(0)), Vec3(1, -2.5, 3)) << text;
    }
    for (const char* text : {"", "1 2", "1 2 3 4", "1 nan 3", "x=1 x=2 z=3", "1 2 1e99"}) {
        EXPECT_FALSE(parse_vector(text)) << text;
    }
}

TEST(Inspect, DescribesMeshesHeightmapsAndMaps) {
    const Scratch scratch;
    expect_answer(
        command({"inspect", cube_file, "--up", "z", "--scale", "2"}).lines.at(0),
        {{"triangles", 12}, {"area", 24}, {"min", {0, 0, -2}}, {"max", {2, 2, 0}}, {"closed", true}, {"convex", true}},
        0);
    const Json far_triangle =
        command({"inspect", to_text(scratch.write("FAR.OBJ", "v 9000 0 0\nv 9100 0 0\nv 9000 0 99\nf 1 3 2\n"))})
            .lines.at(0);
    EXPECT_EQ(far_triangle.at("health").at(0).at("count"), 3);
    EXPECT_EQ(far_triangle.at("health").at(1).at("kind"), "far_from_origin");

    const std::string hills = must(png_bytes(std::array<std::uint8_t, 18>{0, 0, 0, 51, 51, 51, 255, 255, 255}, 3));
    std::ignore = scratch.write("hills.PNG", hills);
    EXPECT_TRUE(mentions(command({"inspect", to_text(scratch.write("cut.png", hills.substr(0, 60)))}).err, "cut off"));
    expect_answer(command({"inspect", to_text(scratch / "hills.PNG"), "--height", "10"}).lines.at(0),
                  {{"triangles", 4}, {"max", {2, 10, 1}}}, 0);
    expect_answer(command({"inspect", to_text(fixtures / "sixteen_bit.png"), "--height", "65535"}).lines.at(0),
                  {{"min", {0, 1, 0}}, {"max", {1, 258, 1}}}, 0);
    expect_answer(command({"inspect", to_text(scratch.write("a.TXT", "1 2\n1 1\n"))}).lines.at(0),
                  {{"layout", "hex"}, {"width", 2}, {"height", 1}}, 0);
    EXPECT_TRUE(
        mentions(command({"inspect", to_text(fixtures / "obj-forms/index_zero.obj")}).err, "index_zero.obj:9: "));
}

TEST(SearchCommand, FindsRefusesAndCompares) {
    const Scratch scratch;
    const std::string map = to_text(scratch.write("a.Map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"));
    EXPECT_EQ(command({"search", map, "--from", "0,0", "--to", "1,1", "--algorithm", "jps"}).lines.at(0).at("path"),
              Json::parse("[[0,0],[1,1]]"));
    const CommandRun walled_off = command({"search", map, "--from", "0,0", "--to", "3,1"});
    EXPECT_EQ(walled_off.exit, Exit::done);
    EXPECT_EQ(walled_off.lines.at(0).at("found"), false);
    EXPECT_TRUE(mentions(command({"search", map, "--from", "0,0", "--to", "4,0"}).err, "the goal 4,0 is off the map"));
    EXPECT_TRUE(mentions(command({"search", to_text(scratch.write("h.txt", "1 2 1 1")), "--from", "0,0", "--to", "1,0",
                                  "--algorithm", "jps"})
                             .err,
                         "uniform square grid"));
    EXPECT_EQ(command({"search", map, "--scenarios",
                       to_text(scratch.write("right.scen", "version 1\n0 a 4 2 0 0 1 1 1.41\n"))})
                  .exit,
              Exit::done);
    EXPECT_EQ(command({"search", map, "--scenarios",
                       to_text(scratch.write("wrong.scen", "version 1\n0 a 4 2 0 0 1 1 1.5\n"))})
                  .exit,
              Exit::disagreed);
}

TEST(CommandLine, ListsDemosAndRefusesBadUsage) {
    EXPECT_EQ(command({"demos"}).lines.at(0).size(), 17);
    EXPECT_TRUE(mentions(command({"--help"}).out, "Examples:"));
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"--size", "800"},
                                                      {"--frames", "-1"},
                                                      {"--quality", "best"},
                                                      {"--nope"},
                                                      {"inspect"}}) {
        EXPECT_EQ(command(arguments).exit, Exit::bad_input) << arguments[0];
    }
}

} // namespace
} // namespace pg::test
