#pragma once

#include "engine/io/tile_files.hpp"
#include "engine/spatial/mesh_tree.hpp"

// Seeded inputs that several benchmarks share.

namespace pg::bench {

using Frames = std::vector<std::vector<Aabb>>;

/// Moves that start clear of the mesh, since libraries differ by design on those that do not. Short ones go 0.5 m from
/// just above a triangle, and long ones 50 m from anywhere.
[[nodiscard]] std::vector<Segment> sweep_moves(const MeshTree& tree, float radius, bool is_short, std::size_t count);
/// In a cube of 1000 m.
[[nodiscard]] std::vector<Aabb> still_boxes(std::size_t count);
/// Every coordinate is a multiple of 1/1024, so that float and double agree on which boxes touch.
[[nodiscard]] Frames moving_boxes(std::size_t count, bool mixed, std::size_t frame_count);
/// A fifth of it is walls.
[[nodiscard]] TileMap map_of_blocks(std::int32_t side);
/// Between open tiles.
[[nodiscard]] std::vector<Scenario> random_scenarios(const TileMap& map, std::size_t count);

} // namespace pg::bench
