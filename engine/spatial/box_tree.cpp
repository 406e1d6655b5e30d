#include "engine/spatial/box_tree.hpp"

#include "engine/spatial/detail/wide_builder.hpp"

namespace pg {
namespace {

using namespace detail;

/// The mean growth in leaf area at which a rebuild costs less than the extra tests.
constexpr float loose_growth = 1.7F;
/// Cap on one leaf's share of that, so that a single runaway object does not force rebuilds.
constexpr float runaway_growth = 8;

template <class Recorder>
struct BoxBuildPolicy {
    BoxNodes& tree;
    const BuildItem* first_item;
    Recorder& trace;

    static std::size_t priority(const BuildGroup& group) { return group.items.size(); }
    static Aabb stored_bounds(const BuildGroup& group) { return group.bounds.aabb(); }

    static BuildHalves split(const BuildGroup& group) {
        // Near the leaves an even fill matters more than the place of the cut.
        return group.items.size() <= std::size_t{2} * width ? split_at_median(group, width) : split_at_mean(group);
    }

    BoxNodes::Place place(std::uint32_t index, const BuildGroup& group, unsigned depth) {
        const auto count = static_cast<std::uint32_t>(group.items.size());
        trace.record(
            TreeEvent{TreeEvent::Kind::node_built, index, group.bounds.aabb(), depth, static_cast<float>(count)});
        return {.first = static_cast<std::uint32_t>(group.items.data() - first_item), .count = count};
    }

    void on_node(NodeRef index, const BuildGroup& group, unsigned depth) {
        tree.node_places.push_back(place(index, group, depth));
    }

    std::uint32_t add_leaf(const BuildGroup& group, unsigned depth) {
        const auto index = static_cast<std::uint32_t>(tree.leaves.size());
        tree.leaf_places.push_back(place(index, group, depth));
        WideNode& leaf = tree.leaves.emplace_back();
        for (unsigned lane = 0; lane < group.items.size(); ++lane) {
            leaf.boxes.set(lane, group.items[lane].box.aabb());
            leaf.children[lane] = group.items[lane].id();
        }
        return index;
    }
};

Aabb enclosing(const WideNode& node) {
    Aabb box;
    for (unsigned lane = 0; lane < width; ++lane) {
        box.add(node.boxes.get(lane));
    }
    return box;
}

} // namespace

void BoxTree::rebuild(std::span<const Aabb> boxes, auto& trace) {
    std::vector<BuildItem> items = items_of(boxes);
    tree_.nodes.clear();
    tree_.leaves.clear();
    tree_.node_places.clear();
    tree_.leaf_places.clear();
    const BuildGroup everything = BuildGroup::of(items);
    tree_.bounds = everything.bounds.aabb();
    BoxBuildPolicy<std::remove_reference_t<decltype(trace)>> policy{tree_, items.data(), trace};
    build_wide_node(tree_.nodes, everything, policy);

    tree_.order.resize(items.size());
    std::ranges::transform(items, tree_.order.begin(), &BuildItem::id);
    slots_.assign(boxes.size(), unused_lane);
    built_areas_.resize(tree_.leaves.size());
    for (NodeRef parent = 0; parent < tree_.nodes.size(); ++parent) {
        const WideNode& node = tree_.nodes[parent];
        for (unsigned lane = 0; node.uses(lane); ++lane) {
            const NodeRef child = node.children[lane];
            BoxNodes::Place& place = (is_leaf(child) ? tree_.leaf_places : tree_.node_places)[index_of(child)];
            place.parent = parent;
            place.lane = lane;
            if (is_leaf(child)) {
                built_areas_[index_of(child)] = node.boxes.get(lane).half_area();
                for (std::uint32_t i = 0; i < place.count; ++i) {
                    slots_[tree_.order[place.first + i]] = index_of(child) * width + i;
                }
            }
        }
    }
}

bool BoxTree::has_same_objects(std::span<const Aabb> boxes) const {
    return std::ranges::equal(boxes, slots_,
                              [](const Aabb& box, std::uint32_t slot) { return box.empty() == (slot == unused_lane); });
}

void BoxTree::store_bounds(NodeRef ref, const Aabb& bounds) {
    if (ref == 0) {
        tree_.bounds = bounds;
    } else {
        const BoxNodes::Place& place = tree_.place(ref);
        tree_.nodes[place.parent].boxes.set(place.lane, bounds);
    }
}

bool BoxTree::refit(std::span<const Aabb> boxes) {
    double growth = 0;
    for (std::uint32_t index = 0; index < tree_.leaves.size(); ++index) {
        WideNode& leaf = tree_.leaves[index];
        Aabb bounds;
        for (unsigned lane = 0; leaf.uses(lane); ++lane) {
            const Aabb& box = boxes[leaf.children[lane]];
            leaf.boxes.set(lane, box);
            bounds.add(box);
        }
        store_bounds(index | leaf_flag, bounds);
        const float area = bounds.half_area();
        growth += area > built_areas_[index] ? std::min(area / built_areas_[index], runaway_growth) : 1;
    }
    for (auto ref = static_cast<NodeRef>(tree_.nodes.size()); ref-- > 0;) {
        store_bounds(ref, enclosing(tree_.nodes[ref]));
    }
    return growth <= loose_growth * static_cast<double>(tree_.leaves.size());
}

void BoxTree::update(std::span<const Aabb> boxes) {
    if (!has_same_objects(boxes) || !refit(boxes)) {
        rebuild(boxes, silent);
    }
}

void BoxTree::update(std::span<const Aabb> boxes, TreeTrace& trace) { rebuild(boxes, trace); }

void BoxTree::move(ObjectId id, const Aabb& box) {
    const std::uint32_t leaf = slots_[id] / width;
    tree_.leaves[leaf].boxes.set(slots_[id] % width, box);
    for (NodeRef ref = leaf | leaf_flag; ref != 0; ref = tree_.place(ref).parent) {
        store_bounds(ref, enclosing(tree_.node(ref)));
    }
    store_bounds(0, enclosing(tree_.nodes[0]));
}

} // namespace pg
