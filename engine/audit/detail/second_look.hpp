#pragma once

#include "engine/audit/detail/scout.hpp"
#include "engine/geometry/random.hpp"

// Before a place is called a trap or a marker untouched, it gets a second, harder search. Both searches use these.

namespace pg::detail {

/// What was tried before giving up.
struct Effort {
    static constexpr std::size_t max_tracks = 24;

    /// Keeps the track of every fourth, as a sample.
    void add(const Attempt& attempt) {
        if (tries++ % 4 == 0 && tracks.size() < max_tracks) {
            tracks.push_back(attempt.track);
        }
    }

    std::size_t tries = 0;
    std::vector<std::vector<Vec3>> tracks;
};

/// A jump in any direction, which most often turns in the air.
[[nodiscard]] Manoeuvre random_manoeuvre(const Playfield& field, Vec3 from, Random& random);

} // namespace pg::detail
