#include "engine/query/query.hpp"

#include "engine/character/character.hpp"
#include "engine/collision/slide.hpp"

namespace pg {
namespace {

struct WhyNot {
    const Scene& scene;
    const Part& part;
    Filter filter;

    using Answer = std::optional<Verdict>;

    Answer operator()(const RayQuery& query) const { return why_not_hit(scene, query.ray, part, filter, query.sides); }
    Answer operator()(const SweepQuery& query) const {
        return why_not_touched(scene, query.shape, query.motion, part, filter);
    }
    Answer operator()(const SlideQuery& query) const {
        return why_not_touched(scene, query.shape, query.motion, part, filter);
    }
    Answer operator()(const ClosestQuery& query) const { return why_not_closest(scene, query.point, part, filter); }
    Answer operator()(const OverlapQuery& query) const { return why_not_overlapped(scene, query.shape, part, filter); }
    Answer operator()(const DistanceQuery& query) const { return why_not_nearest(scene, query.shape, part, filter); }
    Answer operator()(const auto& /*query*/) const { return std::nullopt; }
};

} // namespace

WalkSteps::WalkSteps(const WalkMove& move, float rate)
    : count(std::max(std::ceil(move.seconds * rate - 1e-3F), 1.0F)),
      seconds(std::max(move.seconds / count, std::numeric_limits<float>::min())) {}

std::optional<Error> validate(const WalkQuery& query) {
    if (!query.moves.empty() && WalkMove{query.velocity, query.seconds, query.jump} != WalkMove{}) {
        return "a walk with 'moves' has no 'velocity', 'seconds' or 'jump' of its own";
    }
    if (!is_finite(query.feet) || !std::isfinite(query.rate)) {
        return "'feet' and 'rate' must be finite";
    }
    double total_steps = 0;
    for (const WalkMove& move : query.all_moves()) {
        if (!(query.rate > 0) || !(move.seconds >= 0)) {
            return "'rate' must be positive, and 'seconds' not negative";
        }
        const WalkSteps steps(move, query.rate);
        total_steps += steps.count;
        if (total_steps > 1e6) {
            return "this walk would take more than a million steps";
        }
        if (std::optional<Error> problem =
                validate(query.agent, {move.velocity, move.jump}, std::max(steps.seconds, 1 / query.rate))) {
            return problem;
        }
    }
    return std::nullopt;
}

std::optional<RayHit> run(const Scene& scene, const RayQuery& query, Trace* trace) {
    return scene.raycast(query.ray, query.filter.in(scene), query.sides, trace);
}

std::optional<SweepHit> run(const Scene& scene, const SweepQuery& query, Trace* trace) {
    return scene.sweep(query.shape, query.motion, query.filter.in(scene), trace);
}

SlideResult run(const Scene& scene, const SlideQuery& query, Trace* trace) {
    SlideResult result;
    result.center = slide(scene, query.shape, query.motion, result.contacts, query.filter.in(scene), trace);
    return result;
}

std::optional<ClosestPoint> run(const Scene& scene, const ClosestQuery& query, Trace* trace) {
    return scene.closest_point(query.point, infinity, query.filter.in(scene), trace);
}

std::optional<BodyId> run(const Scene& scene, const ContainsQuery& query, Trace* trace) {
    return scene.contains(query.point, query.filter.in(scene), trace);
}

Clearance run(const Scene& scene, const ClearanceQuery& query, Trace* trace) {
    ClearanceSettings settings = query.settings;
    settings.filter = query.filter.in(scene);
    return check_clearance(scene, query.from, query.to, settings, trace);
}

std::vector<Contact> run(const Scene& scene, const OverlapQuery& query, Trace* trace) {
    std::vector<Contact> contacts;
    scene.overlap(query.shape, contacts, query.filter.in(scene), trace);
    return contacts;
}

std::optional<ClosestPoints> run(const Scene& scene, const DistanceQuery& query, Trace* trace) {
    return scene.closest_points(query.shape, infinity, query.filter.in(scene), trace);
}

WalkResult run(const Scene& scene, const WalkQuery& query, Trace* trace) {
    if (validate(query)) {
        return {query.feet};
    }
    const Filter filter = query.filter.in(scene);
    Character character(query.feet, query.agent);
    character.stages = query.stages;
    float air_time = 0;
    for (const WalkMove& move : query.all_moves()) {
        const WalkSteps steps(move, query.rate);
        int steps_in_air = 0;
        for (int step = 0; step < static_cast<int>(steps.count); ++step) {
            character.update(scene, {move.velocity, step == 0 ? move.jump : 0, move.crouch}, steps.seconds, filter,
                             trace);
            if (character.ground_state() != GroundState::on_ground) {
                ++steps_in_air;
            }
        }
        air_time += move.seconds * static_cast<float>(steps_in_air) / steps.count;
    }
    return {character.feet(), character.ground_state() == GroundState::on_ground, air_time};
}

PathResult run(const Scene& scene, const PathQuery& query, Trace* trace) {
    if (query.solver) {
        return query.solver(scene, query, trace);
    }
    PathResult result;
    result.problem = "the query has no solver";
    return result;
}

CrowdResult run(const Scene& scene, const CrowdQuery& query, Trace* /*trace*/) {
    return query.solver ? query.solver(scene, query) : CrowdResult{.problem = "the query has no solver"};
}

QueryResult run(const Scene& scene, const Query& query, Trace* trace) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            return QueryResult(std::in_place_type<ResultOf<Kind>>, run(scene, kind, trace));
        },
        query);
}

std::optional<Verdict> why_not(const Scene& scene, const Query& query, const Part& part) {
    return std::visit(WhyNot{scene, part, filter_of(query).in(scene)}, query);
}

QueryFilter& filter_of(Query& query) {
    return std::visit([](auto& kind) -> QueryFilter& { return kind.filter; }, query);
}

const QueryFilter& filter_of(const Query& query) {
    return std::visit([](const auto& kind) -> const QueryFilter& { return kind.filter; }, query);
}

} // namespace pg
