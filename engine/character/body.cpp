#include "engine/character/detail/body.hpp"

#include "engine/geometry/portable_math.hpp"

namespace pg::detail {

CharacterBody::CharacterBody(const Scene& scene, const Filter& filter, const Agent& agent, double height)
    : scene_(scene), filter_(filter), agent_(agent),
      skin_(std::min(tolerance::skin, tolerance::skin_of_radius * agent.radius)),
      inflated_radius_(agent.radius + skin_), axis_length_(std::max(height - 2 * agent.radius, 0.0)),
      min_normal_y_(portable::cos(agent.max_slope) - tolerance::parallel),
      max_gradient_(portable::tan(agent.max_slope)) {}

NearbyGeometry CharacterBody::gather_nearby(const DVec3& feet, const DVec3& motion) const {
    const double rise = std::min(double{agent_.step_height}, height());
    return {scene_, filter_, axis_at(feet + motion / 2.0), inflated_radius_, glm::length(motion) + 2 * skin_, rise};
}

std::optional<BodyHit> CharacterBody::sweep(const DVec3& feet, const DVec3& motion) const {
    const CapsuleCast cast(axis_at(feet), inflated_radius_, motion, 2 * tolerance::min_radius);
    const std::optional<EarliestImpact::Found> first =
        nearby_ != nullptr ? nearby_->first_blocking(cast) : cast_shape(scene_, cast, filter_).first_blocking();
    return first ? std::optional(BodyHit{first->impact.fraction, first->impact.separation, first->part}) : std::nullopt;
}

std::optional<BodyHit> CharacterBody::deepest_penetration(const DVec3& feet, double allowed) const {
    std::optional<BodyHit> deepest;
    const auto keep_deepest = [&](Separation separation, const Part& part) {
        separation.distance -= inflated_radius_;
        if (!deepest || std::pair(separation.distance, part) < std::pair(deepest->contact.distance, deepest->part)) {
            deepest = {0, separation, part};
        }
    };
    if (nearby_ != nullptr) {
        nearby_->visit_separations(axis_at(feet), inflated_radius_ - allowed, keep_deepest);
    } else {
        visit_separations(scene_, axis_at(feet), inflated_radius_ - allowed, filter_, keep_deepest);
    }
    return deepest;
}

bool CharacterBody::is_ramp(const BodyHit& hit, double floor) const {
    const Separation& contact = hit.contact;
    if (!is_walkable(contact.normal)) {
        return false;
    }
    if (contact.feature.kind == Feature::Kind::face || contact.point.y <= floor + agent_.step_height + skin_) {
        return true;
    }
    // A wide capsule touches a stair well ahead of its feet, so measure the step from the ground just before the edge.
    const double before = agent_.radius / 32;
    const auto lower =
        raycast(contact.point + unit_or(horizontal(contact.normal), DVec3(0)) * before + upwards * before, -upwards,
                before + agent_.step_height + skin_);
    return lower && is_walkable(lower->normal);
}

std::optional<GroundContact> CharacterBody::tread_behind(const BodyHit& hit, double floor) const {
    const DVec3& edge = hit.contact.point;
    const double highest = floor + agent_.step_height + skin_;
    if (hit.contact.normal.y <= 0 || edge.y > highest) {
        return std::nullopt;
    }
    const DVec3 inwards = unit_or(-horizontal(hit.contact.normal), DVec3(0));
    // Probe downwards at three distances behind the edge. The nearest probe allows for a tread that slopes upwards.
    // The farther ones find the tread beyond a bevel or a rail.
    const double nearest = agent_.radius / 8;
    const auto is_blocked = [&](const DVec3& above, double depth) {
        return scene_.raycast_any({Vec3(above), Vec3(inwards), static_cast<float>(depth)}, filter_);
    };
    const auto tread_under = [&](const DVec3& above, double depth) {
        const auto tread = raycast(above + inwards * depth, -upwards, above.y - edge.y + max_rise(depth) + skin_);
        return tread && is_walkable(tread->normal) ? tread : std::nullopt;
    };
    const double sloping_height = edge.y + max_rise(nearest) + skin_;
    const DVec3 above_slope(edge.x, std::max(highest, sloping_height), edge.z);
    if (const auto tread = tread_under(above_slope, nearest); tread && !is_blocked(above_slope, nearest)) {
        const bool starts_at_edge = tread->point.y <= sloping_height;
        return GroundContact{hit.part, edge, tread->normal,
                             starts_at_edge ? edge.y : std::max(edge.y, double{tread->point.y})};
    }
    const DVec3 above(edge.x, highest, edge.z);
    for (const double depth : {4 * nearest, 8 * nearest}) {
        if (is_blocked(above, depth)) {
            break; // So is a farther probe.
        }
        if (const auto tread = tread_under(above, depth)) {
            return GroundContact{hit.part, edge, tread->normal, std::max(edge.y, double{tread->point.y})};
        }
    }
    return std::nullopt;
}

std::optional<GroundContact> CharacterBody::ground_at(const BodyHit& hit, const DVec3& feet, double floor) const {
    const Separation& contact = hit.contact;
    if (is_ramp(hit, floor)) {
        return GroundContact{hit.part, contact.point, contact.normal, contact.point.y,
                             contact.feature.kind == Feature::Kind::face};
    }
    const std::optional<GroundContact> tread = tread_behind(hit, floor);
    return tread && (is_over_ground(feet) || has_ground_beyond(contact, tread->height)) ? tread : std::nullopt;
}

bool CharacterBody::has_ground_beyond(const Separation& edge, double height) const {
    const DVec3 outwards = unit_or(horizontal(edge.normal), DVec3(0));
    const double lowest = height - agent_.step_height - skin_;
    const double radius = agent_.radius;
    // The farther probe finds the ground at the foot of a bevel.
    for (const double distance : {radius / 32, radius / 2}) {
        const DVec3 above = edge.point + outwards * distance + upwards * (radius / 32);
        if (const auto lower = raycast(above, -upwards, std::max(above.y - lowest, 0.0));
            lower && lower->distance > 0 && is_walkable(lower->normal)) {
            return true;
        }
    }
    // A ball that has just cleared this edge is dropped, to find the far side of a gap.
    const DVec3 center = edge.point + outwards * (inflated_radius_ + skin_) + upwards * (radius + agent_.step_height);
    const EarliestImpact impacts = cast_shape(
        scene_, CapsuleCast({center, center}, radius, upwards * (lowest - center.y), 2 * tolerance::min_radius),
        filter_);
    const auto& first = impacts.first_blocking();
    if (!first || first->impact.separation.point.y < lowest) {
        return false;
    }
    const BodyHit far_side{0, first->impact.separation, first->part};
    const DVec3 across = horizontal(far_side.contact.point - edge.point);
    const bool is_opposite = glm::dot(across, outwards) >= 0.94 * glm::length(across); // Within 20 degrees.
    const bool faces_back = glm::dot(far_side.contact.normal, outwards) < 0; // Otherwise it is this side, falling away.
    return is_opposite && (is_ramp(far_side, height) || (faces_back && tread_behind(far_side, height)));
}

} // namespace pg::detail
