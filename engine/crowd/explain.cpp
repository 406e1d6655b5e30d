#include "engine/crowd/detail/explain.hpp"

#include "engine/crowd/detail/neighbours.hpp"
#include "engine/crowd/detail/steering.hpp"

namespace pg::detail {
namespace {

VelocityHalfPlane public_form(const HalfPlane& plane) {
    return {from_ground(plane.normal * plane.offset), from_ground(plane.normal)};
}

void add_path(const NavMesh& mesh, const CrowdMember& member, CrowdExplanation& explanation) {
    const Corridor& corridor = member.active_corridor();
    explanation.corridor = {member.spot.polygon};
    for (std::size_t index = 0; index < corridor.size(); ++index) {
        explanation.corridor.push_back(corridor[index].leads_to(mesh));
    }
    explanation.corners = {member.feet()};
    CorridorCorner corner{.at = member.spot.at};
    do {
        corner = corridor.corner_after(mesh, corner.at, corner.crossed);
        explanation.corners.push_back(from_ground(corner.at, corner.height));
        if (corner.kind == CorridorCorner::Kind::link) {
            corner.at =
                to_ground(explanation.corners.emplace_back(mesh.link(corridor[corner.crossed++].index()).to.at));
        }
    } while (corner.kind != CorridorCorner::Kind::end);
}

} // namespace

CrowdExplanation explain(const CrowdWorld& world, MemberIndex index) {
    const CrowdMember& member = world.members[index];
    CrowdExplanation explanation{.velocity = from_ground(member.velocity)};
    if (!member.is_steered() || (member.traversal && member.traversal->has_started)) {
        return explanation;
    }
    add_path(*world.mesh, member, explanation);
    const VelocityChoice choice(world, index, member.active_corridor().corner_after(*world.mesh, member.spot.at));
    explanation.neighbour_range = static_cast<float>(neighbour_range(world, member));
    for (std::size_t near = 0; near < member.neighbours.size(); ++near) {
        const Neighbour& neighbour = member.neighbours[near];
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        const CollisionCone cone = cone_of(world, index, neighbour);
        explanation.neighbours.push_back(
            {world.id_of(neighbour.index),
             {from_ground(other.velocity), from_ground(cone.left_leg), from_ground(cone.right_leg),
              from_ground(other.velocity + cone.cutoff_center), static_cast<float>(cone.cutoff_radius),
              static_cast<float>(cone.horizon)},
             public_form(choice.plane_for(member, near))});
    }
    for (std::size_t plane = 0; plane < choice.planes.size() - member.neighbours.size(); ++plane) {
        (plane < choice.wall_count ? explanation.walls : explanation.contacts)
            .push_back(public_form(choice.planes[plane]));
    }
    explanation.max_speed = static_cast<float>(choice.max_speed);
    explanation.preferred = from_ground(choice.preferred);
    explanation.chosen = from_ground(choice.chosen);
    return explanation;
}

} // namespace pg::detail
