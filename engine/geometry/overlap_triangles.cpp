#include "engine/geometry/detail/separation.hpp"
#include "engine/geometry/overlap.hpp"

#include <span>

namespace pg {
namespace {

using namespace detail;

/// Whether `other` stays to one side of the triangle's plane.
bool clears_plane(const TriangleD& triangle, const TriangleD& other, double touching, int whose, auto& trace) {
    const auto [low, high] = std::minmax({triangle.height_of(other.corners[0]), triangle.height_of(other.corners[1]),
                                          triangle.height_of(other.corners[2])});
    const double clear = std::max(low, -high);
    const double offset = glm::dot(triangle.normal, triangle.corners[0]);
    const AxisIntervals figure{triangle.normal, {offset, offset}, {offset + low, offset + high}};
    note(trace, {GeometryStep::triangles_plane, whose}, clear, {}, figure);
    if (clear > touching) {
        reject(trace, {GeometryStep::triangles_one_side, whose}, clear, {}, figure);
    }
    return clear > touching;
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
    const TriangleD a(first);
    const TriangleD b(second);
    const double touching = tolerance::noise * std::max({max_abs(first.a), max_abs(first.b), max_abs(first.c),
                                                         max_abs(second.a), max_abs(second.b), max_abs(second.c)});
    if (clears_plane(a, b, touching, 0, trace) || clears_plane(b, a, touching, 1, trace)) {
        return std::nullopt;
    }

    // The intersection of two triangles always ends on an edge of one of them, even if they are coplanar.
    std::array<Vec3, 12> shared{};
    std::size_t count = 0;
    const auto try_edges = [&](const TriangleD& edges, const TriangleD& face, std::size_t first_index) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Separation to_edge = separation(edges.edge(i), face);
            note(trace, {GeometryStep::triangles_edge, first_index + i}, std::max(to_edge.distance, 0.0), to_edge.point,
                 edges.edge(i).to_float());
            if (to_edge.distance > touching) {
                continue;
            }
            shared[count++] = to_edge.point;
            if (const DVec3& corner = edges.corners[i];
                separation(SegmentD{corner, corner}, face).distance <= touching) {
                shared[count++] = corner;
            }
        }
    };
    try_edges(a, b, 0);
    try_edges(b, a, 3);
    if (count == 0) {
        return reject(trace, GeometryStep::triangles_apart, 0);
    }
    const Segment meeting = farthest_pair(std::span(shared).first(count));
    accept(trace, GeometryStep::triangles_meet, glm::distance(meeting.a, meeting.b), meeting.a, meeting);
    return meeting;
}

} // namespace

std::optional<Segment> overlap(const Triangle& a, const Triangle& b, Trace* trace) {
    if (!are_finite(a, b)) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return triangle_triangle(a, b, recorder); });
}

} // namespace pg
