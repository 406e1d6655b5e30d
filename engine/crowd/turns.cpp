#include "engine/crowd/detail/turns.hpp"

namespace pg::detail {
namespace {

// In radii of the body that the mesh was baked for.
constexpr double queue_distance = 7; ///< A queue begins this far before a gate, which leaves the way out free.
constexpr double queue_gap = 1;      ///< An agent joins a queue when it is this near to one who waits.
constexpr double clear_of_gate = 5;

/// A room between two gates could fill up from both sides, and no one could then leave it. So an agent locks the next
/// gate too, within `cramped_spacing` radii, unless there are `room_per_agent` square radii for each who comes with it.
constexpr double cramped_spacing = 25;
constexpr double room_per_agent = 12;

/// In seconds. After this long, a direction lets no newcomer in while someone waits opposite.
constexpr double longest_turn = 8;
constexpr double braking_seconds = 0.2;

} // namespace

void look_for_gates(CrowdWorld& world, MemberIndex index) {
    CrowdMember& member = world.members[index];
    const double radius = world.settings.body.radius;
    if (member.gate_left && glm::distance(member.at, *member.gate_left) > clear_of_gate * radius) {
        member.gate_left.reset();
    }
    // On a link it keeps its gates, unless a change of the mesh has made it forget them before it leapt.
    if (member.traversal && (member.traversal->has_started || !member.passings.empty())) {
        return;
    }
    const bool is_under_way = member.rest == CrowdMember::Rest::none && !member.retreat && member.hold_seconds == 0 &&
                              member.speed > 0 && world.settings.turn_taking;
    if (!is_under_way || world.bottlenecks.gate_count() == 0) {
        member.passings.clear();
        member.ticket.reset();
        member.gate_left.reset();
        return;
    }
    if (!member.ticket && !world.is_time_to_look(index)) {
        return;
    }

    double range = queue_distance * radius + member.speed * braking_seconds;
    const GateSpacing spacing{range, std::max(range, cramped_spacing * radius),
                              member.ticket ? member.ticket->company * room_per_agent * squared(radius) : 0};
    std::optional<GroundVec2> last_gate;
    if (!member.passings.empty()) {
        range = std::max(range, glm::distance(member.at, member.passings[0].at) + spacing.usual);
        last_gate = member.passings.back().at;
    }
    for (const Neighbour& neighbour : member.neighbours) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        if (neighbour.gap < queue_gap * radius && other.queue_distance > 0) {
            range = std::max(range, other.queue_distance + other.radius + neighbour.gap + member.radius);
        }
    }
    world.bottlenecks.find_ahead(*world.mesh, member.spot, member.corridor, range, spacing, member.passings);

    if (member.passings.empty()) {
        if (member.is_admitted()) {
            member.gate_left = last_gate;
        }
        member.ticket.reset();
    } else if (const std::uint32_t gate = member.passings.back().gate; !member.ticket) {
        member.ticket = {gate, world.time};
    } else if (std::exchange(member.ticket->last_gate, gate) != gate && member.ticket->is_admitted) {
        // Its route has grown. It keeps its turn, but must not take the new gates from those who are already in them.
        member.ticket->time = world.time;
    }
}

bool TurnKeeper::may_pass(const CrowdWorld& world, const Passing& passing, bool has_right_of_way) {
    const Gate& gate = gates_[passing.gate];
    const std::uint32_t opposed_in_step = gate.wanted_in_step[passing.is_forwards ? 0 : 1];
    if (gate.held_in_step != world.step_count) {
        // A free gate is kept for one who came earlier from the other side.
        return has_right_of_way || opposed_in_step != world.step_count;
    }
    const bool is_closing = opposed_in_step + 1 >= world.step_count && world.time - gate.turn_start > longest_turn;
    return gate.is_forwards == passing.is_forwards && (has_right_of_way || !is_closing);
}

void TurnKeeper::admit(CrowdWorld& world) {
    requests_.clear();
    for (MemberIndex index = 0; index < world.members.size(); ++index) {
        if (world.members[index].ticket) {
            requests_.push_back(index);
        }
    }
    std::ranges::sort(requests_, {}, [&](MemberIndex index) {
        const CrowdMember& member = world.members[index];
        const Ticket ticket = member.ticket.value_or(Ticket());
        const GroundVec2 offset = member.passings[0].at - member.at;
        return std::tuple(!ticket.is_admitted, ticket.is_admitted ? 0 : -std::int64_t{member.priority}, ticket.time,
                          glm::dot(offset, offset), index);
    });
    for (const MemberIndex index : requests_) {
        CrowdMember& member = world.members[index];
        Ticket ticket = member.ticket.value_or(Ticket());
        // One who queues in the way of a jammed agent goes with it, even if its direction's turn is over.
        const bool has_right_of_way =
            ticket.is_admitted ||
            (member.pusher && world.snapshots[member.right_of_way.origin].precedence == Precedence::insisting);
        ticket.is_admitted = std::ranges::all_of(
            member.passings, [&](const Passing& passing) { return may_pass(world, passing, has_right_of_way); });
        Gate& first = gates_[member.passings[0].gate];
        if (std::exchange(first.counted_in_step, world.step_count) != world.step_count) {
            first.demand = 0;
        }
        ticket.company = std::max(ticket.company, first.demand++);
        member.ticket = ticket;
        for (const Passing& passing : member.passings) {
            Gate& gate = gates_[passing.gate];
            if (!ticket.is_admitted) {
                gate.wanted_in_step[passing.is_forwards ? 1 : 0] = world.step_count;
                continue;
            }
            if (gate.is_forwards != passing.is_forwards || gate.held_in_step + 1 < world.step_count) {
                gate.turn_start = world.time;
            }
            gate.held_in_step = world.step_count;
            gate.is_forwards = passing.is_forwards;
        }
    }
}

} // namespace pg::detail
