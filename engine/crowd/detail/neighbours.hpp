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
    /// Writes the world's presences, and refits the tree to them.
    void update(CrowdWorld& world);
    /// The nearest agents whose bodies share a height with this one's.
    void find(const CrowdWorld& world, MemberIndex index, NeighbourList& neighbours) const;
    /// Whether a body of that radius could stand there without touching anyone.
    [[nodiscard]] bool is_vacant(const CrowdWorld& world, Vec3 feet, double radius) const;

private:
    BoxTree tree_;
    std::vector<Aabb> boxes_;
};

} // namespace pg::detail
