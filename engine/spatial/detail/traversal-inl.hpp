// The stack-based traversal of a wide BVH, which every ray cast, sweep and distance query uses.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_TRAVERSAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_TRAVERSAL_INL
#undef PG_TRAVERSAL_INL
#else
#define PG_TRAVERSAL_INL
#endif

#include "engine/spatial/detail/box_tests-inl.hpp"
#include "engine/spatial/detail/large_vector.hpp"
#include "engine/spatial/detail/traversal_recorder.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// What an order's `pop` returns. If no lane was waiting, it is some lane that must not be entered.
struct NextLane {
    unsigned lane;
    float entry; ///< The entry distance, rounded down.
};

/// Yields the lanes that were hit, nearest first. Sorting them would mispredict branches, so each `pop` takes a vector
/// minimum instead. A key is an entry distance with the lane's number in its lowest three bits.
class NearestFirst {
public:
    NearestFirst() = default;
    HWY_INLINE explicit NearestFirst(const LaneHits& hits) : waiting_(hits.lanes) {
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto key = hn::OrAnd(hn::Load(integers, lane_numbers.data() + i),
                                       hn::BitCast(integers, load(hits.entries, i)), hn::Set(integers, entry_bits));
            hn::Store(key, integers, keys_.data() + i);
        }
    }

    [[nodiscard]] HWY_INLINE bool empty() const { return waiting_ == 0; }

    HWY_INLINE NextLane pop() {
        auto nearest = hn::Load(integers, keys_.data());
        for (unsigned i = vector_size(); i < width; i += vector_size()) {
            nearest = hn::Min(nearest, hn::Load(integers, keys_.data() + i));
        }
        nearest = hn::MinOfLanes(integers, nearest);
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto keys = hn::Load(integers, keys_.data() + i);
            hn::Store(hn::IfThenElse(hn::Eq(keys, nearest), hn::Set(integers, taken), keys), integers,
                      keys_.data() + i);
        }
        const std::int32_t key = hn::GetLane(nearest);
        const unsigned lane = static_cast<unsigned>(key) % width;
        waiting_ ^= 1U << lane;
        return {lane, std::bit_cast<float>(key & entry_bits)};
    }

private:
    static constexpr std::int32_t entry_bits = 0x7FFF'FFF8;
    static constexpr std::int32_t taken = 0x7FFF'FFFF;
    alignas(32) static constexpr std::array<std::int32_t, width> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

    alignas(32) std::array<std::int32_t, width> keys_;
    LaneMask waiting_;
};

/// Yields the lanes in the order in which they are stored, for a query whose limit never shrinks.
class AnyOrder {
public:
    AnyOrder() = default;
    HWY_INLINE explicit AnyOrder(const LaneHits& hits) : entries_(hits.entries), waiting_(hits.lanes) {}

    [[nodiscard]] HWY_INLINE bool empty() const { return waiting_ == 0; }
    HWY_INLINE NextLane pop() {
        const unsigned lane = pop_lane(waiting_) % width;
        return {lane, entries_[lane]};
    }

private:
    alignas(32) Lanes entries_;
    LaneMask waiting_;
};

/// Adapts a tree whose nodes and leaves are in two arrays for `traverse`.
template <class Leaf>
struct ArrayTreeView {
    const WideNode* nodes;
    const Leaf* leaves;

    [[nodiscard]] HWY_INLINE static NodeRef root() { return 0; }
    [[nodiscard]] HWY_INLINE const WideNode& node(NodeRef ref) const { return nodes[ref]; }
    [[nodiscard]] HWY_INLINE const Leaf& leaf(NodeRef ref) const { return leaves[index_of(ref)]; }

    /// Starts to load a child while the traversal is still choosing which to enter.
    HWY_INLINE void prefetch(NodeRef ref) const {
        // A branchless select, as a branch here would be mispredicted.
        const std::uintptr_t as_node = std::bit_cast<std::uintptr_t>(nodes) + std::size_t{ref} * sizeof(WideNode);
        const std::uintptr_t as_leaf =
            std::bit_cast<std::uintptr_t>(leaves) + std::size_t{index_of(ref)} * sizeof(Leaf);
        const std::uintptr_t first = as_node ^ ((as_node ^ as_leaf) & (0 - std::uintptr_t{is_leaf(ref)}));
        for (std::size_t offset = 0; offset < sizeof(Leaf); offset += cache_line) {
            hwy::Prefetch(std::bit_cast<const char*>(first + offset));
        }
    }
};

template <class Tree>
HWY_INLINE auto arrays_of(const Tree& tree) {
    return ArrayTreeView<typename decltype(Tree::leaves)::value_type>{tree.nodes.data(), tree.leaves.data()};
}

/// Calls `visit(leaf, limit)` for each leaf that passes `box_test`. It returns the new limit, or a negative number to
/// end the traversal. A query so large that it overflows passes even the empty box of an unused lane, which is skipped.
template <class Order, class Recorder>
HWY_INLINE void traverse(const auto& tree, const auto& box_test, float limit, Recorder recorder, auto visit) {
    // The next child is chosen as soon as the last is taken, so that a pop after a mispredicted branch need not wait.
    struct StackEntry {
        Order waiting;
        const WideNode* node;
        NodeRef next;
        float next_entry;

        /// Returns false if no child is left.
        HWY_INLINE bool advance() {
            const bool has_next = !waiting.empty();
            const NextLane lane = waiting.pop();
            next = node->children[lane.lane];
            next_entry = lane.entry;
            return has_next;
        }
    };

    std::array<StackEntry, max_wide_depth + 1> stack;
    StackEntry* top = stack.data();
    NodeRef current = tree.root();
    recorder.node(TreeEvent::Kind::node_entered, current);
    while (true) {
        if (!is_leaf(current)) {
            const WideNode& node = tree.node(current);
            const LaneHits hits = box_test.test(node.boxes, limit);
            recorder.children_tested(current, node, hits.lanes);
            if (hits.lanes != 0) {
                tree.prefetch(node.children[std::countr_zero(hits.lanes)]);
                tree.prefetch(node.children[std::bit_width(hits.lanes) - 1]);
                Order waiting(hits);
                const NextLane next = waiting.pop();
                current = node.children[next.lane];
                top->waiting = waiting;
                top->node = &node;
                top += top->advance();
                recorder.node(TreeEvent::Kind::node_entered, current, next.entry);
                continue;
            }
        } else if (current != unused_lane) {
            if (limit = visit(tree.leaf(current), limit); limit < 0) {
                return;
            }
        }
        for (bool found = false; !found;) {
            if (top == stack.data()) {
                return;
            }
            --top;
            current = top->next;
            found = top->next_entry <= limit;
            recorder.node(found ? TreeEvent::Kind::node_entered : TreeEvent::Kind::node_skipped, current,
                          top->next_entry);
            // Once one child is too far, so are the rest. They are popped only to be recorded in a trace.
            if (found || Recorder::enabled) {
                const bool has_next = top->advance();
                tree.prefetch(has_next ? top->next : current);
                top += has_next;
            }
        }
    }
}

/// Calls `visit(lane)` for each item of a leaf that is within the limit, nearest first. `visit` returns the new limit.
/// Returns the lanes that were visited.
HWY_INLINE LaneMask visit_lanes(const LaneHits& hits, const std::array<std::uint32_t, width>& items, float& limit,
                                auto visit) {
    LaneMask visited = 0;
    for (NearestFirst waiting(hits); !waiting.empty();) {
        const NextLane next = waiting.pop();
        if (next.entry > limit) {
            break;
        }
        if (items[next.lane] != unused_lane) {
            limit = visit(next.lane);
            visited |= 1U << next.lane;
        }
    }
    return visited;
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
