#include "engine/collision/slide.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/perception/touch.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

Body random_body(Random& random, const SharedMesh& mesh) {
    const std::array<Shape, 6> shapes{Triangle{random.within(2), random.within(2), random.within(2)},
                                      Sphere{random.within(1), 1},
                                      Aabb{Vec3(-1), Vec3(0.5)},
                                      Cylinder{Vec3(0), Vec3(1), 0.5},
                                      Capsule{Vec3(0), Vec3(1), 0.5},
                                      mesh};
    return {shapes[random.below(shapes.size())],
            {random.within(12), random.rotation(), random.in({Vec3(0.5), Vec3(2)})},
            1U << random.below(3)};
}

void check_scene_queries(const Scene& scene, Random& random) {
    const Filter fast{1 + random.below(7)};
    const Filter slow{fast.layers, Search::brute_force};
    const Ray ray{random.within(14), random.direction(), 30};
    Trace trace;
    const std::optional<RayHit> hit = scene.raycast(ray, fast);
    ASSERT_EQ(hit, scene.raycast(ray, slow));
    ASSERT_EQ(hit, scene.raycast(ray, fast, Sides::both, &trace));
    ASSERT_EQ(scene.raycast_any(ray, fast), hit.has_value());
    ASSERT_TRUE(!hit || (scene.body(hit->body).layers & fast.layers) != 0);
    std::vector<RayHit> all;
    scene.raycast_all(ray, all, fast);
    ASSERT_EQ(all.empty() ? std::nullopt : std::optional(all.front()), hit);

    const Sphere sphere{ray.origin, 0.7F};
    ASSERT_EQ(scene.sweep(sphere, ray.direction * 9.0F, fast), scene.sweep(sphere, ray.direction * 9.0F, slow, &trace));
    ASSERT_EQ(scene.closest_point(ray.origin, 5, fast), scene.closest_point(ray.origin, 5, slow, &trace));
    ASSERT_EQ(scene.contains(ray.origin, fast), scene.contains(ray.origin, slow, &trace));
    std::vector<Part> touched;
    std::vector<Part> expected;
    scene.touched_parts(sphere, touched, fast);
    scene.touched_parts(sphere, expected, slow);
    ASSERT_EQ(touched, expected);
}

TEST(Scene, EqualsBruteForceWhileBodiesComeMoveAndGo) {
    Random random(4);
    const SharedMesh mesh = share(bumpy_ball(4, 1));
    Scene scene;
    for (int round = 0; round < 2500 && !HasFailure(); ++round) {
        const BodyId id = random.below(250);
        if (!scene.has(id)) {
            scene.add(random_body(random, mesh));
        } else if (random.chance(0.3F)) {
            scene.remove(id);
        } else {
            scene.set_transform(id, random_body(random, mesh).transform);
        }
        check_scene_queries(scene, random);
    }
}

TEST(Scene, TheLargestSphereThatAFloatHoldsTouchesEverything) {
    Random random(1);
    const SharedMesh mesh = share(box_mesh({Vec3(-1), Vec3(1)}));
    Scene scene;
    std::size_t all_parts = 0;
    for (int i = 0; i < 21; ++i) { // Not a multiple of eight, so that nodes have unused lanes.
        const Body body = random_body(random, mesh);
        all_parts += std::holds_alternative<SharedMesh>(body.shape) ? 12 : 1;
        scene.add(body);
    }
    const Sphere largest{{1, 2, 3}, std::numeric_limits<float>::max()};
    std::vector<Part> parts;
    scene.touched_parts(largest, parts);
    EXPECT_EQ(parts.size(), all_parts);
    std::vector<Contact> contacts;
    scene.overlap(largest, contacts);
    EXPECT_EQ(contacts.size(), 21);
    EXPECT_EQ(must(scene.closest_points(largest)).distance, 0);
    EXPECT_EQ(must(scene.sweep(largest, {1, 0, 0})).fraction, 0);
}

TEST(Scene, ABodyThatChangesShapeKeepsItsHandleAndAnswersAsANewOne) {
    Random random(5);
    const SharedMesh mesh = share(box_mesh({Vec3(-1), Vec3(1)}));
    Scene scene;
    const BodyHandle handle = scene.handle(scene.add({.shape = mesh, .sections = {{.layers = 0}}}));
    for (int change = 0; change < 100; ++change) {
        const Body body = random_body(random, mesh);
        scene.set_transform(handle.id, body.transform);
        scene.set_shape(handle.id, body.shape);
        Scene fresh;
        fresh.add({body.shape, body.transform});
        const Ray ray = ray_along({random.within(50), fresh.bounds(0).center()});
        ASSERT_EQ(scene.raycast(ray), fresh.raycast(ray));
        ASSERT_EQ(scene.bounds(must(scene.find(handle))), fresh.bounds(0));
    }
}

TEST(Scene, AddsInBulkAsOneByOne) {
    Random random(23);
    const SharedMesh mesh = share(bumpy_ball(4, 1));
    Scene bulk;
    Scene single;
    for (const std::size_t count : {0U, 40U, 5U, 200U}) {
        std::vector<Body> bodies(count);
        std::ranges::generate(bodies, [&] { return random_body(random, mesh); });
        std::vector<BodyId> ids(count);
        std::ranges::transform(bodies, ids.begin(), [&](const Body& body) { return single.add(body); });
        EXPECT_EQ(bulk.add_all(bodies), ids);
        if (bulk.has(7)) {
            bulk.remove(7);
            single.remove(7);
        }
        for (int i = 0; i < 50; ++i) {
            const Ray ray{random.within(14), random.direction()};
            ASSERT_EQ(bulk.raycast(ray), single.raycast(ray));
            check_scene_queries(bulk, random);
        }
    }
}

TEST(Scene, EqualsBruteForceWhileBodiesCreepAndGoInBulk) {
    Random random(45);
    const SharedMesh mesh = share(bumpy_ball(4, 1));
    std::vector<Body> bodies(120);
    std::ranges::generate(bodies, [&] { return random_body(random, mesh); });
    Scene scene;
    const std::vector<BodyId> ids = scene.add_all(bodies);
    for (int frame = 0; frame < 300 && !HasFailure(); ++frame) {
        for (const BodyId id : ids) {
            Transform& place = bodies[id].transform;
            place.position += place.rotation * Vec3(frame % 100 < 50 ? 0.06F : -0.06F);
            if (scene.has(id)) {
                scene.set_transform(id, place);
            }
        }
        if (frame == 200 || frame == 250) {
            scene.remove_all(frame == 200 ? std::span(ids).first(5) : std::span(ids).subspan(5, 55));
        }
        check_scene_queries(scene, random);
    }
    EXPECT_EQ(std::ranges::count_if(ids, [&](BodyId id) { return scene.has(id); }), 60);
}

TEST(Scene, AMovedBodyHasThePaddedBoundsOfItsPlacedShape) {
    Random random(45);
    const auto check = [&](const auto& shape) {
        Scene scene;
        const BodyId id = scene.add({shape});
        for (int move = 0; move < 50; ++move) {
            const Transform place{random.within(100), random.rotation(), move % 2 == 0 ? Vec3(1) : random.within(3)};
            scene.set_transform(id, place);
            ASSERT_EQ(scene.bounds(id), padded(bounds(transformed(shape, place))));
        }
    };
    check(Sphere{{1, 0, 2}, 0.5F});
    check(Aabb{{-1, 0, 2}, {1, 3, 4}});
    check(Capsule{{0, 1, 0}, {1, 2, 3}, 0.3F});
    check(Cylinder{{0, 1, 0}, {1, 2, 3}, 0.3F});
}

TEST(Scene, AHandleIsNeverMistakenForALaterBody) {
    Scene scene;
    const BodyId id = scene.add({.shape = Sphere{}, .name = "Door", .user_data = 77});
    const BodyHandle door = scene.handle(id);
    EXPECT_EQ(scene.find(door), id);
    EXPECT_EQ(scene.find("Door"), id);
    EXPECT_EQ(scene.user_data(id), 77);
    EXPECT_FALSE(scene.find(BodyHandle{}));

    scene.remove(id);
    EXPECT_FALSE(scene.find(door));
    ASSERT_EQ(scene.add({Sphere{}}), id);
    EXPECT_FALSE(scene.find(door));
    EXPECT_FALSE(scene.find("Door"));
    EXPECT_EQ(scene.user_data(id), 0);
    EXPECT_EQ(scene.find(scene.handle(id)), id);
}

TEST(Scene, PlacesShapesByRotationAndScale) {
    Scene scene;
    const Transform stretched{{10, 0, 0}, glm::angleAxis(pi / 2, world_up), {1, 1, 3}};
    scene.add({Aabb{Vec3(-1), Vec3(1)}, stretched, 1});
    scene.add({share(box_mesh({Vec3(-1), Vec3(1)})), stretched, 2});
    scene.add({Sphere{{0, 0, -1}, 1}, {stretched.position, stretched.rotation, Vec3(2)}, 4});
    const Ray ray{Vec3(0), {5, 0, 0}};
    EXPECT_NEAR(must(scene.raycast(ray, {1})).distance, 7, 1e-5);
    EXPECT_NEAR(must(scene.raycast(ray, {2})).distance, 7, 1e-5);
    EXPECT_TRUE(near(must(scene.raycast(ray, {2})).normal, -world_right));
    EXPECT_NEAR(must(scene.raycast(ray, {4})).distance, 6, 1e-5);
    EXPECT_FALSE(scene.raycast(ray, {8}));
}

Scene scene_of(std::initializer_list<Shape> shapes) {
    Scene scene;
    for (const Shape& shape : shapes) {
        scene.add({shape});
    }
    return scene;
}

Vec3 slid(const Scene& scene, const auto& shape, Vec3 motion) {
    std::vector<Contact> contacts;
    const Vec3 end = slide(scene, shape, motion, contacts);
    Trace trace;
    EXPECT_EQ(slide(scene, shape, motion, contacts, {}, &trace), end);
    return end;
}

TEST(Filter, LeavesOutIgnoredAndRefusedBodiesAsIfTheyWereRemoved) {
    Random random(26);
    const SharedMesh mesh = share(bumpy_ball(4, 1));
    Scene scene;
    for (std::uint64_t i = 0; i < 200; ++i) {
        scene.set_user_data(scene.add(random_body(random, mesh)), i % 3);
    }
    std::vector<BodyId> ignored(40);
    std::ranges::generate(ignored, [&] { return random.below(200); });
    const Filter filter{.ignore = ignored, .accepts = [&](BodyId id) { return scene.user_data(id) != 0; }};
    Scene thinned = scene;
    for (BodyId id = 0; id < 200; ++id) {
        if (id % 3 == 0 || std::ranges::count(ignored, id) > 0) {
            thinned.remove(id);
        }
    }
    std::vector<Contact> contacts;
    for (int i = 0; i < 300; ++i) {
        const Sphere sphere{random.within(12), 0.5};
        const Vec3 motion = random.within(9);
        ASSERT_EQ(scene.raycast({sphere.center, motion}, filter), thinned.raycast({sphere.center, motion}));
        ASSERT_EQ(scene.sweep(sphere, motion, filter), thinned.sweep(sphere, motion));
        ASSERT_EQ(scene.closest_point(sphere.center, 9, filter), thinned.closest_point(sphere.center, 9));
        ASSERT_EQ(scene.contains(sphere.center, filter), thinned.contains(sphere.center));
        ASSERT_EQ(slide(scene, sphere, motion, contacts, filter), slide(thinned, sphere, motion, contacts));
    }
}

TEST(Filter, KeepsAWalkerFromPushingItselfAway) {
    Scene scene = scene_of({Aabb{{-9, -1, -9}, {9, 0, 9}}});
    const Walker walker;
    const std::array itself{scene.add({walker.capsule().capsule()})};
    std::vector<Contact> contacts;
    EXPECT_TRUE(near(walk(scene, walker, {0.1, 0, 0}, 0, contacts, {.ignore = itself}), {0.1, 0, 0}));
    EXPECT_FALSE(near(walk(scene, walker, {0.1, 0, 0}, 0, contacts), {0.1, 0, 0}, 0.1));
}

TEST(Slide, RunsAlongWallsAndFollowsCreases) {
    const Scene room = scene_of({share(box_mesh({Vec3(0), Vec3(20)}))});
    EXPECT_EQ(slid(room, Sphere{Vec3(5), 0.5}, {1, 2, 3}), Vec3(6, 7, 8));
    EXPECT_TRUE(near(slid(room, Sphere{Vec3(5), 0.5}, {-9, 0, 4}), {0.5, 5, 9}, 0.001));
    EXPECT_TRUE(near(slid(room, Sphere{Vec3(5), 0.5}, {-9, -20, 4}), {0.5, 0.5, 9}, 0.001));
    EXPECT_TRUE(near(slid(room, CenteredCapsule{Vec3(5), world_up, 0.5}, {-9, -20, -1e6}), {0.5, 1.5, 0.5}, 0.001));
    std::vector<Contact> contacts;
    std::ignore = slide(room, Sphere{Vec3(5), 0.5}, {-9, -20, 4}, contacts);
    ASSERT_EQ(contacts.size(), 2);
    EXPECT_EQ(contacts[0].normal, world_up);
    EXPECT_EQ(contacts[1].normal, world_right);
}

TEST(Slide, DoesNotBumpOnSeams) {
    const Scene tiles = scene_of({share(grid_mesh(std::vector<float>(900), 30, 0.7F))});
    const Scene boxes = scene_of(
        {Aabb{{0, -1, 0}, {5, 0, 20}}, Aabb{{5, -1, 0}, {9, 0, 20}}, share(box_mesh({{9, -1, 0}, {20, 0, 20}}))});
    for (const Scene* floor : {&tiles, &boxes}) {
        Vec3 center{1, 0.5, 1};
        for (int step = 0; step < 400; ++step) {
            const Vec3 next = slid(*floor, Sphere{center, 0.5}, {0.041, step % 2 == 0 ? -0.05 : 0, 0.023});
            ASSERT_TRUE(near(next, {center.x + 0.041F, 0.5005, center.z + 0.023F}, 2e-6)) << step;
            center = next;
        }
    }
}

TEST(Slide, ComesToRestInSharpCornersWithoutJitter) {
    for (const float degrees : {90.0F, 30.0F, 5.0F, 1.0F}) {
        const float spread = 200 * std::tan(glm::radians(degrees / 2));
        const Scene wedge =
            scene_of({Triangle{{0, -50, 0}, {0, 50, 0}, {200, 0, spread}},
                      Triangle{{0, -50, 0}, {0, 50, 0}, {200, 0, -spread}}, Aabb{{0, -2, -200}, {200, -0.5, 200}}});
        const Vec3 rest = slid(wedge, Sphere{{100, 0.2, 0.1}, 0.5}, {-150, -9, 0.3});
        EXPECT_NEAR(rest.x * std::sin(glm::radians(degrees / 2)), 0.5005, 1e-5) << degrees;
        Vec3 center = rest;
        for (int step = 0; step < 50; ++step) {
            center = slid(wedge, Sphere{center, 0.5}, {-0.3, -0.1, step % 2 == 0 ? 0.2 : -0.2});
            ASSERT_TRUE(near(center, rest, 1e-4)) << degrees;
        }
    }
}

TEST(Slide, FreesAShapeThatStartsEmbedded) {
    const Scene tiles = scene_of({share(grid_mesh(std::vector<float>(900), 30, 0.2F))});
    EXPECT_TRUE(near(slid(tiles, Sphere{{3.03, 0.05, 3.07}, 0.5}, Vec3(0)), {3.03, 0.5, 3.07}, 0.001));
    EXPECT_TRUE(near(slid(tiles, Sphere{{3.03, 0, 3.07}, 0.5}, {1, 0, 0}), {4.03, 0.5, 3.07}, 0.001));
    EXPECT_TRUE(
        near(slid(tiles, CenteredCapsule{{3.03, 0.7, 3.07}, world_up, 0.5}, Vec3(0)), {3.03, 1.5, 3.07}, 0.001));
    EXPECT_TRUE(
        near(slid(scene_of({Aabb{Vec3(0), Vec3(20)}}), Sphere{{9, 9, 17}, 0.1F}, Vec3(0)), {9, 9, 20.1}, 0.001));
    EXPECT_TRUE(near(slid(scene_of({share(box_mesh({Vec3(0), Vec3(9)}))}), Sphere{Vec3(0.1F), 0.5}, Vec3(0)), Vec3(0.5),
                     0.001));
    EXPECT_TRUE(near(slid(scene_of({share(box_mesh({Vec3(0), {9, 9, 0.1}}))}), Sphere{{4, 3, 0.07}, 0.5}, Vec3(0)),
                     {4, 3, 0.6}, 0.001));
}

TEST(Slide, MovesAlongAPassageWithNoRoomForTheSkin) {
    const Scene passage = scene_of({share(box_mesh({Vec3(0), {20, 5, 1}}))});
    EXPECT_TRUE(near(slid(passage, Sphere{{2, 2, 0.5}, 0.5}, {9, 0, 3}), {11, 2, 0.5}));
}

/// A closed room with boxes, balls and blades in it, as one mesh.
Mesh cluttered_room(const Aabb& room) {
    Random random(5);
    Mesh mesh = box_mesh(room);
    for (int i = 0; i < 24; ++i) {
        const Mesh blade{{random.within(2), random.within(2), random.within(2)}, {{0, 1, 2}}};
        const Mesh part = std::array{box_mesh({Vec3(-1), Vec3(1)}), bumpy_ball(3, 1), blade}[i % 3];
        append(mesh, part, {random.in(room), random.rotation(), random.in({Vec3(0.2F), Vec3(1.5)})});
    }
    return mesh;
}

void wander(Vec3 corner, Vec3 half_axis, int slides) {
    const Aabb room{corner, corner + Vec3(12, 5, 12)};
    const Mesh mesh = cluttered_room(room);
    const Scene scene = scene_of({share(mesh)});
    const auto is_clear = [&](const CenteredCapsule& shape) {
        for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
            const Triangle triangle = mesh.triangle(id);
            const Aabb near_triangle{glm::min(glm::min(triangle.a, triangle.b), triangle.c),
                                     glm::max(glm::max(triangle.a, triangle.b), triangle.c)};
            if (contains(near_triangle.expanded(1.2F), shape.center) &&
                reference::clearance(triangle, {-half_axis, half_axis, shape.radius}, shape.center) < 0) {
                return false;
            }
        }
        return true;
    };
    Random random(6);
    CenteredCapsule shape{corner, half_axis, 0.4F};
    std::vector<Contact> contacts;
    int moved = 0;
    for (int i = 0; i < slides; ++i) {
        for (bool placed = i % 100 != 0; !placed; placed = is_clear(shape)) {
            shape.center = random.in(room);
        }
        const Vec3 start = shape.center;
        const Vec3 direction = random.direction();
        shape.center = slide(scene, shape, direction * std::pow(10.0F, random.between(-2, 4)), contacts);
        ASSERT_TRUE(contains(room, shape.center)) << i;
        ASSERT_TRUE(is_clear(shape)) << i;
        moved += glm::distance(start, shape.center) > 0.002F ? 1 : 0;
    }
    EXPECT_GT(moved, slides * 8 / 10);
}

TEST(Slide, SphereNeverLeavesAClosedRoomOrEndsEmbedded) { wander(Vec3(-3), Vec3(0), 100'000); }
TEST(Slide, SphereNeverLeavesAClosedRoomFiveKilometresOut) { wander({5000, 5000, -5000}, Vec3(0), 100'000); }
TEST(Slide, CapsuleNeverLeavesAClosedRoom) { wander({5000, 0, 0}, {0.1, 0.5, 0}, 10'000); }

} // namespace
} // namespace pg::test
