#include "engine/spatial/detail/dynamic_tree.hpp"

#include "engine/spatial/detail/prefetch.hpp"

#include <algorithm>
#include <utility>

namespace pg::detail {

// It takes at least three more levels of the radix tree to overflow a node of two lanes, which bounds the depth.
static_assert((3 * MortonKey::coordinate_bits + MortonKey::id_bits) / 3 + 2 <= max_wide_depth);

DynamicTree::DynamicTree() {
    nodes_.emplace_back();
    links_.emplace_back();
}

DynamicTree::DynamicTree(std::span<const Item> items) : DynamicTree() {
    std::vector<Subtree> leaves;
    leaves.reserve(items.size());
    for (const auto& [id, box] : items) {
        if (!box.empty()) {
            reserve_id(id);
            leaves.push_back(leaf(id, box));
        }
    }
    if (!leaves.empty()) {
        store(0, 0, build_subtree(leaves));
    }
}

void DynamicTree::visit_overlapping(const Aabb& box, FunctionRef<void(std::uint32_t)> visitor, NodeRef from) const {
    const WideNode& parent = node(from);
    const std::array<Lanes, 6>& sides = parent.boxes.bounds;
    LaneMask touched = 0;
    for (unsigned lane = 0; lane < width; ++lane) {
        auto touches = static_cast<LaneMask>(parent.children[lane] != unused_lane);
        for (int axis = 0; axis < 3; ++axis) {
            touches &= static_cast<LaneMask>(sides[axis][lane] <= box.max[axis]) &
                       static_cast<LaneMask>(sides[axis + 3][lane] >= box.min[axis]);
        }
        touched |= touches << lane;
    }
    while (touched != 0) {
        if (const NodeRef ref = parent.children[pop_lane(touched)]; is_leaf(ref)) {
            visitor(index_of(ref));
        } else {
            visit_overlapping(box, visitor, ref);
        }
    }
}

DynamicTree::Subtree DynamicTree::leaf(std::uint32_t id, const Aabb& box) {
    return {.box = box, .ref = id | leaf_flag, .key = MortonKey(box, id)};
}

DynamicTree::Subtree DynamicTree::child(NodeRef parent, unsigned lane) const {
    const WideNode& node = nodes_[parent];
    const Links& links = links_[parent];
    return {node.boxes.get(lane), node.children[lane], links.heights[lane], links.lanes[lane], links.keys[lane]};
}

unsigned DynamicTree::lane_of(NodeRef parent, NodeRef ref) const {
    const auto& children = nodes_[parent].children;
    unsigned found = 0;
    for (unsigned lane = 0; lane < width; ++lane) { // A search that stopped early would be mispredicted.
        found += children[lane] == ref ? lane : 0;
    }
    return found;
}

[[gnu::always_inline]] inline void DynamicTree::prefetch(NodeRef ref) const {
    prefetch_object(nodes_[ref]);
    prefetch_object(links_[ref]);
}

void DynamicTree::store(NodeRef parent, unsigned lane, const Subtree& subtree) {
    WideNode& node = nodes_[parent];
    Links& links = links_[parent];
    node.boxes.set(lane, subtree.box);
    node.children[lane] = subtree.ref;
    links.heights[lane] = subtree.height;
    links.lanes[lane] = subtree.lanes;
    links.keys[lane] = subtree.key;
    (is_leaf(subtree.ref) ? item_parents_[index_of(subtree.ref)] : links_[subtree.ref].parent) = parent;
}

void DynamicTree::append(Subtree& parent_node, const Subtree& new_child) {
    store(parent_node.ref, parent_node.lanes++, new_child);
    parent_node.box.add(new_child.box);
}

DynamicTree::Siblings DynamicTree::free_node(NodeRef ref) {
    Siblings siblings;
    for (unsigned lane = 0; nodes_[ref].uses(lane); ++lane) {
        siblings.subtrees[siblings.count++] = child(ref, lane);
    }
    nodes_[ref] = {};
    free_nodes_.push_back(ref);
    return siblings;
}

void DynamicTree::reserve_id(std::uint32_t id) {
    while (item_parents_.size() <= id) {
        item_parents_.emplace_back(unused_lane);
    }
}

DynamicTree::Subtree DynamicTree::join(Subtree a, Subtree b) {
    if (std::pair(a.height, a.lanes) < std::pair(b.height, b.lanes)) {
        std::swap(a, b);
    }
    const bool merges = a.height == b.height;
    if (a.height == 0 || a.lanes + (merges ? b.lanes : 1U) > width) {
        if (free_nodes_.empty()) {
            free_nodes_.push_back(static_cast<NodeRef>(nodes_.size()));
            nodes_.emplace_back();
            links_.emplace_back();
        }
        Subtree parent{
            .box = {}, .ref = free_nodes_.back(), .height = static_cast<std::uint8_t>(a.height + 1), .key = a.key};
        free_nodes_.pop_back();
        append(parent, a);
        append(parent, b);
        return parent;
    }
    if (merges) {
        for (unsigned lane = 0; lane < b.lanes; ++lane) {
            append(a, child(b.ref, lane));
        }
        nodes_[b.ref] = {};
        free_nodes_.push_back(b.ref);
    } else {
        append(a, b);
    }
    return a;
}

DynamicTree::Subtree DynamicTree::build_subtree(std::span<Subtree> subtrees) {
    if (subtrees.size() == 1) {
        return subtrees.front();
    }
    KeyDifference difference;
    for (const Subtree& subtree : subtrees) {
        difference.add(subtree.key, subtrees.front().key);
    }
    const KeyDifference::Split split = difference.split();
    // Lomuto's partition, with a swap for every item. That costs less than a branch that goes either way at random.
    std::size_t below = 0;
    for (Subtree& subtree : subtrees) {
        const bool is_below = split.is_below(subtree.key);
        std::swap(subtree, subtrees[below]);
        below += is_below ? 1 : 0;
    }
    const Subtree low = build_subtree(subtrees.first(below));
    return join(low, build_subtree(subtrees.subspan(below)));
}

void DynamicTree::rebuild_upwards(NodeRef parent, unsigned lane, Siblings& siblings) {
    for (;;) {
        const Subtree before = child(parent, lane);
        const Subtree after = build_subtree(std::span(siblings.subtrees).first(siblings.count));
        store(parent, lane, after);
        // A node that only gained children stays where it is. One that lost some may now merge with a sibling.
        if (parent == 0 || (after.height == before.height && after.lanes >= before.lanes)) {
            refit(parent);
            return;
        }
        const NodeRef freed = std::exchange(parent, links_[parent].parent);
        lane = lane_of(parent, freed);
        siblings = free_node(freed);
    }
}

void DynamicTree::refit(NodeRef ref) {
    while (ref != 0) {
        const Aabb box = nodes_[ref].boxes.enclosing();
        const NodeRef parent = links_[ref].parent;
        const unsigned lane = lane_of(parent, ref);
        if (nodes_[parent].boxes.get(lane) == box) {
            return;
        }
        nodes_[parent].boxes.set(lane, box);
        ref = parent;
    }
}

std::optional<unsigned> DynamicTree::nearest_lane(NodeRef ref, const MortonKey& key) const {
    std::optional<unsigned> nearest;
    std::uint64_t least = ~std::uint64_t{0};
    for (unsigned lane = 0; nodes_[ref].uses(lane); ++lane) {
        const std::uint64_t rank = KeyDifference(key, links_[ref].keys[lane]).cell_rank();
        if (rank <= least) {
            nearest = rank < least ? std::optional(lane) : std::nullopt;
            least = rank;
        }
    }
    return nearest;
}

void DynamicTree::insert(const Subtree& item) {
    const NodeRef root = nodes_[0].children[0];
    if (is_leaf(root)) {
        store(0, 0, root == unused_lane ? item : join(child(0, 0), item));
        return;
    }
    NodeRef ref = root;
    for (std::optional<unsigned> lane = nearest_lane(ref, item.key); lane && !is_leaf(nodes_[ref].children[*lane]);
         lane = nearest_lane(ref, item.key)) {
        ref = nodes_[ref].children[*lane];
    }
    const NodeRef parent = links_[ref].parent;
    const unsigned lane = lane_of(parent, ref);
    if (Subtree parent_node = child(parent, lane); parent_node.height == 1 && parent_node.lanes < width) {
        append(parent_node, item);
        store(parent, lane, parent_node);
        refit(parent);
        return;
    }
    Siblings siblings = free_node(ref);
    siblings.subtrees[siblings.count++] = item;
    rebuild_upwards(parent, lane, siblings);
}

void DynamicTree::remove(NodeRef parent, unsigned lane) {
    item_parents_[index_of(nodes_[parent].children[lane])] = unused_lane;
    if (parent == 0) {
        nodes_[0] = {};
        return;
    }
    const NodeRef above = links_[parent].parent;
    Siblings siblings = free_node(parent);
    siblings.subtrees[lane] = siblings.subtrees[--siblings.count];
    rebuild_upwards(above, lane_of(above, parent), siblings);
}

void DynamicTree::set(std::uint32_t id, const Aabb& box) {
    reserve_id(id);
    const Subtree item = leaf(id, box);
    if (const NodeRef parent = item_parents_[id]; parent != unused_lane) {
        prefetch(parent);
        prefetch(links_[parent].parent);
        const unsigned lane = lane_of(parent, item.ref);
        if (!box.empty() && (stays_in_cell(parent, lane, item.key) || stays_in_node(parent, item.key))) {
            store(parent, lane, item);
            refit(parent);
            return;
        }
        remove(parent, lane);
    }
    if (!box.empty()) {
        insert(item);
    }
}

bool DynamicTree::stays_in_node(NodeRef ref, const MortonKey& key) const {
    if (ref == 0) {
        return false;
    }
    const NodeRef parent = links_[ref].parent;
    const unsigned lane = lane_of(parent, ref);
    return links_[parent].heights[lane] == 1 && stays_in_cell(parent, lane, key);
}

bool DynamicTree::stays_in_cell(NodeRef parent, unsigned lane, const MortonKey& key) const {
    const std::array<MortonKey, width>& keys = links_[parent].keys;
    const MortonKey prefix = KeyDifference(key, keys[lane]).common_prefix();
    LaneMask in_cell = 0;
    for (unsigned other = 0; other < width; ++other) {
        in_cell |= (LaneMask{nodes_[parent].uses(other)} & LaneMask{keys[lane].matches(keys[other], prefix)}) << other;
    }
    return in_cell == 1U << lane;
}

} // namespace pg::detail
