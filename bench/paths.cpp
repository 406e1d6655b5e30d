#include "bench/inputs.hpp"
#include "engine/bake/bake.hpp"
#include "engine/navigation/nav_search.hpp"
#include "tests/support/detour.hpp"
#include "tests/support/nav_points.hpp"

#include <fmt/format.h>

namespace pg::bench {
namespace {

/// Times both of our methods beside Detour, between random points that `is_wanted` passes.
void compare_paths(Harness& harness, const std::string& name, const Bake& bake, std::size_t trip_count,
                   auto is_wanted) {
    constexpr Vec3 reach(0.5F, 1, 0.5F);
    const NavMesh& mesh = bake.mesh;
    Random random(11);
    std::vector<Segment> trips;
    while (trips.size() < trip_count) {
        const NavPoint from = test::random_point(mesh, random);
        if (const NavPoint to = test::random_point(mesh, random); is_wanted(from, to)) {
            trips.push_back({from.at, to.at});
        }
    }

    test::Detour detour(mesh, bake.settings());
    NavSearch search;
    const auto theirs = [&](const Segment& trip) { return detour.corners(trip.a, trip.b, reach); };
    for (const NavMethod method : {NavMethod::funnel, NavMethod::shortest}) {
        const auto ours = [&](const Segment& trip) {
            const auto end = [&](Vec3 point) { return mesh.nearest(point, {reach.x, reach.y}).value_or(NavPoint{}); };
            return search.find(mesh, end(trip.a), end(trip.b), {method});
        };
        Harness::require_agreement_on("path", trips,
                                      [&](const Segment& trip) { return ours(trip).found != theirs(trip).empty(); });
        const bool is_funnel = method == NavMethod::funnel;
        harness.run({is_funnel ? "path" : "shortest_path",
                     name,
                     "detour",
                     trips.size(),
                     over(trips, ours),
                     {{over(trips, theirs)}},
                     is_funnel ? fmt::format("{} polygons", mesh.size()) : ""});
    }
}

} // namespace

void paths(Harness& harness) {
    for (const NamedMesh& level : levels(harness)) {
        Scene scene = scene_of(level.tree);
        scene.set_transform(0, {Vec3(5, 0, 5) - horizontal(scene.bounds(0).min)}); // So that it fits in one tile.
        compare_paths(harness, level.name, Bake(scene, {{0.6F, 2, 0.9F}, 0, 512}), 1000,
                      [](const NavPoint&, const NavPoint&) { return true; });
    }

    const Scene town = town_of(harness.quick ? 16 : 72);
    const Bake bake(town, {});
    compare_paths(harness, "large", bake, 100, [&](const NavPoint& from, const NavPoint& to) {
        return bake.mesh.island(from.polygon) == bake.mesh.island(to.polygon) &&
               glm::distance(from.at, to.at) > town.bounds(0).size().x / 2;
    });
}

} // namespace pg::bench
