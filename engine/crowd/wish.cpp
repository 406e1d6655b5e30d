#include "engine/crowd/detail/wish.hpp"

#include "engine/crowd/detail/bypass.hpp"

namespace pg::detail {
namespace {

/// An agent slows down when the end of its path is this many seconds away.
constexpr double arrival_seconds = 0.25;

// In the agent's radii.
constexpr double corner_margin = 0.6;     ///< How far it keeps from a corner, where there is room.
constexpr double margin_per_walker = 0.3; ///< And this much more for each neighbour that walks.
constexpr double open_stretch = 15;       ///< This far from its next corner, it is in the open.
constexpr double last_stretch = 6;        ///< This near to its goal, it no longer keeps right.

/// With this many neighbours that walk, an agent leaves a lane beside a wall on its left.
constexpr double heavy_traffic = 3;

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

/// How much an agent veers to its right, as the tangent of the angle. Two agents that meet both veer, and more when
/// they are held up. That breaks ORCA's symmetry, and forms lanes in a passage and a roundabout where many paths
/// cross.
double veer_for_others(const CrowdWorld& world, const CrowdMember& member, GroundVec2 direction) {
    // These three are cosines of angles from its direction.
    constexpr double oncoming = -0.5; // Another whose heading is below this comes towards it.
    constexpr double abreast = -0.3;  // Another whose bearing is below this is behind it.
    // Near a corner, those on much the same course only merge. In the open, they are heading into a knot.
    const double merging = glm::distance(member.at, member.corner.at) > open_stretch * member.radius ? 0.97 : 0.2;
    constexpr double max_passing_veer = 0.6;
    constexpr double max_jammed_veer = 1.3;
    constexpr double lane = 0.4; // One who comes on farther to the right, in their two radii, is passed on the left.

    double veer = 0;
    for (const Neighbour& neighbour : member.neighbours) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        const double alignment = glm::dot(other.heading, direction);
        if (!other.is_under_way() || other.priority < member.priority || alignment >= merging ||
            glm::dot(neighbour.direction, direction) < abreast) {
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
    return veer;
}

/// The same for a wall on its left, beside which those who come the other way will walk.
double veer_for_wall(const CrowdMember& member, GroundVec2 direction) {
    constexpr double max_veer = 2;
    const bool is_on_left = perp_dot(direction, member.wall.direction) > 0;
    return is_on_left ? max_veer * (1 - member.wall.distance / (lane_width * member.radius)) : 0;
}

/// Keeps right, and a little away from others who walk, so that they do not all meet on the shortest line.
GroundVec2 in_traffic(const CrowdWorld& world, const CrowdMember& member, GroundVec2 direction, bool is_heavy) {
    constexpr double separation_weight = 0.3;
    GroundVec2 apart(0);
    for (const Neighbour& neighbour : member.neighbours) {
        if (const AgentSnapshot& other = world.snapshots[neighbour.index];
            other.is_under_way() && other.priority >= member.priority) {
            apart -= neighbour.direction * std::max(1 - neighbour.gap / (lane_width * member.radius), 0.0);
        }
    }
    const double veer = veer_for_others(world, member, direction) + (is_heavy ? veer_for_wall(member, direction) : 0);
    return at_most(direction_of(direction - left_of(direction) * veer) + apart * separation_weight, 1);
}

bool wants_to_stand(const CrowdMember& member) {
    if (member.retreat) {
        return member.retreat->is_clear;
    }
    return member.traversal || member.is_queuing() || member.is_parked || member.hold_seconds > 0 ||
           member.rest == CrowdMember::Rest::gathered;
}

} // namespace

GroundVec2 wish_of(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner, Bypass& bypass) {
    const CrowdMember& member = world.members[index];
    const AgentSnapshot& own = world.snapshots[index];
    if (wants_to_stand(member)) {
        bypass.group.reset();
        return GroundVec2(0);
    }
    const bool is_in_traffic = world.settings.turn_taking && own.precedence == Precedence::walking &&
                               glm::distance(own.at, own.target) > last_stretch * member.radius;
    const auto is_walking = [&](const Neighbour& other) { return world.snapshots[other.index].is_under_way(); };
    const auto walkers = static_cast<double>(is_in_traffic ? std::ranges::count_if(member.neighbours, is_walking) : 0);
    GroundVec2 direction =
        direction_past(corner, member.spot.at, (corner_margin + margin_per_walker * walkers) * member.radius);
    if (!world.settings.turn_taking || member.rest != CrowdMember::Rest::none || member.retreat) {
        bypass.group.reset();
    } else if (const std::optional<GroundVec2> round = bypass_direction(world, index, corner, bypass)) {
        direction = *round;
    } else if (walkers > 0) {
        direction = in_traffic(world, member, direction, walkers >= heavy_traffic);
    }
    double speed = member.speed;
    if (corner.kind != CorridorCorner::Kind::turn) {
        const double seconds = corner.kind == CorridorCorner::Kind::link ? arrival_seconds / 2 : arrival_seconds;
        speed = std::min(speed, glm::distance(corner.at, member.spot.at) / std::max(seconds, world.seconds));
    }
    return direction * (member.retreat ? speed : speed * std::max(member.eagerness, 0.0));
}

} // namespace pg::detail
