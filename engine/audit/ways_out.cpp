#include "engine/audit/detail/ways_out.hpp"

#include "engine/audit/detail/clusters.hpp"
#include "engine/navigation/detail/disjoint_sets.hpp"
#include "engine/survey/extent.hpp"

#include <set>
#include <utility>

namespace pg::detail {
namespace {

using Exits = std::vector<const Exit*>;

// These lengths are in cells.

/// Exits this near each other are on one stretch of the void's rim.
constexpr float stretch_spacing = 2;
/// Stretches of open edge this near each other are one edge, with a prop or a building on it.
constexpr float edge_spacing = 12;
/// Jumps that land this near each other are one climb.
constexpr float climb_spacing = 3;
/// An opening that is any wider is an open edge.
constexpr float widest_gap = 10;
/// The top of a wall between two towers is not a gap.
constexpr float widest_gap_after_climb = 3;
/// Gaps this near each other are in a row.
constexpr float row_spacing = 6;
/// How far before an exit a gap is looked for: usually, and where the edge goes all round the start.
constexpr float near_gap = 5;
constexpr float far_gap = 24;
/// A gap or a climb this near an open edge is a part of it.
constexpr float beside_edge = 8;

constexpr std::size_t least_gaps_in_row = 4;
constexpr std::size_t max_gaps_to_one_edge = 8;

Aabb extent_of(const Exits& exits) {
    Aabb extent;
    for (const Exit* exit : exits) {
        extent.add(exit->brink.feet);
        extent.add(Vec3(exit->out.x, exit->brink.feet.y, exit->out.z));
    }
    return extent;
}

/// Moves the exits that pass the test out of the list, and keeps the order of both.
Exits extract(Exits& exits, const std::predicate<const Exit*> auto& test) {
    Exits taken;
    std::ranges::copy_if(exits, std::back_inserter(taken), test);
    std::erase_if(exits, test);
    return taken;
}

/// Each exit is at the point with its index. Any further points only join clusters together.
std::vector<Exits> cluster(const Exits& exits, std::span<const LabelledPoint> points, float max_gap) {
    std::vector<Exits> clusters;
    for (const std::vector<std::uint32_t>& indices : clusters_of(points, max_gap)) {
        if (indices.front() < exits.size()) {
            std::transform(indices.begin(), std::ranges::lower_bound(indices, exits.size()),
                           std::back_inserter(clusters.emplace_back()), [&](std::uint32_t i) { return exits[i]; });
        }
    }
    return clusters;
}

/// Sorts exits by cause. It clusters them into stretches, and takes out those at holes and those behind gaps. Of the
/// rest, those that take a jump to get to are climbs, and the others are open edges.
class CauseFinder {
public:
    CauseFinder(const Explorer& explorer, const Routes& routes, std::size_t& updates)
        : explorer_(explorer), field_(explorer.field()), graph_(explorer.graph()), routes_(routes), updates_(updates),
          floors_(graph_.places.size()), highest_landing_(graph_.places.size(), no_place) {
        for (const Edge& edge : graph_.edges) {
            if (edge.kind == Edge::Kind::walk) {
                floors_.unite(edge.from, edge.to);
            }
        }
        for (const PlaceId id : routes.order().subspan(1)) {
            const Edge& edge = graph_.edges[routes.last_edge(id)];
            const PlaceId top = highest_landing_[edge.from];
            const bool is_higher = top == no_place || graph_.places[id].feet.y > graph_.places[top].feet.y;
            highest_landing_[id] = edge.kind == Edge::Kind::jump && is_higher ? id : top;
        }
    }

    std::vector<WayOut> run(Exits all) && {
        sort(all);
        std::vector<LabelledPoint> points;
        for (const Exit* exit : all) {
            points.push_back({exit->out, floors_.find(exit->from)});
        }
        Exits open;
        for (Exits& stretch : cluster(all, points, stretch_spacing * field_.cell)) {
            explorer_.poll();
            take_holes(stretch);
            if (!stretch.empty() && !take_gap(stretch) && !take_gaps_to_ledge(stretch)) {
                open.insert(open.end(), stretch.begin(), stretch.end());
            }
        }
        open_up_rows_of_gaps(open);
        sort(open);
        add_climbs(extract(open, [&](const Exit* exit) { return highest_landing_[exit->from] != no_place; }));
        points.clear();
        for (const Exit* exit : open) {
            points.push_back({exit->out});
        }
        for (Exits& edge : cluster(open, points, edge_spacing * field_.cell)) {
            found_.push_back({OpenEdge{}, std::move(edge)});
        }
        merge_neighbours();
        return std::move(found_);
    }

private:
    [[nodiscard]] std::pair<float, const Exit*> rank(const Exit* exit) const {
        const float walking = glm::distance(routes_.entrance(exit->from), exit->brink.feet) / field_.speed;
        return {routes_.cost(exit->from) + walking + (exit->manoeuvre.is_jump() ? Routes::jump_cost : 0), exit};
    }

    void sort(Exits& exits) const {
        std::ranges::sort(exits, {}, [&](const Exit* exit) { return rank(exit); });
    }

    void take_holes(Exits& stretch) {
        const auto claim = [&](WayOut& way) {
            if (const Hole* hole = std::get_if<Hole>(&way.cause)) {
                const Exits inside =
                    extract(stretch, [&](auto* exit) { return is_under_or_over(exit->out, hole->extent); });
                way.exits.insert(way.exits.end(), inside.begin(), inside.end());
            }
        };
        std::ranges::for_each(found_, claim);
        while (const std::optional<Hole> hole = stretch.empty() ? std::nullopt : hole_at(field_, *stretch.front())) {
            claim(found_.emplace_back(WayOut{*hole, {}}));
        }
    }

    /// The feet at each update, over about the last `cells` of the way to an exit.
    [[nodiscard]] std::vector<Vec3> track_to(const Exit& exit, float cells) const {
        std::vector<Manoeuvre> manoeuvres{exit.manoeuvre};
        const float earliest = routes_.cost(exit.from) - cells * field_.cell / field_.speed;
        for (PlaceId id = exit.from; id != 0 && routes_.cost(id) > earliest;) {
            const Edge& edge = graph_.edges[routes_.last_edge(id)];
            manoeuvres.insert(manoeuvres.begin(), graph_.manoeuvre_of(edge));
            id = edge.from;
        }
        std::vector<Vec3> track;
        for (const Manoeuvre& manoeuvre : manoeuvres) {
            Pilot pilot(field_, manoeuvre.from, true, updates_);
            std::ignore = pilot.perform(manoeuvre);
            track.push_back(manoeuvre.from);
            std::ranges::transform(pilot.log, std::back_inserter(track), &PilotStep::feet);
        }
        // A gap that the player must still climb from is not what lets them out.
        const auto is_low = [&](Vec3 feet) { return feet.y < exit.out.y - field_.same_storey; };
        const auto leaves = std::ranges::find(track, exit.out);
        track.erase(track.begin(), std::find_if(std::reverse_iterator(leaves), track.rend(), is_low).base());
        return track;
    }

    [[nodiscard]] std::optional<Gap> gap_before(const Exit& exit, float cells) const {
        const float widest = highest_landing_[exit.from] == no_place ? widest_gap : widest_gap_after_climb;
        return narrowest_gap(field_, track_to(exit, cells), widest * field_.cell);
    }

    /// A row of gaps, as in battlements or a balustrade, is one open edge.
    void open_up_rows_of_gaps(Exits& open) {
        std::vector<LabelledPoint> points;
        for (std::uint32_t index = 0; index < found_.size(); ++index) {
            const Gap* gap = std::get_if<Gap>(&found_[index].cause);
            points.push_back(gap != nullptr ? LabelledPoint{gap->middle(), no_place} : LabelledPoint{{}, index});
        }
        for (const std::vector<std::uint32_t>& row : clusters_of(points, row_spacing * field_.cell)) {
            for (std::size_t i = 0; i < row.size() && row.size() >= least_gaps_in_row; ++i) {
                std::ranges::copy(std::exchange(found_[row[i]].exits, {}), std::back_inserter(open));
            }
        }
        std::erase_if(found_, [](const WayOut& way) { return way.exits.empty(); });
    }

    /// Takes a short stretch that lies just beyond a gap.
    bool take_gap(const Exits& stretch) {
        const float span = max_abs(horizontal(extent_of(stretch).size()));
        if (span > (widest_gap + near_gap) * field_.cell) {
            return false;
        }
        const auto gap = gap_before(*stretch.front(), near_gap);
        if (gap && span <= gap->width() + near_gap * field_.cell) {
            found_.push_back({*gap, stretch});
            return true;
        }
        return false;
    }

    /// Takes a stretch on the ledge outside a wall, if every route to it goes through a gap in that wall. It is not a
    /// ledge if it is larger than the inside, and the gap is then only a door.
    bool take_gaps_to_ledge(Exits stretch) {
        const float how_far = is_under_or_over(graph_.start, extent_of(stretch)) ? far_gap : near_gap;
        std::vector<WayOut> gaps;
        std::vector<bool> is_outside;
        while (!stretch.empty()) {
            const Exit& exit = *stretch.front();
            const auto gap = gap_before(exit, how_far);
            if (!gap || gaps.size() == max_gaps_to_one_edge) {
                return false;
            }
            mark_beyond(*gap, is_outside);
            if (!is_outside[exit.from]) {
                return false;
            }
            gaps.push_back({*gap, extract(stretch, [&](const Exit* each) { return is_outside[each->from]; })});
        }
        double outside_less_inside = 0;
        for (const PlaceId id : routes_.order()) {
            outside_less_inside += is_outside[id] ? graph_.area_of(id) : -graph_.area_of(id);
        }
        if (outside_less_inside < 0) {
            found_.insert(found_.end(), gaps.begin(), gaps.end());
        }
        return outside_less_inside < 0;
    }

    /// Marks the places whose routes go through the gap.
    void mark_beyond(const Gap& gap, std::vector<bool>& is_beyond) const {
        is_beyond.resize(graph_.places.size());
        for (const PlaceId id : routes_.order().subspan(1)) {
            const PlaceId from = graph_.edges[routes_.last_edge(id)].from;
            is_beyond[id] = is_beyond[id] || is_beyond[from] ||
                            gap.is_crossed(routes_.entrance(from), routes_.entrance(id), field_.body.height);
        }
    }

    /// The routes to these exits all have jumps. A climb is where they first land on a floor that is to blame: one
    /// that has an exit, or is the top of the route to one.
    void add_climbs(const Exits& exits) {
        std::set<PlaceId> floors_to_blame;
        for (const Exit* exit : exits) {
            floors_to_blame.insert({floors_.find(exit->from), floors_.find(highest_landing_[exit->from])});
        }
        std::vector<PlaceId> entry(graph_.places.size(), no_place);
        for (const PlaceId id : routes_.order().subspan(1)) {
            entry[id] = entry[graph_.edges[routes_.last_edge(id)].from];
            if (entry[id] == no_place && highest_landing_[id] != no_place &&
                floors_to_blame.contains(floors_.find(id))) {
                entry[id] = id;
            }
        }
        // Routes use only a few of the jumps on to a long, low wall. All the others show that those are one climb.
        std::vector<LabelledPoint> landings;
        for (const Exit* exit : exits) {
            landings.push_back({graph_.places[entry[exit->from]].feet});
        }
        for (const Edge& edge : graph_.edges) {
            if (edge.kind == Edge::Kind::jump && entry[edge.from] == no_place && entry[edge.to] != no_place) {
                landings.push_back({graph_.places[edge.to].feet});
            }
        }
        for (Exits& climb : cluster(exits, landings, climb_spacing * field_.cell)) {
            const PlaceId top = highest_landing_[climb.front()->from];
            found_.push_back({Climb{top}, std::move(climb)});
        }
    }

    /// Whether a way out is only another way to the void that an easier one opens on to.
    [[nodiscard]] bool is_part_of(const WayOut& way, const WayOut& easier) const {
        if (std::holds_alternative<Hole>(way.cause) || std::holds_alternative<Hole>(easier.cause)) {
            return false;
        }
        const bool is_beside_gap = std::holds_alternative<Gap>(easier.cause);
        const float reach = (is_beside_gap ? stretch_spacing : beside_edge) * field_.cell;
        if (is_beside_gap && max_abs(horizontal(way.extent().size())) > (widest_gap + near_gap) * field_.cell) {
            return false;
        }
        return std::ranges::any_of(easier.exits, [&](const Exit* exit) {
            return glm::length(horizontal(exit->out - way.exits.front()->out)) <= reach;
        });
    }

    void merge_neighbours() {
        for (WayOut& way : found_) {
            sort(way.exits);
        }
        // An open edge takes in any gap beside it, and a climb any that takes a jump to get to.
        std::ranges::sort(found_, {}, [&](const WayOut& way) {
            const Exit* first = way.exits.front();
            const bool is_high_gap =
                std::holds_alternative<Gap>(way.cause) && highest_landing_[first->from] != no_place;
            return std::tuple(!std::holds_alternative<OpenEdge>(way.cause), is_high_gap, rank(first));
        });
        std::vector<WayOut> kept;
        for (WayOut& way : found_) {
            const auto whole = std::ranges::find_if(kept, [&](const WayOut& each) { return is_part_of(way, each); });
            if (whole == kept.end()) {
                kept.push_back(std::move(way));
            } else {
                whole->exits.insert(whole->exits.end(), way.exits.begin(), way.exits.end());
            }
        }
        found_ = std::move(kept);
        std::ranges::sort(found_, {}, [&](const WayOut& way) { return rank(way.exits.front()); });
    }

    const Explorer& explorer_;
    const Playfield& field_;
    const PlaceGraph& graph_;
    const Routes& routes_;
    std::size_t& updates_;
    DisjointSets floors_;                  ///< Places that are joined by walking.
    std::vector<PlaceId> highest_landing_; ///< Of the jumps on each place's route. None if it has no jump.
    std::vector<WayOut> found_;
};

} // namespace

Aabb WayOut::extent() const { return extent_of(exits); }

std::vector<WayOut> ways_out(const Explorer& explorer, const Routes& routes, const std::vector<bool>& is_out_of_bounds,
                             std::size_t& updates) {
    Exits exits;
    for (const Exit& exit : explorer.graph().exits) {
        if (!is_out_of_bounds[exit.from]) {
            exits.push_back(&exit);
        }
    }
    return CauseFinder(explorer, routes, updates).run(std::move(exits));
}

} // namespace pg::detail
