#include "app/demos/range/hud.hpp"
#include "app/demos/range/range.hpp"

#include <fmt/format.h>

namespace pg::app {

void RangeDemo::draw_probes(Sketch sketch) const {
    for (const Buggy::Wheel& wheel : game_.buggy().wheels()) {
        sketch.line(wheel.probe.a, wheel.probe.b, wheel.ground ? colors::query : colors::rejected);
        if (wheel.ground) {
            sketch.glass(world_.scene().triangle(*wheel.ground).value_or(Triangle{}), colors::hit);
            sketch.dot(wheel.ground->point, colors::hit, 6);
        }
    }
    sketch.outline(game_.buggy().sphere(), faded(colors::visited, 0.8F), 1.5F);
    for (const Contact& contact : game_.buggy().contacts()) {
        sketch.arrow(contact.point, contact.point + contact.normal * 2.0F * world_.scale(), colors::hit);
    }
}

void RangeDemo::draw_lob(Sketch sketch) const {
    Ball ball = game_.next_ball(Throw::lob);
    for (int step = 0; step < 130; ++step) {
        ball.step(GameQueries(world_.scene()), step_seconds, gravity * world_.scale());
        if (step % 4 == 3) {
            sketch.dot(ball.sphere.center, faded(colors::query, 1 - static_cast<float>(step) / 150), 4);
        }
    }
}

void RangeDemo::draw_laser(const Canvas& canvas) const {
    constexpr int dashes = 7;
    const Vec3 gun = game_.drawn_buggy(canvas.interpolation).to_world(Buggy::gun_mount);
    const Vec3 along = game_.barrel_direction() * world_.scale();
    for (int i = 0; i < dashes; ++i) {
        const float from = 1.6F + static_cast<float>(i);
        canvas.sketch.line(gun + along * from, gun + along * (from + 0.6F),
                           faded(gunsight_.color(), 0.9F - static_cast<float>(i) / (dashes + 2)));
    }
}

void RangeDemo::draw_hud(const Canvas& canvas) {
    Hud hud(canvas, game_, keyboard_);
    hud.reticle(game_.aim, gunsight_.color());
    hud.respawn_notice(trial_ && trial_->phase() == Trial::Phase::running);
    // One thing at a time. The buttons alone cover less than this.
    const bool has_card = canvas.view.covered_corner.y > 80 * canvas.view.ui_scale;
    hud.prompt(has_card || replay_ || view_options_.xray ? Prompt::none : prompt(), uses_gamepad_);
    if (prompt() == Prompt::none && !keyboard_.is_touch) {
        hud.key_hints(uses_gamepad_, !has_seen_xray_);
    }
    hud.speed();
    if (trial_) {
        hud.trial(*trial_);
    } else if (prompt() == Prompt::none && !view_options_.xray) {
        canvas.sketch.caption(fmt::format("Hits {}    Shots {}", game_.hits(), game_.shots()));
    }
    hud.breakage(options_.broken);
    if (has_no_course_) {
        canvas.sketch.caption("This level has no room for a time trial", colors::candidate);
    }
}

void RangeDemo::draw_replay(const Canvas& canvas, const ShotReplay& shown) {
    Hud hud(canvas, game_, keyboard_);
    if (shown.phase() == ShotReplay::Phase::striking) {
        hud.banner(shown.count_text(), "The tree ruled out all the rest", colors::hit);
        return;
    }
    hud.banner("Your shot is a ray", "It opens only the boxes that it hits", colors::query);
    for (Batch& batch : canvas.sketch.list().batches) { // The level is greyed, and the buggy and the targets are not.
        batch.greyed = batch.greyed && batch.style != Style::actor;
    }
    diagram_.point_at(Vec2(-1), std::nullopt);
    const Segment& shot = shown.shot();
    const Vec3 tip = glm::mix(shot.a, shot.b, shown.progress());
    canvas.sketch.dashes(tip, shot.b, colors::query);
    canvas.sketch.line(shot.a, tip, colors::query, 5);
    canvas.sketch.knob(tip, colors::query, 14);
    timeline.draw(canvas.sketch);
    add_tree_diagram(canvas, canvas.sketch, line_.search());
}

void RangeDemo::draw(const Canvas& canvas) {
    if (replay_ && replay_->is_playing()) {
        draw_replay(canvas, *replay_);
        return;
    }
    const Sketch sketch = canvas.sketch;
    const Vec3 gun = game_.buggy().gun_pivot();
    gunsight_.draw(sketch, canvas.interpolation);
    if (is_lock_blocked_ && line_.end().solid) {
        sketch.dashes(gun, line_.end().point, colors::rejected);
        sketch.dot(line_.end().point, colors::rejected);
    }
    if (options_.weapon == Weapon::ball) {
        draw_lob(sketch);
    }
    if (options_.show_probes || !canvas.in_front) {
        draw_probes(sketch);
    }
    if (trial_) {
        trial_->draw(sketch, canvas.interpolation);
    }
    if (!canvas.in_front) {
        return;
    }
    canvas.sketch.list().culls = !game_.broken.culling;
    draw_laser(canvas);
    draw_hud(canvas);
    line_.draw_question(sketch, game_);
    if (!timeline.at_end() || line_.has_question()) {
        sketch.arrow(gun, line_.end().point, colors::query);
    }
    if (!timeline.at_end()) {
        timeline.draw(sketch);
        add_tree_diagram(canvas, sketch, line_.search());
    }
}

} // namespace pg::app
