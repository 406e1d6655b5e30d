#include "bench/crowd_scenes.hpp"

#include "bench/inputs.hpp"
#include "engine/bake/bake.hpp"

#include <fmt/format.h>

namespace pg::bench {
namespace {

/// The scene must begin at the origin, and be less than 400 m across.
NavMesh crowd_mesh(const Scene& scene) { return Bake(scene, CrowdScene::baked_with()).mesh; }

/// Two rooms, with a way between them along X. Two groups swap places through it.
CrowdScene two_way(std::string name, float width, float length, int each_way, float seconds) {
    constexpr Vec3 middle(25, 0, 15);
    const auto box = [&](Vec3 min, Vec3 max) { return Body{Aabb{middle + min, middle + max}}; };
    Scene scene;
    scene.add(box({-20, -1, -10}, {20, 0, 10}));
    scene.add(box({-length / 2, 0, -10}, {length / 2, 3, -width / 2}));
    scene.add(box({-length / 2, 0, width / 2}, {length / 2, 3, 10}));
    CrowdQuery query{.seconds = seconds};
    for (int i = 0; i < each_way; ++i) {
        const std::div_t place = std::div(i, 5);
        const int across = each_way > 1 ? place.rem - 2 : 0;
        const Vec3 offset(length / 2 + 4 + 1.5F * static_cast<float>(place.quot), 0, 1.5F * static_cast<float>(across));
        const Vec3 mirrored(-offset.x, 0, offset.z);
        query.agents.push_back({middle + offset, middle + mirrored});
        query.agents.push_back({middle + mirrored, middle + offset});
    }
    return {std::move(name), crowd_mesh(scene), query};
}

CrowdScene circle() {
    constexpr int count = 60;
    constexpr Vec3 middle(25, 0, 25);
    Scene scene;
    scene.add({Aabb{middle - Vec3(20, 1, 20), middle + Vec3(20, 0, 20)}});
    CrowdQuery query{.seconds = 60};
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / count;
        const Vec3 spoke = 12.0F * Vec3(std::cos(angle), 0, std::sin(angle));
        query.agents.push_back({middle + spoke, middle - spoke});
    }
    return {"Circle of radius 12 m", crowd_mesh(scene), query};
}

} // namespace

std::vector<CrowdScene> tight_scenes() {
    return {two_way("Door 1 m wide", 1, 0.3F, 15, 120), two_way("Passage 1.3 by 5 m", 1.3F, 5, 20, 150),
            two_way("Passage 1.1 by 8 m", 1.1F, 8, 1, 45), circle()};
}

CrowdScene town_crossing(int rows, std::size_t agents) {
    constexpr float spacing = 1.5F;
    constexpr Vec3 corner(5, 0, 5); // Clear of the tile's borders.
    Scene town = town_of(rows);
    const Aabb floor = town.bounds(0);
    for (BodyId id = 0; id < town.id_limit(); ++id) {
        town.set_transform(id, {corner});
    }
    const float side = floor.size().x;
    CrowdScene scene{fmt::format("Town of {:.0f} m", side), crowd_mesh(town), {.seconds = 2 * side}};
    const NavMesh& mesh = scene.mesh;

    const std::uint32_t streets = mesh.island(mesh.nearest(corner).value_or(NavPoint{}).polygon);
    const auto per_side = static_cast<int>(side / spacing);
    std::vector<Vec3> starts;
    for (int i = 0; i < per_side * per_side; ++i) {
        const Vec3 point = corner + (Vec3(i % per_side, 0, i / per_side) + Vec3(0.5F, 0, 0.5F)) * spacing;
        if (const std::optional<NavPoint> spot = mesh.nearest(point, {0.01F, 0.1F});
            spot && mesh.island(spot->polygon) == streets) {
            starts.push_back(spot->at);
        }
    }
    std::vector<Vec3> goals = starts;
    Random random(12);
    while (scene.query.agents.size() < agents) {
        Vec3& from = starts[random.below(starts.size())];
        Vec3& to = goals[random.below(goals.size())];
        if (glm::distance(from, to) >= side / 2) {
            scene.query.agents.push_back({std::exchange(from, starts.back()), std::exchange(to, goals.back())});
            starts.pop_back();
            goals.pop_back();
        }
    }
    return scene;
}

} // namespace pg::bench
