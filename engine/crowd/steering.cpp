#include "engine/crowd/detail/steering.hpp"

#include "engine/crowd/detail/wish.hpp"

namespace pg::detail {
namespace {

// In seconds.
constexpr double wall_horizon = 0.08;
constexpr double close_horizon = 0.3;         ///< For a neighbour that the agent may come close to.
constexpr double acceleration_seconds = 0.25; ///< From rest to full speed. An agent can stop at once.

// The gap that ORCA keeps between two bodies, as a share of their two radii.
constexpr double usual_gap = 0.015;
constexpr double headway = 0.1; ///< From one who goes first and is held up. It leaves a throng the room to shift.

/// The share of the avoidance that falls to the agent with the lower priority.
constexpr double lower_share = 0.9;

void add_walls(const CrowdWorld& world, const CrowdMember& member, HalfPlanes& planes) {
    const double horizon = std::max(wall_horizon, 1.5 * world.seconds);
    const double skin = world.mesh->tolerance() / 4;
    const double range = member.speed * horizon + skin;
    if (member.wall.clearance_at(member.spot.at) > range) {
        return;
    }
    const Surroundings around(*world.mesh, member.spot, range);
    for (const NearWall& wall : around.walls) {
        const GroundVec2 away = member.spot.at - wall.closest;
        const GroundVec2 inwards = left_of(direction_along(*wall.edge));
        const double distance = glm::length(away);
        const bool has_direction = distance > skin / 1024 && glm::dot(away, inwards) >= 0;
        planes.push_back({has_direction ? away / distance : inwards, std::min(skin - distance, 0.0) / horizon});
    }
}

double share_of(const AgentSnapshot& own, const AgentSnapshot& other) {
    if (!other.is_under_way()) {
        return 1;
    }
    if (own.priority == other.priority) {
        return 0.5;
    }
    return own.priority < other.priority ? lower_share : 1 - lower_share;
}

} // namespace

CollisionCone cone_of(const CrowdWorld& world, MemberIndex index, const Neighbour& neighbour) {
    const AgentSnapshot& own = world.snapshots[index];
    const AgentSnapshot& other = world.snapshots[neighbour.index];
    const bool is_crowded = world.settings.turn_taking && (own.is_held_up || other.is_held_up);
    const bool leads = is_crowded && goes_before(world, index, neighbour.index);
    const bool follows = is_crowded && !leads && other.is_held_up && other.precedence != Precedence::immovable &&
                         own.precedence != Precedence::settled && own.status != CrowdStatus::giving_way;
    const bool comes_close = other.precedence <= Precedence::waiting || other.is_standing() || other.holds_link() ||
                             (leads && own.is_held_up);
    const double radius = own.radius + other.radius;
    return {neighbour.direction * (radius + std::max(neighbour.gap, 0.0)),
            radius * (1 + (follows ? headway : usual_gap)),
            std::max(comes_close ? close_horizon : world.settings.time_horizon, 2 * world.seconds)};
}

VelocityChoice::VelocityChoice(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner)
    : bypass(world.members[index].bypass) {
    const CrowdMember& member = world.members[index];
    const AgentSnapshot& own = world.snapshots[index];
    heading = direction_of(corner.at - member.spot.at);
    wish = wish_of(world, index, corner, bypass);

    add_walls(world, member, planes);
    wall_count = planes.size();
    giving_way = give_way(world, index, wish, planes);
    preferred = nearest_allowed(planes, wish, member.speed);
    planes.truncate(wall_count);

    max_speed = member.speed;
    if (member.unseen_gap > 0) { // Otherwise it is in a pile, and must be free to leave it.
        max_speed = std::min(max_speed, member.unseen_gap / 2 / world.seconds);
    }
    for (const Neighbour& neighbour : member.neighbours) {
        if (free_distance(neighbour) < max_speed * world.seconds) {
            planes.push_back({-neighbour.direction, -free_distance(neighbour) / world.seconds});
        }
    }
    for (const Neighbour& neighbour : member.neighbours) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        planes.push_back(
            orca_half_plane(cone_of(world, index, neighbour), own.velocity, other.velocity, share_of(own, other)));
    }
    chosen = nearest_allowed(planes, preferred, max_speed);
    const double max_change = member.speed * world.seconds / acceleration_seconds;
    velocity = nearest_allowed(planes, member.velocity + at_most(chosen - member.velocity, max_change), max_speed);
}

} // namespace pg::detail
