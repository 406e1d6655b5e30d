#include "engine/bake/detail/input_geometry.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/placed_mesh.hpp"

#include <map>

namespace pg::detail {
namespace {

double area_from_above(const Aabb& box) { return static_cast<double>(box.size().x) * box.size().z; }

void add_box(auto corner, const Part& part, InputGeometry::Contents& contents) {
    for (const auto& [a, b, c, d] : std::array<std::array<unsigned, 4>, 6>{
             {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}}) {
        contents.faces.emplace_back(Triangle{corner(a), corner(b), corner(c)}, part);
        contents.faces.emplace_back(Triangle{corner(a), corner(c), corner(d)}, part);
    }
}

/// Polyhedra give their faces. Every other shape, including any new one, needs only its bounds.
template <class Kind>
void add_convex(const Kind& shape, const Part& part, const Aabb& box, InputGeometry::Contents& contents) {
    if constexpr (std::is_same_v<Kind, Triangle>) {
        contents.faces.emplace_back(shape, part);
    } else if constexpr (std::is_same_v<Kind, PlacedHull>) {
        const Placement placement(shape.transform);
        for (TriangleId id = 0; id < shape.hull.mesh().triangle_count(); ++id) {
            contents.faces.emplace_back(placement.to_world(shape.hull.mesh().triangle(id)), Part{part.body, id});
        }
    } else if constexpr (std::is_same_v<Kind, Aabb>) {
        add_box([&](unsigned index) { return shape.corner(index); }, part, contents);
    } else if constexpr (std::is_same_v<Kind, OrientedBox>) {
        const Aabb local = Aabb::around(Vec3(0), shape.half_size);
        add_box([&](unsigned index) { return shape.center + shape.rotation * local.corner(index); }, part, contents);
    } else {
        contents.curved.push_back(box);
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

InputGeometry::Contents InputGeometry::contents_over(TileVec2 low, TileVec2 high) const {
    if (bounds_.empty()) {
        return {};
    }
    const TileVec2 middle = (low + high) / 2.0;
    std::vector<Part> parts;
    scene_.touched_parts(Capsule{at_height(middle, bounds_.min.y), at_height(middle, bounds_.max.y),
                                 static_cast<float>(glm::distance(low, high) / 2)},
                         parts, filter_);
    Contents contents;
    for (const Part& part : parts) {
        if (const std::optional<ConvexShape> convex = world_shape(scene_.body(part.body))) {
            std::visit([&](const auto& shape) { add_convex(shape, part, scene_.bounds(part.body), contents); },
                       *convex);
        } else if (const std::optional<Triangle> triangle = scene_.triangle(part)) {
            contents.faces.emplace_back(*triangle, part);
        }
    }
    return contents;
}

bool InputGeometry::is_hollow(BodyId id, std::size_t index, Vec3 point) const {
    const ClosedParts& closed = mesh_of(scene_, id)->closed_parts();
    const ClosedParts::Part& part = closed.parts[index];
    const Aabb box = bounds(transformed(part.bounds, scene_.body(id).transform));
    const auto encloses_it = [&](const ClosedParts::Part& other) {
        Aabb both = other.bounds;
        both.add(part.bounds);
        return other.volume > -part.volume && both == other.bounds;
    };
    const bool is_inverted = part.volume < 0;
    if (is_inverted ? std::any_of(closed.parts.begin() + 1, closed.parts.end(), encloses_it)
                    : point.y - box.min.y < box.size().y / 4) {
        return false;
    }
    // Only what reaches into it counts, so that nothing far away changes the answer.
    std::vector<Contact> neighbours;
    scene_.overlap(box, neighbours, filter_);
    Aabb around = box;
    for (const Contact& neighbour : neighbours) {
        around.add(scene_.bounds(neighbour.body));
    }
    if (is_inverted) {
        return 2 * area_from_above(box) >= area_from_above(around);
    }
    return area_from_above(box) >= 0.99 * area_from_above(around) &&
           (neighbours.size() > 1 ||
            std::ranges::any_of(closed.part_of, [&](std::size_t other) { return other != index; }));
}

bool InputGeometry::is_inside_mesh(BodyId id, std::vector<TriangleId> crossed, Vec3 point) const {
    const ClosedParts& closed = mesh_of(scene_, id)->closed_parts();
    std::erase_if(crossed, [&](TriangleId triangle) {
        return closed.part_of[triangle] == 0 || is_hollow(id, closed.part_of[triangle], point);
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
    return std::ranges::any_of(crossed,
                               [&](const auto& body) { return is_inside_mesh(body.first, body.second, point); });
}

} // namespace pg::detail
