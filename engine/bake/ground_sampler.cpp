#include "engine/bake/detail/ground_sampler.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

/// In cells. Finer samples would be as doubtful, so they stop here.
constexpr double finest_if_doubtful = 1.0 / 4;
/// Refining stops at this many samples for each cell of a tile, so that no geometry makes a bake endless.
constexpr std::size_t max_samples_per_cell = 200;

/// The largest power of two that divides it.
int power_of_two_in(int count) { return 1 << std::countr_zero(static_cast<unsigned>(count)); }

} // namespace

GroundSampler::GroundSampler(const GroundProbe& probe, const TileSurvey& survey, const BakeTile& tile)
    : probe_(probe), survey_(survey), tile_(tile),
      grid_(tile.grid.tile_cells / power_of_two_in(tile.grid.tile_cells),
            power_of_two_in(tile.grid.tile_cells) * tile.grid.subdivisions),
      graph_(probe, grid_, tile, survey.top()) {
    for (Index triangle = 0; triangle < grid_.triangles().size(); ++triangle) {
        if (grid_.triangles()[triangle].is_leaf() && grid_.leg_length(triangle) > tile.grid.subdivisions &&
            has_detail(triangle)) {
            grid_.split(triangle);
        }
    }
    refine();
    for (const TileSurvey::Seed& seed : survey.seeds()) {
        follow(seed);
    }
    // A walk may have found a new stance at a corner of a triangle that already has its faces.
    for (std::size_t known = 0; std::exchange(known, graph_.nodes().size()) != graph_.nodes().size();) {
        first_unseen_ = 0;
        refine();
    }
}

bool GroundSampler::has_detail(Index triangle) const {
    const auto [a, b, c] = grid_.triangles()[triangle].corners;
    const std::vector<glm::ivec2>& points = grid_.points();
    const int cell = tile_.grid.subdivisions;
    return survey_.has_detail(glm::min(points[a], glm::min(points[b], points[c])) / cell,
                              (glm::max(points[a], glm::max(points[b], points[c])) + cell - 1) / cell);
}

bool GroundSampler::split(Index triangle, double wanted_leg) {
    const bool is_wanted = grid_.leg_length(triangle) > 1.01 * std::max(wanted_leg / tile_.grid.spacing(), 1.0);
    if (!is_wanted || grid_.points().size() >= max_samples_per_cell * squared<std::size_t>(tile_.grid.tile_cells)) {
        return false;
    }
    grid_.split(triangle);
    return true;
}

void GroundSampler::refine() {
    for (; first_unseen_ < grid_.triangles().size(); ++first_unseen_) {
        if (grid_.triangles()[first_unseen_].is_leaf()) {
            update_faces(static_cast<Index>(first_unseen_));
        }
    }
}

void GroundSampler::update_faces(Index triangle) {
    const std::array<Index, 3> corners = grid_.triangles()[triangle].corners;
    const auto for_each_stance = [&](auto visit) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            for (Index stance = graph_.first_stance(corners[corner]); stance != WalkGraph::none;
                 stance = graph_.nodes()[stance].next) {
                visit(corner, stance);
            }
        }
    };
    Index stances = 0;
    for_each_stance([&](std::size_t /*corner*/, Index /*stance*/) { ++stances; });
    faces_of_.resize(grid_.triangles().size());
    if (stances == faces_of_[triangle].stances) {
        return;
    }
    faces_of_[triangle] = {static_cast<Index>(faces_.size()), 0, stances};
    const bool is_unbroken = grid_.leg_length(triangle) > tile_.grid.subdivisions;
    double wanted_leg = forever;
    for_each_stance([&](std::size_t corner, Index stance) {
        wanted_leg = std::min(wanted_leg, add_face(triangle, corner, stance, is_unbroken));
    });
    split(triangle, wanted_leg);
}

double GroundSampler::add_face(Index triangle, std::size_t corner, Index stance, bool is_unbroken) {
    const auto has_stance = [&](const Face& face) { return std::ranges::count(face.all(), stance) > 0; };
    if (std::ranges::any_of(std::span(faces_).subspan(faces_of_[triangle].first), has_stance)) {
        return forever;
    }
    const BisectionMesh::Triangle& own = grid_.triangles()[triangle];
    const auto forwards = [&](std::size_t at, Index from) {
        return graph_.walk(from, own.edges[at % 3], own.corners[(at + 1) % 3], is_unbroken);
    };
    const auto backwards = [&](std::size_t at, Index from) {
        return graph_.walk(from, own.edges[(at + 2) % 3], own.corners[(at + 2) % 3], is_unbroken);
    };

    // Go back to the first stance of the chain, and then forwards to its last.
    Walk first = backwards(corner, stance);
    for (int i = 0; i < 2 && first.is_linked; ++i) {
        corner += 2;
        first = backwards(corner, first.end);
    }
    InplaceVector<Index, 3> chain;
    chain.push_back(first.from);
    Walk last = forwards(corner, first.from);
    bool is_doubtful = first.is_doubtful;
    while (last.is_linked && !chain.full()) {
        is_doubtful = is_doubtful || last.is_doubtful;
        chain.push_back(last.end);
        last = forwards(++corner, last.end);
    }
    if (first.is_linked != last.is_linked || (last.is_linked && last.end != first.from)) {
        return 0; // The walks lead round to another storey.
    }

    const std::span<const Index> stances = chain.all();
    const std::size_t pivot = stances.size() == 3 ? 1 : 0;
    BoundaryTrace boundary;
    Face face;
    for (const Index node : stances.subspan(pivot)) {
        face.push_back(node);
    }
    if (!last.is_linked) {
        boundary = trace(triangle, stances[pivot], last, first);
        face.push_back(last.end);
        if (boundary.bend) {
            face.push_back(graph_.add_vertex(*boundary.bend));
        }
        face.push_back(first.end);
    }
    if (pivot > 0) {
        face.push_back(stances[0]);
    }
    faces_.push_back(face);
    ++faces_of_[triangle].count;
    return std::min(boundary.wanted_leg, is_doubtful ? finest_if_doubtful * tile_.grid.cell : forever);
}

BoundaryTrace GroundSampler::trace(Index triangle, Index pivot, const Walk& last, const Walk& first) const {
    if (grid_.leg_length(triangle) > tile_.grid.subdivisions) {
        return {.wanted_leg = tile_.grid.cell};
    }
    if (last.is_doubtful || first.is_doubtful) {
        return {.wanted_leg = finest_if_doubtful * tile_.grid.cell};
    }
    const auto [a, b, c] = grid_.triangles()[triangle].corners;
    return trace_boundary(probe_, {graph_.position(a), graph_.position(b), graph_.position(c)},
                          graph_.nodes()[pivot].stance, {feet(last.end), last.inwards, last.barrier},
                          {feet(first.end), first.inwards, first.barrier});
}

bool GroundSampler::covers(Index triangle, const DVec3& point) const {
    const double slack = tile_.grid.spacing() / 2;
    const auto is_on = [&](const Face& face) {
        const std::span<const Index> ring = face.all();
        for (std::size_t i = 2; i < ring.size(); ++i) {
            const std::array corners{feet(ring[0]), feet(ring[i - 1]), feet(ring[i])};
            const auto is_within = [&](std::size_t side) {
                const TileVec2 along = flat(corners[(side + 1) % 3] - corners[side]);
                return perp_dot(along, flat(point - corners[side])) >= -slack * glm::length(along);
            };
            const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
            if (is_within(0) && is_within(1) && is_within(2) &&
                std::abs(point.y - std::clamp(point.y, low, high)) < probe_.body().height() / 2) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(std::span(faces_).subspan(faces_of_[triangle].first, faces_of_[triangle].count), is_on);
}

void GroundSampler::follow(const TileSurvey::Seed& seed) {
    const TileVec2 on_lattice = tile_.to_cells(flat(seed.point)) * static_cast<double>(tile_.grid.subdivisions);
    Index leaf = grid_.leaf_at(on_lattice);
    if (covers(leaf, seed.point) || !probe_.stance_over(seed.point, seed.normal, seed.part)) {
        return;
    }
    while (!covers(leaf, seed.point) && split(leaf, 0)) {
        refine();
        leaf = grid_.leaf_at(on_lattice);
    }
}

SurfaceMesh GroundSampler::surface() const {
    SurfaceMesh mesh;
    mesh.points.reserve(graph_.nodes().size());
    for (const WalkGraph::Node& node : graph_.nodes()) {
        mesh.points.push_back(node.stance.feet);
    }
    // Where a walk over rough ground works only one way, whether another gets through depends on its direction and its
    // stride. The ground round such a stance is left out, so that no path threads between these places.
    std::vector<bool> is_unreliable(graph_.nodes().size());
    for (const Walk& walk : graph_.walks()) {
        if (walk.is_doubtful && !walk.is_linked && walk.barrier != Barrier::wall) {
            is_unreliable[walk.from] = true;
        }
    }
    for (Index triangle = 0; triangle < faces_of_.size(); ++triangle) {
        if (!grid_.triangles()[triangle].is_leaf()) {
            continue;
        }
        for (const Face& face : std::span(faces_).subspan(faces_of_[triangle].first, faces_of_[triangle].count)) {
            const std::span<const Index> ring = face.all();
            if (std::ranges::any_of(ring, [&](Index node) { return is_unreliable[node]; })) {
                continue;
            }
            for (std::size_t i = 2; i < ring.size(); ++i) {
                mesh.triangles.push_back({ring[0], ring[i - 1], ring[i]});
            }
        }
    }
    return mesh;
}

} // namespace pg::detail
