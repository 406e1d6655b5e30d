#include "engine/navigation/route_planner.hpp"

#include "engine/core/assert.hpp"
#include "engine/navigation/detail/search_memory.hpp"
#include "engine/navigation/tile_graph.hpp"

namespace pg {
namespace {

constexpr float max_tiles_per_side = 256;
/// The cost of a metre up or down, where a horizontal metre costs 1.
constexpr float slope_weight = 4;
constexpr std::size_t small_island_nodes = 64;

float fitted_tile_size(const Aabb& area, float tile_size) {
    PG_ASSERT(tile_size > 0, "the tile size is positive");
    PG_ASSERT(!area.empty() && is_finite(area.size()), "the area is finite and not empty");
    return std::max(tile_size, max_abs(horizontal(area.size())) / max_tiles_per_side);
}

} // namespace

RoutePlanner::RoutePlanner(const Scene& scene, const Aabb& area, float tile_size, const ClearanceSettings& clearance)
    : scene_(scene), clearance_(clearance), corner_(area.min), tile_size_(fitted_tile_size(area, tile_size)),
      grid_(TileMap::filled(Layout::hex, static_cast<std::int32_t>(area.size().x / tile_size_) + 1,
                            static_cast<std::int32_t>(area.size().z / tile_size_ / hex_row_spacing) + 1, 0)) {}

Vec3 RoutePlanner::position_of(Tile tile, float height) const {
    const Vec2 center = tile_center(Layout::hex, tile) * tile_size_;
    return {corner_.x + center.x, height, corner_.z + center.y};
}

std::vector<Tile> RoutePlanner::tiles_around(Vec3 point) const {
    const Tile middle = tile_under(Layout::hex, Vec2(point.x - corner_.x, point.z - corner_.z) / tile_size_);
    std::vector<Tile> tiles;
    for (std::int32_t y = middle.y - 2; y <= middle.y + 2; ++y) {
        for (std::int32_t x = middle.x - 2; x <= middle.x + 2; ++x) {
            if (grid_.contains({x, y})) {
                tiles.push_back({x, y});
            }
        }
    }
    std::ranges::sort(tiles, {}, [&](Tile tile) {
        return std::tuple(glm::distance(position_of(tile, point.y), point), tile.y, tile.x);
    });
    return tiles;
}

std::optional<std::uint32_t> RoutePlanner::node_reached(Vec3 from, Tile tile) {
    const Clearance walk = check_clearance(scene_, from, position_of(tile, from.y), clearance_);
    if (walk.failure && walk.failure->reason != Obstruction::end_height) {
        return std::nullopt;
    }
    for (auto [known, end] = nodes_by_tile_.equal_range(grid_.index(tile)); known != end; ++known) {
        if (std::abs(nodes_[known->second].ground.y - walk.reached.y) <=
            std::max(clearance_.step_height, 1e-3F * tile_size_)) {
            return known->second;
        }
    }
    nodes_.push_back({tile, position_of(tile, walk.reached.y)});
    return nodes_by_tile_.emplace(grid_.index(tile), static_cast<std::uint32_t>(nodes_.size() - 1))->second;
}

std::vector<std::uint32_t> RoutePlanner::neighbours_of(std::uint32_t node) {
    if (const std::optional<std::vector<std::uint32_t>>& known = nodes_[node].neighbours) {
        return *known;
    }
    std::vector<std::uint32_t> neighbours;
    for (unsigned direction = 0; direction < 6; ++direction) {
        const Tile next = TileGraph::neighbour(Layout::hex, nodes_[node].tile, direction);
        if (const auto reached = grid_.contains(next) ? node_reached(nodes_[node].ground, next) : std::nullopt) {
            neighbours.push_back(*reached);
        }
    }
    nodes_[node].neighbours = neighbours;
    return neighbours;
}

std::optional<std::vector<Vec3>> RoutePlanner::search(Vec3 from, Vec3 to, std::size_t max_nodes) {
    struct Visit {
        float g_cost = infinity;
        std::optional<std::uint32_t> parent{};
        bool is_closed = false;
    };
    std::vector<Visit> visits;
    detail::MinHeap<float> open;
    const auto relax = [&](std::uint32_t node, std::optional<std::uint32_t> parent) {
        const Vec3 step = nodes_[node].ground - (parent ? nodes_[*parent].ground : from);
        visits.resize(nodes_.size());
        const float g_cost =
            (parent ? visits[*parent].g_cost : 0) + glm::length(horizontal(step)) + slope_weight * std::abs(step.y);
        if (g_cost < visits[node].g_cost && !visits[node].is_closed) {
            visits[node] = {g_cost, parent};
            open.push(g_cost + glm::distance(nodes_[node].ground, to), node);
        }
    };
    for (const Tile tile : tiles_around(from)) {
        if (const std::optional<std::uint32_t> node = node_reached(from, tile)) {
            relax(*node, std::nullopt);
        }
    }
    const std::vector<Tile> last_tiles = tiles_around(to);
    for (std::size_t expanded = 0; !open.empty() && expanded < max_nodes;) {
        const std::uint32_t node = open.pop().item;
        if (std::exchange(visits[node].is_closed, true)) {
            continue;
        }
        ++expanded;
        if (std::ranges::find(last_tiles, nodes_[node].tile) != last_tiles.end() && is_clear(nodes_[node].ground, to)) {
            std::vector<Vec3> walk;
            for (std::optional<std::uint32_t> at = node; at; at = visits[*at].parent) {
                walk.push_back(nodes_[*at].ground);
            }
            std::ranges::reverse(walk);
            return walk;
        }
        for (const std::uint32_t next : neighbours_of(node)) {
            relax(next, node);
        }
    }
    return open.empty() ? std::optional(std::vector<Vec3>()) : std::nullopt;
}

std::optional<Route> RoutePlanner::plan_on_grid(Vec3 from, Vec3 to) {
    // An unreachable goal is usually on a small island. A short search backwards proves that sooner than a full search
    // from the start would.
    if (const auto back = search(to, from, small_island_nodes); back && back->empty()) {
        return std::nullopt;
    }
    Route route{{from}, search(from, to, std::numeric_limits<std::size_t>::max()).value_or(std::vector<Vec3>())};
    if (route.tiles.empty()) {
        return std::nullopt;
    }
    route.tiles.insert(route.tiles.begin(), from);
    route.tiles.push_back(to);

    // Greedy path smoothing: from each waypoint, skip tiles for as long as the straight line to the next is clear.
    for (std::size_t next = 1; next < route.tiles.size(); ++next) {
        if (!is_clear(route.waypoints.back(), route.tiles[next])) {
            return std::nullopt; // The scene has changed.
        }
        while (next + 1 < route.tiles.size() && is_clear(route.waypoints.back(), route.tiles[next + 1])) {
            ++next;
        }
        route.waypoints.push_back(route.tiles[next]);
    }
    return route;
}

std::optional<Route> RoutePlanner::plan(Vec3 from, Vec3 to) {
    PG_ASSERT(is_finite(from) && is_finite(to), "both ends are finite");
    if (is_clear(from, to)) {
        return Route{{from, to}, {}};
    }
    if (std::optional<Route> route = nodes_.empty() ? std::nullopt : plan_on_grid(from, to)) {
        return route;
    }
    // The kept nodes may be out of date, so a failure counts only with fresh ones.
    nodes_.clear();
    nodes_by_tile_.clear();
    return plan_on_grid(from, to);
}

} // namespace pg
