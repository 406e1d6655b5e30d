#include "app/game/ball.hpp"

namespace pg::app {
namespace {

constexpr float bounciness = 0.55F;
constexpr int max_bounces_per_step = 3;

Vec3 bounced(Vec3 velocity, Vec3 normal) {
    const float closing = std::min(glm::dot(velocity, normal), 0.0F);
    return (velocity - normal * closing * (1 + bounciness)) * 0.99F;
}

} // namespace

void Ball::step(GameQueries queries, float seconds, float pull, BallTest test, std::vector<Segment>* path) {
    previous_center = sphere.center;
    age += seconds;
    velocity.y -= pull * seconds;
    if (test == BallTest::end_position) {
        sphere.center += velocity * seconds;
        if (const auto nearest = queries.scene().closest_point(sphere.center, sphere.radius, queries.filter())) {
            sphere.center = nearest->point + nearest->normal * sphere.radius;
            velocity = bounced(velocity, nearest->normal);
        }
        if (path != nullptr) {
            path->push_back({previous_center, sphere.center});
        }
        return;
    }
    std::vector<Contact> contacts;
    for (int bounce = 0; bounce < max_bounces_per_step; ++bounce) {
        const Vec3 from = sphere.center;
        const Vec3 motion = velocity * seconds;
        const std::optional<SweepHit> hit = queries.sweep(Purpose::ball, sphere, motion);
        // `slide` stops a skin width short of the contact, so that rounding cannot sink a resting ball.
        sphere.center = hit ? queries.slide(Purpose::ball, sphere, motion * hit->fraction, contacts) : from + motion;
        if (path != nullptr) {
            path->push_back({from, sphere.center});
        }
        if (!hit) {
            return;
        }
        velocity = bounced(velocity, hit->normal);
        seconds *= 1 - hit->fraction;
    }
}

Vec3 lob_velocity(Vec3 from, Vec3 to, float pull, int steps) {
    // Semi-implicit Euler adds gravity before it moves, so it falls half a step farther than the closed form says.
    const float seconds = static_cast<float>(steps) * step_seconds;
    return (to - from) / seconds + world_up * pull * (seconds + step_seconds) / 2.0F;
}

} // namespace pg::app
