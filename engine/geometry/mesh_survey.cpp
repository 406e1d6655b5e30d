#include "engine/geometry/mesh_survey.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/geometry/tolerances.hpp"

#include <functional>
#include <numeric>
#include <span>
#include <tuple>

namespace pg {
namespace {

/// For each vertex, one vertex that stands for all at its position.
std::vector<std::uint32_t> weld(const std::vector<Vec3>& vertices) {
    std::vector<std::uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::tie(vertices[i].x, vertices[i].y, vertices[i].z); });
    std::vector<std::uint32_t> welded(vertices.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && vertices[order[i]] == vertices[order[i - 1]];
        welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

struct EdgeUse {
    std::pair<std::uint32_t, std::uint32_t> ends; ///< The lower vertex first.
    TriangleId triangle;
    bool collapsed; ///< Two corners of the triangle are at one place.
    bool rising;    ///< The triangle runs along it from the lower vertex.
};

std::vector<EdgeUse> sorted_edge_uses(const Mesh& mesh) {
    const std::vector<std::uint32_t> welded = weld(mesh.vertices);
    std::vector<EdgeUse> uses;
    uses.reserve(mesh.triangles.size() * 3);
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const auto [a, b, c] = mesh.triangles[id];
        const TriangleCorners corners{welded[a], welded[b], welded[c]};
        const bool collapsed = corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = corners[i];
            const std::uint32_t to = corners[(i + 1) % 3];
            if (from != to) {
                uses.push_back({std::minmax(from, to), id, collapsed, from < to});
            }
        }
    }
    std::ranges::sort(uses, {}, [](const EdgeUse& use) { return std::pair(use.ends, use.collapsed); });
    return uses;
}

/// Union-find over triangles that also knows whether each is wound like the root of its piece.
class Pieces {
public:
    struct Link {
        TriangleId root;
        bool opposed;
    };

    explicit Pieces(TriangleId count) {
        for (TriangleId id = 0; id < count; ++id) {
            links_.push_back({id, false});
        }
    }

    Link find(TriangleId id) {
        bool opposed = false;
        while (links_[id].root != id) {
            const Link above = links_[links_[id].root];
            links_[id] = {above.root, links_[id].opposed != above.opposed};
            opposed = opposed != links_[id].opposed;
            id = above.root;
        }
        return {id, opposed};
    }

    /// Returns whether they were in different pieces.
    bool join(TriangleId a, TriangleId b, bool opposed) {
        const Link from = find(a);
        const Link to = find(b);
        if (from.root != to.root) {
            links_[from.root] = {to.root, (from.opposed != to.opposed) != opposed};
        }
        return from.root != to.root;
    }

private:
    std::vector<Link> links_;
};

std::vector<TriangleId> find_flipped(const Mesh& mesh, Pieces& pieces) {
    std::vector<std::int32_t> votes(mesh.triangles.size());
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const Pieces::Link link = pieces.find(id);
        votes[link.root] += link.opposed ? -1 : 1;
    }
    std::vector<TriangleId> flipped;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        if (const Pieces::Link link = pieces.find(id); link.opposed == (votes[link.root] >= 0)) {
            flipped.push_back(id);
        }
    }
    return flipped;
}

/// Whether the smaller of two neighbours stays on the same side of the larger one's plane as `inside`.
bool bends_outwards(Triangle a, Triangle b, const DVec3& inside, double allowance) {
    if (a.area() < b.area()) {
        std::swap(a, b);
    }
    const DVec3 normal = unit_or(a.area_normal(), DVec3(0));
    const DVec3 outwards = glm::dot(normal, inside - DVec3(a.a)) > 0 ? -normal : normal;
    const auto height = [&](Vec3 corner) { return glm::dot(outwards, DVec3(corner) - DVec3(a.a)); };
    return std::max({height(b.a), height(b.b), height(b.c)}) <= allowance;
}

} // namespace

MeshSurvey survey(const Mesh& mesh) {
    MeshSurvey result;
    DVec3 middle{0};
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const Triangle triangle = mesh.triangle(id);
        const double area = triangle.area();
        result.area += area;
        middle += DVec3(triangle.center()) * area;
        if (area == 0) {
            result.zero_area.push_back(id);
        }
    }
    middle /= result.area > 0 ? result.area : 1;
    const Aabb box = bounds(mesh);
    const double allowance =
        tolerance::convexity * max_abs(box.size()) + tolerance::rounding * (max_abs(box.min) + max_abs(box.max));

    const std::vector<EdgeUse> uses = sorted_edge_uses(mesh);
    Pieces pieces(mesh.triangle_count());
    auto piece_count = std::ranges::count(uses, false, &EdgeUse::collapsed) / 3;
    result.closed = piece_count > 0;
    bool outwards = true;
    for (auto first = uses.begin(); first != uses.end();) {
        const auto last = std::find_if(first, uses.end(), [&](const EdgeUse& use) { return use.ends != first->ends; });
        const std::span<const EdgeUse> shared(first, std::find_if(first, last, std::mem_fn(&EdgeUse::collapsed)));
        const Segment edge{mesh.vertices[first->ends.first], mesh.vertices[first->ends.second]};
        if (shared.size() == 2) {
            piece_count -=
                pieces.join(shared[0].triangle, shared[1].triangle, shared[0].rising == shared[1].rising) ? 1 : 0;
            outwards = outwards && bends_outwards(mesh.triangle(shared[0].triangle), mesh.triangle(shared[1].triangle),
                                                  middle, allowance);
        }
        result.closed = result.closed && (shared.empty() || shared.size() == 2);
        if (last - first != 2) {
            (last - first == 1 ? result.open_edges : result.non_manifold_edges).push_back(edge);
        }
        first = last;
    }
    result.flipped = find_flipped(mesh, pieces);
    result.convex = result.closed && piece_count == 1 && outwards;
    return result;
}

} // namespace pg
