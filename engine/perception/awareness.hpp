#pragma once

#include "engine/geometry/math.hpp"

#include <cstdint>
#include <optional>

namespace pg {

enum class Alertness : std::uint8_t { patrolling, suspicious, chasing, searching };

/// What a guard's senses gave it in one step: where, if anything. This is all that it ever learns.
struct Stimuli {
    std::optional<Vec3> seen;
    std::optional<Vec3> heard;
    std::optional<Vec3> touched;
};

/// In seconds.
struct Temperament {
    float time_to_be_sure = 0.7F; ///< Of seeing, before it gives chase.
    float time_to_wonder = 1.2F;  ///< Standing and staring, before it goes to look.
    float time_to_lose = 1;       ///< Out of sight, before a chase becomes a search.
    float time_to_give_up = 8;
};

/// Patrols, grows suspicious, chases, searches the last known position, and gives up.
struct Awareness {
    Alertness state = Alertness::patrolling;
    float certainty = 0; ///< From 0 to 1.
    float unnoticed_for = 0;
    float in_state_for = 0;
    Vec3 last_known{0}; ///< Means nothing while it is patrolling.

    void update(const Stimuli& stimuli, float seconds, const Temperament& temperament = {});
};

} // namespace pg
