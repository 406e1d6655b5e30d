#pragma once

#include "engine/spatial/detail/morton_key.hpp"
#include "engine/spatial/detail/paged_vector.hpp"
#include "engine/spatial/detail/ray_bundle.hpp"
#include "engine/spatial/detail/wide_node.hpp"

#include <optional>
#include <span>
#include <vector>

namespace pg::detail {

/// The scene's dynamic BVH. It has eight children to a node, and inserts, moves and removes a box in O(log n).
///
/// It is a linear BVH: the binary radix tree of the boxes' Morton codes (Karras, "Maximizing Parallelism in the
/// Construction of BVHs, Octrees, and k-d Trees", HPG 2012), collapsed into wide nodes from the bottom up. Both steps
/// depend only on where the boxes are now. So the tree is always the one that a fresh build would give, and it never
/// needs rebuilding.
class DynamicTree {
public:
    struct Item {
        std::uint32_t id;
        Aabb box;
    };

    DynamicTree();
    /// A bulk build, which is quicker than calling `set` for each item. The ids must be unique.
    explicit DynamicTree(std::span<const Item> items);

    /// Adds or moves an item. An empty box removes it. Memory grows with the largest id.
    void set(std::uint32_t id, const Aabb& box);

    /// Each calls the visitor for every item whose box the query reaches.
    void visit(const MovingBox& box, ItemVisitor visitor) const;
    void visit(const NearPoint& point, ItemVisitor visitor) const;
    void visit(const RayBundle& bundle, ItemVisitor visitor) const;
    /// Calls the visitor for exactly those items whose boxes touch this one, which may be infinite.
    void visit_overlapping(const Aabb& box, FunctionRef<void(std::uint32_t)> visitor, NodeRef from = 0) const;

    /// A lane holds a node or, with `leaf_flag`, an item. Node 0 has the root as its only lane.
    [[nodiscard]] const WideNode& node(NodeRef ref) const { return nodes_[ref]; }

private:
    /// An item or a node, with what its parent stores about it.
    struct Subtree {
        Aabb box;
        NodeRef ref = unused_lane;
        std::uint8_t height = 0; ///< 0 for an item.
        std::uint8_t lanes = 0;  ///< How many of its lanes are in use.
        /// The key of an item that is or was in it, which is enough to tell it from its siblings.
        MortonKey key;
    };

    /// The part of a node that only updates need. It is stored apart, to keep queries in the cache.
    struct Links {
        NodeRef parent = 0;

        std::array<std::uint8_t, width> heights{};
        std::array<std::uint8_t, width> lanes{};
        std::array<MortonKey, width> keys{};
    };

    /// A node's children while they are rearranged, with room for one more.
    struct Siblings {
        std::array<Subtree, width + 1> subtrees;
        std::size_t count = 0;
    };

    [[nodiscard]] static Subtree leaf(std::uint32_t id, const Aabb& box);
    [[nodiscard]] Subtree child(NodeRef parent, unsigned lane) const;
    [[nodiscard]] unsigned lane_of(NodeRef parent, NodeRef ref) const;
    /// Starts to load all that an update reads of a node, which would otherwise come one cache miss after another.
    void prefetch(NodeRef ref) const;
    void store(NodeRef parent, unsigned lane, const Subtree& subtree);
    void append(Subtree& parent_node, const Subtree& new_child);
    /// Returns the children that the node held.
    Siblings free_node(NodeRef ref);
    void reserve_id(std::uint32_t id);

    /// Joins two siblings of the radix tree. The taller absorbs the other if their lanes fit in one node.
    Subtree join(Subtree a, Subtree b);
    /// Builds the tree over subtrees whose Morton cells do not overlap.
    Subtree build_subtree(std::span<Subtree> subtrees);
    /// Builds a subtree from `siblings` in place of a freed node, and then rebuilds or refits its ancestors.
    void rebuild_upwards(NodeRef parent, unsigned lane, Siblings& siblings);
    void refit(NodeRef ref);

    /// The lane whose key shares the longest prefix with `key`. None if several tie.
    [[nodiscard]] std::optional<unsigned> nearest_lane(NodeRef ref, const MortonKey& key) const;
    /// Whether an item with this new key would still branch from its siblings at the same bit.
    [[nodiscard]] bool stays_in_cell(NodeRef parent, unsigned lane, const MortonKey& key) const;
    /// Whether the node holds only items, and the key is still in its Morton cell. Such items form one node wherever
    /// they are in that cell.
    [[nodiscard]] bool stays_in_node(NodeRef ref, const MortonKey& key) const;
    void insert(const Subtree& item);
    void remove(NodeRef parent, unsigned lane);

    PagedVector<WideNode> nodes_;
    PagedVector<Links> links_;
    std::vector<NodeRef> free_nodes_;
    PagedVector<NodeRef> item_parents_; ///< `unused_lane` for an absent item.
};

} // namespace pg::detail
