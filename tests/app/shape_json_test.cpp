#include "app/queries/against.hpp"
#include "app/queries/cpp_program.hpp"
#include "app/queries/shape_json.hpp"
#include "tests/app/fixture.hpp"

#include <set>

namespace pg::test {
namespace {

TEST(ShapeJson, EveryConvexShapeIsWrittenAsItWasRead) {
    const Json shapes = Json::parse(R"([
        {"sphere": {"center": [1, 2, 3], "radius": 0.5}},
        {"box": {"min": [1, 2, 3], "max": [4, 5, 6]}},
        {"oriented_box": {"center": [1, 2, 3], "half_size": [4, 5, 6], "rotation": [0, 0.6, 0, 0.8]}},
        {"cylinder": {"a": [1, 2, 3], "b": [4, 5, 6], "radius": 0.5}},
        {"capsule": {"a": [1, 2, 3], "b": [4, 5, 6], "radius": 0.5}},
        {"triangle": [[1, 2, 3], [4, 5, 6], [7, 8, 0]]},
        {"hull": {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
        {"cone": {"radius": 1, "height": 2, "position": [3, 4, 5], "rotation": [0, 0.6, 0, 0.8], "scale": [1, 2, 3]}}])");
    std::set<std::size_t> kinds{ConvexShape(CenteredCapsule{}).index()};
    for (const Json& json : shapes) {
        const ConvexShape shape = convex_in(json);
        EXPECT_EQ(shape_json(shape), json);
        kinds.insert(shape.index());
    }
    EXPECT_EQ(shape_json(CenteredCapsule{{2.5, 3.5, 4.5}, Vec3(1.5), 0.5}), shapes[4]);
    EXPECT_EQ(kinds.size(), std::variant_size_v<ConvexShape>) << "add the new shape to this test";
}

TEST(ShapeJson, CopyAsCppListsTheMembersInOrder) {
    EXPECT_EQ(cpp(Sphere{{1, 2, 3}, 0.5}), "pg::Sphere{{1.0f, 2.0f, 3.0f}, 0.5f}");
    EXPECT_EQ(cpp(Cone{1, 2, {{3, 4, 5}}}), "pg::Cone{1.0f, 2.0f, " + cpp(Transform{{3, 4, 5}}) + "}");
}

TEST(ShapeJson, ABadConeIsRefused) {
    for (const auto& [cone, message] : {std::pair(R"({"radius": 1})", "a cone needs 'height'"),
                                        {R"({"radius": -1, "height": 2})", "'radius' must not be negative"},
                                        {R"({"radius": 1, "height": 2, "scale": 0})", "'scale' must not be zero"},
                                        {R"({"radius": 1e18, "height": 2, "scale": 100})", "larger than the limit"},
                                        {R"({"radius": 1, "height": 2, "tip": 0})", "a cone has no field 'tip'"}}) {
        const Result<SceneDescription> read = read_against(Json::array({Json{{"cone", Json::parse(cone)}}}));
        ASSERT_FALSE(read) << cone;
        EXPECT_TRUE(mentions(read.error(), message)) << read.error();
    }
}

TEST(QueryCommand, AConeIsAnObstacleAndAMovingShape) {
    // The cone's tip is at a height of 6. At 0.5 from its axis, which is half its radius, its side is at 5.
    const CommandRun run = command({"query"}, R"(
{"query": "ray", "origin": [0.5, 9, 0], "direction": [0, -1, 0], "against": [{"cone": {"radius": 1, "height": 2, "position": [0, 5, 0]}}]}
{"query": "sweep", "shape": {"cone": {"radius": 1, "height": 2, "position": [0, 5, 0], "rotation": [1, 0, 0, 0]}}, "motion": [0, -8, 0], "against": [{"box": {"min": [-9, -1, -9], "max": [9, 0, 9]}}]}
)");
    ASSERT_EQ(run.lines.size(), 2) << run.err;
    EXPECT_NEAR(run.lines[0].at("distance").get<double>(), 4, 1e-4);
    EXPECT_NEAR(run.lines[1].at("fraction").get<double>(), 0.5, 1e-4);
    EXPECT_TRUE(near(vector_of(run.lines[1].at("point")), Vec3(0), 1e-3)) << "it lands on its tip";
}

TEST(QueryCommand, AConePointsAlongTheFilesUpAxis) {
    const CommandRun run = command(
        {"query", "--coordinates", "file", "--up", "z", "--handedness", "left", "--scale", "0.01"},
        R"({"query": "ray", "origin": [50, 0, 900], "direction": [0, 0, -1], "against": [{"cone": {"radius": 100, "height": 200, "position": [0, 0, 500]}}]})");
    EXPECT_NEAR(run.lines.at(0).at("distance").get<double>(), 400, 1e-2);
}

} // namespace
} // namespace pg::test
