#include "bench/inputs.hpp"
#include "engine/bake/bake.hpp"
#include "engine/navigation/nav_search.hpp"
#include "tests/support/detour.hpp"
#include "tests/support/nav_points.hpp"

#include <fmt/format.h>

namespace pg::bench {

void paths(Harness& harness) {
    constexpr Vec3 reach(0.5F, 1, 0.5F);
    for (const NamedMesh& level : levels(harness)) {
        Scene scene = scene_of(level.tree);
        scene.set_transform(0, {Vec3(5, 0, 5) - horizontal(scene.bounds(0).min)}); // So that it fits in one tile.
        const NavMesh mesh = Bake(scene, {{0.6F, 2, 0.9F}, 0, 512}).mesh;
        test::Detour detour(mesh);
        Random random(11);
        std::vector<Segment> trips(1000);
        std::ranges::generate(
            trips, [&] { return Segment{test::random_point(mesh, random).at, test::random_point(mesh, random).at}; });

        NavSearch search;
        const auto theirs = [&](const Segment& trip) { return detour.corners(trip.a, trip.b, reach); };
        for (const NavMethod method : {NavMethod::funnel, NavMethod::shortest}) {
            const auto ours = [&](const Segment& trip) {
                const auto end = [&](Vec3 point) {
                    return mesh.nearest(point, {reach.x, reach.y}).value_or(NavPoint{});
                };
                return search.find(mesh, end(trip.a), end(trip.b), {method});
            };
            Harness::require_agreement_on(
                "path", trips, [&](const Segment& trip) { return ours(trip).found != theirs(trip).empty(); });
            const bool is_funnel = method == NavMethod::funnel;
            harness.run({is_funnel ? "path" : "shortest_path",
                         level.name,
                         "detour",
                         trips.size(),
                         over(trips, ours),
                         {{over(trips, theirs)}},
                         is_funnel ? fmt::format("{} polygons", mesh.size()) : ""});
        }
    }
}

} // namespace pg::bench
