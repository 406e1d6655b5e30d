#include "engine/collision/batch.hpp"
#include "tests/app/fixture.hpp"
#include "tests/crowd/checks.hpp"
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
    std::vector<std::optional<RayHit>> hits;
    std::vector<std::optional<SweepHit>> touches;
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

TEST(Crowd, StepsOnManyThreadsAsOnOne) {
    const CrowdScene level = blocks_scene(1);
    CrowdRun run(level, {}, Locomotion::character);
    for (const Trip& trip : level.trips) {
        run.add({{trip.agent.feet + Vec3(0.5F, 0, 0.5F)}, trip.goal});
    }
    Crowd shared = run.crowd;
    ThreadPool pool(3);
    for (int step = 0; step < 100; ++step) {
        run.step();
        shared.step(run.step_seconds, pool);
    }
    EXPECT_EQ(states_of(shared), states_of(run.crowd));
}

/// Runs the copies one after another, on a thread of its own.
struct OwnJobs final : JobSystem {
    unsigned copies_run = 0;

    [[nodiscard]] unsigned concurrency() const override { return 5; }
    void run(unsigned copies, Job job) override {
        for (unsigned i = 0; i < copies; ++i, ++copies_run) {
            std::thread(job).join();
        }
    }
};

TEST(Jobs, OfTheCallersOwnRunBatchesAndBuildTheSameTree) {
    OwnJobs jobs;
    const MeshTree alone(hills(130));
    ThreadPool pool(3);
    Scene scene;
    scene.add({share(hills(130), jobs)});
    const MeshTree pooled(hills(130), pool);
    EXPECT_GT(std::exchange(jobs.copies_run, 0), 0);
    Random random(19);
    std::vector<Ray> rays(2000);
    std::ranges::generate(rays, [&] { return Ray{random.in(alone.bounds()), random.direction()}; });
    std::vector<std::optional<RayHit>> hits;
    raycast_batch(scene, rays, hits, {}, jobs);
    EXPECT_EQ(jobs.copies_run, 5);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        Trace expected(0);
        Trace steps(0);
        ASSERT_EQ(pooled.raycast(rays[i], Sides::both, &steps), alone.raycast(rays[i], Sides::both, &expected));
        ASSERT_EQ(steps.dropped(), expected.dropped());
        ASSERT_EQ(hits[i], scene.raycast(rays[i]));
    }
}

TEST(Jobs, OnAPoolReuseItsThreadsNestAndPassOnExceptions) {
    ThreadPool pool(3);
    std::atomic<int> threads_seen = 0;
    std::atomic<std::size_t> sum = 0;
    for (int call = 0; call < 200; ++call) {
        for_each_in_parallel(6, 1, pool, [&](std::size_t /*outer*/) {
            thread_local bool is_known = false;
            threads_seen += std::exchange(is_known, true) ? 0 : 1;
            for_each_in_parallel(10, 2, pool, [&](std::size_t i) { sum += i; });
        });
    }
    EXPECT_EQ(sum, 200 * 6 * 45);
    EXPECT_LE(threads_seen, 3);
    EXPECT_THROW(for_each_in_parallel(100, 1, pool, [](std::size_t i) { std::ignore = std::vector<int>(50).at(i); }),
                 std::out_of_range);
}

TEST(Batch, GivesTheQueryCommandTheAnswersOfSingleLinesInOrder) {
    const std::string file = to_text(fixtures / "obj-forms/l_prism.obj");
    Random random(18);
    const auto point = [&] { return json_of(random.in({Vec3(-1), Vec3(3)})); };
    const QueryAnswerer single(describe(must(load_scene(file))));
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
            expected += one_line(single.answer_line(read_query_line(line).value()).value()) + "\n";
        }
    }
    EXPECT_TRUE(command({"query", file}, input).out == expected);
}

TEST(BackgroundLoading, OfAnArgumentGivesItsErrorBack) {
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    const auto keep_waiting = [] { return true; };
    EXPECT_FALSE(open_files.open_while(fixtures / "obj-forms/index_zero.obj", keep_waiting));
    EXPECT_TRUE(open_files.open_while(fixtures / "obj-forms/cube.obj", keep_waiting));
    EXPECT_EQ(runner.world().level().ground().mesh().triangle_count(), 12);
}

TEST(BackgroundLoading, RunsBesideFramesAndCanBeCancelled) {
    DemoRunner runner(assets(), island());
    OpenFiles open_files(runner);
    const auto frame = [&] {
        open_files.poll(step_seconds);
        run_frames(runner, 1);
    };
    open_files.open(fixtures / "cases/v1/sweep.json");
    frame();
    open_files.loader.cancel();
    for (const char* file : {"cases/v1/picking.json", "queries.jsonl", "sixteen_bit.png", "obj-forms/cube.obj"}) {
        open_files.open(fixtures / file);
        for (frame(); open_files.loader.current() != nullptr; frame()) {
            EXPECT_LE(open_files.loader.current()->fraction(), 1);
        }
        EXPECT_EQ(open_files.notices.news(), "Opened " + to_text((fixtures / file).filename()));
        EXPECT_TRUE(open_files.notices.errors().empty()) << file;
    }
    EXPECT_EQ(runner.world().level().ground().mesh().triangle_count(), 12);
}

} // namespace
} // namespace pg::test
