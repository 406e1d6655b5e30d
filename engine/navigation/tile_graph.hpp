#pragma once

#include "engine/navigation/tile_map.hpp"

#include <array>
#include <bit>
#include <optional>

namespace pg {

/// A map prepared for searching: which steps each tile allows, and what they cost. Searches only read it, so any
/// number of threads can share one.
class TileGraph {
public:
    /// Costs are whole numbers, which add and compare exactly. On a square map these two stand for 1 and the root of
    /// 2; their ratio is right to seven digits.
    using Cost = std::uint64_t;
    static constexpr Cost straight_cost = 2378;
    static constexpr Cost diagonal_cost = 3363;

    /// Square directions: east, south, west, north, then the diagonal that follows each.
    static constexpr std::array<Tile, 8> square_steps{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    /// Hex directions from an even row and from an odd one. Direction `d + 3` is opposite to `d`.
    static constexpr std::array<std::array<Tile, 6>, 2> hex_steps{
        {{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}},
         {{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}}}}};

    /// Sides may be up to 8192 tiles.
    explicit TileGraph(TileMap map);

    [[nodiscard]] const TileMap& map() const { return map_; }
    [[nodiscard]] unsigned directions() const { return map_.layout == Layout::hex ? 6 : 8; }
    /// Bit d is set if a step in direction d is allowed.
    [[nodiscard]] unsigned exits(std::uint32_t index) const { return exits_[index]; }
    [[nodiscard]] static Tile neighbour(Layout layout, Tile tile, unsigned direction) {
        const Tile step = layout == Layout::hex ? hex_steps[tile.y & 1][direction] : square_steps[direction];
        return {tile.x + step.x, tile.y + step.y};
    }

    /// Forbids one step, one way, as for a thin wall between two open tiles.
    void close_exit(Tile tile, unsigned direction);

    /// A lower bound on the cost between two tiles, which never drops by more than the cost of a step.
    [[nodiscard]] Cost estimate(Layout layout, Tile from, Tile to) const {
        const auto rows = static_cast<Cost>(std::abs(to.y - from.y));
        if (layout == Layout::square) {
            const auto columns = static_cast<Cost>(std::abs(to.x - from.x));
            return straight_cost * std::max(rows, columns) + (diagonal_cost - straight_cost) * std::min(rows, columns);
        }
        const auto half_columns = static_cast<Cost>(std::abs(2 * (to.x - from.x) + (to.y & 1) - (from.y & 1)));
        return std::max(rows, (rows + half_columns) / 2) * cheapest_step_;
    }
    [[nodiscard]] Cost dearest_step() const { return dearest_step_; }

    /// Square, with no water and no closed exits: what jump point search needs.
    [[nodiscard]] bool is_uniform_grid() const { return !stops_[0].empty(); }
    /// On a uniform grid, the number of steps in a straight direction to the first cell that is blocked or has a
    /// neighbour which no other shortest way reaches.
    [[nodiscard]] std::int32_t steps_to_stop(Tile from, unsigned direction) const;
    /// Whether a path that reaches `tile` going straight must be allowed to turn to `side` there.
    [[nodiscard]] bool forces_turn(Tile tile, unsigned direction, unsigned side) const;

private:
    [[nodiscard]] unsigned find_exits(Tile tile) const;
    void find_stops();
    /// The cell's bit in `stops_[direction]`. Going in that direction, the bits count upwards.
    [[nodiscard]] std::size_t stop_bit(Tile tile, unsigned direction) const;

    TileMap map_;
    std::vector<std::uint8_t> exits_;
    std::array<std::vector<std::uint64_t>, 4> stops_;
    Cost cheapest_step_ = straight_cost;
    Cost dearest_step_ = diagonal_cost;
};

// Inline, as jump point search spends most of its time in them.

inline bool TileGraph::forces_turn(Tile tile, unsigned direction, unsigned side) const {
    const Tile behind = neighbour(Layout::square, tile, (direction + 2) % 4);
    return ((exits(map_.index(tile)) & ~exits(map_.index(behind))) >> side & 1U) != 0;
}

inline std::size_t TileGraph::stop_bit(Tile tile, unsigned direction) const {
    const bool along_row = direction % 2 == 0;
    const std::int32_t length = along_row ? map_.width : map_.height;
    const std::int32_t along = along_row ? tile.x : tile.y;
    // Each line has one bit more than it has cells, for the edge of the map.
    const std::int32_t bit =
        (along_row ? tile.y : tile.x) * (length + 1) + (direction < 2 ? along : length - 1 - along);
    return static_cast<std::size_t>(bit);
}

inline std::int32_t TileGraph::steps_to_stop(Tile from, unsigned direction) const {
    const std::uint64_t* const bits = stops_[direction].data();
    const std::size_t first = stop_bit(from, direction) + 1;
    std::size_t word = first / 64;
    std::uint64_t ahead = bits[word] & (~std::uint64_t{0} << (first % 64));
    while (ahead == 0) {
        ahead = bits[++word];
    }
    return static_cast<std::int32_t>(word * 64 + static_cast<std::size_t>(std::countr_zero(ahead)) - first + 1);
}

} // namespace pg
