#include "bench/harness.hpp"
#include "bench/scattered_bodies.hpp"
#include "engine/navigation/clearance.hpp"
#include "tests/support/meshes.hpp"

#include <fmt/format.h>

#include <numeric>
#include <stdexcept>

namespace pg::bench {
namespace {

void add_each(Scene& scene, const std::vector<Body>& bodies) {
    for (const Body& body : bodies) {
        scene.add(body);
    }
}

/// Times rays in the scene as it is, and in a new scene to which the same bodies were added in bulk.
void compare_with_fresh(const Harness& harness, std::string_view history, const Scene& scene,
                        ScatteredBodies& scatter) {
    std::vector<Body> bodies;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (scene.has(id)) {
            bodies.push_back(scene.body(id));
        }
    }
    Scene fresh;
    fresh.add_all(bodies);
    std::vector<Ray> rays(harness.scaled(50'000));
    std::ranges::generate(rays, [&] { return Ray{scatter.somewhere(), scatter.random.direction(), 50}; });
    const auto total_distance = [&](const Scene& one) {
        return std::transform_reduce(rays.begin(), rays.end(), 0.0, std::plus(),
                                     [&](const Ray& ray) { return one.raycast(ray).value_or(RayHit{}).distance; });
    };
    std::array<double, 2> totals{};
    const std::vector<double> times =
        harness.medians({[&] { totals[0] = total_distance(scene); }, [&] { totals[1] = total_distance(fresh); }});
    const double changed_seconds = times[0];
    const double fresh_seconds = times[1];
    const double microseconds = 1e6 / static_cast<double>(rays.size());
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} |\n", history, changed_seconds * microseconds,
               fresh_seconds * microseconds, changed_seconds / fresh_seconds);
    std::fflush(stdout);
    if (totals[0] != totals[1] || changed_seconds > 2 * fresh_seconds) {
        throw std::runtime_error("a scene's history changes its answers, or more than doubles the cost of a ray");
    }
}

} // namespace

void scene_histories(Harness& harness) {
    constexpr BodyId count = 50'000;
    ScatteredBodies scatter(count, Vec3(1));
    Scene scene;
    add_each(scene, scatter.bodies(count));
    compare_with_fresh(harness, "Added one by one", scene, scatter);

    for (BodyId id = 0; id < count; id += 3) {
        scene.remove(id);
    }
    add_each(scene, scatter.bodies(count / 3 + 1));
    compare_with_fresh(harness, "Then a third removed and added elsewhere", scene, scatter);

    for (int frame = 0; frame < 20; ++frame) {
        for (BodyId id = 0; id < count; ++id) {
            scene.set_transform(id, {scene.body(id).transform.position + scatter.random.within(1)});
        }
    }
    compare_with_fresh(harness, "Then all wandering for 20 frames", scene, scatter);

    for (BodyId id = 0; id < count; ++id) {
        if (id % 20 != 0) {
            scene.remove(id);
        }
    }
    compare_with_fresh(harness, "Then all but a twentieth removed", scene, scatter);

    ScatteredBodies flat(count, {100, 1, 100});
    std::vector<Body> bodies = flat.bodies(count);
    std::ranges::sort(bodies, {}, [](const Body& body) { return body.transform.position.x; });
    scene = {};
    for (const Body& body : bodies) {
        scene.add({body.shape});
    }
    for (BodyId id = 0; id < count; ++id) {
        scene.set_transform(id, bodies[id].transform);
    }
    compare_with_fresh(harness, "Added at the origin, then spread over a plain from left to right", scene, flat);
}

void scene_changes(Harness& harness) {
    for (const std::size_t count : {10'000U, 100'000U, harness.quick ? 300'000U : 1'000'000U}) {
        ScatteredBodies scatter(count, Vec3(1));
        const std::vector<Body> bodies = scatter.bodies(count);
        const auto each = [&](double seconds) { return seconds * 1e6 / static_cast<double>(count); };
        Scene scene;
        const double bulk = seconds_for([&] { scene.add_all(bodies); });
        scene = {};

        double slowest = 0;
        const auto changes = [&](auto change) {
            double total = 0;
            for (BodyId id = 0; id < count; ++id) {
                const double seconds = seconds_for([&] { change(id); });
                slowest = std::max(slowest, seconds);
                total += seconds;
            }
            return each(total);
        };
        const double add = changes([&](BodyId id) { scene.add(bodies[id]); });
        const double move = changes([&](BodyId id) {
            scene.set_transform(id, {bodies[id].transform.position + 0.05F, bodies[id].transform.rotation});
        });
        const double remove = changes([&](BodyId id) { scene.remove(id); });
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", count, each(bulk), add, move, remove,
                   slowest * 1e3);
        std::fflush(stdout);
    }
}

void stray_triangle(Harness& harness) {
    Mesh mesh = test::hills(224);
    std::array<Scene, 2> scenes;
    scenes[0].add({share(mesh)});
    append(mesh, test::flat_tile(64), {Vec3(1e8)});
    scenes[1].add({share(mesh)});
    constexpr int checks = 2000;
    const auto check = [](const Scene& scene) {
        Random random(31);
        for (int i = 0; i < checks; ++i) {
            const Vec3 from =
                scene.raycast({random.in({{20, 50, 20}, {200, 50, 200}}), -world_up}).value_or(RayHit{}).point;
            std::ignore = check_clearance(scene, from, from + horizontal(random.within(15)));
        }
    };
    const std::vector<double> times = harness.medians({[&] { check(scenes[1]); }, [&] { check(scenes[0]); }});
    fmt::print("| Clearance | {:.2f} | {:.2f} | {:.2f} |\n", times[0] * 1e6 / checks, times[1] * 1e6 / checks,
               times[0] / times[1]);
}

} // namespace pg::bench
