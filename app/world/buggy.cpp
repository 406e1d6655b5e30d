#include "app/world/buggy.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float reverse_speed = 8;
constexpr float acceleration = 14;
constexpr float braking = 26;
constexpr float steering_rate = 1.9F;
constexpr float wheel_radius = 0.45F;
constexpr float highest_ledge = 0.65F;
constexpr float probe_depth = 1.1F;
constexpr float suspension_travel = 0.3F;
/// The least up component of a normal that the wheels can stand on.
constexpr float drivable = 0.66F;
constexpr Filter solid_things{layer::solid};

/// Front left, front right, rear left, rear right.
constexpr std::array<Vec3, 4> wheel_places{
    {{-0.85F, 0, -0.95F}, {0.85F, 0, -0.95F}, {-0.85F, 0, 0.95F}, {0.85F, 0, 0.95F}}};

float towards(float value, float goal, float most) { return value + std::clamp(goal - value, -most, most); }

/// Facing `heading` as seen from above, and lying on the plane with that normal.
Quat lying_on(Vec3 normal, float heading) {
    const Vec3 ahead = direction_of(heading);
    return look_along(ahead - world_up * (glm::dot(ahead, normal) / normal.y), normal);
}

} // namespace

void Buggy::reset(const Scene& scene, Vec3 where, float facing, float level_scale) {
    *this = {};
    position = where;
    heading = facing;
    scale_ = level_scale;
    for (int pass = 0; pass < 4; ++pass) {
        climb_rate_ = 0;
        settle(scene, 1);
    }
    climb_rate_ = 0;
}

void Buggy::step(const Scene& scene, const Driving& driving) {
    steer(driving);
    contacts_.clear();
    if (speed != 0) {
        move_ahead(scene);
    }
    settle(scene, 0.3F);
    wheel_spin_ = std::remainder(wheel_spin_ - speed * step_seconds / wheel_radius, 2 * pi);
}

void Buggy::steer(const Driving& driving) {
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
        heading = turn_to(heading, *driving.face, driving.face_rate * step_seconds);
    }
    const float turning = std::remainder(heading - before, 2 * pi) / (steering_rate * step_seconds);
    wheel_turn_ =
        towards(wheel_turn_, std::clamp(speed < 0 ? -turning : turning, -1.0F, 1.0F) * 0.5F, 4 * step_seconds);
}

void Buggy::move_ahead(const Scene& scene) {
    const Vec3 wanted = (grounded_ ? lying_on(ground_normal_, heading) * world_forward : direction_of(heading)) *
                        speed * scale_ * step_seconds;
    const Sphere start = sphere();
    Vec3 end = slide(scene, start, wanted, contacts_, solid_things);

    // Sliding would carry it up anything that leans. Steep surfaces count as upright walls instead.
    std::vector<SlideContact> met = contacts_;
    Vec3 motion = wanted;
    const auto is_wall = [](const SlideContact& contact) { return contact.normal.y < drivable; };
    for (int pass = 0; pass < 3 && std::ranges::any_of(met, is_wall); ++pass) {
        for (const SlideContact& contact : met) {
            const Vec3 outwards = unit_or(horizontal(contact.normal), Vec3(0));
            motion =
                is_wall(contact) ? horizontal(motion) - outwards * std::min(glm::dot(motion, outwards), 0.0F) : motion;
        }
        end = slide(scene, start, motion, met, solid_things);
    }
    position += end - start.center;
    if (!contacts_.empty()) {
        const float share_kept = glm::distance(end, start.center) / glm::length(wanted);
        const float most = std::max(top_speed * share_kept, 1.5F);
        speed = std::clamp(speed, -most, most);
    }
}

std::optional<float> Buggy::probe_wheels(const Scene& scene) {
    const Transform stance{position, lying_on(ground_normal_, heading), Vec3(scale_)};
    std::array<Vec3, 4> feet{};
    float rise = 0;
    int standing = 0;
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        Wheel& wheel = wheels_[i];
        feet[i] = stance.rotation * wheel_places[i] * scale_;
        wheel.probe = {position + feet[i] + world_up * highest_ledge * scale_,
                       position + feet[i] - world_up * probe_depth * scale_};
        wheel.ground = scene.raycast(ray_along(wheel.probe), solid_things);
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

void Buggy::settle(const Scene& scene, float tilt_share) {
    const Vec3 normal_before = ground_normal_;
    const std::optional<float> ground = probe_wheels(scene);
    const float falling_to = position.y + (climb_rate_ - gravity * scale_ * step_seconds) * step_seconds;
    const bool was_grounded = grounded_;
    // Moving along the ground has already carried it up or down, so the suspension only has to close a small gap.
    grounded_ =
        ground && (was_grounded ? position.y - *ground < 0.8F * suspension_travel * scale_ : falling_to <= *ground);
    if (grounded_) {
        climb_rate_ = (lying_on(ground_normal_, heading) * world_forward).y * speed * scale_;
    } else {
        climb_rate_ -= gravity * scale_ * step_seconds;
        ground_normal_ = glm::normalize(glm::mix(normal_before, world_up, 0.02F));
    }

    const float drop = (grounded_ ? ground.value_or(0) : falling_to) - position.y;
    if (std::abs(drop) > 1e-4F * scale_ + 1e-7F * std::abs(position.y)) {
        std::vector<SlideContact> met;
        const Sphere start = sphere();
        const Vec3 moved = slide(scene, start, world_up * drop, met, solid_things) - start.center;
        position += moved;
        if (!grounded_ && !met.empty() && std::abs(moved.y) < 0.1F * std::abs(drop)) {
            grounded_ = true; // Wedged with its wheels in the air: let it wriggle out.
            climb_rate_ = 0;
        }
    }

    const Vec3 top = glm::normalize(glm::mix(rotation_ * world_up, ground_normal_, tilt_share));
    rotation_ = lying_on(glm::distance(top, ground_normal_) < 1e-4F ? ground_normal_ : top, heading);
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        const std::optional<SceneRayHit>& under = wheels_[i].ground;
        const float lift = under ? (under->point.y - body().to_world(wheel_places[i]).y) / scale_ : -suspension_travel;
        wheels_[i].lift = std::clamp(lift, -suspension_travel, suspension_travel);
    }
}

Transform Buggy::wheel_transform(std::size_t index) const {
    const bool is_front = wheel_places[index].z < 0;
    return body() *
           Transform{wheel_places[index] + world_up * (wheel_radius + wheels_[index].lift),
                     glm::angleAxis(is_front ? wheel_turn_ : 0, world_up) * glm::angleAxis(wheel_spin_, world_right)};
}

} // namespace pg::app
