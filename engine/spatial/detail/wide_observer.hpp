#pragma once

#include "engine/spatial/detail/wide_node.hpp"
#include "engine/spatial/events.hpp"

#include <unordered_map>

namespace pg::detail {

/// Turns the lane masks of a walk through a wide tree into one event a lane. It remembers the bounds and depth of
/// queued nodes, so that the walk itself need not carry them.
template <class Recorder>
class WideObserver {
public:
    static constexpr bool enabled = true;

    WideObserver(Recorder& trace, const Aabb& root) : trace_(trace) {
        queued_[0] = {TreeEvent::Kind::node_entered, 0, root};
    }

    void node(TreeEvent::Kind kind, NodeRef ref, float value = 0) {
        TreeEvent event = queued_[ref];
        event.kind = kind;
        event.value = value;
        trace_.record(event);
    }

    void children_tested(NodeRef ref, const WideNode& parent, LaneMask reached) {
        const std::uint32_t depth = queued_[ref].depth + 1;
        for (unsigned lane = 0; parent.uses(lane); ++lane) {
            const NodeRef child = parent.children[lane];
            const TreeEvent event{TreeEvent::Kind::node_rejected, index_of(child), parent.boxes.get(lane), depth};
            if ((reached >> lane & 1U) != 0) {
                queued_[child] = event;
            } else {
                trace_.record(event);
            }
        }
    }

private:
    Recorder& trace_;
    std::unordered_map<NodeRef, TreeEvent> queued_;
};

template <>
class WideObserver<const Silent> {
public:
    static constexpr bool enabled = false;

    WideObserver(const Silent& /*trace*/, const Aabb& /*root*/) {}

    void node(TreeEvent::Kind /*kind*/, NodeRef /*ref*/, float /*value*/ = 0) const {}
    void children_tested(NodeRef /*ref*/, const WideNode& /*parent*/, LaneMask /*reached*/) const {}
};

} // namespace pg::detail
