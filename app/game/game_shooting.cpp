#include "app/game/game.hpp"

namespace pg::app {
namespace {

constexpr float ball_radius = 0.38F;
constexpr float ball_lifetime = 7;
constexpr float barrel_length = 1.35F;
constexpr float longest_lob = 90;
constexpr float fast_ball_speed = 200;

} // namespace

AimHit Game::sight(Purpose purpose, const Ray& ray) const {
    AimHit nearest{ray.at(level().size())};
    Segment way{ray.origin, ray.at(glm::distance(ray.origin, level().bounds.center()) + level().size())};
    if (const std::optional<RayHit> hit = queries().raycast(purpose, ray)) {
        nearest = {hit->point, hit->normal, std::nullopt, static_cast<const Part&>(*hit)};
        way.b = hit->point;
    }
    if (const auto hit = is_playground_in_play() ? loose_props_.first_along(queries(), way) : std::nullopt) {
        nearest = {hit->point, world_up, std::nullopt, Part{first_loose_body_ + static_cast<BodyId>(hit->index)},
                   hit->index};
        way.b = hit->point;
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        const Sphere sphere = targets_[i].sphere(time_);
        if (const auto point =
                targets_[i].is_up() ? queries().test(Purpose::target, {way, std::nullopt, sphere}) : std::nullopt) {
            nearest = {*point, unit_or(*point - sphere.center, world_up), i, std::nullopt};
            way.b = *point;
        }
    }
    return nearest;
}

Ray Game::line_of_fire() const { return {buggy_.gun_pivot(), gun_rotation() * world_forward}; }

void Game::knock_down(std::size_t target, Vec3 struck_at) {
    for (std::size_t child = 0; child < Target::children; ++child) {
        effects_.throw_piece(targets_[target].transform(time_) * Target::child(child), struck_at);
    }
    effects_.sparks(struck_at, 16);
    targets_[target].returns_in = Target::seconds_down;
}

AimHit Game::fire_gun() {
    const AimHit struck = show_shot();
    ++shots_;
    hits_ += struck.target ? 1 : 0;
    return struck;
}

AimHit Game::show_shot() {
    // Tested from the pivot, so that a barrel poked through a wall does not shoot beyond it.
    const Ray ray = line_of_fire();
    const AimHit struck = sight(Purpose::line_of_fire, ray);
    if (struck.target) {
        knock_down(*struck.target, struck.point);
    } else if (struck.loose_prop) {
        loose_props_.kick({*struck.loose_prop, struck.point}, ray.direction * 10.0F + world_up * 7.0F);
    }
    effects_.shot({ray.at(barrel_length * scale()), struck.point});
    buggy_.recoil(-ray.direction);
    turn_turret(infinity);
    barrel_kick_ = 0.4F;
    return struck;
}

Ball Game::next_ball(Throw kind) const {
    const Vec3 from = buggy_.gun_pivot();
    const float reach = std::min(glm::distance(from, aim) / scale(), longest_lob);
    if (kind == Throw::fast) {
        const Vec3 against_drop = world_up * gravity * reach / (2 * fast_ball_speed);
        return {{from, ball_radius * scale()}, (line_of_fire().direction * fast_ball_speed + against_drop) * scale()};
    }
    const auto steps = static_cast<int>((0.3F + reach / 32) / step_seconds);
    return {{from, ball_radius * scale()},
            lob_velocity(from, line_of_fire().at(reach * scale()), gravity * scale(), steps)};
}

void Game::throw_ball(Throw kind) {
    ++shots_;
    balls_.push_back(next_ball(kind));
    turn_turret(infinity);
    barrel_kick_ = 0.4F;
}

void Game::strike_along(Ball& ball, const Segment& leg) {
    if (const auto hit =
            is_playground_in_play() ? loose_props_.first_along(queries(), leg, ball.sphere.radius) : std::nullopt) {
        loose_props_.kick(*hit, unit_or(horizontal(ball.velocity), world_up) * 14.0F + world_up * 5.0F);
        effects_.sparks(hit->point, 8);
        ball.age = ball_lifetime;
    }
    for (std::size_t i = 0; i < targets_.size() && ball.age < ball_lifetime; ++i) {
        if (targets_[i].is_up() &&
            queries().test(Purpose::ball, {leg, ball.sphere.radius, targets_[i].sphere(time_)})) {
            knock_down(i, ball.sphere.center);
            ++hits_;
            ball.age = ball_lifetime;
        }
    }
}

void Game::step_balls() {
    std::vector<Segment> path;
    for (Ball& ball : balls_) {
        path.clear();
        ball.step(queries(), step_seconds, gravity * scale(), broken.sweep ? BallTest::end_position : BallTest::swept,
                  &path);
        for (std::size_t i = 0; i < path.size() && ball.age < ball_lifetime; ++i) {
            const Segment& leg = path[i];
            effects_.trail(leg);
            if (const auto missed =
                    broken.sweep ? world_.scene().raycast(ray_along(leg), {layer::fixed}) : std::nullopt) {
                effects_.mark_tunnelling(missed->point);
            }
            strike_along(ball, {broken.sweep ? leg.b : leg.a, leg.b});
        }
    }
    std::erase_if(balls_, [&](const Ball& ball) {
        return ball.age >= ball_lifetime || ball.sphere.center.y < level().fall_height;
    });
}

} // namespace pg::app
