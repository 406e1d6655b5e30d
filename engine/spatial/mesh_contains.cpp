#include "engine/geometry/contains.hpp"
#include "engine/spatial/detail/mesh_search.hpp"

// The crossing test, or ray parity (Shimrat, "Position of Point Relative to Polygon", 1962), in three dimensions.

namespace pg {
namespace {

using namespace detail;

/// Whether the +X ray from the origin passes to the left of the edge from `a` to `b`, seen along it.
/// A tie is broken by simulation of simplicity (Edelsbrunner and Mücke, 1990): the ray moves an infinitesimal step up
/// in y, and a yet smaller one in z. Every triangle agrees on that step, so an edge or a corner is crossed exactly
/// once.
bool passes_left(const DVec3& a, const DVec3& b) {
    const double left = a.y * b.z;
    const double right = a.z * b.y;
    if (left != right) {
        return left > right;
    }
    const double left_rounding = std::fma(a.y, b.z, -left);
    const double right_rounding = std::fma(a.z, b.y, -right);
    if (left_rounding != right_rounding) {
        return left_rounding > right_rounding;
    }
    return a.z != b.z ? a.z > b.z : b.y > a.y;
}

/// How far along +X the ray from `point` crosses the triangle, if it does.
std::optional<double> crossing(const Triangle& triangle, const DVec3& point) {
    const DVec3 a = DVec3(triangle.a) - point;
    const DVec3 b = DVec3(triangle.b) - point;
    const DVec3 c = DVec3(triangle.c) - point;
    const bool side = passes_left(a, b);
    const DVec3 normal = triangle.area_normal();
    if (passes_left(b, c) != side || passes_left(c, a) != side || normal.x == 0) {
        return std::nullopt;
    }
    const double distance =
        std::clamp(glm::dot(normal, a) / normal.x, std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}));
    return distance > 0 ? std::optional(distance) : std::nullopt;
}

/// Calls `cross` with each triangle that is crossed.
void find_crossings(const PlacedMesh& mesh, const DVec3& point, auto cross, auto& trace) {
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        const std::optional<double> distance = crossing(triangle, point);
        if (distance) {
            cross(id);
        }
        record_triangle(trace, distance ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_rejected, id, triangle,
                        distance.value_or(0));
        return infinity;
    };
    visit_triangles(mesh, MovingBox{point, DVec3(tolerance::min_thickness), {1, 0, 0}, infinity}, visitor, trace);
}

Containment test_crossings(const PlacedMesh& mesh, const DVec3& point, auto& trace) {
    std::uint32_t count = 0;
    find_crossings(mesh, point, [&](TriangleId /*id*/) { ++count; }, trace);
    bool inside = count % 2 == 1;
    // Where two closed parts overlap, a point inside both gives an even count, so each part is counted separately.
    if (!inside && count > 0 && mesh.tree.closed_parts().parts.size() > 2) {
        std::vector<TriangleId> crossed;
        find_crossings(mesh, point, [&](TriangleId id) { crossed.push_back(id); }, silent);
        inside = mesh.tree.closed_parts().contains(crossed);
    }
    return {inside, Containment::Stage::crossings, point, count};
}

/// A point inside a convex mesh is on the same side of every face. A point outside is in front of some and behind
/// others.
Containment test_planes(const PlacedMesh& mesh, const DVec3& point, auto& trace) {
    std::uint32_t in_front = 0;
    std::uint32_t behind = 0;
    for (TriangleId id = 0; id < mesh.tree.mesh().triangle_count(); ++id) {
        const Triangle triangle = mesh.tree.mesh().triangle(id);
        const double height = TriangleD(triangle).height_of(point);
        in_front += height > 0 ? 1 : 0;
        behind += height < 0 ? 1 : 0;
        record_triangle(trace, height > 0 ? TreeEvent::Kind::item_rejected : TreeEvent::Kind::item_accepted, id,
                        triangle, height);
    }
    return {(in_front == 0) != (behind == 0), Containment::Stage::planes, point, in_front};
}

/// The tolerance is in proportion to the nearest triangle, so a distant part of the mesh does not widen it.
bool is_on_surface(const PlacedMesh& mesh, Vec3 point, float mesh_radius) {
    const auto noise = [&](float size) { return static_cast<float>(tolerance::noise * (max_abs(point) + size)); };
    const std::optional<ClosestPoint> nearest = closest_point(mesh, point, noise(mesh_radius));
    return nearest && nearest->distance <= noise(max_abs(bounds(mesh.triangle(nearest->triangle.value_or(0))).size()));
}

Containment point_in_mesh(const PlacedMesh& mesh, Vec3 point, ContainmentTest test, auto& trace) {
    const Sphere sphere = mesh.bounding_sphere();
    if (!contains(sphere, point)) {
        return {};
    }
    const DVec3 local = mesh.placement.to_local(point);
    if (is_on_surface(mesh, point, sphere.radius)) {
        return {true, Containment::Stage::surface, local};
    }
    if (test == ContainmentTest::convex) {
        return test_planes(mesh, local, trace);
    }
    return test_crossings(mesh, local, trace);
}

} // namespace

Containment contains(const PlacedMesh& mesh, Vec3 point, ContainmentTest test, Trace* trace) {
    if (!are_finite(point, mesh)) {
        return {};
    }
    return with_recorder(trace, [&](auto& recorder) { return point_in_mesh(mesh, point, test, recorder); });
}

} // namespace pg
