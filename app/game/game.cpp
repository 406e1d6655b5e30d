#include "app/game/game.hpp"

#include "app/text/json.hpp"
#include "engine/collision/slide.hpp"
#include "engine/motion/orientation.hpp"

#include <fmt/format.h>

#include <utility>

namespace pg::app {
namespace {

constexpr float sinking_seconds = 0.9F;
constexpr float turret_rate = 3.5F; ///< Radians a second.
/// A whole number of the moving targets' swings. The clock wraps here, before a float becomes too coarse for one step.
constexpr float clock_period = 300 * 2 * pi / Target::swing_rate;

} // namespace

Game::Game(World& world) : world_(world), targets_(world.level().targets.size()) {
    const Assets& assets = world.assets();
    VisibleScene props;
    for (const TargetSpot& spot : level().targets) {
        if (Target{spot}.stands()) {
            props.add("a target's post", assets.target_post, {}, layer::targets);
        }
    }
    // `place_actors` goes through the rest in the same order.
    const std::size_t posts = props.visuals.size();
    props.add("the buggy", assets.buggy_body, {}, layer::buggy);
    props.add("the turret", assets.buggy_turret, {}, layer::buggy);
    props.add("the barrel", assets.buggy_barrel, {}, layer::buggy);
    for (std::size_t i = 0; i < buggy_.wheels().size(); ++i) {
        props.add("a wheel", assets.buggy_wheel, {}, layer::buggy);
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        props.add(fmt::format("target {}", i + 1), assets.target, {}, layer::targets);
        for (std::size_t child = 0; child < Target::children; ++child) {
            props.add(fmt::format("a child of target {}", i + 1), assets.target_child, {}, layer::targets);
        }
    }
    Playground playground = playground_on(level());
    const auto first_loose = static_cast<BodyId>(props.visuals.size());
    for (const LooseProp& prop : playground.props) {
        const bool is_crate = prop.kind == LooseProp::Kind::crate;
        props.add(is_crate ? "a loose crate" : "a barrel", is_crate ? assets.loose_crate : assets.drum, {},
                  layer::loose);
    }
    if (playground.ramp) {
        props.add("the jump ramp", assets.jump_ramp, *playground.ramp, layer::ramp);
    }
    first_post_body_ = world.set_props(props, posts);
    first_loose_body_ = first_post_body_ + first_loose;
    if (playground.ramp) {
        ramp_body_ = first_loose_body_ + static_cast<BodyId>(playground.props.size());
    }
    loose_props_ = {std::move(playground.props), level().fall_height};
    first_buggy_body_ = first_post_body_ + static_cast<BodyId>(posts);
    reset();
}

Autopilot& Game::fresh_autopilot() {
    if (std::exchange(autopilot_edits_, world_.level_edits()) != world_.level_edits() || !autopilot_) {
        autopilot_ = std::make_unique<Autopilot>(world_.scene(), level());
    }
    return *autopilot_;
}

void Game::put_buggy_at(Vec3 ground) {
    checkpoint = {ground, buggy_.heading};
    put_buggy_at_checkpoint();
}

void Game::reset() {
    time_ = 0;
    shots_ = hits_ = 0;
    balls_.clear();
    effects_ = Effects(scale());
    respawns_ = {};
    targets_return_ = true;
    is_ramp_in_the_way_ = false;
    has_playground_ = true;
    loose_props_.restack();
    place_targets(level().targets);
    checkpoint = {level().start, level().start_heading};
    put_buggy_at_checkpoint();
}

void Game::place_targets(std::span<const TargetSpot> spots) {
    BodyId post = first_post_body_;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        targets_[i] = {spots[i], scale(), heading_of(spots[i].faces.value_or(level().start) - spots[i].center)};
        if (targets_[i].stands()) {
            world_.move_prop(post++, targets_[i].transform(0));
        }
    }
}

void Game::place_playground() {
    const LayerMask ramp_layers = is_playground_in_play() && !is_ramp_in_the_way_ ? layer::ramp : 0;
    if (ramp_body_ && world_.scene().body(*ramp_body_).layers != ramp_layers) {
        world_.set_prop_layers(*ramp_body_, ramp_layers);
        fresh_autopilot().forget_mesh();
    }
    for (BodyId i = 0; i < loose_props().size(); ++i) {
        world_.set_prop_layers(first_loose_body_ + i, is_playground_in_play() ? layer::loose : 0);
    }
}

void Game::show_playground(bool is_shown) {
    if (std::exchange(shows_playground_, is_shown) != is_shown) {
        place_playground();
    }
}

void Game::lay_out_course(std::span<const TargetSpot> spots, std::span<const Vec3> route) {
    place_targets(spots);
    targets_return_ = false;
    for (std::size_t i = 1; i < route.size() && ramp_body_; ++i) {
        const Capsule lane{route[i - 1], route[i], 2 * Buggy::body_radius * scale()};
        is_ramp_in_the_way_ = is_ramp_in_the_way_ || penetration(lane, world_.scene().bounds(*ramp_body_));
    }
    put_buggy_at_checkpoint();
}

void Game::respawn_buggy(RespawnCause why) {
    respawns_ = {respawns_.count + 1, why, 0};
    if (why == RespawnCause::asked && targets_return_) {
        has_playground_ = true;
        loose_props_.restack();
    }
    put_buggy_at_checkpoint();
}

void Game::put_buggy_at_checkpoint() {
    fresh_autopilot().stop();
    sinking_for_.reset();
    buggy_.position = checkpoint.position;
    buggy_.heading = checkpoint.heading;
    aim = targets_return_ ? targets_.front().spot.center
                          : checkpoint.position + (direction_of(checkpoint.heading) * 20.0F + world_up) * scale();
    settings_changed();
}

void Game::settings_changed() {
    place_playground();
    const Vec3 position = buggy_.position;
    buggy_.reset(GameQueries(world_.scene()), position, buggy_.heading, scale());
    if (const std::optional<Vec3> top = std::exchange(assigned_top_, std::nullopt)) {
        buggy_.pose(position, *top);
    }
    place_actors_at_once();
}

void Game::return_to(Moment moment) {
    buggy_ = std::move(moment.buggy);
    targets_ = std::move(moment.targets);
    balls_ = std::move(moment.balls);
    loose_props_ = std::move(moment.loose_props);
    effects_ = std::move(moment.effects);
    sinking_for_ = moment.sinking_for;
    aim = moment.aim;
    time_ = moment.time;
    place_actors_at_once();
}

void Game::place_actors_at_once() {
    previous_buggy_ = buggy_.body();
    turn_turret(infinity);
    place_actors();
    place_actors(); // Each body keeps its last two transforms.
}

Settings Game::settings() {
    constexpr int most = std::numeric_limits<int>::max() - 1;
    const auto get_top = [this] { return one_line(json_of(buggy_.body().rotation * world_up)); };
    const auto set_top = [this](std::string_view text) {
        return parse_vector(text).map([this](Vec3 top) { assigned_top_ = top; });
    };
    Settings all{number("time", "Time", time_, 0, clock_period),
                 vector("buggy", "Buggy", buggy_.position),
                 number("heading", "Heading", buggy_.heading, -4, 4),
                 {"buggy_top", "", Text{get_top, set_top}, {}},
                 vector("aim", "Aim", aim),
                 count("shots", "Shots", shots_, 0, most),
                 count("hits", "Hits", hits_, 0, most),
                 toggle("playground", "Ramp and crates", has_playground_),
                 loose_props_.setting()};
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        all.push_back(number(fmt::format("target_{}_returns_in", i + 1), "Returns in", targets_[i].returns_in, 0,
                             Target::seconds_down));
    }
    return all;
}

Quat Game::gun_rotation() const {
    return queries().look_at({buggy_.gun_pivot(), aim, buggy_.body().rotation * world_up});
}

Vec3 Game::barrel_direction() const {
    return direction_of(turret_.x) * std::cos(turret_.y) + world_up * std::sin(turret_.y);
}

void Game::turn_turret(float rate) {
    const Vec3 wanted = gun_rotation() * world_forward;
    const Vec2 goal(heading_of(wanted), std::asin(std::clamp(wanted.y, -1.0F, 1.0F)));
    turret_ = rate == infinity ? goal
                               : Vec2(queries().turn_to({buggy_.position, turret_.x, goal.x, rate}),
                                      turn_to(turret_.y, goal.y, rate * step_seconds));
}

void Game::place_actors() {
    Target at_rest = targets_.front();
    at_rest.returns_in = 0;
    world_.landmarks = {buggy_.position, buggy_.heading, at_rest.transform(0)};
    BodyId next = first_buggy_body_;
    const auto place = [&](const Transform& transform, Color tint = Color(1)) {
        world_.move_prop(next, transform, tint);
        return next++;
    };
    const Transform body = buggy_.chassis();
    const Vec3 pivot = body.to_world(Buggy::gun_mount);
    const Vec3 top = body.rotation * world_up;
    const Quat gun = look_along(barrel_direction(), top);
    place(body);
    place({pivot, orient_along(body.rotation, glm::cross(top, gun * world_right), top), body.scale});
    place({pivot - gun * world_forward * barrel_kick_ * scale(), gun, body.scale});
    for (std::size_t i = 0; i < buggy_.wheels().size(); ++i) {
        place(buggy_.wheel_transform(i));
    }
    for (const Target& target : targets_) {
        const Transform parent = target.transform(time_);
        place(parent, target.is_up() ? Color(1) : rgb(0xA8B0BC));
        for (std::size_t child = 0; child < Target::children; ++child) {
            world_.set_prop_layers(place(parent * Target::child(child)), target.is_up() ? layer::targets : 0);
        }
    }
    for (const LooseProp& prop : loose_props()) {
        place({prop.box().center, prop.rotation});
    }
}

void Game::step_buggy(const Driving& driving) {
    if (driving.throttle != 0 || driving.steer != 0) {
        fresh_autopilot().stop();
    }
    previous_buggy_ = buggy_.body();
    buggy_.step(queries(), sinking_for_ ? Driving{} : fresh_autopilot().drive(buggy_).value_or(driving),
                broken.slide ? AtWall::stop : AtWall::slide);
    effects_.follow(buggy_);
    respawns_.seconds_since += step_seconds;
    if (sinking_for_) {
        buggy_.speed *= 0.85F;
        buggy_.side_speed *= 0.85F;
        *sinking_for_ += step_seconds;
        if (*sinking_for_ > sinking_seconds) {
            respawn_buggy(RespawnCause::sank);
        }
    } else if (buggy_.position.y < level().sea_level.value_or(-infinity) - 0.4F) {
        sinking_for_ = 0;
        effects_.splash(buggy_.position + direction_of(buggy_.heading) * buggy_.speed * 0.12F);
    } else if (buggy_.position.y < level().fall_height) {
        respawn_buggy(RespawnCause::fell);
    }
}

void Game::step(const Driving& driving) {
    time_ = std::fmod(time_ + step_seconds, clock_period);
    step_buggy(driving);
    for (Target& target : targets_) {
        const bool stays_down = !targets_return_ && !target.is_up();
        target.returns_in = std::max(target.returns_in - step_seconds, stays_down ? step_seconds : 0);
    }
    if (is_playground_in_play()) {
        loose_props_.step(queries(), buggy_);
    }
    step_balls();
    effects_.step(queries());
    turn_turret(broken.turn_to ? infinity : turret_rate);
    barrel_kick_ = std::max(barrel_kick_ - 2 * step_seconds, 0.0F);
    place_actors();
}

Vec3 Game::parking_spot(const RayHit& clicked) const {
    const bool on_upright = world_.scene().body(clicked.body).layers == layer::props && clicked.normal.y < 0.8F;
    const Vec3 beside = clicked.point + horizontal(clicked.normal) * scale();
    const Vec3 ground = on_upright ? world_.ground_near(beside).value_or(beside) : clicked.point;
    const Capsule body = clearance_capsule(ground, Autopilot::body(scale()));
    std::vector<Contact> contacts;
    const Vec3 freed = slide(world_.scene(), Sphere{body.a, 1.2F * body.radius}, Vec3(0), contacts, {layer::props});
    return horizontal(freed - body.a) == Vec3(0) ? ground : world_.ground_near(freed).value_or(ground);
}

void Game::draw(Sketch sketch, float interpolation) const {
    sketch.list().time = time_;
    if (autopilot_edits_ == world_.level_edits()) {
        autopilot_->draw(sketch, false);
    }
    for (const Ball& ball : balls_) {
        sketch.solid(Sphere{ball.center_at(interpolation), ball.sphere.radius}, rgb(0xFFB02E));
    }
    effects_.draw(sketch, interpolation);
}

} // namespace pg::app
