#pragma once

#include "engine/geometry/math.hpp"

#include <array>
#include <vector>

namespace pg::detail {

/// A square grid of right-angled triangles on an integer lattice, refined by longest-edge bisection (Rivara, 1984).
/// Splitting a triangle also splits what it must to leave no T-junction. Nothing is ever removed, so indices last.
class BisectionMesh {
public:
    using Index = std::uint32_t;
    static constexpr Index none = 0xFFFF'FFFF;

    struct Triangle {
        std::array<Index, 3> corners; ///< From the right angle, turning from +x towards +y.
        std::array<Index, 3> edges;   ///< Edge `i` leads from corner `i` to the next, so edge 1 is the hypotenuse.
        Index first_child = none;     ///< The other child follows it.

        [[nodiscard]] bool is_leaf() const { return first_child == none; }
    };

    /// It begins as `squares` by `squares` squares, each cut in two. Their `side` must be a power of two.
    BisectionMesh(int squares, int side);

    [[nodiscard]] const std::vector<glm::ivec2>& points() const { return points_; }
    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }

    /// The length of the triangle's shorter sides.
    [[nodiscard]] double leg_length(Index triangle) const;
    /// The leaf that has the point, or the nearest one if it is outside the grid.
    [[nodiscard]] Index leaf_at(glm::dvec2 point) const;
    /// The triangle must be a leaf, with legs longer than 1.
    void split(Index triangle);

private:
    Index add_edge();
    void add_triangle(const Triangle& triangle, Index parent);
    [[nodiscard]] Index across_hypotenuse(Index triangle) const;
    /// `halves` are the hypotenuse's new edges, in this triangle's direction.
    void bisect(Index triangle, Index middle, std::array<Index, 2> halves);

    int squares_;
    int side_;
    std::vector<glm::ivec2> points_;
    std::vector<Triangle> triangles_;
    std::vector<std::array<Index, 2>> edges_; ///< The leaves on each side.
};

} // namespace pg::detail
