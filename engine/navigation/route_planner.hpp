#pragma once

#include "engine/navigation/clearance.hpp"
#include "engine/navigation/path_search.hpp"

namespace pg {

struct Route {
    std::vector<Vec3> waypoints; ///< From the start to the goal. Each leg is clear.
    std::vector<Vec3> tiles;     ///< The path that A* found, before it was shortened. Empty if the way was straight.
};

/// Finds routes over the ground of a scene: straight if that is clear, and otherwise by A* over hex tiles that are
/// laid on the ground and weighted by its slope. The tiles are kept between calls, so the scene's solid parts must
/// not move. A tile has one height, that of the storey from which the laying reached it first.
class RoutePlanner {
public:
    /// The scene must outlive it. `tile_size` is raised if `area` would need more than 256 tiles a side.
    RoutePlanner(const Scene& scene, const Aabb& area, float tile_size, const ClearanceSettings& body);

    /// None if the goal cannot be reached.
    [[nodiscard]] std::optional<Route> plan(Vec3 from, Vec3 to);

private:
    /// The tiles that can be reached from one place.
    struct Paving {
        TileGraph graph;
        std::vector<float> heights;
    };

    [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const { return check_clearance(scene_, from, to, body_).clear(); }
    [[nodiscard]] Vec3 place_of(Tile tile, float height) const;
    /// The tiles around a point, nearest first.
    [[nodiscard]] std::vector<Tile> tiles_around(Vec3 point) const;
    /// The ground at a tile's centre, if the way there is clear.
    [[nodiscard]] std::optional<Vec3> walk_to(Vec3 from, Tile tile) const;
    [[nodiscard]] Paving pave_from(Vec3 point) const;
    [[nodiscard]] std::optional<Route> plan_on(const Paving& paving, Vec3 from, Vec3 to);

    const Scene& scene_;
    ClearanceSettings body_;
    Vec3 corner_;
    float tile_size_;
    TileMap blank_;
    std::optional<Paving> paving_;
    PathSearch search_;
};

} // namespace pg
