#include "engine/crowd/detail/arrival.hpp"

#include "engine/crowd/detail/gathering.hpp"

namespace pg::detail {
namespace {

using Rest = CrowdMember::Rest;

// As shares of the tolerance. The first two differ, so that the status does not flicker.
constexpr double arrives_within = 0.9;
constexpr double stays_within = 0.98;
constexpr double parks_within = 0.02;

// In seconds.
constexpr double stays_aside = 0.7;
constexpr double gathers_after = 0.7;
constexpr double gathers_anywhere_after = 10;

// Between two bodies, in the agent's radii.
constexpr double gathering_gap = 0.75;
constexpr double passer_gap = 2;

double distance_to_destination(const CrowdMember& member) {
    const CorridorCorner& corner = member.corner;
    const Vec3 destination = member.destination.point.at;
    const double straight = glm::distance(member.feet(), destination);
    if (member.rest == Rest::arrived || member.retreat || corner.kind == CorridorCorner::Kind::end) {
        return straight;
    }
    return std::max(straight, glm::distance(member.at, corner.at) + glm::distance(corner.at, to_ground(destination)));
}

/// Whether a settled neighbour that fills the agent's goal is beside it, and nearer to that goal.
bool leans_on_gathering(const CrowdWorld& world, const AgentSnapshot& own, const CrowdMember& member, double max_gap) {
    return std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        return neighbour.gap < max_gap && is_settled(other.status) && fills_goal_of(other, own) &&
               glm::distance(other.at, own.target) < glm::distance(own.at, own.target);
    });
}

bool is_gathered(const CrowdWorld& world, const AgentSnapshot& own, const CrowdMember& member) {
    if (member.rest == Rest::gathered) {
        return leans_on_gathering(world, own, member, 2 * gathering_gap * member.radius);
    }
    return member.stalled_seconds > gathers_after &&
           leans_on_gathering(world, own, member, gathering_gap * member.radius) &&
           (member.stalled_seconds > gathers_anywhere_after || is_within_gathering(world, own, member.bypass.seconds));
}

bool is_being_passed(const CrowdWorld& world, const CrowdMember& member) {
    return std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        return neighbour.gap < passer_gap * member.radius && other.status == CrowdStatus::walking &&
               other.is_under_way() && !other.is_held_up;
    });
}

} // namespace

void update_rest(const CrowdWorld& world, const AgentSnapshot& own, const VelocityChoice& choice, CrowdMember& member) {
    const bool had_rested = member.rest != Rest::none;
    const double distance = distance_to_destination(member) / member.destination.tolerance;
    if (distance < (member.rest == Rest::arrived ? stays_within : arrives_within)) {
        member.rest = Rest::arrived;
    } else {
        member.rest = is_gathered(world, own, member) ? Rest::gathered : Rest::none;
    }

    const bool is_displaced = member.is_displaced();
    member.has_stepped_aside = member.rest == Rest::none &&
                               (member.has_stepped_aside || ((had_rested || member.hold_seconds > 0) && is_displaced));
    if (is_displaced && (had_rested || member.hold_seconds > 0)) {
        member.hold_seconds = stays_aside;
    } else if (member.hold_seconds > 0 && !is_being_passed(world, member)) {
        member.hold_seconds = std::max(member.hold_seconds - world.seconds, 0.0);
    }

    const bool is_blocked = glm::dot(choice.chosen, choice.wish) < glm::dot(choice.wish, choice.wish) / 4;
    member.is_parked =
        member.rest == Rest::arrived && !is_displaced && (member.is_parked || distance < parks_within || is_blocked);
}

} // namespace pg::detail
