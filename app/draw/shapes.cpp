#include "app/draw/sketch.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <map>

// How each convex shape is drawn. A new shape adds one overload of `draw_shape`.

namespace pg::app {
namespace {

Style style_for(Color color) { return color.a < 1 ? Style::glass : Style::actor; }

/// Maps a model of a unit cylinder along z to this one.
Transform transform_of(const Cylinder& cylinder) {
    const Vec3 span = cylinder.b - cylinder.a;
    return {cylinder.a + span * 0.5F,
            look_along(unit_or(span, world_up)),
            {cylinder.radius, cylinder.radius, glm::length(span) / 2}};
}

bool faces_viewer(const Sketch& sketch, const Triangle& face) {
    return glm::dot(face.normal(), sketch.eye() - face.a) > 0;
}

/// A unit vector from a round shape's axis to its silhouette.
Vec3 towards_silhouette(const Sketch& sketch, Vec3 on_axis, Vec3 axis) {
    return unit_or(glm::cross(axis, sketch.eye() - on_axis), any_perpendicular(axis));
}

void draw_shape(const Sketch& sketch, const Triangle& triangle, const Paint& paint) {
    if (paint.fill) {
        sketch.list().fills.push_back(
            {{sketch.to_world(triangle.a), sketch.to_world(triangle.b), sketch.to_world(triangle.c)}, *paint.fill});
    }
    if (paint.line) {
        sketch.path(std::array{triangle.a, triangle.b, triangle.c, triangle.a}, *paint.line, paint.width);
    }
}

void draw_shape(const Sketch& sketch, const Aabb& box, const Paint& paint) {
    if (paint.fill) {
        sketch.solid(transformed(box, {}), *paint.fill);
    }
    if (paint.line) {
        for (const auto& [from, to] : box_edges) {
            sketch.line(box.corner(from), box.corner(to), *paint.line, paint.width);
        }
    }
}

void draw_shape(const Sketch& sketch, const OrientedBox& box, const Paint& paint) {
    if (paint.fill) {
        sketch.model(sketch.assets().cube, {box.center, box.rotation, box.half_size}, style_for(*paint.fill),
                     *paint.fill);
    }
    if (paint.line) {
        sketch.in({box.center, box.rotation}).outline(Aabb{-box.half_size, box.half_size}, *paint.line, paint.width);
    }
}

void draw_shape(const Sketch& sketch, const Sphere& sphere, const Paint& paint) {
    if (paint.fill) {
        sketch.model(sketch.assets().fine_sphere, {sphere.center, no_rotation, Vec3(sphere.radius)},
                     style_for(*paint.fill), *paint.fill);
    }
    if (paint.line) {
        // The silhouette, and the equator to give a sense of depth.
        const Vec3 to_eye = sketch.eye() - sphere.center;
        const float share = std::min(squared(sphere.radius) / std::max(length_squared(to_eye), 1e-30F), 1.0F);
        sketch.circle(sphere.center + to_eye * share, to_eye, sphere.radius * std::sqrt(1 - share), *paint.line,
                      paint.width);
        sketch.circle(sphere.center, world_up, sphere.radius, faded(*paint.line, 0.4F), std::min(paint.width, 1.2F));
    }
}

void draw_shape(const Sketch& sketch, const Cylinder& cylinder, const Paint& paint) {
    if (paint.fill) {
        sketch.model(sketch.assets().fine_cylinder, transform_of(cylinder), style_for(*paint.fill), *paint.fill);
    }
    if (paint.line) {
        const Vec3 axis = unit_or(cylinder.b - cylinder.a, world_up);
        sketch.circle(cylinder.a, axis, cylinder.radius, *paint.line, paint.width);
        sketch.circle(cylinder.b, axis, cylinder.radius, *paint.line, paint.width);
        const Vec3 side = towards_silhouette(sketch, cylinder.a, axis) * cylinder.radius;
        for (const Vec3 offset : {side, -side}) {
            sketch.line(cylinder.a + offset, cylinder.b + offset, *paint.line, paint.width);
        }
    }
}

void draw_shape(const Sketch& sketch, const Capsule& capsule, const Paint& paint) {
    const auto& [a, b, radius] = capsule;
    const Vec3 axis = unit_or(b - a, world_up);
    if (paint.fill) {
        const Color fill = *paint.fill;
        sketch.model(sketch.assets().dome, {a, look_along(-axis), Vec3(radius)}, style_for(fill), fill);
        sketch.model(sketch.assets().dome, {b, look_along(axis), Vec3(radius)}, style_for(fill), fill);
        if (a != b) {
            sketch.tube({a, b, radius}, fill);
        }
    }
    if (paint.line && a == b) {
        sketch.outline(Sphere{a, radius}, *paint.line, paint.width);
    } else if (paint.line) {
        sketch.outline(Cylinder{a, b, radius}, *paint.line, paint.width);
        const Vec3 side = towards_silhouette(sketch, a, axis) * radius;
        const Vec3 along = unit_or(across(axis, sketch.eye() - a), axis) * radius;
        sketch.arc(a, side, -along, 0.5, *paint.line, paint.width);
        sketch.arc(b, side, along, 0.5, *paint.line, paint.width);
    }
}

void draw_shape(const Sketch& sketch, const CenteredCapsule& capsule, const Paint& paint) {
    draw_shape(sketch, capsule.capsule(), paint);
}

/// Edges between coplanar triangles are left out, and hidden edges are faint.
void draw_shape(const Sketch& sketch, const PlacedHull& placed, const Paint& paint) {
    const Mesh& mesh = placed.hull.mesh();
    const auto is_seen = [&](const Triangle& face) {
        return placed.hull.dimension() < 3 || faces_viewer(sketch, face);
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Triangle>> faces_of_edge;
    for (TriangleId id = 0; id < std::min(mesh.triangle_count(), Sketch::max_hull_triangles); ++id) {
        const Triangle face = transformed(mesh.triangle(id), placed.transform);
        if (paint.fill && is_seen(face)) {
            sketch.facet(face, faded(*paint.fill, 1.5F));
        }
        for (std::size_t i = 0; i < 3 && paint.line; ++i) {
            faces_of_edge[std::minmax(mesh.triangles[id][i], mesh.triangles[id][(i + 1) % 3])].push_back(face);
        }
    }
    for (const auto& [ends, faces] : faces_of_edge) {
        const bool is_flat = placed.hull.dimension() >= 2 && faces.size() >= 2 &&
                             glm::dot(faces[0].normal(), faces[1].normal()) >= 0.9999F;
        if (paint.line && !is_flat) {
            sketch.line(placed.transform.to_world(mesh.vertices[ends.first]),
                        placed.transform.to_world(mesh.vertices[ends.second]),
                        faded(*paint.line, std::ranges::any_of(faces, is_seen) ? 1 : 0.25F), paint.width);
        }
    }
}

void draw_shape(const Sketch& sketch, const Cone& cone, const Paint& paint) {
    constexpr int sides = 48;
    const Vec3 tip(0, cone.height / 2, 0);
    const auto on_rim = [&](int i) {
        const float angle = 2 * pi * static_cast<float>(i) / sides;
        return Vec3(std::sin(angle), 0, std::cos(angle)) * cone.radius - tip;
    };
    const auto side = [&](int i) { return transformed(Triangle{tip, on_rim(i), on_rim(i + 1)}, cone.transform); };
    for (int i = 0; i < sides; ++i) {
        for (const Triangle& face : {side(i), transformed(Triangle{-tip, on_rim(i + 1), on_rim(i)}, cone.transform)}) {
            if (paint.fill && faces_viewer(sketch, face)) {
                sketch.facet(face, *paint.fill);
            }
        }
        if (paint.line) {
            const Vec3 corner = cone.transform.to_world(on_rim(i + 1));
            sketch.line(cone.transform.to_world(on_rim(i)), corner, *paint.line, paint.width);
            if (faces_viewer(sketch, side(i)) != faces_viewer(sketch, side(i + 1))) { // The silhouette.
                sketch.line(cone.transform.to_world(tip), corner, *paint.line, paint.width);
            }
        }
    }
}

} // namespace

void Sketch::draw(const ConvexShape& shape, const Paint& paint) const {
    std::visit([&](const auto& kind) { draw_shape(*this, kind, paint); }, shape);
}

void Sketch::facet(const Triangle& triangle, Color color) const {
    const float light = 0.72F + 0.28F * glm::dot(triangle.normal(), Vec3(-0.58F, 0.67F, 0.46F));
    solid(triangle, {Vec3(color) * light, color.a});
}

void Sketch::tube(const Cylinder& cylinder, Color color) const {
    model(assets_->tube, transform_of(cylinder), style_for(color), color);
}

void Sketch::solid_shape(const Shape& shape, Color color) const {
    constexpr TriangleId max_triangles = 2000;
    if (const auto* convex = std::get_if<ConvexShape>(&shape)) {
        if (std::holds_alternative<Triangle>(*convex)) {
            glass(*convex, color, 0.7F, 1.2F);
        } else {
            solid(*convex, color);
        }
        return;
    }
    const Mesh& mesh = std::get<SharedMesh>(shape)->mesh();
    for (TriangleId id = 0; id < std::min(mesh.triangle_count(), max_triangles); ++id) {
        glass(mesh.triangle(id), color, 0.7F, 1.2F);
    }
}

} // namespace pg::app
