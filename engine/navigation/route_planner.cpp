#include "engine/navigation/route_planner.hpp"

#include <deque>

namespace pg {
namespace {

constexpr float most_tiles_a_side = 256;
constexpr float level_weight = 4;
/// What a rise as high as the tile is wide would add to that.
constexpr float slope_weight = 16;

} // namespace

RoutePlanner::RoutePlanner(const Scene& scene, const Aabb& area, float tile_size, const ClearanceSettings& body)
    : scene_(scene), body_(body), corner_(area.min),
      tile_size_(std::max(tile_size, max_abs(horizontal(area.size())) / most_tiles_a_side)),
      blank_(TileMap::filled(Layout::hex, static_cast<std::int32_t>(area.size().x / tile_size_) + 1,
                             static_cast<std::int32_t>(area.size().z / tile_size_ / hex_row_spacing) + 1, 0)) {}

Vec3 RoutePlanner::place_of(Tile tile, float height) const {
    const Vec2 plan = tile_center(Layout::hex, tile) * tile_size_;
    return {corner_.x + plan.x, height, corner_.z + plan.y};
}

std::vector<Tile> RoutePlanner::tiles_around(Vec3 point) const {
    const Tile middle = tile_under(Layout::hex, Vec2(point.x - corner_.x, point.z - corner_.z) / tile_size_);
    std::vector<Tile> tiles;
    for (std::int32_t y = middle.y - 2; y <= middle.y + 2; ++y) {
        for (std::int32_t x = middle.x - 2; x <= middle.x + 2; ++x) {
            if (blank_.contains({x, y})) {
                tiles.push_back({x, y});
            }
        }
    }
    std::ranges::sort(tiles, {}, [&](Tile tile) {
        return std::tuple(glm::distance(place_of(tile, point.y), point), tile.y, tile.x);
    });
    return tiles;
}

std::optional<Vec3> RoutePlanner::walk_to(Vec3 from, Tile tile) const {
    const Clearance way = check_clearance(scene_, from, place_of(tile, from.y), body_);
    return !way.failure || way.failure->reason == Obstruction::end_height ? std::optional(way.reached) : std::nullopt;
}

RoutePlanner::Paving RoutePlanner::pave_from(Vec3 point) const {
    TileMap map = blank_;
    std::vector<float> heights(map.tiles.size());
    std::vector<std::uint8_t> walked(map.tiles.size());
    std::deque<Tile> waiting;
    const auto lay = [&](Tile tile, float height) {
        map[tile] = static_cast<std::uint16_t>(level_weight);
        heights[map.index(tile)] = height;
        waiting.push_back(tile);
    };
    for (const Tile tile : tiles_around(point)) {
        if (const std::optional<Vec3> ground = walk_to(point, tile)) {
            lay(tile, ground->y);
        }
    }
    // Each way is walked once, from the tile that comes first, and then counts in both directions.
    std::vector<bool> done(map.tiles.size());
    for (; !waiting.empty(); waiting.pop_front()) {
        const Tile tile = waiting.front();
        const float height = heights[map.index(tile)];
        done[map.index(tile)] = true;
        for (unsigned direction = 0; direction < 6; ++direction) {
            const Tile next = TileGraph::neighbour(Layout::hex, tile, direction);
            const std::optional<Vec3> ground =
                map.contains(next) && !done[map.index(next)] ? walk_to(place_of(tile, height), next) : std::nullopt;
            if (ground && map[next] == 0) {
                lay(next, ground->y);
            }
            if (ground && std::abs(ground->y - heights[map.index(next)]) <= body_.step_height) {
                walked[map.index(tile)] |= static_cast<std::uint8_t>(1U << direction);
                walked[map.index(next)] |= static_cast<std::uint8_t>(1U << ((direction + 3) % 6));
                const auto weight =
                    static_cast<std::uint16_t>(level_weight + slope_weight * std::abs(ground->y - height) / tile_size_);
                map[tile] = std::max(map[tile], weight);
                map[next] = std::max(map[next], weight);
            }
        }
    }
    Paving paving{TileGraph(std::move(map)), std::move(heights)};
    for (std::uint32_t index = 0; index < walked.size(); ++index) {
        for (unsigned direction = 0; direction < 6; ++direction) {
            if ((walked[index] >> direction & 1U) == 0) {
                paving.graph.close_exit(blank_.tile_at(index), direction);
            }
        }
    }
    return paving;
}

std::optional<Route> RoutePlanner::plan_on(const Paving& paving, Vec3 from, Vec3 to) {
    const TileMap& map = paving.graph.map();
    const auto place = [&](Tile tile) { return place_of(tile, paving.heights[map.index(tile)]); };
    const auto entrance = [&](Vec3 point, auto is_connected) {
        const std::vector<Tile> tiles = tiles_around(point);
        const auto found = std::ranges::find_if(
            tiles, [&](Tile tile) { return paving.graph.exits(map.index(tile)) != 0 && is_connected(place(tile)); });
        return found != tiles.end() ? std::optional(*found) : std::nullopt;
    };
    const std::optional<Tile> first = entrance(from, [&](Vec3 center) { return is_clear(from, center); });
    const std::optional<Tile> last = entrance(to, [&](Vec3 center) { return is_clear(center, to); });
    if (!first || !last) {
        return std::nullopt;
    }
    search_.start(paving.graph, *first, *last);
    if (search_.advance() != SearchStatus::found) {
        return std::nullopt;
    }
    std::vector<Tile> path;
    search_.path(path);
    Route route{{from}, {from}};
    std::ranges::transform(path, std::back_inserter(route.tiles), place);
    route.tiles.push_back(to);

    // From each waypoint, on to the farthest tile before the first that is out of reach.
    for (std::size_t next = 1; next < route.tiles.size(); ++next) {
        while (next + 1 < route.tiles.size() && is_clear(route.waypoints.back(), route.tiles[next + 1])) {
            ++next;
        }
        route.waypoints.push_back(route.tiles[next]);
    }
    return route;
}

std::optional<Route> RoutePlanner::plan(Vec3 from, Vec3 to) {
    if (is_clear(from, to)) {
        return Route{{from, to}, {}};
    }
    if (std::optional<Route> route = paving_ ? plan_on(*paving_, from, to) : std::nullopt) {
        return route;
    }
    // The tiles may lie on the wrong storey for either end. The goal's side is tried first: if it is cut off, it is
    // usually the small one.
    for (const Vec3 end : {to, from}) {
        Paving fresh = pave_from(end);
        if (std::optional<Route> route = plan_on(fresh, from, to)) {
            paving_ = std::move(fresh);
            return route;
        }
        if (std::ranges::all_of(fresh.graph.map().tiles, [](std::uint16_t weight) { return weight == 0; })) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace pg
