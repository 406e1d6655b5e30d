#pragma once

#include "engine/query/compare.hpp"

namespace pg::detail {

/// Checks one claim against one scene. Before it reports a difference, it tests whether the tolerance explains it.
class ClaimChecker {
public:
    /// The arguments must outlive it.
    ClaimChecker(const Scene& scene, const QueryFilter& filter, const Claim& claim, float tolerance)
        : scene_(scene), filter_(filter.in(scene)), claim_(claim), tolerance_(tolerance) {}

    // compare_rays.cpp
    [[nodiscard]] std::optional<Finding> operator()(const RayQuery& query) const;
    // compare_motion.cpp
    [[nodiscard]] std::optional<Finding> operator()(const SweepQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const SlideQuery& query) const;
    // compare.cpp
    [[nodiscard]] std::optional<Finding> operator()(const ClosestQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const DistanceQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const ContainsQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const OverlapQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const ClearanceQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const WalkQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const PathQuery& query) const;
    [[nodiscard]] std::optional<Finding> operator()(const CrowdQuery& query) const;

private:
    using Symptom = Finding::Symptom;

    // compare_rays.cpp
    /// The hits of four parallel rays, each offset sideways by the tolerance, and then that of the ray itself. All five
    /// start one tolerance along the ray, so that they do not hit a surface that it starts on.
    [[nodiscard]] std::array<std::optional<RayHit>, 5> nearby_hits(const RayQuery& query) const;
    [[nodiscard]] std::optional<Finding> ray_went_past(const RayQuery& query, const RayHit& hit, float reach) const;
    [[nodiscard]] std::optional<Finding> compare_hit_details(const RayQuery& query, const RayHit& hit) const;
    [[nodiscard]] std::optional<Finding> find_crack(const Ray& ray, Sides sides = Sides::both) const;
    [[nodiscard]] bool is_on_seam(const RayHit& hit) const;
    /// Whether the point is in a solid body, or in a mesh of which it sees only back faces.
    [[nodiscard]] bool is_inside(BodyId body, Vec3 point) const;
    /// Whether the part is a triangle, and `normal` points out of its back.
    [[nodiscard]] bool is_back_face(const Part& part, Vec3 normal) const;

    // compare_motion.cpp
    [[nodiscard]] std::optional<Finding> sweep_went_past(const SweepQuery& query, const SweepHit& hit,
                                                         float fraction) const;
    [[nodiscard]] std::optional<Finding> sweep_stopped_short(const SweepQuery& query,
                                                             const std::optional<SweepHit>& hit) const;
    [[nodiscard]] std::optional<Finding> slide_went_past(const SlideQuery& query, Vec3 our_end, Vec3 end) const;
    /// Why the game let a shape pass a part. `normal` points from that part towards the shape.
    [[nodiscard]] Cause cause_of_passing(const ConvexShape& start, const Part& part, Vec3 normal,
                                         Cause otherwise) const;
    [[nodiscard]] Finding snag_finding(const ConvexShape& stopped, float room) const;

    // compare.cpp
    [[nodiscard]] std::optional<Finding> compare_distance(const ConvexShape& shape, float distance, Vec3 point,
                                                          const Part& part) const;

    const Scene& scene_;
    Filter filter_;
    const Claim& claim_;
    float tolerance_;
};

/// Four unit vectors at right angles to a direction, in two opposite pairs.
[[nodiscard]] inline std::array<Vec3, 4> perpendiculars(Vec3 direction) {
    const Vec3 first = any_perpendicular(direction);
    const Vec3 second = glm::cross(unit_or(direction, world_forward), first);
    return {first, -first, second, -second};
}

} // namespace pg::detail
