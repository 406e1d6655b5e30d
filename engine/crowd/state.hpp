#pragma once

#include "engine/geometry/math.hpp"

#include <compare>
#include <cstdint>
#include <optional>

namespace pg {

/// An agent's index with its generation. A later agent may be given the same index, but never the same id.
struct CrowdId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< No agent has generation 0, so a default id refers to none.

    auto operator<=>(const CrowdId&) const = default;
};

enum class CrowdStatus : std::uint8_t {
    idle,        ///< It has no goal, or it is external. An idle agent steps aside and returns, as an arrived one does.
    planning,    ///< It waits for its share of the search budget.
    walking,     ///< It follows its corridor.
    queuing,     ///< It waits for its turn at a bottleneck or an off-mesh link.
    giving_way,  ///< It steps aside or backs out for another, and will then go on or return.
    on_link,     ///< It is jumping or dropping.
    arrived,     ///< It is at its goal, or as near as the mesh goes to a goal that is just off it.
    gathered,    ///< Others fill its goal, and it has settled beside them.
    unreachable, ///< No path leads to its goal. It stays where it is, and tries again when the mesh changes.
    off_mesh,    ///< It is not on the mesh, and stands still until it is placed again or the mesh changes.
    refused,     ///< `validate` refused it or the crowd's settings. The others do not see it.
};

/// Whether an agent with this status has nothing more to do, until its goal or the mesh changes.
[[nodiscard]] constexpr bool is_settled(CrowdStatus status) {
    return status == CrowdStatus::idle || status >= CrowdStatus::arrived;
}

/// What keeps an agent below its speed.
enum class Hindrance : std::uint8_t {
    none,
    turn,     ///< It waits for its turn.
    agents,   ///< Other agents of the crowd are in its way.
    external, ///< An agent that the crowd does not steer is in its way.
    scene,    ///< Its character is stopped by something that the mesh does not know of.
};

/// An agent after the last step.
struct CrowdState {
    Vec3 feet{0};
    Vec3 velocity{0};
    Vec3 facing{0, 0, -1}; ///< A horizontal unit vector, which turns smoothly towards where it walks.
    float radius = 0;
    std::optional<Vec3> goal{}; ///< As it was given.
    CrowdStatus status = CrowdStatus::idle;

    /// The share of the last step that it lost to others: 0 at full speed along its path or when settled, up to 1.
    float delay = 0;
    Hindrance hindrance = Hindrance::none;
    std::optional<CrowdId> blocker{}; ///< Who is most in its way, or whom it gives way to.
    /// The next of `Crowd::bottlenecks` on its path, if it has come to that one or to its queue.
    std::optional<std::uint32_t> bottleneck{};
    float stalled_seconds = 0; ///< Since it last got nearer to its goal. 0 when settled.
    bool is_stuck = false;     ///< Whether that is longer than `CrowdSettings::patience`. `hindrance` says why.

    bool operator==(const CrowdState&) const = default;
};

/// A cross-section of the mesh at which two agents cannot pass each other. A door has one or two, and a passage a row.
struct Bottleneck {
    /// It is narrower than this, in radii of the body. Two centres need 2, and a little more to pass without touching.
    static constexpr float max_width = 2.6F;

    Vec3 from{0}; ///< On the mesh's outline, which keeps a radius from walls.
    Vec3 to{0};   ///< On the outline opposite.

    [[nodiscard]] Vec3 center() const { return (from + to) * 0.5F; }
    /// The room for agents' centres. Between walls, the opening is wider by the diameter that the mesh was baked for.
    [[nodiscard]] float width() const { return glm::length(horizontal(to - from)); }

    bool operator==(const Bottleneck&) const = default;
};

} // namespace pg
