#pragma once

#include "engine/character/character.hpp"
#include "tests/support/shape_maker.hpp"

namespace pg::test {

/// A floor with obstacles on it. `place` moves and turns them all together.
struct Course {
    explicit Course(const Transform& where = {}, bool of_triangles = false) : place(where), is_mesh(of_triangles) {
        add({{-40, -1, -40}, {40, 0, 40}});
    }
    explicit Course(Random& random) : Course(anywhere(random), false) { is_mesh = random.chance(0.5F); }

    static Transform anywhere(Random& random) {
        const Vec3 position = horizontal(random.within(50));
        return {position, glm::angleAxis(random.between(0, 2 * pi), world_up)};
    }

    /// As `anywhere`, and half of the time kilometres from the origin.
    static Transform near_or_far(Random& random) {
        Transform place = anywhere(random);
        place.position += random.chance(0.5F) ? random.in({{-4000, -300, -4000}, {4000, 300, 4000}}) : Vec3(0);
        return place;
    }

    BodyId add(const Aabb& box, const Transform& own = {}) {
        return scene.add({is_mesh ? Shape(share(box_mesh(box))) : box, place * own});
    }
    /// It rises along +X from x = 2.
    void add_slope(float degrees) {
        add({{-3, -2, -20}, {30, 0, 20}}, {{2, 0, 0}, glm::angleAxis(glm::radians(degrees), -world_forward)});
    }

    struct Run {
        Vec3 feet;
        int steps_in_air = 0;
        float highest = -infinity;
    };

    [[nodiscard]] Run run(Vec3 from, CharacterInput input, float seconds, float rate = 60,
                          const Agent& agent = {}) const {
        Character character(place.to_world(from), agent);
        input.velocity = place.rotation * input.velocity;
        Run result{};
        for (int step = 0; step < static_cast<int>(std::round(seconds * rate)); ++step) {
            character.update(scene, input, 1 / rate);
            result.steps_in_air += character.ground_state() != GroundState::on_ground ? 1 : 0;
            result.highest = std::max(result.highest, character.feet().y);
        }
        result.feet = place.to_local(character.feet());
        return result;
    }

    Transform place;
    bool is_mesh;
    Scene scene;
};

} // namespace pg::test
