#include "engine/navigation/path_search.hpp"

#include "engine/navigation/detail/jumps.hpp"

namespace pg {
namespace {

using namespace detail;

std::uint32_t pack_tile(Tile tile) {
    return static_cast<std::uint32_t>(tile.y) << 16U | static_cast<std::uint32_t>(tile.x);
}
Tile unpack_tile(std::uint32_t entry) {
    return {static_cast<std::int32_t>(entry & 0xFFFFU), static_cast<std::int32_t>(entry >> 16U)};
}

TileGraph::Cost square_step_cost(unsigned direction) {
    return direction < 4 ? TileGraph::straight_cost : TileGraph::diagonal_cost;
}

/// An integer cost on a square map is a sum of straight and diagonal steps. A modular inverse recovers how many of
/// each, so the result uses the true square root of 2. Beyond 2378 diagonals it is right to seven digits.
double in_map_units(Layout layout, TileGraph::Cost cost) {
    if (layout == Layout::hex) {
        return static_cast<double>(cost);
    }
    constexpr TileGraph::Cost inverse = 985;
    static_assert(TileGraph::diagonal_cost * inverse % TileGraph::straight_cost == 1);
    const TileGraph::Cost diagonals = cost % TileGraph::straight_cost * inverse % TileGraph::straight_cost;
    const TileGraph::Cost straights = (cost - diagonals * TileGraph::diagonal_cost) / TileGraph::straight_cost;
    return static_cast<double>(straights) + static_cast<double>(diagonals) * std::numbers::sqrt2;
}

std::string tile_text(Tile tile) { return std::to_string(tile.x) + "," + std::to_string(tile.y); }

} // namespace

std::optional<Error> validate(const SearchSettings& settings, const TileGraph& graph, Tile from, Tile to) {
    const TileMap& map = graph.map();
    if (!map.contains(from) || !map.contains(to)) {
        return (map.contains(from) ? "the goal " + tile_text(to) : "the start " + tile_text(from)) +
               " is off the map, which runs from 0,0 to " + tile_text({map.width - 1, map.height - 1});
    }
    if (!(settings.weight >= 0) || settings.weight > SearchSettings::max_weight) {
        return "the weight must be a number from 0 to 1,000,000";
    }
    if (settings.algorithm == Algorithm::jump_point && !graph.is_uniform_grid()) {
        return std::string("jump point search (jps) needs a uniform square grid, and this ") +
               (map.layout == Layout::hex ? "is a weighted hex map" : "one has water") + "; use A* (astar)";
    }
    return std::nullopt;
}

template <class OpenList>
std::uint64_t PathSearch::key_of(Cost g_cost, Cost h_cost) const {
    if constexpr (std::is_same_v<OpenList, HeapList>) {
        // Doubles that are not negative have the same order as their bit patterns.
        return std::bit_cast<std::uint64_t>(g_weight_ * static_cast<double>(g_cost) +
                                            h_weight_ * static_cast<double>(h_cost));
    } else {
        return g_cost + (h_weight_ > 0 ? h_cost : 0);
    }
}

SearchStatus PathSearch::start(const TileGraph& graph, Tile from, Tile to, const SearchSettings& settings) {
    const TileMap& map = graph.map();
    const Algorithm algorithm = settings.algorithm;
    graph_ = &graph;
    settings_ = settings;
    from_ = current_ = from;
    goal_ = to;
    expanded_ = 0;
    fifo_.clear();
    heap_.clear();
    buckets_.clear();
    overflow_buckets_.clear();
    if (generation_-- == 0 || records_.size() < map.tiles.size()) {
        records_.assign(std::max(records_.size(), map.tiles.size()), {});
        generation_ = (Record{}.bits >> Record::generation_shift) - 1;
    }

    problem_ = validate(settings, graph, from, to);
    if (problem_) {
        return status_ = SearchStatus::refused;
    }
    if (!map.is_open(from) || !map.is_open(to)) {
        return status_ = SearchStatus::no_path;
    }

    g_weight_ = algorithm == Algorithm::greedy ? 0 : 1;
    h_weight_ = takes_weight(algorithm) ? settings.weight : 1 - g_weight_;
    // Bucket queues need integer keys that never fall, which holds for Dijkstra and for A* with a weight of 1.
    const bool is_monotone = g_weight_ == 1 && (h_weight_ == 0 || h_weight_ == 1);
    if (algorithm == Algorithm::breadth_first) {
        queue_ = Queue::fifo;
    } else if (is_monotone && algorithm == Algorithm::jump_point) {
        queue_ = Queue::overflow_buckets;
    } else if (is_monotone && 2 * graph.max_step_cost() < BucketList::span) {
        queue_ = Queue::buckets;
    } else {
        queue_ = Queue::heap;
    }

    records_[map.index(from)].bits = generation_ << Record::generation_shift;
    const std::uint64_t key = key_of<BucketList>(0, graph.heuristic(map.layout, from, to));
    buckets_.start_at(key);
    overflow_buckets_.start_at(key);
    switch (queue_) {
    case Queue::fifo: fifo_.push(pack_tile(from), key); break;
    case Queue::heap: heap_.push(pack_tile(from), key); break;
    case Queue::buckets: buckets_.push(pack_tile(from), key); break;
    case Queue::overflow_buckets: overflow_buckets_.push(pack_tile(from), key); break;
    }
    return status_ = SearchStatus::searching;
}

inline unsigned PathSearch::improved_around(std::uint32_t index, Cost g_cost) const {
    const std::ptrdiff_t row = graph_->map().width;
    if (const auto at = static_cast<std::ptrdiff_t>(index); at <= row || at + row + 1 >= std::ssize(records_)) {
        return ~0U;
    }
    const Record* const here = records_.data() + index;
    unsigned improved = 0;
    for (unsigned direction = TileGraph::square_steps.size(); direction-- > 0;) {
        const Tile step = TileGraph::square_steps[direction];
        improved +=
            improved +
            unsigned{here[step.y * row + step.x].costs_more_than(generation_, g_cost + square_step_cost(direction))};
    }
    return improved;
}

template <PathSearch::Moves Kind, class OpenList>
SearchStatus PathSearch::expand(OpenList& open, std::size_t iterations, auto& recorder) {
    constexpr Layout layout = Kind == Moves::hex ? Layout::hex : Layout::square;
    const TileGraph& graph = *graph_;
    const TileMap& map = graph.map();
    const Tile goal = goal_;
    const std::uint64_t generation = generation_;
    Record* const records = records_.data();
    const auto record_event = [&](SearchEvent::Kind kind, Tile tile) {
        if constexpr (std::remove_reference_t<decltype(recorder)>::enabled) {
            recorder.record(SearchEvent{kind, node(tile).value_or(PlannerNode{})});
        }
    };

    // Breadth-first and greedy search keep the first parent that they find, and no search reopens an expanded node.
    // A bucket queue needs no test for that, since its expanded nodes already have their least cost.
    const bool can_improve = !std::is_same_v<OpenList, FifoList> && g_weight_ > 0;
    const auto relax = [&](Tile tile, unsigned direction, Cost g_cost) {
        Record& record = records[map.index(tile)];
        if (!record.costs_more_than(generation, g_cost)) {
            return;
        }
        const bool known = record.is_from(generation);
        if (!std::is_same_v<OpenList, BucketList> && !std::is_same_v<OpenList, OverflowBucketList> && known &&
            (!can_improve || record.is_expanded())) {
            return;
        }
        record.bits = Record::bits_for(generation, g_cost) + direction;
        open.push(pack_tile(tile), key_of<OpenList>(g_cost, graph.heuristic(layout, tile, goal)));
        record_event(known ? SearchEvent::Kind::improved : SearchEvent::Kind::opened, tile);
    };

    while (iterations > 0) {
        if (open.empty()) {
            return SearchStatus::no_path;
        }
        const Tile tile = unpack_tile(open.pop());
        const std::uint32_t index = map.index(tile);
        const Record record = records[index];
        if (record.is_expanded()) {
            continue;
        }
        records[index].bits |= Record::expanded_bit;
        current_ = tile;
        ++expanded_;
        --iterations;
        record_event(SearchEvent::Kind::expanded, tile);
        if (tile == goal) {
            return SearchStatus::found;
        }

        unsigned exits = graph.exits(index);
        if (Kind == Moves::jumps && tile != from_) {
            exits &= directions_to_try(graph, tile, record.direction());
        }
        if constexpr (Kind == Moves::square) {
            exits &= improved_around(index, record.g_cost());
        }
        for (; exits != 0; exits &= exits - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(exits));
            const Tile next = TileGraph::neighbour(layout, tile, direction);
            if constexpr (Kind != Moves::jumps) {
                relax(next, direction,
                      record.g_cost() +
                          (Kind == Moves::hex ? map.tiles[map.index(next)] : square_step_cost(direction)));
            } else if (const std::int32_t steps = jump(graph, tile, direction, goal); steps > 0) {
                relax({tile.x + (next.x - tile.x) * steps, tile.y + (next.y - tile.y) * steps}, direction,
                      record.g_cost() + square_step_cost(direction) * static_cast<Cost>(steps));
            }
        }
    }
    return SearchStatus::searching;
}

SearchStatus PathSearch::dispatch(std::size_t iterations, auto& recorder) {
    const auto with = [&](auto& open) {
        return graph_->map().layout == Layout::hex ? expand<Moves::hex>(open, iterations, recorder)
                                                   : expand<Moves::square>(open, iterations, recorder);
    };
    if (status_ != SearchStatus::searching) {
        return status_;
    }
    if (settings_.algorithm == Algorithm::jump_point) {
        return status_ = queue_ == Queue::overflow_buckets
                             ? expand<Moves::jumps>(overflow_buckets_, iterations, recorder)
                             : expand<Moves::jumps>(heap_, iterations, recorder);
    }
    if (queue_ == Queue::buckets) {
        return status_ = with(buckets_);
    }
    return status_ = queue_ == Queue::fifo ? with(fifo_) : with(heap_);
}

SearchStatus PathSearch::advance(std::size_t iterations, Trace* trace) {
    return with_recorder(trace, [&](auto& recorder) { return dispatch(iterations, recorder); });
}

SearchStatus PathSearch::advance_for(std::chrono::nanoseconds time_slice) {
    const auto begin = std::chrono::steady_clock::now();
    while (advance(64) == SearchStatus::searching && std::chrono::steady_clock::now() - begin < time_slice) {
    }
    return status_;
}

Tile PathSearch::parent_of(Tile tile) const {
    const TileMap& map = graph_->map();
    const Record record = records_[map.index(tile)];
    const unsigned direction = record.direction();
    if (map.layout == Layout::hex) {
        return TileGraph::neighbour(Layout::hex, tile, (direction + 3) % 6);
    }
    // Parents are not stored. Step back along the jump to the first node whose g cost accounts for this one's.
    for (Cost g_cost = record.g_cost();;) {
        tile = TileGraph::neighbour(Layout::square, tile, direction ^ 2U);
        g_cost -= square_step_cost(direction);
        if (const Record there = records_[map.index(tile)]; there.is_from(generation_) && there.g_cost() == g_cost) {
            return tile;
        }
    }
}

std::optional<PlannerNode> PathSearch::node(Tile tile) const {
    if (graph_ == nullptr || !graph_->map().contains(tile) || !has_reached(graph_->map().index(tile))) {
        return std::nullopt;
    }
    const Layout layout = graph_->map().layout;
    const Record record = records_[graph_->map().index(tile)];
    const double g_cost = in_map_units(layout, record.g_cost());
    const double h_cost = in_map_units(layout, graph_->heuristic(layout, tile, goal_));
    return PlannerNode{tile,
                       tile == from_ ? std::nullopt : std::optional(parent_of(tile)),
                       g_cost,
                       h_cost,
                       g_weight_ * g_cost + h_weight_ * h_cost,
                       record.is_expanded()};
}

std::optional<PlannerNode> PathSearch::current() const { return expanded_ > 0 ? node(current_) : std::nullopt; }

void PathSearch::path(std::vector<Tile>& tiles) const {
    tiles.assign(expanded_ > 0 ? 1 : 0, current_);
    while (!tiles.empty() && tiles.back() != from_) {
        const Tile parent = parent_of(tiles.back());
        while (tiles.back() != parent) {
            const Tile at = tiles.back();
            tiles.push_back({at.x + std::clamp(parent.x - at.x, -1, 1), at.y + std::clamp(parent.y - at.y, -1, 1)});
        }
    }
    std::ranges::reverse(tiles);
}

void PathSearch::open_tiles(std::vector<Tile>& tiles) const {
    tiles.clear();
    std::vector<bool> listed(records_.size());
    const auto drain = [&](auto copy) {
        while (!copy.empty()) {
            const Tile tile = unpack_tile(copy.pop());
            if (const std::uint32_t index = graph_->map().index(tile);
                !records_[index].is_expanded() && !listed[index]) {
                listed[index] = true;
                tiles.push_back(tile);
            }
        }
    };
    drain(fifo_);
    drain(heap_);
    drain(buckets_);
    drain(overflow_buckets_);
}

TileVerdict why_not(const PathSearch& search, Tile tile) {
    using enum TileVerdict::Reason;
    const double bound = search.current().value_or(PlannerNode{}).f_cost;
    if (!search.graph().map().is_open(tile)) {
        return {blocked, 0, bound};
    }
    if (const std::optional<PlannerNode> node = search.node(tile)) {
        const bool costs_more = search.settings().algorithm != Algorithm::breadth_first &&
                                static_cast<float>(node->f_cost) > static_cast<float>(bound);
        const TileVerdict::Reason if_open = costs_more ? cost_too_high : lost_tie;
        return {node->expanded ? expanded : if_open, node->f_cost, bound};
    }
    if (search.settings().algorithm == Algorithm::jump_point) {
        return {jumped_over, 0, bound};
    }
    return {search.status() == SearchStatus::no_path && search.expanded() > 0 ? cut_off : not_reached, 0, bound};
}

} // namespace pg
