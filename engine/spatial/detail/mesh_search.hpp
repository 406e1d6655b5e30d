#pragma once

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/placed_mesh.hpp"

// What the queries on a placed mesh, and on a scene of them, have in common.

namespace pg::detail {

/// Offers the triangles that `reach` may meet or, for brute force, all of them.
template <class Recorder>
void visit_triangles(const PlacedMesh& mesh, const auto& reach, TriangleVisitor visitor, Recorder& trace) {
    if (mesh.search == Search::brute_force) {
        const Mesh& all = mesh.tree.mesh();
        for (TriangleId id = 0; id < all.triangle_count() && visitor(id, all.triangle(id)) >= 0;) {
            ++id;
        }
    } else if constexpr (Recorder::enabled) {
        mesh.tree.visit(reach, visitor, &trace);
    } else {
        mesh.tree.visit(reach, visitor, nullptr);
    }
}

/// One of the mesh's triangles in world space, without rounding it to float.
[[nodiscard]] inline Facet facet_of(const PlacedMesh& mesh, const Triangle& local) {
    const Placement& placement = mesh.placement;
    return {placement.to_world(DVec3(local.a)), placement.to_world(DVec3(local.b)), placement.to_world(DVec3(local.c))};
}

/// The radius within which anything can matter to a mover.
[[nodiscard]] inline double outer_radius(const Mover& mover) {
    return mover.radius + mover.slack +
           2 * tolerance::least_radius *
               (max_abs(mover.core.a) + max_abs(mover.core.b) + 2 * max_abs(mover.motion) + mover.radius);
}

template <class Recorder>
void record_triangle(Recorder& trace, TreeEvent::Kind kind, const PlacedMesh& mesh, TriangleId id, double value = 0) {
    if constexpr (Recorder::enabled) {
        trace.record({kind, id, bounds(mesh.tree.mesh().triangle(id)), 0, static_cast<float>(value)});
    }
}

/// A mover in the space of `placement`. Unequal scale makes a sphere an ellipsoid there, so only the search is local,
/// and the exact tests are done in world space.
[[nodiscard]] inline MovingCapsule reach_of(const Mover& mover, const Placement& placement = {}) {
    const DVec3 middle = (mover.core.a + mover.core.b) * 0.5;
    const DVec3 half_axis = placement.direction_to_local(mover.core.b - middle);
    const DVec3 radii = placement.local_per_world() * outer_radius(mover);
    return {{placement.to_local(middle), glm::abs(half_axis) + radii, placement.direction_to_local(mover.motion)},
            half_axis,
            radii};
}

/// The float at or above a limit.
[[nodiscard]] inline float rounded_up(double limit) { return static_cast<float>(limit * (1.0 + tolerance::rounding)); }

/// Offers each triangle's touch to `first`, under `tag_of(triangle)`.
template <class Tag>
void sweep_mesh(const Mover& mover, const PlacedMesh& mesh, FirstTouch<Tag>& first, auto tag_of, auto& trace) {
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        const Approach result = approach(mover, facet_of(mesh, triangle), silent);
        const bool is_best = first.offer(result, tag_of(id));
        if (result.touch) {
            record_triangle(trace, is_best ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, mesh, id,
                            result.touch->fraction);
        } else {
            record_triangle(trace, TreeEvent::Kind::item_rejected, mesh, id);
        }
        return rounded_up(first.limit());
    };
    MovingCapsule reach = reach_of(mover, mesh.placement);
    reach.box.limit = rounded_up(first.limit());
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
