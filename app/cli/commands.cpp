#include "app/cli/commands.hpp"

#include "app/workbench/document.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/io/tile_files.hpp"

#include <ostream>

namespace pg::app {
namespace {

Json describe_model(const Model& model) {
    const MeshSurvey found = survey(model.mesh);
    const Aabb box = bounds(model.mesh);
    Json json{{"triangles", model.mesh.triangles.size()},
              {"vertices", model.mesh.vertices.size()},
              {"area", model.area},
              {"min", json_of(box.min)},
              {"max", json_of(box.max)},
              {"closed", found.closed},
              {"convex", found.convex},
              {"warnings", Json::array()},
              {"health", Json::array()}};
    for (const Finding& finding : health_report(model, found)) {
        json["warnings"].push_back(finding.text);
        json["health"].push_back({{"kind", finding.kind},
                                  {"count", finding.count},
                                  {"first_at", finding.places.empty() ? Json() : json_of(finding.places.front().a)}});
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

Exit Console::refuse(std::string_view message) const {
    err << "proving-ground: " << message << '\n';
    return Exit::bad_input;
}

Exit list_demos(const Console& console) {
    Json demos = Json::array();
    for (const DemoInfo& info : demo_catalog()) {
        demos.push_back({{"name", info.name}, {"title", info.title}, {"summary", info.summary}});
    }
    console.out << one_line(demos) << '\n';
    return Exit::done;
}

Exit inspect_file(const std::filesystem::path& file, const ImportSettings& import, const Console& console) {
    const FileKind kind = kind_of(file);
    if (kind == FileKind::saved_case || kind == FileKind::queries) {
        return console.refuse(
            to_text(file) +
            ": inspect takes a mesh, a heightmap or a tile map; use 'check' for a case and 'query' for queries");
    }
    const Loaded<Json> json = kind == FileKind::tile_map ? load_tile_map(file).map(describe_map)
                                                         : load_level(file, import).map(describe_model);
    if (!json) {
        return console.refuse(json.error().message());
    }
    console.out << one_line(*json) << '\n';
    return Exit::done;
}

Exit check_cases(const std::vector<std::filesystem::path>& files, const std::filesystem::path& assets_folder,
                 const Console& console) {
    const Loaded<Assets> assets = load_assets(assets_folder);
    if (!assets) {
        return console.refuse(assets.error().message());
    }
    Exit worst = Exit::done;
    for (const std::filesystem::path& file : files) {
        const auto differences =
            load_case(file, *assets).and_then([&](const Case& saved) { return check_case(saved, *assets); });
        Json line{{"case", to_text(file)}, {"ok", differences && differences->empty()}};
        if (!differences) {
            line["error"] = differences.error();
            worst = console.refuse(differences.error());
        } else {
            line["differences"] = Json::array();
            for (const Difference& difference : *differences) {
                line["differences"].push_back(
                    {{"path", difference.path}, {"stored", difference.stored}, {"actual", difference.actual}});
                console.err << to_text(file) << ": " << difference.path << " was " << one_line(difference.stored)
                            << ", and is now " << one_line(difference.actual) << '\n';
                worst = std::max(worst, Exit::disagreed);
            }
        }
        console.out << one_line(line) << '\n';
    }
    return worst;
}

} // namespace pg::app
