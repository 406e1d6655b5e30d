#include "bench/harness.hpp"
#include "bench/scattered_bodies.hpp"
#include "engine/collision/scene.hpp"

#include <fmt/format.h>

#include <list>
#include <numeric>

namespace pg::bench {
namespace {

constexpr std::size_t body_count = 10'000;
constexpr std::size_t frame_count = 64;

struct Frame {
    std::vector<BodyId> moved;
    std::vector<Transform> transforms;
    std::vector<BodyId> replaced;
    std::vector<Instance> replacements;
    std::vector<Ray> rays;
};

/// Bodies move at up to 5 m/s, out and back again, so that the frames can be played over and over.
std::vector<Frame> frames_of(ScatteredBodies& scatter, std::span<const Instance> start, std::size_t moving,
                             std::size_t replacing) {
    std::vector<Vec3> steps(moving);
    std::ranges::generate(steps, [&] { return scatter.random.within(0.05F); });
    std::vector<Frame> frames(frame_count);
    for (std::size_t number = 0; number < frame_count; ++number) {
        Frame& frame = frames[number];
        for (BodyId id = 0; id < moving; ++id) {
            frame.moved.push_back(id);
            frame.transforms.push_back(start[id].transform);
            frame.transforms.back().position += steps[id] * static_cast<float>(std::min(number, frame_count - number));
        }
        frame.replaced.resize(replacing);
        std::iota(frame.replaced.begin(), frame.replaced.end(), static_cast<BodyId>(number * replacing));
        frame.replacements = scatter.instances(replacing);
        frame.rays.resize(1000);
        std::ranges::generate(frame.rays, [&] { return Ray{scatter.somewhere(), scatter.random.direction(), 50}; });
    }
    return frames;
}

void play(const Frame& frame, const ScatteredBodies& scatter, Scene& scene) {
    for (std::size_t i = 0; i < frame.moved.size(); ++i) {
        scene.set_transform(frame.moved[i], frame.transforms[i]);
    }
    for (std::size_t i = 0; i < frame.replaced.size(); ++i) {
        scene.remove(frame.replaced[i]);
        scene.add(scatter.body(frame.replacements[i])); // It gets the same id.
    }
    over(frame.rays, [&](const Ray& ray) { return scene.raycast(ray); })();
}

void play(const Frame& frame, bool rebuilds, JoltWorld& jolt) {
    for (std::size_t i = 0; i < frame.moved.size(); ++i) {
        jolt.set_transform(frame.moved[i], frame.transforms[i]);
    }
    if (!frame.replaced.empty()) {
        jolt.remove(frame.replaced);
        jolt.add(frame.replacements, frame.replaced);
    }
    if (rebuilds) {
        jolt.rebuild_tree();
    }
    over(frame.rays, [&](const Ray& ray) { return jolt.raycast(ray); })();
}

void compare_frames(Harness& harness, const std::string& input, std::size_t moving, std::size_t replacing) {
    ScatteredBodies scatter(body_count, Vec3(1));
    const std::vector<Instance> start = scatter.instances(body_count);
    const std::vector<Frame> frames = frames_of(scatter, start, moving, replacing);
    Scene scene;
    scene.add_all(scatter.bodies(start));
    Comparison comparison{"scene", input, "jolt", frame_count, [&] {
                              std::ranges::for_each(frames, [&](const Frame& frame) { play(frame, scatter, scene); });
                          }};
    std::list<JoltWorld> worlds;
    for (const std::size_t period : {0U, 4U, 16U, 64U}) {
        if (period == 0 && replacing > 0) {
            continue; // Jolt's tree would run out of nodes.
        }
        JoltWorld& jolt = worlds.emplace_back(scatter.shapes);
        jolt.add(start);
        jolt.rebuild_tree();
        const auto theirs = [&frames, &jolt, period] {
            for (std::size_t number = 0; number < frame_count; ++number) {
                play(frames[number], period > 0 && number % period == 0, jolt);
            }
        };
        comparison.theirs.push_back({theirs, period > 0 ? fmt::format("rebuilt every {}", period) : "never rebuilt"});
    }
    comparison.ours();
    comparison.theirs.back().work();
    const auto agrees = [&](const Ray& ray) {
        return std::abs(distance_of(scene.raycast(ray)) - worlds.back().raycast(ray)) < 0.01F;
    };
    Harness::require_agreement_on("scene", frames.front().rays, agrees, 0.995);
    harness.run(comparison);
}

void compare_filling(Harness& harness) {
    ScatteredBodies scatter(body_count, Vec3(1));
    const std::vector<Instance> instances = scatter.instances(body_count);
    std::vector<BodyId> ids(body_count);
    std::iota(ids.begin(), ids.end(), 0);
    Scene scene;
    JoltWorld jolt(scatter.shapes);
    const auto ours = [&] { scene.remove_all(scene.add_all(scatter.bodies(instances))); };
    // Jolt frees the nodes of removed bodies only when it rebuilds its tree.
    const auto theirs = [&] {
        jolt.add(instances);
        jolt.remove(ids);
        jolt.rebuild_tree();
    };
    harness.run({"scene_fill", "10k", "jolt", body_count, ours, {{theirs, "in batches"}}});
}

} // namespace

void scene_frames(Harness& harness) {
    compare_frames(harness, "still", 0, 0);
    compare_frames(harness, "1% moving", body_count / 100, 0);
    compare_frames(harness, "all moving", body_count, 0);
    compare_frames(harness, "1% replaced", 0, body_count / 100);
    compare_filling(harness);
}

} // namespace pg::bench
