#include "app/demos/range/range.hpp"
#include "app/text/format.hpp"

namespace pg::app {

void RangeDemo::panel(Panel& panel) {
    panel.control("mode");
    if (options_.mode == Mode::trial) {
        panel.control("autoplay");
    }
    panel.control("weapon");
    const std::optional<std::size_t> pressed =
        panel.buttons({keyboard_.named_in("X-ray ({X})"), keyboard_.named_in("Respawn ({R})")});
    view_options_.xray = view_options_.xray != (pressed == 0);
    if (pressed == 1) {
        game_.respawn_buggy();
    }

    const std::optional<std::size_t> locked = gunsight_.locked_target();
    const Tone blocked = is_lock_blocked_ ? Tone::rejected : Tone::neutral;
    panel.figure("Locked on", locked ? fmt::format("target {}", *locked + 1) : "nothing",
                 locked ? Tone::hit : Tone::neutral);
    answer_figure(panel, "Line of fire", "ends on " + line_.end_name(), line_.end().target ? Tone::hit : blocked);
    line_.answer(panel);

    if (panel.fold("Buggy")) {
        panel.control("turn_to_gun");
        if (options_.turn_to_gun) {
            panel.control("turn_rate");
        }
        panel.control("show_probes");
        const Buggy& buggy = game_.buggy();
        const Quat rotation = buggy.body().rotation;
        panel.figure("Speed", fmt::format("{:.1f} m/s", buggy.speed * world_.scale()));
        panel.figure("Pitch and roll", degrees_text(std::asin((rotation * world_forward).y)) + ", " +
                                           degrees_text(std::asin((rotation * world_right).y)));
        panel.figure("Wheels on the ground",
                     std::to_string(std::ranges::count_if(
                         buggy.wheels(), [](const Buggy::Wheel& wheel) { return wheel.ground.has_value(); })));
    }
    if (panel.fold("Break it")) {
        for (const Breaker& breaker : breakers) {
            if (can_break(breaker)) {
                panel.control(breaker.key);
            }
        }
    }
    panel.legend({{colors::query, "Crosshair on the ground"},
                  {colors::hit, "Locked on, or a wheel's contact"},
                  {colors::rejected, "A blocked line of fire"}});
}

} // namespace pg::app
