#pragma once

#include "engine/collision/body.hpp"

namespace pg::detail {

/// How a platform has moved a rider.
struct PlatformMotion {
    DVec3 shift{0};
    double turn = 0; ///< To the left, in radians.
};

/// For a platform whose transform was `before`, when the rider's feet were at `feet` and it touched `contact`.
[[nodiscard]] PlatformMotion motion_since(const Transform& before, const Body& platform, const DVec3& feet,
                                          const DVec3& contact);

} // namespace pg::detail
