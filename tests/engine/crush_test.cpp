#include "engine/character/character.hpp"
#include "tests/support/course.hpp"

namespace pg::test {
namespace {

/// A character of any size on a floor, and boxes that close in on it: as boxes, hulls or closed meshes.
struct Press {
    explicit Press(Random& random)
        : course(Course::near_or_far(random), random.chance(0.5F)),
          agent{random.between(0.2F, 0.6F), random.between(1.5F, 2.4F)}, character(course.place.position, agent),
          kind(random.below(3)), thickness(random.chance(0.5F) ? random.between(0.01F, 0.3F) : random.between(2.5F, 4)),
          seconds(1 / random.between(10, 240)) {}

    BodyId add(const Aabb& box, const Transform& own) {
        const Mesh mesh = box_mesh(box);
        const std::array shapes{Shape(box), Shape(share(must(ConvexHull::around(mesh.vertices)))), Shape(share(mesh))};
        return course.scene.add({shapes.at(kind), course.place * own});
    }
    void move(BodyId id, const Transform& own) { course.scene.set_transform(id, course.place * own); }
    /// Returns the feet, in the course's space.
    Vec3 update(const CharacterInput& input = {}) {
        character.update(course.scene, input, seconds);
        return course.place.to_local(character.feet());
    }

    Course course;
    Agent agent;
    Character character;
    std::uint32_t kind;
    float thickness;
    float seconds;
};

Quat slight_tilt(Random& random) {
    const float degrees = random.chance(0.5F) ? 0 : random.between(0, 8);
    return glm::angleAxis(glm::radians(degrees), unit_or(horizontal(random.direction()), world_right));
}

/// From a few millimetres up to `longest`, in one update.
float any_stride(Random& random, float longest) { return longest * std::pow(0.01F, random.unit()); }

TEST(Crushing, ItStaysUnderASlabUntilThatWithdrawsOrHasPassed) {
    for_seeds(300, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Press press(random);
        const Agent& agent = press.agent;
        const Quat tilt = slight_tilt(random);
        const float stride = any_stride(random, agent.height - 1.3F * agent.radius);
        float underside = agent.height + 0.02F + random.between(0, stride);
        const BodyId slab = press.add({{-3, 0, -3}, {3, press.thickness, 3}}, {world_up * underside, tilt});
        const bool passes = random.chance(0.5F);
        const float lowest = passes ? -press.thickness - 0.2F : random.between(0, agent.height - 0.1F);
        const auto check = [&] {
            press.move(slab, {world_up * underside, tilt});
            const Vec3 feet = press.update();
            const float top = underside + press.thickness;
            ASSERT_TRUE(near(feet, Vec3(0), 3e-3)) << underside;
            ASSERT_TRUE(underside > agent.height - 0.02F || top < 0.02F || press.character.is_crushed()) << underside;
            ASSERT_FALSE((underside > agent.height + 0.02F || top < -0.06F) && press.character.is_crushed());
        };
        check();
        while (underside > lowest && !HasFailure()) {
            underside = std::max(underside - stride, lowest);
            check();
        }
        while (!passes && underside < agent.height + 0.1F && !HasFailure()) {
            underside += stride;
            check();
        }
        EXPECT_GT(glm::length(press.update({{2, 0, 0}})), press.seconds) << "it walks again";
    });
}

TEST(Crushing, ALiftNeverPushesItThroughTheCeilingNorDropsItThroughItsFloor) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Press press(random);
        const float height = press.agent.height;
        const float ceiling = height + 1.5F;
        press.course.add({{-5, 0, -5}, {5, 0.02, 5}}, {world_up * ceiling, slight_tilt(random)});
        float top = 0.5F;
        const BodyId lift = press.add({{-3, -press.thickness, -3}, {3, 0, 3}}, {world_up * top});
        press.character.place(press.course.place.to_world(world_up * top));
        press.update();
        const float stride = any_stride(random, height);
        const float highest = random.between(1.6F, ceiling);
        for (const float goal : {highest, 0.5F}) {
            while (top != goal) {
                top = std::clamp(goal, top - stride, top + stride);
                press.move(lift, {world_up * top});
                const Vec3 feet = press.update();
                ASSERT_LT(feet.y, 1.55F) << top;
                ASSERT_GT(feet.y, std::min(top, 1.45F) - 3e-3F) << top;
                ASSERT_LT(glm::length(horizontal(feet)), 0.3F) << top;
                ASSERT_TRUE(std::abs(top - 1.5F) < 0.06F || press.character.is_crushed() == (top > 1.5F)) << top;
            }
        }
    });
}

TEST(Crushing, ItStaysBetweenTwoWallsThatCloseAndOpen) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Press press(random);
        const float radius = press.agent.radius;
        const BodyId left = press.add({{-press.thickness, 0, -3}, {0, 4, 3}}, {{-1, 0, 0}});
        const BodyId right = press.add({{0, 0, -3}, {press.thickness, 4, 3}}, {{1, 0, 0}});
        const float right_share = random.chance(0.5F) ? 0 : random.unit();
        const float stride = any_stride(random, 0.95F * radius);
        float gap = 2;
        for (const float goal : {0.0F, 2.0F}) {
            while (gap != goal) {
                gap = std::clamp(goal, gap - stride, gap + stride);
                const float right_face = 1 - (2 - gap) * right_share;
                press.move(left, {{right_face - gap, 0, 0}});
                press.move(right, {{right_face, 0, 0}});
                const Vec3 feet = press.update();
                ASSERT_TRUE(near({0, feet.y, feet.z}, Vec3(0), 3e-3)) << gap;
                ASSERT_LT(std::abs(feet.x - (right_face - gap / 2)), std::abs(gap / 2 - radius) + 3e-3F) << gap;
                ASSERT_TRUE(std::abs(gap - 2 * radius) < 5e-3F || press.character.is_crushed() == (gap < 2 * radius))
                    << gap;
            }
        }
    });
}

TEST(Crushing, ItIsFreedByCrouchingOrWhenTheSlabIsRemoved) {
    for (const bool crouches : {true, false}) {
        Course course;
        const BodyId slab = course.add({{-3, 0, -3}, {3, 1, 3}});
        Character character;
        for (int step = 0; step <= 8; ++step) {
            course.scene.set_transform(slab, {world_up * (2 - 0.1F * static_cast<float>(step))});
            character.update(course.scene, {}, 0.02F);
        }
        character.update(course.scene, {{5, 0, 0}, 5}, 0.02F);
        EXPECT_TRUE(character.is_crushed() && near(character.feet(), Vec3(0)));
        if (!crouches) {
            course.scene.remove(slab);
        }
        character.update(course.scene, {.velocity = {5, 0, 0}, .crouch = crouches}, 0.02F);
        EXPECT_TRUE(!character.is_crushed() && near(character.feet(), {0.1, 0, 0}));
    }
}

} // namespace
} // namespace pg::test
