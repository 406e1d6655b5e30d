#pragma once

#include "engine/spatial/broad_phase.hpp"
#include "engine/spatial/detail/split.hpp"
#include "engine/spatial/detail/wide_node.hpp"

namespace pg {
namespace detail {

struct BoxNodes {
    /// Where a node or leaf is in its parent, and the range of `order` that holds its objects.
    struct NodeInfo {
        NodeRef parent = 0;
        std::uint32_t lane = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<WideNode> nodes = std::vector<WideNode>(1);
    std::vector<WideNode> leaves; ///< A leaf's children are object ids.
    std::vector<NodeInfo> node_infos;
    std::vector<NodeInfo> leaf_infos;
    std::vector<ObjectId> order; ///< Each subtree's objects are contiguous, so culling can copy them in one go.
    Aabb bounds;

    [[nodiscard]] const WideNode& node(NodeRef ref) const { return is_leaf(ref) ? leaves[index_of(ref)] : nodes[ref]; }
    [[nodiscard]] const NodeInfo& info(NodeRef ref) const {
        return is_leaf(ref) ? leaf_infos[index_of(ref)] : node_infos[ref];
    }
};

} // namespace detail

/// A bounding volume hierarchy (BVH) of boxes, with eight children to a node that are tested together. It is built
/// top-down, splitting at the mean of the centres (Ericson, "Real-Time Collision Detection", 2005, section 6.2.1).
///
/// `update` refits the tree while objects only move. It rebuilds it when objects are added or removed, or when
/// refitting has let the leaves grow too large.
class BoxTree final : public BroadPhase {
public:
    /// After this, an `update` with up to `count` boxes does not allocate. A copy must reserve again.
    void reserve(std::size_t count);

    /// Frustum culling: finds the objects that are not outside the frustum. A subtree that is wholly inside is accepted
    /// without further tests, and children skip the planes that their parent is wholly in front of.
    Counters cull(const Frustum& frustum, std::vector<ObjectId>& visible, Trace* trace = nullptr) const;

    /// For the engine's own queries. Calls the visitor for each object whose box is within the limit of the point.
    void visit(const detail::NearPoint& point, detail::ItemVisitor visitor) const;

private:
    void build(std::span<const Aabb> boxes, Trace* trace) override;
    Counters query_pairs(std::vector<ObjectPair>& pairs, Trace* trace) const override;
    Counters query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const override;

    void rebuild(std::span<const Aabb> boxes, auto& trace);
    [[nodiscard]] bool has_same_objects(std::span<const Aabb> boxes) const;
    /// Updates the bounds from the leaves up. Returns whether the tree is still tight enough to keep.
    [[nodiscard]] bool refit(std::span<const Aabb> boxes);
    /// Writes a node's or leaf's new bounds into its parent.
    void store_bounds(detail::NodeRef ref, const Aabb& bounds);

    detail::BoxNodes tree_;
    std::vector<detail::BuildItem> items_; ///< A rebuild's working memory.
    std::vector<std::uint8_t> is_present_; ///< For each object, whether it had a box at the last rebuild.
    std::vector<float> built_areas_;       ///< Each leaf's half area at the last rebuild.
};

} // namespace pg
