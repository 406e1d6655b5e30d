#pragma once

#include "engine/geometry/detail/glm_settings.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pg {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat4 = glm::mat4;

// The interface is float. The closed-form tests work in double, so that their only error is the final rounding.
using DVec3 = glm::dvec3;
using DMat3 = glm::dmat3;

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float pi = std::numbers::pi_v<float>;

// With GLM_FORCE_INTRINSICS these are initialised at start-up. They are not `inline`, so that each file has a copy that
// is ready before its own globals.
GLM_CONSTEXPR const Vec3 world_right{1, 0, 0};
GLM_CONSTEXPR const Vec3 world_up{0, 1, 0};
GLM_CONSTEXPR const Vec3 world_forward{0, 0, -1};
GLM_CONSTEXPR const Quat no_rotation{1, 0, 0, 0};

template <class T>
[[nodiscard]] constexpr T squared(T value) {
    return value * value;
}

template <class T>
[[nodiscard]] T length_squared(const glm::vec<3, T>& v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

/// The absolute value of each component. `glm::abs` is slower, since it branches on each sign.
template <class T>
[[nodiscard]] glm::vec<3, T> magnitudes(const glm::vec<3, T>& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

template <class T>
[[nodiscard]] T max_abs(const glm::vec<3, T>& v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

/// The index of the largest component; the first of equals. It has no branch to mispredict.
template <class T>
[[nodiscard]] int largest_axis(const glm::vec<3, T>& v) {
    const int z_wins = static_cast<int>(v.z > std::max(v.x, v.y));
    return 2 * z_wins + (static_cast<int>(v.y > v.x) & (1 - z_wins));
}

[[nodiscard]] inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
[[nodiscard]] inline bool is_finite(Quat q) { return is_finite(Vec3(q.x, q.y, q.z)) && std::isfinite(q.w); }
/// Each kind of shape has its own `is_finite`.
[[nodiscard]] bool are_finite(const auto&... values) { return (is_finite(values) && ...); }

/// `v` at unit length, or `fallback` if it has no length.
template <class T>
[[nodiscard]] glm::vec<3, T> unit_or(const glm::vec<3, T>& v, const glm::vec<3, T>& fallback) {
    const double length = glm::length(DVec3(v));
    return length > 0 ? glm::vec<3, T>(DVec3(v) * (1 / length)) : fallback;
}

/// Some unit vector at right angles to `v`; up if `v` is zero.
template <class T>
[[nodiscard]] glm::vec<3, T> any_perpendicular(const glm::vec<3, T>& v) {
    using V = glm::vec<3, T>;
    return unit_or(std::abs(v.x) > std::abs(v.z) ? V(-v.y, v.x, 0) : V(0, v.z, -v.y), V(world_up));
}

/// The part of `v` at right angles to `axis`; all of it if `axis` is zero.
template <class T>
[[nodiscard]] glm::vec<3, T> across(const glm::vec<3, T>& v, const glm::vec<3, T>& axis) {
    const T axis_squared = length_squared(axis);
    return axis_squared > 0 ? v - axis * (glm::dot(v, axis) / axis_squared) : v;
}

template <class T>
[[nodiscard]] glm::vec<3, T> horizontal(const glm::vec<3, T>& v) {
    return {v.x, 0, v.z};
}

/// The matrix of a rotation, orthonormal to double precision although the quaternion is only float.
[[nodiscard]] inline DMat3 rotation_matrix(Quat rotation) {
    const DVec3 v(rotation.x, rotation.y, rotation.z);
    const double norm = length_squared(v) + squared(double{rotation.w});
    const DVec3 twice = v * (norm > 0 ? 2 / norm : 0);
    const DVec3 turn = twice * double{rotation.w};
    const DVec3 squares = twice * v;
    const DVec3 mixed(twice.y * v.z, twice.x * v.z, twice.x * v.y);
    return {{1 - squares.y - squares.z, mixed.z + turn.z, mixed.y - turn.y},
            {mixed.z - turn.z, 1 - squares.x - squares.z, mixed.x + turn.x},
            {mixed.y + turn.y, mixed.x - turn.x, 1 - squares.x - squares.y}};
}

} // namespace pg
