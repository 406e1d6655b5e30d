#include "engine/bake/detail/input_geometry.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/placed_mesh.hpp"

#include <map>

namespace pg::detail {
namespace {

double area_from_above(const Aabb& box) { return static_cast<double>(box.size().x) * box.size().z; }

void add_hull(const ConvexHull& hull, const Placement& placement, std::vector<Triangle>& triangles) {
    for (TriangleId id = 0; id < hull.mesh().triangle_count(); ++id) {
        triangles.push_back(placement.to_world(hull.mesh().triangle(id)));
    }
}

/// Tessellates any convex shape, as the hull of its support points in a grid of directions around `axis`.
void add_sampled(const ConvexShape& shape, Vec3 axis, std::vector<Triangle>& triangles) {
    constexpr int sides = 24;
    constexpr int rings = 8;
    const Vec3 u = any_perpendicular(axis);
    const Vec3 v = glm::cross(axis, u);
    std::vector<Vec3> points{support(shape, axis), support(shape, -axis)};
    for (int ring = 0; ring < rings; ++ring) {
        const float latitude = pi * ((static_cast<float>(ring) + 0.5F) / rings - 0.5F);
        for (int side = 0; side < sides; ++side) {
            const float longitude = 2 * pi * static_cast<float>(side) / sides;
            points.push_back(
                support(shape, axis * std::tan(latitude) + u * std::cos(longitude) + v * std::sin(longitude)));
        }
    }
    if (const std::optional<ConvexHull> hull = ConvexHull::around(points)) {
        add_hull(*hull, {}, triangles);
    }
}

void add_box(auto corner, std::vector<Triangle>& triangles) {
    for (const auto& [a, b, c, d] : std::array<std::array<unsigned, 4>, 6>{
             {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}}) {
        triangles.push_back({corner(a), corner(b), corner(c)});
        triangles.push_back({corner(a), corner(c), corner(d)});
    }
}

/// Polyhedra give their exact faces. Every other shape, including any new one, needs only its support function.
template <class Kind>
void add_triangles(const Kind& shape, std::vector<Triangle>& triangles) {
    if constexpr (std::is_same_v<Kind, Triangle>) {
        triangles.push_back(shape);
    } else if constexpr (std::is_same_v<Kind, PlacedHull>) {
        add_hull(shape.hull, Placement(shape.transform), triangles);
    } else if constexpr (std::is_same_v<Kind, Aabb>) {
        add_box([&](unsigned index) { return shape.corner(index); }, triangles);
    } else if constexpr (std::is_same_v<Kind, OrientedBox>) {
        const Aabb local = Aabb::around(Vec3(0), shape.half_size);
        add_box([&](unsigned index) { return shape.center + shape.rotation * local.corner(index); }, triangles);
    } else if constexpr (requires { shape.b - shape.a; }) { // Sampling around its own axis spaces the points evenly.
        add_sampled(shape, unit_or(shape.b - shape.a, world_up), triangles);
    } else {
        add_sampled(shape, world_up, triangles);
    }
}

/// Null if the body is convex.
const MeshTree* mesh_of(const Scene& scene, BodyId id) {
    const auto* mesh = std::get_if<SharedMesh>(&scene.body(id).shape);
    return mesh != nullptr ? mesh->get() : nullptr;
}

} // namespace

InputGeometry::InputGeometry(const Scene& scene, const Filter& filter) : scene_(scene), filter_(filter) {
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (sees(id)) {
            bounds_.add(scene.bounds(id));
        }
    }
}

bool InputGeometry::sees(BodyId id) const {
    return scene_.has(id) && (scene_.body(id).layers & filter_.layers) != 0 && !filter_.ignores(id) &&
           !scene_.bounds(id).empty();
}

Aabb InputGeometry::bounds_within(const std::optional<Aabb>& limit) const {
    return limit ? bounds_.clipped(*limit) : bounds_;
}

double InputGeometry::ground_area() const {
    double sum = 0;
    for (BodyId id = 0; id < scene_.id_limit() && sum < area_from_above(bounds_); ++id) {
        if (!sees(id)) {
            continue;
        }
        const MeshTree* tree = mesh_of(scene_, id);
        if (tree == nullptr) {
            sum += area_from_above(scene_.bounds(id));
            continue;
        }
        const PlacedMesh mesh(*tree, scene_.body(id).transform);
        double faces = 0;
        for (TriangleId triangle = 0; triangle < tree->mesh().triangle_count(); ++triangle) {
            faces += std::abs(mesh.triangle(triangle).area_normal().y) / 2;
        }
        sum += std::min(faces, area_from_above(scene_.bounds(id)));
    }
    return sum;
}

std::vector<Triangle> InputGeometry::triangles_in(const Aabb& box) const {
    if (bounds_.empty()) {
        return {};
    }
    const Vec3 middle = box.center();
    std::vector<Part> parts;
    scene_.touched_parts(Capsule{{middle.x, std::max(box.min.y, bounds_.min.y), middle.z},
                                 {middle.x, std::min(box.max.y, bounds_.max.y), middle.z},
                                 glm::length(horizontal(box.size())) / 2},
                         parts, filter_);
    std::vector<Triangle> triangles;
    for (const Part& part : parts) {
        if (const std::optional<ConvexShape> convex = world_shape(scene_.body(part.body))) {
            std::visit([&](const auto& shape) { add_triangles(shape, triangles); }, *convex);
        } else if (const std::optional<Triangle> triangle = scene_.triangle(part)) {
            triangles.push_back(*triangle);
        }
    }
    return triangles;
}

bool InputGeometry::is_inside_mesh(BodyId id, std::vector<TriangleId> crossed) const {
    const ClosedParts& closed = mesh_of(scene_, id)->closed_parts();
    const auto is_room = [&](const ClosedParts::Part& part) {
        const auto encloses_it = [&](const ClosedParts::Part& other) {
            Aabb both = other.bounds;
            both.add(part.bounds);
            return other.volume > -part.volume && both == other.bounds;
        };
        return part.volume < 0 &&
               2 * area_from_above(bounds(transformed(part.bounds, scene_.body(id).transform))) >=
                   area_from_above(bounds_) &&
               std::none_of(closed.parts.begin() + 1, closed.parts.end(), encloses_it);
    };
    std::erase_if(crossed, [&](TriangleId triangle) {
        return closed.part_of[triangle] == 0 || is_room(closed.parts[closed.part_of[triangle]]);
    });
    return closed.contains(crossed);
}

bool InputGeometry::is_inside(Vec3 point) const {
    Filter convex_bodies = filter_;
    convex_bodies.accepts = [this](BodyId id) { return mesh_of(scene_, id) == nullptr && !filter_.ignores(id); };
    if (scene_.contains(point, convex_bodies)) {
        return true;
    }
    // A ray parity test for the meshes. The ray is tilted so that it is unlikely to meet an edge exactly.
    std::vector<RayHit> hits;
    scene_.raycast_all({point, {0.0123F, 1, 0.0271F}}, hits, filter_);
    std::map<BodyId, std::vector<TriangleId>> crossed;
    for (const RayHit& hit : hits) {
        if (hit.triangle && mesh_of(scene_, hit.body) != nullptr) {
            crossed[hit.body].push_back(*hit.triangle);
        }
    }
    return std::ranges::any_of(crossed, [this](const auto& body) { return is_inside_mesh(body.first, body.second); });
}

} // namespace pg::detail
