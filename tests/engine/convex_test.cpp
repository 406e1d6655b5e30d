#include "engine/convex/queries.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/convex_reference.hpp"
#include "tests/support/shape_maker.hpp"

namespace pg::test {
namespace {

double signed_distance_of(const ConvexShape& shape, const ConvexShape& obstacle) {
    const std::optional<Contact> contact = penetration(shape, obstacle);
    return contact ? -contact->depth : closest_points(shape, obstacle).distance;
}

/// No direction may beat the answer, and the answer's own direction and points must bear it out.
void check_pair(const ConvexShape& shape, const ConvexShape& obstacle, double allowed) {
    const PlainShape first = plain_shape(shape);
    const PlainShape second = plain_shape(obstacle);
    const auto is_on = [&](const PlainShape& solid, const DVec3& point) {
        return widest_gap({{point}}, solid) <= allowed;
    };
    const double reference = widest_gap(first, second);
    if (const std::optional<Contact> contact = penetration(shape, obstacle)) {
        const DVec3 normal = glm::normalize(DVec3(contact->normal));
        EXPECT_GE(-contact->depth, reference - allowed);
        EXPECT_NEAR(gap_along(first, second, normal), -contact->depth,
                    allowed + 1e-7 * max_abs(bounds(obstacle).size()));
        EXPECT_TRUE(is_on(second, contact->point));
        EXPECT_LE(widest_gap({{DVec3(contact->point) - normal * double{contact->depth}}}, first), 100 * allowed);
        EXPECT_LE(closest_points(shape, obstacle).distance, contact->depth > 0 ? 0 : allowed);
    } else {
        const ClosestPoints closest = closest_points(shape, obstacle);
        EXPECT_GE(closest.distance, reference - allowed);
        EXPECT_NEAR(glm::distance(closest.from, closest.point), closest.distance, allowed);
        EXPECT_TRUE(is_on(first, closest.from) && is_on(second, closest.point));
    }
}

/// The distance is convex along the motion, so a touch that is approached is the first, and a miss has one least gap.
void check_cast(const ConvexShape& shape, Vec3 motion, const ConvexShape& obstacle, double allowed,
                const std::optional<SweepHit>& hit) {
    const PlainShape second = plain_shape(obstacle);
    const PlainShape first = plain_shape(shape);
    const double start = signed_distance_of(shape, obstacle);
    if (hit) {
        const PlainShape there = first.moved(DVec3(motion) * double{hit->fraction});
        EXPECT_NEAR(gap_along(there, second, glm::normalize(DVec3(hit->normal))), std::min(start, 0.0),
                    allowed + 1e-7 * max_abs(bounds(obstacle).size()));
        EXPECT_LE(widest_gap(there, second), allowed);
        EXPECT_LE(glm::dot(hit->normal, motion), 1e-3 * glm::length(motion));
    } else {
        for (int tenth = 1; tenth <= 10; ++tenth) {
            EXPECT_GE(signed_distance_of(
                          centered_at(shape, center_of(shape) + motion * (0.1F * static_cast<float>(tenth))), obstacle),
                      std::min(start, 0.0) - allowed);
        }
    }
}

void check_cast(const ConvexShape& shape, Vec3 motion, const ConvexShape& obstacle, double allowed) {
    check_cast(shape, motion, obstacle, allowed, gjk_sweep(shape, motion, obstacle));
}

/// `sweep` must agree with the reference, give the contact of the general method, and be the same with a trace.
void check_short_cut(const ConvexShape& shape, Vec3 motion, const ConvexShape& obstacle, double allowed) {
    const std::optional<SweepHit> hit = sweep(shape, motion, obstacle);
    check_cast(shape, motion, obstacle, allowed, hit);
    Trace trace;
    EXPECT_EQ(sweep(shape, motion, obstacle, &trace), hit);
    EXPECT_FALSE(trace.events_of<ConvexEvent>().empty());
    const std::optional<SweepHit> general = gjk_sweep(shape, motion, obstacle);
    ASSERT_EQ(hit.has_value(), general.has_value());
    if (hit && general) {
        EXPECT_TRUE(near(hit->point, general->point, allowed));
        EXPECT_TRUE(near(hit->normal, general->normal));
        EXPECT_EQ(hit->feature, general->feature);
    }
}

TEST(Convex, EveryPairAgreesWithTheReferenceFromMillimetresToKilometres) {
    std::uint32_t pair = 0;
    for_seeds(49 * 30, [&](ShapeMaker& maker) {
        const ConvexShape shape = maker.make_convex(pair % ShapeMaker::convex_kinds);
        const ConvexShape obstacle = maker.make_convex(pair++ / ShapeMaker::convex_kinds % ShapeMaker::convex_kinds);
        check_pair(shape, obstacle, maker.rounding);
        const Vec3 from = maker.point(4);
        check_cast(centered_at(shape, from), (maker.point() - from) * 1.2F, obstacle, maker.rounding);
    });
}

TEST(Convex, AConeAgreesWithTheReferenceAgainstEveryShape) {
    for_seeds(400, [](ShapeMaker& maker) {
        const ConvexShape cone = maker.make<Cone>();
        const std::uint32_t kind = maker.random.below(ShapeMaker::convex_kinds + 1);
        const ConvexShape other = kind < ShapeMaker::convex_kinds ? maker.make_convex(kind) : maker.make<Cone>();
        check_pair(cone, other, maker.rounding);
        const Vec3 from = maker.point(4);
        check_cast(centered_at(other, from), (maker.point() - from) * 1.2F, cone, maker.rounding);
    });
}

TEST(Convex, TwoBoxesAgreeWithTheReferenceEvenIfFlatOrTouching) {
    for_seeds(300, [](ShapeMaker& maker) {
        auto box = maker.make<OrientedBox>();
        box.center = maker.point(2);
        box.half_size *= glm::step(0.1F, maker.random.in({Vec3(0), Vec3(1)}));
        const ConvexShape obstacle = maker.make_convex(2 + maker.random.below(2));
        check_pair(box, obstacle, maker.rounding);
        Trace trace;
        EXPECT_EQ(closest_points(box, obstacle, &trace), closest_points(box, obstacle));
        EXPECT_EQ(trace.events_of<ConvexEvent>().front().kind, ConvexEvent::Kind::support);

        const Vec3 motion = (center_of(obstacle) + maker.random.within(maker.size) - box.center) * 1.2F;
        check_short_cut(box, motion, obstacle, maker.rounding);
        box.center += motion * sweep(box, motion, obstacle).value_or(SweepHit{}).fraction;
        check_pair(box, obstacle, maker.rounding);
        check_short_cut(box, maker.random.within(maker.size), obstacle, maker.rounding);
    });
}

TEST(Convex, AHullsCastAgreesWithTheReference) {
    for_seeds(600, [](ShapeMaker& maker) {
        std::array pair{maker.make_convex(6), maker.make_convex(std::array{2U, 3U, 5U, 6U}[maker.random.below(4)])};
        std::swap(pair[0], pair[maker.random.below(2)]);
        const Vec3 from = maker.point(4);
        const Vec3 to = center_of(pair[1]) + maker.random.within(0.7F * maker.size);
        check_short_cut(centered_at(pair[0], from), (to - from) * 1.2F, pair[1], maker.rounding);
    });
}

/// Stored cases hold the point that GJK picks where a face or an edge lies on a face.
TEST(Convex, ShortCutsKeepTheContactPointOfATie) {
    const Aabb table{{-1, -1, -1}, {1, 0, 1}};
    const ConvexHull cube = must(ConvexHull::around(box_mesh(Aabb::around(Vec3(0), Vec3(0.5F))).vertices));
    for_seeds(200, [&](ShapeMaker& maker) {
        Random& random = maker.random;
        const float roll = random.chance(0.3F) ? 0 : random.between(0, pi);
        const Quat rotation = glm::angleAxis(random.between(0, pi), world_up) * glm::angleAxis(roll, world_right);
        const Vec3 center = random.within(0.3F) + 2.0F * world_up;
        const Vec3 motion = random.within(0.2F) - 3.0F * world_up;
        const OrientedBox box{center, Vec3(0.5F), rotation};
        for (const ConvexShape& shape : {ConvexShape(box), ConvexShape(PlacedHull{cube, {center, rotation}})}) {
            EXPECT_EQ(must(sweep(shape, motion, table)), must(gjk_sweep(shape, motion, table)));
        }
        const PlacedHull same_table{must(ConvexHull::around(box_mesh(table).vertices))};
        EXPECT_TRUE(near(closest_points(box, table).from, closest_points(box, same_table).from));
    });
}

TEST(Convex, FindsTheContactPointOfBoxesThatJustTouch) {
    const Aabb sheet{{-1, -0.5F, 0}, {0, 1.5F, 0}};
    check_pair(sheet, OrientedBox{{0.5F, 0, 0.5F}, {0.5F, 1, 0.5F}, glm::normalize(Quat(2, 1, 1, 1))}, 1e-5);
}

/// Whole and half metres, so that shapes are often aligned, coincident or just touching.
ConvexShape on_lattice(Random& random) {
    const auto point = [&] { return glm::round(random.within(1.49F)); };
    const float radius = 0.5F * static_cast<float>(random.below(3));
    const Vec3 a = point();
    const Vec3 b = random.chance(0.6F) ? a + glm::mat3(1)[static_cast<int>(random.below(3))] * 2.0F : point();
    switch (random.below(6)) {
    case 0: return Sphere{a, radius};
    case 1: return Capsule{a, b, radius};
    case 2: return Aabb::around(a, glm::abs(point()) * 0.5F + radius);
    case 3: return Cylinder{a, b, radius};
    case 4: return Triangle{a, b, point()};
    default: return PlacedHull{must(ConvexHull::around(std::array{a, b, point(), point(), point(), point()}))};
    }
}

TEST(Convex, IsWithinTenMicronsOnALattice) {
    for_seeds(4000, [](ShapeMaker& maker) {
        const ConvexShape shape = on_lattice(maker.random);
        const ConvexShape obstacle = maker.random.chance(0.1F) ? shape : on_lattice(maker.random);
        check_pair(shape, obstacle, 1e-5);
        check_cast(shape, glm::round(maker.random.within(2.49F)), obstacle, 1e-5);
    });
}

TEST(Convex, IsWithinTenMicronsAgainstABoxSixteenKilometresWide) {
    const Aabb ground{{-8000, -1, -8000}, {8000, 0, 8000}};
    for_seeds(2000, [&](ShapeMaker& maker) {
        maker.size = 1;
        maker.center = maker.random.within(20) * Vec3(1, 0, 1);
        const ConvexShape made = maker.make_convex(maker.random.below(ShapeMaker::convex_kinds));
        const float height = maker.random.chance(0.3F) ? 0
                                                       : maker.random.between(-0.4F, 1) *
                                                             std::pow(0.1F, static_cast<float>(maker.random.below(6)));
        const ConvexShape shape = centered_at(made, center_of(made) + world_up * (height - bounds(made).min.y));
        const double lowest = -plain_shape(shape).reach({0, -1, 0});
        EXPECT_NEAR(signed_distance_of(shape, ground), lowest, 1e-6);
        EXPECT_NEAR(signed_distance_of(ground, shape), lowest, 1e-6);
        const SweepHit hit = must(gjk_sweep(shape, {3, -4, 1}, ground));
        EXPECT_NEAR(4 * hit.fraction, std::max(lowest, 0.0), 1e-6);
        EXPECT_TRUE(near(hit.normal, world_up));
        EXPECT_FALSE(gjk_sweep(shape, {3, 0, 1}, ground));
    });
}

TEST(Convex, CoincidentAndNearlyCoincidentCylindersAreExact) {
    for_seeds(200, [](ShapeMaker& maker) {
        const Vec3 axis = maker.random.direction();
        const Vec3 aside = any_perpendicular(axis) * std::pow(0.1F, maker.random.between(0, 8));
        const Cylinder pillar{-2.0F * axis, 2.0F * axis, 1};
        EXPECT_NEAR(must(penetration(Cylinder{pillar.a + aside, pillar.b + aside, 1}, pillar)).depth,
                    2 - glm::length(aside), 1e-5);
        EXPECT_NEAR(must(penetration(Sphere{aside, 0.2F}, pillar)).depth, 1.2 - glm::length(aside), 1e-5);
    });
}

TEST(Convex, ALargeHullClimbsToTheSameAnswer) {
    Random random(3);
    std::vector<Vec3> points(3000);
    std::ranges::generate(points, [&] { return random.direction(); });
    const PlacedHull ball{must(ConvexHull::around(points))};
    const PlainShape all = plain(points, {});
    for (int i = 0; i < 200; ++i) {
        const Vec3 direction = random.direction();
        EXPECT_NEAR(glm::dot(support(ball, direction), direction), all.reach(direction), 1e-6);
    }
    double nearest_face = 1;
    for (TriangleId id = 0; id < ball.hull.mesh().triangle_count(); ++id) {
        const Triangle face = ball.hull.mesh().triangle(id);
        nearest_face = std::min(nearest_face, glm::dot(glm::normalize(face.area_normal()), DVec3(face.a)));
    }
    EXPECT_NEAR(must(penetration(Sphere{}, ball)).depth, nearest_face, 1e-6);
}

TEST(Convex, NamesTheFeatureAndTracingChangesNothing) {
    const Triangle floor{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};
    const OrientedBox crate{{1, 3, 1}, Vec3(0.5F), Random(1).rotation()};
    EXPECT_EQ(must(sweep(crate, {0, -5, 0}, floor)).feature, Feature{});
    EXPECT_EQ(must(sweep(Aabb::around({2, 0, -3}, Vec3(1)), {0, 0, 5}, floor)).feature,
              (Feature{Feature::Kind::edge, 0}));
    EXPECT_EQ(must(sweep(Aabb::around({7, 0, 0}, Vec3(1)), {-5, 0, 0}, floor)).feature,
              (Feature{Feature::Kind::corner, 1}));

    Trace trace;
    EXPECT_EQ(sweep(crate, {0, -5, 0}, floor, &trace), sweep(crate, {0, -5, 0}, floor));
    EXPECT_EQ(trace.events_of<ConvexEvent>().back().kind, ConvexEvent::Kind::cast_touch);
    const ConvexShape sunk = centered_at(crate, {1, 0.2F, 1});
    EXPECT_EQ(penetration(sunk, floor, &trace), penetration(sunk, floor));
    EXPECT_EQ(trace.events_of<ConvexEvent>().back().value, must(penetration(sunk, floor)).depth);
}

} // namespace
} // namespace pg::test
