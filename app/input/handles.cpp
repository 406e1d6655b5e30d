#include "app/input/handles.hpp"

#include "engine/geometry/ray.hpp"

namespace pg::app {
namespace {

/// In units of the layout. For a finger, an arm is long enough that its knob's hit area is clear of the middle one's.
float arm_length(const Input& input) { return input.is_touch ? 48 : 38; }

} // namespace

void Handles::begin(const Input& input, const View& view, const Transform& space) {
    input_ = input;
    view_ = view;
    space_ = space;
    if (!input.left.held && !input.left.released) {
        held_.reset();
    }
    hovered_ = input.cursor_in_scene ? nearest_to(input.cursor) : std::nullopt;
    if (input.left.pressed) {
        held_ = hovered_;
        grab_offset_ = held_ ? view.on_screen(knobs_[*held_].at).value_or(input.cursor) - input.cursor : Vec2(0);
    }
    knobs_.clear();
}

std::optional<std::size_t> Handles::nearest_to(Vec2 point) const {
    std::optional<std::size_t> found;
    float nearest = input_.grab_radius() * view_.ui_scale;
    for (std::size_t i = 0; i < knobs_.size() && view_.has_handles; ++i) {
        if (const std::optional<Vec2> at = view_.on_screen(knobs_[i].at); at && glm::distance(*at, point) < nearest) {
            nearest = glm::distance(*at, point);
            found = i;
        }
    }
    return found;
}

std::vector<Vec2> Handles::places() const {
    std::vector<Vec2> places;
    for (const Knob& knob : knobs_) {
        if (const std::optional<Vec2> at = view_.on_screen(knob.at); at && knob.at == knob.root && view_.has_handles) {
            places.push_back(*at);
        }
    }
    return places;
}

std::optional<Ray> Handles::offer(Knob knob) {
    knobs_.push_back(std::move(knob));
    const bool dragged = held_ == knobs_.size() - 1 && !input_.left.pressed && input_.cursor_motion != Vec2(0);
    return dragged ? std::optional(view_.ray_at(input_.cursor + grab_offset_)) : std::nullopt;
}

bool Handles::on_surface(Vec3& position, const Surface& surface, std::string label) {
    const Vec3 world = space_.to_world(position);
    const std::optional<Ray> ray = offer({world, world, std::move(label)});
    const std::optional<Vec3> target = ray ? surface(*ray) : std::nullopt;
    if (target) {
        position = space_.to_local(*target);
        knobs_.back().at = knobs_.back().root = *target;
    }
    return target.has_value();
}

bool Handles::grip(Vec3& position, std::string label) {
    const Plane facing{space_.to_world(position), view_.camera.forward()};
    const auto on_plane = [&](const Ray& ray) {
        const std::optional<RayHit> hit = intersect(ray, facing);
        return hit ? std::optional(hit->point) : std::nullopt;
    };
    return on_surface(position, on_plane, std::move(label));
}

bool Handles::point(Vec3& position, std::string label) {
    bool moved = grip(position, std::move(label));
    const Vec3 root = space_.to_world(position);
    const float depth =
        std::max(glm::dot(root - view_.camera.position, view_.camera.forward()), view_.camera.near_plane);
    const float length = arm_length(input_) * view_.ui_scale * 2 * device_to_view(view_.camera, 1, {0, 1}, depth).y /
                         std::max(view_.viewport.size.y, 1.0F);
    for (const Vec3 local_axis : {world_right, world_up, -world_forward}) {
        const Vec3 axis = space_.rotation * local_axis;
        const Vec3 tip = root + axis * length;
        const std::optional<Ray> ray = offer({tip, root, {}});
        // The plane through the axis that faces the camera best.
        const Plane plane{tip, unit_or(across(view_.camera.position - tip, axis), world_up)};
        if (const std::optional<RayHit> hit = ray ? intersect(*ray, plane) : std::nullopt) {
            position += local_axis * std::clamp(glm::dot(hit->point - tip, axis), -depth, depth) / space_.scale.x;
            moved = true;
        }
    }
    return moved;
}

void Handles::draw(Sketch sketch) const {
    const Sketch world(sketch.list(), sketch.assets());
    for (const Knob& knob : knobs_) {
        if (knob.at != knob.root && view_.has_handles) {
            world.line(knob.root, knob.at, faded(colors::handle, 0.7F), 1.5F);
        }
    }
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
        const Knob& knob = knobs_[i];
        const float size = (knob.at == knob.root ? 12.0F : 7.0F) + ((held_ ? held_ : hovered_) == i ? 5.0F : 0.0F);
        if (view_.has_handles) {
            world.knob(knob.at, colors::handle, input_.is_touch ? 1.3F * size : size);
        }
        if (!knob.label.empty()) {
            world.label(knob.at, knob.label);
        }
    }
}

} // namespace pg::app
