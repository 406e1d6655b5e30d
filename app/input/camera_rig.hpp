#pragma once

#include "app/input/input.hpp"
#include "app/settings/settings.hpp"

namespace pg::app {

enum class CameraMode : std::uint8_t { chase, orbit, free, map };

/// The user's camera. In every mode it looks at `focus` from `distance` away.
struct CameraRig {
    CameraMode mode = CameraMode::orbit;
    Vec3 focus{0};
    float yaw = 0;       ///< In radians. While chasing, it is relative to the buggy's heading.
    float pitch = -0.4F; ///< Negative looks down.
    float distance = 20; ///< On a map, the height of the view.
    float chased_heading = 0;

    /// Right drag turns, middle drag pans, the wheel zooms, and the movement keys fly a free camera.
    /// `world_size` sets the limits and the speed.
    void control(const Input& input, const Viewport& viewport, float seconds, float world_size);
    /// While chasing, moves to `target` and turns towards its heading.
    void follow(Vec3 target, float heading, float seconds);
    /// While chasing, eases the user's own rotation back to zero, and the pitch to `resting_pitch`.
    void swing_behind(float resting_pitch, float seconds);
    /// Changes the mode, and keeps the view as far as the new mode allows.
    void switch_to(CameraMode next);

    [[nodiscard]] Camera camera(float world_size) const;

    [[nodiscard]] Settings settings();
};

} // namespace pg::app
