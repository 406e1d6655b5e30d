#include "engine/core/assert.hpp"
#include "engine/geometry/detail/separation.hpp"
#include "engine/geometry/overlap.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<Contact> solid_sphere(const auto& solid, const Sphere& sphere, auto& trace) {
    const Separation to_center = separation(SegmentD{sphere.center, sphere.center}, to_double(solid), trace);
    const Segment between{sphere.center, to_center.point};
    note(trace, GeometryStep::overlap_distance, to_center.distance, to_center.point, between);
    const double depth = sphere.radius - to_center.distance;
    if (depth < 0) {
        return reject(trace, GeometryStep::overlap_apart, -depth, {}, between);
    }
    accept(trace, GeometryStep::overlap_depth, depth, to_center.point, between);
    const DVec3 normal = -to_center.normal;
    return Contact{
        {}, DVec3(sphere.center) + normal * double{sphere.radius}, Vec3(normal) + 0.0F, static_cast<float>(depth)};
}

std::optional<Contact> overlap_sphere(const auto& solid, const Sphere& sphere, Trace* trace) {
    if (!are_finite(solid, sphere)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(solid) && is_valid(sphere), "both shapes are valid");
    return with_recorder(trace, [&](auto& recorder) { return solid_sphere(solid, sphere, recorder); });
}

} // namespace

std::optional<Contact> overlap(const Sphere& a, const Sphere& b, Trace* trace) { return overlap_sphere(a, b, trace); }

std::optional<Contact> overlap(const Aabb& box, const Sphere& sphere, Trace* trace) {
    return box.empty() ? std::nullopt : overlap_sphere(box, sphere, trace);
}

std::optional<Contact> overlap(const OrientedBox& box, const Sphere& sphere, Trace* trace) {
    return overlap_sphere(box, sphere, trace);
}

} // namespace pg
