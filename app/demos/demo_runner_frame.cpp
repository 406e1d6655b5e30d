#include "app/demos/demo_runner.hpp"

#include <utility>

namespace pg::app {
namespace {

/// After a stall the simulation slows down instead of catching up, which would stall it again.
constexpr float max_steps_per_frame = 5;
constexpr float largest_map_view = 3000;

/// Whether a query of the scene hit something that the game has added to the level, such as its ramp.
bool has_hit_a_prop(const LoggedQuery& logged, const World& world) {
    return logged.contact && !std::holds_alternative<ShapeTest>(logged.query) &&
           !world.level_scene().closest_point(*logged.contact, 0.01F * world.scale());
}

} // namespace

void DemoRunner::handle_keys(const Input& input) {
    options.paused = options.paused != input.pressed(Key::pause);
    const bool escapes = input.pressed(Key::escape) && (selected_ != range || !game_demo().takes_escape());
    options.full_window =
        options.full_window ? !input.pressed(Key::full_window) && !escapes : input.pressed(Key::full_window);
    if (game_demo().is_replaying()) {
        return;
    }
    if (input.pressed(Key::xray)) {
        options.xray = !shows_xray();
        select(range);
    }
    if (input.pressed(Key::single_frame)) {
        single_step();
    }
    if (input.pressed(Key::respawn)) {
        game().respawn_buggy();
        rig().swing_behind(GameDemo::chase_pitch, infinity);
    }
    if (input.pressed(Key::camera) && rig().mode != CameraMode::map) {
        const CameraMode after_others = rig().mode == CameraMode::orbit ? CameraMode::free : CameraMode::chase;
        switch_camera(rig().mode == CameraMode::chase ? CameraMode::orbit : after_others);
    }
    if (input.pressed(Key::step_back) || input.pressed(Key::step_forward)) {
        demo().timeline.move_by(input.pressed(Key::step_back) ? -1 : 1);
    }
}

bool DemoRunner::handle_xray(const Input& input) {
    // The second half of a double click must not reach the demo that the first half opened.
    constexpr float double_click_reach = 12;
    if (xray_click_ && glm::distance(*xray_click_, input.cursor) > double_click_reach * view_.ui_scale) {
        xray_click_.reset();
    }
    if (!shows_xray()) {
        return xray_click_.has_value();
    }
    xray_.point(input, view_, options.paused);
    const LoggedQuery* const logged = xray_.pointed_at();
    if (logged != nullptr && input.left.pressed) {
        options.paused = true;
        ask(question_in(logged->query));
        demo().timeline.seek(demo().timeline.size());
        opened_from_xray_ = {logged->purpose, has_hit_a_prop(*logged, world_)};
        xray_click_ = input.cursor;
        aim_camera();
    }
    return options.paused && !input.held(Key::modifier);
}

bool DemoRunner::simulate(float seconds, std::span<Demo* const> demos) {
    // Without the tree a step can outlast a frame, and the buttons must still answer.
    const float most_steps = game().broken.tree ? 1 : max_steps_per_frame;
    unspent_seconds_ =
        std::min(unspent_seconds_ + (options.paused ? 0 : seconds * options.speed), most_steps * step_seconds);
    if (std::exchange(step_wanted_, false)) {
        unspent_seconds_ = step_seconds;
    }
    const bool is_due = unspent_seconds_ >= step_seconds;
    for (; unspent_seconds_ >= step_seconds; unspent_seconds_ -= step_seconds) {
        game_demo().step_game();
        std::ranges::for_each(demos, &Demo::step);
    }
    if (!is_due && options.paused && shows_xray() && xray_.frame().empty()) {
        rehearse_step();
    }
    return is_due;
}

void DemoRunner::rehearse_step() {
    Game::Moment before = game().moment();
    game().step({});
    demo().step();
    game().log = nullptr; // Putting it back is not part of the step.
    game().return_to(std::move(before));
    game().log = &log_;
}

DrawList& DemoRunner::frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale) {
    fit_picture(viewport);
    view_.ui_scale = ui_scale;
    view_.has_handles = options.handles;
    view_.covered_corner = options.covered_corner;
    log_.clear();
    take_handover();
    handle_keys(input);
    end_overview(input);
    tell_range_if_shown();
    rig().control(input, rig_viewport(), seconds, rig().mode == CameraMode::map ? largest_map_view : scene_size());
    aim_camera();

    Input for_demo = input;
    if (handle_xray(input)) {
        for_demo.left = {};
    }
    if (rig().mode == CameraMode::free) {
        for_demo.keys_held &= 1U << static_cast<unsigned>(Key::modifier); // The free camera uses the other keys.
    }
    game_demo().drive(drives_buggy() ? for_demo : Input{});
    demo().handle(for_demo, view_);
    if (shows_level() && !game_demo().is_replaying()) {
        game_demo().handle_right_click(input, view_);
    }
    demo().timeline.advance(seconds);
    const std::vector<Demo*> demos = live_demos();
    const bool has_stepped = simulate(seconds * game_demo().advance_replay(seconds), demos);
    std::ranges::for_each(demos, &Demo::update);

    note_challenges();
    chase(input, seconds);
    aim_camera();
    if (selected_ == range &&
        (has_stepped || xray_.frame().empty())) { // Even while the X-ray is off, so that the user can pause first.
        xray_.keep(log_, world_, {view_.camera, view_.viewport.aspect()});
    }
    if (recorder && has_stepped && shows_world()) {
        recorder->write_frame(log_, world_.scene());
    }
    draw_in(viewport, demos);

    const std::pair shown{selected_, demo().timeline.position()};
    const bool user_moves_camera = input.right.held || input.middle.held || input.wheel != 0;
    if (std::exchange(cuts_to_step_, false) && !follow_step(1)) {
        aim_camera();
        draw(demos);
    } else if (shown == followed_ || demo().timeline.at_end() || user_moves_camera ||
               follow_step(1 - std::exp(-6 * seconds))) {
        followed_ = shown;
    }
    return list_;
}

void DemoRunner::note_challenges() {
    std::vector<Challenge>& kept = slots_[selected_].challenges;
    std::vector<Challenge> now = demo().challenges();
    // They are matched by text, since a demo need not always have the same ones.
    for (Challenge& challenge : now) {
        const auto earlier = std::ranges::find(kept, challenge.text, &Challenge::text);
        challenge.is_met = challenge.is_met || (earlier != kept.end() && earlier->is_met);
    }
    kept = std::move(now);
}

} // namespace pg::app
