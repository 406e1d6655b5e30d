#include "engine/collision/batch.hpp"

#include "engine/collision/detail/body_raycast.hpp"

// Coherent rays use packet tracing (Wald, Slusallek, Benthin and Wagner, "Interactive Rendering with Coherent Ray
// Tracing", 2001).

namespace pg {
namespace {

using namespace detail;

/// Casts packets of rays through a scene, one after another.
class PacketCaster {
public:
    PacketCaster(const Scene& scene, const Filter& filter) : scene_(scene), filter_(filter) {}

    /// If their coherence is lost, `hits` are left unspecified.
    [[nodiscard]] Coherence cast(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits) {
        if (!packet_.set(rays)) {
            return Coherence::lost;
        }
        rays_ = rays;
        hits_ = hits;
        std::copy_n(packet_.max_distances.begin(), rays.size(), limits_.begin());
        for (std::optional<RayHit>& hit : hits) {
            std::construct_at(&hit); // `reset` would read it first, and wait for the cache.
        }
        const Aabb& origins = packet_.bundle.origins;
        widest_ray_margin_ = seam_margin(Ray{glm::max(-origins.min, origins.max)});
        int bodies_left = 24; // With more bodies than this, single rays are quicker.
        Coherence worst = Coherence::dense;
        const SceneData& data = scene_.internals();
        const auto visit = [&](BodyId id) {
            worst =
                std::max(worst, data.with_shape(id, filter_, [&](const auto& shape) { return against(id, shape); }));
            if (--bodies_left == 0) {
                worst = Coherence::lost;
            }
            return worst != Coherence::lost ? farthest_limit() : -1;
        };
        data.visit_bodies(packet_.bundle.thickened(Vec3(rounded_up(widest_ray_margin_))), filter_, silent, visit);
        while (may_have_seam_ != 0) {
            collector(pop_lane(may_have_seam_)).finish();
        }
        return worst;
    }

private:
    [[nodiscard]] NearestHitCollector collector(unsigned ray) { return {limits_[ray], hits_[ray], seams_[ray]}; }

    [[nodiscard]] float farthest_limit() const {
        // Limits are not negative, so they have the order of their bits, whose maximum is quicker to find.
        std::int32_t farthest = 0;
        for (std::size_t i = 0; i < rays_.size(); i += 2) {
            const auto pair =
                std::max(std::bit_cast<std::int32_t>(limits_[i]), std::bit_cast<std::int32_t>(limits_[i + 1]));
            farthest = std::max(farthest, pair);
        }
        return std::bit_cast<float>(farthest);
    }

    /// Calls `test` with the single-ray cast of one ray against one body.
    auto with_single(unsigned ray, BodyId body, auto test) {
        may_have_seam_ |= RayMask{1} << ray;
        const SceneData::Slot& slot = scene_.internals().slots[body];
        const SeamTest seam_test{rays_[ray], Sides::both, slot.position, seam_margin(rays_[ray]) + slot.seam_margin};
        NearestHitCollector nearest = collector(ray);
        return test(BodyRaycast<NearestHitCollector>{scene_, filter_, body, seam_test, nearest});
    }

    template <class Shape>
    [[nodiscard]] Coherence against(BodyId body, const Shape& shape) {
        for (unsigned ray = 0; ray < rays_.size(); ++ray) {
            with_single(ray, body, [&](const auto& single) { single.against(shape, silent); });
        }
        return Coherence::sparse; // Every ray of the packet is tested, so a small one wastes less.
    }

    [[nodiscard]] Coherence against(BodyId body, const PlacedMesh& mesh) {
        if (mesh.triangle_filter != nullptr) {
            return against<PlacedMesh>(body, mesh);
        }
        const Placement& placement = mesh.placement;
        const auto offer_moved = [&](const PacketHits& found) { keep_nearer(found, body, placement.position()); };
        if (placement.only_moves() && placement.position() == DVec3(0)) {
            return cast_together(body, mesh, packet_, limits_, offer_moved);
        }
        alignas(64) PerRay local_limits;
        for (std::size_t i = 0; i < rays_.size(); ++i) {
            const LocalRay local(rays_[i], placement);
            local_rays_[i] = local.ray;
            local_limits[i] = local.distance_of(limits_[i]);
        }
        const auto offer_placed = [&](const PacketHits& found) {
            for (RayMask rays = found.rays; rays != 0;) {
                const unsigned ray = pop_lane(rays);
                const RayHit hit = found.get(ray, body);
                collector(ray).offer(LocalRay(rays_[ray], placement).to_world(hit, hit));
            }
        };
        RayPacket local_packet;
        if (!local_packet.set(std::span(local_rays_).first(rays_.size()))) {
            return Coherence::lost;
        }
        return placement.only_moves() ? cast_together(body, mesh, local_packet, limits_, offer_moved)
                                      : cast_together(body, mesh, local_packet, local_limits, offer_placed);
    }

    [[nodiscard]] Coherence cast_together(BodyId body, const PlacedMesh& mesh, const RayPacket& packet, PerRay& limits,
                                          FunctionRef<void(const PacketHits&)> hits) {
        const auto undecided = [&](unsigned ray, TriangleId id, const Triangle& triangle) {
            const LocalRay local(rays_[ray], mesh.placement);
            return with_single(ray, body, [&](const auto& single) {
                return single.against_triangle(mesh, local, ShearedRay(local.ray), Sides::both, id, triangle, silent);
            });
        };
        const double margin = widest_ray_margin_ + scene_.internals().slots[body].seam_margin;
        return mesh.tree.bvh().cast_packet(packet, mesh.placement.local_per_world() * (2 * margin), limits,
                                           {hits, undecided});
    }

    /// For a mesh that is only moved. Its distances are the world's, so the traversal has shortened `limits_` itself.
    void keep_nearer(const PacketHits& found, BodyId body, const Vec3 position) {
        const std::span<std::optional<RayHit>> all = hits_; // A copy, which no store can alias.
        for (RayMask rays = found.rays; rays != 0;) {
            const unsigned ray = pop_lane(rays);
            RayHit hit = found.get(ray, body);
            hit.point += position;
            if (std::optional<RayHit>& best = all[ray]; !best || is_nearer(hit, *best)) {
                best = hit;
            }
        }
    }

    RayPacket packet_;
    alignas(64) PerRay limits_{};
    std::array<std::optional<SeamHit>, max_packet_size> seams_; ///< Empty between packets.
    std::array<Ray, max_packet_size> local_rays_;               ///< Kept here, so that it is not cleared for each body.
    RayMask may_have_seam_ = 0;
    const Scene& scene_;
    const Filter& filter_;
    std::span<const Ray> rays_;
    std::span<std::optional<RayHit>> hits_;
    double widest_ray_margin_ = 0;
};

void cast_range(const Scene& scene, std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                const Filter& filter) {
    PacketCaster caster(scene, filter);
    // Packets grow while their rays are dense, but never again to a size that failed. Each failure of the smallest in a
    // row doubles the run of single rays before the next try.
    std::size_t largest = max_packet_size;
    std::size_t wanted = rays_per_tile;
    std::size_t singles = rays_per_tile;
    for (std::size_t first = 0; first < rays.size();) {
        const std::size_t size = std::min(wanted, std::bit_floor(rays.size() - first));
        const Coherence coherence = filter.search == Search::accelerated && size >= rays_per_tile
                                        ? caster.cast(rays.subspan(first, size), hits.subspan(first, size))
                                        : Coherence::lost;
        if (coherence == Coherence::lost && size > rays_per_tile) {
            largest = size / 2;
        }
        wanted = std::clamp(coherence == Coherence::dense ? 2 * size : size / 2, rays_per_tile, largest);
        if (coherence != Coherence::lost) {
            first += size;
            singles = rays_per_tile;
        } else if (size <= rays_per_tile) {
            for (const std::size_t last = std::min(first + singles, rays.size()); first < last; ++first) {
                hits[first] = scene.raycast(rays[first], filter);
            }
            singles = std::min(2 * singles, 16 * rays_per_tile);
        }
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
