#pragma once

#include "engine/character/detail/contacts.hpp"
#include "engine/collision/detail/nearby_geometry.hpp"
#include "engine/core/agent.hpp"
#include "engine/geometry/plane.hpp"

namespace pg::detail {

GLM_CONSTEXPR const DVec3 upwards{0, 1, 0};

/// Where a character's capsule touches or penetrates something.
struct BodyHit {
    double fraction = 0; ///< The time of impact, for a sweep.
    Separation contact;
    Part part;
};

[[nodiscard]] inline std::optional<Plane> plane_of(const std::optional<BodyHit>& hit) {
    return hit ? std::optional(Plane{hit->contact.point, hit->contact.normal}) : std::nullopt;
}

[[nodiscard]] inline std::optional<Plane> plane_of(const std::optional<GroundContact>& ground) {
    return ground ? std::optional(Plane{ground->point, ground->normal}) : std::nullopt;
}

[[nodiscard]] inline Contact contact_of(const BodyHit& hit) {
    return {hit.part, Vec3(hit.contact.point), Vec3(hit.contact.normal) + 0.0F}; // Adding 0 turns -0 into 0.
}

/// A character's capsule in a scene, with the queries that the controller needs. A position is that of the feet.
/// The capsule is inflated by a thin skin, and raised by as much, so that the feet are exactly on a flat floor.
class CharacterBody {
public:
    /// The scene, the filter and the agent must outlive it. `height` is the standing or the crouching height.
    CharacterBody(const Scene& scene, const Filter& filter, const Agent& agent, double height);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Filter& filter() const { return filter_; }
    [[nodiscard]] const Agent& agent() const { return agent_; }
    [[nodiscard]] double skin() const { return skin_; }
    [[nodiscard]] double height() const { return axis_length_ + 2 * agent_.radius; }
    /// How much the steepest walkable slope rises over a horizontal distance.
    [[nodiscard]] double max_rise(double run) const { return run * max_gradient_; }
    [[nodiscard]] bool is_walkable(const DVec3& normal) const { return normal.y >= min_normal_y_; }

    /// Collects the geometry near a move, and a step above it, in one search. It makes the queries along the move
    /// faster, and changes no answer.
    [[nodiscard]] NearbyGeometry gather_nearby(const DVec3& feet, const DVec3& motion) const;
    /// `nearby` must come from this body's `gather_nearby`, and must outlive the queries.
    void use(NearbyGeometry& nearby) { nearby_ = &nearby; }

    [[nodiscard]] std::optional<BodyHit> sweep(const DVec3& feet, const DVec3& motion) const;
    /// The deepest contact that penetrates the inflated capsule by more than `allowed`. Its distance is minus the
    /// depth.
    [[nodiscard]] std::optional<BodyHit> deepest_penetration(const DVec3& feet, double allowed) const;

    /// Whether the character can walk up the contact without stepping. The normal must be walkable, and an edge or a
    /// corner must also be no higher than a step. `floor` is the height at which the character stands.
    [[nodiscard]] bool is_ramp(const BodyHit& hit, double floor) const;
    /// A contact with a steep normal may be the edge of a stair. Returns the tread behind that edge, if it is walkable
    /// and no more than a step above `floor`.
    [[nodiscard]] std::optional<GroundContact> tread_behind(const BodyHit& hit, double floor) const;
    /// The ground that a contact gives feet which have come down on it, if they can stand there.
    [[nodiscard]] std::optional<GroundContact> ground_at(const BodyHit& hit, const DVec3& feet, double floor) const;
    /// Whether a character that walks off the edge that it touches comes to ground no more than a step below `height`:
    /// the next stair, or the far side of a gap that it is too wide to fall through.
    [[nodiscard]] bool has_ground_beyond(const Separation& edge, double height) const;
    /// Whether there is a surface no more than a step below the feet.
    [[nodiscard]] bool is_over_ground(const DVec3& feet) const {
        return raycast(feet + upwards * double{agent_.radius}, -upwards, agent_.radius + agent_.step_height + skin_)
            .has_value();
    }

private:
    [[nodiscard]] SegmentD axis_at(const DVec3& feet) const {
        return {feet + upwards * inflated_radius_, feet + upwards * (inflated_radius_ + axis_length_)};
    }
    [[nodiscard]] std::optional<RayHit> raycast(const DVec3& from, const DVec3& direction, double length) const {
        return scene_.raycast({Vec3(from), Vec3(direction), static_cast<float>(length)}, filter_);
    }

    const Scene& scene_;
    const Filter& filter_;
    const Agent& agent_;
    double skin_;
    double inflated_radius_;
    double axis_length_;
    double min_normal_y_;
    double max_gradient_;
    NearbyGeometry* nearby_ = nullptr;
};

} // namespace pg::detail
