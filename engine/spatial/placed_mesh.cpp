#include "engine/geometry/detail/interval.hpp"
#include "engine/spatial/detail/mesh_search.hpp"

namespace pg {
namespace {

using namespace detail;

LeastSeparation least_separation(const ConvexShape& shape, const PlacedMesh& mesh, double max_distance, Trace* trace) {
    if (!are_usable(shape) || !is_finite(mesh)) {
        return {};
    }
    return with_core(shape, [&](const auto& core, double radius) {
        LeastSeparation least(box_around(core), radius, max_distance);
        with_recorder(trace, [&](auto& recorder) { separate_from_mesh(core, mesh, 0, least, recorder); });
        return least;
    });
}

std::optional<ClosestPoint> nearest_on_mesh(const PlacedMesh& mesh, Vec3 point, float max_distance, auto& trace) {
    std::optional<ClosestPoint> best;
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        const Separation found = separation(SegmentD{point, point}, world_triangle(mesh, triangle));
        const auto distance = static_cast<float>(found.distance);
        const bool is_best = best ? std::pair(distance, id) < std::pair(best->distance, best->triangle.value_or(0))
                                  : distance <= max_distance;
        if (is_best) {
            best = {{0, id}, found.point, distance, found.normal, false, found.feature};
        }
        record_triangle(trace, is_best ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, id, triangle,
                        distance);
        return best ? best->distance : max_distance;
    };
    visit_triangles(mesh,
                    NearPoint{mesh.placement.to_local(point), 1.0 / mesh.placement.local_per_world(), max_distance},
                    visitor, trace);
    return best;
}

} // namespace

Aabb PlacedMesh::bounds() const { return padded(pg::bounds(tree.bounds(), placement)); }

Sphere PlacedMesh::bounding_sphere() const {
    const Sphere& local = tree.bounding_sphere();
    const DVec3 center = placement.to_world(DVec3(local.center));
    const double radius = local.radius * max_abs(1.0 / placement.local_per_world());
    return {center, static_cast<float>(radius + tolerance::box_padding * (radius + max_abs(center)))};
}

std::optional<RayHit> intersect(const Ray& ray, const PlacedMesh& mesh, Trace* trace) {
    if (!are_finite(ray, mesh)) {
        return std::nullopt;
    }
    const LocalRay local(ray, mesh.placement);
    const std::optional<RayHit> hit = mesh.search == Search::brute_force
                                          ? raycast_every_triangle(mesh.tree.mesh(), local.ray)
                                          : mesh.tree.raycast(local.ray, Sides::both, trace);
    return hit ? std::optional(local.to_world(*hit, *hit)) : std::nullopt;
}

std::optional<SweepHit> sweep(const ConvexShape& moving, Vec3 motion, const PlacedMesh& mesh, Trace* trace) {
    if (!are_usable(moving) || !are_finite(motion, mesh)) {
        return std::nullopt;
    }
    return with_core(moving, [&](const auto& core, double radius) {
        const auto cast = make_cast(core, radius, motion);
        EarliestImpact earliest;
        with_recorder(trace, [&](auto& recorder) { cast_against_mesh(cast, mesh, 0, earliest, recorder); });
        return earliest.hit(radius);
    });
}

std::optional<ClosestPoints> closest_points(const ConvexShape& shape, const PlacedMesh& mesh, Trace* trace) {
    return least_separation(shape, mesh, forever, trace).closest_points();
}

std::optional<Contact> penetration(const ConvexShape& shape, const PlacedMesh& mesh, Trace* trace) {
    return least_separation(shape, mesh, 0, trace).contact();
}

std::optional<ClosestPoint> closest_point(const PlacedMesh& mesh, Vec3 point, float max_distance, Trace* trace) {
    if (!are_finite(point, mesh) || std::isnan(max_distance)) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return nearest_on_mesh(mesh, point, max_distance, recorder); });
}

} // namespace pg
