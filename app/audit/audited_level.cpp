#include "app/audit/audited_level.hpp"

#include "app/audit/named_start.hpp"
#include "app/health/import_hints.hpp"
#include "engine/audit/default_start.hpp"
#include "engine/audit/detail/markers.hpp"
#include "engine/audit/solids.hpp"

#include <set>

namespace pg::app {
namespace {

std::set<std::string> names_in(const Scene& scene, BodyId bodies) {
    std::set<std::string> names;
    for (BodyId id = 0; id < bodies; ++id) {
        names.insert(scene.name(id));
        for (const MeshSection& section : scene.body(id).sections) {
            names.insert({section.name, section.group});
        }
    }
    return names;
}

/// Adds the objects of `art` that the patterns match, unless the scene has their names already.
void add_markers(Scene& scene, const Scene& art, const AuditSettings& settings) {
    std::set<std::string> present = names_in(scene, scene.id_limit());
    for (const std::vector<std::string>* patterns : {&settings.reach, &settings.keep_out}) {
        for (const std::string& pattern : *patterns) {
            const detail::Markers markers(art, {.reach = {pattern}});
            for (BodyId id = 0; id < markers.list.size(); ++id) {
                if (Body body = markers.scene.body(id); !present.contains(markers.list[id].name)) {
                    body.name = markers.list[id].name;
                    scene.add(std::move(body));
                }
            }
            for (const AuditMarker& marker : markers.list) {
                present.insert(marker.name);
            }
        }
    }
}

/// Whether the player can start at `settings.from` without a drop.
bool is_standing_start(const AuditSettings& settings, const Scene& scene) {
    const float radius = settings.body.radius;
    const Sphere foot{settings.from + world_up * radius, 1.5F * radius};
    return !validate(settings, scene) && solids_of(scene, settings).penetration(foot).has_value();
}

Result<AuditSettings> with_default_start(AuditSettings settings, const Scene& scene,
                                         std::optional<Vec3> earlier_start) {
    const ChosenStart start = default_start(scene, settings);
    // An edit can move the middle of the main floor. While it has not, the audit repeats the earlier one to the bit.
    if (earlier_start && (start.problem || glm::distance(start.feet, *earlier_start) > settings.body.radius)) {
        settings.from = *earlier_start;
        if (is_standing_start(settings, scene)) {
            return settings;
        }
    }
    if (start.problem) {
        return failure(start.problem->message());
    }
    settings.from = start.feet;
    return settings;
}

} // namespace

void AuditedLevel::drop_unloaded_names(QueryFilter& filter) const {
    if (import.objects == Objects::collision) {
        const std::set<std::string> loaded = names_in(scene, loaded_bodies);
        std::erase_if(filter.ignore, [&](const std::string& name) { return !loaded.contains(name); });
    }
}

Result<AuditedLevel> open_for_audit(const AuditInput& input, std::optional<Vec3> earlier_start) {
    const auto& [file, settings, import, is_scale_given, from] = input;
    Loaded<SceneFile> loaded = load_scene(file, import);
    if (!loaded) {
        return failure(loaded.error().message());
    }
    const std::vector<SceneFile::Empty> empties = loaded->empties;
    AuditedLevel level{file, import, {}, 0, settings, loaded->warnings, loaded->side_files};
    level.scene = build_scene(describe(std::move(*loaded), every_core));
    level.loaded_bodies = level.scene.id_limit();
    const Result<std::vector<std::string>> hints = import_warnings(level.scene, import, is_scale_given, settings.body);
    if (!hints) {
        return failure(to_text(file) + ": " + hints.error());
    }
    level.warnings.insert(level.warnings.end(), hints->begin(), hints->end());

    // A pickup or a spawn point is seldom a collider, so names are looked up among all of the file's objects.
    std::optional<Scene> art;
    if (import.objects == Objects::collision && (from || !settings.reach.empty() || !settings.keep_out.empty())) {
        ImportSettings all = import;
        all.objects = Objects::all;
        Loaded<SceneFile> whole = load_scene(file, all);
        if (!whole) {
            return failure(whole.error().message());
        }
        add_markers(level.scene, art.emplace(build_scene(describe(std::move(*whole), every_core))), settings);
    }

    const Result<AuditSettings> started =
        from ? with_start(settings, *from, level.scene, {art ? *art : level.scene, empties})
             : with_default_start(settings, level.scene, earlier_start);
    if (!started) {
        return failure(to_text(file) + ": " + started.error());
    }
    level.settings = *started;
    if (const std::optional<Error> problem = validate(level.settings, level.scene)) {
        return failure(to_text(file) + ": " + problem->message());
    }
    return level;
}

} // namespace pg::app
