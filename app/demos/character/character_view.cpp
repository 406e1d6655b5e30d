#include "app/demos/character/character.hpp"
#include "app/draw/ghost.hpp"
#include "app/text/format.hpp"

namespace pg::app {

OrientedBox CharacterDemo::surroundings() const {
    const float unit = std::max(options_.body.height, 1e-3F);
    const Vec3 end = options_.place == Place::walk ? walked_.feet : options_.feet;
    // It moves in jumps, so that the ground in it is not gathered in every frame.
    return {glm::round((options_.feet + end) / (2 * unit)) * unit,
            glm::abs(end - options_.feet) / 2.0F + Vec3(4, 2, 4) * unit};
}

void CharacterDemo::draw_walker(const Sketch& sketch, Vec3 feet) const {
    const Capsule capsule = character_.capsule();
    const float height = capsule.b.y - capsule.a.y + 2 * capsule.radius;
    const Color color = character_.is_crushed() ? colors::fault : colors::query;
    draw_ghost(sketch.in({feet - character_.feet()}), capsule, {.line = color, .width = 1.5F});
    if (timeline.at_end()) {
        sketch.model(world_.assets().person,
                     {feet, glm::angleAxis(options_.heading, world_up),
                      glm::max(Vec3(capsule.radius / 0.46F, height / 1.84F, capsule.radius / 0.46F), 1e-3F)},
                     Style::actor, color);
    }
}

void CharacterDemo::draw_trail(const Sketch& sketch, std::size_t most_strokes) const {
    const std::size_t stride = 1 + events_.size() / most_strokes;
    for (std::size_t i = 0; i < events_.size(); i += stride) {
        sketch.line(events_[i].from, events_[std::min(i + stride, events_.size()) - 1].to, colors::hit, 3);
    }
}

void CharacterDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch.in(subject_space());
    if (options_.place == Place::example) {
        if (canvas.in_front) {
            example_.draw_question(sketch);
            timeline.draw(sketch);
        }
        return;
    }
    const Vec3 feet = interpolate(previous_feet_, options_.feet, canvas.interpolation);
    chased = space().to_world(feet + world_up);
    // The timeline's last step would hide a moving character, so it is drawn only for one that stands at a stair or a
    // wall.
    const bool is_held_up = options_.input.velocity == Vec3(0) &&
                            std::ranges::count(events_, CharacterEvent::Kind::stepped_up, &CharacterEvent::kind) > 0;
    if (!timeline.at_end() || is_held_up) {
        timeline.draw(sketch);
    }
    if (options_.place == Place::course) {
        course_.draw(sketch);
    } else {
        draw_tested_ground(canvas, surroundings());
    }
    const bool is_walk = options_.place == Place::walk;
    if (is_walk && timeline.at_end()) {
        draw_trail(sketch, canvas.budget.strokes);
    }
    draw_walker(sketch, is_walk && timeline.at_end() ? walked_.feet : feet);
    if (const std::optional<Contact> ground = settled_.ground(); ground && !is_walk && timeline.at_end()) {
        sketch.arrow(ground->point, ground->point + ground->normal * 0.8F,
                     settled_.ground_state() == GroundState::on_ground ? colors::hit : colors::rejected);
    }
    if (canvas.in_front) {
        handles_.draw(canvas.sketch);
    }
}

void CharacterDemo::example_panel(Panel& panel) const {
    panel.control("example");
    switch (options_.example.shown) {
    case Example::street: panel.controls({"step_up", "snap"}); break;
    case Example::wall: panel.controls({"wall_angle", "slide"}); break;
    case Example::kerb: panel.controls({"kerb_height", "step_up", "step_forward", "step_down"}); break;
    case Example::crowd: break;
    }
}

void CharacterDemo::walk_panel(Panel& panel) const {
    answer_figure(panel, "Ends at", vector_text(walked_.feet), walked_.grounded ? Tone::hit : Tone::neutral);
    answer_figure(panel, "Time in the air", duration_text(walked_.air_time));
    if (panel.fold("The walk")) {
        panel.controls({"feet", "moves"});
        if (options_.moves.empty()) {
            panel.controls({"velocity", "seconds", "jump"});
        }
    }
}

void CharacterDemo::ground_figure(Panel& panel) const {
    const std::optional<Contact> ground = settled_.ground();
    std::string under;
    if (ground) {
        under = fmt::format("{}, at {}",
                            options_.place == Place::course ? scene().name(ground->body) : world_.name_of(*ground),
                            degrees_text(std::acos(std::min(ground->normal.y, 1.0F))));
    }
    if (settled_.is_crushed()) {
        panel.figure("Crushed", under, Tone::fault);
    } else if (settled_.ground_state() == GroundState::on_ground) {
        panel.figure("On the ground", under, Tone::hit);
    } else if (ground) {
        panel.figure("Too steep", under, Tone::rejected);
    } else {
        panel.figure("In the air", "");
    }
}

void CharacterDemo::panel(Panel& panel) {
    if (panel.control("place")) {
        return; // The character is in the old place until the next update.
    }
    if (options_.place == Place::example) {
        example_panel(panel);
        return;
    }
    const bool is_walk = options_.place == Place::walk;
    if (is_walk) {
        walk_panel(panel);
    } else {
        ground_figure(panel);
        if (panel.fold("Switch stages off")) {
            panel.controls({"recover", "slide", "step_up", "step_forward", "step_down", "snap"});
        }
    }
    if (panel.fold("The body")) {
        panel.controls({"radius", "height", "step_height", "max_slope", "rate"});
        if (!is_walk) {
            panel.control("walk_speed");
        }
    }
    if (is_walk) {
        filter_section(panel, options_.filter);
    }
    if (const std::optional<Error> error = problem()) {
        panel.note(capitalised(error->message()) + ".", Tone::fault);
    }
}

TouchControls CharacterDemo::touch_controls() const {
    if (options_.place == Place::example || options_.place == Place::walk) {
        return {};
    }
    return {TouchControls::Stick::walks,
            {{"Jump", Key::fire}, {"Crouch", Key::modifier}, {"Reset", Key::respawn}},
            "The stick walks. The bar under the picture replays one move."};
}

std::string_view CharacterDemo::hint() const {
    if (options_.place == Place::example) {
        return options_.example.shown == Example::crowd ? "Step through the timeline: each step adds a stage."
                                                        : "Switch a stage off, to see the bug that it prevents.";
    }
    if (options_.place == Place::walk) {
        return options_.moves.empty() ? "Drag Start and Goal. The timeline has the whole walk."
                                      : "Drag Start. The timeline has the whole walk.";
    }
    return "{W} {A} {S} {D} walks, Space jumps and Shift crouches. The bar under the picture replays one move.";
}

} // namespace pg::app
