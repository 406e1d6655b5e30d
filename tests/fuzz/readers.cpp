#include "tests/fuzz/readers.hpp"

#include "app/workbench/case_file.hpp"
#include "engine/io/obj.hpp"
#include "engine/io/text.hpp"
#include "engine/io/tile_files.hpp"
#include "engine/io/triangulate.hpp"
#include "engine/navigation/path_search.hpp"
#include "tests/support/finite.hpp"

#include <numeric>
#include <sstream>

namespace pg::test {
namespace {

using namespace pg::app;

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

auto read_with(auto reader, std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    auto loaded = reader(stream, "input");
    require(loaded || !loaded.error().cause.empty(), "a refusal names its cause");
    return loaded;
}

void fuzz_obj(std::string_view bytes) {
    const Loaded<Model> model = read_with(read_obj, bytes);
    if (!model) {
        return;
    }
    const Mesh& mesh = model->mesh;
    require(std::ranges::all_of(mesh.vertices, is_finite) && std::isfinite(model->area), "a mesh is finite");
    for (const TriangleCorners& corners : mesh.triangles) {
        require(std::ranges::max(corners) < mesh.vertices.size(), "every index names a vertex");
    }
    const MeshTree tree(mesh);
    const Triangle first = mesh.triangle(0);
    const Ray ray{first.center() + first.normal() * max_abs(tree.bounds().size()), -first.normal()};
    require(tree.raycast(ray) == raycast_every_triangle(mesh, ray), "the tree agrees with brute force");
    require(survey(mesh).area >= 0, "a mesh can be surveyed");
}

/// Two bytes are a corner, on a grid so coarse that corners often coincide or line up.
void fuzz_polygon(std::string_view bytes) {
    Mesh mesh;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        mesh.vertices.emplace_back(bytes[0] / 4, bytes[1] / 4, bytes[0] % 4 == 3 ? bytes[1] % 4 : 0);
    }
    std::vector<std::uint32_t> polygon(mesh.vertices.size());
    std::iota(polygon.begin(), polygon.end(), 0U);
    triangulate(mesh.vertices, polygon, mesh.triangles);
    require(mesh.triangles.size() + 2 == std::max<std::size_t>(polygon.size(), 2), "two triangles fewer than corners");
    DVec3 unaccounted{0};
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        unaccounted += glm::cross(DVec3(mesh.vertices[i]), DVec3(mesh.vertices[(i + 1) % polygon.size()]));
        unaccounted -= i < mesh.triangles.size() ? mesh.triangle(static_cast<TriangleId>(i)).area_normal() : DVec3(0);
    }
    require(unaccounted == DVec3(0), "the triangles' signed areas add up to the outline's");
}

void fuzz_tile_map(std::string_view bytes) {
    const Loaded<TileMap> map = read_with(read_tile_map, bytes);
    if (!map) {
        return;
    }
    require(read_with(read_tile_map, tile_map_text(*map)).value_or(TileMap{}) == *map, "a saved map reads the same");
    const TileGraph graph(*map);
    PathSearch search;
    const auto cost = [&](Algorithm algorithm) {
        search.start(graph, {0, 0}, {map->width - 1, map->height - 1}, {algorithm});
        return search.advance() == SearchStatus::found ? search.current().value_or(PlannerNode{}).given : -1;
    };
    const double cheapest = cost(Algorithm::uniform_cost);
    require(cost(Algorithm::a_star) == cheapest &&
                (!graph.is_uniform_grid() || cost(Algorithm::jump_point) == cheapest),
            "the searches agree");
}

void fuzz_scenarios(std::string_view bytes) {
    for (const Scenario& scenario : read_with(read_scenarios, bytes).value_or(std::vector<Scenario>())) {
        require(std::isfinite(scenario.length) && scenario.length >= 0 && scenario.from.x >= 0 && scenario.to.y >= 0,
                "a scenario is in range");
    }
}

void fuzz_case(std::string_view bytes) {
    static const Assets assets = load_assets(std::filesystem::path(PG_SOURCE_DIR) / "assets").value();
    if (lower_case(bytes).find("file") != std::string::npos) {
        return; // It would open whatever path the fuzzer made up.
    }
    std::istringstream stream{std::string(bytes)};
    if (const Result<Case> saved = read_case(stream, "input.json", assets)) {
        Workbench bench(assets, saved->level);
        require(restore(*saved, bench).has_value(), "a case that was read can be restored");
        require(nan_in(bench.frame({}, step_seconds, {Vec2(0), {800, 600}})).empty(), "nothing drawn is NaN");
        require(all_finite(bench.demo().results()), "results are finite");
    }
}

void fuzz_query(std::string_view bytes) {
    static const Scene cube = scene_of(std::array<Shape, 1>{share(box_mesh({Vec3(0), Vec3(1)}))});
    if (const Result<Query> query = parse_json(bytes).and_then(read_query)) {
        const std::optional<std::vector<Shape>>& shapes = query->against;
        const Scene scene = shapes ? scene_of(*shapes) : cube;
        const Json found = answer(query->question, scene);
        require(all_finite(found), "an answer is finite");
        require(found == answer(query->question, scene, {all_layers, Search::brute_force}),
                "the trees agree with brute force");
        require(answer(*query, scene).map(one_line).value_or("{").starts_with('{'), "the whole answer can be written");
    }
}

void fuzz_vector(std::string_view bytes) {
    if (const Result<Vec3> pasted = parse_vector(bytes)) {
        require(is_finite(*pasted) && parse_vector(one_line(json_of(*pasted))) == pasted,
                "a vector reads back the same");
    }
}

} // namespace

std::span<const FuzzTarget> fuzz_targets() {
    // One reader takes both kinds of tile map. Each has its own inputs, so that the fuzzer spends time on each.
    static constexpr auto targets = std::to_array<FuzzTarget>({{"obj", fuzz_obj},
                                                               {"polygon", fuzz_polygon},
                                                               {"hex", fuzz_tile_map},
                                                               {"grid", fuzz_tile_map},
                                                               {"scenarios", fuzz_scenarios},
                                                               {"case", fuzz_case},
                                                               {"query", fuzz_query},
                                                               {"vector", fuzz_vector}});
    return targets;
}

} // namespace pg::test
