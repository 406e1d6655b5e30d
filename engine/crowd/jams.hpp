#pragma once

#include "engine/crowd/crowd.hpp"

#include <map>
#include <string>
#include <vector>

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

    /// Call it after each step of one crowd, with that step's length. The mesh may change between steps.
    void record(const Crowd& crowd, float seconds);

    /// The worst first. The brief delays of agents that pass each other in the open are no jam.
    [[nodiscard]] std::vector<Jam> jams() const;
    [[nodiscard]] std::vector<HeatCell> heat() const;

private:
    /// The seconds that each agent lost at one place.
    using Losses = std::map<CrowdId, double>;

    /// A bottleneck that the mesh has, or once had.
    struct Narrows {
        Bottleneck bottleneck;
        Losses losses{};
    };

    /// A `HeatCell` on one storey.
    struct Cell {
        Vec3 center{0};
        double seconds = 0;
        Losses crawling{};                    ///< Of the agents that had no bottleneck, while below half their speed.
        double link_seconds = 0;              ///< How much of that was spent queuing for an off-mesh link.
        std::optional<std::uint32_t> queue{}; ///< Which of `narrows_` an agent last queued for here.
    };

    /// The losses of one jam, before it is known to be bad enough to report.
    struct Tally;

    void update_bottlenecks(std::span<const Bottleneck> bottlenecks);
    [[nodiscard]] Cell& cell_at(Vec3 feet);
    /// One tally for each door or passage. `tally_of` gets the tally of each of `narrows_`.
    [[nodiscard]] std::vector<Tally> tally_passages(std::vector<std::uint32_t>& tally_of) const;
    /// Adds each throng to the passage whose queue it touches, or else as a tally of its own.
    void tally_throngs(std::span<const std::uint32_t> tally_of, std::vector<Tally>& tallies) const;

    Agent body_;
    std::vector<Narrows> narrows_;
    std::vector<std::uint32_t> current_; ///< For each of `Crowd::bottlenecks`, its index in `narrows_`.
    std::map<std::pair<float, float>, std::vector<Cell>> cells_; ///< By X and Z, with one for each storey.
};

} // namespace pg
