#include "app/recording/figure.hpp"

namespace pg::app {
namespace {

Vec3 center_above(const WalkQuery& walk, Vec3 feet) { return feet + world_up * walk.agent.height / 2.0F; }

} // namespace

QueryFigure figure_of(const Query& query, float reach) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) -> QueryFigure {
            if constexpr (std::is_same_v<Kind, RayQuery>) {
                return {{kind.ray.origin, kind.ray.at(std::min(kind.ray.max_distance, reach))}};
            } else if constexpr (std::is_same_v<Kind, WalkQuery>) {
                const Vec3 center = center_above(kind, kind.feet);
                const Vec3 half_axis = world_up * (kind.agent.height / 2 - kind.agent.radius);
                Vec3 goal = center;
                for (const WalkMove& move : kind.all_moves()) {
                    goal += move.velocity * move.seconds;
                }
                return {{center, goal}, CenteredCapsule{center, half_axis, kind.agent.radius}};
            } else if constexpr (std::is_same_v<Kind, CrowdQuery>) {
                return {kind.agents.empty() ? Segment{} : Segment{kind.agents[0].from, kind.agents[0].to}};
            } else if constexpr (requires { kind.motion; }) {
                return {{center_of(kind.shape), center_of(kind.shape) + kind.motion}, kind.shape};
            } else if constexpr (requires { kind.shape; }) {
                return {{center_of(kind.shape), center_of(kind.shape)}, kind.shape};
            } else if constexpr (requires { kind.point; }) {
                return {{kind.point, kind.point}};
            } else {
                return {{kind.from, kind.to}};
            }
        },
        query);
}

Vec3 end_claimed(const Query& query, const Claim& claim, float reach) {
    const Segment way = figure_of(query, reach).way;
    if (const auto* ray = std::get_if<RayQuery>(&query)) {
        const std::optional<float> distance = distance_claimed(claim, ray->ray);
        return distance ? ray->ray.at(*distance) : way.b;
    }
    if (const auto* sweep = std::get_if<SweepQuery>(&query)) {
        return glm::mix(way.a, way.b, fraction_claimed(claim, *sweep).value_or(claim.found == true ? 0 : 1));
    }
    const auto* walk = std::get_if<WalkQuery>(&query);
    return walk != nullptr && claim.end ? center_above(*walk, *claim.end) : claim.end.value_or(way.b);
}

} // namespace pg::app
