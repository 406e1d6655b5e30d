#include "app/game/camera_arm.hpp"

namespace pg::app {
namespace {

Camera risen(Camera camera, Vec3 subject, float angle) {
    const float until_overhead = std::acos(std::clamp(-camera.forward().y, -1.0F, 1.0F));
    const Quat turn = glm::angleAxis(-std::min(angle, until_overhead), camera.rotation * world_right);
    camera.position = subject + turn * (camera.position - subject);
    camera.rotation = turn * camera.rotation;
    return camera;
}

} // namespace

void CameraArm::update(GameQueries queries, const Camera& wanted, Vec3 subject, float seconds) {
    const auto free_share = [&](float rise) {
        const Sphere lens{subject, wanted.near_plane * 1.6F}; // Wide enough to hold the corners of the near plane.
        const auto hit = queries.sweep(Purpose::camera_arm, lens, risen(wanted, subject, rise).position - subject);
        return hit ? hit->fraction : 1;
    };
    const float level_share = free_share(0);
    float best_rise = 0;
    float best_share = level_share;
    for (const float rise : {0.2F, 0.45F, 0.8F}) {
        // It rises only for a clear gain, so that it does not bob along a wall.
        const float share = best_share < 0.8F ? free_share(rise) : 0;
        if (share > best_share + 0.15F) {
            best_rise = rise;
            best_share = share;
        }
    }
    const float ease = 1 - std::exp(-4 * seconds);
    rise_ = best_rise == 0 && rise_ < 1e-3F ? 0 : glm::mix(rise_, best_rise, ease);
    // It pulls in at once, so that it is never behind a wall, and eases back out.
    const float share = rise_ == 0 ? level_share : free_share(rise_);
    reach_ = std::min(share, glm::mix(reach_, 1.01F, ease));
}

Camera CameraArm::holding(const Camera& wanted, Vec3 subject) const {
    Camera camera = rise_ == 0 ? wanted : risen(wanted, subject, rise_);
    camera.position = glm::mix(subject, camera.position, reach_);
    return camera;
}

} // namespace pg::app
