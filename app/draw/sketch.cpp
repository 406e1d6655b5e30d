#include "app/draw/sketch.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

Style style_for(Color color) { return color.a < 1 ? Style::glass : Style::actor; }

} // namespace

void Sketch::line(Vec3 a, Vec3 b, Color color, float width) const {
    list_->strokes.push_back({space_.to_world(a), space_.to_world(b), color, width});
}

void Sketch::dashes(Vec3 a, Vec3 b, Color color, float width) const {
    constexpr int count = 12;
    const Vec3 step = (b - a) / static_cast<float>(2 * count - 1);
    for (int i = 0; i < count; ++i) {
        line(a + step * static_cast<float>(2 * i), a + step * static_cast<float>(2 * i + 1), color, width);
    }
}

void Sketch::path(std::span<const Vec3> points, Color color, float width) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
        line(points[i - 1], points[i], color, width);
    }
}

void Sketch::dot(Vec3 point, Color color, float size) const {
    line(point, point, faded(colors::ink, color.a), size + 3);
    line(point, point, color, size);
}

void Sketch::knob(Vec3 point, Color color, float size) const {
    dot(point, color, size);
    for (Stroke& stroke : std::span(list_->strokes).last(2)) {
        stroke.on_top = true;
    }
}

void Sketch::arrow(Vec3 from, Vec3 to, Color color, float width) const {
    const Vec3 along = to - from;
    const float head = std::min(glm::length(along) * 0.22F, 0.45F);
    const Quat facing = look_along(along);
    line(from, to, color, width);
    for (const Vec3 barb : {Vec3(0.4, 0, 1), Vec3(-0.4, 0, 1), Vec3(0, 0.4, 1), Vec3(0, -0.4, 1)}) {
        line(to, to + facing * barb * head, color, width);
    }
}

void Sketch::arc(Vec3 center, Vec3 from, Vec3 to, float turns, Color color, float width) const {
    const int steps = static_cast<int>(32 * turns);
    const auto at = [&](int step) {
        const float angle = 2 * pi * turns * static_cast<float>(step) / static_cast<float>(steps);
        return center + from * std::cos(angle) + to * std::sin(angle);
    };
    for (int step = 0; step < steps; ++step) {
        line(at(step), at(step + 1), color, width);
    }
}

void Sketch::circle(Vec3 center, Vec3 normal, float radius, Color color, float width) const {
    const Quat facing = look_along(normal);
    arc(center, facing * world_right * radius, facing * world_up * radius, 1, color, width);
}

void Sketch::axes(Vec3 origin, Quat rotation, float length) const {
    arrow(origin, origin + rotation * world_right * length, colors::x_axis);
    arrow(origin, origin + rotation * world_up * length, colors::y_axis);
    arrow(origin, origin + rotation * world_forward * length * 1.4F, colors::z_axis);
}

void Sketch::frustum(const Camera& camera, float aspect, Color color, float width) const {
    const Aabb device{{-1, -1, camera.near_plane}, {1, 1, camera.far_plane}};
    const auto corner = [&](unsigned index) {
        const Vec3 place = device.corner(index);
        return camera.position + camera.rotation * device_to_view(camera, aspect, Vec2(place), place.z);
    };
    for (const auto& [from, to] : box_edges) {
        line(corner(from), corner(to), color, width);
    }
}

void Sketch::label(Vec3 anchor, std::string text, Color color) const {
    list_->labels.push_back({space_.to_world(anchor), std::move(text), color});
}

void Sketch::caption(std::string text, Color color) const { list_->captions.push_back({std::move(text), color}); }

void Sketch::outline(const Triangle& triangle, Color color, float width) const {
    path(std::array{triangle.a, triangle.b, triangle.c, triangle.a}, color, width);
}

void Sketch::outline(const Aabb& box, Color color, float width) const {
    for (const auto& [from, to] : box_edges) {
        line(box.corner(from), box.corner(to), color, width);
    }
}

void Sketch::outline(const OrientedBox& box, Color color, float width) const {
    in({box.center, box.rotation}).outline(Aabb{-box.half_size, box.half_size}, color, width);
}

void Sketch::outline(const Sphere& sphere, Color color, float width) const {
    for (const Vec3 normal : {world_right, world_up, world_forward}) {
        circle(sphere.center, normal, sphere.radius, color, width);
    }
}

void Sketch::outline(const Cylinder& cylinder, Color color, float width) const {
    const Vec3 axis = unit_or(cylinder.b - cylinder.a, world_up);
    circle(cylinder.a, axis, cylinder.radius, color, width);
    circle(cylinder.b, axis, cylinder.radius, color, width);
    for (const Vec3 side : {world_right, -world_right, world_up, -world_up}) {
        const Vec3 offset = look_along(axis) * side * cylinder.radius;
        line(cylinder.a + offset, cylinder.b + offset, color, width);
    }
}

void Sketch::outline(const Capsule& capsule, Color color, float width) const {
    if (capsule.a == capsule.b) {
        outline(Sphere{capsule.a, capsule.radius}, color, width);
        return;
    }
    outline(Cylinder{capsule.a, capsule.b, capsule.radius}, color, width);
    const Vec3 axis = unit_or(capsule.b - capsule.a, world_up);
    for (const Vec3 side : {world_right, world_up}) {
        const Vec3 offset = look_along(axis) * side * capsule.radius;
        arc(capsule.a, offset, -axis * capsule.radius, 0.5, color, width);
        arc(capsule.b, offset, axis * capsule.radius, 0.5, color, width);
    }
}

void Sketch::solid(const Triangle& triangle, Color color) const {
    list_->fills.push_back(
        {{space_.to_world(triangle.a), space_.to_world(triangle.b), space_.to_world(triangle.c)}, color});
}

void Sketch::solid(const Aabb& box, Color color) const { solid(transformed(box, {}), color); }

void Sketch::solid(const OrientedBox& box, Color color) const {
    model(assets_->cube, {box.center, box.rotation, box.half_size}, style_for(color), color);
}

void Sketch::solid(const Sphere& sphere, Color color) const {
    model(assets_->sphere, {sphere.center, no_rotation, Vec3(sphere.radius)}, style_for(color), color);
}

void Sketch::solid(const Cylinder& cylinder, Color color) const {
    const Vec3 span = cylinder.b - cylinder.a;
    model(assets_->cylinder,
          {cylinder.a + span * 0.5F,
           look_along(unit_or(span, world_up)),
           {cylinder.radius, cylinder.radius, glm::length(span) / 2}},
          style_for(color), color);
}

void Sketch::solid(const Capsule& capsule, Color color) const {
    solid(Sphere{capsule.a, capsule.radius}, color);
    if (capsule.a != capsule.b) {
        solid(Sphere{capsule.b, capsule.radius}, color);
        solid(Cylinder{capsule.a, capsule.b, capsule.radius}, color);
    }
}

void Sketch::solid_shape(const Shape& shape, Color color) const {
    const auto facet = [&](const Triangle& triangle) {
        solid(triangle, faded(color, 0.7F));
        outline(triangle, color, 1.2F);
    };
    std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, SharedMesh>) {
                for (TriangleId id = 0; id < std::min(kind->mesh().triangle_count(), 2000U); ++id) {
                    facet(kind->mesh().triangle(id));
                }
            } else if constexpr (std::is_same_v<Kind, Triangle>) {
                facet(kind);
            } else {
                solid(kind, color);
            }
        },
        shape);
}

void Sketch::model(const SharedVisual& visual, const Transform& transform, Style style, Color tint) const {
    list_->instances(visual, style).push_back({space_ * transform, packed(tint)});
}

} // namespace pg::app
