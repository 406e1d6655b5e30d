#include "engine/collision/batch.hpp"

#include "engine/collision/detail/body_raycast.hpp"

// Coherent rays use packet tracing (Wald, Slusallek, Benthin and Wagner, "Interactive Rendering with Coherent Ray
// Tracing", 2001).

namespace pg {
namespace {

using namespace detail;

/// Sixteen rays against one body.
struct PacketCast {
    const Scene& scene;
    const Filter& filter;
    BodyId body;
    Vec3 body_position;
    float body_margin;
    double widest_ray_margin;
    PacketRays rays;
    const RayPacket& world_packet;
    std::span<NearestHitCollector, packet_size> nearest;

    [[nodiscard]] BodyRaycast<NearestHitCollector> single(std::size_t i) const {
        return {
            scene, filter, body, {rays[i], Sides::both, body_position, seam_margin(rays[i]) + body_margin}, nearest[i]};
    }

    /// Returns false if the rays turn out not to be coherent there.
    [[nodiscard]] bool against(const PlacedMesh& mesh) const {
        if (mesh.triangle_filter != nullptr) {
            return against<PlacedMesh>(mesh);
        }
        const Placement& placement = mesh.placement;
        if (placement.only_moves() && placement.position() == DVec3(0)) {
            return cast_together(mesh, world_packet);
        }
        std::array<Ray, packet_size> local_rays;
        std::ranges::transform(rays, local_rays.begin(), [&](const Ray& ray) { return LocalRay(ray, placement).ray; });
        RayPacket packet;
        return packet.set(local_rays) && cast_together(mesh, packet);
    }

    template <class Shape>
    [[nodiscard]] bool against(const Shape& shape) const {
        for (std::size_t i = 0; i < packet_size; ++i) {
            single(i).against(shape, silent);
        }
        return true;
    }

    [[nodiscard, gnu::flatten]] bool cast_together(const PlacedMesh& mesh, const RayPacket& packet) const {
        PacketHits plain;
        for (std::size_t i = 0; i < packet_size; ++i) {
            plain.limits[i] = LocalRay(rays[i], mesh.placement).distance_of(nearest[i].limit);
        }
        const auto visitor = [&](unsigned i, TriangleId id, const Triangle& triangle) {
            const LocalRay local(rays[i], mesh.placement);
            return single(i).against_triangle(mesh, local, ShearedRay(local.ray), Sides::both, id, triangle, silent);
        };
        if (!mesh.tree.bvh().cast_packet(
                packet, mesh.placement.local_per_world() * (2 * (widest_ray_margin + body_margin)), plain, visitor)) {
            return false;
        }
        while (plain.found != 0) {
            const unsigned i = pop_lane(plain.found);
            const RayHit local{
                {}, plain.distances[i], plain.points[i], plain.normals[i], (plain.back_faces >> i & 1U) != 0};
            nearest[i].offer(LocalRay(rays[i], mesh.placement).to_world(local, {body, plain.triangles[i]}));
        }
        return true;
    }
};

/// Returns false, with `hits` unset, if the rays turn out not to be coherent.
bool cast_packet(const Scene& scene, PacketRays rays, std::span<std::optional<RayHit>> hits, const Filter& filter) {
    const SceneData& data = scene.internals();
    RayPacket packet;
    if (!packet.set(rays)) {
        return false;
    }
    const auto& [low, high] = packet.bundle.origins;
    const double margin = seam_margin(Ray{glm::max(-low, high)});
    std::array<NearestHitCollector, packet_size> nearest;
    for (std::size_t i = 0; i < packet_size; ++i) {
        nearest[i].limit = rays[i].max_distance;
    }
    int bodies_left = 24; // With more bodies than this, single rays are quicker.
    data.visit_bodies(packet.thickened(Vec3(rounded_up(margin))), filter, silent, [&](BodyId id) {
        const PacketCast cast{scene, filter, id,     data.slots[id].position, data.slots[id].seam_margin, margin,
                              rays,  packet, nearest};
        bodies_left =
            data.with_shape(id, filter, [&](const auto& shape) { return cast.against(shape); }) ? bodies_left - 1 : 0;
        float limit = -1;
        for (const NearestHitCollector& one : nearest) {
            limit = std::max(limit, one.limit);
        }
        return bodies_left > 0 ? limit : -1;
    });
    for (std::size_t i = 0; i < packet_size && bodies_left > 0; ++i) {
        hits[i] = nearest[i].exact; // Copying it through `result` would stall, for a third of the packet's time.
        if (nearest[i].seam) {
            hits[i] = nearest[i].result();
        }
    }
    return bodies_left > 0;
}

void cast_range(const Scene& scene, std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                const Filter& filter) {
    // Each failure in a row doubles the run of single rays before the next try.
    std::size_t singles = packet_size;
    for (std::size_t first = 0; first < rays.size();) {
        if (filter.search == Search::accelerated && rays.size() - first >= packet_size &&
            cast_packet(scene, rays.subspan(first).first<packet_size>(), hits.subspan(first), filter)) {
            first += packet_size;
            singles = packet_size;
            continue;
        }
        for (const std::size_t last = std::min(first + singles, rays.size()); first < last; ++first) {
            hits[first] = scene.raycast(rays[first], filter);
        }
        singles = std::min(2 * singles, 16 * packet_size);
    }
}

} // namespace

void raycast_batch(const Scene& scene, std::span<const Ray> rays, std::vector<std::optional<RayHit>>& results,
                   const Filter& filter, Workers workers) {
    results.resize(rays.size());
    workers.for_each_range(rays.size(), 256, [&](std::size_t first, std::size_t last) {
        cast_range(scene, rays.subspan(first, last - first), std::span(results).subspan(first, last - first), filter);
    });
}

void sweep_batch(const Scene& scene, std::span<const SweepRequest> sweeps,
                 std::vector<std::optional<SweepHit>>& results, const Filter& filter, Workers workers) {
    results.resize(sweeps.size());
    for_each_in_parallel(sweeps.size(), 64, workers,
                         [&](std::size_t i) { results[i] = scene.sweep(sweeps[i].moving, sweeps[i].motion, filter); });
}

} // namespace pg
