#include "app/draw/assets.hpp"

#include "engine/io/heightmap.hpp"
#include "engine/io/obj.hpp"

namespace pg::app {

namespace {

constexpr std::uint32_t steps_per_turn = 56;

/// A surface of revolution about z. The profile is a list of (radius, z), running from -z to +z.
SharedVisual lathe(std::span<const Vec2> profile) {
    Mesh mesh = grid_mesh(std::vector<float>(profile.size() * (steps_per_turn + 1)), steps_per_turn + 1, 1);
    for (Vec3& vertex : mesh.vertices) {
        const Vec2 ring = profile[static_cast<std::size_t>(vertex.z)];
        const float angle = 2 * pi * vertex.x / steps_per_turn;
        vertex = {ring.x * std::sin(angle), ring.x * std::cos(angle), ring.y};
    }
    return make_visual({std::move(mesh)}, [](const Triangle& /*triangle*/) { return Color(1); }, true);
}

void add_round_models(Assets& assets) {
    std::vector<Vec2> meridian;
    for (std::uint32_t step = 0; step <= steps_per_turn / 2; ++step) {
        const float angle = 2 * pi * static_cast<float>(step) / steps_per_turn;
        meridian.emplace_back(std::sin(angle), -std::cos(angle));
    }
    constexpr std::array<Vec2, 4> can{{{0, -1}, {1, -1}, {1, 1}, {0, 1}}};
    assets.fine_sphere = lathe(meridian);
    assets.dome = lathe(std::span(meridian).first(steps_per_turn / 4 + 1));
    assets.fine_cylinder = lathe(can);
    assets.tube = lathe(std::span(can).subspan(1, 2));
}

} // namespace

Loaded<Assets> load_assets(const std::filesystem::path& assets_folder) {
    Assets a;
    const std::initializer_list<std::pair<std::string, SharedVisual*>> files{{"buggy_body", &a.buggy_body},
                                                                             {"buggy_wheel", &a.buggy_wheel},
                                                                             {"buggy_turret", &a.buggy_turret},
                                                                             {"buggy_barrel", &a.buggy_barrel},
                                                                             {"target", &a.target},
                                                                             {"target_child", &a.target_child},
                                                                             {"target_post", &a.target_post},
                                                                             {"crosshair", &a.crosshair},
                                                                             {"rock", &a.rock},
                                                                             {"arch", &a.arch},
                                                                             {"wall", &a.wall},
                                                                             {"crate", &a.crate},
                                                                             {"loose_crate", &a.loose_crate},
                                                                             {"drum", &a.drum},
                                                                             {"jump_ramp", &a.jump_ramp},
                                                                             {"gate_post", &a.gate_post},
                                                                             {"pennant", &a.pennant},
                                                                             {"bridge", &a.bridge},
                                                                             {"ramp", &a.ramp},
                                                                             {"pine", &a.pine},
                                                                             {"tree", &a.tree},
                                                                             {"person", &a.person},
                                                                             {"walker_body", &a.walker_body},
                                                                             {"walker_head", &a.walker_head},
                                                                             {"walker_arm", &a.walker_arm},
                                                                             {"walker_leg", &a.walker_leg},
                                                                             {"ring", &a.ring},
                                                                             {"square", &a.square},
                                                                             {"dart", &a.dart},
                                                                             {"camera", &a.camera},
                                                                             {"cube", &a.cube},
                                                                             {"sphere", &a.sphere},
                                                                             {"pebble", &a.pebble},
                                                                             {"cylinder", &a.cylinder}};
    for (const auto& [name, visual] : files) {
        Loaded<Model> model = load_obj(assets_folder / "models" / (name + ".obj"));
        if (!model) {
            return tl::unexpected(model.error());
        }
        *visual = make_visual(std::move(*model), [](const Triangle& /*triangle*/) { return Color(1); }, true);
    }
    add_round_models(a);
    return a;
}

} // namespace pg::app
