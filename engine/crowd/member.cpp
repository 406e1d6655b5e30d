#include "engine/crowd/detail/member.hpp"

namespace pg::detail {

CrowdStatus CrowdMember::status() const {
    if (is_refused) {
        return CrowdStatus::refused;
    }
    if (locomotion == Locomotion::external) {
        return CrowdStatus::idle;
    }
    if (traversal) {
        return CrowdStatus::on_link;
    }
    if (spot.polygon == no_polygon) {
        return CrowdStatus::off_mesh;
    }
    if (retreat || has_stepped_aside || is_overlapping || is_outside) {
        return CrowdStatus::giving_way;
    }
    if (plan == Plan::unreachable) {
        return CrowdStatus::unreachable;
    }
    if (!goal) {
        return CrowdStatus::idle;
    }
    if (rest != Rest::none) {
        return rest == Rest::arrived ? CrowdStatus::arrived : CrowdStatus::gathered;
    }
    if (is_queuing()) {
        return CrowdStatus::queuing;
    }
    return plan == Plan::wanted && corridor.size() == 0 ? CrowdStatus::planning : CrowdStatus::walking;
}

Precedence CrowdMember::precedence() const {
    if (!is_steered() || speed == 0 || traversal) {
        return Precedence::immovable;
    }
    if (is_overlapping || is_outside || (retreat && retreat->leads && !retreat->is_clear)) {
        return Precedence::escaping;
    }
    if (rest != Rest::none && !retreat) {
        return Precedence::settled;
    }
    if (retreat || is_queuing() || hold_seconds > 0 || heading == GroundVec2(0)) {
        return Precedence::waiting;
    }
    if (insistence) {
        return Precedence::insisting;
    }
    if (gate_left) {
        return Precedence::leaving;
    }
    return ticket ? Precedence::admitted : Precedence::walking;
}

AgentSnapshot CrowdMember::snapshot() const {
    constexpr double held_up_delay = 0.3;
    const bool is_held_up = recent_delay > held_up_delay;
    const float far_height = traversal ? traversal->link.to.at.y : height;
    return {.at = at,
            .far_end = traversal ? to_ground(traversal->link.to.at) : at,
            .low = std::min(height, far_height),
            .high = std::max(height, far_height),
            .radius = radius,
            .velocity = traversal ? GroundVec2(0) : velocity,
            .drive = locomotion == Locomotion::external ? velocity : drive,
            .heading = heading,
            .right_of_way = right_of_way,
            .precedence = precedence(),
            .status = status(),
            .is_held_up = is_held_up,
            .is_overlapping = is_overlapping,
            .priority = priority,
            .remaining = remaining,
            .queue_distance = (is_queuing() || is_held_up) && !passings.empty() ? glm::distance(at, passings[0].at) : 0,
            .insists_since = insistence ? insistence->since : 0,
            .polygon = spot.polygon,
            .target = to_ground(destination.point.at)};
}

} // namespace pg::detail
