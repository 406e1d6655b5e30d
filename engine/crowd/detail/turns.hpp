#pragma once

#include "engine/crowd/detail/member.hpp"
#include "engine/navigation/detail/search_memory.hpp"

namespace pg::detail {

/// Finds the gates that the agent is coming to, and gives it a ticket for them.
void look_for_gates(CrowdWorld& world, MemberIndex index);

/// Admits agents to gates as a railway locks a route: an agent gets all of its passings or none, and no gate is held in
/// both directions. So two agents never meet where they cannot pass.
class TurnKeeper {
public:
    void reserve(std::size_t agents) { requests_.reserve(agents); }
    void set_gate_count(std::size_t count) { gates_.reset(count); }
    void admit(CrowdWorld& world);

private:
    struct Gate {
        std::uint32_t held_in_step = 0;
        bool is_forwards = false;
        double turn_start = 0;
        std::uint32_t counted_in_step = 0;
        std::uint32_t demand = 0; ///< How many agents had it next, in that step.
        /// For each direction, the last step in which an agent waited for it.
        std::array<std::uint32_t, 2> wanted_in_step{};
    };

    [[nodiscard]] bool may_pass(const CrowdWorld& world, const Passing& passing, bool has_right_of_way);

    StampedArray<Gate> gates_;
    std::vector<MemberIndex> requests_;
};

} // namespace pg::detail
