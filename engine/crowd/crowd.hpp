#pragma once

#include "engine/crowd/explanation.hpp"
#include "engine/crowd/settings.hpp"
#include "engine/spatial/jobs.hpp"

#include <memory>
#include <span>

namespace pg {

class Character;
class NavMesh;

namespace detail {
class CrowdSimulation;
} // namespace detail

/// Solid agents that walk to their goals on a navigation mesh. They avoid each other by ORCA, take turns where the mesh
/// is one body wide, and give way. The same calls give the same run, and a copy goes on as the original does.
///
/// Only one thread may use it at a time. Every call that takes an id requires that of an agent in the crowd.
class Crowd {
public:
    /// The mesh must outlive the crowd. It may be shut, opened or baked again between steps: the next step notices.
    explicit Crowd(const NavMesh& mesh, const CrowdSettings& settings = {});
    Crowd(const Crowd& other);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(const Crowd& other);
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    [[nodiscard]] const CrowdSettings& settings() const;
    /// The switches of `CrowdSettings`, which may change at any time.
    void set_avoidance(bool is_on);
    void set_turn_taking(bool is_on);

    /// A steered agent starts at the nearest point of the mesh, within a diameter horizontally and a height vertically.
    /// One that has none, or that `validate` refuses, is added all the same, and its status says so.
    CrowdId add(const CrowdAgent& agent);
    void remove(CrowdId id);
    [[nodiscard]] bool contains(CrowdId id) const;
    /// In the order in which they were added.
    [[nodiscard]] std::span<const CrowdId> agents() const;

    /// The goal is moved onto the mesh as a start is. It may be set in every step, as in a chase: a goal that moves a
    /// little keeps its corridor. Without one, the agent stops and is idle.
    void set_goal(CrowdId id, std::optional<Vec3> goal);
    /// In metres a second, within the limits of `CrowdAgent::speed`.
    void set_speed(CrowdId id, float speed);
    /// Teleports an agent. Call it before each step for an external agent, with the velocity that it has.
    /// If a number is not finite, it does nothing and returns an error.
    std::optional<Error> place(CrowdId id, Vec3 feet, Vec3 velocity = Vec3(0));

    /// Moves every agent. It allocates nothing, unless the mesh has changed, and the result does not depend on
    /// `workers`. It does nothing and returns an error if the settings are not valid or `seconds` is not from 0 to 1.
    /// With 0, it only plans.
    std::optional<Error> step(float seconds, Workers workers = 1U);

    [[nodiscard]] CrowdState state(CrowdId id) const;
    /// Null unless the agent has `Locomotion::character`. The pointer lasts until the next `add`.
    [[nodiscard]] const Character* character(CrowdId id) const;
    /// What the agent sees now, and the velocity that it would choose. It copies the crowd, so it is for tools.
    [[nodiscard]] CrowdExplanation explain(CrowdId id) const;
    /// The places where agents take turns, as of the last step.
    [[nodiscard]] std::span<const Bottleneck> bottlenecks() const;

private:
    std::unique_ptr<detail::CrowdSimulation> simulation_;
};

} // namespace pg
