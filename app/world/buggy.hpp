#pragma once

#include "app/world/level.hpp"
#include "engine/collision/slide.hpp"

namespace pg::app {

struct Driving {
    float throttle = 0; ///< From -1, full reverse, to 1.
    float steer = 0;    ///< Positive to the left.
    /// With no steering, turn-to brings the buggy round to this heading.
    std::optional<float> face;
    float face_rate = 1.5F; ///< Radians a second.
};

/// Kinematic: four wheel probes give its height, pitch and roll, and a sphere slides it along whatever is too steep.
class Buggy {
public:
    static constexpr float top_speed = 15;
    static constexpr float body_radius = 1.2F;
    /// Of the sphere's centre. With the radius, it lets slopes of up to 46 degrees pass underneath.
    static constexpr float body_height = 1.75F;

    struct Wheel {
        Segment probe;
        std::optional<SceneRayHit> ground;
        float lift = 0; ///< Above its place at rest, in the buggy's own units.
    };

    /// Stands it on the ground at `where`.
    void reset(const Scene& scene, Vec3 where, float facing, float level_scale);
    void step(const Scene& scene, const Driving& driving);

    [[nodiscard]] Transform body() const { return {position, rotation_, Vec3(scale_)}; }
    [[nodiscard]] Transform wheel_transform(std::size_t index) const;
    [[nodiscard]] const std::array<Wheel, 4>& wheels() const { return wheels_; }
    [[nodiscard]] Sphere sphere() const { return {position + world_up * body_height * scale_, body_radius * scale_}; }
    [[nodiscard]] Vec3 gun_pivot() const { return body().to_world({0, 1.9F, 0.25F}); }
    [[nodiscard]] bool is_grounded() const { return grounded_; }
    [[nodiscard]] const std::vector<SlideContact>& contacts() const { return contacts_; }

    Vec3 position{0}; ///< On the ground, between the wheels.
    float heading = 0;
    float speed = 0; ///< In the buggy's own units a second.

private:
    void steer(const Driving& driving);
    void move_ahead(const Scene& scene);
    /// Returns the height of the ground under the wheels, if any of them finds some.
    std::optional<float> probe_wheels(const Scene& scene);
    void settle(const Scene& scene, float tilt_share);

    float scale_ = 1;
    Quat rotation_ = no_rotation;
    Vec3 ground_normal_ = world_up;
    float climb_rate_ = 0;
    float wheel_turn_ = 0;
    float wheel_spin_ = 0;
    bool grounded_ = true;
    std::array<Wheel, 4> wheels_;
    std::vector<SlideContact> contacts_;
};

} // namespace pg::app
