#pragma once

#include "engine/geometry/overlap.hpp"
#include "engine/spatial/broad_phase.hpp"

namespace pg::detail {

/// Gathers a query's results, counts its tests and records them. Starts by clearing the results.
template <class Result, class Recorder>
class Findings {
public:
    Findings(std::vector<Result>& results, Recorder& trace) : results_(results), trace_(trace) { results.clear(); }

    /// Returns `passed`.
    bool node(bool passed, std::uint32_t id, const Aabb& bounds, std::uint32_t depth) {
        ++counters.node_tests;
        trace_.record(
            TreeEvent{passed ? TreeEvent::Kind::node_entered : TreeEvent::Kind::node_rejected, id, bounds, depth});
        return passed;
    }

    void object(bool passed, ObjectId id, const Aabb& bounds) {
        ++counters.item_tests;
        trace_.record(TreeEvent{passed ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_rejected, id, bounds});
        if (passed) {
            results_.push_back(id);
        }
    }

    /// Takes a node's objects without testing them.
    void whole(std::span<const ObjectId> ids, std::uint32_t node, const Aabb& bounds, std::uint32_t depth) {
        trace_.record(TreeEvent{TreeEvent::Kind::node_accepted, node, bounds, depth, static_cast<float>(ids.size())});
        results_.insert(results_.end(), ids.begin(), ids.end());
    }

    void pair(bool passed, ObjectId a, ObjectId b) {
        ++counters.item_tests;
        trace_.record(TreeEvent{
            .kind = passed ? TreeEvent::Kind::pair_accepted : TreeEvent::Kind::pair_rejected, .id = a, .other = b});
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
