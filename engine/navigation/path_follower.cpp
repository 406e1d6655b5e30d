#include "engine/core/assert.hpp"
#include "engine/navigation/detail/projectile.hpp"
#include "engine/navigation/nav_path.hpp"

namespace pg {
namespace {

// As fractions of the arrival radius.
constexpr float max_cut = 0.2F;
constexpr float exactly = 0.01F;

/// Progress is getting nearer by what the agent's speed covers in this many seconds.
constexpr float progress_seconds = 0.1F;

float distance_across(Vec3 from, Vec3 to) { return glm::length(horizontal(to - from)); }

/// It slows down so as not to overshoot.
Vec3 velocity_towards(Vec3 from, Vec3 to, float speed, float seconds) {
    const float distance = distance_across(from, to);
    return distance > 0 ? horizontal(to - from) / distance * std::min(speed, distance / seconds) : Vec3(0);
}

} // namespace

PathFollower::PathFollower(const NavPath& path, float arrival_radius)
    : corners_(path.corners), links_(path.links), lowest_ground_(path.lowest_ground), arrival_radius_(arrival_radius),
      height_tolerance_(path.height_tolerance) {
    PG_ASSERT(arrival_radius >= 0, "the arrival radius is not negative");
}

bool PathFollower::is_level_with_corner(Vec3 feet) const {
    return std::abs(feet.y - corners_[next_].at.y) <= height_tolerance_;
}

bool PathFollower::has_reached(Vec3 feet, Vec3 point) {
    const float distance = distance_across(feet, point);
    const bool is_closing = distance < std::exchange(last_distance_, distance);
    const bool is_there = distance <= (is_closing ? exactly : 1) * arrival_radius_;
    if (is_there) {
        last_distance_ = infinity;
    }
    return is_there;
}

void PathFollower::pass_corner(float speed, float gravity) {
    const NavCorner& corner = corners_[next_++];
    last_distance_ = infinity;
    headway_ = {};
    if (corner.takes_link && !has_arrived()) {
        const Vec3 link = corners_[next_].at - corner.at;
        Leap leap = detail::projectile_along(link, speed, gravity);
        if (next_link_ < links_.size()) {
            leap = links_[next_link_++].leap.value_or(leap);
        }
        flight_ = {leap, corner.at + unit_or(horizontal(link), Vec3(0)) * leap.run_up};
    }
}

std::optional<PathFollower::Steering> PathFollower::fly(Flight& flight, Vec3 feet, float seconds) {
    const Vec3 landing = corners_[next_].at;
    if (!flight.seconds) {
        if (flight.leap.run_up > 0 && !has_reached(feet, flight.take_off)) {
            return Steering{velocity_towards(feet, flight.take_off, flight.leap.speed, seconds)};
        }
        flight.seconds = seconds;
        return Steering{velocity_towards(feet, landing, flight.leap.speed, seconds), flight.leap.jump};
    }
    if (*flight.seconds >= flight.leap.seconds && distance_across(feet, landing) <= arrival_radius_ &&
        is_level_with_corner(feet)) {
        return std::nullopt;
    }
    *flight.seconds += seconds;
    return Steering{velocity_towards(feet, landing, flight.leap.speed, seconds)};
}

PathFollower::Steering PathFollower::steer(Vec3 feet, float speed, float seconds, float gravity) {
    if (!is_finite(feet) || !std::isfinite(speed + seconds + gravity)) {
        return {};
    }
    PG_ASSERT(speed > 0 && seconds >= 0 && gravity >= 0,
              "the speed is positive, and the time and gravity are not negative");
    const Steering steering = head_for_corner(feet, speed, seconds, gravity);
    if (!has_arrived()) {
        measure_headway(feet, flight_ ? std::min(speed, flight_->leap.speed) : speed, seconds);
    }
    return steering;
}

PathFollower::Steering PathFollower::head_for_corner(Vec3 feet, float speed, float seconds, float gravity) {
    for (; !has_arrived(); pass_corner(speed, gravity)) {
        if (flight_) {
            if (const std::optional<Steering> steering = fly(*flight_, feet, seconds)) {
                return *steering;
            }
            flight_.reset();
        }
        const Vec3 corner = corners_[next_].at;
        const float distance = distance_across(feet, corner);
        const bool is_goal = next_ + 1 == corners_.size();
        const bool is_level = is_level_with_corner(feet);
        if (is_level && (is_goal ? distance <= arrival_radius_ : has_reached(feet, corner))) {
            continue;
        }
        if (is_goal || !is_level || corners_[next_].takes_link || distance >= speed * seconds) {
            return {velocity_towards(feet, corner, speed, seconds)};
        }
        // This step reaches the corner. The rest of it goes along the next leg, as far as that cuts the corner little.
        const Vec3 arriving = horizontal(corner - feet) / distance;
        const Vec3 leg = horizontal(corners_[next_ + 1].at - corner);
        const Vec3 leaving = unit_or(leg, arriving);
        const float turn = glm::distance(arriving, leaving);
        const float rest = std::min(speed * seconds - distance, glm::length(leg));
        pass_corner(speed, gravity);
        const float onwards = rest * turn > max_cut * arrival_radius_ ? max_cut * arrival_radius_ / turn : rest;
        return {velocity_towards(feet, corner + leaving * onwards, speed, seconds)};
    }
    return {};
}

void PathFollower::measure_headway(Vec3 feet, float speed, float seconds) {
    const Vec3 corner = corners_[next_].at;
    const float distance = distance_across(feet, corner);
    const float height = std::abs(feet.y - corner.y);
    const float least_gain = speed * progress_seconds;
    const bool is_at_corner = distance <= arrival_radius_;
    const bool has_fallen = next_ < lowest_ground_.size() && feet.y < lowest_ground_[next_] - height_tolerance_;
    const bool is_in_flight = flight_ && flight_->seconds && *flight_->seconds <= flight_->leap.seconds;
    // An agent that is over its corner may still be dropping onto it.
    const bool has_gained =
        distance <= headway_.distance - least_gain || (is_at_corner && height <= headway_.height - least_gain);

    headway_.feet = feet;
    headway_.seconds += std::exchange(headway_.last_step, seconds);
    if (is_in_flight || (has_gained && !has_fallen)) {
        headway_.distance = std::min(headway_.distance, distance);
        if (is_at_corner) {
            headway_.height = std::min(headway_.height, height);
        }
        headway_.seconds = 0;
    }

    if (flight_ && flight_->seconds) {
        headway_.reason = Stall::Reason::missed_link;
    } else if (has_fallen || (is_at_corner && !is_level_with_corner(feet))) {
        headway_.reason = Stall::Reason::wrong_height;
    } else if (distance > headway_.distance + std::max(arrival_radius_, least_gain)) {
        headway_.reason = Stall::Reason::pushed_back;
    } else {
        headway_.reason = Stall::Reason::blocked;
    }
}

std::optional<Stall> PathFollower::stall(float patience) const {
    if (headway_.seconds > 0 && headway_.seconds >= patience) {
        return Stall{headway_.reason, headway_.feet, headway_.seconds};
    }
    return std::nullopt;
}

} // namespace pg
