#include "app/input/camera_rig.hpp"

#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr float lens_angle = glm::radians(50.0F);
constexpr float radians_per_unit = 0.006F;
constexpr float steepest_pitch = 1.55F;
constexpr float chase_swing_rate = 4;

} // namespace

void CameraRig::control(const Input& input, const Viewport& viewport, float seconds, float world_size) {
    const Camera before = camera(world_size);
    const bool is_map = mode == CameraMode::map;
    if (input.right.is_dragged() && !is_map) {
        yaw = std::remainder(yaw - input.cursor_motion.x * radians_per_unit, 2 * pi);
        pitch = std::clamp(pitch - input.cursor_motion.y * radians_per_unit, -steepest_pitch, steepest_pitch);
        if (mode == CameraMode::free) {
            focus += before.position - camera(world_size).position;
        }
    }
    if ((input.middle.is_dragged() || (is_map && input.right.is_dragged())) && input.cursor_motion != Vec2(0)) {
        switch_to(mode == CameraMode::chase ? CameraMode::orbit : mode);
        const float view_height = is_map ? distance : 2 * distance * std::tan(lens_angle / 2);
        focus += before.rotation * Vec3(-input.cursor_motion.x, input.cursor_motion.y, 0) * view_height /
                 std::max(viewport.size.y, 1.0F);
    }
    if (input.wheel != 0) {
        distance = std::clamp(distance * std::pow(zoom_per_notch, input.wheel), world_size * 0.002F, world_size * 4);
        if (is_map) { // Keep the tile under the cursor where it is.
            focus += screen_ray(before, viewport, input.cursor).origin -
                     screen_ray(camera(world_size), viewport, input.cursor).origin;
            focus.z = 0;
        }
    }
    if (mode == CameraMode::free) {
        focus += before.rotation * input.movement() * seconds * world_size * (input.held(Key::modifier) ? 0.4F : 0.12F);
    }
}

void CameraRig::follow(Vec3 target, float heading, float seconds) {
    if (mode == CameraMode::chase) {
        focus = target;
        const float behind = std::abs(std::remainder(heading - chased_heading, 2 * pi));
        chased_heading = turn_to(chased_heading, heading, behind * (1 - std::exp(-chase_swing_rate * seconds)));
    }
}

void CameraRig::swing_behind(float resting_pitch, float seconds) {
    if (mode == CameraMode::chase) {
        const float share = 1 - std::exp(-chase_swing_rate * seconds);
        yaw = turn_to(yaw, 0.0F, (0.05F + std::abs(yaw)) * share);
        pitch = turn_to(pitch, resting_pitch, (0.05F + std::abs(pitch - resting_pitch)) * share);
    }
}

void CameraRig::switch_to(CameraMode next) {
    if (next != mode) {
        chased_heading += std::exchange(yaw, 0.0F);
        yaw = next == CameraMode::chase ? 0 : std::remainder(std::exchange(chased_heading, 0.0F), 2 * pi);
        mode = next;
    }
}

Camera CameraRig::camera(float world_size) const {
    if (mode == CameraMode::map) {
        constexpr float depth = 20; // A flat scene may hold solid shapes that reach this far from z = 0.
        return {.position = {focus.x, focus.y, depth},
                .projection = Projection::orthographic,
                .view_height = distance,
                .far_plane = 2 * depth};
    }
    const Quat rotation = glm::angleAxis(yaw + chased_heading, world_up) * glm::angleAxis(pitch, world_right);
    return {.position = focus - rotation * world_forward * distance,
            .rotation = rotation,
            .field_of_view = lens_angle,
            .near_plane = std::min(distance * 0.02F, world_size * 0.01F),
            .far_plane = world_size * 8};
}

Settings CameraRig::settings() {
    return {choice("mode", "Camera", mode,
                   {{CameraMode::chase, "chase", "Chase"},
                    {CameraMode::orbit, "orbit", "Orbit"},
                    {CameraMode::free, "free", "Free"},
                    {CameraMode::map, "map", "Map"}}),
            vector("focus", "Focus", focus),
            number("yaw", "Yaw", yaw, -7, 7),
            number("pitch", "Pitch", pitch, -2, 2),
            number("distance", "Distance", distance, 1e-12F, 1e20F),
            number("chased_heading", "Chased heading", chased_heading, -14, 14)};
}

} // namespace pg::app
