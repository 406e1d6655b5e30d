#include "app/game/buggy.hpp"

#include "engine/collision/slide.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

// Decelerations. Coasting has a constant part, and a part for each unit of speed.
constexpr float rolling_drag = 3;
constexpr float air_drag = 0.18F;
constexpr float handbrake_drag = 7;
/// The share of gravity that speeds it up or slows it down on a slope.
constexpr float slope_pull = 0.3F;

/// How the buggy corners with a given traction.
struct Cornering {
    float radius; ///< Of its tightest turn.
    float max_yaw_rate;
    float grip; ///< The tyres' sideways acceleration.
};

Cornering cornering_with(float traction) {
    return {glm::mix(1.1F, Buggy::turning_radius, traction), glm::mix(2.8F, Buggy::steering_rate, traction),
            glm::mix(8.0F, 27.0F, traction)};
}

constexpr float wheel_radius = 0.45F;
constexpr float highest_ledge = 0.65F;
constexpr float probe_depth = 1.1F;
constexpr float suspension_travel = 0.3F;
/// The least y of a ground normal that the wheels can stand on.
constexpr float drivable = 0.66F;
/// The buggy takes off where the ground drops this much faster than it can fall, in its own units a second.
constexpr float take_off_rate = 0.5F;
constexpr float min_take_off_speed = 9;

/// Front left, front right, rear left, rear right.
constexpr std::array<Vec3, 4> wheel_places{
    {{-0.85F, 0, -0.95F}, {0.85F, 0, -0.95F}, {-0.85F, 0, 0.95F}, {0.85F, 0, 0.95F}}};

float towards(float value, float goal, float most) { return value + std::clamp(goal - value, -most, most); }

/// The rotation that faces `heading`, seen from above, and lies on the plane with that normal.
Quat lying_on(Vec3 normal, float heading) {
    const Vec3 ahead = direction_of(heading);
    return look_along(ahead - world_up * (glm::dot(ahead, normal) / normal.y), normal);
}

} // namespace

void Buggy::reset(GameQueries queries, Vec3 where, float facing, float level_scale) {
    *this = {};
    position = where;
    heading = facing;
    scale_ = level_scale;
    for (int pass = 0; pass < 4; ++pass) {
        climb_rate_ = 0;
        settle(queries, 1);
    }
    climb_rate_ = 0;
}

void Buggy::pose(Vec3 where, Vec3 top) {
    position = where;
    rotation_ = lying_on(top.y > 0 ? unit_or(top, world_up) : world_up, heading);
}

void Buggy::step(GameQueries queries, const Driving& driving, AtWall at_wall) {
    const Vec3 velocity_before = horizontal_velocity();
    const float climb_before = climb_rate_;
    traction_ = towards(traction_, driving.handbrake ? 0 : 1, (driving.handbrake ? 10.0F : 2.5F) * step_seconds);
    if (grounded_) {
        work_pedals(driving);
    }
    steer(queries, driving);
    if (grounded_) {
        grip();
    }
    contacts_.clear();
    if (ground_speed() != 0) {
        move_ahead(queries, at_wall);
    }
    settle(queries, 0.3F);
    const Vec3 push = glm::angleAxis(-heading, world_up) * (horizontal_velocity() - velocity_before) +
                      world_up * (climb_rate_ - climb_before) / scale_;
    spring(grounded_ ? push : Vec3(0));
    wheel_spin_ = std::remainder(wheel_spin_ - speed * step_seconds / wheel_radius, 2 * pi);
}

Vec3 Buggy::horizontal_velocity() const { return glm::angleAxis(heading, world_up) * Vec3(side_speed, 0, -speed); }

void Buggy::set_horizontal_velocity(Vec3 wanted) {
    const Vec3 local = glm::angleAxis(-heading, world_up) * wanted;
    speed = -local.z;
    side_speed = local.x;
}

Vec3 Buggy::velocity() const {
    return grounded_ ? lying_on(ground_normal_, heading) * Vec3(side_speed, 0, -speed) * scale_
                     : horizontal_velocity() * scale_ + world_up * climb_rate_;
}

OrientedBox Buggy::bumpers() const {
    return {body().to_world({0, 0.75F, 0}), Vec3(1.05F, 0.75F, 1.45F) * scale_, rotation_};
}

void Buggy::spring(Vec3 push) {
    constexpr float stiffness = 130;
    constexpr float damping = 9;
    constexpr Vec3 max_sway{0.14F, 0.26F, 0.16F};
    sway_rate_ += Vec3(-0.42F * push.z, -0.45F * push.y, 0.45F * push.x) -
                  (stiffness * sway_ + damping * sway_rate_) * step_seconds;
    sway_ = glm::clamp(sway_ + sway_rate_ * step_seconds, -max_sway, max_sway);
}

void Buggy::recoil(Vec3 direction) { spring(-2.5F * (glm::conjugate(rotation_) * direction)); }

Transform Buggy::chassis() const {
    constexpr Vec3 pivot{0, 0.6F, 0};
    const Quat lean(Vec3(sway_.x, 0, sway_.z));
    return body() * Transform{pivot - lean * pivot + world_up * sway_.y, lean};
}

void Buggy::work_pedals(const Driving& driving) {
    if (speed != 0) { // At rest, it stays parked on any slope.
        speed -= slope_pull * gravity * (lying_on(ground_normal_, heading) * world_forward).y * step_seconds;
    }
    const float wanted = driving.throttle * (driving.throttle > 0 ? top_speed : reverse_speed);
    if (wanted * speed < 0) {
        speed = towards(speed, 0, std::max(braking * std::abs(driving.throttle), rolling_drag) * step_seconds);
    } else if (std::abs(wanted) > std::abs(speed)) {
        speed = towards(speed, wanted, acceleration * (1 - 0.5F * std::abs(speed) / top_speed) * step_seconds);
    } else {
        speed = towards(speed, wanted, (rolling_drag + air_drag * std::abs(speed)) * step_seconds);
    }
    if (driving.handbrake) {
        speed = towards(speed, 0, handbrake_drag * step_seconds);
    }
}

void Buggy::steer(GameQueries queries, const Driving& driving) {
    const Cornering cornering = cornering_with(traction_);
    const float most = grounded_ ? std::min(ground_speed() / cornering.radius, cornering.max_yaw_rate) : 0;
    // A spin can leave it rolling backwards with the throttle down. The steering must not then change sides.
    const float direction = speed < 0 && driving.throttle <= 0 ? -1 : 1;
    float lock = driving.steer;
    if (driving.steer == 0 && driving.face && most > 0) {
        // It aims to close the angle over several steps, because the yaw rate lags behind the steering.
        constexpr float steps_to_close = 7;
        const float next = queries.turn_to({position, heading, *driving.face, driving.face_rate * steps_to_close});
        const float rate = std::remainder(next - heading, 2 * pi) / (steps_to_close * step_seconds);
        lock = direction * std::clamp(rate / most, -1.0F, 1.0F);
    }
    wheel_turn_ = towards(wheel_turn_, 0.5F * lock, 4 * step_seconds);
    yaw_rate_ = towards(yaw_rate_, direction * lock * most, (grounded_ ? 16.0F : 6.0F) * step_seconds);
    if (grounded_) {
        yaw_rate_ = std::clamp(yaw_rate_, -ground_speed(), ground_speed());
    }
    turn_nose(yaw_rate_ * step_seconds);
}

void Buggy::turn_nose(float angle) {
    if (angle != 0) {
        const Vec3 kept = horizontal_velocity();
        heading = std::remainder(heading + angle, 2 * pi);
        set_horizontal_velocity(kept);
    }
}

void Buggy::grip() {
    // Along a wall the tyres give way, or they would hold the buggy against it.
    const float strength = cornering_with(traction_).grip * (contacts_.empty() ? 1 : 0.1F);
    const float held = towards(side_speed, 0, strength * (1 + 0.12F * std::abs(side_speed)) * step_seconds);
    if (std::abs(speed) > 0.5F * std::abs(side_speed)) {
        // Rolling tyres turn most of the sideways motion forwards, so that a corner costs little speed.
        speed = std::copysign(std::sqrt(squared(speed) + 0.8F * (squared(side_speed) - squared(held))), speed);
    }
    side_speed = held;
}

void Buggy::move_ahead(GameQueries queries, AtWall at_wall) {
    const Vec3 wanted = (grounded_ ? velocity() : horizontal(velocity())) * step_seconds;
    const Sphere start = sphere();
    if (const auto hit = at_wall == AtWall::stop ? queries.sweep(Purpose::body, start, wanted) : std::nullopt) {
        constexpr float gap = 0.02F; // It stops this far short, which leaves it free to back away.
        position += wanted * std::max(hit->fraction - gap * scale_ / glm::length(wanted), 0.0F);
        contacts_ = {{static_cast<const Part&>(*hit), hit->point, hit->normal}};
        speed = side_speed = 0;
        return;
    }
    Vec3 end = queries.slide(Purpose::body, start, wanted, contacts_);

    std::vector<Contact> met = contacts_;
    Vec3 motion = wanted;
    const auto is_wall = [](const Contact& contact) { return contact.normal.y < drivable; };
    for (int pass = 0; pass < 3 && std::ranges::any_of(met, is_wall); ++pass) {
        motion = along_walls(horizontal(motion), met, drivable);
        end = queries.slide(Purpose::body, start, motion, met);
    }
    position += end - start.center;
    if (std::ranges::any_of(contacts_, is_wall)) {
        glance_off(horizontal(end - start.center) / (scale_ * step_seconds));
    }
}

void Buggy::glance_off(Vec3 slid) {
    const Vec3 before = horizontal_velocity();
    // The part of this step before the impact ran straight, so `slid` can still point a little into the wall.
    set_horizontal_velocity(along_walls(glm::length(slid) < glm::length(before) ? slid : before, contacts_, drivable));
    // A glancing blow swings the nose along the wall. One that is nearly head-on does not.
    if (ground_speed() > 0.3F * glm::length(before)) {
        const float along = heading_of(speed < 0 ? -horizontal_velocity() : horizontal_velocity());
        const float most = 0.35F * ground_speed() * step_seconds;
        turn_nose(std::clamp(std::remainder(along - heading, 2 * pi), -most, most));
    }
}

void Buggy::push_back(GameQueries queries, Vec3 offset) {
    std::vector<Contact> met;
    const Sphere start = sphere();
    position += queries.slide(Purpose::body, start, horizontal(offset), met) - start.center;
    const Vec3 away = unit_or(horizontal(offset), Vec3(0));
    set_horizontal_velocity(horizontal_velocity() - away * std::min(glm::dot(horizontal_velocity(), away), 0.0F));
}

std::optional<float> Buggy::probe_wheels(GameQueries queries) {
    const Transform stance{position, lying_on(ground_normal_, heading), Vec3(scale_)};
    std::array<Vec3, 4> feet{};
    float rise = 0;
    int standing = 0;
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        Wheel& wheel = wheels_[i];
        feet[i] = stance.rotation * wheel_places[i] * scale_;
        wheel.probe = {position + feet[i] + world_up * highest_ledge * scale_,
                       position + feet[i] - world_up * probe_depth * scale_};
        wheel.ground = queries.raycast(Purpose::wheel, ray_along(wheel.probe));
        if (wheel.ground && wheel.ground->normal.y < drivable) {
            wheel.ground.reset();
        }
        if (wheel.ground) {
            const float height = highest_ledge * scale_ - wheel.ground->distance;
            feet[i].y += height;
            rise += height;
            ++standing;
        }
    }
    if (standing == 0) {
        return std::nullopt;
    }
    rise /= static_cast<float>(standing);
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        feet[i].y += wheels_[i].ground ? 0 : rise;
    }
    if (const Vec3 normal = unit_or(glm::cross((feet[1] - feet[2]) / scale_, (feet[0] - feet[3]) / scale_), world_up);
        normal.y >= drivable) {
        ground_normal_ = normal;
    }
    return position.y + rise;
}

bool Buggy::meets_ground(std::optional<float> ground) {
    const float free_rate = climb_rate_ - gravity * scale_ * step_seconds;
    const float ground_rate = (lying_on(ground_normal_, heading) * Vec3(side_speed, 0, -speed)).y * scale_;
    const bool is_fast = ground_speed() > min_take_off_speed;
    const bool takes_off = is_fast && free_rate - ground_rate > take_off_rate * scale_;
    // Moving along the ground has already carried it up or down, so the suspension only has to close a small gap.
    const bool meets = ground && (grounded_ ? position.y - *ground < 0.8F * suspension_travel * scale_ && !takes_off
                                            : position.y + free_rate * step_seconds <= *ground);
    landing_speed_ = meets && !grounded_ ? std::max(ground_rate - free_rate, 0.0F) / scale_ : 0;
    if (grounded_ && !meets) { // Of its speed along the slope, only the horizontal part carries it on.
        speed = std::copysign(
            std::sqrt(std::max(squared(speed) - squared(climb_rate_ / scale_), 0.25F * squared(speed))), speed);
    }
    climb_rate_ = !meets || (is_fast && free_rate > ground_rate) ? free_rate : ground_rate;
    return meets;
}

void Buggy::settle(GameQueries queries, float tilt_share) {
    const Vec3 normal_before = ground_normal_;
    const std::optional<float> ground = probe_wheels(queries);
    grounded_ = meets_ground(ground);
    if (!grounded_) { // In the air, the nose follows the arc a part of the way.
        const float pitch = 0.45F * std::atan2(climb_rate_ / scale_, std::max(std::abs(speed), min_take_off_speed));
        const Vec3 along_arc = world_up - direction_of(heading) * std::tan(pitch) * glm::clamp(speed, -1.0F, 1.0F);
        ground_normal_ = glm::normalize(glm::mix(normal_before, along_arc, 0.05F));
    }

    const float drop = grounded_ ? ground.value_or(0) - position.y : climb_rate_ * step_seconds;
    if (std::abs(drop) > 1e-4F * scale_ + 1e-7F * std::abs(position.y)) {
        std::vector<Contact> met;
        const Sphere start = sphere();
        const Vec3 moved = queries.slide(Purpose::body, start, world_up * drop, met) - start.center;
        position += moved;
        if (!grounded_ && !met.empty() && std::abs(moved.y) < 0.1F * std::abs(drop)) {
            grounded_ = true; // Wedged with its wheels in the air. This lets it drive out.
            climb_rate_ = 0;
        }
    }

    const Vec3 top = glm::normalize(glm::mix(rotation_ * world_up, ground_normal_, tilt_share));
    rotation_ = lying_on(glm::distance(top, ground_normal_) < 1e-4F ? ground_normal_ : top, heading);
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        const std::optional<RayHit>& under = wheels_[i].ground;
        const float lift = under ? (under->point.y - body().to_world(wheel_places[i]).y) / scale_ : -suspension_travel;
        wheels_[i].lift = std::clamp(lift, -suspension_travel, suspension_travel);
    }
}

Transform Buggy::wheel_at_rest(std::size_t index) { return {wheel_places[index] + world_up * wheel_radius}; }

Transform Buggy::wheel_transform(std::size_t index) const {
    const bool is_front = wheel_places[index].z < 0;
    return body() *
           Transform{wheel_at_rest(index).position + world_up * wheels_[index].lift,
                     glm::angleAxis(is_front ? wheel_turn_ : 0, world_up) * glm::angleAxis(wheel_spin_, world_right)};
}

} // namespace pg::app
