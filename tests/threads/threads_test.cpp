#include "engine/collision/batch.hpp"
#include "tests/app/fixture.hpp"
#include "tests/support/meshes.hpp"

// All that runs on more than one thread, in a program of its own so that ThreadSanitizer needs nothing else.

namespace pg::test {
namespace {

TEST(Batch, AnswersAsTheSingleCallsDo) {
    Scene scene;
    scene.add({share(hills(40))});
    Random random(16);
    std::vector<Ray> rays;
    std::vector<SweepRequest> sweeps;
    std::vector<ClearanceRequest> walks;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 from = random.in(scene.bounds(0));
        rays.push_back({from, random.direction()});
        sweeps.push_back({{from, from, 0.4F}, random.within(9)});
        walks.push_back({from, from + random.within(5)});
    }
    std::vector<std::optional<SceneRayHit>> hits;
    std::vector<std::optional<SceneSweepHit>> touches;
    std::vector<Clearance> ways;
    raycast_batch(scene, rays, hits, {}, 3);
    sweep_batch(scene, sweeps, touches, {}, 3);
    check_clearance_batch(scene, walks, ways, 3);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        ASSERT_EQ(hits.at(i), scene.raycast(rays[i]));
        ASSERT_EQ(touches.at(i), scene.sweep(sweeps[i].moving, sweeps[i].motion));
        ASSERT_EQ(ways.at(i), check_clearance(scene, walks[i].from, walks[i].to));
    }
}

TEST(Batch, GivesTheQueryCommandTheAnswersOfSingleLinesInOrder) {
    const std::string file = to_text(fixtures / "obj-forms/l_prism.obj");
    Random random(18);
    const auto point = [&] { return json_of(random.in({Vec3(-1), Vec3(3)})); };
    const Scene scene = scene_of(std::array<Shape, 1>{share(must(load_level(file)).mesh)});
    std::string input;
    std::string expected;
    for (int i = 0; i < 1000; ++i) {
        for (const Json& line :
             {Json{{"query", "ray"}, {"origin", point()}, {"direction", point()}, {"explain", i == 7}},
              Json{
                  {"query", i % 4 == 0 ? "slide" : "sweep"}, {"center", point()}, {"radius", 0.2}, {"motion", point()}},
              Json{{"query", "clearance"}, {"from", point()}, {"to", point()}},
              Json{{"query", "contains"}, {"point", point()}}}) {
            input += one_line(line) + "\n";
            expected += one_line(answer(read_query(line).value(), scene).value()) + "\n";
        }
    }
    EXPECT_TRUE(command({"query", file}, input).out == expected);
}

TEST(BackgroundLoading, RunsBesideFramesAndCanBeCancelled) {
    Workbench bench(assets(), island());
    Desk desk(bench);
    const auto frame = [&] {
        desk.poll(step_seconds);
        run_frames(bench, 1);
    };
    desk.open(fixtures / "cases/v1/sweep.json");
    frame();
    desk.cancel_loading();
    for (const char* file : {"cases/v1/picking.json", "queries.jsonl", "sixteen_bit.png", "obj-forms/cube.obj"}) {
        desk.open(fixtures / file);
        for (frame(); desk.loading() != nullptr; frame()) {
            EXPECT_LE(desk.loading()->fraction(), 1);
        }
        EXPECT_FALSE(must(desk.message).is_error) << file;
    }
    EXPECT_EQ(bench.world().level().ground().mesh().triangle_count(), 12);
}

} // namespace
} // namespace pg::test
