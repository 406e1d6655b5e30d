#include "engine/geometry/detail/gap.hpp"
#include "engine/geometry/overlap.hpp"

namespace pg {
namespace {

using namespace detail;

std::optional<Penetration> solid_sphere(const auto& solid, const Sphere& sphere, auto& trace) {
    const Gap to_center = gap(Core{sphere.center, sphere.center}, precise(solid));
    note(trace, "Distance from the first shape's surface to the sphere's centre", to_center.distance, to_center.point);
    const double depth = sphere.radius - to_center.distance;
    if (depth < 0) {
        return reject(trace, "That is more than the radius, by", -depth);
    }
    accept(trace, "That is within the radius. Depth", depth, to_center.point);
    return Penetration{to_center.normal, static_cast<float>(depth)};
}

} // namespace

std::optional<Penetration> overlap(const Sphere& a, const Sphere& b) { return solid_sphere(a, b, silent); }
std::optional<Penetration> overlap(const Sphere& a, const Sphere& b, GeometryTrace& trace) {
    return solid_sphere(a, b, trace);
}

std::optional<Penetration> overlap(const Aabb& box, const Sphere& sphere) {
    return box.empty() ? std::nullopt : solid_sphere(box, sphere, silent);
}

std::optional<Penetration> overlap(const Aabb& box, const Sphere& sphere, GeometryTrace& trace) {
    return box.empty() ? std::nullopt : solid_sphere(box, sphere, trace);
}

std::optional<Penetration> overlap(const OrientedBox& box, const Sphere& sphere) {
    return solid_sphere(box, sphere, silent);
}

std::optional<Penetration> overlap(const OrientedBox& box, const Sphere& sphere, GeometryTrace& trace) {
    return solid_sphere(box, sphere, trace);
}

} // namespace pg
