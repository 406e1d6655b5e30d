#include "engine/crowd/detail/progress.hpp"

#include "engine/crowd/detail/arrival.hpp"

namespace pg::detail {
namespace {

// In seconds.
constexpr double delay_smoothing = 0.25;
constexpr double insists_after = 8;
constexpr double gives_up_after = 12;
constexpr double pause_seconds = 0.2;    ///< After giving ground.
constexpr double recovery_seconds = 0.4; ///< From the end of that pause to its full speed.

// In the agent's radii, along its path.
constexpr double least_progress = 0.25;
constexpr double clear_progress = 2; ///< After a longer setback, regaining this much counts as progress too.
constexpr double insists_for = 5;

/// Whether the agent is close behind one who goes its way. It then gains nothing by asking others for room.
bool is_following(const CrowdWorld& world, const CrowdMember& member) {
    constexpr double same_way = 0.5; // The cosine of an angle.
    return std::ranges::any_of(member.neighbours, [&](const Neighbour& neighbour) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        return neighbour.gap < member.radius && other.is_under_way() &&
               glm::dot(other.heading, member.heading) > same_way &&
               glm::dot(neighbour.direction, member.heading) > same_way &&
               glm::dot(neighbour.direction, other.heading) > 0;
    });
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
    if (member.rest != CrowdMember::Rest::none || member.speed == 0) {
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
    } else if (glm::length(choice.chosen) > member.speed / 10 &&
               glm::length(moved) < glm::length(choice.velocity) * world.seconds / 4) {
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
    if (member.rest != CrowdMember::Rest::none ||
        member.remaining < member.least_remaining - least_progress * member.radius) {
        member.least_remaining = member.remaining;
        member.stalled_seconds = 0;
    } else if (goes_round) {
        member.stalled_seconds = 0;
    } else if (member.status() != CrowdStatus::planning) {
        member.stalled_seconds += world.seconds;
    }
    member.least_remaining = std::max(member.least_remaining, member.remaining - clear_progress * member.radius);
    if (member.rest != CrowdMember::Rest::none ||
        member.remaining < member.bypass.remaining - clear_progress * member.radius) {
        member.bypass.remaining = member.remaining;
        member.bypass.seconds = 0;
    }
}

void update_insistence(const CrowdWorld& world, CrowdMember& member) {
    const bool is_free = member.rest != CrowdMember::Rest::none || member.is_queuing() || !world.settings.turn_taking;
    // If that has not helped, another gets to try, or the other direction.
    const bool has_failed =
        member.insistence && std::min(member.stalled_seconds, world.time - member.insistence->since) > gives_up_after;
    if (has_failed && member.ticket) {
        member.ticket = {member.ticket->last_gate, world.time, false, member.ticket->company};
    }
    if (is_free || has_failed || (member.insistence && member.remaining < member.insistence->until_remaining)) {
        member.insistence.reset();
        member.jammed_seconds = 0;
        return;
    }
    const bool is_jammed = member.stalled_seconds > 0 && member.hindrance != Hindrance::external && !member.retreat &&
                           !is_following(world, member);
    member.jammed_seconds = is_jammed ? member.jammed_seconds + world.seconds : 0;
    if (!member.insistence && member.jammed_seconds > insists_after) {
        member.insistence = {world.time, member.remaining - insists_for * member.radius};
    }
}

} // namespace

void review_step(const CrowdWorld& world, MemberIndex index, const VelocityChoice& choice, GroundVec2 moved,
                 CrowdMember& member) {
    member.bypass = choice.bypass;
    member.heading = choice.heading;
    member.right_of_way = choice.giving_way.right_of_way;
    member.pusher = choice.giving_way.pusher;
    member.is_overlapping = choice.giving_way.is_overlapping;
    member.pushed_seconds = member.pusher ? member.pushed_seconds + world.seconds
                                          : std::max(member.pushed_seconds - 2 * world.seconds, 0.0);
    const bool gives_ground = member.pusher && glm::dot(choice.preferred, choice.heading) < -member.speed / 20;
    member.eagerness = gives_ground ? -pause_seconds / recovery_seconds
                                    : std::min(member.eagerness + world.seconds / recovery_seconds, 1.0);
    const bool asks_for_room = member.rest == CrowdMember::Rest::none || member.is_displaced();
    member.drive = asks_for_room ? choice.preferred : GroundVec2(0);

    update_hindrance(world, choice, moved, member);
    member.recent_delay += (member.delay - member.recent_delay) * std::min(world.seconds / delay_smoothing, 1.0);
    update_stall(world, choice, moved, member);
    update_rest(world, world.snapshots[index], choice, member);
    update_insistence(world, member);
}

} // namespace pg::detail
