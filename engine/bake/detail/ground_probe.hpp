#pragma once

#include "engine/character/detail/body.hpp"
#include "engine/geometry/detail/interval.hpp"

namespace pg::detail {

/// A place where the character stands, with its centre over the ground or over a gap that it cannot fall through.
struct Stance {
    DVec3 feet{0};
    GroundContact ground{};
};

/// What ends the walkable surface.
enum class Barrier : std::uint8_t {
    wall,  ///< Or a ceiling.
    rough, ///< A steep face or a ledge under its round foot, which a walk from another side may get on to.
    drop,
};

/// How a straight walk ended.
struct WalkEnd {
    bool has_arrived = false;
    Stance stance; ///< Where it arrived. If it did not, only `feet` is valid.
    Barrier barrier = Barrier::rough;
    DVec3 inwards{0}; ///< The barrier's horizontal normal. Zero if that is not known.
};

/// Asks the character controller where an agent can stand and walk. It is all that a bake knows of the agent, so a mesh
/// and the character follow the same rules. Threads may share it.
class GroundProbe {
public:
    /// The scene must outlive it. Only feet within `heights` count as standing. The agent's radius may be 0.
    GroundProbe(const Scene& scene, const Filter& filter, const Agent& agent, const Interval& heights = {});
    GroundProbe(const GroundProbe&) = delete;
    GroundProbe& operator=(const GroundProbe&) = delete;

    [[nodiscard]] const Agent& agent() const { return agent_; }
    [[nodiscard]] const CharacterBody& body() const { return body_; }

    /// Replaces `hits` with the surfaces on the vertical line through `top`, from there downwards.
    void surfaces_below(const DVec3& top, std::vector<RayHit>& hits) const;
    /// The first surface below a point, if it is within `depth`.
    [[nodiscard]] std::optional<RayHit> surface_below(const DVec3& point, double depth) const;
    /// The ground straight below feet that are on a mesh. Over a gap, the feet themselves.
    [[nodiscard]] Vec3 ground_under(Vec3 feet) const;
    /// Where the character comes to rest straight above a point of a surface, if it can stand there.
    [[nodiscard]] std::optional<Stance> stance_over(const DVec3& point, const DVec3& normal, const Part& part) const;
    /// The same, within a radius above or below those feet.
    [[nodiscard]] std::optional<Stance> stance_near(const DVec3& feet) const;
    /// The deepest contact with what the character can neither step on nor pass under, for feet on that ground.
    /// Its distance is minus the depth. Contacts up to `margin` away count too. It passes over that many `steps`.
    [[nodiscard]] std::optional<BodyHit> wall_at(const DVec3& ground, double margin = 0, int steps = 1) const;

    /// A quick test by one sweep, which passes only if the character can walk straight both ways. It fails on most
    /// stairs and in tight places, where `walk` decides. With `is_unbroken` it does not look for gaps in the ground.
    [[nodiscard]] bool is_plain_between(const Stance& from, const Stance& to, bool is_unbroken) const;
    /// Whether the ground is uneven there, with so little headroom that a small patch nearby might have too little.
    [[nodiscard]] bool is_cramped_between(const Stance& from, const Stance& to) const;
    /// Walks straight towards `to`, whose height is ignored, and stops at the first wall or drop.
    [[nodiscard]] WalkEnd walk(const Stance& from, const DVec3& to) const;

private:
    [[nodiscard]] bool is_supported(const Stance& stance) const;
    /// Whether there is ground at `offset` from the feet, no more than `below` under the plane that they stand on.
    [[nodiscard]] bool has_ground_at(const Stance& from, const DVec3& offset, double below) const;
    /// The same, for ground that is on that plane, or within a step of where the capsule would touch it.
    [[nodiscard]] bool has_floor_at(const Stance& from, const DVec3& offset) const;
    /// One substep of the controller, without sliding. `walker` is the body, with its cache of the geometry nearby.
    [[nodiscard]] WalkEnd stride(const CharacterBody& walker, const Stance& from, const DVec3& motion) const;
    /// The last place on the ground, along a stride that ends with the feet `beyond` it.
    [[nodiscard]] WalkEnd stop_at_brink(const CharacterBody& walker, const Stance& from, const DVec3& motion,
                                        const DVec3& beyond) const;

    Filter filter_;
    Agent agent_;
    Interval heights_;
    CharacterBody body_;
};

} // namespace pg::detail
