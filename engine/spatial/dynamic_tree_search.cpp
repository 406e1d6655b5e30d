#include "engine/spatial/detail/dynamic_tree.hpp"
#include "engine/spatial/detail/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/dynamic_tree_search.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// Adapts the tree for `traverse`. Its leaves are single items.
struct DynamicTreeView {
    const DynamicTree& tree;

    /// Node 0 is needed only to test the box of a lone item.
    [[nodiscard]] HWY_INLINE NodeRef root() const {
        const NodeRef top = tree.node(0).children[0];
        return is_leaf(top) ? 0 : top;
    }
    [[nodiscard]] HWY_INLINE const WideNode& node(NodeRef ref) const { return tree.node(ref); }
    [[nodiscard]] HWY_INLINE static std::uint32_t leaf(NodeRef ref) { return index_of(ref); }
    HWY_INLINE void prefetch(NodeRef ref) const {
        // An item stands for node 0, as a branch here would be mispredicted.
        prefetch_object(tree.node(ref & (static_cast<NodeRef>(is_leaf(ref)) - 1)));
    }
};

HWY_INLINE void visit_items(const DynamicTree& tree, const auto& box_test, float limit, ItemVisitor visitor) {
    traverse<NearestFirst>(DynamicTreeView{tree}, box_test, limit, TraversalRecorder(silent, {}),
                           [&](std::uint32_t id, float /*limit*/) HWY_ATTR { return visitor(id); });
}

// Highway cannot dispatch to templates.

void items_along(const DynamicTree& tree, const MovingBox& box, ItemVisitor visitor) {
    visit_items(tree, SlabTest(box), box.limit, visitor);
}

void items_in_bundle(const DynamicTree& tree, const RayBundle& bundle, ItemVisitor visitor) {
    visit_items(tree, BundleTest(bundle), bundle.limit, visitor);
}

void items_near(const DynamicTree& tree, const NearPoint& point, ItemVisitor visitor) {
    visit_items(tree, DistanceTest(point), point.limit, visitor);
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg::detail {
namespace {
HWY_EXPORT(items_along);
HWY_EXPORT(items_near);
HWY_EXPORT(items_in_bundle);
} // namespace

void DynamicTree::visit(const MovingBox& box, ItemVisitor visitor) const {
    HWY_DYNAMIC_DISPATCH(items_along)(*this, box, visitor);
}

void DynamicTree::visit(const RayBundle& bundle, ItemVisitor visitor) const {
    HWY_DYNAMIC_DISPATCH(items_in_bundle)(*this, bundle, visitor);
}

void DynamicTree::visit(const NearPoint& point, ItemVisitor visitor) const {
    HWY_DYNAMIC_DISPATCH(items_near)(*this, point, visitor);
}

} // namespace pg::detail
#endif
