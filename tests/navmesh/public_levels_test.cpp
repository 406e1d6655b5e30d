#include "tests/navmesh/walking.hpp"
#include "tests/support/detour.hpp"

namespace pg::test {
namespace {

constexpr std::array public_levels{"dungeon.obj", "nav_test.obj", "undulating.obj"};
constexpr Agent listed_agent{0.6F, 2, 0.9F};

TEST_F(PublicData, EveryListedPathHasDetoursVerdict) {
    const std::vector<Row> rows = read_table(data / "levels/paths.tsv");
    int checked = 0;
    for (const char* level : public_levels) {
        const Scene scene = scene_from(data / "levels" / level);
        PathFinder finder(scene, {listed_agent});
        for (const Row& row : rows) {
            const auto point = [&](const std::string& end) {
                return Vec3(std::stof(row.at(end + "_x")), std::stof(row.at(end + "_y")),
                            std::stof(row.at(end + "_z")));
            };
            if (row.at("level") == level) {
                const PathResult path = finder.find(point("from"), point("to"));
                EXPECT_EQ(path.found, row.at("reachable") == "1") << level << " " << row.at("from_x");
                EXPECT_TRUE(!path.found || path.length < 1.3F * std::stof(row.at("length")))
                    << level << " " << row.at("from_x");
                ++checked;
            }
        }
    }
    EXPECT_EQ(checked, 70);
}

TEST_F(PublicData, NoAnyAnglePathIsLongerThanDetoursOnTheSamePolygons) {
    int shorter = 0;
    for (const char* level : public_levels) {
        Scene scene = scene_from(data / "levels" / level);
        scene.set_transform(0, {Vec3(5, 0, 5) - horizontal(scene.bounds(0).min)}); // So that one tile covers it.
        const Bake bake(scene, {listed_agent, 0, 512});
        Detour detour(bake.mesh, bake.settings());
        NavSearch search;
        Random random(11);

        for (int pair = 0; pair < 1000; ++pair) {
            const NavPoint from = random_point(bake.mesh, random);
            const NavPoint to = random_point(bake.mesh, random);
            const std::span<const Vec3> theirs = detour.corners(from.at, to.at, {0.5F, 1, 0.5F});
            const NavPath ours = search.find(bake.mesh, from, to);
            ASSERT_EQ(ours.found, !theirs.empty()) << level << " " << pair;
            float length = 0;
            for (std::size_t i = 1; i < theirs.size(); ++i) {
                length += glm::length(horizontal(theirs[i] - theirs[i - 1]));
            }
            EXPECT_TRUE(!ours.found || ours.plan_length() <= length + 1e-3F)
                << level << " " << pair << ": " << ours.plan_length() << " and " << length;
            shorter += ours.found && ours.plan_length() < length - 0.01F ? 1 : 0;
        }
    }
    EXPECT_GT(shorter, 0);
}

TEST_F(PublicData, ACharacterWalksAHundredPathsOnEachLevel) {
    for (const char* level : public_levels) {
        walk_a_hundred_paths(data / "levels" / level);
        walk_a_hundred_paths(data / "levels" / level, listed_agent);
    }
}

} // namespace
} // namespace pg::test
