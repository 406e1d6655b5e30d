#pragma once

#include "engine/geometry/math.hpp"

// An object with no rotation faces -Z, with +Y on top. Angles are in radians. All input must be finite.

namespace pg {

/// The rotation that faces along `direction`, with its top as near to `up` as it can be.
/// A direction straight up or down is reached by pitching from -Z. A zero direction gives no rotation.
[[nodiscard]] Quat look_along(Vec3 direction, Vec3 up = world_up);

/// The rotation of an object at `eye` that faces `target`.
[[nodiscard]] Quat look_at(Vec3 eye, Vec3 target, Vec3 up = world_up);

/// From world space into the space of a camera at `eye`: the inverse translation, then the inverse rotation.
[[nodiscard]] Mat4 view_matrix(Vec3 eye, Quat rotation);

/// `current` turned towards `goal` by at most `max_angle`, along the shorter arc of their slerp (Shoemake, "Animating
/// Rotation with Quaternion Curves", 1985). If `goal` is within that angle, the result is exactly `goal`.
[[nodiscard]] Quat turn_to(Quat current, Quat goal, float max_angle);

/// `current` turned to face along `direction`, by at most `max_angle` radians and without rolling: it yaws about `up`
/// and pitches. An exact half turn goes left. A zero direction leaves it as it is.
[[nodiscard]] Quat turn_to(Quat current, Vec3 direction, float max_angle, Vec3 up = world_up);

/// `heading` turned towards `goal` by at most `max_angle`, the shorter way round. The result is from -pi to pi.
[[nodiscard]] float turn_to(float heading, float goal, float max_angle);

/// A heading, or yaw, is the angle to the left of -Z as seen from above. A vertical direction has a heading of 0.
[[nodiscard]] float heading_of(Vec3 direction);
[[nodiscard]] Vec3 direction_of(float heading);

/// The rotation that faces along `motion`. With no motion it is `current`, and with a vertical one it keeps the heading
/// of `current`.
[[nodiscard]] Quat orient_along(Quat current, Vec3 motion, Vec3 up = world_up);

/// The angle of the shortest turn from one rotation to another, from 0 to pi.
[[nodiscard]] float angle_between(Quat a, Quat b);

} // namespace pg
