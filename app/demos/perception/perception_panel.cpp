#include "app/demos/perception/perception.hpp"

#include <fmt/format.h>

namespace pg::app {

void PerceptionDemo::panel(Panel& panel) {
    panel.control("ghost");
    panel.figure("Your sound carries", fmt::format("{} m", watch_.noise));
    panel.figure("You touch", watch_.touching().empty() ? "nothing" : watch_.touching());
    for (const Guard& guard : watch_.guards) {
        panel.heading(guard.name);
        panel.figure("State", name_of(guard.mind.state), tone_of(guard.mind.state));
        panel.note(sight_text(guard, watch_.eyes_of(guard)), guard.sight.seen() ? Tone::rejected : Tone::neutral);
        panel.note(hearing_text(guard), guard.hearing.heard || guard.feels_you ? Tone::rejected : Tone::neutral);
    }
    panel.legend({{colors::visited, "Calm"},
                  {colors::candidate, "Suspicious or searching"},
                  {colors::rejected, "Chasing"},
                  {colors::query, "Your sound"}});
}

} // namespace pg::app
