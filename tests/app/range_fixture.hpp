#pragma once

#include "app/game/course.hpp"
#include "engine/io/heightmap.hpp"
#include "engine/motion/orientation.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {

/// A plane 220 m across its diagonal, so at scale 1, with the buggy in the middle facing -Z and a target 20 m ahead.
inline Level plain(float rise_ahead = 0) {
    Mesh mesh = grid_mesh(std::vector<float>(4), 2, 156);
    for (Vec3& vertex : mesh.vertices) {
        vertex = {vertex.x - 78, (78 - vertex.z) * rise_ahead, vertex.z - 78};
    }
    Level level = level_from(scene_of({mesh}), 1);
    level.start = Vec3(0);
    level.start_heading = 0;
    level.targets = {{{0, 2.5, -20}}};
    return level;
}

inline Level plain_with_wall(float degrees) {
    Level level = plain();
    level.geometry.add("a wall", assets().cube,
                       {{0, 0, -10}, glm::angleAxis(glm::radians(degrees), world_up), {40, 5, 0.2F}});
    return level;
}

inline void drive(Game& game, int steps, const Driving& driving = {}) {
    for (int i = 0; i < steps; ++i) {
        game.step(driving);
    }
}

inline Vec2 first_target_on_screen(DemoRunner& runner) {
    const Json screen = runner.state()["targets"][0]["screen"];
    return {screen.at(0).get<float>(), screen.at(1).get<float>()};
}

/// All the words that are drawn over the scene.
inline std::string text_of(const DrawList& list) {
    std::string text;
    const auto add = [&](const auto& items) {
        for (const auto& item : items) {
            text += item.text + "\n";
        }
    };
    add(list.captions);
    add(list.labels);
    for (const Board& board : list.boards) {
        text += board.title + "\n";
        add(board.words);
    }
    return text;
}

/// Drives the island's trial with a gamepad.
inline void drive_the_trial(DemoRunner& runner) {
    const Buggy& buggy = runner.game().buggy();
    Driver driver(must(make_course(runner.world().scene(), island())).route, 1, 12, Driver::AtEnd::drive_on);
    for (int frame = 0; frame < 3000 && runner.state()["trial"]["finished"] == false; ++frame) {
        const Driving driving = driver.drive(buggy);
        const float turn = std::remainder(must(driving.face) - buggy.heading, 2 * pi);
        Input input = driving.handbrake ? holding(Key::handbrake) : Input{};
        input.pad = {driving.throttle, std::clamp(buggy.speed < 0 ? -4 * turn : 4 * turn, -1.0F, 1.0F), {}, true};
        runner.frame(input, 2 * step_seconds, scene_area);
    }
}

} // namespace pg::test
