#include "engine/convex/hull.hpp"

#include "engine/convex/detail/corner_block.hpp"
#include "engine/convex/detail/exact_plane.hpp"
#include "engine/convex/detail/quickhull.hpp"
#include "engine/core/assert.hpp"
#include "engine/geometry/tolerances.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <mutex>
#include <numeric>
#include <utility>

namespace pg {
namespace {

/// The first point for which `measure` is greatest.
std::uint32_t farthest_by(std::span<const Vec3> points, auto measure) {
    std::uint32_t best = 0;
    double most = measure(DVec3(points[0]));
    for (std::uint32_t i = 1; i < points.size(); ++i) {
        if (const double value = measure(DVec3(points[i])); value > most) {
            most = value;
            best = i;
        }
    }
    return best;
}

/// Whether every point is on a line or a plane, to within rounding. `rounded_at(point)` is the magnitude of the
/// coordinates that define the line or plane near that point, so that one distant point does not flatten the rest.
bool all_lie_on(std::span<const Vec3> points, double width, auto distance_of, auto rounded_at) {
    return std::ranges::all_of(points, [&](const DVec3& point) {
        return distance_of(point) <=
               std::min(tolerance::rounding * (max_abs(point) + rounded_at(point)), tolerance::flatness * width);
    });
}

/// The hull of coplanar points as a fan of triangles, by Andrew's monotone chain (1979). They are projected along the
/// axis nearest to `normal`.
std::vector<TriangleCorners> flat_hull(std::span<const Vec3> points, const DVec3& normal) {
    const int axis = largest_axis(magnitudes(normal));
    const auto seen = [&](std::uint32_t point) {
        return std::pair<double, double>(points[point][(axis + 1) % 3], points[point][(axis + 2) % 3]);
    };
    const auto turns_left = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return Triangle{points[a], points[b], points[c]}.area_normal()[axis] > 0;
    };
    std::vector<std::uint32_t> order(points.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, seen);
    std::vector<std::uint32_t> outline;
    for (int side = 0; side < 2; ++side) {
        const std::size_t done = outline.size();
        for (const std::uint32_t point : order) {
            while (outline.size() >= done + 2 && !turns_left(outline[outline.size() - 2], outline.back(), point)) {
                outline.pop_back();
            }
            outline.push_back(point);
        }
        outline.pop_back();
        std::ranges::reverse(order);
    }
    std::vector<TriangleCorners> fan;
    for (std::size_t i = 1; i < std::max<std::size_t>(outline.size(), 3) - 1; ++i) {
        fan.push_back({outline[0], outline[i], outline[(i + 1) % outline.size()]});
    }
    return fan;
}

} // namespace

struct ConvexHull::Data {
    detail::CornerBlock first_corners;
    Mesh mesh;
    int dimension = 0;
    DVec3 centroid{0};
    /// Corner i's neighbours are `links` from `first_link[i]` up to `first_link[i + 1]`.
    std::vector<std::uint32_t> first_link;
    std::vector<std::uint32_t> links;
    mutable std::once_flag surface_built;
    mutable std::unique_ptr<const MeshTree> surface;
};

std::optional<ConvexHull> ConvexHull::around(std::span<const Vec3> points, Trace* trace) {
    if (points.empty() || !std::ranges::all_of(points, [](Vec3 point) { return is_finite(point); })) {
        return std::nullopt;
    }
    const auto farthest_from = [&](const DVec3& from) {
        return farthest_by(points, [&](const DVec3& point) { return length_squared(point - from); });
    };
    std::uint32_t first = farthest_from(points[0]);
    std::uint32_t second = farthest_from(points[first]);
    if (max_abs(points[second]) < max_abs(points[first])) {
        std::swap(first, second); // Offsets from the smaller keep more digits.
    }
    const DVec3 a = points[first];
    const DVec3 b = points[second];
    if (a == b) {
        return ConvexHull(points, {{first, first, first}}, 0);
    }

    const auto from_line = [&](const DVec3& point) { return glm::length(across(point - a, b - a)); };
    const auto rounded_on_line = [&](const DVec3& point) {
        return glm::mix(max_abs(a), max_abs(b), glm::dot(point - a, b - a) / length_squared(b - a));
    };
    if (all_lie_on(points, glm::distance(a, b), from_line, rounded_on_line)) {
        return ConvexHull(points, {{first, second, second}}, 1);
    }

    const std::uint32_t third = farthest_by(points, from_line);
    const DVec3 c = points[third];
    const DVec3 area = glm::cross(b - a, c - a);
    const DVec3 normal = glm::normalize(area);
    const auto from_plane = [&](const DVec3& point) { return std::abs(glm::dot(point - a, normal)); };
    const auto rounded_on_plane = [&](const DVec3& point) {
        const auto share = [&](const DVec3& from, const DVec3& to) {
            return std::abs(glm::dot(glm::cross(to - from, point - from), area)) / length_squared(area);
        };
        return share(b, c) * max_abs(a) + share(c, a) * max_abs(b) + share(a, b) * max_abs(c);
    };
    const std::uint32_t fourth = farthest_by(points, from_plane);
    if (all_lie_on(points, from_line(c), from_plane, rounded_on_plane) ||
        detail::ExactPlane({points[first], points[second], points[third]}).height_of(points[fourth]) == 0) {
        return ConvexHull(points, flat_hull(points, normal), 2);
    }
    return ConvexHull(points, detail::quickhull(points, {first, second, third, fourth}, trace), 3);
}

ConvexHull::ConvexHull(std::span<const Vec3> points, std::vector<TriangleCorners> triangles, int dimension) {
    const auto shared = std::make_shared<Data>();
    Data& data = *shared;
    data.mesh.triangles = std::move(triangles);
    data.dimension = dimension;
    std::vector<std::uint32_t> place(points.size());
    for (const auto& [a, b, c] : data.mesh.triangles) {
        place[a] = place[b] = place[c] = 1;
    }
    for (std::size_t point = 0; point < points.size(); ++point) {
        if (std::exchange(place[point], static_cast<std::uint32_t>(data.mesh.vertices.size())) != 0) {
            data.mesh.vertices.push_back(points[point]);
            data.centroid += points[point];
        }
    }
    data.centroid /= static_cast<double>(data.mesh.vertices.size());
    data.first_corners = detail::CornerBlock(data.mesh.vertices);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (TriangleCorners& corners : data.mesh.triangles) {
        corners = {place[corners[0]], place[corners[1]], place[corners[2]]};
        for (std::size_t i = 0; i < 3; ++i) {
            edges.emplace_back(corners[i], corners[(i + 1) % 3]);
            if (dimension < 3) { // In a solid, the neighbouring triangle adds the reverse edge.
                edges.emplace_back(corners[(i + 1) % 3], corners[i]);
            }
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    data.first_link.resize(data.mesh.vertices.size() + 1);
    for (const auto& [from, to] : edges) {
        if (from != to) {
            data.links.push_back(to);
            ++data.first_link[from + 1];
        }
    }
    std::partial_sum(data.first_link.begin(), data.first_link.end(), data.first_link.begin());
    data_ = shared;
}

const Mesh& ConvexHull::mesh() const { return data_->mesh; }

const MeshTree& ConvexHull::surface() const {
    std::call_once(data_->surface_built, [this] { data_->surface = std::make_unique<const MeshTree>(mesh()); });
    return *data_->surface;
}

int ConvexHull::dimension() const { return data_->dimension; }

const DVec3& ConvexHull::centroid() const { return data_->centroid; }

std::span<const std::uint32_t> ConvexHull::neighbours(std::uint32_t corner) const {
    PG_ASSERT(corner < mesh().vertices.size(), "the hull has this corner");
    const std::uint32_t first = data_->first_link[corner];
    return std::span(data_->links).subspan(first, data_->first_link[corner + 1] - first);
}

const Vec3& ConvexHull::farthest_point(const DVec3& direction) const {
    return mesh().vertices[farthest_corner(direction)];
}

double ConvexHull::volume() const {
    double sum = 0;
    for (TriangleId id = 0; dimension() == 3 && id < mesh().triangle_count(); ++id) {
        const Triangle triangle = mesh().triangle(id);
        sum += glm::dot(triangle.area_normal(), DVec3(triangle.a) - DVec3(mesh().vertices[0]));
    }
    return sum / 6;
}

std::uint32_t ConvexHull::farthest_corner(const DVec3& direction) const {
    const std::vector<Vec3>& corners = mesh().vertices;
    const auto reach = [&](const DVec3& corner) { return glm::dot(corner, direction); };
    std::uint32_t best = data_->first_corners.farthest(direction);
    for (bool climbs = corners.size() > detail::CornerBlock::capacity; climbs;) {
        const std::uint32_t from = best;
        for (const std::uint32_t neighbour : neighbours(from)) {
            if (reach(corners[neighbour]) > reach(corners[best])) {
                best = neighbour;
            }
        }
        climbs = best != from;
    }
    return best;
}

} // namespace pg
