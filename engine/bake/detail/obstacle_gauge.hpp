#pragma once

#include "engine/bake/detail/ground_probe.hpp"
#include "engine/navigation/path_result.hpp"

namespace pg::detail {

/// Measures, in the scene itself, what keeps an agent from a path that a less limited agent can walk. So the numbers do
/// not depend on the mesh. Each call gives an obstacle only if its measure breaks the agent's limit.
class ObstacleGauge {
public:
    /// All must outlive it. `mesh` is the agent's own.
    ObstacleGauge(const Scene& scene, const Filter& filter, const Agent& agent, const NavMesh& mesh)
        : scene_(scene), filter_(filter), agent_(agent), mesh_(mesh) {}

    /// The narrowest place where the path leaves the island that it starts on.
    [[nodiscard]] std::optional<PathObstacle> width(std::span<const Vec3> path) const;
    /// The headroom, the slope or the step at which the `relaxed` agent only just walks the path, by bisection.
    [[nodiscard]] std::optional<PathObstacle> limit(PathObstacle::Reason reason, const Agent& relaxed,
                                                    std::span<const Vec3> path) const;
    /// What lies straight between two points of the mesh: a wall, or a gap in the ground.
    [[nodiscard]] PathObstacle gap(Vec3 near, Vec3 far) const;

private:
    /// Where another agent is stopped, going along the path or back.
    [[nodiscard]] std::optional<PathObstacle> stop_of(const Agent& agent, std::span<const Vec3> path) const;
    [[nodiscard]] std::optional<PathObstacle> width_at(Vec3 feet) const;

    const Scene& scene_;
    const Filter& filter_;
    const Agent& agent_;
    const NavMesh& mesh_;
};

} // namespace pg::detail
