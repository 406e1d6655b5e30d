#include "engine/navigation/tile_graph.hpp"

#include <bit>

namespace pg {

TileGraph::TileGraph(TileMap map) : map_(std::move(map)), exits_(map_.tiles.size()) {
    for (Tile tile; tile.y < map_.height; ++tile.y) {
        for (tile.x = 0; tile.x < map_.width; ++tile.x) {
            exits_[map_.index(tile)] = static_cast<std::uint8_t>(map_.is_open(tile) ? find_exits(tile) : 0);
        }
    }
    if (map_.layout == Layout::hex) {
        cheapest_step_ = std::numeric_limits<std::uint16_t>::max();
        dearest_step_ = 1;
        for (const Cost weight : map_.tiles) {
            cheapest_step_ = weight > 0 ? std::min(cheapest_step_, weight) : cheapest_step_;
            dearest_step_ = std::max(dearest_step_, weight);
        }
    } else if (std::ranges::find(map_.tiles, cell::water) == map_.tiles.end()) {
        find_stops();
    }
}

unsigned TileGraph::find_exits(Tile tile) const {
    const bool is_square = map_.layout == Layout::square;
    unsigned found = 0;
    for (unsigned direction = 0; direction < directions(); ++direction) {
        const Tile next = neighbour(map_.layout, tile, direction);
        const unsigned beside = is_square && direction >= 4 ? 1U << (direction - 4) | 1U << ((direction - 3) % 4) : 0;
        const bool enters_water =
            is_square && map_.contains(next) && map_[next] == cell::water && map_[tile] != cell::water;
        if (map_.is_open(next) && (found & beside) == beside && !enters_water) {
            found |= 1U << direction;
        }
    }
    return found;
}

void TileGraph::close_exit(Tile tile, unsigned direction) {
    exits_[map_.index(tile)] &= static_cast<std::uint8_t>(~(1U << direction));
    stops_ = {};
}

bool TileGraph::forces_turn(Tile tile, unsigned direction, unsigned side) const {
    const Tile behind = neighbour(Layout::square, tile, (direction + 2) % 4);
    return ((exits(map_.index(tile)) & ~exits(map_.index(behind))) >> side & 1U) != 0;
}

std::size_t TileGraph::stop_bit(Tile tile, unsigned direction) const {
    const bool along_row = direction % 2 == 0;
    const std::int32_t length = along_row ? map_.width : map_.height;
    const std::int32_t along = along_row ? tile.x : tile.y;
    // Each line has one bit more than it has cells, for the edge of the map.
    const std::int32_t bit =
        (along_row ? tile.y : tile.x) * (length + 1) + (direction < 2 ? along : length - 1 - along);
    return static_cast<std::size_t>(bit);
}

void TileGraph::find_stops() {
    for (unsigned direction = 0; direction < 4; ++direction) {
        std::vector<std::uint64_t>& bits = stops_[direction];
        bits.assign(static_cast<std::size_t>(map_.width + 1) * static_cast<std::size_t>(map_.height + 1) / 64 + 1,
                    ~std::uint64_t{0});
        for (Tile tile; tile.y < map_.height; ++tile.y) {
            for (tile.x = 0; tile.x < map_.width; ++tile.x) {
                const bool reachable = (exits(map_.index(tile)) >> ((direction + 2) % 4) & 1U) != 0;
                if (reachable && !forces_turn(tile, direction, (direction + 1) % 4) &&
                    !forces_turn(tile, direction, (direction + 3) % 4)) {
                    const std::size_t bit = stop_bit(tile, direction);
                    bits[bit / 64] &= ~(std::uint64_t{1} << (bit % 64));
                }
            }
        }
    }
}

std::int32_t TileGraph::steps_to_stop(Tile from, unsigned direction) const {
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
