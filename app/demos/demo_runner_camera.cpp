// How the runner moves the camera: its modes, the chase, and following the timeline's step.

#include "app/demos/demo_runner.hpp"

namespace pg::app {

void DemoRunner::end_overview(const Input& input) {
    if (after_overview_ && selected_ == range &&
        (input.movement() != Vec3(0) || input.pad.throttle != 0 || rig().mode != CameraMode::orbit)) {
        if (rig().mode != CameraMode::free) {
            rig() = *after_overview_;
        }
        after_overview_.reset();
    }
}

void DemoRunner::look_at(const Sphere& sphere) {
    if (rig().mode != CameraMode::map) {
        rig().switch_to(CameraMode::orbit);
        rig().focus = sphere.center;
        rig().distance = std::max(3 * sphere.radius, 0.002F * world_.level().size());
    }
}

void DemoRunner::switch_camera(CameraMode mode) {
    std::optional<CameraRig>& before = slots_[selected_].before_chase;
    if (mode == CameraMode::chase && rig().mode != mode) {
        before = rig();
    } else if (mode != CameraMode::chase && rig().mode == CameraMode::chase && before &&
               info().backdrop != Backdrop::vivid) {
        rig() = *before;
    }
    rig().switch_to(mode);
}

bool DemoRunner::camera_is_on_arm() {
    return rig().mode == CameraMode::chase && !demo().chased && demo().cutaway >= 100;
}

void DemoRunner::chase(const Input& input, float seconds) {
    const std::optional<Vec3>& chased = demo().chased;
    rig().follow(chased.value_or(game_demo().chase_focus(interpolation())), chased ? 0 : game().buggy().heading,
                 game().broken.turn_to ? infinity : seconds);
    if (!chased && !options.paused && !input.right.held && game().buggy().ground_speed() != 0) {
        rig().swing_behind(GameDemo::chase_pitch, seconds);
    }
    if (camera_is_on_arm()) {
        game_demo().update_arm(rig().camera(world_.level().size()), interpolation(), seconds);
    }
}

void DemoRunner::aim_camera() {
    const Aabb bounds = scene_bounds();
    view_.cut_above = demo().cutaway < 100 ? glm::mix(bounds.min.y, bounds.max.y, demo().cutaway / 100) : infinity;
    const Camera wanted = rig().camera(scene_size());
    view_.camera = camera_is_on_arm() ? game_demo().on_arm(wanted, interpolation()) : wanted;
    if (const float by = widening(); by > 1) {
        view_.camera.field_of_view = 2 * std::atan(by * std::tan(view_.camera.field_of_view / 2));
        view_.camera.view_height *= by;
    }
}

bool DemoRunner::follow_step(float share) {
    const std::optional<Vec3>& anchor = demo().timeline.anchor();
    if (!anchor || rig().mode == CameraMode::chase) {
        return true;
    }
    const std::optional<Vec2> at = view_.on_screen(*anchor);
    const float margin = 14 * view_.ui_scale;
    if (at && list_.shows(*at - margin) && list_.shows(*at + margin)) {
        return true;
    }
    // Stop once the camera is centred on the step, even if the window is too small to show it.
    const bool has_arrived = glm::distance(rig().focus, *anchor) < 0.01F * rig().distance;
    rig().focus = glm::mix(rig().focus, *anchor, share);
    return has_arrived;
}

} // namespace pg::app
