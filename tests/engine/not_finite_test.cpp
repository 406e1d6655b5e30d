#include "engine/collision/batch.hpp"
#include "engine/collision/slide.hpp"
#include "engine/collision/why_not.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/spatial/placed_mesh.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/shape_maker.hpp"

namespace pg::test {
namespace {

float not_finite(Random& random) {
    return std::array{std::numeric_limits<float>::quiet_NaN(), infinity, -infinity}.at(random.below(3));
}

/// The value, with one of the floats that it consists of replaced.
template <class Value>
Value with_one(Random& random, float number, const Value& value) {
    auto floats = std::bit_cast<std::array<float, sizeof(Value) / sizeof(float)>>(value);
    floats.at(random.below(floats.size())) = number;
    return std::bit_cast<Value>(floats);
}

ConvexShape with_one(Random& random, float number, const ConvexShape& shape) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) -> ConvexShape {
            if constexpr (std::is_same_v<Kind, PlacedHull>) {
                return PlacedHull{kind.hull, with_one(random, number, kind.transform)};
            } else {
                return with_one(random, number, kind);
            }
        },
        shape);
}

/// One body of every kind, all close together.
struct Heap {
    explicit Heap(ShapeMaker& its_maker) : maker(its_maker) {
        for (std::uint32_t kind = 0; kind < ShapeMaker::convex_kinds; ++kind) {
            scene.add({maker.make_convex(kind)});
        }
        scene.add({maker.make<Cone>()});
        scene.add({mesh, place});
    }
    ConvexShape any_shape() {
        const std::uint32_t kind = maker.random.below(ShapeMaker::convex_kinds + 1);
        return kind < ShapeMaker::convex_kinds ? maker.make_convex(kind) : maker.make<Cone>();
    }

    ShapeMaker& maker;
    SharedMesh mesh = share(bumpy_ball(5, 1));
    Transform place{maker.point(), maker.random.rotation(), Vec3(maker.size)};
    Scene scene;
    Filter filter{.search = maker.random.chance(0.2F) ? Search::brute_force : Search::accelerated};
    std::vector<Contact> contacts{{}};
};

TEST(NotFinite, ARayOrAPointHitsNothing) {
    for_seeds(300, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Heap heap(maker);
        const Ray good{maker.point(), random.direction()};
        Ray ray = good;
        Vec3& spoilt = random.chance(0.5F) ? ray.origin : ray.direction;
        spoilt = with_one(random, not_finite(random), spoilt);
        const Vec3 point = spoilt;
        if (random.chance(0.1F)) {
            ray = {good.origin, good.direction, std::numeric_limits<float>::quiet_NaN()};
        }
        std::vector<RayHit> hits(1);
        heap.scene.raycast_all(ray, hits, heap.filter);
        EXPECT_TRUE(hits.empty());
        EXPECT_FALSE(heap.scene.raycast(ray, heap.filter) || heap.scene.raycast_any(ray, heap.filter));
        EXPECT_FALSE(heap.scene.closest_point(point, infinity, heap.filter) || heap.scene.contains(point, heap.filter));
        EXPECT_EQ(why_not_hit(heap.scene, ray, {random.below(9)}).reason, Verdict::Reason::apart);

        const PlacedMesh mesh(*heap.mesh, heap.place, heap.filter.search);
        EXPECT_FALSE(heap.mesh->raycast(ray) || heap.mesh->raycast_any(ray) || intersect(ray, mesh));
        EXPECT_FALSE(closest_point(mesh, point) || contains(mesh, point).inside);
        const ConvexShape shape = heap.any_shape();
        EXPECT_FALSE(intersect(ray, shape) || intersect(ray, Plane{}) || contains(shape, point));
        EXPECT_EQ(closest_point(shape, point).distance, infinity);

        std::vector<Ray> rays(48, good);
        const std::uint32_t bad_index = random.below(rays.size());
        rays[bad_index] = ray;
        std::vector<std::optional<RayHit>> results;
        raycast_batch(heap.scene, rays, results, heap.filter);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            ASSERT_EQ(results[i], i == bad_index ? std::nullopt : heap.scene.raycast(good));
        }
    });
}

TEST(NotFinite, AShapeOrAMotionHitsNothing) {
    for_seeds(600, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Heap heap(maker);
        const PlacedMesh mesh(*heap.mesh, heap.place, heap.filter.search);
        const ConvexShape good = heap.any_shape();
        const ConvexShape bad = with_one(random, not_finite(random), heap.any_shape());
        const Vec3 motion = random.within(maker.size);
        const Vec3 bad_motion = with_one(random, not_finite(random), motion);
        for (const auto& [shape, way] : {std::pair(bad, motion), std::pair(good, bad_motion)}) {
            EXPECT_FALSE(heap.scene.sweep(shape, way, heap.filter) || sweep(shape, way, mesh));
            EXPECT_FALSE(sweep(shape, way, good) || gjk_sweep(shape, way, good));
            heap.contacts.resize(1);
            const Vec3 end = slide(heap.scene, shape, way, heap.contacts, heap.filter);
            EXPECT_TRUE(heap.contacts.empty() && (is_finite(shape) ? end == center_of(shape) : !is_finite(end)));
        }
        std::vector<Part> parts(1);
        heap.contacts.resize(1);
        heap.scene.overlap(bad, heap.contacts, heap.filter);
        heap.scene.touched_parts(bad, parts, heap.filter);
        EXPECT_TRUE(heap.contacts.empty() && parts.empty());
        EXPECT_FALSE(heap.scene.penetration(bad, heap.filter) || heap.scene.closest_points(bad, infinity, heap.filter));
        EXPECT_FALSE(penetration(bad, mesh) || closest_points(bad, mesh));
        EXPECT_FALSE(penetration(bad, good) || penetration(good, bad) || sweep(good, motion, bad));
        EXPECT_EQ(closest_points(good, bad).distance, infinity);

        const Ray ray{maker.point(), motion};
        const auto misses_in_closed_form = [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, Sphere> || std::is_same_v<Kind, Aabb> ||
                          std::is_same_v<Kind, OrientedBox>) {
                EXPECT_FALSE(overlap(kind, maker.make<Sphere>()) || overlap(maker.make<Kind>(), kind));
            }
            EXPECT_FALSE(intersect(ray, kind));
            EXPECT_EQ(closest_point(kind, ray.origin).distance, infinity);
        };
        std::visit(misses_in_closed_form, bad);
    });
}

TEST(NotFinite, ABodyIsTouchedByNothingUntilItIsFiniteAgain) {
    for_seeds(400, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Heap heap(maker);
        const BodyId id = random.below(heap.scene.id_limit());
        const Transform good = heap.scene.body(id).transform;
        const Transform bad = with_one(random, not_finite(random), good);
        const Sphere everything{maker.center, 100 * maker.size};
        const auto touched = [&] {
            heap.scene.overlap(everything, heap.contacts, heap.filter);
            return heap.contacts.size();
        };
        heap.scene.set_transform(id, bad);
        heap.scene.set_transform(id, bad);
        heap.scene.add_all(std::vector<Body>(random.below(12), {heap.scene.body(id).shape, bad}));
        heap.scene.add({with_one(random, not_finite(random), heap.any_shape())});
        EXPECT_EQ(touched(), 8);
        EXPECT_EQ(why_not_overlapped(heap.scene, everything, {id}).reason, Verdict::Reason::apart);
        heap.scene.set_transform(id, good);
        EXPECT_EQ(touched(), 9);

        const PlacedMesh mesh(*heap.mesh, bad);
        std::vector<MeshMeeting> meetings;
        EXPECT_FALSE(intersect(Ray{maker.point()}, mesh) || closest_points(everything, mesh) ||
                     sweep(everything, world_up, mesh) || closest_point(mesh, maker.center) ||
                     contains(mesh, maker.center).inside || overlapping(overlap(*heap.mesh, mesh, meetings)));
    });
}

TEST(NotFinite, NumbersThatOverflowNameOnlyRealParts) {
    for_seeds(1500, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Heap heap(maker);
        const auto sometimes_huge = [&](const auto& value) {
            const float huge = std::array{1e19F, 1e30F, std::numeric_limits<float>::max()}.at(random.below(3));
            return random.chance(0.5F) ? with_one(random, huge, value) : value;
        };
        const auto is_real = [&](const auto& found) {
            return !found ||
                   (heap.scene.has(found->body) && found->triangle.value_or(0) < heap.mesh->mesh().triangle_count());
        };
        heap.scene.set_transform(8, sometimes_huge(heap.place));
        const ConvexShape shape = sometimes_huge(heap.any_shape());
        const Vec3 motion = sometimes_huge(random.within(maker.size));
        const Vec3 point = sometimes_huge(maker.point());
        EXPECT_TRUE(is_real(heap.scene.raycast({point, motion})) && is_real(heap.scene.closest_point(point)));
        if (is_valid(shape)) {
            EXPECT_TRUE(is_real(heap.scene.sweep(shape, motion)) && is_real(heap.scene.closest_points(shape)));
        }
    });
}

} // namespace
} // namespace pg::test
