#include "engine/spatial/detail/leaf_events.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/mesh_tree_search.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/advance-inl.hpp"
#include "engine/spatial/detail/wide_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

HWY_INLINE BoxPack boxes_of(const TrianglePack& pack) {
    BoxPack boxes;
    for (int axis = 0; axis < 3; ++axis) {
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto a = load(pack.corners[0][axis], i);
            const auto b = load(pack.corners[1][axis], i);
            const auto c = load(pack.corners[2][axis], i);
            const auto used = hn::Eq(a, a);
            store(hn::IfThenElse(used, least(a, b, c), splat(infinity)), boxes.sides[axis], i);
            store(hn::IfThenElse(used, greatest(a, b, c), splat(-infinity)), boxes.sides[axis + 3], i);
        }
    }
    return boxes;
}

/// Leaves a leaf's triangles to be filtered by their boxes alone.
struct BoxesOnly {
    static Reached refine(const TrianglePack& /*pack*/, const Reached& boxes, float /*limit*/) { return boxes; }
};

/// Filters each leaf's triangles, and leaves the exact test to the visitor.
HWY_INLINE void offer_triangles(const MeshNodes& tree, const auto& probe, const auto& filter, float first_limit,
                                TriangleVisitor visitor, TreeTrace* trace) {
    const auto search = [&](auto& recorder) HWY_ATTR {
        const auto visit = [&](const TrianglePack& pack, float limit) HWY_ATTR {
            const Reached reached = filter.refine(pack, probe.test(boxes_of(pack), limit), limit);
            const LaneMask visited =
                visit_lanes(reached, limit, [&](unsigned lane) { return visitor(pack.ids[lane], pack.get(lane)); });
            record_rejected(recorder, pack, ~visited);
            return limit;
        };
        walk<NearestFirst>(tree, probe, first_limit, WideObserver(recorder, tree.bounds), visit);
    };
    trace != nullptr ? search(*trace) : search(silent);
}

// Highway dispatches to plain functions only.

void triangles_along(const MeshNodes& tree, const MovingBox& box, TriangleVisitor visitor, TreeTrace* trace) {
    offer_triangles(tree, SlabProbe(box), BoxesOnly(), box.limit, visitor, trace);
}

void triangles_swept(const MeshNodes& tree, const MovingCapsule& capsule, TriangleVisitor visitor, TreeTrace* trace) {
    offer_triangles(tree, SlabProbe(capsule.box), Advance(capsule), capsule.box.limit, visitor, trace);
}

void triangles_near(const MeshNodes& tree, const NearPoint& point, TriangleVisitor visitor, TreeTrace* trace) {
    offer_triangles(tree, DistanceProbe(point), BoxesOnly(), point.limit, visitor, trace);
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg {
namespace detail {
namespace {

HWY_EXPORT(triangles_along);
HWY_EXPORT(triangles_swept);
HWY_EXPORT(triangles_near);

} // namespace
} // namespace detail

using namespace detail;

void MeshTree::visit(const MovingBox& box, TriangleVisitor visitor, TreeTrace* trace) const {
    HWY_DYNAMIC_DISPATCH(triangles_along)(tree_, box, visitor, trace);
}

void MeshTree::visit(const MovingCapsule& capsule, TriangleVisitor visitor, TreeTrace* trace) const {
    HWY_DYNAMIC_DISPATCH(triangles_swept)(tree_, capsule, visitor, trace);
}

void MeshTree::visit(const NearPoint& point, TriangleVisitor visitor, TreeTrace* trace) const {
    HWY_DYNAMIC_DISPATCH(triangles_near)(tree_, point, visitor, trace);
}

} // namespace pg
#endif
