#include "engine/collision/detail/nearby_geometry.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

#include <map>

namespace pg::test {
namespace {

using namespace detail;

/// In a form that can be compared and printed.
std::optional<SweepHit> as_hit(const std::optional<EarliestImpact::Found>& found) {
    EarliestImpact only;
    if (found) {
        only.offer({found->impact}, found->part);
    }
    return only.hit(0);
}

TEST(NearbyGeometry, AnswersAsBruteForceDoesWithinItsReachAndBeyond) {
    Random random(42);
    Scene scene;
    scene.add({share(bumpy_ball(10, 2)), {{}, random.rotation(), {1, 0.6F, -1.4F}}});
    scene.add({share(bumpy_ball(30, 0.5F)), {{2, 0, 0}}}); // Too fine to list.
    scene.add({Aabb{{-3, -2, -3}, {3, -1, 3}}});
    scene.add({share(must(ConvexHull::around(bumpy_ball(4, 1).vertices))), {{-2, 0, 1}}});
    const Filter every_body;
    const Filter slowly{.search = Search::brute_force};
    int touches = 0;
    for (int i = 0; i < 1000; ++i) {
        const DVec3 middle = random.within(2.5F);
        const DVec3 half = random.within(i % 3 == 0 ? 0 : 0.4F);
        NearbyGeometry nearby(scene, every_body, {middle - half, middle + half}, 0.3, 0.15);
        const SegmentD core = SegmentD{middle - half, middle + half}.moved(random.within(0.1F));

        std::map<Part, double> found;
        std::map<Part, double> expected;
        nearby.visit_separations(core, 0.3,
                                 [&](const Separation& gap, const Part& part) { found[part] = gap.distance; });
        visit_separations(scene, core, 0.3, slowly,
                          [&](const Separation& gap, const Part& part) { expected[part] = gap.distance; });
        ASSERT_EQ(found, expected);

        const CapsuleCast cast(core, 0.3, random.within(i % 2 == 0 ? 0.1F : 1), tolerance::rounding);
        const auto touch = as_hit(nearby.first_blocking(cast));
        ASSERT_EQ(touch, as_hit(cast_shape(scene, cast, slowly).first_blocking()));
        touches += touch && touch->fraction > 0 ? 1 : 0;
    }
    EXPECT_GT(touches, 50);
}

// Each cast starts where the last one ended, and most run along the surface that it met, as those of a move do. So they
// start in contact, graze the seams, tie with each other, and reuse what the cache has measured.
TEST(NearbyGeometry, AnswersAsBruteForceDoesForCastsThatFollowOneAnother) {
    Random random(43);
    const Filter every_body;
    const Filter slowly{.search = Search::brute_force};
    int blocked_at_once = 0;
    int blocked_later = 0;
    int free_along = 0;
    for (const float roughness : {0.0F, 1e-8F, 1e-4F, 0.3F}) {
        Scene scene;
        scene.add({share(hills(8)), {{}, no_rotation, {0.3F, roughness, 0.3F}}});
        for (int i = 0; i < 100; ++i) {
            const DVec3 above = horizontal(random.in(scene.bounds(0))) + world_up * 20.0F;
            SegmentD core{above, above + DVec3(0, i % 2, 0)};
            const auto cast_of = [&](const DVec3& motion) {
                return CapsuleCast(core, 0.3, motion, 2 * tolerance::min_radius);
            };
            const Impact landing = must(cast_shape(scene, cast_of({0, -40, 0}), slowly).first_blocking()).impact;
            core = core.moved(DVec3(0, -40, 0) * landing.fraction);
            DVec3 normal = landing.separation.normal;
            NearbyGeometry nearby(scene, every_body, core, 0.3, 0.25, 0.3);
            for (int leg = 0; leg < 12; ++leg) {
                const bool runs_along = leg % 3 != 2;
                const DVec3 wanted = random.within(0.15F);
                const CapsuleCast cast = cast_of(runs_along ? across(wanted, normal) : wanted);
                const auto first = nearby.first_blocking(cast);
                ASSERT_EQ(as_hit(first), as_hit(cast_shape(scene, cast, slowly).first_blocking()));
                core = core.moved(cast.motion * (first ? first->impact.fraction : 1));
                if (first) {
                    normal = first->impact.separation.normal;
                    ++(first->impact.fraction == 0 ? blocked_at_once : blocked_later);
                } else if (runs_along) {
                    ++free_along;
                }
            }
        }
    }
    EXPECT_GT(std::min({blocked_at_once, blocked_later, free_along}), 100);
}

} // namespace
} // namespace pg::test
