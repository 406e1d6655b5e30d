#pragma once

#include "engine/core/error.hpp"
#include "engine/navigation/detail/open_lists.hpp"
#include "engine/navigation/events.hpp"
#include "engine/navigation/tile_graph.hpp"
#include "engine/trace/trace.hpp"

#include <chrono>

namespace pg {

enum class Algorithm : std::uint8_t {
    breadth_first, ///< Finds the path with the fewest steps.
    greedy,        ///< Greedy best-first search, which orders nodes by the heuristic alone.
    uniform_cost,  ///< Dijkstra's algorithm (1959). Finds the cheapest path.
    a_star,        ///< Hart, Nilsson and Raphael (1968). Finds the cheapest path if the weight is at most 1.
    jump_point,    ///< Harabor and Grastien (2011): A* that skips along straight runs. Only on uniform square grids.
};

/// Whether it adds the weighted heuristic to the cost so far.
[[nodiscard]] constexpr bool takes_weight(Algorithm algorithm) {
    return algorithm == Algorithm::a_star || algorithm == Algorithm::jump_point;
}

struct SearchSettings {
    Algorithm algorithm = Algorithm::a_star;
    /// The w in f = g + w × h, for A* and jump point search. From 0 to `max_weight`.
    float weight = 1;

    static constexpr float max_weight = 1e6F;
    bool operator==(const SearchSettings&) const = default;
};

enum class SearchStatus : std::uint8_t {
    searching,
    found,
    no_path, ///< Also when an end is blocked.
    refused, ///< The request is not valid, and `PathSearch::problem` says why.
};

/// What is wrong with a request, if anything: an end is off the map, the weight is outside its limits, or jump point
/// search is asked of a map that is not a uniform grid.
[[nodiscard]] std::optional<Error> validate(const SearchSettings& settings, const TileGraph& graph, Tile from, Tile to);

/// A search on a tile map, which can be advanced a few nodes at a time. Keep one for each thread and start it again
/// for each request: it reuses its memory without clearing it.
class PathSearch {
public:
    /// The graph must outlive every call about this search.
    SearchStatus start(const TileGraph& graph, Tile from, Tile to, const SearchSettings& settings = {});

    /// Expands up to that many nodes; by default, until it is done. It records `SearchEvent`s.
    SearchStatus advance(std::size_t iterations = std::numeric_limits<std::size_t>::max(), Trace* trace = nullptr);
    /// Expands nodes for that long. It always makes some progress, and overruns by at most 64 nodes.
    SearchStatus advance_for(std::chrono::nanoseconds time_slice);

    [[nodiscard]] SearchStatus status() const { return status_; }
    [[nodiscard]] const std::optional<Error>& problem() const { return problem_; }
    /// How many nodes have been expanded.
    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    /// The node expanded last. Once the search has found a path, that is the goal.
    [[nodiscard]] std::optional<PlannerNode> current() const;
    /// None if the search has not reached the tile.
    [[nodiscard]] std::optional<PlannerNode> node(Tile tile) const;
    /// Replaces `tiles` with every tile from the start to the current node.
    void path(std::vector<Tile>& tiles) const;
    /// Replaces `tiles` with the open list, front first.
    void open_tiles(std::vector<Tile>& tiles) const;
    /// Whether the search has reached the tile at this index of the map. It is quicker than `node`.
    [[nodiscard]] bool has_reached(std::uint32_t index) const {
        PG_ASSERT(index < records_.size(), "the index is of a tile on the map");
        return records_[index].is_from(generation_);
    }

    [[nodiscard]] const TileGraph& graph() const {
        PG_ASSERT(graph_ != nullptr, "the search has been started");
        return *graph_;
    }
    [[nodiscard]] const SearchSettings& settings() const { return settings_; }

private:
    using Cost = TileGraph::Cost;

    /// A node in 64 bits: generation, g cost, whether it is expanded, and the direction in which it was entered.
    /// Generations count down, so a record from an earlier search compares as costlier than any of this one.
    struct Record {
        std::uint64_t bits = ~std::uint64_t{0};

        static constexpr unsigned cost_shift = 4;
        static constexpr unsigned generation_shift = 48;
        static constexpr std::uint64_t expanded_bit = 8;

        [[nodiscard]] static std::uint64_t bits_for(std::uint64_t generation, Cost g_cost) {
            return (generation << generation_shift) + (g_cost << cost_shift);
        }
        [[nodiscard]] bool costs_more_than(std::uint64_t generation, Cost cost) const {
            return bits >= bits_for(generation, cost + 1);
        }
        [[nodiscard]] bool is_from(std::uint64_t generation) const { return bits >> generation_shift == generation; }
        [[nodiscard]] Cost g_cost() const {
            return (bits & ((std::uint64_t{1} << generation_shift) - 1)) >> cost_shift;
        }
        [[nodiscard]] bool is_expanded() const { return (bits & expanded_bit) != 0; }
        [[nodiscard]] unsigned direction() const { return bits & 7U; }
    };

    enum class Moves : std::uint8_t { hex, square, jumps };
    enum class Queue : std::uint8_t { fifo, heap, buckets, overflow_buckets };

    /// Calls the instance of `expand` for this layout and open list.
    SearchStatus dispatch(std::size_t iterations, auto& recorder);
    template <Moves Kind, class OpenList>
    SearchStatus expand(OpenList& open, std::size_t iterations, auto& recorder);
    template <class OpenList>
    [[nodiscard]] std::uint64_t key_of(Cost g_cost, Cost h_cost) const;
    /// On a square map, a bit for each direction in which a step may lower a neighbour's cost. A branch for each
    /// would be unpredictable, so it tests all eight without one.
    [[nodiscard]] unsigned improved_around(std::uint32_t index, Cost g_cost) const;
    [[nodiscard]] Tile parent_of(Tile tile) const;

    const TileGraph* graph_ = nullptr;
    SearchSettings settings_;
    Tile from_;
    Tile goal_;
    Tile current_;
    SearchStatus status_ = SearchStatus::no_path;
    std::optional<Error> problem_;
    std::size_t expanded_ = 0;
    Queue queue_ = Queue::heap;
    double g_weight_ = 1;
    double h_weight_ = 1;
    std::vector<Record> records_;
    std::uint64_t generation_ = 0;
    detail::FifoList fifo_;
    detail::HeapList heap_;
    detail::BucketList buckets_;
    detail::OverflowBucketList overflow_buckets_;
};

/// Why a search did or did not expand a tile.
struct TileVerdict {
    enum class Reason : std::uint8_t {
        expanded,
        blocked,
        cost_too_high, ///< It is on the open list, and `f_cost` is above `bound`.
        lost_tie,      ///< It is on the open list, and others that were no worse came first.
        not_reached,   ///< No neighbour of it was expanded.
        jumped_over,   ///< Jump point search makes nodes only where a path may have to turn.
        cut_off,       ///< The search ran out of tiles without reaching it.
    };

    Reason reason = Reason::not_reached;
    double f_cost = 0;
    double bound = 0; ///< The f cost of the current node, which is the path's cost once one is found.
};

[[nodiscard]] TileVerdict why_not(const PathSearch& search, Tile tile);

} // namespace pg
