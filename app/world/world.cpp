#include "app/world/world.hpp"

#include "engine/collision/slide.hpp"
#include "engine/motion/orientation.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

constexpr float ball_radius = 0.38F;
constexpr float ball_lifetime = 7;
constexpr float flash_lifetime = 0.6F;
constexpr float barrel_length = 1.35F;
constexpr float longest_lob = 90;
/// Whole swings of the moving targets. The clock wraps here, before a float grows too coarse for a step.
constexpr float clock_period = 300 * 2 * pi / Target::swing_rate;

} // namespace

World::World(const Assets& assets, Level level) : assets_(assets) { set_level(std::move(level)); }

void World::set_level(Level level) {
    level_ = std::move(level);
    scene_ = {};
    things_.clear();
    targets_.clear();
    autopilot_ = std::make_unique<Autopilot>(scene_, level_);
    for (const Prop& prop : level_.props) {
        add(prop, Style::scenery);
    }
    for (const TargetSpot& spot : level_.targets) {
        const Target& target = targets_.emplace_back(Target{spot, scale(), heading_of(level_.start - spot.center)});
        if (target.stands()) {
            add({"a target's post", assets_.target_post, target.transform(0), layer::targets}, Style::scenery);
        }
    }
    // `place_actors` goes through these in the same order.
    first_buggy_body_ = add({"the buggy", assets_.buggy_body, {}, layer::buggy}, Style::actor);
    add({"the turret", assets_.buggy_turret, {}, layer::buggy}, Style::actor);
    add({"the barrel", assets_.buggy_barrel, {}, layer::buggy}, Style::actor);
    for (std::size_t i = 0; i < buggy_.wheels().size(); ++i) {
        add({"a wheel", assets_.buggy_wheel, {}, layer::buggy}, Style::actor);
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        add({fmt::format("target {}", i + 1), assets_.target, {}, layer::targets}, Style::actor);
        for (std::size_t child = 0; child < Target::children; ++child) {
            add({fmt::format("a child of target {}", i + 1), assets_.target_child, {}, layer::targets}, Style::actor);
        }
    }
    reset();
}

BodyId World::add(const Prop& prop, Style style) {
    things_.push_back({prop.name, prop.visual, style, prop.transform});
    return scene_.add({prop.shape ? *prop.shape : prop.visual->shape, prop.transform, prop.layers});
}

void World::reset() {
    time_ = 0;
    shots_ = hits_ = 0;
    balls_.clear();
    flashes_.clear();
    for (Target& target : targets_) {
        target.returns_in = 0;
    }
    respawn_buggy();
}

void World::respawn_buggy() {
    autopilot_->stop();
    buggy_.position = level_.start;
    buggy_.heading = level_.start_heading;
    aim = targets_.front().spot.center;
    settings_changed();
}

void World::settings_changed() {
    buggy_.reset(scene_, buggy_.position, buggy_.heading, scale());
    place_actors();
    place_actors(); // Again, so that nothing is drawn on its way from where it was.
}

Settings World::settings() {
    constexpr int most = std::numeric_limits<int>::max() - 1;
    Settings all{number("time", "Time", time_, 0, clock_period),
                 vector("buggy", "Buggy", buggy_.position),
                 number("heading", "Heading", buggy_.heading, -4, 4),
                 vector("aim", "Aim", aim),
                 count("shots", "Shots", shots_, 0, most),
                 count("hits", "Hits", hits_, 0, most)};
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        all.push_back(number(fmt::format("target_{}_returns_in", i + 1), "Returns in", targets_[i].returns_in, 0,
                             Target::seconds_down));
    }
    return all;
}

Quat World::gun_rotation() const { return look_at(buggy_.gun_pivot(), aim, buggy_.body().rotation * world_up); }

void World::place_actors() {
    BodyId next = first_buggy_body_;
    const auto place = [&](const Transform& transform) {
        things_[next].previous = scene_.body(next).transform;
        if (transform != things_[next].previous) {
            scene_.set_transform(next, transform);
        }
        return next++;
    };
    const Transform body = buggy_.body();
    const Vec3 top = body.rotation * world_up;
    const Quat gun = gun_rotation();
    place(body);
    place({buggy_.gun_pivot(), orient_along(body.rotation, glm::cross(top, gun * world_right), top), body.scale});
    place({buggy_.gun_pivot(), gun, body.scale});
    for (std::size_t i = 0; i < buggy_.wheels().size(); ++i) {
        place(buggy_.wheel_transform(i));
    }
    for (const Target& target : targets_) {
        const Transform parent = target.transform(time_);
        things_[place(parent)].tint = target.is_up() ? Color(1) : rgb(0xA8B0BC);
        for (std::size_t child = 0; child < Target::children; ++child) {
            scene_.set_layers(place(parent * Target::child(child)), target.is_up() ? layer::targets : 0);
        }
    }
}

void World::step(const Driving& driving) {
    time_ = std::fmod(time_ + step_seconds, clock_period);
    if (driving.throttle != 0 || driving.steer != 0) {
        autopilot_->stop();
    }
    buggy_.step(scene_, autopilot_->drive(buggy_).value_or(driving));
    if (buggy_.position.y < level_.fall_height) {
        respawn_buggy();
    }
    for (Target& target : targets_) {
        target.returns_in = std::max(target.returns_in - step_seconds, 0.0F);
    }
    step_balls();
    for (Flash& flash : flashes_) {
        flash.age += step_seconds;
    }
    std::erase_if(flashes_, [](const Flash& flash) { return flash.age > flash_lifetime; });
    place_actors();
}

Sighting World::sight(const Ray& ray) const {
    Sighting sighting{ray.at(level_.size())};
    Ray shortened = ray;
    if (const std::optional<SceneRayHit> hit = scene_.raycast(ray, {layer::solid})) {
        sighting = {hit->point, hit->normal, std::nullopt, static_cast<const Part&>(*hit)};
        shortened.max_distance = hit->distance;
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (const auto hit = targets_[i].is_up() ? intersect(shortened, targets_[i].sphere(time_)) : std::nullopt) {
            sighting = {hit->point, hit->normal, i, std::nullopt};
            shortened.max_distance = hit->distance;
        }
    }
    return sighting;
}

Ray World::line_of_fire() const { return {buggy_.gun_pivot(), gun_rotation() * world_forward}; }

void World::knock_down(std::size_t target) {
    targets_[target].returns_in = Target::seconds_down;
    ++hits_;
}

Sighting World::fire_gun() {
    // Tested from the pivot, so that a barrel poked through a wall does not shoot beyond it.
    const Ray ray = line_of_fire();
    const Sighting struck = sight(ray);
    ++shots_;
    if (struck.target) {
        knock_down(*struck.target);
    }
    flashes_.push_back({{ray.at(barrel_length * scale()), struck.point}, struck.target.has_value()});
    return struck;
}

Ball World::next_ball() const {
    const Vec3 from = buggy_.gun_pivot();
    const float reach = std::min(glm::distance(from, aim) / scale(), longest_lob);
    const auto steps = static_cast<int>((0.3F + reach / 32) / step_seconds);
    return {{from, ball_radius * scale()},
            lob_velocity(from, line_of_fire().at(reach * scale()), gravity * scale(), steps)};
}

void World::lob_ball() {
    ++shots_;
    balls_.push_back(next_ball());
}

void World::step_balls() {
    std::vector<Segment> path;
    for (Ball& ball : balls_) {
        path.clear();
        ball.step(scene_, step_seconds, gravity * scale(), BallTest::swept, &path);
        for (std::size_t i = 0; i < targets_.size() && ball.age < ball_lifetime; ++i) {
            const auto strikes = [&](const Segment& leg) {
                return sweep(Sphere{leg.a, ball.sphere.radius}, leg.b - leg.a, targets_[i].sphere(time_)).has_value();
            };
            if (targets_[i].is_up() && std::ranges::any_of(path, strikes)) {
                knock_down(i);
                flashes_.push_back({{ball.sphere.center, ball.sphere.center}, true});
                ball.age = ball_lifetime;
            }
        }
    }
    std::erase_if(balls_, [&](const Ball& ball) {
        return ball.age >= ball_lifetime || ball.sphere.center.y < level_.fall_height;
    });
}

Vec3 World::standing_room(const SceneRayHit& clicked) const {
    const bool on_upright = scene().body(clicked.body).layers == layer::props && clicked.normal.y < 0.8F;
    const Vec3 beside = clicked.point + horizontal(clicked.normal) * scale();
    const Vec3 ground = on_upright ? ground_near(beside).value_or(beside) : clicked.point;
    const Capsule body = clearance_capsule(ground, Autopilot::body(scale()));
    std::vector<SlideContact> contacts;
    const Vec3 freed = slide(scene(), Sphere{body.a, 1.2F * body.radius}, Vec3(0), contacts, {layer::props});
    return horizontal(freed - body.a) == Vec3(0) ? ground : ground_near(freed).value_or(ground);
}

std::optional<Vec3> World::ground_near(Vec3 point) const {
    for (const Vec3 direction : {-world_up, world_up}) {
        if (const auto hit = scene_.raycast({point, direction}, {layer::ground})) {
            return hit->point;
        }
    }
    return std::nullopt;
}

Vec3 World::ground_ahead(Vec3 offset) const {
    const Vec3 point =
        Transform{level_.start, glm::angleAxis(level_.start_heading, world_up), Vec3(scale())}.to_world(offset);
    return ground_near(point + world_up * 3.0F * scale()).value_or(point);
}

Transform World::drawn_transform(BodyId body, float blend) const {
    return interpolate(things_[body].previous, scene_.body(body).transform, blend);
}

void World::draw(Sketch sketch, float blend) const {
    sketch.list().world_bounds = level_.bounds;
    for (BodyId id = 0; id < things_.size(); ++id) {
        const Thing& thing = things_[id];
        if (!thing.visual) {
            sketch.solid_shape(scene_.body(id).shape, shape_color);
        } else if (scene_.body(id).layers != 0) {
            sketch.model(thing.visual, thing.style == Style::scenery ? thing.previous : drawn_transform(id, blend),
                         thing.style, thing.tint);
        }
    }
    if (level_.backdrop) {
        sketch.model(level_.backdrop, {}, Style::plain);
    }
    autopilot_->draw(sketch, false);
    for (const Ball& ball : balls_) {
        sketch.solid(Sphere{ball.center_at(blend), ball.sphere.radius}, rgb(0xFFB02E));
    }
    for (const Flash& flash : flashes_) {
        draw_flash(sketch, flash);
    }
}

void World::draw_flash(Sketch sketch, const Flash& flash) const {
    const float spent = flash.age / flash_lifetime;
    if (const float glow = 1 - 1.7F * spent; glow > 0) {
        sketch.line(flash.tracer.a, flash.tracer.b, faded(rgb(0xFF9A2E), 0.6F * glow), 8);
        sketch.line(flash.tracer.a, flash.tracer.b, faded(rgb(0xFFF6C8), glow), 3);
    }
    constexpr int sparks = 18;
    constexpr float golden_angle = 2.39996F;
    const float size = (flash.hit_target ? 1.0F : 0.45F) * scale();
    for (int i = 0; i < sparks; ++i) {
        const auto index = static_cast<float>(i);
        const float height = 1 - 1.6F * index / sparks;
        const Vec3 outwards = direction_of(index * golden_angle) * std::sqrt(1 - squared(height)) + world_up * height;
        const Vec3 at = flash.tracer.b + (outwards * 3.5F * std::sqrt(spent) - world_up * 1.5F * squared(spent)) * size;
        sketch.model(assets_.cube,
                     {at, glm::angleAxis(index + 9 * spent, outwards), Vec3(0.22F * size * (1.01F - spent))},
                     Style::glow, i % 3 == 0 ? rgb(0xFFF3C4) : rgb(0xFFA52E));
    }
}

} // namespace pg::app
