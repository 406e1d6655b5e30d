#include "bench/harness.hpp"
#include "bench/inputs.hpp"
#include "engine/bake/bake.hpp"
#include "engine/crowd/crowd.hpp"

#include <fmt/format.h>

namespace pg::bench {
namespace {

void print_bake(const Harness& harness, std::string_view name, const Scene& scene) {
    const BakeSettings jumping{.links = LinkSettings{.jump_height = 1}};
    const std::vector<double> seconds =
        harness.medians({[&] { keep(Bake(scene, {}, {}, 1)); }, [&] { keep(Bake(scene, jumping, {}, 1)); }}, 3);
    const Bake bake(scene, jumping);
    double area = 0;
    for (const PolygonId id : bake.mesh.polygons()) {
        for (const Triangle& triangle : bake.mesh.surface(id)) {
            area += std::abs(triangle.area_normal().y) / 2;
        }
    }
    fmt::print("| {} | {:.0f} | {} | {} | {:.0f} | {:.0f} | {} |\n", name, area, bake.sample_count(), bake.mesh.size(),
               1e6 * seconds[0] / area, 1e6 * seconds[1] / area, bake.mesh.link_count());
}

/// The seconds for each tile of a whole bake, and for baking one again after a crate has moved within it.
std::array<double, 2> tile_seconds(const Harness& harness, Scene scene, const BakeSettings& settings) {
    const Vec3 middle_of_tile(38.5F, 0, 38.5F);
    const BodyId crate = scene.add({Aabb{Vec3(0), Vec3(1)}, {middle_of_tile}});
    Bake bake(Scene(), {});
    const double whole = seconds_for([&] { bake = Bake(scene, settings, {}, 1); });
    float shift = 1;
    const double again = harness.medians({[&] {
        Aabb changed = scene.bounds(crate);
        shift = -shift;
        scene.set_transform(crate, {middle_of_tile + Vec3(shift, 0, 0)});
        changed.add(scene.bounds(crate));
        Harness::require_agreement("rebake", bake.rebake(scene, changed, {}, 1) == 1 ? 1 : 0, 1);
    }})[0];
    return {whole / static_cast<double>(bake.tile_count()), again};
}

/// The seconds to shut or open a door, and for the step in which a crowd of no agents takes that in.
std::array<double, 2> door_seconds(const Harness& harness, const Scene& scene) {
    constexpr AreaId door = 1;
    Bake bake(scene, {.areas = {{{{19, -1, 12}, {21, 1, 18}}, door}}});
    Crowd crowd(bake.mesh);
    const std::vector<double> seconds =
        harness.medians({[&] { bake.mesh.set_shut(door, !bake.mesh.shut_areas()[door]); }, [&] { crowd.step(0.1F); }});
    return {seconds[0], seconds[1]};
}

} // namespace

void mesh_loads(Harness& harness) {
    const int rows = harness.quick ? 10 : 72;
    const Scene town = town_of(rows);
    const Bake bake(town, {});
    const std::string bytes = pgnav_bytes(bake.saved());
    const auto load = [&] { return read_nav_mesh(bytes, {&town, Agent{}}); };
    Harness::require_agreement("navmesh_load", load().mesh.fingerprint() == bake.mesh.fingerprint() ? 1 : 0, 1);
    harness.run({"navmesh_load",
                 fmt::format("{} blocks", rows * rows),
                 "own_bake",
                 1,
                 [&] { keep(load()); },
                 {{[&] { keep(Bake(town, {}, {}, 1)); }}},
                 fmt::format("{} polygons, {:.1f} MB", bake.mesh.size(), 1e-6 * static_cast<double>(bytes.size())),
                 3});
}

void mesh_changes(Harness& harness) {
    for (const int rows : {10, harness.quick ? 14 : 72}) {
        const Scene town = town_of(rows);
        const auto [tile, again] = tile_seconds(harness, town, {});
        const auto [linked_tile, linked_again] = tile_seconds(harness, town, {.links = LinkSettings{.jump_height = 1}});
        const auto [door, step] = door_seconds(harness, town);
        fmt::print("| {} blocks | {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {:.1f} | {:.0f} |\n", rows * rows,
                   Bake(town, {}).mesh.size(), 1e3 * tile, 1e3 * again, 1e3 * linked_tile, 1e3 * linked_again,
                   1e6 * door, 1e6 * step);
    }
}

void bakes(Harness& harness) {
    for (const NamedMesh& level : levels(harness)) {
        print_bake(harness, level.name, scene_of(level.tree));
    }
    for (const int rows : {harness.quick ? 3 : 10, harness.quick ? 10 : 32}) {
        print_bake(harness, fmt::format("{} blocks", rows * rows), town_of(rows));
    }
}

} // namespace pg::bench
