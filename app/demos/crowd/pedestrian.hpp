#pragma once

#include "app/draw/sketch.hpp"
#include "engine/core/agent.hpp"
#include "engine/crowd/state.hpp"

namespace pg::app {

/// An agent of a crowd, with what it takes to draw it as a person who walks.
struct Pedestrian {
    CrowdId id{};
    CrowdState state{};
    Vec3 last_feet{0};  ///< Before the last step.
    float gait = 0;     ///< The phase of its limbs, in radians.
    float swing = 0;    ///< How far they swing: 0 when it stands, and 1 at a full stride.
    float presence = 1; ///< Its size, from 0 to 1, as it appears or vanishes.

    /// Takes the state after a step. The gait keeps pace with the ground that it has covered.
    void advance(const CrowdState& next, const Agent& body);
    [[nodiscard]] Vec3 feet_at(float interpolation) const { return glm::mix(last_feet, state.feet, interpolation); }

    /// Whether it waits for its turn, or makes way for another.
    [[nodiscard]] bool is_waiting() const {
        return state.status == CrowdStatus::queuing || state.status == CrowdStatus::giving_way;
    }
    /// A long wait in a queue does not count.
    [[nodiscard]] bool is_stuck() const {
        return state.is_stuck && !is_waiting() && state.hindrance != Hindrance::turn;
    }
    [[nodiscard]] bool is_there() const {
        return state.status == CrowdStatus::arrived || state.status == CrowdStatus::gathered;
    }
    /// Whether it has no way to its goal at all.
    [[nodiscard]] bool is_stranded() const { return state.status >= CrowdStatus::unreachable; }
};

struct Outfit {
    Color shirt{1};       ///< All of the person has its opacity.
    float brightness = 1; ///< Of the rest.
    Style style = Style::actor;
    bool has_limbs = true;
};

void draw_pedestrian(const Sketch& sketch, const Pedestrian& person, const Agent& body, const Outfit& outfit,
                     float interpolation);

/// What it is doing or why it cannot, to follow its name: "waits for its turn".
[[nodiscard]] std::string_view activity_of(const Pedestrian& person);

} // namespace pg::app
