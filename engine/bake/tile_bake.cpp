#include "engine/bake/detail/tile_bake.hpp"

#include "engine/bake/detail/convex_polygons.hpp"
#include "engine/bake/detail/decimator.hpp"
#include "engine/navigation/detail/disjoint_sets.hpp"
#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

// How far simplifying may move the surface, as fractions of the default cell size.
constexpr double max_error_outwards = 1.0 / 64;
constexpr double max_error_inwards = 1.0 / 8;
constexpr double max_detail_error = 1.0 / 4;
/// The same for the height of a polygon without its detail, as a fraction of the agent's height.
constexpr double max_polygon_error = 1;
/// An island within one tile is dropped if it has less area than this, as a fraction of a default cell.
constexpr double least_island = 1.0 / 16;

/// The controller loses precision with a step that is far higher than the level.
Agent agent_for_probe(Agent agent, const Aabb& level) {
    if (!level.empty()) {
        agent.step_height = std::min(agent.step_height, level.size().y + agent.height);
    }
    return agent;
}

Interval heights_within(const BakeSettings& settings) {
    const double slack = settings.cell_size / 16;
    return settings.bounds ? Interval{settings.bounds->min.y - slack, settings.bounds->max.y + slack} : Interval{};
}

/// The edges of the outline, apart from those on the tile's border.
void add_outline(const SurfaceMesh& mesh, const BakeTile& tile, std::vector<Segment>& outline) {
    for (const auto [triangle, index] : SurfaceEdges(mesh).outline) {
        const DVec3& from = mesh.points[mesh.triangles[triangle][index]];
        const DVec3& to = mesh.points[mesh.triangles[triangle][(index + 1) % 3]];
        if ((tile.borders_at(flat(from)) & tile.borders_at(flat(to))) == 0) {
            outline.push_back({from, to});
        }
    }
}

} // namespace

TileBaker::TileBaker(const Scene& scene, const Filter& filter, const BakeSettings& settings, const Aabb& region)
    : settings_(settings), geometry_(scene, filter, region),
      probe_(scene, filter, agent_for_probe(settings.body, geometry_.bounds_within(std::nullopt)),
             heights_within(settings)) {}

JoinTolerance TileBaker::join_tolerance() const {
    // Polygons that touch as seen from above are connected or a storey apart, so the height tolerance can be wide.
    return {static_cast<float>(TileGrid(settings_).join_tolerance()),
            0.6F * static_cast<float>(probe_.body().height())};
}

BakedTile TileBaker::bake(TileKey key, BakeStages* stages) const {
    const BakeTile tile{TileGrid(settings_), key};
    const TileSurvey survey(geometry_, probe_, tile);
    if (survey.is_empty()) {
        return {};
    }
    const GroundSampler sampler(probe_, survey, tile);
    SurfaceMesh surface = sampler.surface();
    remove_false_floors(surface, tile);
    if (stages != nullptr) {
        record_samples(sampler, tile, survey.top(), *stages);
        add_outline(surface, tile, stages->traced);
    }
    std::vector<NavPolygon> polygons = cut_to_volumes(polygons_of(surface, tile, stages), settings_);
    std::ranges::for_each(polygons, normalise);
    // Rounding can put a sliver on the border into the next tile. Its neighbours are then near enough to be joined.
    std::erase_if(polygons, [&](const NavPolygon& polygon) { return tile.grid.tile_of(polygon.corners) != key; });
    return {std::move(polygons), sampler.grid().points().size()};
}

std::optional<BakedTile> TileBaker::bake_all(std::span<const TileKey> keys, Workers workers, Progress* progress) const {
    std::vector<std::optional<BakedTile>> baked(keys.size());
    std::atomic<std::size_t> done = 0;
    for_each_in_parallel(keys.size(), 1, workers, [&](std::size_t i) {
        try {
            if (progress == nullptr || !progress->poll_cancelled()) {
                baked[i] = bake(keys[i]);
            }
        } catch (const std::bad_alloc&) {
            baked[i].reset();
        }
        if (progress != nullptr) {
            progress->fraction = static_cast<float>(++done) / static_cast<float>(keys.size());
        }
    });

    BakedTile all;
    for (std::optional<BakedTile>& tile : baked) {
        if (!tile) {
            return std::nullopt;
        }
        all.samples += tile->samples;
        std::ranges::move(tile->polygons, std::back_inserter(all.polygons));
    }
    return all;
}

void TileBaker::remove_false_floors(SurfaceMesh& surface, const BakeTile& tile) const {
    DisjointSets islands(surface.points.size());
    for (const auto& [a, b, c] : surface.triangles) {
        islands.unite(a, b);
        islands.unite(a, c);
    }
    std::vector<double> areas(surface.points.size());
    for (const SurfaceMesh::Corners& corners : surface.triangles) {
        const auto [a, b, c] = std::array{flat(surface.points[corners[0]]), flat(surface.points[corners[1]]),
                                          flat(surface.points[corners[2]])};
        const bool may_lead_on = (tile.borders_at(a) | tile.borders_at(b) | tile.borders_at(c)) != 0;
        areas[islands.find(corners[0])] += may_lead_on ? forever : perp_dot(b - a, c - a) / 2;
    }
    // A solid's own walls cut the floor inside it off from the rest, so one point tells for a whole island.
    const double least = least_island * squared(default_cell_size(settings_.body));
    for (std::size_t island = 0; island < areas.size(); ++island) {
        if (areas[island] >= least &&
            geometry_.is_inside(surface.points[island] + upwards * (probe_.body().height() / 2))) {
            areas[island] = 0;
        }
    }
    std::erase_if(surface.triangles,
                  [&](const SurfaceMesh::Corners& corners) { return areas[islands.find(corners[0])] < least; });
}

std::vector<NavPolygon> TileBaker::polygons_of(const SurfaceMesh& surface, const BakeTile& tile,
                                               BakeStages* stages) const {
    const double size = default_cell_size(settings_.body);
    const double outwards = max_error_outwards * size;
    const Decimator::Tolerances fine{max_detail_error * size, max_error_inwards * size, outwards};
    const Decimator::Tolerances coarse{std::max(max_polygon_error * probe_.body().height(), fine.height), fine.inwards,
                                       outwards};
    // What changes next to nothing goes first, so that real corners and creases are the vertices that stay.
    Decimator decimator(surface, tile);
    decimator.simplify({fine.height / 16, outwards, outwards});
    decimator.simplify(fine);
    DetailMesh detail(decimator.mesh());
    decimator.simplify(coarse);
    decimator.widen_turns(coarse);
    decimator.flip_edges(coarse.height);
    const SurfaceMesh mesh = decimator.mesh();
    const std::vector<double> errors = decimator.errors();
    if (stages != nullptr) {
        add_outline(mesh, tile, stages->simplified);
    }

    std::vector<NavPolygon> polygons;
    for (const ConvexPatch& patch : merge_triangles(mesh)) {
        NavPolygon& polygon = polygons.emplace_back();
        for (const SurfaceMesh::Index corner : patch.corners) {
            polygon.corners.emplace_back(mesh.points[corner]);
        }
        double error = 0;
        for (const SurfaceMesh::Index triangle : patch.triangles) {
            const auto [a, b, c] = mesh.triangles[triangle];
            polygon.surface.push_back({mesh.points[a], mesh.points[b], mesh.points[c]});
            error = std::max(error, errors[triangle]);
        }
        if (error > fine.height) {
            if (std::vector<Triangle> closer = detail.surface_of(patch, polygon.corners); !closer.empty()) {
                polygon.surface = std::move(closer);
            }
        }
    }
    return polygons;
}

SpotVerdict TileBaker::judge(const RayHit& ground) const {
    const Agent& agent = probe_.agent();
    const CharacterBody& body = probe_.body();
    const DVec3 point = ground.point;
    if (!body.is_walkable(ground.normal)) {
        return {Removal::too_steep, ground.point, std::acos(std::min(ground.normal.y, 1.0F)), agent.max_slope};
    }
    const Vec3 above = ground.point + world_up * (agent.radius / 16);
    if (geometry_.is_inside(above)) {
        return {Removal::inside_solid, ground.point};
    }
    if (probe_.stance_over(point, ground.normal, ground)) {
        return {Removal::none, ground.point};
    }
    if (const std::optional<RayHit> ceiling = body.scene().raycast({above, world_up}, body.filter());
        ceiling && ceiling->point.y - ground.point.y < agent.height) {
        return {Removal::too_low, ground.point, ceiling->point.y - ground.point.y, agent.height};
    }
    const std::optional<BodyHit> wall = body.deepest_penetration(point, 0);
    const double distance = wall ? glm::length(horizontal(wall->contact.point - point)) : agent.radius;
    return {Removal::eroded, ground.point, static_cast<float>(distance), agent.radius};
}

void TileBaker::record_samples(const GroundSampler& sampler, const BakeTile& tile, double top,
                               BakeStages& stages) const {
    const WalkGraph& graph = sampler.graph();
    const auto is_refined = [&](WalkGraph::Index column) {
        return sampler.grid().points()[column] % tile.grid.subdivisions != glm::ivec2(0);
    };
    std::vector<RayHit> hits;
    for (int z = 0; z < tile.grid.tile_cells; ++z) {
        for (int x = 0; x < tile.grid.tile_cells; ++x) {
            probe_.surfaces_below(at_height(tile.at_cells({x, z}), top), hits);
            for (const RayHit& hit : hits) {
                stages.samples.push_back({hit.point, judge(hit).removal});
            }
        }
    }
    for (const WalkGraph::Node& node : graph.nodes()) {
        if (node.column != WalkGraph::none && is_refined(node.column)) {
            stages.refined.emplace_back(node.stance.feet);
        }
    }
    for (const WalkGraph::Walk& walk : graph.walks()) {
        const WalkGraph::Node& from = graph.nodes()[walk.from];
        const DVec3 middle = from.stance.feet + upwards * (probe_.body().height() / 2);
        if ((!walk.is_linked || walk.from < walk.end) && !geometry_.is_inside(middle)) {
            stages.walks.push_back({{from.stance.feet, graph.nodes()[walk.end].stance.feet}, !walk.is_linked});
        }
    }
}

} // namespace pg::detail
