#pragma once

#include "engine/character/detail/contacts.hpp"
#include "engine/character/detail/crushers.hpp"
#include "engine/character/stages.hpp"
#include "engine/collision/scene.hpp"
#include "engine/core/agent.hpp"

namespace pg {

namespace detail {
class MoveSolver;
} // namespace detail

struct CharacterInput {
    /// Only the horizontal part is used. Stairs and slopes do not slow it, and it applies in the air.
    Vec3 velocity{0};
    /// An upward speed, in metres a second. It is ignored unless the character is on the ground, or about to land.
    float jump = 0;
    bool crouch = false;

    bool operator==(const CharacterInput&) const = default;
};

/// Why a character would refuse this update: its agent is not valid, a number is not finite, the time is negative, or
/// it would move by more than 1,000 times its height.
[[nodiscard]] std::optional<Error> validate(const Agent& agent, const CharacterInput& input, float seconds);

enum class GroundState : std::uint8_t { on_ground, on_steep_slope, in_air };

/// A kinematic character controller for an upright capsule. It is a plain value, and the same input always gives the
/// same run, so you can keep a copy to replay from. An update does not allocate, unless the capsule's axis is inside a
/// cylinder, a cone, a hull or a mesh that crushes it.
class Character {
public:
    /// If `validate` refuses the agent, or `feet` is not finite, every update is refused.
    explicit Character(Vec3 feet = Vec3(0), const Agent& its_agent = {})
        : agent(its_agent), feet_(feet), placed_from_(feet_) {}

    /// Teleports the character, and stops it. If it then overlaps something, the next update frees it on the same side
    /// of that surface as `came_from`, or by default on the side where its centre is.
    /// If a position is not finite, it does nothing and returns an error.
    std::optional<Error> place(Vec3 feet, std::optional<Vec3> came_from = {});

    /// Call this after moving the scene's bodies. The character rides the body that it stands on, and is pushed by any
    /// that has moved into it. It records a `CharacterEvent` for each stage.
    /// If `validate` refuses the update, it does nothing and returns the error.
    std::optional<Error> update(const Scene& scene, const CharacterInput& input, float seconds,
                                const Filter& filter = {}, Trace* trace = nullptr);

    /// Keeps the character's capsule in the scene as a body, which blocks others but not the character itself. Call it
    /// after each update. The handle never changes, and copies made after the first call share it, so any of them can
    /// be assigned back. Remove the body yourself when the character goes. It does nothing if the agent is not valid.
    BodyHandle appear_in(Scene& scene, LayerMask layers = 1);

    /// The capsule's lowest point.
    [[nodiscard]] Vec3 feet() const { return static_cast<Vec3>(feet_); }
    [[nodiscard]] Capsule capsule() const { return capsule_at(feet()); }
    /// The velocity that it really had in the last update, after collisions.
    [[nodiscard]] Vec3 velocity() const { return velocity_; }
    [[nodiscard]] GroundState ground_state() const;
    /// The surface that it stands on or slides down, with that surface's normal. None in the air.
    [[nodiscard]] std::optional<Contact> ground() const;
    /// The surfaces that blocked or pushed it in the last update, apart from the ground that it stands on.
    [[nodiscard]] std::span<const Contact> contacts() const { return contacts_.all(); }
    /// How far its platform turned it to the left in the last update, in radians.
    [[nodiscard]] float turned() const { return turned_; }
    [[nodiscard]] bool is_crouching() const { return is_crouching_; }
    /// Whether it overlaps something and has no way out. It then stays where it is, and is never pushed through a wall,
    /// nor through what crushes it.
    [[nodiscard]] bool is_crushed() const { return is_crushed_; }

    Agent agent;
    CharacterStages stages;

private:
    /// The body that the character stands on or last stood on, and that body's transform at the last update.
    struct Platform {
        BodyHandle body;
        Transform transform;
    };

    [[nodiscard]] float height(bool crouching) const {
        return crouching ? std::min(agent.crouch_height, agent.height) : agent.height;
    }
    /// Whether no update of this length can take it beyond what a float holds.
    [[nodiscard]] bool stays_in_range(const CharacterInput& input, double seconds) const;
    [[nodiscard]] Capsule capsule_at(Vec3 feet) const;
    [[nodiscard]] bool has_room_to_stand(const Scene& scene, const Filter& filter) const;
    void advance(const Scene& scene, const CharacterInput& input, double seconds, const Filter& filter, Trace* trace);
    /// Returns how far the platform has moved under its feet. If it stands there, it moves with it.
    DVec3 ride_platform(const Scene& scene, const Filter& filter, Trace* trace);
    void remember_platform(const Scene& scene);
    /// Puts a falling character on ground that is just below it, and `platform_velocity` becomes that ground's.
    void land_to_jump(const detail::CharacterBody& body, detail::MoveSolver& solver, DVec3& platform_velocity);
    void move(const detail::CharacterBody& body, detail::MoveSolver& solver, const CharacterInput& input,
              double seconds, DVec3 platform_velocity);

    DVec3 feet_;                       ///< In double precision, so that it does not drift on a moving platform.
    std::optional<DVec3> placed_from_; ///< Set from `place` until the next update.
    DVec3 airborne_velocity_{0};       ///< From jumping, from gravity, and from the platform that it last stood on.
    Vec3 velocity_{0};
    std::optional<detail::GroundContact> ground_;
    std::optional<Contact> steep_ground_;
    std::optional<Platform> platform_;
    detail::ContactList contacts_;
    detail::Crushers crushers_;
    BodyHandle own_body_;
    float turned_ = 0;
    bool is_crouching_ = false;
    bool is_crushed_ = false;
};

} // namespace pg
