#include "engine/geometry/bounds.hpp"
#include "engine/geometry/detail/sheared_ray.hpp"
#include "engine/spatial/mesh_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/mesh_tree_search.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/wide_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// The lanes that the ray's line may pass through. Rounding a product never reverses a comparison, it can only make
/// a tie, and ties pass: so this keeps every triangle that the exact test would hit.
HWY_INLINE LaneMask line_candidates(const ShearedRay& ray, const TrianglePack& pack) {
    LaneMask candidates = 0;
    for (unsigned i = 0; i < width; i += vector_size()) {
        const auto shear = [&](std::size_t corner, int axis, float start, float slope) HWY_ATTR {
            const auto depth = hn::Sub(load(pack.corners[corner][ray.z], i), splat(ray.origin.z));
            const auto offset = hn::Sub(load(pack.corners[corner][axis], i), splat(start));
            return hn::Sub(offset, hn::Mul(splat(slope), depth));
        };
        const auto ax = shear(0, ray.x, ray.origin.x, ray.shear_x);
        const auto ay = shear(0, ray.y, ray.origin.y, ray.shear_y);
        const auto bx = shear(1, ray.x, ray.origin.x, ray.shear_x);
        const auto by = shear(1, ray.y, ray.origin.y, ray.shear_y);
        const auto cx = shear(2, ray.x, ray.origin.x, ray.shear_x);
        const auto cy = shear(2, ray.y, ray.origin.y, ray.shear_y);
        const auto all_edges = [&](auto compare) HWY_ATTR {
            return hn::And(
                hn::And(compare(hn::Mul(cx, by), hn::Mul(cy, bx)), compare(hn::Mul(ax, cy), hn::Mul(ay, cx))),
                compare(hn::Mul(bx, ay), hn::Mul(by, ax)));
        };
        candidates |= lane_bits(hn::Or(all_edges([](auto a, auto b) HWY_ATTR { return hn::Ge(a, b); }),
                                       all_edges([](auto a, auto b) HWY_ATTR { return hn::Le(a, b); })),
                                i);
    }
    return candidates;
}

/// Gives each hit in a leaf to `Collector::offer`, which returns the new limit.
template <class Collector, class Recorder>
struct RayLeaves {
    const TrianglePack* packs;
    const ShearedRay& ray;
    Sides sides;
    Collector& collector;
    Recorder& trace;

    HWY_INLINE float visit(std::uint32_t leaf, float limit) {
        const TrianglePack& pack = packs[leaf];
        LaneMask candidates = line_candidates(ray, pack);
        if constexpr (Recorder::enabled) {
            for (unsigned lane = 0; lane < width && pack.ids[lane] != unused_lane; ++lane) {
                if ((candidates >> lane & 1U) == 0) {
                    record(TreeEvent::Kind::item_rejected, pack, lane, 0);
                }
            }
        }
        while (candidates != 0 && limit >= 0) {
            const unsigned lane = pop_lane(candidates);
            const std::optional<RayHit> hit = ray.intersect(pack.get(lane), sides, silent);
            if (!hit) {
                record(TreeEvent::Kind::item_rejected, pack, lane, 0);
            } else if (collector.offer(MeshRayHit{*hit, pack.ids[lane]}, limit)) {
                record(TreeEvent::Kind::item_accepted, pack, lane, hit->distance);
            } else {
                record(TreeEvent::Kind::item_farther, pack, lane, hit->distance);
            }
        }
        return limit;
    }

    HWY_INLINE void record(TreeEvent::Kind kind, const TrianglePack& pack, unsigned lane, float distance) {
        if constexpr (Recorder::enabled) {
            trace.record({kind, pack.ids[lane], bounds(pack.get(lane)), 0, distance});
        }
    }
};

struct NearestHit {
    std::optional<MeshRayHit> best;

    HWY_INLINE bool offer(const MeshRayHit& hit, float& limit) {
        if (best && std::pair(hit.distance, hit.triangle) > std::pair(best->distance, best->triangle)) {
            return false;
        }
        best = hit;
        limit = hit.distance;
        return true;
    }
};

struct AnyHit {
    bool found = false;

    HWY_INLINE bool offer(const MeshRayHit& /*hit*/, float& limit) {
        limit = -1;
        return found = true;
    }
};

struct EveryHit {
    std::vector<MeshRayHit>& hits;

    bool offer(const MeshRayHit& hit, float& /*limit*/) {
        hits.push_back(hit);
        return true;
    }
};

template <class Collector, class Recorder>
HWY_INLINE Collector cast(const MeshNodes& tree, const Ray& ray, Sides sides, Collector collector, Recorder& trace) {
    if (ray.direction != Vec3(0)) {
        const ShearedRay sheared(ray);
        RayLeaves<Collector, Recorder> leaves{tree.leaves.data(), sheared, sides, collector, trace};
        walk(tree.nodes.data(), tree.bounds, SlabProbe(ray, sheared.ray.speed), ray.max_distance, leaves, trace);
    }
    return collector;
}

/// Filters a leaf's triangles by their own boxes, and leaves the exact test to the visitor.
template <class Probe, class Recorder>
struct BoxedLeaves {
    const TrianglePack* packs;
    const Probe& probe;
    ItemVisitor visitor;
    Recorder& trace;

    HWY_INLINE float visit(std::uint32_t leaf, float limit) {
        const TrianglePack& pack = packs[leaf];
        BoxPack boxes;
        for (int axis = 0; axis < 3; ++axis) {
            for (unsigned i = 0; i < width; i += vector_size()) {
                const auto a = load(pack.corners[0][axis], i);
                const auto b = load(pack.corners[1][axis], i);
                const auto c = load(pack.corners[2][axis], i);
                const auto used = hn::Eq(a, a);
                hn::Store(hn::IfThenElse(used, hn::Min(hn::Min(a, b), c), splat(infinity)), floats,
                          boxes.sides[axis].data() + i);
                hn::Store(hn::IfThenElse(used, hn::Max(hn::Max(a, b), c), splat(-infinity)), floats,
                          boxes.sides[axis + 3].data() + i);
            }
        }
        return visit_items(boxes, pack.ids, probe, limit, visitor, trace);
    }
};

template <class Probe, class Recorder>
HWY_INLINE void visit_triangles(const MeshNodes& tree, const Probe& probe, float limit, ItemVisitor visitor,
                                Recorder& trace) {
    BoxedLeaves<Probe, Recorder> leaves{tree.leaves.data(), probe, visitor, trace};
    walk(tree.nodes.data(), tree.bounds, probe, limit, leaves, trace);
}

// Highway dispatches to plain functions only, so each of these picks the traced walk or the silent one.

HWY_FLATTEN std::optional<MeshRayHit> cast_nearest(const MeshNodes& tree, const Ray& ray, Sides sides) {
    return cast(tree, ray, sides, NearestHit{}, silent).best;
}

std::optional<MeshRayHit> cast_nearest_traced(const MeshNodes& tree, const Ray& ray, Sides sides, TreeTrace& trace) {
    return cast(tree, ray, sides, NearestHit{}, trace).best;
}

HWY_FLATTEN bool cast_any(const MeshNodes& tree, const Ray& ray, Sides sides) {
    return cast(tree, ray, sides, AnyHit{}, silent).found;
}

bool cast_any_traced(const MeshNodes& tree, const Ray& ray, Sides sides, TreeTrace& trace) {
    return cast(tree, ray, sides, AnyHit{}, trace).found;
}

void cast_all(const MeshNodes& tree, const Ray& ray, std::vector<MeshRayHit>& hits, TreeTrace* trace) {
    hits.clear();
    trace != nullptr ? cast(tree, ray, Sides::both, EveryHit{hits}, *trace)
                     : cast(tree, ray, Sides::both, EveryHit{hits}, silent);
}

void triangles_along(const MeshNodes& tree, const MovingBox& box, ItemVisitor visitor, TreeTrace* trace) {
    const SlabProbe probe(box);
    trace != nullptr ? visit_triangles(tree, probe, box.limit, visitor, *trace)
                     : visit_triangles(tree, probe, box.limit, visitor, silent);
}

void triangles_near(const MeshNodes& tree, const NearPoint& point, ItemVisitor visitor, TreeTrace* trace) {
    const DistanceProbe probe(point);
    trace != nullptr ? visit_triangles(tree, probe, point.limit, visitor, *trace)
                     : visit_triangles(tree, probe, point.limit, visitor, silent);
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg {
namespace detail {
namespace {

HWY_EXPORT(cast_nearest);
HWY_EXPORT(cast_nearest_traced);
HWY_EXPORT(cast_any);
HWY_EXPORT(cast_any_traced);
HWY_EXPORT(cast_all);
HWY_EXPORT(triangles_along);
HWY_EXPORT(triangles_near);

void sort_by_distance(std::vector<MeshRayHit>& hits) {
    std::ranges::sort(hits, {}, [](const MeshRayHit& hit) { return std::pair(hit.distance, hit.triangle); });
}

} // namespace
} // namespace detail

using namespace detail;

std::optional<MeshRayHit> MeshTree::raycast(const Ray& ray, Sides sides) const {
    return HWY_DYNAMIC_DISPATCH(cast_nearest)(tree_, ray, sides);
}

std::optional<MeshRayHit> MeshTree::raycast(const Ray& ray, TreeTrace& trace, Sides sides) const {
    return HWY_DYNAMIC_DISPATCH(cast_nearest_traced)(tree_, ray, sides, trace);
}

bool MeshTree::raycast_any(const Ray& ray, Sides sides) const {
    return HWY_DYNAMIC_DISPATCH(cast_any)(tree_, ray, sides);
}

bool MeshTree::raycast_any(const Ray& ray, TreeTrace& trace, Sides sides) const {
    return HWY_DYNAMIC_DISPATCH(cast_any_traced)(tree_, ray, sides, trace);
}

void MeshTree::raycast_all(const Ray& ray, std::vector<MeshRayHit>& hits) const {
    HWY_DYNAMIC_DISPATCH(cast_all)(tree_, ray, hits, nullptr);
    sort_by_distance(hits);
}

void MeshTree::raycast_all(const Ray& ray, std::vector<MeshRayHit>& hits, TreeTrace& trace) const {
    HWY_DYNAMIC_DISPATCH(cast_all)(tree_, ray, hits, &trace);
    sort_by_distance(hits);
}

void MeshTree::visit(const MovingBox& box, ItemVisitor visitor, const Silent& /*trace*/) const {
    HWY_DYNAMIC_DISPATCH(triangles_along)(tree_, box, visitor, nullptr);
}

void MeshTree::visit(const MovingBox& box, ItemVisitor visitor, TreeTrace& trace) const {
    HWY_DYNAMIC_DISPATCH(triangles_along)(tree_, box, visitor, &trace);
}

void MeshTree::visit(const NearPoint& point, ItemVisitor visitor, const Silent& /*trace*/) const {
    HWY_DYNAMIC_DISPATCH(triangles_near)(tree_, point, visitor, nullptr);
}

void MeshTree::visit(const NearPoint& point, ItemVisitor visitor, TreeTrace& trace) const {
    HWY_DYNAMIC_DISPATCH(triangles_near)(tree_, point, visitor, &trace);
}

std::optional<MeshRayHit> raycast_every_triangle(const Mesh& mesh, const Ray& ray, Sides sides) {
    if (ray.direction == Vec3(0)) {
        return std::nullopt;
    }
    const ShearedRay sheared(ray);
    std::optional<MeshRayHit> best;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        const std::optional<RayHit> hit = sheared.intersect(mesh.triangle(id), sides, silent);
        if (hit && (!best || hit->distance < best->distance)) {
            best = MeshRayHit{*hit, id};
        }
    }
    return best;
}

} // namespace pg
#endif
