#include "engine/geometry/ray.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/shape_maker.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

/// Each of these spans -1 to 1 along the z axis.
template <class Solid>
Solid unit_solid() {
    if constexpr (std::is_same_v<Solid, Sphere>) {
        return {Vec3(0), 1};
    } else if constexpr (std::is_same_v<Solid, Aabb>) {
        return {Vec3(-1), Vec3(1)};
    } else if constexpr (std::is_same_v<Solid, OrientedBox>) {
        return {Vec3(0), Vec3(1), Quat(0, 0, 0, 1)};
    } else {
        return {-world_up, world_up, 1};
    }
}

template <class>
class RayAgainst : public testing::Test {};
using Solids = testing::Types<Sphere, Aabb, OrientedBox, Cylinder, Capsule>;
TYPED_TEST_SUITE(RayAgainst, Solids, );

TYPED_TEST(RayAgainst, FollowsTheConventions) {
    const auto solid = unit_solid<TypeParam>();
    EXPECT_FALSE(intersect(Segment{{0, 0, 5}, {0, 0, 1.5}}, solid)) << "stops before";
    EXPECT_EQ(must(intersect(Segment{{0, 0, 5}, {0, 0, 1}}, solid)).distance, 4) << "ends on the surface";
    EXPECT_EQ(must(intersect(Ray{{0, 0, 5}, {0, 0, -7}}, solid)), (RayHit{{}, 4, {0, 0, 1}, {0, 0, 1}}))
        << "passes through";
    EXPECT_EQ(must(intersect(Ray{{0, 0, 0.5}, {0, 0, 3}}, solid)), (RayHit{{}, 0, {0, 0, 0.5}, {0, 0, -1}}))
        << "starts inside";
    EXPECT_EQ(must(intersect(Ray{{0, 0, 1}, {0, 0, 1}}, solid)).distance, 0) << "leaves from the surface";
    EXPECT_FALSE(intersect(Ray{{0, 0, 2}, {0, 0, 1}}, solid)) << "points away";
    EXPECT_TRUE(intersect(Ray{{1, 0, 5}, {0, 0, -1}}, solid)) << "grazes";
    EXPECT_TRUE(is_finite(must(intersect(Ray{Vec3(0), Vec3(0)}, solid)).normal)) << "no length, inside";
    EXPECT_FALSE(intersect(Ray{{0, 0, 2}, Vec3(0)}, solid)) << "no length, outside";
    EXPECT_EQ(must(intersect(Ray{{0, 0, 5}, {0, 0, -1e-30F}}, solid)).distance, 4) << "tiny direction";
}

TYPED_TEST(RayAgainst, MatchesTheReferenceAtEveryScale) {
    int hits = 0;
    for_seeds(3000, [&](ShapeMaker& maker) {
        const auto solid = maker.make<TypeParam>();
        const Vec3 origin = maker.point(3);
        const Ray ray{origin, (maker.point() - origin) * maker.random.between(0.1F, 9),
                      maker.size * maker.random.between(1, 8)};
        const auto distance_at = [&](double t) {
            return reference::distance(solid, DVec3(origin) + glm::normalize(DVec3(ray.direction)) * t);
        };
        const reference::Passage expected = reference::follow(distance_at, ray.max_distance);
        const std::optional<RayHit> hit = intersect(ray, solid);
        Trace trace;
        EXPECT_EQ(intersect(ray, solid, &trace), hit);
        EXPECT_EQ(trace.events_of<GeometryEvent>().back().kind,
                  hit ? GeometryEvent::Kind::accepted : GeometryEvent::Kind::rejected);
        ASSERT_EQ(hit.has_value(), expected.first.has_value());
        if (hit && hit->distance > 0) {
            ++hits;
            EXPECT_NEAR(hit->distance, must(expected.first), maker.rounding);
            const double step = 0.01 * maker.size;
            EXPECT_NEAR(reference::distance(solid, DVec3(hit->point) + DVec3(hit->normal) * step), step,
                        maker.rounding);
        }
    });
    EXPECT_GT(hits, 300);
}

TEST(RayTriangle, MatchesTheReferenceAtEveryScale) {
    int hits = 0;
    for_seeds(5000, [&](ShapeMaker& maker) {
        const auto triangle = maker.make<Triangle>();
        const Vec3 origin = maker.point(3);
        const Ray ray{origin, maker.point(0.5F) - origin};
        const reference::Minimum nearest = reference::minimise(
            [&](double t) {
                return reference::distance(triangle, DVec3(origin) + glm::normalize(DVec3(ray.direction)) * t);
            },
            0, 12 * maker.size);
        const std::optional<RayHit> hit = intersect(ray, triangle);
        ASSERT_EQ(hit.has_value(), nearest.value < 1e-9 * maker.size);
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, nearest.at, maker.rounding);
            EXPECT_LT(glm::dot(hit->normal, ray.direction), 0);
            EXPECT_EQ(intersect(ray, triangle, Sides::front).has_value(),
                      glm::dot(triangle.normal(), ray.direction) < 0);
        }
    });
    EXPECT_GT(hits, 300);
}

TEST(RayTriangle, HasStatedAnswersForDegenerateInput) {
    const Triangle flat{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    EXPECT_FALSE(intersect(Ray{{-1, 0, 0.25}, {1, 0, 0}}, flat));
    EXPECT_FALSE(intersect(Ray{{0.25, 0, 0.25}, Vec3(0)}, flat));
    EXPECT_FALSE(intersect(Ray{{0.5, 1, 0}, -world_up}, Triangle{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}));
    EXPECT_EQ(must(intersect(Ray{{0.25, 0, 0.25}, {0.3, 1, 0.1}}, flat)).distance, 0);
    EXPECT_EQ(must(intersect(Ray{{1, 2, 0}, -world_up}, flat)).distance, 2);
}

TEST(Planes, MeasureSideAndMeet) {
    const Plane floor{{0, 2, 0}, world_up};
    EXPECT_EQ(signed_distance(floor, {9, 5, 9}), 3);
    EXPECT_EQ(side_of(floor, {9, 2, 9}), Side::on);
    EXPECT_EQ(side_of(floor, {9, 1.999, 9}), Side::behind);
    EXPECT_FALSE(intersect(floor, Plane{Vec3(0), -world_up}));
    EXPECT_EQ(must(intersect(Ray{Vec3(0), {0, 4, 0}}, floor)), (RayHit{{}, 2, {0, 2, 0}, -world_up}));
    EXPECT_EQ(must(intersect(Ray{{0, 2, 0}, world_right}, floor)).distance, 0);
    EXPECT_FALSE(intersect(Ray{Vec3(0), world_right}, floor));
    EXPECT_FALSE(intersect(Segment{Vec3(0), world_up}, floor));

    for_seeds(1000, [](ShapeMaker& maker) {
        const Plane a{maker.point(), maker.random.direction()};
        const Plane b{maker.point(), maker.random.direction()};
        const Line line = must(intersect(a, b));
        for (const Plane& plane : {a, b}) {
            const double far_rounding = maker.rounding * (1 + glm::distance(line.point, a.point) / maker.size);
            EXPECT_NEAR(glm::dot(DVec3(line.point) - DVec3(plane.point), DVec3(plane.normal)), 0, far_rounding);
            EXPECT_NEAR(glm::dot(line.direction, plane.normal), 0, 1e-6);
            if (const auto hit = intersect(Ray{maker.point(), maker.random.direction(), 9 * maker.size}, plane)) {
                EXPECT_NEAR(glm::dot(DVec3(hit->point) - DVec3(plane.point), DVec3(plane.normal)), 0, maker.rounding);
            }
        }
    });
}

TEST(Trace, IsBoundedAndSaysSo) {
    Trace trace(2);
    EXPECT_TRUE(intersect(Ray{Vec3(3), Vec3(-1)}, Aabb{Vec3(0), Vec3(1)}, &trace));
    EXPECT_EQ(trace.events().size(), 2);
    EXPECT_TRUE(trace.was_cut());
}

} // namespace
} // namespace pg::test
