#include "engine/spatial/detail/mesh_search.hpp"

namespace pg {
namespace {

using namespace detail;

template <class Recorder>
std::optional<MeshRayHit> ray_mesh(const Ray& ray, const PlacedMesh& mesh, Recorder& trace) {
    const LocalRay local(ray, mesh.placement);
    std::optional<MeshRayHit> hit;
    if (mesh.search == Search::brute_force) {
        hit = raycast_every_triangle(mesh.tree.mesh(), local.ray);
    } else if constexpr (Recorder::enabled) {
        hit = mesh.tree.raycast(local.ray, trace);
    } else {
        hit = mesh.tree.raycast(local.ray);
    }
    return hit ? std::optional(local.to_world(*hit)) : std::nullopt;
}

std::optional<MeshSweepHit> capsule_mesh(const Capsule& capsule, Vec3 motion, const PlacedMesh& mesh, auto& trace) {
    FirstTouch<TriangleId> touches;
    sweep_mesh({capsule, motion}, mesh, touches, std::identity(), trace);
    const auto& first = touches.first();
    return first ? std::optional(MeshSweepHit{as_hit(first->touch), first->tag}) : std::nullopt;
}

std::optional<MeshClosestPoint> point_mesh(const PlacedMesh& mesh, Vec3 point, float max_distance, auto& trace) {
    std::optional<MeshClosestPoint> best;
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        const Gap found = gap(Core{point, point}, facet_of(mesh, triangle));
        const auto distance = static_cast<float>(found.distance);
        const bool is_best =
            best ? std::pair(distance, id) < std::pair(best->distance, best->triangle) : distance <= max_distance;
        if (is_best) {
            best = {{found.point, distance, found.normal, false, found.feature}, id};
        }
        record_triangle(trace, is_best ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, mesh, id,
                        distance);
        return best ? best->distance : max_distance;
    };
    visit_triangles(mesh,
                    NearPoint{mesh.placement.to_local(point), 1.0 / mesh.placement.local_per_world(), max_distance},
                    visitor, trace);
    return best;
}

} // namespace

Aabb PlacedMesh::bounds() const {
    Aabb box;
    for (unsigned corner = 0; corner < 8 && !tree.bounds().empty(); ++corner) {
        box.add(Vec3(placement.to_world(DVec3(tree.bounds().corner(corner)))));
    }
    return padded(box);
}

Sphere PlacedMesh::bounding_sphere() const {
    const Sphere& local = tree.bounding_sphere();
    const DVec3 center = placement.to_world(DVec3(local.center));
    const double radius = local.radius * max_abs(1.0 / placement.local_per_world());
    return {center, static_cast<float>(radius + tolerance::box_padding * (radius + max_abs(center)))};
}

std::optional<MeshRayHit> intersect(const Ray& ray, const PlacedMesh& mesh) { return ray_mesh(ray, mesh, silent); }
std::optional<MeshRayHit> intersect(const Ray& ray, const PlacedMesh& mesh, TreeTrace& trace) {
    return ray_mesh(ray, mesh, trace);
}

std::optional<MeshSweepHit> sweep(const Sphere& sphere, Vec3 motion, const PlacedMesh& mesh) {
    return capsule_mesh(precise(sphere), motion, mesh, silent);
}

std::optional<MeshSweepHit> sweep(const Sphere& sphere, Vec3 motion, const PlacedMesh& mesh, TreeTrace& trace) {
    return capsule_mesh(precise(sphere), motion, mesh, trace);
}

std::optional<MeshSweepHit> sweep(const Capsule& capsule, Vec3 motion, const PlacedMesh& mesh) {
    return capsule_mesh(capsule, motion, mesh, silent);
}

std::optional<MeshSweepHit> sweep(const Capsule& capsule, Vec3 motion, const PlacedMesh& mesh, TreeTrace& trace) {
    return capsule_mesh(capsule, motion, mesh, trace);
}

std::optional<MeshClosestPoint> closest_point(const PlacedMesh& mesh, Vec3 point, float max_distance) {
    return point_mesh(mesh, point, max_distance, silent);
}

std::optional<MeshClosestPoint> closest_point(const PlacedMesh& mesh, Vec3 point, TreeTrace& trace,
                                              float max_distance) {
    return point_mesh(mesh, point, max_distance, trace);
}

} // namespace pg
