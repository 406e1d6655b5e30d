#pragma once

#include "engine/spatial/broad_phase.hpp"

namespace pg {

/// Where a node is split: at the mean or the median of its objects' centres, or by the surface area heuristic (SAH).
enum class SplitRule : std::uint8_t { mean, median, surface_area };

struct KdTreeSettings {
    /// From depth 20 on, the median is always used, so that a few outliers cannot use up `max_depth`.
    SplitRule split = SplitRule::mean;
    std::uint32_t leaf_size = 8;  ///< A node with more objects is split. At least 1.
    std::uint32_t max_depth = 48; ///< A node this deep is a leaf, however many objects it holds. At most 64.

    bool operator==(const KdTreeSettings&) const = default;
};

enum class CullMethod : std::uint8_t {
    every_leaf,   ///< Tests each leaf's bounds, without traversal. Returns all the objects of those that pass.
    leaves,       ///< Finds the same leaves by traversal.
    leaf_objects, ///< Also tests each object in those leaves. Returns what brute force returns.
    hierarchical, ///< Finds the same objects, with plane masking, and accepts subtrees that are wholly inside.
};

/// A binary tree that divides objects by their centres, with axis-aligned planes (Ericson, "Real-Time Collision
/// Detection", 2005, sections 6.2.1 and 7.3.7). Each object is in exactly one leaf. As in a BVH, a node's bounds
/// enclose its objects, so siblings may overlap. `update` rebuilds the tree.
class KdTree final : public BroadPhase {
public:
    struct Node {
        Aabb bounds;
        std::uint32_t first = 0; ///< Where its objects start in `objects()`.
        std::uint32_t count = 0;
        std::uint32_t second_child = 0; ///< 0 in a leaf. The first child is always the next node.
        std::uint32_t depth = 0;
        std::uint32_t parent = no_node;

        [[nodiscard]] bool is_leaf() const { return second_child == 0; }
    };

    /// Settings are clamped to their limits.
    explicit KdTree(const KdTreeSettings& settings = {});

    /// Frustum culling.
    Counters cull(const Frustum& frustum, std::vector<ObjectId>& visible, CullMethod method = CullMethod::hierarchical,
                  Trace* trace = nullptr) const;

    [[nodiscard]] const KdTreeSettings& settings() const { return settings_; }
    /// In depth-first order, with the root first. There are none if there are no objects.
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// The objects in leaf order, and their boxes in the same order.
    [[nodiscard]] std::span<const ObjectId> objects() const { return objects_; }
    [[nodiscard]] std::span<const Aabb> boxes() const { return boxes_; }

private:
    void build(std::span<const Aabb> boxes, Trace* trace) override;
    Counters query_pairs(std::vector<ObjectPair>& pairs, Trace* trace) const override;
    Counters query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const override;

    KdTreeSettings settings_;
    std::vector<Node> nodes_;
    std::vector<ObjectId> objects_;
    std::vector<Aabb> boxes_;
};

} // namespace pg
