#include "app/game/driver.hpp"

#include "app/world/polyline.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// How far the buggy may cut a corner.
constexpr float corner_cut = 0.35F;
constexpr float crawl = 2.4F;
/// How far it strays in either gear while it turns round.
constexpr float shuffle_reach = 0.7F;

float turn_from(float heading, Vec3 direction) { return std::remainder(heading_of(direction) - heading, 2 * pi); }

struct Corner {
    float speed;
    float lead; ///< How far before the corner the buggy begins to turn.
};

/// The widest arc that passes within `corner_cut` of a waypoint.
Corner corner_at(const std::vector<Vec3>& route, std::size_t index) {
    const float half_turn =
        std::abs(turn_from(heading_of(route[index] - route[index - 1]), route[index + 1] - route[index])) / 2;
    const float radius = std::min(corner_cut * std::cos(half_turn) / (1.0001F - std::cos(half_turn)),
                                  Buggy::top_speed / Buggy::steering_rate);
    const float speed = std::max(radius * Buggy::steering_rate, crawl);
    return {speed, std::clamp(radius * std::tan(half_turn) + 0.06F * speed, 0.3F, 3.0F)};
}

} // namespace

float throttle_for(const Buggy& buggy, float speed) {
    const float excess = speed == 0 ? std::abs(buggy.speed) : (buggy.speed - speed) * std::copysign(1.0F, speed);
    if (excess > 0.4F) {
        return std::copysign(1.0F, -buggy.speed);
    }
    return speed / (speed > 0 ? Buggy::top_speed : Buggy::reverse_speed);
}

void Driver::rejoin_at(Vec3 point) {
    const auto distance = [&](std::size_t end) {
        return closest_point(Capsule{route_[end - 1], route_[end], 0}, point).distance;
    };
    next_ = 1;
    for (std::size_t end = 2; end < route_.size(); ++end) {
        if (distance(end) < distance(next_)) {
            next_ = end;
        }
    }
    turning_at_.reset();
}

float Driver::distance_left(const Buggy& buggy) const {
    return (glm::length(horizontal(route_[next_] - buggy.position)) +
            polyline_length(std::span(route_).subspan(next_))) /
           scale_;
}

float Driver::safe_speed(float to_waypoint) const {
    // This assumes half of the braking power, since the brakes do nothing in the air.
    const auto slowing_to = [](float speed, float distance) {
        return std::sqrt(squared(speed) + Buggy::braking * std::max(distance, 0.0F));
    };
    float speed = cruising_speed_;
    float distance = to_waypoint;
    for (std::size_t index = next_; index + 1 < route_.size(); ++index) {
        const Corner corner = corner_at(route_, index);
        speed = std::min(speed, slowing_to(corner.speed, distance - corner.lead));
        distance += glm::distance(route_[index], route_[index + 1]) / scale_;
    }
    return at_end_ == AtEnd::stop ? std::min(speed, slowing_to(1.5F, distance - 0.5F)) : speed;
}

float Driver::shuffle(const Buggy& buggy, Vec3 middle) {
    const Vec3 strayed = horizontal(buggy.position - middle) / scale_;
    const bool has_gone_far =
        glm::length(strayed) > shuffle_reach && glm::dot(strayed, direction_of(buggy.heading)) * gear_ > 0.3F;
    if (has_gone_far || blocked_for_ > 10) {
        gear_ = -gear_;
        blocked_for_ = 0;
    }
    return throttle_for(buggy, gear_ * crawl);
}

Driving Driver::drive(const Buggy& buggy) {
    const auto along = [&] { return unit_or(horizontal(route_[next_] - route_[next_ - 1]), world_forward); };
    const auto left = [&] { return glm::dot(route_[next_] - buggy.position, along()) / scale_; };
    while (next_ + 1 < route_.size() && left() < corner_at(route_, next_).lead) {
        ++next_;
    }
    // Steers for a point a little ahead on the leg: pure pursuit (Coulter, "Implementation of the Pure Pursuit Path
    // Tracking Algorithm", 1992).
    float beyond_waypoint = 1.5F + 0.25F * std::abs(buggy.speed) - left();
    if (at_end_ == AtEnd::stop && next_ + 1 == route_.size()) {
        beyond_waypoint = std::min(beyond_waypoint, 0.0F);
    }
    const Vec3 ahead = route_[next_] + along() * beyond_waypoint * scale_ - buggy.position;
    const float off_course = std::abs(turn_from(buggy.heading, ahead));

    blocked_for_ = buggy.ground_speed() < 1 && !buggy.contacts().empty() ? blocked_for_ + 1 : 0;
    reversing_for_ = blocked_for_ > 40 ? 35 : std::max(reversing_for_ - 1, 0);
    if (off_course < 0.25F) {
        turning_at_.reset();
    } else if (!turning_at_ && off_course > 0.9F && buggy.ground_speed() < 1.5F * crawl) {
        turning_at_ = buggy.position;
        gear_ = 1;
    }

    Driving driving{.face = heading_of(ahead), .face_rate = pi};
    if (turning_at_) {
        driving.throttle = shuffle(buggy, *turning_at_);
    } else if (reversing_for_ > 0) {
        driving.throttle = -0.6F;
    } else {
        const float steady = std::max(cruising_speed_ * (1.25F - 1.8F * off_course), crawl);
        driving.throttle = throttle_for(buggy, std::min(steady, safe_speed(std::abs(left()))));
    }
    driving.handbrake = turning_at_ || (off_course > 0.3F && buggy.ground_speed() < 2 * crawl);
    return driving;
}

} // namespace pg::app
