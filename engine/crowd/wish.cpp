#include "engine/crowd/detail/wish.hpp"

#include "engine/crowd/detail/bypass.hpp"

namespace pg::detail {
namespace {

/// An agent slows down when the end of its path is this many seconds away.
constexpr double arrival_seconds = 0.25;

// In the agent's radii.
constexpr double corner_margin = 0.6; ///< How far it keeps from a corner, where there is room.
constexpr double last_stretch = 6;    ///< This near to its goal, it no longer keeps right.

/// Towards a corner, turned away from it by the margin, but by at most half of the funnel.
GroundVec2 direction_past(const CorridorCorner& corner, GroundVec2 from, double margin) {
    const GroundVec2 straight = direction_of(corner.at - from);
    if (corner.kind != CorridorCorner::Kind::turn || !corner.is_on_wall) {
        return straight;
    }
    constexpr double max_sine = 0.7;
    const GroundVec2 opposite = direction_of(corner.opposite - from);
    const double half_funnel_sine = glm::distance(straight, opposite) / 2;
    const double sine = std::min({margin / glm::distance(corner.at, from), half_funnel_sine, max_sine});
    return straight * std::sqrt(1 - sine * sine) +
           left_of(straight) * std::copysign(sine, perp_dot(straight, opposite));
}

/// Agents that meet both veer to their right, and the more so the more they are held up. That breaks ORCA's symmetry,
/// and forms lanes in a passage and a roundabout where many paths cross.
GroundVec2 keeping_right(const CrowdWorld& world, const CrowdMember& member, GroundVec2 direction) {
    // Cosines of the angle between two headings.
    constexpr double oncoming = -0.5;
    constexpr double crossing = 0.4;
    // Tangents of the angle by which it veers.
    constexpr double max_passing_veer = 0.6;
    constexpr double max_jammed_veer = 2.5;
    constexpr double abreast = -0.3; // The cosine of the angle to a neighbour that is not yet behind it.
    // How far to the right an oncoming agent may be, in their two radii, for this one still to cross in front of it.
    const double lane = 0.4 + 3 * member.recent_delay;

    double veer = 0;
    for (const Neighbour& neighbour : member.neighbours) {
        const Presence& other = world.presences[neighbour.index];
        const double alignment = glm::dot(other.heading, direction);
        if (!other.is_under_way() || alignment >= crossing || glm::dot(neighbour.direction, direction) < abreast) {
            continue;
        }
        veer = std::max(veer, member.recent_delay * max_jammed_veer);
        const double radius = member.radius + other.radius;
        const double ahead = glm::dot(other.at - member.at, direction);
        const double to_left = perp_dot(direction, other.at - member.at);
        if (alignment < oncoming && ahead > 0 && to_left > -lane * radius) {
            veer = std::max(veer, std::min((radius - to_left) / ahead, max_passing_veer));
        }
    }
    return veer > 0 ? direction_of(direction - left_of(direction) * veer) : direction;
}

bool wants_to_stand(const CrowdMember& member) {
    if (member.retreat) {
        return member.retreat->is_clear;
    }
    return member.is_queuing() || member.is_parked || member.hold_seconds > 0 ||
           member.rest == CrowdMember::Rest::gathered;
}

} // namespace

GroundVec2 wish_of(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner, Bypass& bypass) {
    const CrowdMember& member = world.members[index];
    const Presence& own = world.presences[index];
    if (wants_to_stand(member)) {
        bypass.group.reset();
        return GroundVec2(0);
    }
    GroundVec2 direction = direction_past(corner, member.spot.at, corner_margin * member.radius);
    if (world.settings.turn_taking && member.rest == CrowdMember::Rest::none && !member.crossing) {
        if (const std::optional<GroundVec2> round = bypass_direction(world, index, corner, bypass)) {
            direction = *round;
        } else if (own.precedence == Precedence::walking &&
                   glm::distance(own.at, own.target) > last_stretch * member.radius) {
            direction = keeping_right(world, member, direction);
        }
    } else {
        bypass.group.reset();
    }
    double speed = member.speed;
    if (corner.kind != CorridorCorner::Kind::turn) {
        const double seconds = corner.kind == CorridorCorner::Kind::link ? arrival_seconds / 2 : arrival_seconds;
        speed = std::min(speed, glm::distance(corner.at, member.spot.at) / std::max(seconds, world.seconds));
    }
    return direction * (member.retreat ? speed : speed * std::max(member.eagerness, 0.0));
}

} // namespace pg::detail
