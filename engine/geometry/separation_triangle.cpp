#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/detail/separation.hpp"

namespace pg::detail {
namespace {

Separation separation_from_face(const TriangleD& triangle, const DVec3& point, double height) {
    return {std::abs(height), point - triangle.normal * height, height < 0 ? -triangle.normal : triangle.normal, {}};
}

Separation separation_from_edges(const SegmentD& core, const TriangleD& triangle, auto& trace) {
    const std::array gaps{SegmentClosestPoints(core, triangle.edge(0)), SegmentClosestPoints(core, triangle.edge(1)),
                          SegmentClosestPoints(core, triangle.edge(2))};
    DVec3 squares(0);
    for (std::uint8_t edge = 0; edge < 3; ++edge) {
        squares[edge] = length_squared(gaps[edge].apart);
        note(trace, {GeometryStep::closest_on_edge, edge}, std::sqrt(squares[edge]), gaps[edge].on_edge,
             Segment{core.a, gaps[edge].on_edge});
    }
    const auto edge = static_cast<std::size_t>(largest_axis(-squares));
    Separation nearest = gaps[edge].separation(core, triangle.edge(edge));
    nearest.feature.index = static_cast<std::uint8_t>((edge + nearest.feature.index) % 3);
    return nearest;
}

} // namespace

template <class Recorder>
Separation separation(const SegmentD& core, const TriangleD& triangle, Recorder& trace) {
    const double height_a = triangle.height_of(core.a);
    if (core.is_point()) {
        const Separation to_plane = separation_from_face(triangle, core.a, height_a);
        const bool on_face = triangle.projects_inside(core.a);
        record_step(trace, on_face ? GeometryEvent::Kind::measured : GeometryEvent::Kind::rejected,
                    GeometryStep::closest_on_plane, to_plane.distance, to_plane.point, Segment{core.a, to_plane.point});
        return on_face ? to_plane : separation_from_edges(core, triangle, trace);
    }

    const double height_b = triangle.height_of(core.b);
    if (height_a * height_b < 0) {
        const DVec3 crossing = core.a + (core.b - core.a) * (height_a / (height_a - height_b));
        if (triangle.projects_inside(crossing)) {
            // The segment pierces the triangle. The shorter way out is to pull back the end that is nearer to the
            // plane.
            return {-std::min(std::abs(height_a), std::abs(height_b)),
                    crossing,
                    height_a + height_b < 0 ? -triangle.normal : triangle.normal,
                    {}};
        }
    }
    if (height_a * height_b > 0) {
        // Nothing in the plane is nearer than the point under the lower end.
        const bool b_is_lower = std::abs(height_b) < std::abs(height_a);
        const DVec3& lower = b_is_lower ? core.b : core.a;
        return triangle.projects_inside(lower) ? separation_from_face(triangle, lower, b_is_lower ? height_b : height_a)
                                               : separation_from_edges(core, triangle, silent);
    }
    Separation nearest{.distance = forever};
    if (triangle.projects_inside(core.a)) {
        nearest = separation_from_face(triangle, core.a, height_a);
    }
    if (triangle.projects_inside(core.b)) {
        nearest = nearer(nearest, separation_from_face(triangle, core.b, height_b));
    }
    if (nearest.distance == 0 && height_a + height_b < 0) {
        nearest.normal = -triangle.normal; // One end lies in the face, so the other says which side this is.
    }
    return nearer(nearest, separation_from_edges(core, triangle, silent));
}

template Separation separation(const SegmentD&, const TriangleD&, const Silent&);
template Separation separation(const SegmentD&, const TriangleD&, Trace&);

} // namespace pg::detail
