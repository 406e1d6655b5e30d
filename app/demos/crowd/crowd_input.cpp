// The crowd demo's input: choosing an agent, sending the crowd, the door, and walking among them.

#include "app/demos/crowd/crowd.hpp"
#include "engine/geometry/ray.hpp"

namespace pg::app {

std::optional<Vec3> CrowdDemo::floor_along(const Ray& ray) const {
    const std::optional<RayHit> hit = (venue_ ? *venue_->scene : world_.level_scene()).raycast(ray);
    return hit ? std::optional(hit->point) : std::nullopt;
}

std::optional<std::size_t> CrowdDemo::member_along(const Ray& ray) const {
    std::optional<std::size_t> nearest;
    Ray shortened = ray;
    if (const std::optional<Vec3> floor = floor_along(ray)) {
        shortened.max_distance = glm::distance(*floor, ray.origin);
    }
    for (std::size_t i = 0; outing_ && i < outing_->members().size(); ++i) {
        const Outing::Member& member = outing_->members()[i];
        const Cylinder solid{member.state.feet, member.state.feet + world_up * outing_->body().height,
                             member.state.radius};
        if (const std::optional<RayHit> hit = member.has_left ? std::nullopt : intersect(shortened, solid)) {
            shortened.max_distance = hit->distance;
            nearest = i;
        }
    }
    return nearest;
}

void CrowdDemo::drag_handles(const Input& input, const View& view) {
    const Transform space = subject_space();
    const auto floor = [this, space](const Ray& ray) {
        const std::optional<Vec3> point = floor_along(ray_into(space, ray));
        return point ? std::optional(space.to_world(*point)) : std::nullopt;
    };
    handles_.begin(input, view, space);
    if (is_on_level() && population_.given.empty() && timeline.at_end()) {
        handles_.on_surface(population_.from, floor, "A");
        handles_.on_surface(population_.to, floor, "B");
    } else if (ground_.scene == CrowdScene::meeting && population_.count > 1 && is_frozen_ && outing_ &&
               outing_->seconds() == 0) {
        handles_.on_surface(population_.other, floor);
    }
}

void CrowdDemo::explain_chosen() {
    timeline.seek(0);
    timeline.move_by(1);
    timeline.play(1);
}

void CrowdDemo::resume() {
    timeline.move_by(static_cast<std::ptrdiff_t>(timeline.size()));
    is_frozen_ = false;
}

void CrowdDemo::click(const Ray& ray) {
    if (hovered_) {
        chosen_ = static_cast<int>(*hovered_) + 1;
        explain_chosen();
    } else if (is_held()) {
        resume();
    } else if (venue_ && venue_->door && intersect(ray, venue_->door->expanded(0.25F))) {
        orders_.door_shut = !orders_.door_shut;
    } else if (const std::optional<Vec3> point = floor_along(ray); point && outing_) {
        const std::optional<NavPoint> goal = outing_->mesh().nearest(*point, {2 * body().height, body().height});
        orders_.is_sent = true;
        orders_.goal = goal ? goal->at : *point;
    }
}

void CrowdDemo::handle(const Input& input, const View& view) {
    hovered_.reset();
    if (baked_ != ground_) {
        return; // The crowd is in the old scene until the next update.
    }
    drag_handles(input, view);
    if (timeline.limit) {
        return; // A lesson's card is about the agent that it has chosen.
    }
    if (input.pressed(Key::respawn)) {
        orders_.is_sent = false;
        restart();
    }
    const Transform space = subject_space();
    user_direction_ = glm::conjugate(space.rotation) * view.walking_direction(input.movement());
    if (user_direction_ != Vec3(0)) {
        orders_.has_user = true;
        resume();
    }
    if (input.cursor_in_scene && !handles_.busy()) {
        const Ray ray = ray_into(space, view.ray_at(input.cursor));
        hovered_ = member_along(ray);
        if (input.left.pressed) {
            click(ray);
        }
        if (input.is_touch || !view.has_handles) {
            hovered_.reset();
        }
    }
}

TouchControls CrowdDemo::touch_controls() const { return {TouchControls::Stick::walks, {{"Again", Key::respawn}}}; }

std::string_view CrowdDemo::hint() const {
    if (is_held()) {
        return "The crowd waits while you step through its choice. Click the floor to let it go on.";
    }
    return "Click the floor to send them, or a person to see it think. {W} {A} {S} {D} walks.";
}

} // namespace pg::app
