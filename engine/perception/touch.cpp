#include "engine/perception/touch.hpp"

namespace pg {

Vec3 walk(const Scene& scene, const Walker& walker, Vec3 motion, float fall, std::vector<SlideContact>& contacts,
          const Filter& filter) {
    // Only the part above the knees slides, so a stair passes under it, and a ray then finds the footing.
    Walker upper = walker;
    upper.feet.y += walker.step_height;
    upper.height -= walker.step_height;
    const CenteredCapsule body = upper.body();
    Vec3 moved = slide(scene, body, motion, contacts, filter) - body.center;
    if (moved.y > tolerance::skin_of_radius * walker.radius / 2) {
        // It rode up something that leans. Go along that instead, as along an upright wall.
        for (const SlideContact& contact : contacts) {
            const Vec3 outwards = unit_or(horizontal(contact.normal), Vec3(0));
            motion -= outwards * std::min(glm::dot(motion, outwards), 0.0F);
        }
        std::vector<SlideContact> again;
        moved = slide(scene, body, motion, again, filter) - body.center;
    }
    const Vec3 knees = upper.feet + horizontal(moved);
    const float reach = 2 * walker.step_height + fall;
    const std::optional<SceneRayHit> footing = scene.raycast({knees, -world_up, reach}, filter);
    return footing ? footing->point : knees - world_up * (walker.step_height + fall);
}

std::optional<Vec3> confine(const Room& room, const Walker& walker) {
    // A body is within the room when its centre is within a room that is smaller by its radius.
    Room smaller{room.space.expanded(-walker.radius)};
    smaller.space.min.y = -infinity;
    smaller.space.max.y = infinity;
    if (!touches_walls(smaller, walker.feet)) {
        return std::nullopt;
    }
    return glm::min(glm::max(walker.feet, smaller.space.min), smaller.space.max);
}

} // namespace pg
