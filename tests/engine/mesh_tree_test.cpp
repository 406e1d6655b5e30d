#include "engine/collision/scene.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/io/heightmap.hpp"
#include "engine/io/obj.hpp"
#include "engine/spatial/detail/mesh_bvh.hpp"
#include "engine/spatial/detail/wide_node.hpp"
#include "engine/spatial/placed_mesh.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/shape_maker.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

int escaped_rays(const MeshTree& tree, int origins, int rays_each) {
    Random random(1);
    int escaped = 0;
    while (origins > 0) {
        const Vec3 origin = random.in(tree.bounds());
        if (reference::winding_number(tree.mesh(), origin) > 0.5) {
            --origins;
            for (int i = 0; i < rays_each; ++i) {
                const Ray ray = ray_at_seam(random, tree.mesh(), origin);
                escaped += tree.raycast(ray) && tree.raycast_any(ray) ? 0 : 1;
            }
        }
    }
    return escaped;
}

TEST_F(PublicData, AMillionRaysAtTheSeamsOfSpotAllHit) {
    EXPECT_EQ(escaped_rays(MeshTree(must(load_obj(data / "models/spot.obj")).mesh), 500, 2000), 0);
}

TEST(MeshTree, IsWatertight) {
    const MeshTree ball(bumpy_ball(24, 10));
    const MeshTree long_box(box_mesh({{1000, 0, 0}, {1900, 0.5, 3}}));
    EXPECT_EQ(escaped_rays(ball, 50, 1000), 0);
    EXPECT_EQ(escaped_rays(long_box, 1000, 50), 0);
}

void check_ray(const MeshTree& tree, const Ray& ray) {
    const std::optional<RayHit> expected = raycast_every_triangle(tree.mesh(), ray);
    Trace trace;
    ASSERT_EQ(tree.raycast(ray), expected);
    ASSERT_EQ(tree.raycast(ray, Sides::both, &trace), expected);
    ASSERT_EQ(tree.raycast_any(ray), expected.has_value());
    ASSERT_EQ(tree.raycast(ray, Sides::front), raycast_every_triangle(tree.mesh(), ray, Sides::front));
}

/// Checks each kind of query against brute force, and that none reports a triangle twice.
void check_searches(const SharedMesh& tree, Random& random) {
    Scene scene;
    scene.add({tree});
    const Filter slowly{.search = Search::brute_force};
    for (int i = 0; i < 150 && !testing::Test::HasFailure(); ++i) {
        const Ray ray = ray_at_seam(random, tree->mesh(), random.in(tree->bounds().expanded(2)));
        check_ray(*tree, ray);
        std::vector<RayHit> hits;
        std::vector<RayHit> expected_hits;
        scene.raycast_all(ray, hits);
        scene.raycast_all(ray, expected_hits, slowly);
        ASSERT_EQ(hits, expected_hits);
        ASSERT_EQ(hits.empty(), !tree->raycast(ray));
        ASSERT_EQ(scene.closest_point(ray.origin), scene.closest_point(ray.origin, infinity, slowly));
        const Sphere sphere{ray.origin, 1};
        ASSERT_EQ(scene.sweep(sphere, ray.direction), scene.sweep(sphere, ray.direction, slowly));
        std::vector<Part> parts;
        std::vector<Part> expected_parts;
        scene.touched_parts(Sphere{ray.origin + ray.direction, 6}, parts);
        scene.touched_parts(Sphere{ray.origin + ray.direction, 6}, expected_parts, slowly);
        ASSERT_EQ(parts, expected_parts);
    }
}

TEST(MeshTree, RotatesOrSplitsOverlappingSliversAndStillEqualsBruteForce) {
    Random random(43);
    for (const bool are_parallel : {true, false}) {
        const SharedMesh tree = share(diagonal_slivers(random, 4000, are_parallel));
        check_searches(tree, random);
        Trace steps(1'000'000);
        EXPECT_FALSE(tree->raycast({{20, 200, 20}, -world_up}, Sides::both, &steps));
        const auto looked_at =
            std::ranges::count(steps.events_of<TreeEvent>(), TreeEvent::Kind::item_rejected, &TreeEvent::kind);
        EXPECT_LT(looked_at, 500) << "the ray passes through the boxes of over a thousand whole triangles";
    }
}

TEST(MeshTree, CompactHeightmapBvhEqualsBruteForce) {
    Random random(44);
    for (const auto& [columns, rows] : {std::pair(2U, 2U), {3, 2}, {17, 17}, {6, 41}, {30, 9}}) {
        std::vector<float> heights(std::size_t{columns} * rows);
        std::ranges::generate(heights, [&] { return random.between(0, 2); });
        Mesh mesh = grid_mesh(heights, columns, 0.7F);
        const auto tree = std::make_shared<const MeshTree>(mesh, 1, 0);
        ASSERT_NE(tree->grid(), nullptr);
        check_searches(tree, random);
        EXPECT_EQ(survey(*tree).open_edges.size(), survey(mesh).open_edges.size());
        EXPECT_NEAR(survey(*tree).area, survey(mesh).area, 1e-6);
        mesh.vertices.back().x += 0.1F;
        EXPECT_EQ(MeshTree(mesh, 1, 0).grid(), nullptr);
    }
}

TEST(MeshTree, EqualsBruteForce) {
    Random shapes(2);
    const Mesh pile{{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}, std::vector<TriangleCorners>(300, {0, 1, 2})};
    for (const Mesh& mesh :
         {triangle_soup(shapes, 700), hills(18), bumpy_ball(12, 0.001F), box_mesh({Vec3(0), Vec3(1)}), pile}) {
        const MeshTree tree(mesh);
        Random random(3);
        const float size = max_abs(tree.bounds().size());
        for (int i = 0; i < 600 && !HasFailure(); ++i) {
            const Vec3 origin = random.in(tree.bounds().expanded(size / 4));
            check_ray(tree, {origin, random.direction() * random.between(0.01F, 50), size * random.unit()});
            const Ray at_seam = ray_at_seam(random, mesh, origin);
            check_ray(tree, at_seam);
            for (const float length : {1.0F, 1e-40F, 1e35F}) {
                check_ray(tree, {origin, unit_or(at_seam.direction, world_up) * length});
            }
            check_ray(tree, {origin, at_seam.direction, tree.raycast(at_seam).value_or(RayHit{}).distance});
            Vec3 axis{0};
            axis[i % 3] = i % 2 == 0 ? 1 : -1;
            check_ray(tree, {mesh.vertices[random.below(mesh.vertices.size())] - axis * size, axis});
        }
    }
}

TEST(MeshTree, StaysShallowWhereEverySplitIsLopsided) {
    Mesh mesh;
    for (int power = -120; power < 55; ++power) {
        for (int copy = 0; copy < 8; ++copy) {
            append(mesh, {{{1, 0, 0}, {1, 1, 0}, {1, 0, 1}}, {{0, 1, 2}}}, {.scale = Vec3(std::ldexp(1.0F, power))});
        }
    }
    Trace trace;
    std::size_t reached = 0;
    const auto count = [&](TriangleId /*id*/, const Triangle& /*triangle*/) {
        ++reached;
        return infinity;
    };
    MeshTree(mesh).bvh().visit(detail::ThickRay{{Vec3(0), {1, 0.25F, 0.25F}}}, count, &trace);
    EXPECT_EQ(reached, mesh.triangles.size());
    EXPECT_LE(std::ranges::max(trace.events_of<TreeEvent>(), {}, &TreeEvent::depth).depth, detail::max_wide_depth);
}

TEST(MeshTree, AnEmptyMeshIsNeverHit) {
    const MeshTree tree{Mesh{}};
    EXPECT_FALSE(tree.raycast({}));
    EXPECT_FALSE(sweep(Sphere{Vec3(0), 1}, world_up, tree));
    EXPECT_FALSE(closest_point(tree, Vec3(0)));
    EXPECT_FALSE(contains(tree, Vec3(0)).inside);
}

TEST(MeshTree, AssertsAValidMesh) {
    EXPECT_TRUE(breaks_precondition([] { return MeshTree(Mesh{{Vec3(0)}, {{0, 0, 1}}}); }));
    EXPECT_TRUE(breaks_precondition([] { return MeshTree(Mesh{{Vec3(infinity)}, {{0, 0, 0}}}); }));
}

TEST(MeshTree, SaysWhichTriangleAndWhichSideARayHits) {
    const MeshTree box(box_mesh({Vec3(0), Vec3(1)}));
    const RayHit outside = must(box.raycast({{-1, 0.25F, 0.5F}, world_right}));
    const RayHit inside = must(box.raycast({{0.5F, 0.25F, 0.5F}, -world_right}));
    EXPECT_EQ(outside.triangle, 0U);
    EXPECT_EQ(inside.triangle, 0U);
    EXPECT_FALSE(outside.back_face);
    EXPECT_TRUE(inside.back_face);
}

Transform random_placement(ShapeMaker& maker) {
    Vec3 scale = maker.random.in({Vec3(0.3F), Vec3(2)}) * maker.size;
    scale.x *= maker.random.chance(0.3F) ? -1 : 1;
    return {maker.point(), maker.random.rotation(), scale};
}

Mesh baked(Mesh mesh, const Transform& transform) {
    for (Vec3& vertex : mesh.vertices) {
        vertex = transform.matrix() * Vec4(vertex, 1);
    }
    return mesh;
}

double distance_to_mesh(const Mesh& mesh, const Capsule& shape, const DVec3& offset = DVec3(0)) {
    double least = infinity;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        least = std::min(least, reference::clearance(mesh.triangle(id), shape, offset));
    }
    return least;
}

void check_placed_queries(ShapeMaker& maker, const MeshTree& tree) {
    const Transform transform = random_placement(maker);
    const PlacedMesh placed(tree, transform);
    const PlacedMesh brute(tree, transform, Search::brute_force);
    const Mesh world = baked(tree.mesh(), transform);
    const Vec3 point = maker.point(2.5F);
    const Vec3 motion = (maker.point() - point) * 2.0F;
    Trace trace;

    const ClosestPoint closest = must(closest_point(placed, point));
    EXPECT_EQ(closest_point(brute, point), closest);
    EXPECT_NEAR(closest.distance, distance_to_mesh(world, {point, point}), maker.rounding);
    EXPECT_EQ(contains(placed, point).inside, std::abs(reference::winding_number(world, point)) > 0.5);
    EXPECT_EQ(contains(placed, point, ContainmentTest::general, &trace), contains(brute, point));
    EXPECT_TRUE(contains(placed.bounds(), closest.point) && contains(placed.bounding_sphere(), closest.point));
    EXPECT_TRUE(near(bounds(tree.mesh(), transform).max, bounds(world).max, maker.rounding));

    const std::optional<RayHit> ray_hit = intersect(Ray{point, motion}, placed);
    const std::optional<RayHit> baked_hit = raycast_every_triangle(world, {point, motion});
    ASSERT_EQ(ray_hit.has_value(), baked_hit.has_value());
    if (ray_hit && baked_hit) {
        EXPECT_NEAR(ray_hit->distance, baked_hit->distance,
                    maker.rounding / -glm::dot(ray_hit->normal, glm::normalize(motion)));
        EXPECT_TRUE(near(ray_hit->normal, baked_hit->normal, 1e-3));
    }

    const Capsule moving{point, maker.random.chance(0.8F) ? point : point + maker.random.within(maker.size),
                         maker.radius()};
    const std::optional<SweepHit> hit = sweep(moving, motion, placed);
    EXPECT_EQ(sweep(moving, motion, brute), hit);
    EXPECT_EQ(sweep(moving, motion, placed, &trace), hit);
    if (hit && distance_to_mesh(world, moving) > 0) {
        EXPECT_NEAR(distance_to_mesh(world, moving, DVec3(motion) * double{hit->fraction}), 0, maker.rounding);
    }
}

TEST(PlacedMesh, MatchesBruteForceAndTheReferenceUnderAnyTransform) {
    const MeshTree tree(bumpy_ball(7, 1));
    for_seeds(500, [&](ShapeMaker& maker) { check_placed_queries(maker, tree); });
}

/// Starts resting on a triangle, just off it or well clear, and moves along it or in any direction.
void check_sweep_near_surface(Random& random, const MeshTree& tree, float size) {
    const Triangle triangle = tree.mesh().triangle(random.below(tree.mesh().triangles.size()));
    const float radius = size * std::array{0.0F, 0.02F, 0.4F, 3.0F}[random.below(4)];
    const Vec3 center = (random.chance(0.5F) ? triangle.a : triangle.center()) +
                        triangle.normal() * radius * std::array{1.0F, 1.0001F, 1.5F}[random.below(3)];
    const Vec3 half_axis = random.chance(0.7F) ? Vec3(0) : (triangle.c - triangle.a) * random.unit();
    const Capsule moving{center - half_axis, center + half_axis, radius};
    const Vec3 motion =
        (random.chance(0.5F) ? triangle.b - triangle.a : random.direction() * size) * random.between(0, 5);
    ASSERT_EQ(sweep(moving, motion, tree), sweep(moving, motion, {tree, Placement(), Search::brute_force}));
}

TEST(PlacedMesh, SweepsAsBruteForceDoesAtRestInGrazesAndAtAnyScale) {
    Random random(4);
    for (const Mesh& shape : {hills(8), grid_mesh(std::vector<float>(49), 7, 1), triangle_soup(random, 100)}) {
        for (const auto& [size, offset] : {std::pair(1.0F, 0.0F), {1, 5000}, {1e-12F, 0}, {1e12F, 0}}) {
            Mesh mesh;
            append(mesh, shape, {Vec3(offset), no_rotation, Vec3(size)});
            const MeshTree tree(mesh);
            for (int i = 0; i < 1000 && !HasFailure(); ++i) {
                check_sweep_near_surface(random, tree, size);
            }
        }
    }
}

TEST(PlacedMesh, ARestingSphereCrossesSeamsAndStillMeetsWalls) {
    const MeshTree floor(grid_mesh(std::vector<float>(100), 10, 1));
    EXPECT_FALSE(sweep(Sphere{{0.3, 0.5, 0.6}, 0.5}, {8, 0, 5}, floor));
    EXPECT_FALSE(sweep(Capsule{{0.3, 0.1, 0.6}, {1, 0.1, 1}, 0.1F}, {7, 0, 0}, floor));
    const MeshTree room(box_mesh({Vec3(0), Vec3(9)}));
    EXPECT_EQ(must(sweep(Sphere{{1, 0.5, 4}, 0.5}, {15, 0, 0}, room)).fraction, 0.5);
}

TEST(PointInMesh, IsRightInLineWithEdgesAndCorners) {
    const MeshTree prism(must(load_obj(fixtures / "obj-forms/l_prism.obj")).mesh);
    const Aabb long_arm{Vec3(0), {2, 1, 1}};
    const Aabb short_arm{Vec3(0), {1, 2, 1}};
    int convex_wrong = 0;
    for (int i = 0; i < 7 * 7 * 7; ++i) {
        const Vec3 point = Vec3(i % 7, i / 7 % 7, i / 49) * 0.5F - 0.5F;
        const bool expected = contains(long_arm, point) || contains(short_arm, point);
        EXPECT_EQ(contains(prism, point).inside, expected) << i;
        convex_wrong += contains(prism, point, ContainmentTest::convex).inside != expected ? 1 : 0;
        EXPECT_EQ(contains(MeshTree(box_mesh(long_arm)), point, ContainmentTest::convex).inside,
                  contains(long_arm, point));
    }
    EXPECT_EQ(convex_wrong, 2) << "the middle of each arm";
    EXPECT_EQ(contains(prism, Vec3(9)).decided_by, Containment::Stage::bounding_sphere);

    const MeshTree ball(bumpy_ball(10, 1));
    for (const Vec3 vertex : ball.mesh().vertices) {
        const Vec3 point{-0.013, vertex.y, vertex.z};
        EXPECT_EQ(contains(ball, point).inside, reference::winding_number(ball.mesh(), point) > 0.5);
    }
}

TEST(MeshAgainstMesh, FindsMeetingsAndWholeContainment) {
    const MeshTree ball(bumpy_ball(6, 1));
    std::vector<MeshMeeting> meetings;
    const auto at = [&](float x, float scale) {
        return PlacedMesh(ball, Transform{{x, 0, 0}, no_rotation, Vec3(scale)});
    };
    EXPECT_EQ(overlap(ball, at(9, 1), meetings), MeshOverlap::bounds_apart);
    EXPECT_EQ(overlap(ball, at(0, 0.2F), meetings), MeshOverlap::second_inside_first);
    EXPECT_EQ(overlap(ball, at(0.5, 5), meetings), MeshOverlap::first_inside_second);

    int met = 0;
    for_seeds(60, [&](ShapeMaker& maker) {
        const Transform a = random_placement(maker);
        const Transform b = random_placement(maker);
        std::vector<MeshMeeting> expected;
        EXPECT_EQ(overlap({ball, a}, {ball, b}, meetings),
                  overlap({ball, a, Search::brute_force}, {ball, b, Search::brute_force}, expected));
        EXPECT_EQ(meetings.size(), expected.size());
        if (!meetings.empty()) {
            ++met;
            const Vec3 point = meetings.back().where.a;
            EXPECT_LT(distance_to_mesh(baked(ball.mesh(), a), {point, point}) +
                          distance_to_mesh(baked(ball.mesh(), b), {point, point}),
                      maker.rounding);
        }
    });
    EXPECT_GT(met, 20);
}

} // namespace
} // namespace pg::test
