#include "app/demos/character/character.hpp"
#include "app/text/format.hpp"

namespace pg::app {

void CharacterDemo::panel(Panel& panel) {
    panel.control("place");
    if (const std::optional<Error> error = problem()) {
        panel.note(capitalised(error->message()) + ".", Tone::rejected);
    }
    if (options_.place == Place::walk) {
        panel.figure("Ends at", vector_text(walked_.feet), walked_.grounded ? Tone::hit : Tone::neutral);
        panel.figure("Time in the air", duration_text(walked_.air_time));
        if (panel.fold("The walk")) {
            panel.controls({"feet", "moves"});
            if (options_.moves.empty()) {
                panel.controls({"velocity", "seconds", "jump"});
            }
        }
        filter_section(panel, options_.filter);
    } else {
        const std::optional<Contact> ground = character_.ground();
        const bool stands = character_.ground_state() == GroundState::on_ground;
        const std::string name = options_.place == Place::course && ground ? scene().name(ground->body)
                                                                           : world_.name_of(ground.value_or(Contact{}));
        const std::string under =
            ground ? fmt::format("{}, at {}", name, degrees_text(std::acos(std::min(ground->normal.y, 1.0F)))) : "";
        const char* state = ground ? "Too steep" : "In the air";
        if (stands) {
            state = "On the ground";
        }
        panel.figure(character_.is_crushed() ? "Crushed" : state, under,
                     stands && !character_.is_crushed() ? Tone::hit : Tone::rejected);
        if (panel.fold("Switch stages off")) {
            panel.controls({"recover", "slide", "step_up", "step_forward", "step_down", "snap"});
        }
    }
    if (panel.fold("The body")) {
        panel.controls({"radius", "height", "step_height", "max_slope", "rate"});
        if (options_.place != Place::walk) {
            panel.control("walk_speed");
        }
    }
}

} // namespace pg::app
