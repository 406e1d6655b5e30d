#pragma once

#include "engine/character/character.hpp"
#include "engine/crowd/detail/mesh_changes.hpp"
#include "engine/crowd/detail/neighbours.hpp"
#include "engine/crowd/detail/planner.hpp"
#include "engine/crowd/detail/turns.hpp"
#include "engine/spatial/jobs.hpp"

namespace pg::detail {

/// A crowd's agents, and the stages that take them through a step.
class CrowdSimulation {
public:
    CrowdSimulation(const NavMesh& mesh, const CrowdSettings& settings);

    /// Takes the memory that a step can need. A copy must call it, since vectors do not copy their capacity.
    void reserve();
    /// Call it before anything that reads the agents' polygons.
    void follow_mesh();
    [[nodiscard]] bool is_on_current_mesh() const { return record_.matches(*world.mesh); }

    CrowdId add(const CrowdAgent& agent);
    void remove(MemberIndex index);
    void place(MemberIndex index, Vec3 feet, Vec3 velocity);
    /// The first stage of a step: finds each agent's neighbours, and the gates that it is coming to.
    void look_around(Workers workers);
    void plan(std::int64_t budget) { planner_.plan(world, budget); }
    void step(double seconds, Workers workers);

    CrowdWorld world;
    std::vector<std::optional<Character>> characters;
    std::vector<CrowdId> ids;

private:
    void survey_mesh();
    void settle_links_and_retreats();

    MeshRecord record_;
    NeighbourFinder neighbours_;
    CorridorPlanner planner_;
    CorridorSearch refuge_search_;
    TurnKeeper turns_;
    std::vector<MemberIndex> link_holders_;
    std::vector<MemberIndex> free_indices_;
};

} // namespace pg::detail
