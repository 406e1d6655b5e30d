#include "engine/perception/awareness.hpp"
#include "engine/perception/senses.hpp"
#include "engine/perception/touch.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

TEST(Senses, SightNeedsRangeAngleAndALine) {
    Scene scene;
    scene.add({Aabb{{0.5, -1, -5}, {9, 1, -4}}});
    const Eyes eyes;
    EXPECT_TRUE(look(scene, eyes, {0, 0, -10}).seen());
    EXPECT_TRUE(look(scene, eyes, eyes.position).seen());
    EXPECT_EQ(look(scene, eyes, {0, 0, -10.1}).outcome, Sight::Outcome::out_of_range);
    EXPECT_EQ(look(scene, eyes, {-3.1, 0, -3}).outcome, Sight::Outcome::outside_view);
    EXPECT_EQ(look(scene, eyes, {3, 0, -7}).outcome, Sight::Outcome::blocked);
    std::vector<Vec3> edge;
    view_edge(scene, eyes, 3, edge);
    EXPECT_TRUE(near(edge.at(1), {0, 0, -10}) && near(edge.at(2), {4, 0, -4}));
}

TEST(Senses, EachWallMufflesOnce) {
    Scene scene;
    scene.add({Aabb{{1, -1, -1}, {2, 1, 1}}});
    scene.add({share(box_mesh({{3, -1, -1}, {4, 1, 1}}))});
    const Hearing hearing = listen(scene, {5, 0, 0}, {Vec3(0), 16}, 0.5);
    EXPECT_EQ(hearing.walls, 2);
    EXPECT_EQ(hearing.carry, 4);
    EXPECT_FALSE(hearing.heard);
    EXPECT_TRUE(listen(scene, {-16, 0, 0}, {Vec3(0), 16}).heard);
}

TEST(Touch, ClimbsStairsButNotWallsInAnyDirection) {
    for (const Vec3 direction : {world_right, -world_right, world_forward, -world_forward}) {
        Scene scene;
        scene.add({Aabb{{-20, -1, -20}, {20, 0, 20}}});
        for (const Vec2 block : {Vec2(3, 0.25), Vec2(3.6, 0.5), Vec2(4.2, 0.75), Vec2(6, 1.3)}) {
            scene.add({Aabb::around(direction * (block.x + 5), {5, block.y, 5})});
        }
        Walker walker;
        std::vector<Contact> contacts;
        for (int step = 0; step < 200; ++step) {
            walker.feet = walk(scene, walker, direction * 0.06F, 0.1F, contacts);
        }
        EXPECT_EQ(walker.feet.y, 0.75);
        EXPECT_NEAR(glm::dot(walker.feet, direction), 5.65, 0.1);
    }
    Scene cracked;
    cracked.add({Aabb{{-9, -1, -9}, {-0.003, 0, 9}}});
    cracked.add({Aabb{{0.003, -1, -9}, {9, 0, 9}}});
    std::vector<Contact> none;
    EXPECT_TRUE(near(walk(cracked, {{-0.1, 0, 0}}, {0.1, 0, 0}, 0.1F, none), Vec3(0), 1e-3));
    EXPECT_EQ(confine({{Vec3(0), Vec3(9)}}, {.feet = {9, 0, 4}, .agent = {.radius = 0.5}}), Vec3(8.5, 0, 4));
    EXPECT_FALSE(confine({{Vec3(0), Vec3(9)}}, {.feet = {4, 0, 4}}));
}

TEST(Touch, WalkObeysTheAgentsSlopeLimit) {
    Scene scene;
    scene.add({Aabb{{-9, -1, -9}, {9, 0, 9}}});
    scene.add({Aabb{{-1, -2, -9}, {9, 0, 9}}, {{1, 0, 0}, glm::angleAxis(glm::radians(30.0F), -world_forward)}});
    std::vector<Contact> contacts;
    EXPECT_GT(walk(scene, {.agent = {.max_slope = glm::radians(35.0F)}}, {3, 0, 0}, 0, contacts).y, 1);
    EXPECT_NEAR(walk(scene, {.agent = {.max_slope = glm::radians(25.0F)}}, {3, 0, 0}, 0, contacts).y, 0, 1e-3);
}

TEST(Senses, AssertTheirPreconditions) {
    const Scene scene;
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = look(scene, {.range = -1}, Vec3(1)); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = listen(scene, Vec3(1), {Vec3(0), 9}, 2); }));
    EXPECT_TRUE(breaks_precondition([] { Awareness().update({}, -1); }));
}

TEST(Awareness, GrowsSuspiciousChasesSearchesAndGivesUp) {
    Awareness guard;
    const auto after = [&](int tenths, const Stimuli& stimuli) {
        for (int i = 0; i < tenths; ++i) {
            guard.update(stimuli, 0.1F);
        }
        return guard.state;
    };
    EXPECT_EQ(after(50, {}), Alertness::patrolling);
    EXPECT_EQ(after(2, {.seen = Vec3(1)}), Alertness::suspicious);
    EXPECT_EQ(after(7, {.seen = Vec3(2)}), Alertness::chasing);
    EXPECT_EQ(after(20, {}), Alertness::searching);
    EXPECT_EQ(guard.last_known, Vec3(2));
    EXPECT_EQ(after(70, {}), Alertness::patrolling);
    EXPECT_EQ(after(50, {.heard = Vec3(3)}), Alertness::searching) << "a sound alone never starts a chase";
}

} // namespace
} // namespace pg::test
