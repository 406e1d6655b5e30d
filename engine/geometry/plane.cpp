#include "engine/geometry/plane.hpp"

#include "engine/geometry/events.hpp"
#include "engine/geometry/tolerances.hpp"

namespace pg {
namespace {

using namespace detail;

double height_above(const Plane& plane, Vec3 point) {
    return glm::dot(DVec3(plane.normal), DVec3(point) - DVec3(plane.point));
}

Side plane_side(const Plane& plane, Vec3 point, auto& trace) {
    const double height = height_above(plane, point);
    const double thickness = tolerance::rounding * (max_abs(point) + max_abs(plane.point));
    const double offset = glm::dot(DVec3(plane.normal), DVec3(plane.point));
    const Segment to_plane{point, DVec3(point) - DVec3(plane.normal) * height};
    note(trace, GeometryStep::side_projection, offset + height, point,
         AxisIntervals{plane.normal, {offset, offset}, {offset + height, offset + height}});
    note(trace, GeometryStep::side_distance, height, to_plane.b, to_plane);
    if (std::abs(height) <= thickness) {
        accept(trace, {GeometryStep::side_found, Side::on}, thickness, point);
        return Side::on;
    }
    const Side side = height > 0 ? Side::front : Side::behind;
    note(trace, {GeometryStep::side_found, side}, std::abs(height), point);
    return side;
}

std::optional<Line> plane_plane(const Plane& a, const Plane& b, auto& trace) {
    const DVec3 along = glm::cross(DVec3(a.normal), DVec3(b.normal));
    const double sine = glm::length(along);
    note(trace, GeometryStep::planes_angle, sine, {}, Segment{a.point, DVec3(a.point) + along});
    if (sine < tolerance::parallel) {
        return reject(trace, GeometryStep::planes_parallel, sine, {},
                      Segment{a.point, a.point - b.normal * signed_distance(b, a.point)});
    }
    const DVec3 within_a = glm::normalize(glm::cross(along, DVec3(a.normal)));
    const double walk = -height_above(b, a.point) / glm::dot(within_a, DVec3(b.normal));
    const DVec3 point = DVec3(a.point) + within_a * walk;
    note(trace, GeometryStep::planes_walk, std::abs(walk), point, Segment{a.point, point});
    accept(trace, GeometryStep::planes_line, std::abs(walk), point, Segment{point, point + along / sine});
    return Line{point, along / sine};
}

} // namespace

float signed_distance(const Plane& plane, Vec3 point) { return static_cast<float>(height_above(plane, point)); }

Side side_of(const Plane& plane, Vec3 point, Trace* trace) {
    return with_recorder(trace, [&](auto& recorder) { return plane_side(plane, point, recorder); });
}

std::optional<Line> intersect(const Plane& a, const Plane& b, Trace* trace) {
    if (!are_finite(a, b)) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return plane_plane(a, b, recorder); });
}

} // namespace pg
