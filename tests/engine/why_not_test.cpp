#include "engine/collision/why_not.hpp"
#include "engine/motion/camera.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

using Reason = Verdict::Reason;

class WhyNot : public testing::Test {
protected:
    WhyNot() {
        scene.add({share({{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}}, {{0, 1, 2}}})});
        scene.add({Sphere{{1, 3, 1}, 0.5}, {}, 2});
        scene.add({Cylinder{{9, 0, 0}, {9, 2, 0}, 1}});
    }

    static void expect(const Verdict& verdict, Reason reason, float amount) {
        EXPECT_EQ(verdict.reason, reason);
        EXPECT_NEAR(verdict.amount, amount, 1e-5);
    }

    Scene scene;
    Part floor{0, 0};
    Part ball{1, std::nullopt};
    Part post{2, std::nullopt};
};

TEST_F(WhyNot, ARay) {
    const Verdict beside = why_not_hit(scene, {{2, 5, -0.003}, -world_up}, floor);
    expect(beside, Reason::passes_beside, 0.003F);
    EXPECT_EQ(beside.feature, (Feature{Feature::Kind::edge, 0}));
    expect(why_not_hit(scene, {{1, 5, 1}, -world_up}, floor), Reason::another_won, 3.5);
    expect(why_not_hit(scene, {{1, 5, 1}, -world_up}, floor, {1}), Reason::is_the_answer, 5);
    expect(why_not_hit(scene, {{1, 5, 1}, -world_up}, ball, {1}), Reason::masked, 0);
    expect(why_not_hit(scene, {{1, 2, 1}, -world_up, 1.75}, floor), Reason::beyond_end, 0.25);
    expect(why_not_hit(scene, {{1, -2, 1}, -world_up}, floor), Reason::behind_start, 2);
    expect(why_not_hit(scene, {{-1, 0, 1}, world_right}, floor), Reason::edge_on, 0);
    expect(why_not_hit(scene, {{0, 1, 1.25}, world_right}, post), Reason::passes_beside, 0.25);
}

TEST_F(WhyNot, ASweepOrAClosestPoint) {
    const auto sphere_at = [](Vec3 center) { return Capsule{center, center, 0.5}; };
    expect(why_not_touched(scene, sphere_at({2, 2, -0.6}), {0, -4, 0}, floor), Reason::passes_beside, 0.1F);
    expect(why_not_touched(scene, sphere_at({2, 2, 1}), -world_up, floor), Reason::beyond_end, 0.5);
    expect(why_not_touched(scene, sphere_at({2, 0.5, 1}), world_right, floor), Reason::moves_along, 0);
    expect(why_not_touched(scene, sphere_at({1, 5, 1}), {0, -9, 0}, floor), Reason::another_won, 3.5);
    expect(why_not_touched(scene, sphere_at({6, 1, 0}), {9, 0, 0}, post), Reason::not_an_obstacle, 0);
    expect(why_not_closest(scene, {1, 2, 1}, floor), Reason::another_won, 1.5);
}

TEST_F(WhyNot, AFrustum) {
    const Frustum frustum(view_projection({.far_plane = 10}, 1));
    const Frustum::Exclusion beyond = must(frustum.why_not(Aabb::around({0, 0, -13}, Vec3(1))));
    EXPECT_EQ(beyond.plane, Frustum::far_plane);
    EXPECT_NEAR(beyond.distance, 2, 1e-3);
    EXPECT_FALSE(frustum.why_not(Aabb::around({0, 0, -5}, Vec3(1))));
}

} // namespace
} // namespace pg::test
