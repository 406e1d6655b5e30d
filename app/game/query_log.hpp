#pragma once

#include "engine/motion/camera.hpp"
#include "engine/query/claim.hpp"

namespace pg::app {

/// Why the game made a query.
enum class Purpose : std::uint8_t {
    wheel,
    body,
    camera_arm,
    cursor,
    line_of_fire,
    target,
    look_at,
    turn_to,
    ball,
    loose_prop,
    gate,
    culling
};

/// A ray, or a moving sphere, against one shape.
struct ShapeTest {
    Segment way;
    std::optional<float> radius; ///< The moving sphere's radius, or none for a ray.
    std::variant<Sphere, OrientedBox> obstacle;
};

struct LookAt {
    Vec3 eye{0};
    Vec3 target{0};
    Vec3 up = world_up;
};

struct TurnTo {
    Vec3 place{0};
    float heading = 0;
    float goal = 0;
    float rate = 0; ///< Radians a second.
};

/// Frustum culling of the world's bodies.
struct Cull {
    Camera camera;
    float aspect = 1;
};

using GameQuery = std::variant<RayQuery, SweepQuery, SlideQuery, ShapeTest, LookAt, TurnTo, Cull>;

struct LoggedQuery {
    Purpose purpose = Purpose::wheel;
    GameQuery query;
    std::optional<Vec3> contact; ///< The point that it hit, if any.
    double seconds = 0;
    Claim answer{}; ///< The result of a ray, a sweep or a slide.
};

using QueryLog = std::vector<LoggedQuery>;

} // namespace pg::app
