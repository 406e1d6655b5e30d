#include "engine/bake/bake.hpp"
#include "engine/bake/detail/lazy_bake.hpp"
#include "tests/navmesh/yard.hpp"
#include "tests/support/nav_points.hpp"

namespace pg::test {
namespace {

constexpr NavExtents flood_reach{0.1F, 0.1F};

TEST(LazyBake, SeparatesTheSamePointsAsAWholeBake) {
    CrateYard yard(3, 30);
    Bake whole(yard.scene, yard.settings);
    detail::LazyBake lazy(yard.settings);
    int separated = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const NavPoint from = random_point(whole.mesh, yard.random);
        const NavPoint to = random_point(whole.mesh, yard.random);
        for (const AreaVolume& door : yard.settings.areas) {
            whole.mesh.set_shut(door.area, yard.random.chance(0.7F));
        }
        if (!whole.mesh.is_open(from.polygon) || !whole.mesh.is_open(to.polygon)) {
            continue;
        }
        if (trial % 40 == 0) {
            lazy = detail::LazyBake(yard.settings);
        }
        const bool is_separated = whole.mesh.island(from.polygon) != whole.mesh.island(to.polygon);
        ASSERT_EQ(
            lazy.separates(yard.scene, {}, {{from.at, to.at}, flood_reach, whole.mesh.shut_areas(), 1'000'000}, 1),
            is_separated)
            << trial;
        separated += is_separated ? 1 : 0;
    }
    EXPECT_GT(separated, 50);
    EXPECT_LT(separated, 150);
}

TEST(LazyBake, BakesLittleMoreThanTheSmallerIslandAndGivesUpOnTwoLargeOnes) {
    Scene scene;
    scene.add({Aabb{{-5000, -1, -5000}, {0, 0, 5000}}});
    scene.add({Aabb{{2, -1, -5000}, {5000, 0, 5000}}});
    scene.add({Aabb{{-20, 0, 0}, {-10, 3, 10}}});
    detail::LazyBake lazy({.tile_cells = 16});
    EXPECT_TRUE(lazy.separates(scene, {}, {{{-5, 0, 5}, {-15, 3, 5}}, flood_reach, {}, 20'000}, 1));
    EXPECT_LT(lazy.tile_count(), 60);
    EXPECT_FALSE(lazy.separates(scene, {}, {{{-5, 0, 5}, {5, 0, 5}}, flood_reach, {}, 20'000}, 1));
    EXPECT_LT(lazy.tile_count(), 600);
}

} // namespace
} // namespace pg::test
