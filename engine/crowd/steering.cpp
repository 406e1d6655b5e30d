#include "engine/crowd/detail/steering.hpp"

#include "engine/crowd/detail/bypass.hpp"

namespace pg::detail {
namespace {

// In seconds.
constexpr double wall_horizon = 0.08;
constexpr double standing_horizon = 0.3; ///< For a neighbour that does not walk, which an agent may come close to.
constexpr double arrival_seconds = 0.25; ///< It slows down when the end of its path is this near.
constexpr double acceleration_seconds = 0.25;

/// How far a path keeps from a corner where there is room, as a share of the agent's radius.
constexpr double corner_margin = 0.4;
/// ORCA keeps bodies apart by this share of their two radii.
constexpr double comfort = 0.04;
/// The share of the avoidance that falls to the agent with the lower priority.
constexpr double lower_share = 0.9;

/// Towards a corner, turned away from it by the margin, but by at most half of the funnel.
GroundVec2 direction_past(const CorridorCorner& corner, GroundVec2 from, double margin) {
    const GroundVec2 straight = direction_of(corner.at - from);
    if (corner.kind != CorridorCorner::Kind::turn || !corner.is_on_wall) {
        return straight;
    }
    const GroundVec2 opposite = direction_of(corner.opposite - from);
    const double half_funnel = glm::distance(straight, opposite) / 2; // Its sine.
    const double sine = std::min({margin / glm::distance(corner.at, from), half_funnel, 0.7});
    return straight * std::sqrt(1 - sine * sine) +
           left_of(straight) * std::copysign(sine, perp_dot(straight, opposite));
}

/// Agents that meet head on both veer to their right, which breaks ORCA's symmetry and forms lanes.
GroundVec2 keeping_right(const CrowdWorld& world, const CrowdMember& member, GroundVec2 direction) {
    constexpr double oncoming = -0.5;      // The cosine of the angle between the two headings.
    constexpr double passes_on_left = 0.4; // As a share of the two radii: it leaves one that is farther right.
    constexpr double max_veer = 0.6;       // The tangent of the angle.
    double veer = 0;
    for (const Neighbour& neighbour : member.neighbours) {
        const Presence& other = world.presences[neighbour.index];
        const double radius = member.radius + other.radius;
        const double ahead = glm::dot(other.at - member.at, direction);
        const double to_left = perp_dot(direction, other.at - member.at);
        if (other.precedence >= Precedence::walking && glm::dot(other.heading, direction) < oncoming && ahead > 0 &&
            to_left > -passes_on_left * radius) {
            veer = std::max(veer, std::min((radius - to_left) / ahead, max_veer));
        }
    }
    return veer > 0 ? direction_of(direction - left_of(direction) * veer) : direction;
}

GroundVec2 wish_of(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner, Bypass& bypass) {
    const CrowdMember& member = world.members[index];
    const bool stands = member.retreat ? member.retreat->is_clear
                                       : member.is_queuing() || member.is_parked || member.hold_seconds > 0 ||
                                             member.rest == CrowdMember::Rest::gathered;
    if (stands) {
        return GroundVec2(0);
    }
    GroundVec2 direction = direction_past(corner, member.spot.at, corner_margin * member.radius);
    double speed = member.speed;
    if (corner.kind != CorridorCorner::Kind::turn) {
        const double seconds = corner.kind == CorridorCorner::Kind::link ? arrival_seconds / 2 : arrival_seconds;
        speed = std::min(speed, glm::distance(corner.at, member.spot.at) / std::max(seconds, world.seconds));
    }
    if (world.settings.turn_taking && member.rest == CrowdMember::Rest::none && !member.crossing) {
        if (const std::optional<GroundVec2> round = bypass_direction(world, index, corner, bypass)) {
            direction = *round;
        } else if (world.presences[index].precedence == Precedence::walking) {
            direction = keeping_right(world, member, direction);
        }
    }
    return direction * speed;
}

void add_walls(const CrowdWorld& world, const CrowdMember& member, HalfPlanes& planes) {
    const double horizon = std::max(wall_horizon, 1.5 * world.seconds);
    const double skin = world.mesh->tolerance() / 4;
    const Surroundings around(*world.mesh, member.spot, member.speed * horizon + skin);
    for (const NearWall& wall : around.walls) {
        const GroundVec2 away = member.spot.at - wall.closest;
        const GroundVec2 inwards = left_of(to_ground(wall.edge->to) - to_ground(wall.edge->from));
        const double distance = glm::length(away);
        const bool is_clear = distance > skin / 1024 && glm::dot(away, inwards) >= 0;
        planes.push_back(
            {is_clear ? away / distance : direction_of(inwards), std::min(skin - distance, 0.0) / horizon});
    }
}

double share_of(const Presence& own, const Presence& other) {
    if (other.precedence == Precedence::immovable || other.precedence <= Precedence::waiting) {
        return 1;
    }
    if (own.priority == other.priority) {
        return 0.5;
    }
    return own.priority < other.priority ? lower_share : 1 - lower_share;
}

} // namespace

double horizon_for(const CrowdWorld& world, const Presence& other) {
    const bool stands = other.precedence <= Precedence::waiting || other.is_standing() || other.holds_link();
    return std::max<double>(stands ? standing_horizon : world.settings.time_horizon, 2 * world.seconds);
}

CollisionCone cone_of(const CrowdWorld& world, const Presence& own, const Neighbour& neighbour) {
    const Presence& other = world.presences[neighbour.index];
    const double radius = own.radius + other.radius;
    return {neighbour.direction * (radius + std::max(neighbour.gap, 0.0)), radius * (1 + comfort),
            horizon_for(world, other)};
}

VelocityChoice::VelocityChoice(const CrowdWorld& world, MemberIndex index) : bypass(world.members[index].bypass) {
    const CrowdMember& member = world.members[index];
    const Presence& own = world.presences[index];
    corner = member.active_corridor().corner_after(*world.mesh, member.spot.at);
    heading = direction_of(corner.at - member.spot.at);
    wish = wish_of(world, index, corner, bypass);

    add_walls(world, member, planes);
    wall_count = planes.size();
    giving_way = give_way(world, index, wish, planes);
    preferred = nearest_allowed(planes, wish, member.speed);
    planes.truncate(wall_count);

    max_speed = member.speed;
    if (member.neighbours.is_full() && member.neighbours.back().gap > 0) { // One that it does not see may be as near.
        max_speed = std::min(max_speed, free_distance(member.neighbours.back()) / world.seconds);
    }
    for (const Neighbour& neighbour : member.neighbours) {
        if (const double closing = free_distance(neighbour) / world.seconds; closing < max_speed) {
            planes.push_back({-neighbour.direction, -closing});
        }
    }
    for (const Neighbour& neighbour : member.neighbours) {
        const Presence& other = world.presences[neighbour.index];
        planes.push_back(
            orca_half_plane(cone_of(world, own, neighbour), own.velocity, other.velocity, share_of(own, other))
                .allowing_rest());
    }
    chosen = nearest_allowed(planes, preferred, max_speed);
    const double max_change = member.speed * world.seconds / acceleration_seconds;
    velocity = nearest_allowed(planes, member.velocity + at_most(chosen - member.velocity, max_change), max_speed);
}

} // namespace pg::detail
