#include "app/demos/containment/containment.hpp"
#include "app/kit/words.hpp"

namespace pg::app {

void ContainmentDemo::panel(Panel& panel) {
    panel.control("place");
    if (options_.place == Place::level) {
        panel.controls({"level_point", "closest"});
        const Json found = results();
        if (options_.in_level.wants_closest) {
            panel.figure("Distance to the surface", metres(found.value("distance", 0.0)), Tone::hit);
            suspect_.panel(panel);
        } else {
            panel.figure("The point is", found["inside"] == true ? "inside" : "outside",
                         found["inside"] == true ? Tone::hit : Tone::neutral);
            panel.note("Only a closed mesh has an inside.");
        }
        panel.legend({{colors::hit, "The closest triangle"}, {colors::handle, "The point"}});
        return;
    }

    panel.controls({"point", "test"});
    if (panel.buttons({"Show where convex only goes wrong"})) {
        options_.point = in_arch_leg;
        options_.test = ContainmentTest::convex;
    }
    for (const Exhibit& exhibit : exhibits_) {
        const bool is_wrong = exhibit.convex.inside != exhibit.general.inside;
        const auto tone = [](const Containment& found) { return found.inside ? Tone::hit : Tone::neutral; };
        panel.heading(fmt::format("{} ({})", exhibit.name, &exhibit == exhibits_.data() ? "convex" : "concave"));
        panel.figure("General", stage_text(exhibit.general), tone(exhibit.general));
        panel.figure("Convex only", stage_text(exhibit.convex), is_wrong ? Tone::rejected : tone(exhibit.convex));
        if (is_wrong) {
            panel.note(
                "The convex test is wrong here: the planes of faces elsewhere on the arch cut through this part of it.",
                Tone::candidate);
        }
    }
    panel.legend({{colors::visited, "The point is behind this face"},
                  {colors::rejected, "The point is in front of it"},
                  {colors::candidate, "A crossing of the test ray"}});
}

} // namespace pg::app
