#pragma once

#include "engine/navigation/nav_mesh.hpp"

namespace pg::app {

struct OutlineEdge {
    Vec3 from{0};
    Vec3 to{0};
    PolygonId polygon = 0;
    bool is_wall = false;
};

/// Each edge of the mesh once. With a `cell` above 0 the walls are simplified by vertex clustering (Rossignac and
/// Borrel, 1993) on a grid of that size, and inner edges that are only a few cells long are left out.
[[nodiscard]] std::vector<OutlineEdge> outline_of(const NavMesh& mesh, float cell);

} // namespace pg::app
