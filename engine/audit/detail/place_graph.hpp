#pragma once

#include "engine/audit/detail/pilot.hpp"

#include <deque>
#include <map>

namespace pg::detail {

using PlaceId = std::uint32_t;
inline constexpr PlaceId no_place = 0xFFFF'FFFF;

/// A tile is a square of 2 to this power cells a side, and no place is larger.
inline constexpr int tile_level = 5;
inline constexpr int tile_cells = 1 << tile_level;
/// A tile's index along X and along Z.
using TileIndex = std::pair<int, int>;
[[nodiscard]] inline TileIndex tile_of(Cell cell) { return {cell.x >> tile_level, cell.y >> tile_level}; }

/// The tiles that are above or below a box.
[[nodiscard]] std::vector<TileIndex> tiles_under(const Playfield& field, const Aabb& box);

/// Somewhere the player has stood: a point in one cell, or an open square, all of which is as good as any point of it.
struct Place {
    Vec3 feet{0};           ///< For an open square, the middle of its ground.
    Vec2 gradient{0};       ///< Of an open square: its rise for each metre along X and along Z.
    std::uint8_t level = 0; ///< It is 2 to this power cells a side. Above 0 it is an open square.
    bool has_area = true;   ///< False if its cell is mostly beyond an edge, or another place stands for it.
    bool is_by_wall = false;
    bool is_by_drop = false;
    std::uint32_t round = 0;
    PlaceId next_in_cell = no_place;

    [[nodiscard]] bool is_open() const { return level > 0; }
    [[nodiscard]] int cells() const { return 1 << level; }
    /// The point of an open square's plane that is above or below this one.
    [[nodiscard]] Vec3 on_plane(Vec3 point) const {
        return {point.x, feet.y + gradient.x * (point.x - feet.x) + gradient.y * (point.z - feet.z), point.z};
    }
};

/// A move that the character has made. It ends with a walk to the feet of `to`, unless that is an open square.
struct Edge {
    enum class Kind : std::uint8_t { walk, drop, jump };
    static constexpr std::uint32_t plain_walk = 0xFFFF'FFFF;

    PlaceId from = 0;
    PlaceId to = 0;
    std::uint32_t manoeuvre = plain_walk; ///< Most edges only walk from feet to feet, and store no more.
    Kind kind = Kind::walk;
};

/// A move that left the world.
struct Exit {
    PlaceId from = 0;
    Manoeuvre manoeuvre;
    Brink brink;
    Vec3 out{0};
};

/// The places that the player has reached, and the moves between them.
class PlaceGraph {
public:
    explicit PlaceGraph(const Playfield& field) : field_(field) {}

    PlaceId add(Place place);
    void add(Edge edge, const Manoeuvre& manoeuvre);
    [[nodiscard]] Manoeuvre manoeuvre_of(const Edge& edge) const;

    /// The largest open square that has these feet on it.
    [[nodiscard]] PlaceId square_at(Vec3 feet) const;
    /// Calls `visit` for each place of one cell that is in the same cell as these feet, and on their storey.
    void visit_cell(Vec3 feet, const std::invocable<PlaceId> auto& visit) const {
        for (PlaceId id = first_in(field_.cell_at(feet), 0); id != no_place; id = places[id].next_in_cell) {
            if (std::abs(places[id].feet.y - feet.y) <= field_.same_storey) {
                visit(id);
            }
        }
    }
    /// The open square under these feet, or else the place in their cell that is nearest in height.
    [[nodiscard]] PlaceId place_at(Vec3 feet) const;
    /// Calls `visit` for each place in the tiles that are above or below the box.
    void visit_tiles(const Aabb& box, FunctionRef<void(PlaceId)> visit) const;

    /// The place's lowest cell.
    [[nodiscard]] Cell corner_of(const Place& place) const;
    /// The point of the place that is nearest to this one, seen from above. In an open square it is on the plane.
    [[nodiscard]] Vec3 nearest_in(const Place& place, Vec3 point) const;
    /// Where the feet are when they stand there.
    [[nodiscard]] Vec3 stand_near(const Place& place, Vec3 point) const;
    /// In square metres. 0 for a place that a larger one has covered since.
    [[nodiscard]] double area_of(PlaceId id) const;

    Vec3 start{0}; ///< In place 0.
    std::vector<Place> places;
    std::deque<Edge> edges;
    std::vector<Exit> exits;

private:
    struct Tile {
        /// The last place added to each node of the tile's quadtree, level by level from the root.
        std::vector<PlaceId> heads;
        std::vector<PlaceId> places;
    };

    [[nodiscard]] PlaceId first_in(Cell cell, int level) const;

    const Playfield& field_;
    std::map<TileIndex, Tile> tiles_;
    std::deque<Manoeuvre> manoeuvres_;
};

} // namespace pg::detail
