#include "tests/support/course.hpp"

// How the character keeps to the ground: down stairs, under ceilings, over gaps and against rocks.
namespace pg::test {
namespace {

float any_rate(Random& random) { return std::round(random.between(15, 240)); }

TEST(CharacterGround, KeepsItsOwnSpeedInEveryUpdateDownSteepStairs) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(Course::near_or_far(random), random.chance(0.5F));
        const float rise = random.between(0.15F, 0.34F);
        const float tread = random.between(0.2F, 0.35F);
        for (float stair = 0; stair < 8; ++stair) {
            course.add({{-9, 0, -20}, {stair * tread, (8 - stair) * rise, 20}});
        }
        const float rate = any_rate(random);
        const Vec3 velocity = course.place.rotation * Vec3(1, 0, random.between(-1, 1)) * random.between(0.5F, 4);
        Character character(course.place.to_world({-1, 8 * rise, 0}), {.radius = random.between(0.2F, 0.8F)});
        while (course.place.to_local(character.feet()).x < 4) {
            character.update(course.scene, {velocity}, 1 / rate);
            ASSERT_EQ(character.ground_state(), GroundState::on_ground);
            ASSERT_TRUE(near(horizontal(character.velocity()), velocity, 1e-3));
        }
    });
}

TEST(CharacterGround, GetsThroughASlopingTunnelBothWaysJustIfItFits) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const float slope = glm::radians(random.between(5, 40));
        const float spare = random.chance(0.7F) ? random.between(0.004F, 0.05F) : -0.004F;
        const Transform tilt{{0, 20, 0}, glm::angleAxis(slope, -world_forward)};
        const float gap = 0.8F + std::cos(slope) + spare; // The default capsule's extent across the tunnel.
        Course course(random);
        course.add({{-12, -1, -3}, {12, 0, 3}}, tilt);
        course.add({{-3, gap, -3}, {3, gap + 1, 3}}, tilt);
        for (const float way : {-1.0F, 1.0F}) {
            const Vec3 start = tilt.to_world({-6 * way, 0.4F, 0}) - world_up * 0.4F;
            const Course::Run run = course.run(start, {{5 * way, 0, 0}}, 2, any_rate(random));
            EXPECT_EQ(run.feet.x * way > 3.5F, spare > 0) << "out at the far end";
            EXPECT_EQ(run.steps_in_air, 0);
        }
    });
}

TEST(CharacterGround, StepsOnAThresholdUnderALintelThatLeavesItRoom) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(random);
        const float rise = random.between(0.03F, 0.33F);
        course.add({{2, 0, -5}, {9, rise, 5}});
        course.add({{2, rise + 1.805F, -5}, {2.3F, 4, 5}});
        const Agent agent{.radius = random.between(0.15F, 0.6F)};
        EXPECT_GT(course.run(Vec3(0), {{2, 0, 0}}, 2, any_rate(random), agent).feet.x, 3.5F);
    });
}

TEST(CharacterGround, WalksOverAGapJustIfItIsWiderThanTheGap) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const float gap = random.chance(0.6F) ? random.between(0.01F, 0.79F) : random.between(0.81F, 0.9F);
        Course course(random);
        course.add({{-3, 0, -5}, {1, 5, 5}});
        course.add({{1 + gap, 0, -5}, {9, 5, 5}});
        const float seconds = std::round(random.between(1, 4));
        const Course::Run run = course.run({0, 5, 0}, {{4 / seconds, 0, 0}}, seconds, any_rate(random));
        EXPECT_EQ(run.steps_in_air == 0, gap < 0.8F);
        EXPECT_TRUE(gap > 0.8F || near(run.feet, {4, 5, 0}, 1e-3));
    });
}

TEST(CharacterGround, SettlesAgainstAnyHeapOfRocks) {
    for_seeds(1500, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course;
        for (int rock = 0; rock < 6; ++rock) {
            const Vec3 center = horizontal(random.within(2.5F)) + world_up * 0.4F;
            std::array<Vec3, 7> points{};
            std::ranges::generate(points, [&] { return center + random.within(1.4F) * Vec3(1, 0.45F, 1); });
            course.scene.add({share(must(ConvexHull::around(points)))});
        }
        Character character(horizontal(random.within(3.5F)) + world_up * 1.3F);
        const Vec3 velocity = glm::normalize(horizontal(random.within(1) - character.feet())) * random.between(1, 6);
        const int rate = 20 + static_cast<int>(random.below(60));
        Vec3 from(0);
        float travelled = 0;
        for (int step = -5 * rate; step < rate; ++step) {
            if (step == 0) {
                from = character.feet();
                travelled = 0;
            }
            character.update(course.scene, {velocity}, 1.0F / static_cast<float>(rate));
            travelled += glm::length(character.velocity()) / static_cast<float>(rate);
        }
        const float gained = glm::distance(from, character.feet());
        EXPECT_TRUE(gained > 0.1F || travelled < gained + 0.5F) << "it went " << travelled << " m on the spot";
    });
}

} // namespace
} // namespace pg::test
