#include "engine/collision/slide.hpp"
#include "engine/geometry/ray.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

TEST(Preconditions, EveryCallCatchesTheIdOfARemovedBody) {
    Scene scene;
    const BodyId dead = scene.add({Sphere{Vec3(0), 1}});
    scene.remove(dead);
    for (const BodyId id : {dead, BodyId{7}}) {
        EXPECT_TRUE(breaks_precondition([&] { scene.remove(id); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.remove_all(std::array{id}); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_shape(id, Sphere{}); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_transform(id, {}); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_layers(id, 2); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_name(id, "Door"); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_user_data(id, 5); }));
        EXPECT_TRUE(breaks_precondition([&] { scene.set_sections(id, {}); }));
        EXPECT_TRUE(breaks_precondition([&] { return scene.name(id); }));
        EXPECT_TRUE(breaks_precondition([&] { return scene.bounds(id); }));
        EXPECT_TRUE(breaks_precondition([&] { return scene.handle(id); }));
        EXPECT_TRUE(breaks_precondition([&] { return scene.triangle({id}); }));
        EXPECT_FALSE(breaks_precondition([&] { return scene.has(id); }));
    }
}

TEST(Preconditions, UncheckedChangesToARemovedBodyDoNotReachTheNextOne) {
    Scene scene;
    const BodyId dead = scene.add({Sphere{Vec3(0), 1}});
    scene.remove(dead);
    const AssertHandler handler = set_assert_handler(nullptr);
    scene.remove(dead);
    scene.set_layers(dead, 1);
    scene.set_name(dead, "Door");
    set_assert_handler(handler);
    EXPECT_FALSE(scene.find("Door"));
    EXPECT_EQ(scene.add({Sphere{}}), dead);
    EXPECT_EQ(scene.add({Sphere{}}), dead + 1);
}

TEST(Preconditions, CatchShapesThatAreNotValid) {
    const Sphere ball{Vec3(0), 1};
    Scene scene;
    std::vector<Contact> contacts;
    for (const ConvexShape& bad : std::array<ConvexShape, 4>{Sphere{Vec3(0), -1}, Capsule{world_up, Vec3(0), -1},
                                                             OrientedBox{Vec3(0), {1, -1, 1}}, Cone{-1, 1}}) {
        EXPECT_TRUE(breaks_precondition([&] { return scene.add({bad}); }));
        EXPECT_TRUE(breaks_precondition([&] { return scene.sweep(bad, world_up); }));
        EXPECT_TRUE(breaks_precondition([&] { return slide(scene, bad, world_up, contacts); }));
        EXPECT_TRUE(breaks_precondition([&] { return penetration(ball, bad); }));
    }
    EXPECT_TRUE(breaks_precondition([&] { return scene.add({SharedMesh()}); }));
    EXPECT_TRUE(breaks_precondition([&] { return scene.add({.shape = ball, .sections = {{}}}); }));
    EXPECT_TRUE(breaks_precondition([&] { return intersect(Ray{}, Sphere{Vec3(0), -1}); }));
    EXPECT_FALSE(breaks_precondition([&] { return scene.add({ball}); }));
}

} // namespace
} // namespace pg::test
