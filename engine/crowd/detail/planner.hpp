#pragma once

#include "engine/crowd/detail/corridor_search.hpp"
#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

// How far from a point the mesh may be, in radii of the body.
inline constexpr float usual_reach = 2;
inline constexpr float reach_after_change = 8; ///< So that an agent in a doorway that shuts can step out of it.

/// How far from its spot an agent may be, in metres, without first walking to it. A character cannot be put exactly.
[[nodiscard]] double greatest_offset(const CrowdWorld& world, const CrowdMember& member);
/// Gives an agent the nearest point of the mesh as its spot, or no spot if none is within `reach`.
void find_spot(const CrowdWorld& world, CrowdMember& member, float reach);
/// Drops an agent's corridor and its place in any queue, and makes it plan again from its spot.
void restart_path(const CrowdWorld& world, CrowdMember& member);
/// Both of those, for an agent that has been put somewhere new.
void put_on_mesh(const CrowdWorld& world, CrowdMember& member, float reach = usual_reach);
/// The point of the mesh that is nearest to an agent's goal. None if it has no goal, or no path leads there.
[[nodiscard]] std::optional<Destination> destination_for(const CrowdWorld& world, const CrowdMember& member);
/// Moves an agent's destination to its goal, or to where it stands if it has none.
void aim_at_goal(const CrowdWorld& world, CrowdMember& member);
/// Straightens the start of the corridor, as Detour's `optimizePathVisibility` does, and asks for more of it in time.
void tend_corridor(const CrowdWorld& world, MemberIndex index, CrowdMember& member);

/// Finds corridors for the agents that want one, each in its turn.
class CorridorPlanner {
public:
    void reserve(const NavMesh& mesh) { search_.reserve(mesh); }
    /// Call it when the mesh has changed under a search.
    void abandon_search() { job_.reset(); }
    /// It stops after expanding `budget` polygons, and goes on from there in the next call.
    void plan(CrowdWorld& world, std::int64_t budget);

private:
    struct Job {
        CrowdId agent;
        PolygonId start;
        NavPoint goal;
    };

    /// Returns whether the search is over.
    bool advance(CrowdWorld& world, const Job& job, std::int64_t& budget);

    CorridorSearch search_;
    std::optional<Job> job_;
    MemberIndex next_ = 0;
};

} // namespace pg::detail
