#include "engine/audit/detail/escape_search.hpp"

#include "engine/audit/detail/leaps.hpp"
#include "engine/audit/detail/traps.hpp"

namespace pg::detail {
namespace {

constexpr std::size_t tries_for_each_rim_place = 32;
constexpr std::size_t min_tries_in_trap = 256;
constexpr std::size_t max_tries_in_trap = 2048;
/// The footholds that tries find get tries of their own, until there have been this many.
constexpr std::size_t enough_tries_in_trap = 4096;

} // namespace

bool EscapeSearch::leap_back(const OneWayGround& ground) {
    const Playfield& field = explorer_.field();
    const PlaceGraph& graph = explorer_.graph();
    std::map<TileIndex, Aabb> one_way;
    for (PlaceId id = 0; id < graph.places.size(); ++id) {
        if (!ground.is_two_way(id)) {
            one_way[tile_of(field.cell_at(graph.places[id].feet))].add(graph.places[id].feet);
        }
    }
    std::vector<Vec3> targets;
    std::vector<bool> is_target(graph.places.size());
    for (const auto& [tile, box] : one_way) {
        graph.visit_tiles(box.expanded(longest_leap(field, box.max.y - field.bounds.min.y)), [&](PlaceId id) {
            if (ground.is_two_way(id) && !is_target[id] && graph.places[id].has_area) {
                is_target[id] = true;
                targets.push_back(graph.places[id].feet);
            }
        });
    }
    const std::vector<Leap> leaps = plan_leaps(explorer_, targets, [&](PlaceId id) { return !ground.is_two_way(id); });
    const std::size_t made_before = leaps_made_.size();
    std::vector<bool> has_escaped(ground.regions.size());
    const auto is_wanted = [&](const Trial& trial) {
        const Manoeuvre& leap = trial.manoeuvre;
        return !has_escaped[ground.region_of[trial.from]] &&
               leaps_made_.emplace(trial.from, leap.aim.x, leap.aim.z, leap.takeoff).second;
    };
    run_leaps(explorer_, AuditRound::Kind::escape, leaps, is_wanted, [&](const Attempt& attempt) {
        escapes_[attempt.trial.from].add(attempt);
        if (attempt.to < ground.region_of.size() && ground.is_two_way(attempt.to)) {
            has_escaped[ground.region_of[attempt.trial.from]] = true;
        }
    });
    return leaps_made_.size() > made_before;
}

bool EscapeSearch::jump_randomly_in_traps(const OneWayGround& ground) {
    const PlaceGraph& graph = explorer_.graph();
    if (std::ranges::none_of(ground.regions, &OneWayGround::Region::is_trap)) {
        return false;
    }
    const Routes routes(explorer_.field(), graph, Adjacency(graph, &Edge::from));
    std::vector<Trial> trials;
    for (const OneWayGround::Region& region : traps_in(explorer_, ground, out_of_bounds(explorer_, ground, routes))) {
        std::vector<PlaceId> rim;
        std::ranges::copy_if(region.places, std::back_inserter(rim), [&](PlaceId id) {
            return (graph.places[id].is_by_wall || graph.places[id].is_by_drop) && !jumped_randomly_from_.contains(id);
        });
        if (rim.empty() || effort_in(region).tries >= enough_tries_in_trap) {
            continue;
        }
        jumped_randomly_from_.insert(rim.begin(), rim.end());
        const std::size_t tries =
            std::clamp(tries_for_each_rim_place * rim.size(), min_tries_in_trap, max_tries_in_trap);
        for (std::size_t i = 0; i < tries; ++i) {
            const PlaceId from = rim[random_.below(rim.size())];
            trials.push_back({from, random_manoeuvre(explorer_.field(), graph.places[from].feet, random_),
                              i % 2 == 0 ? Posture::crouching : Posture::standing});
        }
    }
    for (const Attempt& attempt : explorer_.run(AuditRound::Kind::escape, trials)) {
        escapes_[attempt.trial.from].add(attempt);
    }
    return !trials.empty();
}

Effort EscapeSearch::effort_in(const OneWayGround::Region& region) const {
    Effort total;
    for (const PlaceId id : region.places) {
        if (const auto found = escapes_.find(id); found != escapes_.end()) {
            total.tries += found->second.tries;
            if (total.tracks.size() < Effort::max_tracks) {
                total.tracks.push_back(found->second.tracks.back());
            }
        }
    }
    return total;
}

} // namespace pg::detail
