#include "engine/character/detail/platform.hpp"

#include "engine/geometry/portable_math.hpp"

namespace pg::detail {
namespace {

/// In metres. A platform that is thinner counts as flat, since its growth would magnify the rounding of a position.
constexpr double thinnest = 0.05;

/// The point of the platform's own space that the rider stands on. Along an axis on which the platform was flat, every
/// point was in one place. The rider then takes the top, or the middle if that axis is level.
DVec3 foothold(const Transform& before, const Body& platform, const DVec3& contact) {
    const auto* convex = std::get_if<ConvexShape>(&platform.shape);
    const Aabb box = convex != nullptr ? bounds(*convex) : std::get<SharedMesh>(platform.shape)->bounds();
    if (box.empty()) {
        return DVec3(0);
    }
    const DVec3 up = DVec3(world_up) * rotation_matrix(before.rotation) * DVec3(platform.transform.scale_signs());
    DVec3 local = glm::clamp(Placement(before).to_local(contact), DVec3(box.min), DVec3(box.max));
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(before.scale[axis]) * box.size()[axis] < thinnest) {
            local[axis] = box.center()[axis] + std::round(up[axis]) * box.size()[axis] / 2;
        }
    }
    return local;
}

} // namespace

PlatformMotion motion_since(const Transform& before, const Body& platform, const DVec3& feet, const DVec3& contact) {
    const Transform& now = platform.transform;
    const Placement from({before.position, before.rotation});
    const Placement to({now.position, now.rotation});
    DVec3 local_feet = from.to_local(feet);
    if (now.scale != before.scale) {
        // The rider itself does not grow. It follows the point that it stands on.
        local_feet += foothold(before, platform, contact) * (DVec3(now.scale) - DVec3(before.scale));
    }
    const DVec3 ahead = to.direction_to_world(from.direction_to_local(world_forward));
    return {to.to_world(local_feet) - feet, portable::atan2(-ahead.x, -ahead.z)};
}

} // namespace pg::detail
