#include "engine/geometry/detail/gap.hpp"
#include "engine/geometry/overlap.hpp"

#include <span>

namespace pg {
namespace {

using namespace detail;

/// How far `other` stays to one side of the facet's plane; negative if it has corners on both.
double clearance_of_plane(const Facet& facet, const Facet& other) {
    const auto [low, high] = std::minmax(
        {facet.height_of(other.corners[0]), facet.height_of(other.corners[1]), facet.height_of(other.corners[2])});
    return std::max(low, -high);
}

Segment farthest_pair(std::span<const Vec3> points) {
    Segment longest{points[0], points[0]};
    for (const Vec3 a : points) {
        for (const Vec3 b : points) {
            if (length_squared(b - a) > length_squared(longest.b - longest.a)) {
                longest = {a, b};
            }
        }
    }
    return longest;
}

std::optional<Segment> triangle_triangle(const Triangle& first, const Triangle& second, auto& trace) {
    const Facet a(first);
    const Facet b(second);
    const double touching = tolerance::noise * std::max({max_abs(first.a), max_abs(first.b), max_abs(first.c),
                                                         max_abs(second.a), max_abs(second.b), max_abs(second.c)});
    if (const double clear = std::max(clearance_of_plane(a, b), clearance_of_plane(b, a)); clear > touching) {
        return reject(trace, "One triangle stays to one side of the other's plane, by", clear);
    }

    // Whatever two triangles share ends on an edge of one of them, also when they lie in one plane.
    std::array<Vec3, 12> shared{};
    std::size_t count = 0;
    const auto try_edges = [&](const Facet& edges, const Facet& face, std::string_view name) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Gap to_edge = gap(edges.edge(i), face);
            note(trace, name, std::max(to_edge.distance, 0.0), to_edge.point);
            if (to_edge.distance > touching) {
                continue;
            }
            shared[count++] = to_edge.point;
            if (const DVec3& corner = edges.corners[i]; gap(Core{corner, corner}, face).distance <= touching) {
                shared[count++] = corner;
            }
        }
    };
    try_edges(a, b, "Distance from an edge of the first to the second");
    try_edges(b, a, "Distance from an edge of the second to the first");
    if (count == 0) {
        return reject(trace, "Edges that reach the other triangle", 0);
    }
    const Segment meeting = farthest_pair(std::span(shared).first(count));
    accept(trace, "They meet along a length of", glm::distance(meeting.a, meeting.b), meeting.a);
    return meeting;
}

} // namespace

std::optional<Segment> overlap(const Triangle& a, const Triangle& b) { return triangle_triangle(a, b, silent); }
std::optional<Segment> overlap(const Triangle& a, const Triangle& b, GeometryTrace& trace) {
    return triangle_triangle(a, b, trace);
}

} // namespace pg
