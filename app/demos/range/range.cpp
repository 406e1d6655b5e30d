#include "app/demos/range/range.hpp"

#include "app/demos/catalog.hpp"
#include "app/timeline/test_counts.hpp"
#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

/// Null for a value after the last that has a name.
Json name_in(auto value, std::initializer_list<const char*> names) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? Json(std::data(names)[index]) : Json();
}

} // namespace

RangeDemo::RangeDemo(const DemoContext& context)
    : GameDemo(context), view_options_(context.view_options), best_runs_(context.best_runs), gunsight_(game_) {
    chase_buggy();
    line_.trace(game_, timeline);
}

void RangeDemo::chase_buggy() {
    pointed_heading_.reset();
    camera = {.mode = CameraMode::chase,
              .focus = chase_focus(1),
              .pitch = chase_pitch,
              .distance = 11 * world_.scale(),
              .chased_heading = game_.buggy().heading};
}

Settings RangeDemo::settings() {
    Settings all{
        choice("mode", "Play", options_.mode, {{Mode::free, "free", "Free"}, {Mode::trial, "trial", "Time trial"}}),
        toggle("autoplay", "Autoplay", options_.autoplay,
               "Drives and shoots a time trial with a player's controls, along the engine's routes."),
        choice("weapon", "Weapon", options_.weapon,
               {{Weapon::gun, "gun", "Gun (1)"},
                {Weapon::ball, "ball", "Ball (2)"},
                {Weapon::fast_ball, "fast_ball", "Fast (3)"}},
               "The gun is a ray. A ball is a swept sphere, and bounces."),
        toggle("turn_to_gun", "Turn to face the gun", options_.turn_to_gun,
               "Pointing steers the buggy. Steering with keys switches it off."),
        number("turn_rate", "Turn rate", options_.turn_rate, 10, 360, "°/s"),
        toggle("show_probes", "Show wheel probes and body", options_.show_probes)};
    for (const Breaker& breaker : breakers) {
        all.push_back(toggle(breaker.key, breaker.label, options_.broken.*breaker.flag, breaker.broken));
    }
    return all;
}

bool RangeDemo::can_break(const Breaker& breaker) const {
    return breaker.flag != &Breakage::tree || triangles_in(world_.level_scene()) <= most_triangles_without_tree;
}

void RangeDemo::finish_with(const Breaker& breaker) {
    options_.broken.*breaker.flag = false;
    if (breaker.flag == &Breakage::sweep) {
        options_.weapon = Weapon::gun;
    } else if (breaker.flag == &Breakage::clearance && options_.autoplay) {
        options_.autoplay = false;
        leave_trial();
    }
}

void RangeDemo::follow_breakers() {
    Breakage& wanted = options_.broken;
    for (const Breaker& breaker : breakers) {
        wanted.*breaker.flag = wanted.*breaker.flag && can_break(breaker);
    }
    const Breakage before = std::exchange(followed_breakage_, wanted);
    if (wanted.sweep && !before.sweep) {
        options_.weapon = Weapon::fast_ball;
    }
    if (wanted.clearance != before.clearance && (wanted.clearance || options_.autoplay)) {
        options_.autoplay = true;
        autoplay_.reset(); // It starts again, so that the two runs can be compared.
    }
    game_.broken = wanted;
}

void RangeDemo::follow_mode() {
    const bool starts_autoplay = options_.autoplay && !autoplay_;
    if (starts_autoplay || (options_.mode == Mode::trial && !trial_)) {
        close_replay();
        std::optional<Course> course = trial_ ? trial_->course() : make_course(world_.scene(), world_.level());
        has_no_course_ = !course;
        options_.mode = course ? Mode::trial : Mode::free;
        autoplay_.emplace();
        if (course) {
            trial_.emplace(game_, best_runs_, std::move(*course));
            // The free camera takes the driving keys, and an orbiting one is left behind. Autoplay can be watched from
            // anywhere.
            if (!options_.autoplay || camera.mode == CameraMode::chase) {
                chase_buggy();
            }
        }
    } else if (options_.mode == Mode::free && trial_) {
        trial_.reset();
        game_.reset();
    }
    options_.autoplay = options_.autoplay && trial_;
    if (!options_.autoplay) {
        autoplay_.reset();
    }
}

void RangeDemo::toggle_trial() {
    if (trial_ && trial_phase() != Trial::Phase::finished) {
        leave_trial();
        return;
    }
    options_.mode = Mode::trial;
    options_.autoplay = view_options_.paused = false;
    trial_.reset();
}

void RangeDemo::before_step(Driving& driving) {
    follow_breakers();
    follow_mode();
    if (game_.respawns().seconds_since == 0) {
        pointed_heading_.reset();
    }
    if (trial_ && autoplay_) {
        const Autoplay::Controls controls = autoplay_->play(game_, *trial_);
        driving = controls.driving;
        gunsight_.aim_along(controls.sight);
        if (controls.fires) {
            game_.fire_gun();
        }
    }
    if (trial_ && trial_->phase() == Trial::Phase::countdown) {
        driving = {};
    }
}

bool RangeDemo::is_gun_blocked(const Target& target) const {
    const Sphere sphere = target.sphere(game_.time());
    Ray ray = ray_along({game_.buggy().gun_pivot(), sphere.center});
    ray.max_distance -= sphere.radius;
    return ray.max_distance > 0 && world_.scene().raycast_any(ray, {layer::fixed | layer::loose});
}

void RangeDemo::step() {
    gunsight_.step();
    const std::optional<std::size_t> locked = gunsight_.locked_target();
    is_lock_blocked_ = locked && is_gun_blocked(game_.targets()[*locked]);
    has_locked_on_blocked_ = has_locked_on_blocked_ || is_lock_blocked_;
    if (view_options_.prompts) {
        prompts_.step(game_, driving_.throttle != 0, locked && has_aimed_ && !is_lock_blocked_);
        view_options_.prompts = prompts_.current() != Prompt::none;
    }
    if (trial_) {
        const bool is_slowed = view_options_.paused || view_options_.speed < 1;
        trial_->step(autoplay_ || game_.autopilot().state() == Autopilot::State::driving || is_slowed ||
                     game_.broken.any());
    }
}

void RangeDemo::update() {
    line_.trace(game_, timeline);
    if (game_.log != nullptr) {
        query_time_.add_frame(*game_.log);
    }
}

std::vector<Challenge> RangeDemo::challenges() const {
    return {{"Hit a target", game_.hits() > 0},
            {"Lock on to a target that the gun cannot hit", has_locked_on_blocked_},
            {"Finish the time trial yourself",
             trial_ && trial_->phase() == Trial::Phase::finished && !trial_->was_helped()}};
}

Json RangeDemo::results() const {
    const AimHit& end = line_.end();
    return {{"shots", game_.shots()},
            {"hits", game_.hits()},
            {"line_of_fire", {{"target", end.target ? Json(*end.target + 1) : Json()}, {"point", json_of(end.point)}}}};
}

Json RangeDemo::state(const View& view) const {
    Json state = results();
    state["buggy"] = {{"position", json_of(game_.buggy().position)},
                      {"heading", json_of(game_.buggy().heading)},
                      {"speed", json_of(game_.buggy().speed * world_.scale())},
                      {"grounded", game_.buggy().is_grounded()}};
    const std::optional<Medal> medal = trial_ ? trial_->medal() : std::nullopt;
    state["trial"] = {{"gates", trial_ ? trial_->course().gates.size() : 0},
                      {"gates_passed", trial_ ? trial_->gates_passed() : 0},
                      {"seconds", json_of(trial_ ? trial_->seconds() : 0)},
                      {"medal", medal ? name_in(*medal, {"gold", "silver", "bronze"}) : Json()},
                      {"finished", trial_ && trial_->phase() == Trial::Phase::finished}};
    state["triangles_tested"] = line_.triangles_tested();
    state["prompt"] = name_in(prompt(), {"drive", "aim", "fire"});
    state["replay"] = replay_ ? name_in(replay_->phase(), {"waiting", "searching", "striking", "offering"}) : Json();
    state["camera"] = {{"heading", json_of(heading_of(view.camera.forward()))}};
    state["targets"] = Json::array();
    for (const Target& target : game_.targets()) {
        const Vec3 center = target.sphere(game_.time()).center;
        const std::optional<Vec2> at = view.on_screen(center);
        const bool shown =
            at && view.viewport.contains(*at) &&
            !world_.scene().raycast_any(ray_along({view.camera.position, center}), {layer::fixed | layer::loose});
        state["targets"].push_back({{"screen", shown ? Json{json_of(at->x), json_of(at->y)} : Json()},
                                    {"standing", target.stands()},
                                    {"up", target.is_up()}});
    }
    return state;
}

std::string_view RangeDemo::hint() const {
    return "Drive with {W} {A} {S} {D}, point at a target to lock on, and click to fire.";
}

extern const DemoInfo range_demo =
    describe<RangeDemo>({"Play", "range", "Range",
                         "A buggy that rides on four ray casts, and a gun that follows the mouse.", Backdrop::vivid});

} // namespace pg::app
