#include "engine/crowd/detail/progress.hpp"

namespace pg::detail {
namespace {

using Rest = CrowdMember::Rest;

// As shares of the tolerance. The two differ, so that the status does not flicker.
constexpr double arrives_within = 0.9;
constexpr double stays_within = 0.98;
constexpr double parks_within = 0.02;

// In seconds.
constexpr double stays_aside = 0.7;
constexpr double gathers_after = 0.7;
constexpr double delay_smoothing = 0.25;

// In the agent's radii.
constexpr double least_progress = 0.25;
constexpr double longest_setback = 2; ///< After a longer one, regaining this much counts as progress.
constexpr double gathering_gap = 0.4;
constexpr double passer_gap = 2;

double distance_to_destination(const CrowdMember& member, const CorridorCorner& corner) {
    const Vec3 destination = member.destination.point.at;
    const double straight = glm::distance(member.feet(), destination);
    if (member.rest == Rest::arrived || member.retreat || corner.kind == CorridorCorner::Kind::end) {
        return straight;
    }
    return std::max(straight, glm::distance(member.at, corner.at) + glm::distance(corner.at, to_ground(destination)));
}

/// Whether a settled neighbour that fills the agent's goal is beside it, and nearer to that goal.
bool leans_on_gathering(const CrowdWorld& world, const Presence& own, const CrowdMember& member, double max_gap) {
    return std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
        const Presence& other = world.presences[neighbour.index];
        return neighbour.gap < max_gap && is_settled(other.status) && fills_goal_of(other, own) &&
               glm::distance(other.at, own.target) < glm::distance(own.at, own.target);
    });
}

bool is_being_passed(const CrowdWorld& world, const CrowdMember& member) {
    return std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
        const Presence& other = world.presences[neighbour.index];
        return neighbour.gap < passer_gap * member.radius && other.status == CrowdStatus::walking && !other.is_held_up;
    });
}

void update_rest(const CrowdWorld& world, const Presence& own, const VelocityChoice& choice, CrowdMember& member) {
    const bool had_rested = member.rest != Rest::none;
    const double distance = distance_to_destination(member, choice.corner) / member.destination.tolerance;
    if (distance < (member.rest == Rest::arrived ? stays_within : arrives_within)) {
        member.rest = Rest::arrived;
    } else if (member.rest == Rest::gathered || member.stalled_seconds > gathers_after) {
        const double max_gap = gathering_gap * member.radius * (member.rest == Rest::gathered ? 3 : 1);
        member.rest = leans_on_gathering(world, own, member, max_gap) ? Rest::gathered : Rest::none;
    } else {
        member.rest = Rest::none;
    }

    const bool is_displaced = member.pusher || member.retreat || member.is_overlapping;
    member.has_stepped_aside = member.rest == Rest::none && (member.has_stepped_aside || (had_rested && is_displaced));
    if (is_displaced && (had_rested || member.hold_seconds > 0)) {
        member.hold_seconds = stays_aside;
    } else if (member.hold_seconds > 0 && !is_being_passed(world, member)) {
        member.hold_seconds = std::max(member.hold_seconds - world.seconds, 0.0);
    }

    const bool is_blocked = glm::dot(choice.chosen, choice.wish) < glm::dot(choice.wish, choice.wish) / 4;
    member.is_parked =
        member.rest == Rest::arrived && !is_displaced && (member.is_parked || distance < parks_within || is_blocked);
}

/// The neighbour whose half-plane cuts most from the agent's preferred velocity.
std::optional<MemberIndex> most_in_the_way(const CrowdMember& member, const VelocityChoice& choice) {
    std::optional<MemberIndex> worst;
    double deepest = 0;
    for (std::size_t index = 0; index < member.neighbours.size(); ++index) {
        const HalfPlane& plane = choice.plane_for(member, index);
        if (const double depth = plane.offset - glm::dot(choice.preferred, plane.normal); depth > deepest) {
            deepest = depth;
            worst = member.neighbours[index].index;
        }
    }
    return worst;
}

void update_hindrance(const CrowdWorld& world, const VelocityChoice& choice, GroundVec2 moved, CrowdMember& member) {
    member.hindrance = Hindrance::none;
    member.blocker.reset();
    member.delay = 0;
    if (member.rest != Rest::none || member.speed == 0) {
        return;
    }
    std::optional<MemberIndex> blocker = member.pusher ? member.pusher : most_in_the_way(member, choice);
    if (member.retreat) {
        blocker = member.retreat->other.index;
    } else if (member.is_overlapping) {
        blocker = member.neighbours[0].index;
    }
    if (member.is_queuing()) {
        member.hindrance = Hindrance::turn;
    } else if (glm::length(moved) < glm::length(choice.velocity) * world.seconds / 4) {
        member.hindrance = Hindrance::scene;
    } else if (blocker) {
        member.blocker = world.id_of(*blocker);
        const bool is_external = world.members[*blocker].locomotion == Locomotion::external;
        member.hindrance = is_external ? Hindrance::external : Hindrance::agents;
    } else if (member.has_stepped_aside && member.hold_seconds > 0) {
        member.hindrance = Hindrance::agents;
    }
    if (member.hindrance != Hindrance::none) {
        const double wished = glm::length(choice.wish) * world.seconds;
        member.delay =
            member.retreat || wished == 0 ? 1 : std::clamp(1 - glm::dot(moved, choice.heading) / wished, 0.0, 1.0);
    }
}

void update_stall(const CrowdWorld& world, const VelocityChoice& choice, GroundVec2 moved, CrowdMember& member) {
    GroundVec2 heading = choice.heading;
    if (member.is_retreating()) {
        heading = direction_of(member.corridor.corner_after(*world.mesh, member.spot.at).at - member.spot.at);
    }
    member.remaining -= glm::dot(moved, heading);
    if (choice.bypass.group) {
        member.bypass.seconds += world.seconds;
    }
    const bool goes_round = choice.bypass.group && glm::length(moved) > member.speed * world.seconds / 2;
    if (member.rest != Rest::none || member.remaining < member.least_remaining - least_progress * member.radius) {
        member.least_remaining = member.remaining;
        member.stalled_seconds = 0;
    } else if (goes_round) {
        member.stalled_seconds = 0;
    } else if (member.status() != CrowdStatus::planning) {
        member.stalled_seconds += world.seconds;
    }
    member.least_remaining = std::max(member.least_remaining, member.remaining - longest_setback * member.radius);
    if (member.rest != Rest::none || member.remaining < member.bypass.remaining - passer_gap * member.radius) {
        member.bypass.remaining = member.remaining;
        member.bypass.seconds = 0;
    }
}

} // namespace

void review_step(const CrowdWorld& world, MemberIndex index, const VelocityChoice& choice, GroundVec2 moved,
                 CrowdMember& member) {
    member.bypass = choice.bypass;
    member.heading = choice.heading;
    member.right = choice.giving_way.right;
    member.pusher = choice.giving_way.pusher;
    member.is_overlapping = choice.giving_way.is_overlapping;
    member.pushed_seconds = member.pusher ? member.pushed_seconds + world.seconds
                                          : std::max(member.pushed_seconds - 2 * world.seconds, 0.0);
    const bool asks_for_room = member.rest == Rest::none || member.pusher || member.retreat || member.is_overlapping;
    member.drive = asks_for_room && !member.crossing ? choice.preferred : GroundVec2(0);

    update_hindrance(world, choice, moved, member);
    member.recent_delay += (member.delay - member.recent_delay) * std::min(world.seconds / delay_smoothing, 1.0);
    update_stall(world, choice, moved, member);
    update_rest(world, world.presences[index], choice, member);
}

} // namespace pg::detail
