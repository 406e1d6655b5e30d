#pragma once

#include "engine/crowd/detail/right_of_way.hpp"

namespace pg::detail {

/// How an agent chooses its velocity for one step. Working it out changes nothing.
struct VelocityChoice {
    VelocityChoice(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner);

    /// The half-plane for one of the agent's neighbours, by its place in their list.
    [[nodiscard]] const HalfPlane& plane_for(const CrowdMember& member, std::size_t neighbour) const {
        return planes[planes.size() - member.neighbours.size() + neighbour];
    }

    GroundVec2 heading{0}; ///< Towards the corner.
    Bypass bypass;
    GroundVec2 wish{0}; ///< What it would do if no one else walked.
    GivingWay giving_way;
    GroundVec2 preferred{0}; ///< The wish, after giving way.
    /// The walls first, then one for each neighbour that it could touch in this step, then ORCA's for each neighbour.
    HalfPlanes planes;
    std::size_t wall_count = 0;
    double max_speed = 0;
    GroundVec2 chosen{0};
    GroundVec2 velocity{0}; ///< On its way from the last velocity to the chosen one.
};

/// The velocity obstacle by which an agent avoids a neighbour.
[[nodiscard]] CollisionCone cone_of(const CrowdWorld& world, MemberIndex index, const Neighbour& neighbour);

/// How far an agent may move towards a neighbour in one step. Each keeps to its half of the gap, as in Zhou, Wang,
/// Bandyopadhyay and Schwager's buffered Voronoi cells (2017), so the two cannot overlap whatever else they do.
[[nodiscard]] inline double free_distance(const Neighbour& neighbour) { return std::max(neighbour.gap / 2, 0.0); }

} // namespace pg::detail
