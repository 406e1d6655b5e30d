#pragma once

#include "app/demos/crowd/outing.hpp"
#include "app/timeline/timeline.hpp"

namespace pg::app {

/// How one agent chooses its velocity at this moment.
struct AvoidanceStudy {
    /// The member must be in the crowd. The outing's mesh must outlive the study.
    AvoidanceStudy(const Outing& outing, std::size_t member);

    /// Which side of its preferred velocity it chooses: "left", "right", or "neither".
    [[nodiscard]] std::string_view swerve() const;
    /// Whether its preferred velocity is outside every velocity obstacle.
    [[nodiscard]] bool is_preferred_safe() const;

    std::size_t index;
    Pedestrian agent;
    CrowdExplanation explanation;
    std::vector<CrowdState> neighbours; ///< In the explanation's order.
    CrowdSettings settings;
    const NavMesh* mesh;
};

/// The timeline's position at which the neighbours are found.
inline constexpr std::size_t neighbours_position = 3;

/// The last step says `summary`, and unless `keeps_diagram` draws only the agent's path. Without a study it is the only
/// step.
void show_avoidance(Timeline& timeline, const std::shared_ptr<const AvoidanceStudy>& study, const std::string& summary,
                    bool keeps_diagram);

} // namespace pg::app
