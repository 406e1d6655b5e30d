#include "app/demos/range/gunsight.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {

void Gunsight::aim_along(const Ray& ray) {
    const AimHit seen = game_.sight(Purpose::cursor, ray);
    locked_target_ = seen.target;
    ground_normal_ = seen.normal;
    game_.aim = seen.target ? game_.targets()[*seen.target].sphere(game_.time()).center : seen.point;
}

void Gunsight::aim_by_stick(Vec2 stick, const View& view) {
    const Viewport& scene = view.viewport;
    const Vec2 pointed = scene.corner + scene.size * (Vec2(0.5F, 0.42F) + stick * Vec2(0.46F, 0.38F));
    Vec2 best = pointed;
    float nearest = 0.16F * scene.size.y;
    for (const Target& target : game_.targets()) {
        const Vec3 center = target.sphere(game_.time()).center;
        const std::optional<Vec2> at = target.is_up() ? view.on_screen(center) : std::nullopt;
        if (at && glm::distance(*at, pointed) < nearest &&
            !game_.queries().raycast(Purpose::cursor, ray_along({view.camera.position, center}))) {
            nearest = glm::distance(*at, pointed);
            best = *at;
        }
    }
    aim_along(view.ray_at(best));
}

Transform Gunsight::crosshair_goal() const {
    const float scale = game_.scale();
    const Vec3 from_gun = game_.aim - game_.buggy().gun_pivot();
    if (locked_target_) {
        const Vec3 facing = -unit_or(from_gun, world_forward);
        return {game_.aim, look_along(world_up, facing), Vec3(1.85F * scale)};
    }
    return {game_.aim + ground_normal_ * 0.15F * scale, look_along(across(from_gun, ground_normal_), ground_normal_),
            Vec3(0.7F * scale + 0.018F * glm::length(from_gun))};
}

void Gunsight::step() {
    if (locked_target_) {
        const Target& target = game_.targets()[*locked_target_];
        const Sphere sphere = target.sphere(game_.time());
        // The aim can be set from outside, by a reset or a case.
        if (!target.is_up() || glm::distance(game_.aim, sphere.center) >= sphere.radius) {
            locked_target_ = std::nullopt;
        } else {
            game_.aim = sphere.center;
        }
    }
    previous_crosshair_ = crosshair_;
    const Transform goal = crosshair_goal();
    const Vec3 motion = (goal.position - crosshair_.position) * (locked_target_ ? 0.22F : 0.6F);
    const bool travelling = glm::length(motion) > 0.08F * game_.scale();
    const Quat facing = travelling
                            ? orient_along(crosshair_.rotation, motion, locked_target_ ? world_up : ground_normal_)
                            : goal.rotation;
    crosshair_ = {crosshair_.position + motion, turn_to(crosshair_.rotation, facing, 0.45F),
                  glm::mix(crosshair_.scale, goal.scale, 0.3F)};
}

void Gunsight::draw(const Sketch& sketch, float interpolation) const {
    sketch.model(game_.world().assets().crosshair, interpolate(previous_crosshair_, crosshair_, interpolation),
                 Style::glow, color());
}

} // namespace pg::app
