#include "engine/motion/camera.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/support.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace pg::test {
namespace {

TEST(LookAt, MatchesGlmWhereGlmHasAnAnswer) {
    Random random(11);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 eye = random.within(9);
        const Vec3 target = random.within(9);
        const Vec3 point = random.within(9);
        const glm::dmat4 expected = glm::lookAt(DVec3(eye), DVec3(target), DVec3(world_up));
        ASSERT_TRUE(
            near(view_matrix(eye, look_at(eye, target)) * Vec4(point, 1), expected * glm::dvec4(point, 1), 1e-4));
        ASSERT_TRUE(near(look_at(eye, target) * world_forward, glm::normalize(target - eye)));
    }
}

TEST(LookAt, IsFiniteStraightUpAndAtItself) {
    EXPECT_TRUE(near(look_along(world_up) * world_forward, world_up));
    EXPECT_TRUE(near(look_along(-world_up) * world_right, world_right));
    EXPECT_TRUE(near(look_along(world_right, world_right) * world_forward, world_right));
    EXPECT_EQ(look_at(Vec3(3), Vec3(3)), no_rotation);
}

TEST(TurnTo, IsRateLimitedLevelAndSettles) {
    Random random(12);
    for (int i = 0; i < 300; ++i) {
        Quat current = look_along(random.direction());
        const Vec3 direction = i % 10 == 0 ? -(current * world_forward) : random.direction();
        for (int step = 0; step < 50; ++step) {
            const Quat next = turn_to(current, direction, 0.1F);
            ASSERT_LE(angle_between(current, next), 0.10001F);
            ASSERT_LE(angle_between(next, look_along(direction)),
                      angle_between(current, look_along(direction)) + 1e-6F);
            ASSERT_NEAR((next * world_right).y, 0, 1e-3);
            current = next;
        }
        ASSERT_TRUE(near(current * world_forward, direction));
        ASSERT_EQ(turn_to(current, direction, 0.1F), current);
    }
}

TEST(TurnTo, TakesTheShorterWay) {
    EXPECT_NEAR(turn_to(3.0F, -3.0F, 0.1F), 3.1F, 1e-6);
    EXPECT_EQ(turn_to(3.0F, -3.0F, 0.5F), -3.0F);
    EXPECT_NEAR(turn_to(0.0F, -pi, 0.1F), 0.1F, 1e-6);
    EXPECT_NEAR(heading_of(turn_to(no_rotation, -world_forward, 0.1F) * world_forward), 0.1F, 1e-6);
    const Quat goal = -glm::angleAxis(-1.0F, world_up);
    EXPECT_NEAR(heading_of(turn_to(no_rotation, goal, 0.25F) * world_forward), -0.25F, 1e-6);
}

TEST(OrientAlong, KeepsTheHeadingWhenTheMotionHasNone) {
    const Quat west = look_along(-world_right);
    EXPECT_EQ(orient_along(west, Vec3(0)), west);
    EXPECT_TRUE(near(orient_along(west, world_up) * world_right, west * world_right));
    EXPECT_TRUE(near(orient_along(west, {0, 3, 4}) * world_forward, {0, 0.6, 0.8}));
}

TEST(Interpolate, LeavesATransformAtRestExactlyAsItIs) {
    Random random(14);
    for (int i = 0; i < 1000; ++i) {
        const Transform still{random.within(100), random.rotation(), Vec3(2) + random.within(1)};
        ASSERT_EQ(interpolate(still, still, random.unit()), still);
    }
}

TEST(ScreenRay, PassesThroughWhatTheMatricesDrawThere) {
    Random random(13);
    const Viewport viewport{{200, 30}, {777, 555}};
    for (int i = 0; i < 1000; ++i) {
        const Camera camera{random.within(20), random.rotation(),
                            i % 2 == 0 ? Projection::perspective : Projection::orthographic};
        const Vec2 cursor = viewport.corner + viewport.size * Vec2{random.unit(), random.unit()};
        const Vec3 point = screen_ray(camera, viewport, cursor).at(30);
        const Vec4 clip = view_projection(camera, viewport.aspect()) * Vec4(point, 1);
        const Vec2 drawn = viewport.corner + viewport.size * Vec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) * 0.5F;
        ASSERT_LT(glm::distance(drawn, cursor), 0.01F);
        ASSERT_LT(glm::distance(must(world_to_window(camera, viewport, point)), cursor), 0.01F);
    }
    EXPECT_TRUE(near(screen_ray({}, {Vec2(0), Vec2(0)}, Vec2(5)).direction, world_forward));
    EXPECT_FALSE(world_to_window({}, viewport, {0, 0, 1}));
}

TEST(Motion, AssertsItsPreconditions) {
    EXPECT_TRUE(breaks_precondition([] { std::ignore = screen_ray({.field_of_view = 60}, {}, Vec2(0)); })) << "degrees";
    EXPECT_TRUE(breaks_precondition([] { std::ignore = projection_matrix({.near_plane = 2, .far_plane = 1}, 1); }));
    EXPECT_TRUE(breaks_precondition([] { std::ignore = look_at(Vec3(0), Vec3(infinity)); }));
    EXPECT_FALSE(breaks_precondition([] { std::ignore = turn_to(0.0F, 1.0F, infinity); }));
}

} // namespace
} // namespace pg::test
