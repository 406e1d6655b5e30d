#include "engine/crowd/detail/right_of_way.hpp"

namespace pg::detail {
namespace {

/// A right of way is inherited at most this often, so that it cannot go round a ring of agents for ever.
constexpr std::uint32_t max_hops = 40;
/// The cosine of the angle between two headings, below which they count as opposite.
constexpr double head_on = -0.6;
/// An agent gives way to one that would touch it within this many seconds.
constexpr double notice_seconds = 0.6;
/// The room that it leaves beside the other, as a share of their two radii.
constexpr double passing_room = 0.1;
/// An arrived agent makes room for one with the same goal until it is this share of its tolerance from the goal.
constexpr double shared_goal_limit = 0.75;
constexpr double parting_seconds = 0.1;

/// Away from all that the agent overlaps, the deepest most. Zero if it overlaps none.
GroundVec2 parting_velocity(const CrowdMember& member) {
    GroundVec2 away(0);
    for (const Neighbour& neighbour : member.neighbours) {
        if (neighbour.gap < -contact_slop) {
            away += neighbour.direction * (neighbour.gap - member.radius / 8);
        }
    }
    return at_most(away / parting_seconds, member.speed);
}

bool keeps_place_from(const CrowdMember& member, const Presence& own, const Presence& origin) {
    return member.rest != CrowdMember::Rest::none && origin.precedence < Precedence::escaping &&
           fills_goal_of(own, origin) &&
           glm::distance(own.at, own.target) > shared_goal_limit * member.destination.tolerance;
}

} // namespace

bool goes_before(const CrowdWorld& world, const RightOfWay& first, const RightOfWay& second) {
    if (first.origin == second.origin) {
        return first.hops < second.hops;
    }
    const Presence& a = world.presences[first.origin];
    const Presence& b = world.presences[second.origin];
    if (a.precedence != b.precedence || a.priority != b.priority) {
        return std::pair(a.precedence, a.priority) > std::pair(b.precedence, b.priority);
    }
    // Each rule favours the winner more as it advances, so the two never trade roles back and forth.
    double lead = 0;
    if (glm::dot(a.heading, b.heading) > head_on) {
        lead = glm::dot(a.at - b.at, a.heading + b.heading); // Who is nearer to where their paths cross.
    } else if (a.precedence != Precedence::escaping) {
        lead = b.remaining - a.remaining;
    }
    return lead != 0 ? lead > 0 : first.origin < second.origin;
}

bool fills_goal_of(const Presence& settled, const Presence& other) {
    const double spread = settled.status == CrowdStatus::gathered ? glm::distance(settled.at, settled.target) : 0;
    const GroundVec2 place = settled.precedence == Precedence::immovable ? settled.at : settled.target;
    return glm::distance(place, other.target) < settled.radius + other.radius + spread;
}

GivingWay give_way(const CrowdWorld& world, MemberIndex index, GroundVec2 wish, HalfPlanes& planes) {
    const CrowdMember& member = world.members[index];
    const Presence& own = world.presences[index];
    GivingWay result{{index}};
    if (member.retreat && !member.retreat->is_clear && !member.retreat->leads) {
        result.right = {member.retreat->other.index, 1};
    }
    if (member.crossing) {
        return result;
    }
    if (!member.neighbours.empty() && member.neighbours[0].gap < -contact_slop) {
        const GroundVec2 parting = parting_velocity(member);
        planes.push_back({direction_of(parting), glm::length(parting)});
        return {.right = {index}, .is_overlapping = true};
    }

    const RightOfWay own_right = result.right;
    const std::size_t first_plane = planes.size();
    for (const Neighbour& neighbour : member.neighbours) {
        const Presence& other = world.presences[neighbour.index];
        const double closing = -glm::dot(other.drive, neighbour.direction);
        const double radius = (own.radius + other.radius) * (1 + passing_room);
        const double distance = neighbour.gap + own.radius + other.radius;
        if (closing <= 0 || distance - radius > closing * notice_seconds || other.right.hops >= max_hops ||
            other.right.origin == index) {
            continue;
        }
        const Presence& origin = world.presences[other.right.origin];
        const bool insists = origin.is_held_up ||
                             std::pair(origin.precedence, origin.priority) > std::pair(own.precedence, own.priority);
        if (!insists || !goes_before(world, other.right, own_right) || keeps_place_from(member, own, origin) ||
            (!world.settings.turn_taking && origin.precedence < Precedence::escaping)) {
            continue;
        }
        const CollisionCone cone(neighbour.direction * distance, radius, notice_seconds);
        const HalfPlane leg = cone.nearest_leg(wish - other.drive);
        const HalfPlane aside{leg.normal, glm::dot(other.drive, leg.normal)};
        planes.push_back(aside);
        const RightOfWay inherited{other.right.origin, other.right.hops + 1};
        if (glm::dot(wish, aside.normal) < aside.offset &&
            (!result.pusher || goes_before(world, inherited, result.right))) {
            result = {inherited, neighbour.index};
            std::swap(planes[first_plane], planes.back());
        }
    }
    return result;
}

} // namespace pg::detail
