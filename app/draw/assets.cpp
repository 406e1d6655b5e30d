#include "app/draw/assets.hpp"

#include "engine/io/obj.hpp"

namespace pg::app {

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
                                                                             {"bridge", &a.bridge},
                                                                             {"ramp", &a.ramp},
                                                                             {"pine", &a.pine},
                                                                             {"tree", &a.tree},
                                                                             {"person", &a.person},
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
    return a;
}

} // namespace pg::app
