#include "app/demos/range/range.hpp"
#include "app/kit/words.hpp"

namespace pg::app {

void RangeDemo::panel(Panel& panel) {
    panel.controls({"weapon", "turn_to_gun", "turn_rate", "show_probes"});
    if (panel.buttons({"Put the buggy back (R)"})) {
        world_.respawn_buggy();
    }

    panel.heading("Gun");
    panel.figure("Hits and shots", fmt::format("{} of {}", world_.hits(), world_.shots()));
    panel.figure("Locked on", locked_target_ ? fmt::format("target {}", *locked_target_ + 1) : "nothing",
                 locked_target_ ? Tone::hit : Tone::neutral);
    if (in_line_.solid) {
        panel.figure("Line of fire", "ends on " + world_.name_of(in_line_.solid->body),
                     locked_target_ ? Tone::rejected : Tone::neutral);
    } else {
        panel.figure("Line of fire", "clear");
    }

    const Buggy& buggy = world_.buggy();
    const Quat rotation = buggy.body().rotation;
    panel.heading("Buggy");
    panel.figure("Speed", fmt::format("{:.1f} m/s", buggy.speed * world_.scale()));
    panel.figure("Pitch and roll", degrees_text(std::asin((rotation * world_forward).y)) + ", " +
                                       degrees_text(std::asin((rotation * world_right).y)));
    panel.figure("Wheels on the ground",
                 std::to_string(std::ranges::count_if(
                     buggy.wheels(), [](const Buggy::Wheel& wheel) { return wheel.ground.has_value(); })));

    panel.legend({{colors::query, "Crosshair on the ground"},
                  {colors::hit, "Locked on, or a wheel's contact"},
                  {colors::rejected, "A blocked line of fire"}});
}

} // namespace pg::app
