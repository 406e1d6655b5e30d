#include "app/demos/crowd/pedestrian.hpp"

#include "app/world/level.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

std::string_view stuck_text(Hindrance hindrance) {
    switch (hindrance) {
    case Hindrance::agents: return "is stuck behind others";
    case Hindrance::external: return "is stuck: you are in its way";
    case Hindrance::scene: return "is stuck on the level";
    case Hindrance::turn:
    case Hindrance::none: break;
    }
    return "is stuck";
}

} // namespace

void Pedestrian::advance(const CrowdState& next, const Agent& body) {
    constexpr float cycle_in_heights = 0.75F;
    constexpr float full_stride_in_heights = 0.6F; // A second.
    last_feet = std::exchange(state, next).feet;
    const float moved = glm::length(horizontal(state.feet - last_feet)) / body.height;
    const float stride = std::sqrt(std::min(moved / step_seconds / full_stride_in_heights, 1.0F));
    swing = glm::mix(swing, stride, 0.15F);
    // Short steps come more often for the same ground.
    gait = std::fmod(gait + 2 * pi * moved / (cycle_in_heights * std::max(swing, 0.3F)), 2 * pi);
}

void draw_pedestrian(const Sketch& sketch, const Pedestrian& person, const Agent& body, const Outfit& outfit,
                     float interpolation) {
    constexpr std::array skins{rgb(0xF6D2B0), rgb(0xC68F62), rgb(0xEBB98F), rgb(0x8F5F3E), rgb(0xF9DFC6)};
    constexpr Color trousers = rgb(0x8B96B3);
    const Assets& assets = sketch.assets();
    const Agent usual;
    const float girth = person.state.radius / usual.radius;
    const Vec3 size =
        Vec3(girth, body.height / usual.height, girth) * std::max(glm::smoothstep(0.0F, 1.0F, person.presence), 1e-3F);
    const float swing = person.swing * std::sin(person.gait);
    const Quat facing = glm::angleAxis(heading_of(person.state.facing), world_up);
    // The hips drop as the legs part, and the shoulders lean and turn against them.
    const Vec3 feet = person.feet_at(interpolation) - world_up * (0.07F * squared(swing) * size.y);
    const Quat leaning = facing * Quat(Vec3(-0.07F * person.swing, -0.12F * swing, 0));
    const auto shaded = [&](Color color) { return Color(Vec3(color) * outfit.brightness, outfit.shirt.a); };
    sketch.model(assets.walker_body, {feet, leaning, size}, outfit.style, outfit.shirt);
    sketch.model(assets.walker_head, {feet, leaning, size}, outfit.style,
                 shaded(skins[person.id.index % skins.size()]));
    if (!outfit.has_limbs) {
        return;
    }
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 shoulder = feet + leaning * (Vec3(0.3F * side, 1.02F, 0) * size);
        const Vec3 hip = feet + facing * (Vec3(0.12F * side, 0.6F, 0) * size);
        sketch.model(assets.walker_arm, {shoulder, facing * Quat(Vec3(-0.75F * side * swing, 0, 0.14F * side)), size},
                     outfit.style, outfit.shirt);
        sketch.model(assets.walker_leg, {hip, facing * glm::angleAxis(0.6F * side * swing, world_right), size},
                     outfit.style, shaded(trousers));
    }
}

std::string_view activity_of(const Pedestrian& person) {
    if (person.is_stuck()) {
        return stuck_text(person.state.hindrance);
    }
    switch (person.state.status) {
    case CrowdStatus::idle: return "has no goal";
    case CrowdStatus::planning: return "waits for a path";
    case CrowdStatus::queuing: return "waits for its turn";
    case CrowdStatus::giving_way: return "gives way to another";
    case CrowdStatus::on_link: return "is jumping";
    case CrowdStatus::arrived: return "has arrived";
    case CrowdStatus::gathered: return "has settled beside those who fill its goal";
    case CrowdStatus::unreachable: return "has no path to its goal";
    case CrowdStatus::off_mesh: return "is off the navigation mesh";
    case CrowdStatus::refused: return "was refused by the crowd";
    case CrowdStatus::walking: break;
    }
    return "is on its way";
}

} // namespace pg::app
