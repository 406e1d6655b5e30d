#include "engine/geometry/detail/capsule_cast.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

using namespace detail;

// A traced cast tests every part of the capsule against every feature.
TEST(CapsuleCast, LeavesOutOnlyThePartsOfTheCapsuleThatCannotTouchFirst) {
    Random random(44);
    int at_the_rim = 0;
    for (int i = 0; i < 6000; ++i) {
        // On a coarse lattice, edges are often level with an end of the capsule, or parallel to it.
        const auto point = [&](float size) {
            return DVec3(i % 2 == 0 ? random.within(size) : glm::round(random.within(size) * 2.0F) / 2.0F);
        };
        const TriangleD triangle{point(1), point(1), point(1)};
        const DVec3 start = point(2);
        const CapsuleCast cast({start, start + point(1)}, 0.25, point(1) - start, tolerance::rounding);
        Trace trace;
        const std::optional<Impact> expected = cast_against(cast, triangle, trace).impact;
        const std::optional<Impact> found = cast_against(cast, triangle, silent).impact;
        ASSERT_EQ(found.has_value(), expected.has_value());
        if (found && expected) {
            ASSERT_EQ(found->fraction, expected->fraction);
            at_the_rim += found->fraction > 0 && found->separation.feature.kind != Feature::Kind::face ? 1 : 0;
        }
    }
    EXPECT_GT(at_the_rim, 1000);
}

TEST(CapsuleCast, IsBlockedByACornerOnlyIfItWouldGoDeeperThanItsSlop) {
    Random random(45);
    const TriangleD spike({0, 0, 0}, {-0.5, -2, 0.1}, {0.5, -2, -0.3});
    for (int i = 0; i < 200; ++i) {
        const DVec3 heading = glm::normalize(horizontal(DVec3(random.direction())));
        const DVec3 start = -heading * double{random.between(0.01F, 1)} + DVec3(0, 0.4, 0);
        const DVec3 motion = heading * double{random.between(1.1F, 3)};
        const double slop = CapsuleCast({start, start}, 0.4, motion, tolerance::rounding).slop;
        for (const double slops : {0.01, 0.2, 0.9, 1.1, 5.0}) {
            const DVec3 low = start - DVec3(0, slops * slop, 0);
            const CapsuleCast cast({low, low + DVec3(0, i % 2, 0)}, 0.4, motion, tolerance::rounding);
            ASSERT_EQ(must(cast_against(cast, spike, silent).impact).is_blocking, slops > 1) << slops;
        }
    }
}

} // namespace
} // namespace pg::test
