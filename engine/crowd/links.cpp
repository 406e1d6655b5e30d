#include "engine/crowd/detail/links.hpp"

#include "engine/crowd/detail/planner.hpp"
#include "engine/navigation/detail/projectile.hpp"

namespace pg::detail {
namespace {

// In the agent's radii, from the link's start.
constexpr double waits_within = 5;
constexpr double holds_within = 0.1;

/// In seconds. If the way is not empty by then, an agent lets others go first for as long again: one of them may have
/// no other way to leave.
constexpr double longest_hold = 2;

/// In seconds. A character that is on the ground, and not at the landing this long after it was due, has missed.
constexpr double longest_overrun = 1;

double distance_between_ways(GroundVec2 a, GroundVec2 b, GroundVec2 c, GroundVec2 d) {
    if (perp_dot(b - a, c - a) * perp_dot(b - a, d - a) < 0 && perp_dot(d - c, a - c) * perp_dot(d - c, b - c) < 0) {
        return 0;
    }
    return std::min({distance_to_segment(a, b, c), distance_to_segment(a, b, d), distance_to_segment(c, d, a),
                     distance_to_segment(c, d, b)});
}

bool crosses_way_of(const CrowdWorld& world, const CrowdMember& member, Vec3 landing, const CrowdMember& holder) {
    const AgentSnapshot other = holder.snapshot();
    const float height = world.settings.body.height;
    return std::min(member.height, landing.y) < other.high + height &&
           std::max(member.height, landing.y) > other.low - height &&
           distance_between_ways(member.at, to_ground(landing), other.at, other.far_end) <
               (member.radius + other.radius) * (1 + holds_within);
}

/// The link's own, or else the flight of a projectile at the agent's speed.
Leap leap_for(const CrowdWorld& world, const CrowdMember& member, const NavMesh::PlacedLink& link) {
    const Vec3 course = link.to.at - link.from.at;
    Leap leap = projectile_along(course, static_cast<float>(member.speed), world.settings.body.gravity);
    leap.seconds = std::max(glm::length(horizontal(course)), std::abs(course.y) / 2) / leap.speed; // Even straight up.
    return link.leap.value_or(leap);
}

void land(const CrowdWorld& world, CrowdMember& member, const LinkTraversal& traversal, bool has_missed) {
    member.link_hold_time = -infinity;
    if (has_missed || traversal.is_stale) {
        put_on_mesh(world, member);
        return;
    }
    member.spot = spot_inside(*world.mesh, traversal.link.to);
    member.remaining -= glm::distance(traversal.link.from.at, traversal.link.to.at) + traversal.link.penalty();
    member.wall = {};
    member.level_polygon = no_polygon;
    member.corridor.skip(1);
    member.traversal.reset();
    aim_at_goal(world, member);
}

} // namespace

void update_link_hold(CrowdWorld& world, MemberIndex index, std::vector<MemberIndex>& holders) {
    CrowdMember& member = world.members[index];
    member.waits_for_link = false;
    if (member.traversal && member.traversal->has_started) {
        return;
    }
    const bool is_next = member.corner.kind == CorridorCorner::Kind::link && !member.retreat && member.speed > 0 &&
                         (!member.ticket || member.ticket->is_admitted);
    const CorridorCorner corner =
        is_next ? member.corridor.corner_after(*world.mesh, member.spot.at) : CorridorCorner();
    const double distance = glm::distance(member.at, corner.at) / member.radius;
    if (corner.kind != CorridorCorner::Kind::link || distance > waits_within) {
        member.traversal.reset();
        return;
    }
    const NavMesh::PlacedLink& link = world.mesh->link(member.corridor[corner.crossed].index());
    if (member.traversal) {
        member.traversal->link = link; // A change of the mesh may have renumbered its polygons.
        if (member.neighbours.empty() || member.neighbours[0].gap >= -contact_slop) {
            member.traversal->has_started = true;
            member.corridor.skip(corner.crossed);
        } else if (world.time > member.link_hold_time + longest_hold) {
            member.traversal.reset();
        }
        return;
    }
    const auto is_in_the_way = [&](MemberIndex holder) {
        return crosses_way_of(world, member, link.to.at, world.members[holder]);
    };
    member.waits_for_link = world.time < member.link_hold_time + 2 * longest_hold ||
                            (world.settings.avoidance && std::ranges::any_of(holders, is_in_the_way));
    if (!member.waits_for_link && distance < holds_within) {
        member.traversal = {link, leap_for(world, member, link)};
        member.link_hold_time = world.time;
        holders.push_back(index);
    }
}

void fly(const CrowdWorld& world, CrowdMember& member, LinkTraversal& traversal, Character* character) {
    const Leap& leap = traversal.leap;
    const Vec3 from = traversal.link.from.at;
    const Vec3 to = traversal.link.to.at;
    const GroundVec2 course = direction_of(to_ground(to - from));
    const double to_take_off = leap.run_up - glm::dot(member.at - to_ground(from), course);
    const bool takes_off = traversal.seconds_in_air == 0 && (leap.run_up == 0 || to_take_off < contact_slop);
    if (takes_off || traversal.seconds_in_air > 0) {
        traversal.seconds_in_air += world.seconds;
    }
    traversal.seconds += world.seconds;
    const GroundVec2 wanted = traversal.seconds_in_air > 0 ? to_ground(to) - member.at : course * to_take_off;
    const GroundVec2 velocity = at_most(wanted / world.seconds, leap.speed);

    if (character != nullptr) {
        character->update(*world.settings.scene, {from_ground(velocity), takes_off ? leap.jump : 0},
                          static_cast<float>(world.seconds), world.settings.filter);
        member.at = to_ground(character->feet());
        member.height = character->feet().y;
    } else {
        // The parabola that leaves at the leap's upward speed, and is at the landing's height when the leap ends.
        const double share = leap.seconds > 0 ? std::min(traversal.seconds_in_air / leap.seconds, 1.0) : 1;
        const double rise = leap.jump * leap.seconds;
        member.at += velocity * world.seconds;
        member.height = static_cast<float>(from.y + rise * share + (to.y - from.y - rise) * share * share);
    }

    const bool is_down = traversal.seconds_in_air >= leap.seconds &&
                         (character == nullptr || character->ground_state() == GroundState::on_ground);
    const bool is_there = glm::distance(member.at, to_ground(to)) < contact_slop &&
                          std::abs(member.height - to.y) < world.settings.body.height / 2;
    const double due = leap.seconds + glm::distance(to_ground(from), to_ground(to)) / leap.speed;
    if ((is_down && is_there) || traversal.seconds > due + longest_overrun) {
        land(world, member, traversal, !is_there);
    }
}

} // namespace pg::detail
