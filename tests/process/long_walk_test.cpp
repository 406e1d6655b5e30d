#include "engine/character/character.hpp"
#include "engine/io/level.hpp"
#include "tests/process/allocations.hpp"
#include "tests/support/support.hpp"

// Here, and not among the engine's tests, so that they run once and in the release build.

namespace pg::test {
namespace {

struct PlacedLevel {
    PlacedLevel(const std::filesystem::path& file, Vec3 offset) {
        scene.add({share(must(load_level(file, {})).mesh), {offset}});
    }

    /// A random place on walkable ground where a character fits.
    [[nodiscard]] Vec3 clear_spot(Random& random) const {
        for (;;) {
            const std::optional<RayHit> ground =
                scene.raycast({random.in(scene.bounds(0)), -world_up}, {}, Sides::front);
            if (ground && ground->normal.y > 0.8F &&
                !scene.penetration(Character(ground->point + world_up * 0.15F).capsule())) {
                return ground->point + world_up * 0.15F;
            }
        }
    }

    Scene scene;
};

/// Whether a wider capsule, a little off the ground, is free to make the motion. No wall or steep slope is then near.
bool had_room(const Scene& scene, const Character& before, Vec3 motion) {
    Capsule raised = before.capsule();
    raised = {raised.a + world_up * 0.1F, raised.b + world_up * 0.1F, raised.radius + 0.08F};
    return !scene.penetration(raised) && !scene.sweep(raised, motion);
}

void check_step(const Scene& scene, const Character& before, const Character& after, const CharacterInput& input,
                float seconds) {
    const Vec3 middle = world_up * 0.5F;
    ASSERT_FALSE(after.is_crushed());
    ASSERT_LT(scene.penetration(after.capsule()).value_or(Contact{}).depth, 1e-3) << "it ends in a wall";
    const bool is_short = glm::distance(before.feet(), after.feet()) < 0.5F; // A longer step may go round a corner.
    ASSERT_FALSE(is_short && scene.raycast_any(ray_along({before.feet() + middle, after.feet() + middle})))
        << "it falls through";
    if (before.ground_state() == GroundState::on_ground && input.jump == 0 && input.velocity == Vec3(0) &&
        before.velocity() == Vec3(0)) {
        ASSERT_EQ(after.feet(), before.feet()) << "it jitters at rest";
    }
    if (const Vec3 motion = input.velocity * seconds; before.is_crouching() == after.is_crouching() &&
                                                      before.ground_state() == GroundState::on_ground &&
                                                      had_room(scene, before, motion)) {
        ASSERT_GE(glm::distance(after.feet(), before.feet()), 0.5F * glm::length(motion) - 1e-3F) << "it sticks";
    }
}

TEST_F(PublicData, AMillionStepsNeverAllocateFallThroughEndInAWallJitterOrStick) {
    Random random(16);
    for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj"}) {
        for (const Vec3 offset : {Vec3(0), Vec3(4000, 0, -3000)}) {
            const PlacedLevel level(data / "levels" / name, offset);
            for (int walk = 0; walk < 167; ++walk) {
                Character character(level.clear_spot(random));
                const float seconds = 1 / random.between(10, 240);
                CharacterInput input;
                for (int step = 0; step < 1000 && !HasFailure(); ++step) {
                    if (random.chance(0.03F)) {
                        input = {horizontal(random.direction()) * (random.chance(0.2F) ? 0 : random.between(0.5F, 9)),
                                 0, random.chance(0.1F)};
                    }
                    input.jump = random.chance(0.01F) ? 5 : 0;
                    const Character before = character;
                    const std::size_t allocated = allocation_count();
                    character.update(level.scene, input, seconds);
                    ASSERT_EQ(allocation_count(), allocated);
                    SCOPED_TRACE(testing::Message()
                                 << name << " at " << offset.x << ", walk " << walk << ", step " << step);
                    check_step(level.scene, before, character, input, seconds);
                    if (character.feet().y < level.scene.bounds(0).min.y - 1) { // It has walked off the level's edge.
                        character = Character(level.clear_spot(random));
                    }
                }
            }
        }
    }
}

TEST_F(PublicData, TenThousandEmbeddedStartsRecoverWithoutCrossingAFace) {
    const PlacedLevel level(data / "levels/dungeon.obj", Vec3(0));
    const Vec3 middle = world_up * 0.9F;
    Random random(16);
    for (int starts = 0; starts < 10'000 && !HasFailure();) {
        const Vec3 clear = level.clear_spot(random);
        Character character(clear + random.within(0.7F));
        const Vec3 start = character.feet();
        if (level.scene.penetration(character.capsule()) &&
            !level.scene.raycast_any(ray_along({clear + middle, start + middle}))) {
            SCOPED_TRACE(++starts);
            character.update(level.scene, {}, 1e-4F);
            EXPECT_FALSE(character.is_crushed());
            EXPECT_LT(level.scene.penetration(character.capsule()).value_or(Contact{}).depth, 1e-3);
            EXPECT_FALSE(level.scene.raycast_any(ray_along({start + middle, character.feet() + middle})));
        }
    }
}

} // namespace
} // namespace pg::test
