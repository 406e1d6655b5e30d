#include "engine/audit/detail/traps.hpp"

#include "engine/navigation/detail/disjoint_sets.hpp"
#include "engine/survey/extent.hpp"

namespace pg::detail {
namespace {

using Region = OneWayGround::Region;

/// One-way ground that is more than this many times the two-way ground is the level itself, below a start on a ledge.
constexpr double max_out_of_bounds_share = 2;

/// Calls `visit` for each place of one cell that is within a body's width of this one.
void visit_beside(const Explorer& explorer, PlaceId id, const std::invocable<PlaceId> auto& visit) {
    const Playfield& field = explorer.field();
    const PlaceGraph& graph = explorer.graph();
    const Vec3 feet = graph.places[id].feet;
    for (const float z : {-field.cell, 0.0F, field.cell}) {
        for (const float x : {-field.cell, 0.0F, field.cell}) {
            graph.visit_cell(feet + Vec3(x, 0, z), [&](PlaceId other) {
                if (glm::distance(feet, graph.places[other].feet) < 2 * field.body.radius) {
                    visit(other);
                }
            });
        }
    }
}

/// The regions that are the ground round a wall, for which a gap or a climb already stands.
std::vector<bool> round_the_walls(const Explorer& explorer, const OneWayGround& ground, std::span<const WayOut> ways) {
    std::vector<bool> is_round(ground.regions.size());
    for (const WayOut& way : ways) {
        const bool passes_a_wall = std::holds_alternative<Gap>(way.cause) || std::holds_alternative<Climb>(way.cause);
        if (!passes_a_wall || !is_under_or_over(explorer.graph().start, way.extent())) {
            continue;
        }
        for (const Exit* exit : way.exits) {
            if (!ground.is_two_way(exit->from)) {
                is_round[ground.region_of[exit->from]] = true;
            }
        }
    }
    return is_round;
}

DisjointSets regions_together(const Explorer& explorer, const OneWayGround& ground,
                              const std::vector<bool>& is_out_of_bounds) {
    const PlaceGraph& graph = explorer.graph();
    const auto is_trapped = [&](PlaceId id) {
        return !ground.is_two_way(id) && ground.regions[ground.region_of[id]].is_trap;
    };
    DisjointSets together(ground.regions.size());
    for (PlaceId id = 0; id < graph.places.size(); ++id) {
        if (is_trapped(id)) {
            visit_beside(explorer, id, [&](PlaceId other) {
                if (is_trapped(other)) {
                    together.unite(ground.region_of[id], ground.region_of[other]);
                }
            });
        }
    }
    for (const Edge& edge : graph.edges) {
        if (is_out_of_bounds[edge.from] && is_out_of_bounds[edge.to]) {
            together.unite(ground.region_of[edge.from], ground.region_of[edge.to]);
        }
    }
    return together;
}

} // namespace

std::vector<bool> out_of_bounds(const Explorer& explorer, const OneWayGround& ground, const Routes& routes) {
    const PlaceGraph& graph = explorer.graph();
    std::vector<bool> has_exit(graph.places.size());
    for (const Exit& exit : graph.exits) {
        has_exit[exit.from] = true;
    }
    std::vector<bool> is_out(graph.places.size());
    double area_out = 0;
    double two_way_area = 0;
    for (const PlaceId id : routes.order()) {
        if (ground.is_two_way(id)) {
            two_way_area += graph.area_of(id);
            continue;
        }
        const PlaceId from = graph.edges[routes.last_edge(id)].from;
        bool leaves_by_an_exit = false;
        if (ground.is_two_way(from)) {
            visit_beside(explorer, from, [&](PlaceId other) { leaves_by_an_exit |= has_exit[other]; });
        }
        is_out[id] = is_out[from] || leaves_by_an_exit;
        area_out += is_out[id] ? graph.area_of(id) : 0;
    }
    return area_out <= max_out_of_bounds_share * two_way_area ? is_out : std::vector<bool>(is_out.size());
}

std::vector<Region> traps_in(const Explorer& explorer, const OneWayGround& ground,
                             const std::vector<bool>& is_out_of_bounds, std::span<const WayOut> ways) {
    DisjointSets together = regions_together(explorer, ground, is_out_of_bounds);
    const std::vector<bool> is_round_a_wall = round_the_walls(explorer, ground, ways);
    std::vector<Region> traps(ground.regions.size());
    for (std::uint32_t index = 0; index < traps.size(); ++index) {
        const Region& region = ground.regions[index];
        Region& whole = traps[together.find(index)];
        whole.places.insert(whole.places.end(), region.places.begin(), region.places.end());
        whole.area += region.area;
        whole.is_trap = whole.is_trap || (region.is_trap && !is_round_a_wall[index]);
    }
    std::erase_if(traps, [](const Region& region) { return !region.is_trap; });
    std::ranges::sort(traps, {}, [](const Region& trap) { return std::pair(-trap.area, trap.places.front()); });
    return traps;
}

} // namespace pg::detail
