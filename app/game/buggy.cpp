#include "app/game/buggy.hpp"

#include "engine/collision/slide.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float reverse_speed = 8;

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

void Buggy::step(GameQueries queries, const Driving& driving) {
    const float speed_before = speed;
    const float heading_before = heading;
    const float climb_before = climb_rate_;
    steer(queries, driving);
    contacts_.clear();
    if (speed != 0) {
        move_ahead(queries);
    }
    settle(queries, 0.3F);
    if (grounded_) {
        spring({-speed * std::remainder(heading - heading_before, 2 * pi), (climb_rate_ - climb_before) / scale_,
                speed_before - speed});
    } else {
        spring(Vec3(0));
    }
    wheel_spin_ = std::remainder(wheel_spin_ - speed * step_seconds / wheel_radius, 2 * pi);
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

void Buggy::steer(GameQueries queries, const Driving& driving) {
    const float before = heading;
    if (grounded_) {
        const float wanted = driving.throttle * (driving.throttle > 0 ? top_speed : reverse_speed);
        const bool slowing = std::abs(wanted) < std::abs(speed) || wanted * speed < 0;
        speed = towards(speed, wanted, (slowing ? braking : acceleration) * step_seconds);
    }
    if (driving.steer != 0) {
        heading =
            std::remainder(heading + (speed < 0 ? -1.0F : 1.0F) * driving.steer * steering_rate * step_seconds, 2 * pi);
    } else if (driving.face) {
        heading = queries.turn_to({position, heading, *driving.face, driving.face_rate});
    }
    const float turning = std::remainder(heading - before, 2 * pi) / (steering_rate * step_seconds);
    wheel_turn_ =
        towards(wheel_turn_, std::clamp(speed < 0 ? -turning : turning, -1.0F, 1.0F) * 0.5F, 4 * step_seconds);
}

void Buggy::move_ahead(GameQueries queries) {
    const Vec3 wanted = (grounded_ ? lying_on(ground_normal_, heading) * world_forward : direction_of(heading)) *
                        speed * scale_ * step_seconds;
    const Sphere start = sphere();
    Vec3 end = queries.slide(Purpose::body, start, wanted, contacts_);

    std::vector<Contact> met = contacts_;
    Vec3 motion = wanted;
    const auto is_wall = [](const Contact& contact) { return contact.normal.y < drivable; };
    for (int pass = 0; pass < 3 && std::ranges::any_of(met, is_wall); ++pass) {
        motion = along_walls(horizontal(motion), met, drivable);
        end = queries.slide(Purpose::body, start, motion, met);
    }
    position += end - start.center;
    if (!contacts_.empty()) {
        const float share_kept = glm::distance(end, start.center) / glm::length(wanted);
        const float most = std::max(top_speed * share_kept, 1.5F);
        speed = std::clamp(speed, -most, most);
    }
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
    const float ground_rate = (lying_on(ground_normal_, heading) * world_forward).y * speed * scale_;
    const bool is_fast = std::abs(speed) > min_take_off_speed;
    const bool takes_off = is_fast && free_rate - ground_rate > take_off_rate * scale_;
    // Moving along the ground has already carried it up or down, so the suspension only has to close a small gap.
    const bool meets = ground && (grounded_ ? position.y - *ground < 0.8F * suspension_travel * scale_ && !takes_off
                                            : position.y + free_rate * step_seconds <= *ground);
    landing_speed_ = meets && !grounded_ ? std::max(ground_rate - free_rate, 0.0F) / scale_ : 0;
    climb_rate_ = !meets || (is_fast && free_rate > ground_rate) ? free_rate : ground_rate;
    return meets;
}

void Buggy::settle(GameQueries queries, float tilt_share) {
    const Vec3 normal_before = ground_normal_;
    const std::optional<float> ground = probe_wheels(queries);
    grounded_ = meets_ground(ground);
    if (!grounded_) {
        ground_normal_ = glm::normalize(glm::mix(normal_before, world_up, 0.02F));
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
