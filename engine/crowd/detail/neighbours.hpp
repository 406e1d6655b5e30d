#pragma once

#include "engine/crowd/detail/member.hpp"
#include "engine/spatial/box_tree.hpp"

namespace pg::detail {

/// How far from an agent's body it looks for others.
[[nodiscard]] double neighbour_range(const CrowdWorld& world, const CrowdMember& member);

/// The broad phase of a crowd: a BVH of its agents, which is refitted as they move.
class NeighbourFinder {
public:
    void reserve(std::size_t count);
    /// Writes the world's snapshots, and refits the tree to them.
    void update(CrowdWorld& world);
    /// Lists the nearest agents whose bodies share a height with this one's. It searches the tree every few steps, or
    /// when another could have come close; in between it measures the same agents again, as a Verlet list does.
    void find(CrowdWorld& world, MemberIndex index) const;
    /// Whether a body of that radius could stand there without touching anyone.
    [[nodiscard]] bool is_vacant(const CrowdWorld& world, Vec3 feet, double radius) const;

private:
    void search(CrowdWorld& world, MemberIndex index) const;

    BoxTree tree_;
    std::vector<Aabb> boxes_;
    double longest_move_ = infinity; ///< Of any body since the update before. One that is new counts as infinite.
};

} // namespace pg::detail
