#pragma once

#include "engine/bake/detail/ground_probe.hpp"
#include "engine/navigation/nav_search.hpp"

namespace pg::detail {

/// A mesh reaches to the very edge of the ground, and a shortest path touches that edge. This moves the path away from
/// drops and ledges by the agent's radius, and from walls by a little, wherever the mesh has room. In a narrow place it
/// takes the middle. The path stays on the mesh, and keeps its ends and its links.
void keep_margins(const NavMesh& mesh, const GroundProbe& probe, NavSearch& search, NavPath& path);

} // namespace pg::detail
