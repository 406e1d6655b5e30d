#include "engine/spatial/detail/leaf_events.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/mesh_tree_search.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/distance_filters-inl.hpp"
#include "engine/spatial/detail/traversal-inl.hpp"
#include "engine/spatial/detail/triangle_filters-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// The filter that adds nothing to the test of the triangles' boxes.
struct BoxesOnly {
    static LaneHits refine(const TrianglePack& /*pack*/, const LaneHits& boxes, float /*limit*/) { return boxes; }
};

/// Filters each leaf's triangles, and passes the rest to the visitor for the exact test.
HWY_INLINE void offer_triangles(const MeshBvh& tree, const auto& reach, const auto& filter, TriangleVisitor visitor,
                                Trace* trace) {
    using BoxTest = std::conditional_t<std::is_same_v<decltype(reach), const NearPoint&>, DistanceTest, SlabTest>;
    const BoxTest box_test(reach);
    const auto search = [&](const BoxTest& node_test, auto& recorder) HWY_ATTR {
        const auto visit = [&](const TrianglePack& pack, float limit) HWY_ATTR {
            const LaneHits reached = filter.refine(pack, box_test.test(boxes_of(pack), limit), limit);
            const LaneMask visited = visit_lanes(
                reached, pack.ids, limit, [&](unsigned lane) { return visitor(pack.ids[lane], pack.get(lane)); });
            record_rejected(recorder, pack, ~visited);
            return limit;
        };
        traverse<NearestFirst>(MeshBvhView(tree), node_test, reach.limit,
                               TraversalRecorder(recorder, tree.bounds, tree.rotation), visit);
    };
    // The test is passed by reference, as copying it just after it is set up would stall.
    const auto start = [&](const BoxTest& node_test)
                           HWY_ATTR { trace != nullptr ? search(node_test, *trace) : search(node_test, silent); };
    tree.rotation ? start(rotated_test(tree, *tree.rotation, reach)) : start(box_test);
}

// Highway cannot dispatch to templates.

void triangles_along(const MeshBvh& tree, const MovingBox& box, TriangleVisitor visitor, Trace* trace) {
    offer_triangles(tree, box, BoxesOnly(), visitor, trace);
}

void triangles_swept(const MeshBvh& tree, const MovingCapsule& capsule, TriangleVisitor visitor, Trace* trace) {
    if (capsule.half_axis == DVec3(0)) {
        offer_triangles(tree, capsule, ConservativeAdvancement<false>(capsule), visitor, trace);
    } else {
        offer_triangles(tree, capsule, ConservativeAdvancement<true>(capsule), visitor, trace);
    }
}

void triangles_near(const MeshBvh& tree, const NearPoint& point, TriangleVisitor visitor, Trace* trace) {
    offer_triangles(tree, point, DistanceFilter(point), visitor, trace);
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg::detail {
namespace {
HWY_EXPORT(triangles_along);
HWY_EXPORT(triangles_swept);
HWY_EXPORT(triangles_near);
} // namespace

void MeshBvh::visit(const MovingBox& box, TriangleVisitor visitor, Trace* trace) const {
    const auto search = [&](TriangleVisitor offer) { HWY_DYNAMIC_DISPATCH(triangles_along)(*this, box, offer, trace); };
    has_split_triangles ? visit_once(box.limit, visitor, search) : search(visitor);
}

void MeshBvh::visit(const MovingCapsule& capsule, TriangleVisitor visitor, Trace* trace) const {
    const auto search = [&](TriangleVisitor offer) {
        HWY_DYNAMIC_DISPATCH(triangles_swept)(*this, capsule, offer, trace);
    };
    has_split_triangles ? visit_once(capsule.limit, visitor, search) : search(visitor);
}

void MeshBvh::visit(const NearPoint& point, TriangleVisitor visitor, Trace* trace) const {
    const auto search = [&](TriangleVisitor offer) {
        HWY_DYNAMIC_DISPATCH(triangles_near)(*this, point, offer, trace);
    };
    has_split_triangles ? visit_once(point.limit, visitor, search) : search(visitor);
}

} // namespace pg::detail
#endif
