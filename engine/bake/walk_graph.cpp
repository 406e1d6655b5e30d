#include "engine/bake/detail/walk_graph.hpp"

namespace pg::detail {
namespace {

/// The part of an edge that is left between a stop and a stance or another stop, so that no face is without area.
constexpr double least_fraction = 0.002;

} // namespace

TileVec2 WalkGraph::position(Index column) const {
    return tile_.at_cells(TileVec2(mesh_.points()[column]) / static_cast<double>(tile_.grid.subdivisions));
}

WalkGraph::Index WalkGraph::add_vertex(const DVec3& feet) {
    nodes_.push_back({{feet}});
    return static_cast<Index>(nodes_.size() - 1);
}

WalkGraph::Index WalkGraph::add_stance(Index column, const Stance& stance) {
    nodes_.push_back({stance, column, first_stances_[column]});
    return first_stances_[column] = static_cast<Index>(nodes_.size() - 1);
}

WalkGraph::Index WalkGraph::first_stance(Index column) {
    if (column >= first_stances_.size()) {
        first_stances_.resize(mesh_.points().size(), not_sampled);
    }
    if (first_stances_[column] != not_sampled) {
        return first_stances_[column];
    }
    first_stances_[column] = none;
    const TileVec2 here = position(column);
    probe_.surfaces_below(at_height(here, top_), hits_);
    double ceiling = forever;
    for (const RayHit& hit : hits_) {
        const DVec3 normal = hit.normal;
        if (std::exchange(ceiling, hit.point.y) - hit.point.y < probe_.body().height() ||
            !probe_.body().is_walkable(normal)) {
            continue;
        }
        // The ray is in single precision, and so may be a little to one side of the column.
        const double height = hit.point.y - glm::dot(flat(normal), here - flat(hit.point)) / normal.y;
        if (const std::optional<Stance> stance = probe_.stance_over(at_height(here, height), normal, hit)) {
            add_stance(column, *stance);
        }
    }
    return first_stances_[column];
}

WalkGraph::Index WalkGraph::stance_near(Index column, double height) {
    Index found = first_stance(column);
    while (found != none && std::abs(nodes_[found].stance.feet.y - height) > probe_.body().height() / 2) {
        found = nodes_[found].next;
    }
    return found;
}

const WalkGraph::Walk* WalkGraph::find_walk(Index edge, Index from) const {
    Index found = first_walks_[edge];
    while (found != none && walks_[found].from != from) {
        found = walks_[found].next;
    }
    return found != none ? &walks_[found] : nullptr;
}

WalkGraph::Walk WalkGraph::add_walk(Index edge, Walk walk) {
    walk.next = std::exchange(first_walks_[edge], static_cast<Index>(walks_.size()));
    return walks_.emplace_back(walk);
}

WalkGraph::Walk WalkGraph::add_link(Index edge, Index from, Index to, bool is_doubtful) {
    add_walk(edge, {to, from, true, is_doubtful});
    return add_walk(edge, {from, to, true, is_doubtful});
}

WalkGraph::Walk WalkGraph::add_stop(Index edge, Index from, Index to, const WalkEnd& end, bool is_one_way) {
    const DVec3 start = nodes_[from].stance.feet;
    const TileVec2 span = position(to) - flat(start);
    const Walk* opposite = find_walk(edge, stance_near(to, end.stance.feet.y));
    const double room = 1 - least_fraction - (opposite != nullptr && !opposite->is_linked ? opposite->fraction : 0);
    const double reached = glm::dot(flat(end.stance.feet - start), span) / glm::dot(span, span);
    const Barrier barrier = is_one_way && opposite != nullptr ? opposite->barrier : end.barrier;
    const double fraction = std::max(is_one_way ? room / 4 : std::min(reached, room - least_fraction), least_fraction);
    const double height = std::lerp(start.y, end.stance.feet.y, fraction / std::max(reached, fraction));
    return add_walk(edge, {from, add_vertex(at_height(flat(start) + span * fraction, height)), false, is_one_way,
                           barrier, is_one_way ? TileVec2(0) : flat(end.inwards), fraction});
}

WalkGraph::Walk WalkGraph::walk(Index from, Index edge, Index to, bool is_unbroken) {
    if (edge >= first_walks_.size()) {
        first_walks_.resize(mesh_.edge_count(), none);
    }
    if (const Walk* known = find_walk(edge, from)) {
        return *known;
    }
    const Node start = nodes_[from];
    const DVec3 target = at_height(position(to), 0);
    const DVec3& normal = start.stance.ground.normal;
    const Index ahead =
        stance_near(to, start.stance.feet.y - glm::dot(horizontal(target - start.stance.feet), normal) / normal.y);
    if (ahead != none && find_walk(edge, ahead) == nullptr &&
        probe_.is_plain_between(start.stance, nodes_[ahead].stance, is_unbroken)) {
        return add_link(edge, from, ahead, false);
    }

    const WalkEnd there = probe_.walk(start.stance, target);
    if (!there.has_arrived) {
        return add_stop(edge, from, to, there, false);
    }
    Index reached = stance_near(to, there.stance.feet.y);
    if (reached == none) {
        reached = add_stance(to, there.stance);
    }
    if (find_walk(edge, reached) == nullptr) {
        const WalkEnd back = probe_.walk(nodes_[reached].stance, start.stance.feet);
        if (back.has_arrived && stance_near(start.column, back.stance.feet.y) == from) {
            return add_link(edge, from, reached, probe_.is_cramped_between(start.stance, nodes_[reached].stance));
        }
        add_stop(edge, reached, start.column, back, back.has_arrived);
    }
    return add_stop(edge, from, to, there, true);
}

} // namespace pg::detail
