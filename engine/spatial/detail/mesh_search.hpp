#pragma once

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/placed_mesh.hpp"

// What the queries on a placed mesh, and on a scene of them, have in common.

namespace pg::detail {

/// Offers the triangles that `reach` may meet or, for brute force, all of them.
void visit_triangles(const PlacedMesh& mesh, const auto& reach, ItemVisitor visitor, auto& trace) {
    if (mesh.search == Search::accelerated) {
        mesh.tree.visit(reach, visitor, trace);
        return;
    }
    for (TriangleId id = 0; id < mesh.tree.mesh().triangle_count(); ++id) {
        if (visitor(id) < 0) {
            return;
        }
    }
}

/// A triangle in world space, without rounding it to float.
[[nodiscard]] inline std::array<DVec3, 3> corners_of(const PlacedMesh& mesh, TriangleId id) {
    const Triangle local = mesh.tree.mesh().triangle(id);
    const Placement& placement = mesh.placement;
    return {placement.to_world(DVec3(local.a)), placement.to_world(DVec3(local.b)), placement.to_world(DVec3(local.c))};
}

[[nodiscard]] inline Facet facet_of(const PlacedMesh& mesh, TriangleId id) {
    const auto [a, b, c] = corners_of(mesh, id);
    return {a, b, c};
}

/// The radius within which anything can matter to a mover.
[[nodiscard]] inline double outer_radius(const Mover& mover) {
    return mover.radius + mover.slack +
           2 * tolerance::least_radius * (max_abs(mover.core.a) + max_abs(mover.core.b) + mover.radius);
}

/// A cheap proof that a mover does not reach a triangle before `limit`: they are apart along the triangle's normal,
/// or along the line from its middle to where the mover passes nearest.
[[nodiscard]] inline bool stays_clear(const Mover& mover, double limit, const std::array<DVec3, 3>& corners) {
    const DVec3 half_axis = (mover.core.b - mover.core.a) * 0.5;
    const DVec3 start = mover.core.a + half_axis;
    const DVec3 way = mover.motion * limit;
    const DVec3 a = corners[0] - start;
    const DVec3 b = corners[1] - start;
    const DVec3 c = corners[2] - start;
    const double reach_squared = squared(outer_radius(mover) + 4 * tolerance::least_radius * max_abs(a));
    const auto apart_along = [&](const DVec3& axis) {
        const double gap = std::min({glm::dot(axis, a), glm::dot(axis, b), glm::dot(axis, c)}) -
                           std::max(glm::dot(axis, way), 0.0) - std::abs(glm::dot(axis, half_axis));
        return gap > 0 && squared(gap) > reach_squared * length_squared(axis);
    };
    const DVec3 middle = (a + b + c) * (1.0 / 3);
    const double along = glm::dot(middle, way);
    const DVec3 normal = glm::cross(b - a, c - a);
    return apart_along(middle - way * (along > 0 ? std::min(along / length_squared(way), 1.0) : 0)) ||
           apart_along(glm::dot(normal, a) > 0 ? normal : -normal);
}

template <class Recorder>
void record_triangle(Recorder& trace, TreeEvent::Kind kind, const PlacedMesh& mesh, TriangleId id, double value = 0) {
    if constexpr (Recorder::enabled) {
        trace.record({kind, id, bounds(mesh.tree.mesh().triangle(id)), 0, static_cast<float>(value)});
    }
}

/// The box around a mover, in the space of `placement`. Unequal scale makes a sphere an ellipsoid there, so only the
/// search is local, and the exact tests are done in world space.
[[nodiscard]] inline MovingBox reach_of(const Mover& mover, const Placement& placement = {}) {
    const DVec3 middle = (mover.core.a + mover.core.b) * 0.5;
    const double radius = outer_radius(mover);
    return {placement.to_local(middle),
            glm::abs(placement.direction_to_local(mover.core.b - middle)) + placement.local_per_world() * radius,
            placement.direction_to_local(mover.motion)};
}

/// The float at or above a limit.
[[nodiscard]] inline float rounded_up(double limit) { return static_cast<float>(limit * (1.0 + tolerance::rounding)); }

/// Offers each triangle's touch to `first`, under `tag_of(triangle)`.
template <class Tag>
void sweep_mesh(const Mover& mover, const PlacedMesh& mesh, FirstTouch<Tag>& first, auto tag_of, auto& trace) {
    const auto visitor = [&](TriangleId id) {
        const std::array<DVec3, 3> corners = corners_of(mesh, id);
        const bool skipped = mesh.search == Search::accelerated && stays_clear(mover, first.limit(), corners);
        const Approach result =
            skipped ? Approach{} : approach(mover, Facet(corners[0], corners[1], corners[2]), silent);
        const bool is_best = first.offer(result, tag_of(id));
        if (result.touch) {
            record_triangle(trace, is_best ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, mesh, id,
                            result.touch->fraction);
        } else {
            record_triangle(trace, TreeEvent::Kind::item_rejected, mesh, id);
        }
        return rounded_up(first.limit());
    };
    MovingBox reach = reach_of(mover, mesh.placement);
    reach.limit = rounded_up(first.limit());
    visit_triangles(mesh, reach, visitor, trace);
}

/// A world ray in a mesh's space, and the way back for its hits.
class LocalRay {
public:
    LocalRay(const Ray& world, const Placement& placement) : placement_(placement), world_(world) {
        const DVec3 direction = placement.direction_to_local(world.direction);
        const double world_length = glm::length(DVec3(world.direction));
        stretch_ = world_length > 0 ? glm::length(direction) / world_length : 1;
        ray = {placement.to_local(world.origin), direction, static_cast<float>(world.max_distance * stretch_)};
    }

    [[nodiscard]] MeshRayHit to_world(const MeshRayHit& hit) const {
        return {{std::min(static_cast<float>(hit.distance / stretch_), world_.max_distance),
                 placement_.to_world(DVec3(hit.point)), Vec3(placement_.normal_to_world(hit.normal)) + 0.0F},
                hit.triangle};
    }

    Ray ray;

private:
    const Placement& placement_;
    Ray world_;
    double stretch_;
};

} // namespace pg::detail
