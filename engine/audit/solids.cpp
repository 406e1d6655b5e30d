#include "engine/audit/solids.hpp"
#include "engine/audit/detail/markers.hpp"
#include "engine/collision/description.hpp"

namespace pg {

Scene with_only_solids_on_layers(Scene level, const AuditSettings& settings) {
    const auto is_left_out = [&](std::string_view name) {
        const auto fits = [name](const std::string& pattern) {
            return !name.empty() && detail::matches(pattern, name);
        };
        return settings.filter.ignores(name) || std::ranges::any_of(settings.reach, fits) ||
               std::ranges::any_of(settings.keep_out, fits);
    };
    for (BodyId id = 0; id < level.id_limit(); ++id) {
        if (!level.has(id)) {
            continue;
        }
        level.set_layers(id, is_left_out(level.name(id)) ? 0 : level.body(id).layers & settings.filter.layers);
        std::vector<MeshSection> sections = level.body(id).sections;
        for (MeshSection& section : sections) {
            if (is_left_out(section.name) || is_left_out(section.group)) {
                section.layers = 0;
            }
        }
        if (sections != level.body(id).sections) {
            level.set_sections(id, std::move(sections));
        }
    }
    return level;
}

Scene solids_of(const Scene& level, const AuditSettings& settings) {
    const Scene layered = with_only_solids_on_layers(level, settings);
    SceneDescription solids;
    for (BodyId id = 0; id < layered.id_limit(); ++id) {
        if (layered.has(id) && !layered.bounds(id).empty() && layered.body(id).layers != 0) {
            solids.push_back(layered.body(id));
        }
    }
    return build_scene(std::move(solids));
}

} // namespace pg
