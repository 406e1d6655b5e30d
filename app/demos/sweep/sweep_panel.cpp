#include "app/demos/sweep/sweep.hpp"
#include "app/kit/words.hpp"

namespace pg::app {

void SweepDemo::panel(Panel& panel) {
    panel.control("against");
    in_level() ? panel.controls({"center", "motion", "radius", "half_axis", "slide"})
               : panel.controls({"triangle_center", "triangle_motion", "triangle_radius"});

    panel.heading("First contact");
    panel.figure("Touches", hit_ ? feature_text(hit_->feature) : "nothing", hit_ ? Tone::hit : Tone::neutral);
    panel.figure("Fraction of the motion", hit_ ? short_number(hit_->fraction) : "-");
    panel.figure("Normal", hit_ ? vector_text(hit_->normal) : "-");
    if (in_level()) {
        panel.figure("Ends at", vector_text(way_.back()));
        suspect_.panel(panel);
    }

    panel.heading("Tunnelling");
    panel.controls({"balls", "end_position_only"});
    if (panel.buttons({"Release the balls"})) {
        release_balls();
    }
    for (const auto& [label, test] :
         {std::pair("Escapes when swept", BallTest::swept), {"Escapes by end position", BallTest::end_position}}) {
        panel.figure(label, fmt::format("{} of {}", drop_.escapes(test), drop_.released()),
                     drop_.escapes(test) > 0 ? Tone::rejected : Tone::neutral);
    }
    if (in_level()) {
        panel.legend({{colors::query, "Swept volume"},
                      {colors::candidate, "Candidate"},
                      {colors::hit, "Touched"},
                      {colors::rejected, "Escaped ball"}});
    } else {
        panel.legend({{colors::candidate, "Face region"},
                      {colors::visited, "Edge regions"},
                      {colors::rejected, "Corner regions"},
                      {colors::hit, "The region that the centre enters first"}});
    }
}

} // namespace pg::app
