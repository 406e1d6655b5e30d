#include "engine/collision/slide.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/shape_maker.hpp"

// The cone stands for every shape that has only a support function.

namespace pg::test {
namespace {

/// Signed. In the half-plane through the axis and the point, a cone is a right triangle.
double distance_to_cone(const Cone& cone, const DVec3& point) {
    const DVec3 local = (point - DVec3(cone.transform.position)) * rotation_matrix(cone.transform.rotation);
    const DVec3 flat(std::hypot(local.x, local.z), local.y + cone.height / 2.0, 0);
    const Vec3 rim(cone.radius, 0, 0);
    const double to_surface = std::min(reference::distance_to_segment(Vec3(0), rim, flat),
                                       reference::distance_to_segment(rim, Vec3(0, cone.height, 0), flat));
    return flat.y > 0 && flat.x / cone.radius + flat.y / cone.height < 1 ? -to_surface : to_surface;
}

TEST(Cone, PointsMatchTheReferenceAtEveryScale) {
    int inside = 0;
    for_seeds(2000, [&](ShapeMaker& maker) {
        const auto cone = maker.make<Cone>();
        const Vec3 point = cone.transform.position + maker.random.within(cone.radius);
        const double expected = distance_to_cone(cone, point);
        const ClosestPoint closest = closest_point(cone, point);
        EXPECT_NEAR(closest.distance, std::abs(expected), maker.rounding);
        EXPECT_NEAR(distance_to_cone(cone, closest.point), 0, maker.rounding);
        EXPECT_EQ(closest.inside, expected < 0);
        EXPECT_EQ(contains(cone, point), expected < 0);
        inside += expected < 0 ? 1 : 0;
    });
    EXPECT_GT(inside, 200);
}

TEST(Cone, RaysAndSweepsMatchTheReferenceAloneAndInAScene) {
    int hits = 0;
    for_seeds(1500, [&](ShapeMaker& maker) {
        const auto cone = maker.make<Cone>();
        Scene scene;
        scene.add({Cone{cone.radius, cone.height}, cone.transform});
        const Vec3 start = cone.transform.position + maker.random.direction() * 3.0F * maker.size;
        const Vec3 motion = (cone.transform.position + maker.random.within(cone.radius) - start) * 1.5F;
        const auto first_within = [&](double radius) {
            return reference::follow(
                       [&](double t) { return distance_to_cone(cone, DVec3(start) + DVec3(motion) * t) - radius; }, 1)
                .first;
        };
        const double length = glm::length(DVec3(motion));

        const Ray ray{start, motion, static_cast<float>(length)};
        const std::optional<RayHit> hit = intersect(ray, cone);
        EXPECT_EQ(scene.raycast(ray), hit);
        EXPECT_NEAR(hit ? hit->distance : 2 * length, first_within(0).value_or(2) * length, maker.rounding);
        hits += hit ? 1 : 0;

        const Sphere ball{start, maker.radius()};
        EXPECT_NEAR(scene.sweep(ball, motion).value_or(SweepHit{.fraction = 2}).fraction * length,
                    first_within(ball.radius).value_or(2) * length, maker.rounding);
    });
    EXPECT_GT(hits, 500);
}

TEST(Cone, FollowsTheConventionsForRays) {
    const Cone cone{1, 2};
    EXPECT_EQ(must(intersect(Ray{Vec3(0), {0, 0, 3}}, cone)), (RayHit{{}, 0, Vec3(0), {0, 0, -1}})) << "starts inside";
    EXPECT_FLOAT_EQ(must(intersect(Ray{{0.5, -5, 0}, world_up, 4}, cone)).distance, 4) << "ends on the base";
    EXPECT_FALSE(intersect(Ray{{0.5, -5, 0}, world_up, 3.999F}, cone)) << "stops before";
    EXPECT_FALSE(intersect(Ray{{0, -5, 0}, -world_up}, cone)) << "points away";
    EXPECT_FALSE(intersect(Ray{{0, -5, 0}, Vec3(0)}, cone)) << "no length, outside";
    EXPECT_TRUE(near(must(intersect(Ray{{5, 0, 0}, -world_right}, cone)).normal, glm::normalize(Vec3(2, 1, 0))));
}

TEST(Cone, NamesItsFeatures) {
    const auto kind_from = [](Vec3 point) { return closest_point(Cone{1, 2}, point).feature.kind; };
    EXPECT_EQ(kind_from({0.1, 5, 0}), Feature::Kind::corner);
    EXPECT_EQ(kind_from({3, -3, 1}), Feature::Kind::edge);
    EXPECT_EQ(kind_from({0.2, -3, 0.3}), Feature::Kind::face);
    EXPECT_EQ(kind_from({1, 0.3, 0.7}), Feature::Kind::face);
}

TEST(Cone, SlidesOnItsBaseAndStretchesWithItsBody) {
    Scene scene;
    scene.add({Aabb{{-9, -1, -9}, {9, 0, 9}}});
    const BodyId tall = scene.add({Cone{1, 2}, {{0, 3, 5}, no_rotation, {1, 3, 1}}});
    EXPECT_TRUE(near(bounds(must(world_shape(scene.body(tall)))).max, {1, 6, 6}));
    std::vector<Contact> contacts;
    EXPECT_TRUE(near(slide(scene, Cone{1, 2, {{-4, 2, 0}}}, {8, -3, 0}, contacts), {4, 1, 0}, 1e-3));
}

TEST(Cone, ATracedRayEndsWithItsOutcome) {
    for (const auto& [x, outcome] : {std::pair(0.0F, GeometryStep::ray_hit), {1.5F, GeometryStep::ray_missed}}) {
        Trace trace;
        std::ignore = intersect(Ray{{x, 5, 0}, -world_up}, Cone{1, 2}, &trace);
        EXPECT_EQ(std::get<GeometryEvent>(trace.events().back()).step, outcome);
    }
}

TEST(Solids, AllFollowTheSameRulesForARayThatStartsInside) {
    const Aabb box{Vec3(-1), Vec3(1)};
    const PlacedHull hull{must(ConvexHull::around(box_mesh(box).vertices))};
    for (const ConvexShape& shape : std::to_array<ConvexShape>({Sphere{Vec3(0), 1}, box, hull, Cone{1, 2}})) {
        Scene scene;
        scene.add({shape});
        const Ray no_direction{Vec3(0), Vec3(0)};
        EXPECT_EQ(must(intersect(no_direction, shape)).distance, 0) << shape.index();
        EXPECT_EQ(must(scene.raycast(no_direction)).distance, 0) << shape.index();
        EXPECT_FALSE(intersect(Ray{Vec3(0), world_up, -1}, shape)) << shape.index();
    }
}

} // namespace
} // namespace pg::test
