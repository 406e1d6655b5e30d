#pragma once

#include "engine/crowd/detail/bottlenecks.hpp"
#include "engine/crowd/settings.hpp"

namespace pg::detail {

using MemberIndex = std::uint32_t;

/// Of two agents that are in each other's way, the one that comes earlier here gives way.
enum class Precedence : std::uint8_t {
    settled,
    waiting,
    walking,
    admitted,  ///< It has its turn at a gate.
    leaving,   ///< It has just passed a gate, and must not be pushed back in.
    insisting, ///< It has been jammed for long. One such agent goes first, whatever the others do.
    escaping,  ///< It is leaving a dead end, or an overlap.
    immovable, ///< It is external, has no speed, or holds a link.
};

/// Priority inheritance: one that gives way has the right of way of the agent that set it off, over those behind it.
struct RightOfWay {
    MemberIndex origin = 0;
    /// Its place in the chain: 1 for the origin, and one more for each agent that it has passed through. One who backs
    /// out for the origin has 0, since the origin gains nothing by pressing on it.
    std::uint32_t hops = 1;
};

/// What the others see of an agent. It is written before a step, so that agents can then move in any order.
struct AgentSnapshot {
    GroundVec2 at{0};
    /// On an off-mesh link, the landing: the agent then takes up the whole way there. Otherwise the same as `at`.
    GroundVec2 far_end{0};
    float low = 0; ///< The heights of its feet at those two ends, the lower first.
    float high = 0;
    double radius = 0;
    GroundVec2 velocity{0};
    GroundVec2 drive{0};   ///< The velocity that it would have if everyone with less right of way made room.
    GroundVec2 heading{0}; ///< The direction of its path, or zero.
    RightOfWay right_of_way{};
    Precedence precedence = Precedence::settled;
    CrowdStatus status = CrowdStatus::refused;
    bool is_held_up = false;
    bool is_overlapping = false;
    int priority = 0;
    double remaining = 0;      ///< The length of its path.
    double queue_distance = 0; ///< To the gate that it is held up at, or 0.
    double insists_since = 0;
    PolygonId polygon = no_polygon;
    GroundVec2 target{0};

    [[nodiscard]] bool is_under_way() const {
        return precedence >= Precedence::walking && precedence != Precedence::immovable;
    }
    [[nodiscard]] bool holds_link() const { return status == CrowdStatus::on_link; }
    [[nodiscard]] bool is_standing() const {
        return is_settled(status) && glm::dot(velocity, velocity) < squared(radius);
    }
};

struct Neighbour {
    MemberIndex index;
    double gap;           ///< Between the two bodies. Negative if they overlap.
    GroundVec2 direction; ///< A unit vector towards it.
};

/// The nearest first.
using NeighbourList = BoundedList<Neighbour, 10>;

/// Where an agent is going: its goal, or else the place where it was left.
struct Destination {
    NavPoint point{no_polygon};
    double tolerance = 0; ///< It has arrived within this distance of the point.
    double drift = 0;     ///< How far the point has moved since the last search.
};

/// An agent's walk to a place where another can pass it, and its wait there.
struct Retreat {
    CrowdId other;
    bool leads = false;         ///< The way is through the other, who must back out first.
    bool is_clear = false;      ///< It is out of the other's path, and waits.
    double until_remaining = 0; ///< The other has passed when this much of its path is left.
    double seconds = 0;         ///< Since the retreat or the wait began.
    double blocked_seconds = 0;
};

/// An agent's reservation of an off-mesh link: it waits at the start until the way is empty, and then leaps.
struct LinkTraversal {
    NavMesh::PlacedLink link;
    Leap leap;
    bool has_started = false;
    bool is_stale = false; ///< The mesh has changed since it leapt.
    double seconds = 0;    ///< Since it started, which may be with a run up.
    double seconds_in_air = 0;
};

/// The way round a group of agents that stand still.
struct Bypass {
    std::optional<MemberIndex> group{}; ///< One of the group.
    double side = 0;                    ///< 1 to pass it on the left, -1 on the right.
    double remaining = infinity;        ///< The shortest that its path has been.
    double seconds = 0;                 ///< Spent on bypasses since then.
};

/// An agent's place in the queue at a gate.
struct Ticket {
    std::uint32_t last_gate = 0;
    double time = 0; ///< When it came.
    bool is_admitted = false;
    std::uint32_t company = 0; ///< The most agents that have come to a gate with it.
};

/// A cache of the wall nearest to an agent, which it looks for again only after it has moved some way.
struct WallWatch {
    GroundVec2 seen_from{infinity};
    double distance = 0;     ///< No wall was nearer than this.
    GroundVec2 direction{0}; ///< Towards the wall at that distance, or zero if there was none.

    /// No wall is nearer to the point than this.
    [[nodiscard]] double clearance_at(GroundVec2 point) const { return distance - glm::distance(point, seen_from); }
};

/// A jammed agent's claim to go before all others, until it has got some way on.
struct Insistence {
    double since = 0;
    double until_remaining = 0;
};

/// All that a crowd knows of one agent.
struct CrowdMember {
    enum class Plan : std::uint8_t { done, wanted, unreachable };
    enum class Rest : std::uint8_t { none, arrived, gathered };

    std::uint32_t generation = 0; ///< Odd while the agent is in the crowd.
    Locomotion locomotion = Locomotion::mesh;
    bool is_refused = false;
    double radius = 0;
    double speed = 0;
    int priority = 0;

    // Where it is.
    MeshSpot spot;           ///< Without a polygon, the agent is off the mesh.
    GroundVec2 at{0};        ///< The same as the spot, unless a character or the user has put it elsewhere.
    bool is_outside = false; ///< It has yet to walk to its spot, since the mesh has gone from under it.
    float height = 0;
    PolygonId level_polygon = no_polygon; ///< Its polygon, if that is known to have one height throughout.
    GroundVec2 velocity{0};
    float climb = 0; ///< The upward speed.
    GroundVec2 facing{0, 1};

    // Where it is going.
    std::optional<Vec3> goal;
    Destination destination;
    Plan plan = Plan::done;
    std::optional<MemberIndex> plans_round; ///< Who blocks its way and will not move, so that it looks for another.
    double replan_time = -infinity;         ///< When it last did.
    Rest rest = Rest::none;
    bool is_parked = false;         ///< It has arrived, and has stopped closing in on the very point.
    bool has_stepped_aside = false; ///< It had arrived, and is yet to return.
    double hold_seconds = 0;        ///< How long it still stays where it has stepped aside to.

    // How it steered in the last step.
    CorridorCorner corner;
    GroundVec2 heading{0};
    GroundVec2 drive{0};
    double eagerness = 1; ///< The share of its speed that it wants. It pauses after giving ground, so as not to bob.
    WallWatch wall;
    Bypass bypass;

    // Giving way.
    RightOfWay right_of_way;
    std::optional<MemberIndex> pusher; ///< The neighbour that it gave way to in the last step.
    double pushed_seconds = 0;
    bool is_overlapping = false;
    std::optional<Insistence> insistence;
    double retreat_search_time = -infinity;
    CrowdId retreated_for;           ///< Whom it last backed out for.
    std::uint32_t retreat_count = 0; ///< How often in a row it has backed out for that one.

    // Taking turns.
    std::optional<Ticket> ticket;
    std::optional<GroundVec2> gate_left; ///< The last gate that it passed, until it is well clear of it.
    bool waits_for_link = false;
    double link_hold_time = -infinity; ///< When it last reserved a link that it has not crossed.

    // Its progress.
    double remaining = 0;         ///< The length of its path.
    double planned_remaining = 0; ///< The least that it has been since the last search.
    double least_remaining = 0;   ///< When it last made progress.
    double stalled_seconds = 0;
    double jammed_seconds = 0; ///< The last of those, in which it was at the front of a jam.
    double delay = 0;
    double recent_delay = 0; ///< Smoothed over a fraction of a second.
    Hindrance hindrance = Hindrance::none;
    std::optional<CrowdId> blocker;

    NeighbourList neighbours;
    double unseen_gap = 0; ///< No one else is nearer than this.
    PassingList passings;
    Corridor corridor;
    std::optional<LinkTraversal> traversal;
    std::optional<Retreat> retreat;
    Corridor retreat_corridor;

    [[nodiscard]] bool is_present() const { return generation % 2 == 1; }
    [[nodiscard]] bool is_solid() const { return is_present() && !is_refused; }
    [[nodiscard]] bool is_steered() const {
        return is_solid() && locomotion != Locomotion::external && spot.polygon != no_polygon;
    }
    [[nodiscard]] bool is_admitted() const { return ticket && ticket->is_admitted; }
    [[nodiscard]] bool is_queuing() const { return (ticket && !ticket->is_admitted) || waits_for_link; }
    [[nodiscard]] bool is_displaced() const { return pusher || retreat || is_overlapping; }
    [[nodiscard]] bool is_retreating() const { return retreat && !retreat->is_clear; }
    /// The corridor that it is following now.
    [[nodiscard]] const Corridor& active_corridor() const { return is_retreating() ? retreat_corridor : corridor; }
    [[nodiscard]] Vec3 feet() const { return from_ground(at, height); }
    [[nodiscard]] CrowdStatus status() const;
    [[nodiscard]] Precedence precedence() const;
    [[nodiscard]] AgentSnapshot snapshot() const;
};

/// What the stages of a step work on. A stage that runs in parallel reads the snapshots, and writes only its member.
struct CrowdWorld {
    const NavMesh* mesh;
    CrowdSettings settings;
    BottleneckMap bottlenecks{};
    std::vector<CrowdMember> members{};
    std::vector<AgentSnapshot> snapshots{};
    double time = 0;
    double seconds = 1.0 / 30; ///< The length of this step.
    std::uint32_t step_count = 0;

    /// Whether it is this agent's turn to look round, which comes about every 0.15 s.
    [[nodiscard]] bool is_time_to_look(MemberIndex index) const {
        return (step_count + index) % static_cast<std::uint32_t>(std::clamp(0.15 / seconds, 1.0, 16.0)) == 0;
    }
    [[nodiscard]] CrowdId id_of(MemberIndex index) const { return {index, members[index].generation}; }
};

/// How far an agent looks for walls, in its radii. In traffic, it veers from walls and agents that are nearer.
inline constexpr double lane_width = 3;
/// An overlap of less than this, in metres, counts as touching.
inline constexpr double contact_slop = 0.005;

} // namespace pg::detail
