#include "bench/contest.hpp"
#include "bench/embree_mesh.hpp"
#include "engine/geometry/random.hpp"

#include <fmt/format.h>

namespace pg::bench {

void rays_and_builds(Referee& referee, const NamedMesh& mesh) {
    const MeshTree& tree = mesh.tree;
    EmbreeMesh embree(tree.mesh(), referee.quick ? RTC_BUILD_QUALITY_MEDIUM : RTC_BUILD_QUALITY_HIGH);
    Random random(1);
    const float diagonal = glm::length(tree.bounds().size());
    std::vector<Ray> rays(referee.scaled(1'000'000));
    std::size_t agreeing = 0;
    for (Ray& ray : rays) {
        ray = {random.in(tree.bounds()), random.direction(), diagonal};
        const std::optional<MeshRayHit> hit = tree.raycast(ray);
        agreeing += std::abs((hit ? hit->distance : -1) - embree.raycast(ray)) < 1e-4F * diagonal &&
                            tree.raycast_any(ray) == embree.raycast_any(ray)
                        ? 1
                        : 0;
    }
    Referee::require_agreement("ray", agreeing, rays.size(), 0.9999);

    std::vector<float> sink(rays.size());
    const auto over_rays = [&](auto cast) { return [&, cast] { std::ranges::transform(rays, sink.begin(), cast); }; };
    referee.run({"ray", mesh.name, "embree", rays.size(),
                 over_rays([&](const Ray& ray) { return tree.raycast(ray).value_or(MeshRayHit{}).distance; }),
                 over_rays([&](const Ray& ray) { return embree.raycast(ray); })});
    referee.run({"ray_any", mesh.name, "embree", rays.size(),
                 over_rays([&](const Ray& ray) { return tree.raycast_any(ray); }),
                 over_rays([&](const Ray& ray) { return embree.raycast_any(ray); })});

    // Medium is Embree's default, and its quickest build that uses the surface area heuristic.
    const std::size_t triangles = tree.mesh().triangles.size();
    const std::size_t builds = 1 + 200'000 / triangles;
    const auto repeated = [&](auto build) {
        return [&, build] {
            for (std::size_t i = 0; i < builds; ++i) {
                build();
            }
        };
    };
    referee.run({"build", mesh.name, "embree", builds * triangles, repeated([&] { const MeshTree built(tree.mesh()); }),
                 repeated([&] { const EmbreeMesh built(tree.mesh(), RTC_BUILD_QUALITY_MEDIUM); }),
                 fmt::format("{:.0f} bytes a triangle",
                             static_cast<double>(tree.memory_bytes()) / static_cast<double>(triangles))});
}

} // namespace pg::bench
