#include "app/cli/commands.hpp"
#include "app/files/document.hpp"
#include "app/files/nav_mesh_files.hpp"
#include "engine/io/text.hpp"
#include "engine/io/tile_files.hpp"

#include <ostream>

namespace pg::app {
namespace {

Json describe_level(SceneFile file, const ImportSettings& import) {
    const double face_area = area(file);
    std::size_t vertices = 0;
    for (const SceneFile::Object& object : file.objects) {
        vertices += file.geometries[object.geometry].model.mesh.vertices.size();
    }
    const Level level = level_from(std::move(file), 1, import);
    Json json{{"triangles", level.extent.triangles},
              {"vertices", vertices},
              {"objects", level.objects.size()},
              {"area", face_area},
              {"min", json_of(level.extent.all.min)},
              {"max", json_of(level.extent.all.max)},
              {"start", json_of(level.start)},
              {"closed", level.health.closed},
              {"convex", level.health.convex},
              {"warnings", Json::array()},
              {"health", Json::array()}};
    for (const HealthFinding& finding : level.health.findings) {
        json["warnings"].push_back(finding.text);
        Json& entry =
            json["health"].emplace_back(Json{{"kind", finding.kind}, {"count", finding.count}, {"first_at", Json()}});
        if (!finding.places.empty()) {
            const Fault& worst = finding.places.front();
            entry["first_at"] = json_of(worst.where.a);
            if (const std::string& name = level.objects[level.object_of(worst.part)].name;
                !name.empty() && finding.kind != "far_from_origin") {
                entry["object"] = name;
            }
            if (finding.kind == "floor_cracks") {
                entry["width"] = json_of(worst.size);
            }
        }
    }
    return json;
}

Json describe_map(const TileMap& map) {
    std::size_t open = 0;
    for (std::uint32_t index = 0; index < map.tiles.size(); ++index) {
        open += map.is_open(map.tile_at(index)) ? 1 : 0;
    }
    return {{"layout", map.layout == Layout::hex ? "hex" : "square"},
            {"width", map.width},
            {"height", map.height},
            {"open_tiles", open}};
}

} // namespace

Exit inspect_file(const std::filesystem::path& file, const ImportSettings& import, const Console& console) {
    const FileKind kind = kind_of(file);
    if (kind == FileKind::nav_mesh) {
        const SavedMesh saved = load_nav_mesh(file, {});
        if (saved.problem) {
            return console.refuse(saved.problem->message());
        }
        console.out << one_line(nav_mesh_json(saved)) << '\n';
        return Exit::done;
    }
    if (kind != FileKind::level && kind != FileKind::tile_map) {
        return console.refuse(to_text(file) +
                              ": inspect takes a mesh, a heightmap, a tile map or a navigation mesh; use 'check' for a "
                              "case, 'query' for queries and 'compare' for a recording");
    }
    const Loaded<Json> json =
        kind == FileKind::tile_map
            ? load_tile_map(file).map(describe_map)
            : load_scene(file, import).map([&](SceneFile loaded) { return describe_level(std::move(loaded), import); });
    if (!json) {
        return console.refuse(json.error().message());
    }
    console.out << one_line(*json) << '\n';
    return Exit::done;
}

} // namespace pg::app
