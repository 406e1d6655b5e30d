#include "engine/crowd/detail/right_of_way.hpp"

#include "engine/crowd/detail/gathering.hpp"

namespace pg::detail {
namespace {

/// A right of way is inherited at most this often, so that it cannot go round a ring of agents for ever.
constexpr std::uint32_t max_hops = 40;
/// Cosines of the angle between two headings. At a gate, the one ahead goes first unless they meet head on. In the
/// open, that rule would let three agents wait for each other, so it is only for those on the same course.
constexpr double same_course = 0.4;
constexpr double head_on = -0.8;
/// An agent gives way to one that would touch it within this many seconds.
constexpr double notice_seconds = 0.55;
/// The room that it leaves beside the other, as a share of their two radii.
constexpr double passing_room = 0.12;
constexpr double settled_room = 0.04; ///< More would set off all who stand in a formation.
/// One with the same precedence moves aside only at this share of the other's speed, which keeps a throng calm.
constexpr double peer_share = 0.85;
/// An arrived agent makes room for one with the same goal until it is this share of its tolerance from the goal.
constexpr double shared_goal_limit = 0.75;
constexpr double parting_seconds = 0.1;

/// Away from all that the agent overlaps, the deepest most.
GroundVec2 parting_velocity(const CrowdWorld& world, const CrowdMember& member) {
    GroundVec2 away(0);
    for (const Neighbour& neighbour : member.neighbours) {
        if (neighbour.gap < -contact_slop) {
            away += neighbour.direction * (neighbour.gap - member.radius / 8);
        }
    }
    // To each side in turn, so that two who are abreast in a passage do not only press on its walls.
    const double twist = std::fmod(world.time, 2) < 1 ? 0.25 : -0.25;
    return at_most((away + left_of(away) * twist) / parting_seconds, member.speed);
}

bool keeps_place_from(const CrowdMember& member, const AgentSnapshot& own, const AgentSnapshot& origin) {
    return member.rest != CrowdMember::Rest::none && origin.precedence < Precedence::escaping &&
           fills_goal_of(own, origin) &&
           glm::distance(own.at, origin.target) < glm::distance(origin.at, origin.target) &&
           glm::distance(own.at, own.target) > shared_goal_limit * member.destination.tolerance;
}

bool is_stronger(const CrowdWorld& world, const RightOfWay& first, const RightOfWay& second) {
    if (first.origin == second.origin) {
        return first.hops < second.hops;
    }
    const AgentSnapshot& a = world.snapshots[first.origin];
    const AgentSnapshot& b = world.snapshots[second.origin];
    if (a.precedence != b.precedence || a.priority != b.priority) {
        return std::pair(a.precedence, a.priority) > std::pair(b.precedence, b.priority);
    }
    // Each rule favours the winner more as it advances, so the two never trade roles back and forth.
    double lead = 0;
    if (a.precedence == Precedence::insisting) {
        lead = b.insists_since - a.insists_since;
    } else if (glm::dot(a.heading, b.heading) > (a.precedence == Precedence::walking ? same_course : head_on)) {
        lead = glm::dot(a.at - b.at, a.heading + b.heading); // Who is nearer to where their paths cross.
    } else if (a.precedence != Precedence::escaping) {
        lead = b.remaining - a.remaining;
    }
    return lead != 0 ? lead > 0 : first.origin < second.origin;
}

/// `unpushed` is the right of way that the agent has if nobody pushes it.
bool must_give_way(const CrowdWorld& world, MemberIndex index, const RightOfWay& unpushed, MemberIndex neighbour) {
    const AgentSnapshot& own = world.snapshots[index];
    const RightOfWay& theirs = world.snapshots[neighbour].right_of_way;
    const AgentSnapshot& origin = world.snapshots[theirs.origin];
    const bool asks =
        origin.is_held_up || std::pair(origin.precedence, origin.priority) > std::pair(own.precedence, own.priority);
    if (!asks || theirs.hops >= max_hops || keeps_place_from(world.members[index], own, origin) ||
        (!world.settings.turn_taking && origin.precedence < Precedence::escaping)) {
        return false;
    }
    // Within one chain, it does not give way to those whom it has itself made give way.
    const bool is_in_chain = theirs.origin == own.right_of_way.origin;
    if (theirs.origin == unpushed.origin) {
        return is_in_chain && goes_before(world, neighbour, index);
    }
    return is_stronger(world, theirs, unpushed) && (!is_in_chain || goes_before(world, neighbour, index));
}

} // namespace

bool goes_before(const CrowdWorld& world, MemberIndex first, MemberIndex second) {
    const AgentSnapshot& a = world.snapshots[first];
    const AgentSnapshot& b = world.snapshots[second];
    if (a.right_of_way.origin != b.right_of_way.origin || a.right_of_way.hops != b.right_of_way.hops) {
        return is_stronger(world, a.right_of_way, b.right_of_way);
    }
    const double lead = glm::dot(a.at - b.at, a.heading + b.heading);
    const bool back_out_together = a.right_of_way.hops == 0 && glm::dot(a.heading, b.heading) > head_on;
    return back_out_together && lead != 0 ? lead > 0 : first < second;
}

GivingWay give_way(const CrowdWorld& world, MemberIndex index, GroundVec2 wish, HalfPlanes& planes) {
    const CrowdMember& member = world.members[index];
    const AgentSnapshot& own = world.snapshots[index];
    if (member.traversal) {
        return {{index}};
    }
    if (!member.neighbours.empty() && member.neighbours[0].gap < -contact_slop) {
        const GroundVec2 parting = parting_velocity(world, member);
        planes.push_back({direction_of(parting), glm::length(parting)});
        return {.right_of_way = {index}, .is_overlapping = true};
    }

    const bool backs_out = member.retreat && !member.retreat->is_clear && !member.retreat->leads;
    const RightOfWay unpushed = backs_out ? RightOfWay{member.retreat->other.index, 0} : RightOfWay{index};
    const double room = own.precedence == Precedence::settled ? settled_room : passing_room;
    const std::size_t first_plane = planes.size();
    GivingWay result{unpushed};
    for (const Neighbour& neighbour : member.neighbours) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        const double radius = own.radius + other.radius;
        const double closing = -glm::dot(other.drive, neighbour.direction);
        if (closing <= 0 || neighbour.gap - room * radius > closing * notice_seconds ||
            !must_give_way(world, index, unpushed, neighbour.index)) {
            continue;
        }
        const CollisionCone cone(neighbour.direction * (radius + neighbour.gap), radius * (1 + room), notice_seconds);
        HalfPlane aside = cone.nearest_leg(wish - other.drive);
        const bool is_peer = world.snapshots[other.right_of_way.origin].precedence == own.precedence;
        aside.offset = glm::dot(other.drive, aside.normal) * (is_peer ? peer_share : 1);
        planes.push_back(aside);

        const RightOfWay inherited{other.right_of_way.origin, other.right_of_way.hops + 1};
        if (glm::dot(wish, aside.normal) < aside.offset &&
            (!result.pusher || is_stronger(world, inherited, result.right_of_way))) {
            result = {inherited.origin == unpushed.origin ? unpushed : inherited, neighbour.index};
            std::swap(planes[first_plane], planes.back());
        }
    }
    return result;
}

} // namespace pg::detail
