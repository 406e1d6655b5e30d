#include "engine/collision/description.hpp"
#include "engine/query/query.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

TEST(SceneDescription, GivesEachBodyItsIndexAsItsIdAndSharesItsMesh) {
    const SharedMesh tile = share(flat_tile(2));
    const SceneDescription description{{tile, {{0, -3, 0}}, 2, "Floor", 7},
                                       {Sphere{Vec3(0), 1}},
                                       {tile, {{0, 3, 0}}},
                                       {.shape = Aabb{Vec3(4), Vec3(5)}, .name = "Crate"}};
    const Scene scene = build_scene(description);
    EXPECT_EQ(must(scene.raycast({{0, 9, 0}, -world_up})).body, 2);
    EXPECT_EQ(must(scene.raycast({{0, 9, 0}, -world_up}, {2})).body, 0);
    EXPECT_EQ(std::tuple(scene.name(0), scene.user_data(0), scene.find("Crate")), std::tuple("Floor", 7, 3));
    EXPECT_EQ(std::get<SharedMesh>(scene.body(0).shape), std::get<SharedMesh>(scene.body(2).shape));
}

TEST(Run, AnswersEveryKindAsIfWhatItsFilterLeavesOutWereNotThere) {
    Random random(34);
    const std::array<Shape, 3> shapes{share(bumpy_ball(4, 2)), Sphere{Vec3(0), 1.5}, Aabb{{-4, -0.5, -4}, {4, 0, 4}}};
    SceneDescription description;
    for (std::uint32_t i = 0; i < 60; ++i) {
        description.push_back({shapes[i % 3],
                               {random.within(8)},
                               1U << random.below(2),
                               std::array{"", "Door", "Crate"}[random.below(3)]});
    }
    const Scene scene = build_scene(description);
    Scene thinned = scene;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (description[id].layers != 1 || description[id].name == "Door") {
            thinned.remove(id);
        }
    }
    for (int i = 0; i < 100; ++i) {
        const CenteredCapsule shape{random.within(8), world_up * 0.3F, 0.4F};
        const Vec3 motion = random.within(6);
        const std::array<Query, std::variant_size_v<Query>> queries{RayQuery{{shape.center, motion}},
                                                                    SweepQuery{shape, motion},
                                                                    SlideQuery{shape, motion},
                                                                    ClosestQuery{shape.center},
                                                                    ContainsQuery{shape.center},
                                                                    ClearanceQuery{shape.center, shape.center + motion},
                                                                    OverlapQuery{Aabb::around(shape.center, Vec3(3))},
                                                                    DistanceQuery{shape},
                                                                    WalkQuery{shape.center, motion, 0.1F}};
        for (Query query : queries) {
            const QueryResult expected = run(thinned, query);
            ASSERT_EQ(expected.index(), query.index());
            Trace trace;
            filter_of(query) = {1, {"Door", ""}};
            ASSERT_TRUE(run(scene, query) == expected && run(scene, query, &trace) == expected) << query.index();
            filter_of(query).search = Search::brute_force;
            ASSERT_TRUE(run(scene, query, &trace) == expected) << query.index();
            ASSERT_FALSE(trace.events().empty());
        }
    }
}

TEST(Run, ARayTellsABackFaceAndCanPassThroughIt) {
    for (const Shape& floor : {Shape(share(flat_tile(4))), Shape(flat_tile(4).triangle(0))}) {
        for (const Vec3 scale : {Vec3(1), Vec3(1, 1, -1)}) {
            Scene scene;
            scene.add({floor, {.scale = scale}});
            const BodyId ball = scene.add({Sphere{{-1.5, 5, 0}, 1}});
            const Ray up{{-1.5, -2, 0}, world_up};
            EXPECT_EQ(must(run(scene, RayQuery{up})).back_face, true);
            EXPECT_EQ(must(run(scene, RayQuery{{{-1.5, 2, 0}, -world_up}, Sides::front})).back_face, false);
            EXPECT_EQ(must(run(scene, RayQuery{up, Sides::front})).body, ball);
            EXPECT_EQ(must(why_not(scene, RayQuery{up, Sides::front}, must(scene.raycast(up)))).reason,
                      Verdict::Reason::back_face);
        }
    }
}

TEST(Run, AWalkMakesItsMovesOneAfterAnother) {
    Scene scene;
    scene.add({Aabb{{-9, -1, -9}, {9, 0, 9}}});
    scene.add({Aabb{{1, 1.2, -9}, {2, 3, 9}}}); // A lintel to crouch under.
    scene.add({Aabb{{3, 0, 1}, {9, 0.8, 9}}});  // A ledge to jump on.
    for (const float rate : {20.0F, 60.0F, 144.0F}) {
        WalkQuery walk{.rate = rate,
                       .moves = {{.velocity = {2, 0, 0}, .seconds = 2, .crouch = true},
                                 {.seconds = 0.25F},
                                 {.velocity = {0, 0, 2}, .seconds = 0.5F, .jump = 5},
                                 {.velocity = {0, 0, 2}, .seconds = 1}}};
        const WalkResult walked = run(scene, walk);
        EXPECT_TRUE(walked.grounded && near(horizontal(walked.feet), {4, 0, 3}, 0.01));
        EXPECT_NEAR(walked.feet.y, 0.8, 1e-4);
        EXPECT_NEAR(walked.air_time, (5 + std::sqrt(25 - 2 * 9.81 * 0.8)) / 9.81, 1 / rate);
        walk.moves[0].crouch = false;
        EXPECT_NEAR(run(scene, walk).feet.x, 0.6, 1e-3);
    }
}

TEST(Run, AWalksLimitsApplyToAllOfItsMoves) {
    const WalkMove long_move{.seconds = 10'000};
    EXPECT_FALSE(validate(WalkQuery{.moves = {long_move}}));
    EXPECT_TRUE(validate(WalkQuery{.moves = {long_move, long_move}}));
    EXPECT_TRUE(validate(WalkQuery{.moves = {{}, {{1e6, 0, 0}, 1}}}));
    EXPECT_TRUE(validate(WalkQuery{.moves = {{}, {.seconds = infinity}}}));
    EXPECT_TRUE(validate(WalkQuery{.seconds = 1, .moves = {long_move}}));
}

TEST(Run, AnInvalidWalkGoesNowhereAndAPathNeedsASolver) {
    const WalkQuery walk{.feet = Vec3(1), .velocity = world_right, .seconds = 1, .rate = 0};
    EXPECT_TRUE(validate(walk));
    EXPECT_EQ(run(Scene(), walk).feet, walk.feet);
    EXPECT_EQ(must(run(Scene(), PathQuery{}).problem).cause, "the query has no solver");
}

} // namespace
} // namespace pg::test
