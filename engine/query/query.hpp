#pragma once

#include "engine/character/stages.hpp"
#include "engine/collision/why_not.hpp"
#include "engine/core/agent.hpp"
#include "engine/navigation/clearance.hpp"
#include "engine/query/crowd.hpp"
#include "engine/query/filter.hpp"
#include "engine/query/path.hpp"

#include <variant>

// Queries as plain data, for tools that store, replay or compare them. Each kind of query is a struct with a `filter`,
// and an overload of `run` that makes the call which it describes.

namespace pg {

/// The nearest hit of a ray.
struct RayQuery {
    Ray ray;
    Sides sides = Sides::both;
    QueryFilter filter{};
};

/// The first impact of a moving shape.
struct SweepQuery {
    ConvexShape shape;
    Vec3 motion{0};
    QueryFilter filter{};
};

/// Where a shape ends up when it moves and slides along what it meets.
struct SlideQuery {
    ConvexShape shape;
    Vec3 motion{0};
    QueryFilter filter{};
};

struct SlideResult {
    Vec3 center{0}; ///< Of the shape's bounds.
    std::vector<Contact> contacts{};

    bool operator==(const SlideResult&) const = default;
};

/// The nearest point on any surface.
struct ClosestQuery {
    Vec3 point{0};
    QueryFilter filter{};
};

/// A body that contains a point.
struct ContainsQuery {
    Vec3 point{0};
    QueryFilter filter{};
};

/// Whether an agent can travel in a straight line along the ground.
struct ClearanceQuery {
    Vec3 from{0};
    Vec3 to{0};
    ClearanceSettings settings{};
    QueryFilter filter{}; ///< Replaces the filter in `settings`.
};

/// One contact for each body that a shape touches, deepest first.
struct OverlapQuery {
    ConvexShape shape;
    QueryFilter filter{};
};

/// The distance from a shape to the nearest body.
struct DistanceQuery {
    ConvexShape shape;
    QueryFilter filter{};
};

/// A part of a walk in which the input does not change.
struct WalkMove {
    Vec3 velocity{0};
    float seconds = 0;
    float jump = 0; ///< The upward speed at its start.
    bool crouch = false;

    bool operator==(const WalkMove&) const = default;
};

/// How a move is cut into equal updates. Even a move of no time takes one, to find the ground.
struct WalkSteps {
    WalkSteps(const WalkMove& move, float rate);

    float count;
    float seconds;
};

/// Where a `Character` ends up if it keeps walking in one direction, or after a list of moves.
struct WalkQuery {
    Vec3 feet{0};
    Vec3 velocity{0};
    float seconds = 0;
    float rate = 60; ///< Updates a second.
    float jump = 0;  ///< The upward speed at the start.
    Agent agent{};
    QueryFilter filter{};
    CharacterStages stages{};
    /// Made one after another, in place of `velocity`, `seconds` and `jump`, which must then be 0.
    std::vector<WalkMove> moves{};

    /// `moves`, or else the one move that `velocity`, `seconds` and `jump` describe.
    [[nodiscard]] std::vector<WalkMove> all_moves() const {
        return moves.empty() ? std::vector{WalkMove{velocity, seconds, jump}} : moves;
    }

    bool operator==(const WalkQuery&) const = default;
};

struct WalkResult {
    Vec3 feet{0};
    bool grounded = false;
    float air_time = 0; ///< Seconds that it was not on walkable ground.

    bool operator==(const WalkResult&) const = default;
};

/// Why a walk cannot be run: a `Character` would refuse one of its steps, or its moves have too many steps in all. Such
/// a walk goes nowhere.
[[nodiscard]] std::optional<Error> validate(const WalkQuery& query);

[[nodiscard]] std::optional<RayHit> run(const Scene& scene, const RayQuery& query, Trace* trace = nullptr);
[[nodiscard]] std::optional<SweepHit> run(const Scene& scene, const SweepQuery& query, Trace* trace = nullptr);
[[nodiscard]] SlideResult run(const Scene& scene, const SlideQuery& query, Trace* trace = nullptr);
[[nodiscard]] std::optional<ClosestPoint> run(const Scene& scene, const ClosestQuery& query, Trace* trace = nullptr);
[[nodiscard]] std::optional<BodyId> run(const Scene& scene, const ContainsQuery& query, Trace* trace = nullptr);
[[nodiscard]] Clearance run(const Scene& scene, const ClearanceQuery& query, Trace* trace = nullptr);
[[nodiscard]] std::vector<Contact> run(const Scene& scene, const OverlapQuery& query, Trace* trace = nullptr);
[[nodiscard]] std::optional<ClosestPoints> run(const Scene& scene, const DistanceQuery& query, Trace* trace = nullptr);
[[nodiscard]] WalkResult run(const Scene& scene, const WalkQuery& query, Trace* trace = nullptr);
[[nodiscard]] PathResult run(const Scene& scene, const PathQuery& query, Trace* trace = nullptr);
/// It records no events. `Crowd::explain` shows how one agent chooses its velocity.
[[nodiscard]] CrowdResult run(const Scene& scene, const CrowdQuery& query, Trace* trace = nullptr);

/// What `run` returns for one kind of query.
template <class Kind>
using ResultOf = decltype(pg::run(std::declval<const Scene&>(), std::declval<const Kind&>()));

/// A query of any kind.
using Query = std::variant<RayQuery, SweepQuery, SlideQuery, ClosestQuery, ContainsQuery, ClearanceQuery, OverlapQuery,
                           DistanceQuery, WalkQuery, PathQuery, CrowdQuery>;

namespace detail {
template <class... Kinds>
std::variant<ResultOf<Kinds>...> results_of(const std::variant<Kinds...>&);
} // namespace detail

/// The result of each kind of query, in the same order as in `Query`.
using QueryResult = decltype(detail::results_of(Query()));

[[nodiscard]] QueryResult run(const Scene& scene, const Query& query, Trace* trace = nullptr);

/// Why the query did not return `part`, which must be in the scene. For a slide, this is about its first sweep.
/// None for `contains`, clearance, walk, path and crowd queries, which do not choose among parts.
[[nodiscard]] std::optional<Verdict> why_not(const Scene& scene, const Query& query, const Part& part);

[[nodiscard]] QueryFilter& filter_of(Query& query);
[[nodiscard]] const QueryFilter& filter_of(const Query& query);

} // namespace pg
