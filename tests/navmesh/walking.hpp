#pragma once

#include "engine/bake/path_finder.hpp"
#include "engine/character/character.hpp"
#include "engine/io/level.hpp"
#include "tests/support/nav_points.hpp"
#include "tests/support/support.hpp"

namespace pg::test {

inline Scene scene_from(const std::filesystem::path& file) { return build_scene(describe(must(load_scene(file)))); }

inline Scene scene_of_boxes(const std::vector<Aabb>& boxes, const Transform& placed = {}) {
    Scene scene;
    for (const Aabb& box : boxes) {
        scene.add({box, placed});
    }
    return scene;
}

struct Pace {
    float speed = 4;
    float rate = 30;
};

struct Journey {
    Vec3 feet;
    int steps_in_air = 0;
    std::optional<Stall> stall{}; ///< The first that the follower reported.
};

/// How a character that follows the path fares, given twice the time that the path should take.
inline Journey follow(const Scene& scene, const Agent& agent, const NavPath& path, const Pace& pace = {}) {
    Character character(path.corners.front().at, agent);
    PathFollower follower(path, 0.1F);
    for (int step = 0; step < 10; ++step) { // The mesh is only near the ground.
        character.update(scene, {}, 0.05F);
    }
    const float seconds = 2 * path.plan_length() / pace.speed + 2 * static_cast<float>(path.links.size() + 1);
    Journey journey{};
    for (int step = 0; step < static_cast<int>(seconds * pace.rate) && !follower.has_arrived(); ++step) {
        const PathFollower::Steering steering =
            follower.steer(character.feet(), pace.speed, 1 / pace.rate, agent.gravity);
        character.update(scene, {steering.velocity, steering.jump}, 1 / pace.rate);
        journey.steps_in_air += character.ground_state() != GroundState::on_ground ? 1 : 0;
        if (!journey.stall) {
            journey.stall = follower.stall();
        }
    }
    journey.feet = character.feet();
    return journey;
}

inline void walk_a_hundred_paths(const std::filesystem::path& file, const Agent& agent = {}) {
    const Scene scene = scene_from(file);
    PathFinder finder(scene, {agent});
    Random random(7);
    for (int walked = 0; walked < 100;) {
        const NavPoint from = random_point(finder.mesh(), random);
        const NavPoint to = random_point(finder.mesh(), random);
        if (finder.mesh().island(from.polygon) == finder.mesh().island(to.polygon)) {
            const Journey journey = follow(scene, agent, finder.find(from.at, to.at));
            EXPECT_TRUE(near(journey.feet, to.at, agent.radius)) << file.filename() << ", path " << walked;
            EXPECT_FALSE(journey.stall) << file.filename() << ", path " << walked;
            ++walked;
        }
    }
}

} // namespace pg::test
