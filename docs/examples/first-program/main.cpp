#include <engine/collision/slide.hpp>
#include <engine/navigation/clearance.hpp>
#include <engine/navigation/path_search.hpp>

#include <cstdio>

int main() {
    // A floor whose top is at y = 0, and a wall across it at x = 5.
    pg::Scene scene;
    scene.add({pg::share(pg::box_mesh({{-20, -1, -20}, {20, 0, 20}}))});
    scene.add({pg::Aabb{{5, 0, -10}, {6, 3, 10}}});

    if (const auto hit = scene.raycast({.origin = {0, 1, 0}, .direction = {1, 0, 0}})) {
        std::printf("The ray hits body %u after %.2f m.\n", hit->body, hit->distance);
    }

    std::vector<pg::SlideContact> contacts;
    const pg::Vec3 center = pg::slide(scene, pg::Sphere{{0, 1, 0}, 0.5F}, {8, 0, 3}, contacts);
    std::printf("The sphere slides to x = %.2f, z = %.2f.\n", center.x, center.z);

    const pg::Clearance way = pg::check_clearance(scene, {0, 0, 0}, {0, 0, 9}, {.method = pg::ClearanceMethod::swept});
    std::printf("The way along the wall is %s.\n", way.clear() ? "clear" : "not clear");

    pg::TileMap map = pg::TileMap::filled(pg::Layout::square, 5, 3, pg::cell::open);
    map[{2, 0}] = map[{2, 1}] = pg::cell::wall;
    const pg::TileGraph graph(map);
    pg::PathSearch search;
    search.start(graph, {0, 0}, {4, 0}, {pg::Algorithm::a_star});
    if (search.advance() == pg::SearchStatus::found) {
        std::vector<pg::Tile> path;
        search.path(path);
        std::printf("A* goes round in %zu steps.\n", path.size() - 1);
    }
}
