#include "engine/crowd/detail/movement.hpp"

#include "engine/crowd/detail/links.hpp"
#include "engine/crowd/detail/planner.hpp"
#include "engine/crowd/detail/progress.hpp"

namespace pg::detail {
namespace {

/// In radians a second, at full speed.
constexpr double turn_rate = 9;

/// Moves the agent's spot over the mesh, and its corridors with it.
void move_spot(const NavMesh& mesh, CrowdMember& member, GroundVec2 to) {
    walk_to(mesh, member.spot, to, [&](NavMesh::EdgeId portal) {
        member.corridor.cross(mesh, portal);
        if (member.retreat) {
            member.retreat_corridor.cross(mesh, portal);
        }
    });
}

void update_character(const CrowdWorld& world, CrowdMember& member, Character& character, GroundVec2 velocity) {
    character.update(*world.settings.scene, {from_ground(velocity)}, static_cast<float>(world.seconds),
                     world.settings.filter);
    member.at = to_ground(character.feet());
    member.height = character.feet().y;
}

/// Sends the character after the agent's spot, and then brings the spot to where the character really is.
void drive_character(const CrowdWorld& world, CrowdMember& member, Character& character) {
    const GroundVec2 start = member.at;
    const Character before = character;
    update_character(world, member, character, at_most((member.spot.at - start) / world.seconds, member.speed));
    // Sliding along a wall may have taken it into a neighbour's half of the gap.
    if (std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
            const double slop = std::max(std::min(neighbour.gap, 0.0) + contact_slop, world.mesh->tolerance()) / 2;
            return glm::dot(member.at - start, neighbour.direction) > free_distance(neighbour) + slop;
        })) {
        character = before;
        update_character(world, member, character, GroundVec2(0));
    }
    move_spot(*world.mesh, member, member.at);
    if (glm::distance(member.at, member.spot.at) > 2 * world.settings.body.radius ||
        std::abs(member.height - ground_at(*world.mesh, member.spot).y) > world.settings.body.height) {
        put_on_mesh(world, member);
    }
}

void follow_ground(const NavMesh& mesh, CrowdMember& member) {
    if (member.spot.polygon == member.level_polygon) {
        return;
    }
    member.height = ground_at(mesh, member.spot).y;
    const bool is_level = std::ranges::all_of(mesh.surface(member.spot.polygon), [&](const Triangle& triangle) {
        return Vec3(triangle.a.y, triangle.b.y, triangle.c.y) == Vec3(member.height);
    });
    member.level_polygon = is_level ? member.spot.polygon : no_polygon;
}

void watch_walls(const NavMesh& mesh, CrowdMember& member) {
    if (glm::distance(member.spot.at, member.wall.seen_from) < member.radius) {
        return;
    }
    member.wall = {member.spot.at, lane_width * member.radius};
    const Surroundings around(mesh, member.spot, member.wall.distance);
    for (const NearWall& wall : around.walls) {
        if (const double distance = glm::distance(wall.closest, member.spot.at); distance < member.wall.distance) {
            member.wall = {member.spot.at, distance, wall.seen_from(member.spot.at)};
        }
    }
}

/// Straight to the agent's spot, as far as its neighbours allow.
void return_to_mesh(const CrowdWorld& world, MemberIndex index, CrowdMember& member, Character* character) {
    const GroundVec2 direction = direction_of(member.spot.at - member.at);
    const double distance = glm::distance(member.spot.at, member.at);
    double stride = std::min(member.speed * world.seconds, distance);
    for (const Neighbour& neighbour : member.neighbours) {
        if (const double closing = glm::dot(direction, neighbour.direction); closing > 0) {
            stride = std::min(stride, free_distance(neighbour) / closing);
        }
    }
    if (character != nullptr) {
        update_character(world, member, *character, direction * (stride / world.seconds));
    } else if (distance > 0) {
        member.at += direction * stride;
        member.height =
            std::lerp(member.height, ground_at(*world.mesh, member.spot).y, static_cast<float>(stride / distance));
    }
    const double left = glm::distance(member.spot.at, member.at);
    member.is_outside = left > greatest_offset(world, member);
    member.drive = direction * member.speed;
    member.right_of_way = {index};
    member.stalled_seconds = left < distance - world.mesh->tolerance() ? 0 : member.stalled_seconds + world.seconds;
    member.hindrance = stride > world.mesh->tolerance() ? Hindrance::scene : Hindrance::agents;
    if (member.stalled_seconds == 0) {
        member.hindrance = Hindrance::none;
    }
}

void walk(CrowdWorld& world, MemberIndex index, Character* character) {
    CrowdMember& member = world.members[index];
    Corridor& corridor = member.is_retreating() ? member.retreat_corridor : member.corridor;
    watch_walls(*world.mesh, member);
    // Beside a wall, the least move can put a corner of it in the way.
    const double slack = std::clamp(member.wall.clearance_at(member.spot.at) / 2, 0.0, member.radius);
    member.corner = corridor.next_corner(*world.mesh, member.spot.at, slack);
    const VelocityChoice choice(world, index, member.corner);
    tend_corridor(world, index, member);

    const GroundVec2 start = member.at;
    const GroundVec2 stride = choice.velocity * world.seconds;
    move_spot(*world.mesh, member, member.spot.at + stride);
    if (character != nullptr) {
        drive_character(world, member, *character);
    } else if (member.at != member.spot.at) {
        member.at = member.spot.at;
        follow_ground(*world.mesh, member);
    }
    if (member.is_steered()) {
        review_step(world, index, choice, member.at - start, member);
    }
}

/// Turns towards where it walks. One that is only jostled goes on facing its path.
void turn_to_face(const CrowdWorld& world, CrowdMember& member) {
    const bool has_purpose = member.rest == CrowdMember::Rest::none;
    const GroundVec2 wanted = member.velocity + member.heading * (has_purpose ? member.speed / 3 : 0);
    if (wanted == GroundVec2(0) || member.speed == 0) {
        return;
    }
    const GroundVec2 direction = direction_of(wanted);
    const double side = perp_dot(member.facing, direction);
    const double angle = glm::dot(member.facing, direction) > 0 ? side : std::copysign(1.0, side);
    const double share = std::min(turn_rate * world.seconds * glm::length(wanted) / member.speed, 1.0);
    member.facing = direction_of(member.facing + left_of(member.facing) * (angle * share));
}

} // namespace

void move_member(CrowdWorld& world, MemberIndex index, Character* character) {
    CrowdMember& member = world.members[index];
    if (member.locomotion != Locomotion::external) {
        const GroundVec2 start = member.at;
        const float start_height = member.height;
        if (member.traversal && member.traversal->has_started) {
            member.stalled_seconds = member.delay = 0;
            member.drive = GroundVec2(0);
            member.hindrance = Hindrance::none;
            fly(world, member, *member.traversal, character);
        } else if (member.is_outside) {
            return_to_mesh(world, index, member, character);
        } else if (member.is_steered()) {
            walk(world, index, character);
        } else if (character != nullptr) {
            update_character(world, member, *character, GroundVec2(0));
            if (character->ground_state() == GroundState::on_ground) {
                put_on_mesh(world, member);
            }
        }
        member.velocity = (member.at - start) / world.seconds;
        member.climb = static_cast<float>((member.height - start_height) / world.seconds);
    }
    turn_to_face(world, member);
}

} // namespace pg::detail
