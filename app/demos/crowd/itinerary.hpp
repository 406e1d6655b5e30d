#pragma once

#include "app/world/level.hpp"
#include "engine/navigation/nav_mesh.hpp"
#include "engine/query/crowd.hpp"

namespace pg::app {

/// Where one agent of the crowd demo walks.
struct Errand {
    CrowdTrip trip{};
    bool is_second_team = false;
    std::optional<Vec3> start{}; ///< If it begins part of the way along.
};

/// What follows when agents arrive.
enum class Repeat : std::uint8_t {
    none,
    walk_back,  ///< When all have settled.
    come_round, ///< Each vanishes, and appears again where it came from: a stream.
    leave,      ///< Each vanishes. When all have, they start again.
};

struct Itinerary {
    std::vector<Errand> errands{};
    Repeat repeat = Repeat::walk_back;
    float speed = 1.5F; ///< Of those whose trips give none.
    Locomotion locomotion = Locomotion::mesh;
    float crowd_step_seconds = step_seconds;
};

/// Two teams that swap places. They stand round the points of the mesh that are nearest to the ends, and are fewer
/// than `count` if there is no room for more.
[[nodiscard]] Itinerary swap_on_mesh(const NavMesh& mesh, const Segment& ends, float radius, std::size_t count);

} // namespace pg::app
