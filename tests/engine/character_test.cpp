#include "engine/character/character.hpp"
#include "engine/character/events.hpp"
#include "engine/character/walk.hpp"
#include "tests/support/course.hpp"

namespace pg::test {
namespace {

constexpr float frame_seconds = 1.0F / 60;

TEST(Character, TakesStairsUpAndDownAtAnyRateSpeedAndWidthWithoutLosingSpeed) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(random);
        const float rise = random.between(0.1F, 0.22F);
        const float tread = random.between(0.25F, 0.5F);
        for (float stair = 0; stair < 8; ++stair) {
            course.add({{3 + stair * tread, 0, -20}, {30, (stair + 1) * rise, 20}});
        }
        const float rate = std::round(random.between(10, 240));
        const float seconds = std::round(random.between(1, 6));
        const Vec3 way(10, 0, random.between(-5, 5));
        const Agent agent{.radius = random.between(0.2F, 1.2F), .height = 2.5F};
        const Course::Run climbed = course.run(Vec3(0), {way / seconds}, seconds, rate, agent);
        EXPECT_TRUE(near(climbed.feet, way + world_up * 8.0F * rise, 0.05));
        const Course::Run descended = course.run(climbed.feet, {-way / seconds}, seconds, rate, agent);
        EXPECT_TRUE(near(descended.feet, Vec3(0), 0.1));
        EXPECT_EQ(climbed.steps_in_air + descended.steps_in_air, 0);
    });
}

TEST(Character, ItsStepHeightIsExactForAnyWidth) {
    for_seeds(300, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const Agent agent{.radius = random.between(0.15F, 2), .height = 4, .step_height = random.between(0.05F, 0.6F)};
        const float rate = std::round(random.between(10, 240));
        for (const float excess : {-0.002F, 0.004F}) {
            Course course(random);
            course.add({{3, 0, -20}, {30, agent.step_height + excess, 20}});
            const Course::Run run = course.run(Vec3(0), {{3, 0, 1}}, 2, rate, agent);
            EXPECT_NEAR(run.highest, excess < 0 ? agent.step_height + excess : 0, 1e-3);
            EXPECT_EQ(run.feet.x > 5.9F, excess < 0);
        }
    });
}

TEST(Character, StepsOverBevelsPipesAndRails) {
    for (const Shape& obstacle :
         {Shape(Capsule{{2, 0.1, -5}, {2, 0.1, 5}, 0.2F}), Shape(Cylinder{{2, 0.1, -5}, {2, 0.1, 5}, 0.1F}),
          Shape(Aabb{{2, 0, -5}, {2.01, 0.3, 5}}),
          Shape(share(must(
              ConvexHull::around(std::array<Vec3, 4>{{{2, 0, -50}, {2, 0, 50}, {2.15, 0.3, 0}, {3, 0.3, 0}}}))))}) {
        Course course;
        course.scene.add({obstacle});
        EXPECT_NEAR(course.run(Vec3(0), {{2, 0, 0}}, 2, 120).feet.x, 4, 0.1);
    }
}

TEST(Character, StandsStillOnGentleSlopesAndNeverGetsUpSteepOnes) {
    for_seeds(100, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const float limit = random.between(20, 60);
        const Agent agent{.max_slope = glm::radians(limit)};
        const float rate = std::round(random.between(10, 240));
        Course gentle(random);
        gentle.add_slope(limit - 0.5F);
        const Course::Run climbed = gentle.run(Vec3(0), {{3, 0, 1}}, 2, rate, agent);
        EXPECT_TRUE(near(horizontal(climbed.feet), {6, 0, 2}, 1e-3));
        EXPECT_TRUE(near(gentle.run(climbed.feet, {}, 3, rate, agent).feet, climbed.feet, 1e-3));
        EXPECT_EQ(climbed.steps_in_air + gentle.run(climbed.feet, {{-9, 0, 0}}, 1, rate, agent).steps_in_air, 0);

        Course steep(random);
        steep.add_slope(limit + 0.5F);
        EXPECT_LT(steep.run(Vec3(0), {{3, 0, 1}}, 3, rate, agent).highest, 1e-3);
        EXPECT_LT(steep.run(Vec3(0), {{6, 0, 0}, 4}, 5, rate, agent).highest, 16 / (2 * 9.81) + 1e-3);
    });
}

TEST(Character, ReportsItsGroundAndContacts) {
    Course course;
    course.add_slope(60);
    Character character({4, 6, 0});
    std::vector<GroundState> states;
    for (int step = 0; step < 200; ++step) {
        character.update(course.scene, {{1, 0, 0}}, frame_seconds);
        if (states.empty() || states.back() != character.ground_state()) {
            states.push_back(character.ground_state());
        }
    }
    EXPECT_EQ(states, (std::vector{GroundState::in_air, GroundState::on_steep_slope, GroundState::on_ground}));
    EXPECT_EQ(must(character.ground()).body, 0);
    EXPECT_EQ(must(character.ground()).normal, world_up);
    ASSERT_EQ(character.contacts().size(), 1);
    EXPECT_NEAR(character.contacts()[0].normal.y, 0.5, 1e-5);
}

TEST(Character, SnappingNeverCancelsAJump) {
    const Course course;
    for (const float rate : {10.0F, 60.0F, 240.0F}) {
        EXPECT_NEAR(course.run(Vec3(0), {{5, 0, 0}, 0.981F}, 0.1F, rate).feet.y, 0.981 * 0.1 / 2, 1e-5);
    }
}

TEST(Character, AJumpFromADescendingLiftLeavesItForTheSameTimeAsFromTheFloor) {
    Scene scene;
    const BodyId lift = scene.add({Aabb{{-2, -0.2, -2}, {2, 0, 2}}});
    Character rider;
    int steps_in_air = 0;
    for (int step = 0; step < 120; ++step) {
        scene.set_transform(lift, {Vec3(1, -2, 0) * frame_seconds * static_cast<float>(step)});
        rider.update(scene, {.jump = step == 30 ? 1.5F : 0}, frame_seconds);
        steps_in_air += rider.ground_state() == GroundState::in_air ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<float>(steps_in_air) * frame_seconds, 2 * 1.5 / 9.81, 0.02);
    EXPECT_TRUE(near(rider.feet(), scene.body(lift).transform.position, 0.02));
}

TEST(Character, ARiderDoesNotDriftInTenThousandSteps) {
    Scene scene;
    const BodyId platform = scene.add({Cylinder{-world_up, Vec3(0), 4}});
    Character rider({2.5, 0, 1});
    double turned = 0;
    for (int step = 0; step <= 10'000; ++step) {
        const float time = static_cast<float>(step) * frame_seconds;
        scene.set_transform(platform,
                            {{30 * std::sin(time / 4), 5 * std::sin(time), time}, glm::angleAxis(time, world_up)});
        rider.update(scene, {}, frame_seconds);
        turned += rider.turned();
        ASSERT_EQ(rider.ground_state(), GroundState::on_ground);
    }
    EXPECT_TRUE(near(scene.body(platform).transform.to_local(rider.feet()), {2.5, 0, 1}, 1e-3));
    EXPECT_NEAR(turned, 10'000 * frame_seconds, 1e-2);
}

TEST(Character, IsPushedByADoorAndThenCrushedButNeverThroughTheWall) {
    for_seeds(60, [](ShapeMaker& maker) {
        Course course(maker.random);
        course.add({{3, 0, -9}, {3.02, 4, 9}});
        const BodyId door = course.add({{-3, 0, -9}, {-1, 4, 9}});
        const float door_step = maker.random.between(0.01F, 0.3F);
        Character character(course.place.position);
        for (float face = -1; face < 3.5F; face += door_step) {
            course.scene.set_transform(door, course.place * Transform{{face + 1, 0, 0}});
            character.update(course.scene, {}, frame_seconds);
            const float x = course.place.to_local(character.feet()).x;
            ASSERT_LT(x, 2.601F);
            ASSERT_TRUE(face > 2.19F || (!character.is_crushed() && x > face + 0.399F));
            ASSERT_TRUE(face < 2.21F || face > 2.6F || character.is_crushed());
        }
    });
}

TEST(Character, CrouchesUnderASlabAndStandsUpOnlyBeyondIt) {
    Course course;
    course.add({{2, 1.2, -5}, {5, 2, 5}});
    EXPECT_NEAR(course.run(Vec3(0), {{2, 0, 0}}, 2).feet.x, 1.6, 1e-3);
    Character character;
    for (int step = 0; step < 200; ++step) {
        const float x = character.feet().x;
        character.update(course.scene, {.velocity = {2, 0, 0}, .crouch = x < 3}, frame_seconds);
        ASSERT_EQ(character.is_crouching(), x < 5.4F) << x;
    }
}

TEST(Character, BlocksOthersAndNotItself) {
    Course course;
    std::array pair{Character({-2, 0, 0}), Character({2, 0, 0})};
    for (int step = 0; step < 120; ++step) {
        for (Character& one : pair) {
            one.update(course.scene, {.velocity = {one.feet().x < 0 ? 3 : -3, 0, 0}, .crouch = step > 90},
                       frame_seconds);
            one.appear_in(course.scene);
        }
    }
    EXPECT_NEAR(pair[1].feet().x - pair[0].feet().x, 0.8, 1e-3);
    EXPECT_NEAR(pair[0].feet().x, -0.4, 0.05);
    std::vector<Contact> bodies;
    course.scene.overlap(Sphere{Vec3(0), 9}, bodies);
    EXPECT_EQ(bodies.size(), 3);
}

TEST(Character, RecoversOnTheSideThatItCameFrom) {
    for (const bool is_mesh : {false, true}) {
        Course course({}, is_mesh);
        course.add({{0, 0, -9}, {0.1, 4, 9}});
        for (const float side : {-1.0F, 1.0F}) {
            Character character;
            character.place({0.2, -0.1, 0}, Vec3(3 * side, 0, 0));
            character.update(course.scene, {}, frame_seconds);
            EXPECT_TRUE(near(character.feet(), {0.05 + 0.45 * side, 0, 0}, 0.11));
        }
    }
}

TEST(Character, TracingChangesNothingAndAnInvalidAgentNeverMoves) {
    Course course;
    course.add({{0.45, 0, -9}, {5, 0.2, 9}});
    Character plain;
    Character traced;
    Trace trace;
    plain.update(course.scene, {{9, 0, 0}}, frame_seconds);
    traced.update(course.scene, {{9, 0, 0}}, frame_seconds, {}, &trace);
    EXPECT_EQ(plain.feet(), traced.feet());
    std::vector<CharacterEvent::Kind> kinds;
    std::ranges::transform(trace.events_of<CharacterEvent>(), std::back_inserter(kinds), &CharacterEvent::kind);
    using enum CharacterEvent::Kind;
    EXPECT_EQ(kinds, (std::vector{recovered, slid, stepped_up, stepped_forward, stepped_down}));

    EXPECT_TRUE(validate(Agent{.radius = 0}));
    EXPECT_TRUE(validate(Agent{.gravity = infinity}));
    EXPECT_EQ(course.run(Vec3(0), {{1, 0, 0}}, 1, 60, {.height = -1}).feet, Vec3(0));
}

// Without a trace, a step that cannot gain is refused before it comes down.
TEST(Character, TracingChangesNoStepAmongRubble) {
    Random random(46);
    Course course;
    for (int i = 0; i < 60; ++i) {
        course.scene.add(
            {OrientedBox{horizontal(random.within(4)), random.in({Vec3(0.1F), Vec3(0.6F)}), random.rotation()}});
    }
    // A kerb against a wall, where every step is in vain.
    course.add({{3, 0, -9}, {4, 0.3, 9}});
    course.add({{3.01, 0, -9}, {4, 3, 9}});
    std::ptrdiff_t refused = 0;
    for (int walk = 0; walk < 60; ++walk) {
        Character plain(horizontal(random.within(3)) + world_up);
        Character traced = plain;
        const CharacterInput input{horizontal(random.direction()) * 2.0F + world_right * 3.0F};
        Trace trace;
        for (int step = 0; step < 80; ++step) {
            plain.update(course.scene, input, frame_seconds);
            traced.update(course.scene, input, frame_seconds, {}, &trace);
            ASSERT_EQ(plain.feet(), traced.feet());
        }
        refused += std::ranges::count(trace.events_of<CharacterEvent>(), CharacterEvent::Kind::step_refused,
                                      &CharacterEvent::kind);
    }
    EXPECT_GT(refused, 100);
}

TEST(Character, AStageThatIsSwitchedOffShowsItsBug) {
    Course course;
    course.add({{1, 0, -9}, {5, 0.2, 9}});
    for (const bool steps_up : {true, false}) {
        Character character;
        character.stages.step_up = steps_up;
        for (int step = 0; step < 60; ++step) {
            character.update(course.scene, {{2, 0, 0}}, frame_seconds);
        }
        EXPECT_NEAR(character.feet().y, steps_up ? 0.2 : 0, 1e-4);
    }
}

TEST(Character, ItsBodyKeepsItsNameAndUserDataWhenItCrouches) {
    Course course;
    Character character;
    const BodyHandle standing = character.appear_in(course.scene);
    course.scene.set_name(standing.id, "Player");
    course.scene.set_user_data(standing.id, 7);
    character.update(course.scene, {.crouch = true}, frame_seconds);
    const Body& crouching = course.scene.body(character.appear_in(course.scene).id);
    EXPECT_TRUE(course.scene.find(standing));
    EXPECT_EQ(crouching.name, "Player");
    EXPECT_EQ(crouching.user_data, 7);
}

TEST(Character, ACopyThatIsAssignedBackRunsAsItDidAndLeavesNoStrayBody) {
    for_seeds(40, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(random);
        Character character(course.place.position);
        const auto play = [&](std::uint32_t seed, std::uint32_t steps) {
            Random inputs(seed);
            std::vector<Vec3> track;
            for (std::uint32_t step = 0; step < steps; ++step) {
                character.update(course.scene, {inputs.within(5), 0, inputs.chance(0.5F)}, frame_seconds);
                track.push_back(course.scene.bounds(character.appear_in(course.scene).id).max);
            }
            return track;
        };
        // A copy from before the first `appear_in` knows of no body, so the scene must go back with it.
        const std::uint32_t steps_before = random.below(4);
        play(1, steps_before);
        const Character saved = character;
        const Scene saved_scene = course.scene;
        const std::vector<Vec3> track = play(2, 20);
        character = saved;
        if (steps_before == 0 || random.chance(0.5F)) {
            course.scene = saved_scene;
        }
        EXPECT_EQ(play(2, 20), track);
        EXPECT_EQ(course.scene.id_limit(), 2);
    });
}

TEST(Character, StaysPutWhenAnotherLandsOnIt) {
    for_seeds(120, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(Course::near_or_far(random), random.chance(0.5F));
        const auto any_agent = [&] { return Agent{random.between(0.15F, 0.8F), random.between(1.6F, 2.5F)}; };
        const float rate = std::round(random.between(10, 240));
        const Vec3 off_center(random.chance(0.5F) ? 0.02F : random.between(0, 0.6F), 3, 0);
        std::array pair{Character(course.place.position, any_agent()),
                        Character(course.place.to_world(off_center), any_agent())};
        for (int step = 0; step < static_cast<int>(3 * rate); ++step) {
            for (Character& one : pair) {
                one.update(course.scene, {}, 1 / rate);
                one.appear_in(course.scene);
                ASSERT_FALSE(one.is_crushed());
            }
        }
        EXPECT_TRUE(near(pair[0].feet(), course.place.position, 1e-3));
        EXPECT_TRUE(near(pair[1].velocity(), Vec3(0), 1e-3));
    });
}

TEST(Character, AJumpAskedForJustAboveTheFloorStartsFromTheFloor) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const Course course(Course::near_or_far(random), random.chance(0.5F));
        const Agent agent{.radius = random.between(0.05F, 1), .height = 2};
        const float seconds = 1 / random.between(10, 240);
        const float reach = std::max(agent.radius, agent.step_height) / 4;
        Character character(course.place.to_world(world_up * random.between(0, 2 * reach)), agent);
        const auto height = [&] { return character.feet().y - course.place.position.y; };
        while (height() > 0.99F * reach) {
            Character too_early = character;
            too_early.update(course.scene, {.jump = 4}, seconds);
            ASSERT_TRUE(height() < 1.01F * reach || too_early.feet().y < character.feet().y);
            character.update(course.scene, {}, seconds);
        }
        character.update(course.scene, {.jump = 4}, seconds);
        EXPECT_NEAR(height(), (4 - agent.gravity * seconds / 2) * seconds, 1e-4);
    });
}

TEST(Character, HoldingJumpNeverGetsHigherThanOneJumpOnTheFloorOrOnALift) {
    for_seeds(200, [](ShapeMaker& maker) {
        Random& random = maker.random;
        Course course(random);
        const Vec3 lift_velocity = random.chance(0.3F) ? Vec3(0) : random.within(6);
        const float seconds = 1 / random.between(30, 240);
        const float jump = random.between(1, 6);
        Character holding(course.place.position);
        holding.update(course.scene, {}, seconds);
        Character once = holding;
        Transform lift = course.place;
        float highest = 0;
        float highest_holding = 0;
        for (int step = 0; step < 400; ++step) {
            lift.position += lift_velocity * seconds;
            course.scene.set_transform(0, lift);
            once.update(course.scene, {.jump = step == 0 ? jump : 0}, seconds);
            holding.update(course.scene, {.jump = jump}, seconds);
            if (const float height = once.feet().y - lift.position.y; height > highest + 1e-3F) {
                highest = height;
                ASSERT_EQ(holding.feet(), once.feet()) << "it jumped again while rising";
            }
            highest_holding = std::max(highest_holding, holding.feet().y - lift.position.y);
            ASSERT_TRUE(holding.ground() || near(horizontal(holding.velocity()), horizontal(lift_velocity), 0.01));
        }
        EXPECT_NEAR(highest_holding, highest, 2e-3);
    });
}

TEST(Character, RefusesAnUpdateThatIsNotFiniteOrTooLongAndGoesOnAsBefore) {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    for_seeds(20, [](ShapeMaker& maker) {
        Random& random = maker.random;
        const Course course(random);
        Character spared(course.place.position);
        Character tried = spared;
        for (int step = 0; step < 50; ++step) {
            const float bad = std::array{not_a_number, infinity, -infinity}.at(random.below(3));
            Vec3 bad_vector(1);
            bad_vector[static_cast<int>(random.below(3))] = bad;
            const CharacterInput input{random.within(5), random.chance(0.1F) ? 3.0F : 0.0F, random.chance(0.5F)};
            EXPECT_TRUE(tried.update(course.scene, {bad_vector, 5, true}, frame_seconds));
            EXPECT_TRUE(tried.update(course.scene, {input.velocity, bad}, frame_seconds));
            EXPECT_TRUE(tried.update(course.scene, input, bad) && tried.update(course.scene, input, -1));
            EXPECT_TRUE(tried.update(course.scene, {{1801, 0, 0}}, 1) && tried.update(course.scene, {}, 1e30F));
            EXPECT_TRUE(tried.place(bad_vector) && tried.place(Vec3(0), bad_vector));
            EXPECT_TRUE(Character(bad_vector).update(course.scene, input, frame_seconds));
            EXPECT_FALSE(tried.update(course.scene, input, 0));
            EXPECT_FALSE(tried.update(course.scene, input, frame_seconds) ||
                         spared.update(course.scene, input, frame_seconds));
            ASSERT_EQ(tried.capsule().b, spared.capsule().b);

            std::vector<Contact> contacts(1);
            const Walker walker{tried.feet()};
            EXPECT_EQ(walk(course.scene, walker, bad_vector, 0, contacts), walker.feet);
            EXPECT_EQ(walk(course.scene, walker, input.velocity, bad, contacts), walker.feet);
            EXPECT_EQ(walk(course.scene, walker, {1801, 0, 0}, 0, contacts), walker.feet);
            EXPECT_EQ(walk(course.scene, {walker.feet, {.radius = bad}}, input.velocity, 0, contacts), walker.feet);
            EXPECT_FALSE(is_finite(walk(course.scene, {bad_vector}, input.velocity, 0, contacts)));
            EXPECT_TRUE(contacts.empty());
        }
    });
    Scene scene;
    EXPECT_FALSE(scene.find(Character(Vec3(0), {.radius = not_a_number}).appear_in(scene)));
}

} // namespace
} // namespace pg::test
