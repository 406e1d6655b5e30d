#include "engine/spatial/box_tree.hpp"

#include "engine/spatial/detail/split.hpp"

namespace pg {
namespace {

using namespace detail;

/// When the leaves' areas have grown by this factor on average, a rebuild costs less than the extra tests.
constexpr float rebuild_growth = 1.7F;
/// One leaf counts for at most this much growth, so that a single runaway object does not force rebuilds.
constexpr float max_leaf_growth = 8;

BuildHalves split_boxes(const BuildGroup& group, unsigned depth) {
    // Near the leaves, filling them evenly matters more than where the split is.
    const bool at_mean = depth < median_split_depth && group.items.size() > std::size_t{2} * width;
    return or_median(at_mean ? split_at_mean(group) : BuildHalves{}, group, width);
}

template <class Recorder>
struct BoxTreeBuilder {
    BoxNodes& tree;
    const BuildItem* first_item;
    Recorder& trace;

    /// Builds a subtree. It splits the largest group until there are eight children. Parents are stored before
    /// children.
    NodeRef add_node(const BuildGroup& group, unsigned depth, std::uint32_t parent) {
        std::array<BuildGroup, width> parts{group};
        unsigned count = 1;
        for (; count < width; ++count) {
            BuildGroup& fullest =
                *std::ranges::max_element(parts, {}, [](const BuildGroup& part) { return part.items.size(); });
            if (fullest.items.size() <= width) {
                break;
            }
            std::tie(fullest, parts[count]) = split_boxes(fullest, depth);
        }
        const auto index = static_cast<NodeRef>(tree.nodes.size());
        tree.nodes.emplace_back();
        tree.node_infos.push_back(info(index, group, depth, parent));
        for (unsigned lane = 0; lane < count; ++lane) {
            const BuildGroup& part = parts[lane];
            const NodeRef child = part.items.size() <= width ? add_leaf(part, depth + 1, trace_id_of(index))
                                                             : add_node(part, depth + 1, trace_id_of(index));
            tree.nodes[index].children[lane] = child;
            tree.nodes[index].boxes.set(lane, part.bounds.aabb());
        }
        return index;
    }

    NodeRef add_leaf(const BuildGroup& group, unsigned depth, std::uint32_t parent) {
        const auto index = static_cast<std::uint32_t>(tree.leaves.size());
        tree.leaf_infos.push_back(info(index | leaf_flag, group, depth, parent));
        WideNode& leaf = tree.leaves.emplace_back();
        for (unsigned lane = 0; lane < group.items.size(); ++lane) {
            leaf.boxes.set(lane, group.items[lane].box.aabb());
            leaf.children[lane] = group.items[lane].id();
        }
        return index | leaf_flag;
    }

    BoxNodes::NodeInfo info(NodeRef ref, const BuildGroup& group, unsigned depth, std::uint32_t parent) {
        const auto count = static_cast<std::uint32_t>(group.items.size());
        trace.record(TreeEvent{TreeEvent::Kind::node_built, trace_id_of(ref), group.bounds.aabb(), depth,
                               static_cast<float>(count), 0, parent});
        return {.first = static_cast<std::uint32_t>(group.items.data() - first_item), .count = count};
    }
};

} // namespace

void BoxTree::reserve(std::size_t count) {
    // Every node but the root has more than `width` objects under it, and either `width` children or only leaves.
    const std::size_t nodes = count / (width / 2) + 1;
    tree_.nodes.reserve(nodes);
    tree_.node_infos.reserve(nodes);
    tree_.leaves.reserve(count + 1);
    tree_.leaf_infos.reserve(count + 1);
    tree_.order.reserve(count);
    items_.reserve(count);
    is_present_.reserve(count);
    built_areas_.reserve(count + 1);
}

void BoxTree::rebuild(std::span<const Aabb> boxes, auto& trace) {
    list_items(boxes, items_);
    tree_.nodes.clear();
    tree_.leaves.clear();
    tree_.node_infos.clear();
    tree_.leaf_infos.clear();
    const BuildGroup everything = BuildGroup::of(items_);
    tree_.bounds = everything.bounds.aabb();
    BoxTreeBuilder<std::remove_reference_t<decltype(trace)>>{tree_, items_.data(), trace}.add_node(everything, 0,
                                                                                                   no_node);

    tree_.order.resize(items_.size());
    std::ranges::transform(items_, tree_.order.begin(), &BuildItem::id);
    is_present_.resize(boxes.size());
    std::ranges::transform(boxes, is_present_.begin(), [](const Aabb& box) { return !box.empty(); });
    built_areas_.resize(tree_.leaves.size());
    for (NodeRef parent = 0; parent < tree_.nodes.size(); ++parent) {
        const WideNode& node = tree_.nodes[parent];
        for (unsigned lane = 0; node.uses(lane); ++lane) {
            const NodeRef child = node.children[lane];
            BoxNodes::NodeInfo& info = (is_leaf(child) ? tree_.leaf_infos : tree_.node_infos)[index_of(child)];
            info.parent = parent;
            info.lane = lane;
            if (is_leaf(child)) {
                built_areas_[index_of(child)] = node.boxes.get(lane).half_area();
            }
        }
    }
}

bool BoxTree::has_same_objects(std::span<const Aabb> boxes) const {
    return std::ranges::equal(
        boxes, is_present_, [](const Aabb& box, std::uint8_t is_present) { return box.empty() == (is_present == 0); });
}

void BoxTree::store_bounds(NodeRef ref, const Aabb& bounds) {
    if (ref == 0) {
        tree_.bounds = bounds;
    } else {
        const BoxNodes::NodeInfo& info = tree_.info(ref);
        tree_.nodes[info.parent].boxes.set(info.lane, bounds);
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
        growth += area > built_areas_[index] ? std::min(area / built_areas_[index], max_leaf_growth) : 1;
    }
    for (auto ref = static_cast<NodeRef>(tree_.nodes.size()); ref-- > 0;) {
        store_bounds(ref, tree_.nodes[ref].boxes.enclosing());
    }
    return growth <= rebuild_growth * static_cast<double>(tree_.leaves.size());
}

void BoxTree::build(std::span<const Aabb> boxes, Trace* trace) {
    if (trace != nullptr || !has_same_objects(boxes) || !refit(boxes)) {
        with_recorder(trace, [&](auto& recorder) { rebuild(boxes, recorder); });
    }
}

} // namespace pg
