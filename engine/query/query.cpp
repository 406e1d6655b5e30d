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

std::optional<Error> validate(const WalkQuery& query) {
    if (!(query.rate > 0) || !(query.seconds >= 0)) {
        return "'rate' must be positive, and 'seconds' not negative";
    }
    if (query.seconds * query.rate > 1e6F) {
        return "this walk would take more than a million steps";
    }
    return validate(query.agent, {query.velocity, query.jump}, 1 / query.rate);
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
    // Even a walk of no time takes one step, to find the ground.
    const int steps = std::max(static_cast<int>(std::ceil(query.seconds * query.rate - 1e-3F)), 1);
    const float step_seconds = std::max(query.seconds / static_cast<float>(steps), std::numeric_limits<float>::min());
    const Filter filter = query.filter.in(scene);
    Character character(query.feet, query.agent);
    character.stages = query.stages;
    int steps_in_air = 0;
    for (int step = 0; step < steps; ++step) {
        character.update(scene, {query.velocity, step == 0 ? query.jump : 0}, step_seconds, filter, trace);
        if (character.ground_state() != GroundState::on_ground) {
            ++steps_in_air;
        }
    }
    return {character.feet(), character.ground_state() == GroundState::on_ground,
            query.seconds * static_cast<float>(steps_in_air) / static_cast<float>(steps)};
}

PathResult run(const Scene& scene, const PathQuery& query, Trace* trace) {
    if (query.solver) {
        return query.solver(scene, query, trace);
    }
    PathResult result;
    result.problem = "the query has no solver";
    return result;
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
