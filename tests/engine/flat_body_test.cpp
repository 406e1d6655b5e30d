#include "engine/collision/scene.hpp"
#include "tests/support/course.hpp"
#include "tests/support/meshes.hpp"

namespace pg::test {
namespace {

/// A shape of each kind that is within the cube from -1 to 1, and holds the ball of radius 0.4 about the origin.
Shape any_solid(Random& random) {
    const Aabb cube{Vec3(-1), Vec3(1)};
    const ConvexHull hull = must(ConvexHull::around(box_mesh(cube).vertices));
    const Vec3 half_axis = random.direction() * 0.5F;
    const std::array<Shape, 10> shapes{cube,
                                       share(box_mesh(cube)),
                                       share(hull),
                                       Cylinder{-world_up, world_up, 1},
                                       Cone{1, 2, {world_up * 0.3F, no_rotation, {1, 0.7, 1}}},
                                       Sphere{Vec3(0), 1},
                                       Capsule{-half_axis, half_axis, 0.5F},
                                       OrientedBox{Vec3(0), Vec3(0.5F), random.rotation()},
                                       PlacedHull{hull, {Vec3(0), random.rotation(), Vec3(0.5F)}},
                                       share(bumpy_ball(6, 1))};
    return shapes.at(random.below(shapes.size()));
}

/// 0 on one, two or three axes.
Vec3 any_flat_scale(Random& random) {
    Vec3 scale;
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = random.chance(0.3F) ? 0 : random.between(0.5F, 3) * (random.chance(0.2F) ? -1.0F : 1.0F);
    }
    scale[static_cast<int>(random.below(3))] = 0;
    return scale;
}

TEST(FlatBody, IsItsShadowToEveryQuery) {
    for_seeds(600, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const Transform place{random.within(random.chance(0.5F) ? 5 : 200),
                              random.chance(0.3F) ? no_rotation : random.rotation(), any_flat_scale(random)};
        Scene scene;
        scene.add({any_solid(random), place});
        const Filter filter{.search = random.chance(0.2F) ? Search::brute_force : Search::accelerated};
        const int flat_axis = largest_axis(-magnitudes(place.scale));
        const Vec3 normal = place.rotation * glm::mat3(random.chance(0.5F) ? 1 : -1)[flat_axis];
        const Vec3 on_it = place.to_world(random.within(0.15F));
        const Vec3 above = on_it + normal * 2.0F;

        EXPECT_TRUE(near(must(scene.closest_point(above, infinity, filter)).point, on_it, 1e-3));
        EXPECT_NEAR(must(scene.closest_points(Sphere{above, 0.5F}, infinity, filter)).distance, 1.5, 1e-3);
        EXPECT_NEAR(must(scene.penetration(Sphere{above, 2.5F}, filter)).depth, 0.5, 1e-3);
        EXPECT_FALSE(scene.contains(on_it + normal * 0.01F, filter));
        for (const ConvexShape& moving :
             {ConvexShape(Sphere{above, 0.5F}), ConvexShape(OrientedBox{above, Vec3(0.5F), place.rotation})}) {
            const SweepHit hit = must(scene.sweep(moving, normal * -3.0F, filter));
            EXPECT_NEAR(hit.fraction, 0.5, 1e-3);
            EXPECT_TRUE(near(hit.normal, normal, 1e-3));
        }

        const Vec3 from = above + random.within(1);
        const Vec3 beside = on_it + place.rotation * glm::mat3(9)[(flat_axis + 1) % 3];
        EXPECT_FALSE(scene.raycast({from, beside - from}, filter));
        if (place.scale[(flat_axis + 1) % 3] * place.scale[(flat_axis + 2) % 3] != 0) {
            const RayHit hit = must(scene.raycast({from, on_it - from}, filter));
            EXPECT_TRUE(near(hit.point, on_it, 1e-3) && near(hit.normal, normal, 1e-3));
            EXPECT_NEAR(hit.distance, glm::distance(from, on_it), 1e-3);
        } else if (const std::optional<RayHit> hit = scene.raycast({from, on_it - from}, filter)) {
            EXPECT_TRUE(near(hit->point, on_it, 1e-3) && is_finite(hit->normal));
        }
    });
}

TEST(FlatBody, ABallIsADiscOfItsFullRadius) {
    Scene scene;
    scene.add({Sphere{Vec3(0), 2}, {.scale = {1, 0, 1}}});
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Vec3 outwards = unit_or(horizontal(random.direction()), world_right);
        EXPECT_NEAR(must(scene.closest_point(outwards * 5.0F)).distance, 3, 2 * tolerance::flatness + 1e-5);
    }
}

TEST(FlatBody, ACharacterStandsOnItAndRidesItAsItPopsInAndOut) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const Aabb cube{Vec3(-1), Vec3(1)};
        const std::array<Shape, 4> shapes{cube, share(box_mesh(cube)), Cylinder{-world_up, world_up, 1},
                                          share(must(ConvexHull::around(box_mesh(cube).vertices)))};
        const Vec3 flat(random.chance(0.5F) ? 1 : 0, 0, random.chance(0.5F) ? 1 : 0);
        Transform place = Course::near_or_far(random);
        place.scale = flat;
        Scene scene;
        scene.add({shapes.at(random.below(shapes.size())), place});
        Character rider(place.to_world(random.within(0.5F)));
        const Vec3 start = rider.feet();
        const float frames = std::round(random.between(1, 40));
        const float easing = random.between(1, 6);
        for (float frame = -3; frame < 2 * frames + 3; ++frame) {
            const float grown = std::pow(std::max(1 - std::abs(frame / frames - 1), 0.0F), easing);
            place.scale = interpolate(flat, Vec3(1), grown);
            scene.set_transform(0, place);
            rider.update(scene, {}, 1.0F / 60);
            ASSERT_TRUE(near(rider.feet(), start + world_up * grown, 0.02)) << frame << " of " << frames;
            ASSERT_EQ(rider.ground_state(), GroundState::on_ground);
        }
    });
}

TEST(FlatBody, ARiderFallsFromAPlatformThatIsNoLongerFinite) {
    Course course;
    Transform place{world_up * 2.0F};
    const BodyId platform = course.add({{-1, -1, -1}, {1, 0, 1}}, place);
    Character rider(place.position);
    for (int step = 0; step < 60; ++step) {
        rider.update(course.scene, {.jump = step == 2 ? 1.0F : 0.0F}, 1.0F / 30);
        place.position.x = step < 50 ? std::numeric_limits<float>::quiet_NaN() : 9;
        course.scene.set_transform(platform, place);
    }
    EXPECT_TRUE(near(rider.feet(), Vec3(0)));
}

} // namespace
} // namespace pg::test
