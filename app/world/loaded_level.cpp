#include "app/health/import_hints.hpp"
#include "app/platform/system/files.hpp"
#include "app/world/level.hpp"
#include "app/world/level_paint.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/random.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

std::vector<LevelObject> objects_in(const Scene& scene) {
    std::vector<LevelObject> objects;
    for (BodyId body = 0; body < scene.id_limit(); ++body) {
        const std::span<const MeshSection> sections = scene.body(body).sections;
        const TriangleId count = tree_of(scene, body).mesh().triangle_count();
        if (sections.empty()) {
            objects.push_back({scene.name(body), body, 0, count});
        }
        for (std::size_t i = 0; i < sections.size(); ++i) {
            const MeshSection& section = sections[i];
            objects.push_back(
                {section.group.empty() ? section.name : fmt::format("{} / {}", section.name, section.group), body,
                 section.first, (i + 1 < sections.size() ? sections[i + 1].first : count) - section.first});
        }
    }
    return objects;
}

/// What the player sees of a level of collision objects: the same file, without what is only there to collide with.
void add_art(Level& level, Progress* progress) {
    ImportSettings import = level.import;
    import.objects = Objects::all;
    Loaded<SceneFile> file = load_scene(level.file, import, progress, Detail::art);
    if (!file) {
        level.health.findings.push_back({"file", 1, "its art cannot be shown: " + file.error().cause});
        return;
    }
    std::erase_if(file->objects, [](const SceneFile::Object& object) { return is_named_collision_only(object.name); });
    std::ranges::transform(file->side_files, std::back_inserter(level.side_files), full_path);
    LevelPaint paint(*file, progress);
    for (const std::string& warning : file->warnings) {
        if (std::ranges::count(level.health.findings, warning, &HealthFinding::text) == 0) {
            level.health.findings.push_back({"file", 1, warning});
        }
    }
    for (SceneFile::Geometry& geometry : file->geometries) {
        geometry.round.reset();
    }
    VisibleScene& art = level.art;
    art.description = describe(std::move(*file), every_core);
    art.visuals = std::move(paint).visuals_for(art.description, level.bounds, level.seed);
    if (art.description.size() == 1) { // An OBJ file has its objects in one mesh.
        Visual visual = *art.visuals.front();
        const std::vector<MeshSection>& sections = art.description.front().sections;
        for (std::size_t i = 0; i < sections.size(); ++i) {
            if (is_named_collision_only(sections[i].name) || is_named_collision_only(sections[i].group)) {
                std::fill(visual.colors.begin() + sections[i].first,
                          i + 1 < sections.size() ? visual.colors.begin() + sections[i + 1].first : visual.colors.end(),
                          PackedColor(0));
            }
        }
        art.visuals.front() = std::make_shared<const Visual>(std::move(visual));
    }
}

} // namespace

void Level::place(GamePlacement placement) {
    static_cast<GamePlacement&>(*this) = std::move(placement);
    fall_height = bounds.min.y - 15 * scale;
    const Vec3 center = bounds.center();
    exhibit = {{center.x, bounds.max.y + scale, center.z}, no_rotation, Vec3(scale)};
    yard = {{bounds.max.x + 26 * scale, start.y, center.z}, no_rotation, Vec3(scale)};
}

void Level::apply_edits() {
    SceneDescription& instances = geometry.description;
    if (objects.empty() || instances.front().sections.empty()) {
        for (const LevelObject& object : objects) {
            instances[object.body].layers = object.hidden ? 0 : object.layers;
        }
        return;
    }
    // An OBJ file is one body, which has every layer that any of its sections has.
    const bool is_edited = std::ranges::any_of(objects, &LevelObject::is_edited);
    Visual visual = *geometry.visuals.front();
    instances.front().layers = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const LayerMask layers = objects[i].hidden ? 0 : objects[i].layers;
        instances.front().layers |= layers;
        instances.front().sections[i].layers = is_edited ? layers : all_layers;
        for (PackedColor& color : std::span(visual.colors).subspan(objects[i].first, objects[i].count)) {
            color.a = objects[i].hidden ? 0 : 255;
        }
    }
    geometry.visuals.front() = std::make_shared<const Visual>(std::move(visual));
}

Level level_from(SceneFile file, std::uint32_t seed, const ImportSettings& import, const PlacementRule& rule,
                 Progress* progress) {
    const std::optional<GamePlacement> placement = rule ? rule(file) : std::nullopt;
    LevelPaint paint(file, progress);
    const std::vector<std::string> warnings = std::move(file.warnings);
    // A round shape is drawn and checked as the hull that stands in for it, and only queries get the shape itself.
    std::vector<std::optional<ConvexShape>> rounds;
    rounds.reserve(file.geometries.size());
    for (SceneFile::Geometry& geometry : file.geometries) {
        rounds.push_back(std::exchange(geometry.round, std::nullopt));
    }

    std::vector<std::size_t> geometry_of;
    std::ranges::transform(file.objects, std::back_inserter(geometry_of), &SceneFile::Object::geometry);

    Level level;
    level.import = import;
    std::ranges::transform(file.side_files, std::back_inserter(level.side_files), full_path);
    level.has_collision_objects = file.has_collision_objects;
    level.seed = seed;
    level.geometry.description = describe(std::move(file), every_core);
    const Scene scene = build_scene(level.geometry.description);
    level.objects = objects_in(scene);
    level.extent = extent_of(scene);
    level.place(placement ? *placement : place_game(scene, level.extent.main, seed));
    level.geometry.visuals = std::move(paint).visuals_for(level.geometry.description, level.bounds, seed);
    for (std::size_t body = 0; body < geometry_of.size(); ++body) {
        if (const std::optional<ConvexShape>& round = rounds[geometry_of[body]]) {
            level.geometry.description[body].shape = *round;
        }
    }

    level.health = check_health(scene, level.extent);
    std::vector<HealthFinding>& findings = level.health.findings;
    std::ranges::move(import_hints(scene, level.extent.main, import), std::inserter(findings, findings.begin()));
    for (const std::string& warning : warnings) {
        findings.push_back({"file", 1, warning});
    }
    return level;
}

Level level_from(SceneDescription shapes, std::uint32_t seed) {
    const Scene scene = build_scene(shapes);
    Aabb extent = bounds_of(scene);
    if (extent.empty() || max_abs(extent.size()) == 0) {
        extent = Aabb{Vec3(-1), Vec3(1)};
    }
    const float size = max_abs(extent.size());
    Aabb floor = extent.expanded(3 * size);
    floor.max.y = extent.min.y - size / 2;
    floor.min.y = floor.max.y - size / 10;

    Level level;
    level.seed = seed;
    Random random(seed);
    level.floor =
        make_visual({box_mesh(floor)}, [&](const Triangle& triangle) { return clay_color(triangle, floor, random); });
    level.place(place_game_on_mesh(level.ground(), seed, box_triangles.size()));
    level.bounds.add(extent);
    level.geometry = {std::move(shapes), {}};
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        const SharedMesh mesh = mesh_to_draw(scene.body(id));
        level.geometry.visuals.push_back(
            mesh ? painted(mesh, {}, [](const Triangle& /*triangle*/) { return shape_color; }) : nullptr);
    }
    return level;
}

Loaded<Level> open_level(const std::filesystem::path& file, const ImportSettings& import, std::uint32_t seed,
                         Progress* progress, const PlacementRule& rule, Detail detail) {
    const std::filesystem::file_time_type changed = changed_at(file);
    return load_scene(file, import, progress, detail).map([&](SceneFile loaded) {
        Level level = level_from(std::move(loaded), seed, import, rule, progress);
        level.file = full_path(file);
        level.changed_at = changed;
        if (detail == Detail::art && import.objects == Objects::collision) {
            add_art(level, progress);
        }
        return level;
    });
}

} // namespace pg::app
