#include "engine/bake/detail/bisection_mesh.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

#include <map>

namespace pg::detail {

BisectionMesh::BisectionMesh(int squares, int side) : squares_(squares), side_(side) {
    for (int y = 0; y <= squares; ++y) {
        for (int x = 0; x <= squares; ++x) {
            points_.emplace_back(x * side, y * side);
        }
    }
    std::map<std::pair<Index, Index>, Index> edge_of;
    const auto edge_between = [&](Index a, Index b) {
        const auto [entry, is_new] = edge_of.try_emplace(std::minmax(a, b), static_cast<Index>(edges_.size()));
        return is_new ? add_edge() : entry->second;
    };
    const auto add_root = [&](Index a, Index b, Index c) {
        add_triangle({{a, b, c}, {edge_between(a, b), edge_between(b, c), edge_between(c, a)}}, none);
    };
    const auto row = static_cast<Index>(squares + 1);
    for (Index y = 0; y + 1 < row; ++y) {
        for (Index x = 0; x + 1 < row; ++x) {
            const Index low = y * row + x;
            add_root(low, low + 1, low + row);
            add_root(low + row + 1, low + row, low + 1);
        }
    }
}

BisectionMesh::Index BisectionMesh::add_edge() {
    edges_.push_back({none, none});
    return static_cast<Index>(edges_.size() - 1);
}

void BisectionMesh::add_triangle(const Triangle& triangle, Index parent) {
    for (const Index edge : triangle.edges) {
        std::array<Index, 2>& sides = edges_[edge];
        const bool takes_first = sides[0] == parent || (sides[0] == none && sides[1] != parent);
        sides[takes_first ? 0 : 1] = static_cast<Index>(triangles_.size());
    }
    triangles_.push_back(triangle);
}

double BisectionMesh::leg_length(Index triangle) const {
    const std::array<Index, 3>& corners = triangles_[triangle].corners;
    return glm::length(glm::dvec2(points_[corners[1]] - points_[corners[0]]));
}

BisectionMesh::Index BisectionMesh::leaf_at(glm::dvec2 point) const {
    const glm::dvec2 in_squares = point / static_cast<double>(side_);
    const glm::dvec2 square = glm::clamp(glm::floor(in_squares), 0.0, squares_ - 1.0);
    const glm::dvec2 within = in_squares - square;
    auto found = static_cast<Index>(2 * (square.y * squares_ + square.x)) + (within.x + within.y > 1 ? 1 : 0);
    while (!triangles_[found].is_leaf()) {
        const Index first = triangles_[found].first_child;
        const glm::dvec2 middle = points_[triangles_[first].corners[0]];
        const glm::dvec2 apex = points_[triangles_[first].corners[1]];
        found = perp_dot(apex - middle, point - middle) >= 0 ? first : first + 1;
    }
    return found;
}

BisectionMesh::Index BisectionMesh::across_hypotenuse(Index triangle) const {
    const std::array<Index, 2>& sides = edges_[triangles_[triangle].edges[1]];
    return sides[0] == triangle ? sides[1] : sides[0];
}

void BisectionMesh::bisect(Index triangle, Index middle, std::array<Index, 2> halves) {
    const auto [corners, edges, no_child] = triangles_[triangle];
    const Index spoke = add_edge();
    triangles_[triangle].first_child = static_cast<Index>(triangles_.size());
    add_triangle({{middle, corners[0], corners[1]}, {spoke, edges[0], halves[0]}}, triangle);
    add_triangle({{middle, corners[2], corners[0]}, {halves[1], edges[2], spoke}}, triangle);
}

void BisectionMesh::split(Index triangle) {
    if (const Index other = across_hypotenuse(triangle);
        other != none && triangles_[other].edges[1] != triangles_[triangle].edges[1]) {
        split(other);
    }
    const Index other = across_hypotenuse(triangle);
    const std::array<Index, 3> corners = triangles_[triangle].corners;
    const auto middle = static_cast<Index>(points_.size());
    points_.push_back((points_[corners[1]] + points_[corners[2]]) / 2);
    const std::array halves{add_edge(), add_edge()};
    bisect(triangle, middle, halves);
    if (other != none) {
        bisect(other, middle, {halves[1], halves[0]});
    }
}

} // namespace pg::detail
