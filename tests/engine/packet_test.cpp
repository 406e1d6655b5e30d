#include "engine/collision/batch.hpp"
#include "engine/spatial/detail/ray_packet.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

/// Sixteen rays, of which the first goes through `target` and the rest pass within `spread` of it.
void add_packet(std::vector<Ray>& rays, Random& random, Vec3 origin, Vec3 target, float spread) {
    const float apart = random.chance(0.3F) ? spread : 0;
    const float reach = random.chance(0.2F) ? glm::distance(origin, target) : infinity;
    const float speed = random.between(0.1F, 3);
    for (int i = 0; i < 16; ++i) {
        const Vec3 from = origin + random.within(apart);
        rays.push_back({from, (target + random.within(i > 0 ? spread : 0) - from) * speed, reach});
    }
}

void expect_single_answers(const Scene& scene, const std::vector<Ray>& rays, const Filter& filter = {}) {
    std::vector<std::optional<RayHit>> hits;
    raycast_batch(scene, rays, hits, filter, 1);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        ASSERT_EQ(hits.at(i), scene.raycast(rays[i], filter)) << "ray " << i;
    }
    EXPECT_GT(std::ranges::count_if(hits, [](const auto& hit) { return hit.has_value(); }), rays.size() / 10);
}

TEST(RayPackets, AnswerAsSingleRaysDoAtCornersAndEdges) {
    Random random(40);
    for (const Mesh& mesh : {bumpy_ball(16, 5), hills(20), triangle_soup(random, 300), box_mesh({Vec3(0), Vec3(4)})}) {
        for (const Transform& place : {Transform{}, {{300, -20, 7}}, {{1, 2, 3}, random.rotation(), {0.5F, -2, 1}}}) {
            Scene scene;
            scene.add({share(mesh), place});
            std::vector<Ray> rays;
            for (int i = 0; i < 300; ++i) {
                const Ray aimed = ray_at_seam(random, mesh, random.within(12));
                add_packet(rays, random, place.to_world(aimed.origin), place.to_world(aimed.origin + aimed.direction),
                           std::pow(10.0F, random.between(-7, 0)));
            }
            rays.pop_back();
            detail::RayPacket packet;
            int packets = 0;
            for (std::size_t first = 0; first + 16 <= rays.size(); first += 16) {
                packets += packet.set(std::span(rays).subspan(first).first<16>()) ? 1 : 0;
            }
            EXPECT_GT(packets, 150);
            expect_single_answers(scene, rays);
        }
    }
}

/// A view of 32 by 16 pixels in tiles of 4 by 4. A pixel is `pitch` radians wide.
void add_view(std::vector<Ray>& rays, Vec3 eye, Vec3 forward, float pitch, float reach) {
    const Vec3 right = any_perpendicular(forward) * glm::length(forward) * pitch;
    const Vec3 up = glm::cross(glm::normalize(forward), right);
    for (int i = 0; i < 512; ++i) {
        const glm::ivec2 pixel(i / 16 % 8 * 4 + i % 4 - 16, i / 128 * 4 + i / 4 % 4 - 8);
        rays.push_back({eye, forward + right * static_cast<float>(pixel.x) + up * static_cast<float>(pixel.y), reach});
    }
}

// Along an axis, a packet's rays differ in sign. Along a diagonal, they differ in their main axis.
TEST(RayPackets, OfAnySizeAndDirectionAnswerAsBruteForceDoes) {
    Random random(42);
    Mesh room = box_mesh({Vec3(-6), Vec3(6)});
    append(room, bumpy_ball(8, 2));
    for (const Mesh& mesh : {room, triangle_soup(random, 200)}) {
        Scene scene;
        scene.add({share(mesh)});
        scene.add({share(mesh), {{0, 0, 1}}}); // Its walls tie with the first one's.
        scene.add({share(bumpy_ball(4, 1)), {{1, 2, 0}, random.rotation(), {1, -2, 3}}});
        std::vector<Ray> rays;
        for (const Vec3 forward : {Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(1, 0, -1), Vec3(-1, 1, 0),
                                   Vec3(1, 1, 1), Vec3(0, -1e-30F, -1e-30F), random.direction()}) {
            const Vec3 eye = unit_or(forward, world_up) * -5.0F + random.within(0.5F);
            const std::size_t first = rays.size();
            add_view(rays, eye, forward / max_abs(forward), std::pow(10.0F, random.between(-3, -1.7F)),
                     random.chance(0.3F) ? 5 : infinity);
            for (Ray& ray : std::span(rays).subspan(first)) {
                ray.direction *= max_abs(forward);
            }
        }
        std::vector<std::optional<RayHit>> hits;
        raycast_batch(scene, rays, hits, {}, 1);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            ASSERT_EQ(hits[i], scene.raycast(rays[i], {.search = Search::brute_force})) << "ray " << i;
        }
        EXPECT_GT(std::ranges::count_if(hits, [](const auto& hit) { return hit.has_value(); }), rays.size() / 10);
    }
}

TEST(RayPackets, FindTrianglesThatAreFinerThanTheirPixels) {
    Random random(43);
    Scene scene;
    scene.add({share(hills(100))});
    std::vector<Ray> rays;
    for (const Vec3 forward : {Vec3(0, -1, 0), Vec3(1, -1, 0), Vec3(-1, -0.3F, 1), Vec3(0.2F, -0.5F, -1)}) {
        add_view(rays, scene.bounds(0).center() - forward * 200.0F + random.within(3), forward, 0.008F, infinity);
    }
    expect_single_answers(scene, rays);
}

TEST(RayPackets, HitTrianglesWhoseEdgeFunctionsOverflow) {
    Scene scene;
    scene.add({share(box_mesh({Vec3(-1e25F), Vec3(1e25F)}))});
    std::vector<Ray> rays;
    add_view(rays, Vec3(0), {0.3F, 0.2F, 1}, 0.001F, infinity);
    expect_single_answers(scene, rays);
}

TEST(RayPackets, CloseSeamsAndKeepToFiltersAsSingleRaysDo) {
    Random random(41);
    Scene scene = tiled_floor(share(flat_tile(2)), 2, true);
    const BodyId ball = scene.add({Sphere{{5, 1, 5}, 1}});
    scene.add({Aabb{{8, 0, 8}, {9, 1, 9}}});
    scene.add({share(must(ConvexHull::around(bumpy_ball(4, 1).vertices))), {{3, 1, 8}}});
    std::vector<Ray> rays;
    for (int i = 0; i < 1500; ++i) {
        add_packet(rays, random, random.in({{0, 0.5F, 0}, {12, 6, 12}}), point_on_tile_seam(random),
                   i % 2 == 0 ? 1e-6F : 0.05F);
    }
    rays[40].direction = Vec3(0);
    expect_single_answers(scene, rays);
    expect_single_answers(scene, rays, {.ignore = std::span(&ball, 1)});
}

} // namespace
} // namespace pg::test
