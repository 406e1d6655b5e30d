#pragma once

#include "engine/audit/detail/place_graph.hpp"

namespace pg::detail {

/// A manoeuvre to try from a place.
struct Trial {
    PlaceId from = 0;
    Manoeuvre manoeuvre;
    Posture posture = Posture::crouching;
    std::optional<BodyId> marker{}; ///< If it is aimed at one, it measures how near it comes.
};

/// How near a trial came to a marker. 0 is a touch.
struct Approach {
    BodyId marker = 0;
    float distance = infinity;
    Trial trial{};
};

/// A trial, and what came of it.
struct Attempt {
    Trial trial;
    Outcome outcome{};
    Vec3 feet{0};          ///< Where it ended.
    PlaceId to = no_place; ///< The place that it ended in, or could walk to within that cell.
    Place place{};         ///< If `to` is none, the new place that it has found.
    std::vector<Approach> approaches{};
    std::vector<Vec3> track{}; ///< The feet after each update, if the scout keeps tracks.
};

/// Makes trials against a graph that it does not change, so any number of scouts can work at once.
class Scout {
public:
    Scout(const Playfield& field, const PlaceGraph& graph, bool keeps_tracks)
        : field_(field), graph_(graph), keeps_tracks_(keeps_tracks) {}

    /// The result is also added to `attempts`, and lasts until the next trial.
    const Attempt& attempt(const Trial& trial);
    /// A place with an id of `first` or more that the attempt ended in, or can walk to within its cell.
    [[nodiscard]] PlaceId join(const Attempt& attempt, PlaceId first = 0);
    /// The place that a pilot who has come to rest would be the first to find.
    [[nodiscard]] Place place_under(const Pilot& pilot) const;

    std::vector<Attempt> attempts;
    std::size_t updates = 0;

private:
    /// Whether it ended so much higher than those feet that a jump from there might do more.
    [[nodiscard]] bool is_foothold_over(const Attempt& attempt, Vec3 feet) const;
    [[nodiscard]] std::vector<Approach> approaches_of(const Trial& trial, std::span<const PilotStep> steps) const;

    const Playfield& field_;
    const PlaceGraph& graph_;
    bool keeps_tracks_;
};

/// How near the body is to a marker after a step. It is 0 within a hair of it, since feet rest on a marker that is
/// flush with the floor.
[[nodiscard]] float gap_to_marker(const Playfield& field, const PilotStep& step, BodyId marker);

} // namespace pg::detail
