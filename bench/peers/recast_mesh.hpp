#pragma once

#include "engine/core/agent.hpp"
#include "engine/geometry/mesh.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <string>
#include <unordered_map>

namespace pg::bench {

/// How Recast divides the walkable cells into regions.
enum class Partition : std::uint8_t { watershed, monotone, layers };

struct RecastSettings {
    float cell = 0; ///< In metres, both across and up.
    int tile_cells = 128;
    Partition partition = Partition::monotone;

    [[nodiscard]] std::string name() const;
};

/// Recast's plain tiled bake, with the detail mesh, as tiles that Detour has joined. Each tile is given only the
/// triangles whose bounds touch it. Throws if Recast or Detour reports an error.
class RecastMesh {
public:
    RecastMesh(const Mesh& level, const Agent& agent, const RecastSettings& settings);

    [[nodiscard]] const dtNavMesh& tiles() const { return tiles_; }

private:
    dtNavMesh tiles_;
};

/// The connected components of a mesh, which must outlive this.
class RecastIslands {
public:
    explicit RecastIslands(const RecastMesh& mesh);

    /// The island of the mesh's nearest point, if that is within `reach` along each axis.
    [[nodiscard]] std::optional<std::size_t> near(Vec3 point, Vec3 reach) const;
    /// Of any island, as seen from above.
    [[nodiscard]] double largest_area() const { return areas_.empty() ? 0 : std::ranges::max(areas_); }

private:
    void flood(dtPolyRef start);

    const dtNavMesh& tiles_;
    dtNavMeshQuery query_;
    std::unordered_map<dtPolyRef, std::size_t> island_of_;
    std::vector<double> areas_;
};

} // namespace pg::bench
