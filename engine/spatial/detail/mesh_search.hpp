#pragma once

#include "engine/convex/detail/cast.hpp"
#include "engine/spatial/detail/leaf_events.hpp"
#include "engine/spatial/placed_mesh.hpp"

// The midphase: finding the triangles of a placed mesh that a query may touch. Mesh and scene queries share it.

namespace pg::detail {

/// Visits the triangles that `volume` may touch or, for brute force, all of them.
template <class Recorder>
void visit_triangles(const PlacedMesh& mesh, const auto& volume, TriangleVisitor visitor, Recorder& trace) {
    float limit = volume.limit;
    const auto filtered = [&mesh, &limit, visitor](TriangleId id, const Triangle& triangle) {
        if ((*mesh.triangle_filter)(id)) {
            limit = visitor(id, triangle);
        }
        return limit;
    };
    if (mesh.triangle_filter != nullptr) {
        visitor = filtered;
    }
    if (mesh.search == Search::brute_force) {
        const Mesh& all = mesh.tree.mesh();
        for (TriangleId id = 0; id < all.triangle_count(); ++id) {
            if (visitor(id, all.triangle(id)) < 0) {
                return;
            }
        }
    } else {
        mesh.tree.bvh().visit(volume, visitor, pointer_to(trace));
    }
}

/// One of the mesh's triangles in world space, without rounding it to float.
[[nodiscard]] inline TriangleD world_triangle(const PlacedMesh& mesh, const Triangle& local) {
    if (mesh.placement.only_moves()) {
        const DVec3& position = mesh.placement.position();
        return {position + DVec3(local.a), position + DVec3(local.b), position + DVec3(local.c)};
    }
    const auto [a, b, c] = mesh.placement.corners_to_world(local);
    return {a, b, c};
}

/// Nothing farther than this from the core can affect the cast.
[[nodiscard]] inline double outer_radius(const CapsuleCast& cast) {
    return cast.radius + cast.slop +
           2 * tolerance::min_radius *
               (max_abs(cast.core.a) + max_abs(cast.core.b) + 2 * max_abs(cast.motion) + cast.radius);
}

/// What a cast sweeps through, in the space of `placement`. Unequal scale makes a sphere an ellipsoid there, so only
/// the search is local, and the exact tests are done in world space.
[[nodiscard, gnu::always_inline]] inline MovingCapsule swept_volume(const CapsuleCast& cast,
                                                                    const Placement& placement = {}) {
    const DVec3 middle = (cast.core.a + cast.core.b) * 0.5;
    if (placement.only_moves()) {
        const DVec3 half_axis = cast.core.b - middle;
        const DVec3 radii(outer_radius(cast));
        return {{middle - placement.position(), magnitudes(half_axis) + radii, cast.motion}, half_axis, radii};
    }
    const DVec3 half_axis = placement.direction_to_local(cast.core.b - middle);
    const DVec3 radii = placement.local_per_world() * outer_radius(cast);
    return {{placement.to_local(middle), magnitudes(half_axis) + radii, placement.direction_to_local(cast.motion)},
            half_axis,
            radii};
}

[[nodiscard]] inline MovingBox swept_volume(const ConvexCast& cast, const Placement& placement = {}) {
    const auto& [center, half_size] = cast.box;
    const double margin =
        cast.radius + cast.slop +
        4 * tolerance::min_radius * (max_abs(center) + max_abs(half_size) + max_abs(cast.motion) + cast.radius);
    DVec3 local_half = placement.local_per_world() * margin;
    for (int axis = 0; axis < 3; ++axis) {
        local_half += magnitudes(placement.direction_to_local(DMat3(1)[axis])) * half_size[axis];
    }
    return {placement.to_local(center), local_half, placement.direction_to_local(cast.motion)};
}

/// A float that is no less than the limit.
[[nodiscard]] inline float rounded_up(double limit) { return static_cast<float>(limit * (1.0 + tolerance::rounding)); }

/// Offers the cast's impact with each triangle to `earliest`, as a part of `body`.
template <class Recorder>
void cast_against_mesh(const auto& cast, const PlacedMesh& mesh, BodyId body, EarliestImpact& earliest,
                       Recorder& trace) {
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        // A trace tells how much later the other impacts are, so it needs them all.
        const double limit = Recorder::enabled ? 1 : earliest.limit();
        const CastResult result = cast_against(cast, world_triangle(mesh, triangle), silent, limit);
        const bool is_earliest = earliest.offer(result, {body, id});
        if (result.impact) {
            record_triangle(trace, is_earliest ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, id,
                            triangle, result.impact->fraction);
        } else {
            record_triangle(trace, TreeEvent::Kind::item_rejected, id, triangle);
        }
        return rounded_up(earliest.limit());
    };
    auto volume = swept_volume(cast, mesh.placement);
    volume.limit = rounded_up(earliest.limit());
    visit_triangles(mesh, volume, visitor, trace);
}

/// Collects the least separation of one shape from many obstacles: the nearest, or the deepest if any overlaps it.
/// The lower part wins a tie.
class LeastSeparation {
public:
    /// That of a query which finds nothing.
    LeastSeparation() = default;
    /// The shape is a core with these bounds, grown by `radius`. Obstacles beyond `max_distance` of it are left out.
    LeastSeparation(const CenteredBox& core_bounds, double radius, double max_distance)
        : box_(core_bounds), radius_(radius), within_(radius + max_distance + touching_gap(core_bounds, radius)) {}

    /// `found` is measured from the core. Returns whether it is now the least.
    bool offer(const Separation& found, const Part& part) {
        const bool is_least =
            least_ ? std::pair(found.distance, part) < std::pair(least_->distance, part_) : found.distance <= within_;
        if (is_least) {
            least_ = found;
            part_ = part;
        }
        return is_least;
    }

    [[nodiscard]] std::optional<ClosestPoints> closest_points() const {
        return least_ ? std::optional(as_closest_points(*least_, radius_, part_)) : std::nullopt;
    }
    [[nodiscard]] std::optional<Contact> contact() const {
        return least_ ? std::optional(as_contact(*least_, radius_, part_)) : std::nullopt;
    }

    /// Whether a triangle's bounds alone show that it is too far to matter.
    [[nodiscard]] bool rules_out(const std::array<DVec3, 3>& corners) const {
        const DVec3 low = glm::min(glm::min(corners[0], corners[1]), corners[2]) - box_.center;
        const DVec3 high = glm::max(glm::max(corners[0], corners[1]), corners[2]) - box_.center;
        return glm::length(glm::max(glm::max(low, -high) - box_.half_size, 0.0)) > gap_limit();
    }
    /// How far from the centre of the core an obstacle can still matter.
    [[nodiscard]] float limit() const { return rounded_up(gap_limit() + glm::length(box_.half_size)); }
    [[nodiscard]] NearPoint search_volume(const Placement& placement = {}) const {
        return {placement.to_local(box_.center), 1.0 / placement.local_per_world(), limit()};
    }

private:
    [[nodiscard]] double gap_limit() const {
        return std::max(least_ ? least_->distance : within_, 0.0) + touching_gap(box_, 0);
    }

    CenteredBox box_;
    double radius_ = 0;
    double within_ = 0; ///< From the core.
    std::optional<Separation> least_;
    Part part_;
};

/// Offers the core's separation from each triangle to `least`, as a part of `body`.
void separate_from_mesh(const auto& core, const PlacedMesh& mesh, BodyId body, LeastSeparation& least, auto& trace) {
    const auto visitor = [&](TriangleId id, const Triangle& triangle) {
        if (mesh.search == Search::accelerated && least.rules_out(mesh.placement.corners_to_world(triangle))) {
            record_triangle(trace, TreeEvent::Kind::item_rejected, id, triangle);
        } else {
            const Separation found = exact_separation(core, world_triangle(mesh, triangle), silent);
            const bool is_least = least.offer(found, {body, id});
            record_triangle(trace, is_least ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_farther, id,
                            triangle, found.distance);
        }
        return least.limit();
    };
    visit_triangles(mesh, least.search_volume(mesh.placement), visitor, trace);
}

/// A world-space ray, transformed into a mesh's space. It transforms hits back.
class LocalRay {
public:
    LocalRay(const Ray& world, const Placement& placement) : placement_(placement), max_distance_(world.max_distance) {
        if (placement.only_moves()) {
            ray = {DVec3(world.origin) - placement.position(), world.direction, world.max_distance};
            return;
        }
        const DVec3 direction = placement.direction_to_local(world.direction);
        const double world_length = glm::length(DVec3(world.direction));
        stretch_ = world_length > 0 ? glm::length(direction) / world_length : 1;
        ray = {placement.to_local(world.origin), direction, distance_of(world.max_distance)};
    }

    [[nodiscard]] RayHit to_world(const RayHit& hit, const Part& part) const {
        if (placement_.only_moves()) {
            return {part, hit.distance, DVec3(hit.point) + placement_.position(), hit.normal, hit.back_face};
        }
        return {part, std::min(static_cast<float>(hit.distance / stretch_), max_distance_),
                placement_.to_world(DVec3(hit.point)), Vec3(placement_.normal_to_world(hit.normal)) + 0.0F,
                hit.back_face};
    }
    [[nodiscard]] float distance_of(float world_distance) const {
        return static_cast<float>(world_distance * stretch_);
    }

    Ray ray;

private:
    const Placement& placement_;
    float max_distance_;
    double stretch_ = 1;
};

} // namespace pg::detail
