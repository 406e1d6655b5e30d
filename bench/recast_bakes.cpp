#include "bench/inputs.hpp"
#include "bench/peers/recast_mesh.hpp"
#include "engine/bake/bake.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

namespace pg::bench {
namespace {

constexpr float door_width = 0.9F;
/// How far from a point each mesh may be. The two differ a little in their outlines and their heights.
constexpr Vec3 reach(0.2F, 0.6F, 0.2F);

/// A scene, and the same geometry as triangles for Recast.
struct Level {
    Scene scene;
    Mesh triangles;

    explicit Level(const SharedMesh& mesh) : scene(scene_of(mesh)), triangles(mesh->mesh()) {}

    /// Each body must be a box.
    explicit Level(Scene boxes) : scene(std::move(boxes)) {
        for (BodyId id = 0; id < scene.id_limit(); ++id) {
            const auto& shape = std::get<ConvexShape>(scene.body(id).shape);
            const auto* aligned = std::get_if<Aabb>(&shape);
            add_box(aligned != nullptr ? OrientedBox{aligned->center(), aligned->size() / 2.0F}
                                       : std::get<OrientedBox>(shape));
        }
    }

private:
    void add_box(const OrientedBox& box) {
        const auto first = static_cast<std::uint32_t>(triangles.vertices.size());
        for (const Vec3 corner : box_mesh(Aabb::around(Vec3(0), box.half_size)).vertices) {
            triangles.vertices.push_back(box.center + box.rotation * corner);
        }
        for (const auto& [a, b, c] : box_triangles) {
            triangles.triangles.push_back({first + a, first + b, first + c});
        }
    }
};

std::optional<std::uint32_t> island_near(const NavMesh& mesh, Vec3 point) {
    const std::optional<NavPoint> nearest = mesh.nearest(point, {reach.x, reach.y});
    return nearest ? std::optional(mesh.island(nearest->polygon)) : std::nullopt;
}

/// Whether both points are on one island. `island_of` gives nothing for a point that is off the mesh.
bool joins(auto island_of, const Segment& trip) {
    const auto island = island_of(trip.a);
    return island && island == island_of(trip.b);
}

/// A wall across a floor, and a trip through its door.
struct Doorway {
    Level level;
    Segment trip;
};

/// At every 5 degrees of a quarter turn, each in eight places.
std::vector<Doorway> doorways() {
    constexpr int places = 8;
    constexpr int count = 18 * places;
    Random random(12);
    std::vector<Doorway> all;
    all.reserve(count);
    for (int i = 0; i < count; ++i) {
        const int degrees = 5 * (i / places);
        const Quat turn = glm::angleAxis(glm::radians(static_cast<float>(degrees)), world_up);
        const Vec3 middle = horizontal(random.within(10));
        const auto at = [&](float x, float y, float z) { return middle + turn * Vec3(x, y, z); };
        Scene scene;
        scene.add({OrientedBox{at(0, -0.5F, 0), {1.4F, 0.5F, 1.8F}, turn}});
        for (const float side : {-1.0F, 1.0F}) {
            scene.add({OrientedBox{at(side * (door_width / 2 + 0.5F), 1.25F, 0), {0.5F, 1.25F, 0.1F}, turn}});
        }
        all.push_back({Level(std::move(scene)), {at(0, 0, -1), at(0, 0, 1)}});
    }
    return all;
}

bool recast_passes(std::span<const Doorway> doors, const RecastSettings& settings) {
    return std::ranges::all_of(doors, [&](const Doorway& door) {
        const RecastMesh mesh(door.level.triangles, {}, settings);
        const RecastIslands islands(mesh);
        return joins([&](Vec3 point) { return islands.near(point, reach); }, door.trip);
    });
}

/// In whole millimetres. Each is tried, since Recast rounds the radius up to whole cells, so that a smaller cell can
/// fail where a larger one passes.
float largest_cell_through(std::span<const Doorway> doors) {
    for (int millimetres = 200; millimetres >= 10; --millimetres) {
        if (const float cell = static_cast<float>(millimetres) / 1000; recast_passes(doors, {cell})) {
            return cell;
        }
    }
    throw std::runtime_error("bake: Recast passes the doors at no cell size");
}

RecastSettings fastest_settings(const Harness& harness, const Level& level, float cell) {
    RecastSettings best{cell};
    if (harness.quick) {
        return best;
    }
    double least = infinity;
    for (const Partition partition : {Partition::watershed, Partition::monotone, Partition::layers}) {
        for (const int tile_cells : {128, 256, 512}) {
            const RecastSettings settings{cell, tile_cells, partition};
            if (const double time = seconds_for([&] { keep(RecastMesh(level.triangles, {}, settings)); });
                time < least) {
                least = time;
                best = settings;
            }
        }
    }
    return best;
}

double area_from_above(const Triangle& triangle) { return std::abs(triangle.area_normal().y) / 2; }

double largest_island(const NavMesh& mesh) {
    std::map<std::uint32_t, double> areas;
    for (const PolygonId id : mesh.polygons()) {
        for (const Triangle& triangle : mesh.surface(id)) {
            areas[mesh.island(id)] += area_from_above(triangle);
        }
    }
    return std::ranges::max(areas | std::views::values);
}

/// About one to each square metre.
std::vector<Vec3> points_on(const NavMesh& mesh, Random& random) {
    std::vector<Vec3> points;
    for (const PolygonId id : mesh.polygons()) {
        for (const Triangle& triangle : mesh.surface(id)) {
            for (auto left = static_cast<int>(area_from_above(triangle) + random.unit()); left > 0; --left) {
                const Vec3 on_side = glm::mix(triangle.b, triangle.c, random.unit());
                points.push_back(glm::mix(triangle.a, on_side, std::sqrt(random.unit())));
            }
        }
    }
    return points;
}

/// Compares the area of the largest island, and which pairs of points are joined. The whole areas differ, since Recast
/// also has the floor inside a solid, and lacks faces that are wound downwards, such as the dungeon's roof.
void require_same_ground(const NavMesh& ours, const RecastMesh& peer) {
    const RecastIslands theirs(peer);
    const double area = largest_island(ours);
    Harness::require_agreement("bake, on the area", std::abs(theirs.largest_area() - area) < 0.1 * area ? 1 : 0, 1);

    const auto our_island = [&](Vec3 point) { return island_near(ours, point); };
    const auto their_island = [&](Vec3 point) { return theirs.near(point, reach); };
    Random random(13);
    std::vector<Vec3> points = points_on(ours, random);
    std::erase_if(points, [&](Vec3 point) { return !their_island(point); });
    std::vector<Segment> trips(2000);
    std::ranges::generate(
        trips, [&] { return Segment{points.at(random.below(points.size())), points.at(random.below(points.size()))}; });
    Harness::require_agreement_on(
        "bake", trips, [&](const Segment& trip) { return joins(our_island, trip) == joins(their_island, trip); }, 0.95);
}

} // namespace

void recast_bakes(Harness& harness) {
    const std::vector<Doorway> doors = doorways();
    Harness::require_agreement_on("bake, on doors", doors, [](const Doorway& door) {
        const Bake bake(door.level.scene, {});
        return joins([&](Vec3 point) { return island_near(bake.mesh, point); }, door.trip);
    });
    const float cell = largest_cell_through(doors);

    // Recast's settings are chosen, and the answers compared, on `sample`.
    const auto compare = [&](std::string name, const Level& level, const Level& sample, std::size_t rounds) {
        const RecastSettings settings = fastest_settings(harness, sample, cell);
        Harness::require_agreement("bake, on doors", recast_passes(doors, settings) ? 1 : 0, 1);
        require_same_ground(Bake(sample.scene, {}).mesh, RecastMesh(sample.triangles, {}, settings));
        harness.run({"bake",
                     std::move(name),
                     "recast",
                     1,
                     [&] { keep(Bake(level.scene, {}, {}, 1)); },
                     {{[&] { keep(RecastMesh(level.triangles, {}, settings)); }, settings.name()}},
                     fmt::format("cells of {:.0f} mm", 1000 * cell),
                     rounds});
    };
    for (const NamedMesh& mesh : levels(harness)) {
        const Level level(mesh.tree);
        compare(mesh.name, level, level, 5);
    }
    // Recast takes about a minute for the town.
    const int rows = harness.quick ? 10 : 72;
    compare(fmt::format("{} blocks", rows * rows), Level(town_of(rows)), Level(town_of(8)), 1);
}

} // namespace pg::bench
