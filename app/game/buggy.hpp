#pragma once

#include "app/game/game_queries.hpp"
#include "app/world/level.hpp"

namespace pg::app {

struct Driving {
    /// The share of its top speed to pull towards: -1 is full reverse. Against its motion it brakes, and at 0 it
    /// coasts.
    float throttle = 0;
    float steer = 0; ///< Positive to the left.
    bool handbrake = false;
    /// If there is no steering, the buggy steers towards this heading.
    std::optional<float> face{};
    float face_rate = 1.5F; ///< Radians a second.
};

/// What the buggy does with the rest of a move when its body meets a wall.
enum class AtWall : std::uint8_t { slide, stop };

/// A kinematic vehicle. Four ray casts give its height, pitch and roll, and a sphere slides it along anything too
/// steep. Steering turns its nose, and the tyres' grip then pulls its velocity round; what they cannot hold is drift.
/// Lengths and speeds are in its own units, which are metres at a scale of 1.
class Buggy {
public:
    static constexpr float top_speed = 18;
    static constexpr float reverse_speed = 8;
    static constexpr float acceleration = 15; ///< From rest. At top speed it is half of this.
    static constexpr float braking = 26;
    static constexpr float steering_rate = 1.9F;  ///< The most that it turns with full grip, in radians a second.
    static constexpr float turning_radius = 3.2F; ///< At full lock, without the handbrake.
    static constexpr float body_radius = 1.2F;
    /// The height of the sphere's centre. With this radius, slopes of up to 46 degrees pass underneath.
    static constexpr float body_height = 1.75F;
    static constexpr Vec3 gun_mount{0, 1.9F, 0.25F};

    struct Wheel {
        Segment probe;
        std::optional<RayHit> ground;
        float lift = 0; ///< Its height above its rest position, in the buggy's own units.
    };

    /// Stands it on the ground at `where`.
    void reset(GameQueries queries, Vec3 where, float facing, float level_scale);
    /// Holds it at `where`, with `top` pointing up, until its next step.
    void pose(Vec3 where, Vec3 top);
    void step(GameQueries queries, const Driving& driving, AtWall at_wall = AtWall::slide);
    /// Moves it by `offset`, in world units, out of something that it has run into, and stops its motion into that.
    void push_back(GameQueries queries, Vec3 offset);
    /// Rocks the chassis, as an impulse along a unit direction would.
    void recoil(Vec3 direction);

    [[nodiscard]] Transform body() const { return {position, rotation_, Vec3(scale_)}; }
    /// The body with the sway of its suspension. The sway is only visual: no query of the game uses it.
    [[nodiscard]] Transform chassis() const;
    [[nodiscard]] Transform wheel_transform(std::size_t index) const;
    /// In the buggy's own space.
    [[nodiscard]] static Transform wheel_at_rest(std::size_t index);
    [[nodiscard]] const std::array<Wheel, 4>& wheels() const { return wheels_; }
    [[nodiscard]] Sphere sphere() const { return {position + world_up * body_height * scale_, body_radius * scale_}; }
    [[nodiscard]] Vec3 gun_pivot() const { return body().to_world(gun_mount); }
    /// Round the body and the wheels. It shoves crates and barrels.
    [[nodiscard]] OrientedBox bumpers() const;
    /// In world units a second.
    [[nodiscard]] Vec3 velocity() const;
    /// Forwards and sideways together.
    [[nodiscard]] float ground_speed() const { return std::hypot(speed, side_speed); }
    /// Radians a second, positive to the left.
    [[nodiscard]] float yaw_rate() const { return yaw_rate_; }
    [[nodiscard]] bool is_grounded() const { return grounded_; }
    /// Its vertical speed if it landed in the last step; otherwise 0.
    [[nodiscard]] float landing_speed() const { return landing_speed_; }
    [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }

    Vec3 position{0}; ///< On the ground, between the wheels.
    float heading = 0;
    float speed = 0;      ///< Forwards.
    float side_speed = 0; ///< To the right. It is 0 unless the buggy drifts.

private:
    void work_pedals(const Driving& driving);
    void steer(GameQueries queries, const Driving& driving);
    /// Turns the nose by `angle`, and leaves the velocity as it is.
    void turn_nose(float angle);
    void grip();
    void move_ahead(GameQueries queries, AtWall at_wall);
    /// Takes the velocity and the nose along the walls that it has just met. `slid` is the velocity that it achieved.
    void glance_off(Vec3 slid);
    [[nodiscard]] Vec3 horizontal_velocity() const;
    void set_horizontal_velocity(Vec3 wanted);
    /// Returns the height of the ground under the wheels, if any wheel's ray hits it.
    std::optional<float> probe_wheels(GameQueries queries);
    /// Whether the wheels are on `ground` after this step. Updates the vertical speed.
    bool meets_ground(std::optional<float> ground);
    void settle(GameQueries queries, float tilt_share);
    /// `push` is this step's change of velocity, in the buggy's own space and units.
    void spring(Vec3 push);

    float scale_ = 1;
    Quat rotation_ = no_rotation;
    Vec3 ground_normal_ = world_up;
    float climb_rate_ = 0; ///< In world units a second.
    float yaw_rate_ = 0;
    float traction_ = 1; ///< Of the rear tyres: the handbrake takes it to 0.
    float landing_speed_ = 0;
    Vec3 sway_{0}; ///< The chassis's pitch, height and roll.
    Vec3 sway_rate_{0};
    float wheel_turn_ = 0;
    float wheel_spin_ = 0;
    bool grounded_ = true;
    std::array<Wheel, 4> wheels_;
    std::vector<Contact> contacts_;
};

} // namespace pg::app
