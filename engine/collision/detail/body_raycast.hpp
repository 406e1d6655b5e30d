#pragma once

#include "engine/collision/detail/scene_data.hpp"
#include "engine/collision/detail/scene_search.hpp"
#include "engine/collision/detail/seam.hpp"
#include "engine/geometry/detail/sheared_ray.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/spatial/detail/mesh_search.hpp"

namespace pg::detail {

/// A narrow miss that counts as a hit, because another body is there too. An exact hit within its rounding replaces it.
struct SeamHit : RayHit {
    float rounding = 0;

    [[nodiscard]] bool gives_way_to(const RayHit& exact) const { return exact.distance <= distance + rounding; }
};

// A collector, as in Jolt, is offered each hit and returns whether it keeps it. The search ends at `limit`, or at once
// if that is negative.

/// It writes to the caller's variables, since copying a hit just after it was written stalls the processor.
struct NearestHitCollector {
    float& limit;
    std::optional<RayHit>& exact;
    std::optional<SeamHit>& seam;

    bool offer(const RayHit& hit) { return keep(exact, hit, hit.distance); }
    bool offer(const SeamHit& hit) { return keep(seam, hit, hit.distance + hit.rounding); }

    template <class Hit>
    bool keep(std::optional<Hit>& best, const Hit& hit, float matters_until) {
        if (best && !is_nearer(hit, *best)) {
            return false;
        }
        best = hit;
        // The limit is padded, so that a mesh under scale still finds a hit that ties with it.
        limit = std::min(limit, matters_until * (1 + tolerance::box_padding));
        return true;
    }

    /// Leaves the answer in `exact`, and `seam` empty.
    void finish() {
        if (seam && !(exact && seam->gives_way_to(*exact))) {
            exact = static_cast<const RayHit&>(*seam);
        }
        seam.reset();
    }
};

struct AnyHitCollector {
    float limit;
    bool found = false;

    bool offer(const RayHit& /*hit*/) {
        limit = -1;
        return found = true;
    }
};

struct AllHitsCollector {
    float limit;
    std::vector<RayHit>& hits;
    std::vector<SeamHit> seams{};

    bool offer(const RayHit& hit) {
        hits.push_back(hit);
        return true;
    }
    bool offer(const SeamHit& hit) {
        seams.push_back(hit);
        return true;
    }

    /// Adds one hit for each seam that no exact hit covers, and sorts them all.
    void finish() {
        std::ranges::sort(seams, is_nearer);
        for (const SeamHit& seam : seams) {
            const auto covers = [&](const RayHit& hit) {
                return seam.gives_way_to(hit) && hit.distance >= seam.distance - seam.rounding;
            };
            if (std::ranges::none_of(hits, covers)) {
                hits.push_back(seam);
            }
        }
        std::ranges::sort(hits, is_nearer);
    }
};

/// One ray against one body.
template <class Collector>
struct BodyRaycast {
    const Scene& scene;
    const Filter& filter;
    BodyId body;
    SeamTest seam_test;
    Collector& collector;

    /// Turns a narrow miss into a hit, if another body is as near to that edge.
    [[nodiscard]] std::optional<SeamHit> close_seam(const auto& shape, const Part& part) const {
        std::optional<NarrowMiss> miss = seam_test.narrow_miss(shape);
        if (!miss) {
            return std::nullopt;
        }
        bool abuts = false;
        Filter others = filter;
        others.accepts = [&](BodyId id) { return !abuts && id != body && filter.accepts(id); };
        visit_separations(scene, SegmentD{miss->on_edge, miss->on_edge}, miss->rounding, others,
                          [&](const Separation& /*gap*/, const Part& /*other*/) { abuts = true; });
        static_cast<Part&>(miss->hit) = part;
        return abuts ? std::optional(SeamHit{miss->hit, static_cast<float>(miss->rounding)}) : std::nullopt;
    }

    /// Returns the new limit, in the mesh's space.
    [[nodiscard]] float against_triangle(const PlacedMesh& mesh, const LocalRay& local, const ShearedRay& sheared,
                                         Sides sides, TriangleId id, const Triangle& triangle, auto& trace) const {
        const auto offer = [&](const auto& hit) {
            const auto kind = collector.offer(hit) ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther;
            record_triangle(trace, kind, id, triangle, hit.distance);
        };
        if (const std::optional<RayHit> hit = sheared.intersect(triangle, sides, silent)) {
            offer(local.to_world(*hit, {body, id}));
        } else if (const std::optional<SeamHit> seam = close_seam(world_triangle(mesh, triangle), {body, id})) {
            offer(*seam);
        } else {
            record_triangle(trace, TreeEvent::Kind::item_rejected, id, triangle);
        }
        return local.distance_of(collector.limit);
    }

    void against_triangles(const PlacedMesh& mesh, Sides sides, auto& trace) const {
        const LocalRay local(seam_test.ray, mesh.placement);
        if (local.ray.direction == Vec3(0)) {
            return;
        }
        const ShearedRay sheared(local.ray);
        const auto visitor = [&](TriangleId id, const Triangle& triangle) {
            return against_triangle(mesh, local, sheared, sides, id, triangle, trace);
        };
        // Twice the margin leaves room for the search's own rounding.
        const ThickRay thick{local.ray, mesh.placement.local_per_world() * (2 * seam_test.margin),
                             local.distance_of(collector.limit)};
        visit_triangles(mesh, thick, visitor, trace);
    }

    void against(const PlacedMesh& mesh, auto& trace) const { against_triangles(mesh, seam_test.sides, trace); }

    void against(const HullView& view, auto& trace) const {
        if (std::optional<RayHit> hit = view.hit_from_inside(seam_test.ray)) {
            hit->body = body;
            collector.offer(*hit);
        } else {
            against_triangles(view.surface, view.is_solid() ? Sides::front : seam_test.sides, trace);
        }
    }

    template <class Kind>
    void against(const Kind& shape, auto& trace) const {
        std::optional<RayHit> hit;
        if constexpr (std::is_same_v<Kind, Triangle>) {
            hit = intersect(seam_test.ray, shape, seam_test.sides, pointer_to(trace));
        } else {
            hit = pg::intersect(seam_test.ray, shape, pointer_to(trace));
        }
        if (hit) {
            hit->body = body;
            collector.offer(*hit);
        } else if constexpr (requires { seam_test.narrow_miss(shape); }) { // Round shapes make no seams.
            if (const std::optional<SeamHit> seam = close_seam(shape, {body})) {
                collector.offer(*seam);
            }
        }
    }
};

} // namespace pg::detail
