#pragma once

#include "engine/crowd/crowd.hpp"

#include <map>
#include <string>

namespace pg {

/// A place where the level is too narrow for its traffic.
struct Jam {
    Vec3 at{0};
    std::uint32_t count = 0; ///< How many agents were held up there.
    float seconds = 0;       ///< The time that they lost, in all.
    /// Of the narrowest `Bottleneck` there, with the body's diameter added. None for a jam in the open.
    std::optional<float> width{};
    std::string text{}; ///< A sentence for the level's designer.

    bool operator==(const Jam&) const = default;
};

/// A square of the ground, for a heat map.
struct HeatCell {
    Vec3 center{0};    ///< At the mean height of the feet that were in it.
    float seconds = 0; ///< The time that agents lost while they stood in it.
};

/// Adds up where the agents of a crowd lose time.
class JamLog {
public:
    /// The side of a `HeatCell`, in metres.
    static constexpr float cell_size = 0.5F;

    /// Call it after each step of the crowd, with that step's length.
    void record(const Crowd& crowd, float seconds);

    /// The worst first. The brief delays of agents that pass each other in the open are no jam.
    [[nodiscard]] std::vector<Jam> jams() const;
    [[nodiscard]] std::vector<HeatCell> heat() const;
};

} // namespace pg
