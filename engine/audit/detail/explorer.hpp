#pragma once

#include "engine/audit/detail/scout.hpp"

namespace pg::detail {

/// Thrown when an audit finds that it has been cancelled.
struct AuditCancelled {};

/// Grows the graph of places, round by round. The trials of a round are shared among threads, and their results are
/// added in order, so the graph is the same for any number of them.
class Explorer {
public:
    /// It writes the rounds, the links and the count of updates into `report`. All must outlive it.
    Explorer(const Playfield& field, std::size_t max_places, Workers workers, Progress* progress,
             const AuditWatcher& watcher, Audit& report);

    /// Makes place 0, where a pilot has come to rest.
    void start(const Pilot& pilot);
    /// Expands each place that is not yet expanded, and then all that those lead to.
    void flood();
    /// Makes the trials as one round, and floods what they find. Each result has its track, and `to` if it stands.
    std::vector<Attempt> run(AuditRound::Kind kind, std::span<const Trial> trials);
    /// Throws `AuditCancelled` if the audit has been cancelled. Every call that makes trials polls too.
    void poll() const;
    /// Calls `work` for each index on the workers, and polls.
    void for_each(std::size_t count, FunctionRef<void(std::size_t)> work) const;

    [[nodiscard]] const Playfield& field() const { return field_; }
    [[nodiscard]] const PlaceGraph& graph() const { return graph_; }
    /// Whether it has stopped at its limit. Places from `expanded()` on may then lead anywhere.
    [[nodiscard]] bool is_full() const { return graph_.places.size() + other_load_ >= max_places_; }
    /// Counts other memory of the search towards that limit.
    void count_as_places(std::size_t count) { other_load_ += count; }
    [[nodiscard]] PlaceId expanded() const { return expanded_; }
    /// The few trials that have come nearest to a marker, nearest first.
    [[nodiscard]] std::span<const Approach> approaches(BodyId marker) const { return approaches_[marker]; }
    [[nodiscard]] bool has_touched(BodyId marker) const {
        return !approaches_[marker].empty() && approaches_[marker].front().distance == 0;
    }

private:
    std::vector<Attempt> run_round(AuditRound::Kind kind, std::size_t tasks,
                                   FunctionRef<void(std::size_t, Scout&)> task);
    void record(Attempt& attempt, PlaceId first_of_round);
    PlaceId add_place(Place place);
    void record(const Approach& approach);
    void announce(PlaceId first_of_round);

    const Playfield& field_;
    std::size_t max_places_;
    Workers workers_;
    Progress* progress_;
    const AuditWatcher& watcher_;
    Audit& report_;
    PlaceGraph graph_;
    std::size_t other_load_ = 0;
    PlaceId expanded_ = 0;
    double area_so_far_ = 0;
    std::vector<std::vector<Approach>> approaches_;
};

/// The ground of a place, as two-way.
[[nodiscard]] GroundPatch patch_of(const Playfield& field, const Place& place);

} // namespace pg::detail
