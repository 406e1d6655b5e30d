#include "app/demos/prop_builder.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {

void PropBuilder::add(const Triangle& triangle, PackedColor color) {
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    mesh_.vertices.insert(mesh_.vertices.end(), {triangle.a, triangle.b, triangle.c});
    mesh_.triangles.push_back({first, first + 1, first + 2});
    colors_.push_back(color);
}

PropBuilder& PropBuilder::box(const Aabb& box, Color color) {
    for (const auto& [a, b, c] : box_triangles) {
        add({box.corner(a), box.corner(b), box.corner(c)}, packed(color));
    }
    return *this;
}

PropBuilder& PropBuilder::prism(const Transform& place, float bottom, float top, float height, Color color, int sides) {
    const Vec3 axis = world_up * height;
    const auto outwards = [sides](int corner) {
        return direction_of(2 * pi * (static_cast<float>(corner % sides) + 0.5F) / static_cast<float>(sides));
    };
    const auto add_face = [&](const Triangle& face) { add(transformed(face, place), packed(color)); };
    for (int side = 0; side < sides; ++side) {
        const Vec3 first = outwards(side);
        const Vec3 second = outwards(side + 1);
        add_face({Vec3(0), second * bottom, first * bottom});
        add_face({first * bottom, second * bottom, axis + second * top});
        if (top > 0) {
            add_face({first * bottom, axis + second * top, axis + first * top});
            add_face({axis, axis + first * top, axis + second * top});
        }
    }
    return *this;
}

PropBuilder& PropBuilder::model(const Visual& model, const Transform& place) {
    const Mesh& mesh = model.shape->mesh();
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        add(transformed(mesh.triangle(id), place), model.colors[id]);
    }
    return *this;
}

SharedVisual PropBuilder::finished() const { return std::make_shared<const Visual>(Visual{share(mesh_), colors_}); }

} // namespace pg::app
