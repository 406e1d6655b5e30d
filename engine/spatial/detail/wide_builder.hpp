#pragma once

#include "engine/spatial/detail/split.hpp"
#include "engine/spatial/detail/wide_node.hpp"

#include <span>
#include <vector>

namespace pg::detail {

/// Builds the node for `group`, and all below it, and returns its index. A node comes before its children.
/// The policy gives `priority` (which part to split next), `split` (two halves, or an empty one if it finds none),
/// `stored_bounds`, `add_leaf` (returns an index) and `on_node`.
template <class Policy>
NodeRef build_wide_node(std::vector<WideNode>& nodes, const BuildGroup& group, Policy& policy, unsigned depth = 0) {
    std::array<BuildGroup, width> parts{group};
    unsigned count = 1;
    for (; count < width; ++count) {
        BuildGroup* next = nullptr;
        for (BuildGroup& part : std::span(parts).first(count)) {
            if (part.items.size() > width && (next == nullptr || policy.priority(part) > policy.priority(*next))) {
                next = &part;
            }
        }
        if (next == nullptr) {
            break;
        }
        BuildHalves halves = depth < free_split_depth ? policy.split(*next) : BuildHalves{};
        if (!divides(halves)) {
            halves = split_at_median(*next, width);
        }
        std::tie(*next, parts[count]) = halves;
    }

    const auto index = static_cast<NodeRef>(nodes.size());
    nodes.emplace_back();
    policy.on_node(index, group, depth);
    for (unsigned lane = 0; lane < count; ++lane) {
        const BuildGroup& part = parts[lane];
        const NodeRef child = part.items.size() <= width ? policy.add_leaf(part, depth + 1) | leaf_flag
                                                         : build_wide_node(nodes, part, policy, depth + 1);
        nodes[index].children[lane] = child;
        nodes[index].boxes.set(lane, policy.stored_bounds(part));
    }
    return index;
}

} // namespace pg::detail
