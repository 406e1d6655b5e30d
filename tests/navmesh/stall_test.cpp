#include "tests/navmesh/walking.hpp"

namespace pg::test {
namespace {

/// A character that follows a path at 2 m/s, in a scene that the test may change.
struct Follower {
    static constexpr float rate = 30;

    Follower(const Scene& its_scene, const NavPath& path)
        : scene(its_scene), character(path.corners.front().at), follower(path, 0.1F) {}

    /// `push` is added to the velocity that it steers with.
    void walk(float seconds, Vec3 push = Vec3(0)) {
        for (int step = 0; step < static_cast<int>(seconds * rate); ++step) {
            const PathFollower::Steering steering = follower.steer(character.feet(), 2, 1 / rate);
            character.update(scene, {steering.velocity + push, steering.jump}, 1 / rate);
        }
    }

    const Scene& scene;
    Character character;
    PathFollower follower;
};

const Aabb long_floor{{0, -1, 0}, {30, 0, 6}};

TEST(Stall, AWallThatWasNotBakedBlocksUntilItGoes) {
    Scene scene = scene_of_boxes({long_floor});
    Follower agent(scene, PathFinder(scene, {}).find({1, 0, 3}, {12, 0, 3}));
    const BodyId wall = scene.add({Aabb{{5.4F, 0, 0}, {6, 2, 6}}});
    agent.walk(2.5F);
    EXPECT_FALSE(agent.follower.stall()) << "it met the wall half a second ago";
    EXPECT_TRUE(agent.follower.stall(0.25F));
    agent.walk(2.5F);
    const Stall stall = must(agent.follower.stall());
    EXPECT_EQ(stall.reason, Stall::Reason::blocked);
    EXPECT_TRUE(near(stall.at, {5, 0, 3}, 0.05));
    EXPECT_NEAR(stall.seconds, 3, 0.2);

    scene.remove(wall);
    agent.walk(0.3F);
    EXPECT_FALSE(agent.follower.stall());
    agent.walk(4);
    EXPECT_TRUE(agent.follower.has_arrived());
    EXPECT_FALSE(agent.follower.stall(0));
}

TEST(Stall, AStrongerWindPushesBack) {
    const Scene scene = scene_of_boxes({long_floor});
    Follower agent(scene, PathFinder(scene, {}).find({10, 0, 3}, {29, 0, 3}));
    agent.walk(3, {-1.5F, 0, 0});
    EXPECT_FALSE(agent.follower.stall()) << "a quarter of its speed is progress";
    agent.walk(2, {-3, 0, 0});
    EXPECT_EQ(must(agent.follower.stall()).reason, Stall::Reason::pushed_back);
}

TEST(Stall, AnAgentUnderItsBridgeIsNotFollowingIt) {
    const Scene scene = scene_of_boxes({long_floor, {{0, 2.8F, 2.5F}, {30, 3, 3.5F}}});
    const PathResult path = PathFinder(scene, {}).find({1, 3, 3}, {29, 3, 3});
    // Only a path from `PathFinder` knows the ground between its corners.
    for (const bool knows_ground : {true, false}) {
        Follower agent(scene, knows_ground ? NavPath(path) : NavPath{.corners = path.corners});
        agent.walk(1);
        agent.walk(0.6F, {0, 0, 3});
        agent.walk(2.5F);
        ASSERT_LT(agent.character.feet().y, 0.1F);
        EXPECT_EQ(agent.follower.stall().has_value(), knows_ground);
        agent.walk(15);
        EXPECT_FALSE(agent.follower.has_arrived());
        const Stall stall = must(agent.follower.stall());
        EXPECT_EQ(stall.reason, Stall::Reason::wrong_height);
        EXPECT_TRUE(near(stall.at, {29, 0, 3}, 0.1));
    }
}

TEST(Stall, AJumpThatFallsShortHasMissedItsLink) {
    const Scene scene = scene_of_boxes({long_floor, {{0, 0, 0}, {5, 4, 6}}, {{8, 0, 0}, {14, 4, 6}}});
    Follower agent(scene, PathFinder(scene, {.links = LinkSettings{.jump_height = 1}}).find({1, 4, 3}, {12, 4, 3}));
    agent.character.agent.gravity = 40;
    agent.walk(6);
    const Stall stall = must(agent.follower.stall());
    EXPECT_EQ(stall.reason, Stall::Reason::missed_link);
    EXPECT_LT(stall.at.y, 0.1F);
}

TEST(Stall, ThereIsNoneAtASnailsPaceInADipOrOnALongDrop) {
    const Scene flat = scene_of_boxes({long_floor});
    const PathResult short_way = PathFinder(flat, {}).find({1, 0, 3}, {1.5F, 0, 3});
    for (const Pace pace : {Pace{0.01F, 30}, Pace{0.05F, 240}, Pace{0.1F, 0.5F}}) {
        const Journey journey = follow(flat, {}, short_way, pace);
        EXPECT_TRUE(near(journey.feet, {1.5F, 0, 3}, 0.11));
        EXPECT_FALSE(journey.stall) << pace.speed;
    }

    // One straight leg leads down ten stairs and up ten more.
    std::vector<Aabb> stairs{long_floor};
    for (int i = 1; i <= 10; ++i) {
        const auto rise = static_cast<float>(i);
        stairs.push_back({{0, 0, 0}, {13 - rise, 0.3F * rise, 6}});
        stairs.push_back({{17 + rise, 0, 0}, {30, 0.3F * rise, 6}});
    }
    const Scene valley = scene_of_boxes(stairs);
    const Journey across = follow(valley, {}, PathFinder(valley, {}).find({1, 3, 3}, {29, 3, 3}), {1, 30});
    EXPECT_TRUE(near(across.feet, {29, 3, 3}, 0.11));
    EXPECT_FALSE(across.stall);

    const Scene cliff = scene_of_boxes({long_floor, {{0, 0, 0}, {5, 20, 6}}});
    const NavPath by_hand{.corners = {{{4, 20, 3}}, {{5, 20, 3}, 0, true}, {{6, 0, 3}}}};
    const NavPath baked = PathFinder(cliff, {.links = LinkSettings{.highest_drop = 21}}).find({4, 20, 3}, {9, 0, 3});
    for (const NavPath& path : {by_hand, baked}) {
        const Journey down = follow(cliff, {}, path);
        EXPECT_TRUE(near(down.feet, path.corners.back().at, 1.01));
        EXPECT_FALSE(down.stall);
    }
}

} // namespace
} // namespace pg::test
