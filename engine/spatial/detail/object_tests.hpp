#pragma once

#include "engine/geometry/overlap.hpp"
#include "engine/spatial/broad_phase.hpp"
#include "engine/spatial/detail/wide_node.hpp"

namespace pg::detail {

/// The recorder of a frustum cull. It adds the plane that rejects each node or object.
struct CullRecorder {
    static constexpr bool enabled = true;
    const Frustum& frustum;
    Trace& trace;

    void record(TreeEvent event) const {
        const bool dropped =
            event.kind == TreeEvent::Kind::node_rejected || event.kind == TreeEvent::Kind::item_rejected;
        for (std::uint8_t plane = 0; dropped && !event.plane && plane < frustum.planes.size(); ++plane) {
            if (frustum.reach(plane, event.bounds) < 0) {
                event.plane = plane;
            }
        }
        trace.record(event);
    }
};

void record_pair(auto& trace, bool passed, ObjectId a, ObjectId b, std::uint32_t node) {
    trace.record(TreeEvent{.kind = passed ? TreeEvent::Kind::pair_accepted : TreeEvent::Kind::pair_rejected,
                           .id = a,
                           .other = b,
                           .parent = node});
}

/// Records one object's tests against the `tested` lanes. `id_in(lane)` gives the object in a lane.
template <class Recorder>
void record_pairs(Recorder& trace, ObjectId id, std::uint32_t node, LaneMask tested, LaneMask touching, auto id_in) {
    while (Recorder::enabled && tested != 0) {
        const unsigned lane = pop_lane(tested);
        record_pair(trace, (touching >> lane & 1U) != 0, id, id_in(lane), node);
    }
}

/// Collects a query's results, counts its tests and records them. It starts by clearing the results.
template <class Result, class Recorder>
class QueryResults {
public:
    QueryResults(std::vector<Result>& results, Recorder& trace) : results_(results), trace_(trace) { results.clear(); }

    /// Returns `passed`.
    bool node(bool passed, std::uint32_t id, const Aabb& bounds, std::uint32_t depth, std::uint32_t parent = no_node) {
        ++counters.node_tests;
        trace_.record(TreeEvent{passed ? TreeEvent::Kind::node_entered : TreeEvent::Kind::node_rejected, id, bounds,
                                depth, 0, 0, parent});
        return passed;
    }

    void object(bool passed, ObjectId id, const Aabb& bounds) {
        ++counters.item_tests;
        trace_.record(TreeEvent{passed ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_rejected, id, bounds});
        if (passed) {
            results_.push_back(id);
        }
    }

    /// Accepts all of a node's objects without testing them.
    void whole(std::span<const ObjectId> ids, std::uint32_t node, const Aabb& bounds, std::uint32_t depth,
               std::uint32_t parent) {
        trace_.record(
            TreeEvent{TreeEvent::Kind::node_accepted, node, bounds, depth, static_cast<float>(ids.size()), 0, parent});
        results_.insert(results_.end(), ids.begin(), ids.end());
    }

    void pair(bool passed, ObjectId a, ObjectId b, std::uint32_t node = no_node) {
        ++counters.item_tests;
        record_pair(trace_, passed, a, b, node);
        if (passed) {
            results_.push_back(ObjectPair::of(a, b));
        }
    }

    Counters counters;

private:
    std::vector<Result>& results_;
    Recorder& trace_;
};

} // namespace pg::detail
