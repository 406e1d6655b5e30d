#include "app/demos/convex/convex.hpp"
#include "app/demos/posed_shape.hpp"
#include "app/text/format.hpp"

namespace pg::app {

void ConvexDemo::pair_panel(Panel& panel) {
    panel.controls({"first", "second", "tool"});
    if (topic_ == Topic::cast) {
        panel.figure("Time of impact", hit_ ? short_number(hit_->fraction) : "none", hit_ ? Tone::hit : Tone::neutral);
        panel.figure("Advances", std::to_string(iterations_));
    } else {
        panel.figure(contact_ ? "Depth" : "Distance", metres(contact_ ? contact_->depth : closest_.distance),
                     Tone::hit);
        panel.figure("GJK iterations", std::to_string(iterations_));
    }
    if (panel.fold("Numbers")) {
        panel.controls(
            {"first_position", "first_degrees", "first_size", "second_position", "second_degrees", "second_size"});
        if (topic_ == Topic::cast) {
            panel.control("motion");
        }
    }
    panel.legend({{colors::visited, "Support"}, {colors::candidate, "Nearest so far"}, {colors::hit, "Answer"}});
}

void ConvexDemo::hull_panel(Panel& panel) {
    panel.control("source");
    if (points_.source != Source::buggy && points_.source != Source::level) {
        panel.control("points");
    }
    if (const std::optional<ConvexHull> hull = building_ ? building_->hull() : std::nullopt; building_ && hull) {
        panel.figure(
            "Corners",
            fmt::format("{} of {} points", grouped(hull->mesh().vertices.size()), grouped(building_->points().size())),
            Tone::hit);
        panel.figure("Volume", short_number(hull->volume()) + " m³");
        panel.figure("Time", timing_text(building_->seconds()));
        if (points_are_thinned_ || hull->mesh().triangles.size() > Sketch::max_hull_triangles) {
            panel.note("All points count, but not all points and faces are drawn.", Tone::candidate);
        }
    }
    panel.legend({{colors::query, "Not yet inside"},
                  {colors::muted, "Inside"},
                  {colors::candidate, "Seen from p"},
                  {colors::hit, "New"}});
}

void ConvexDemo::level_panel(Panel& panel) {
    panel.control("ask");
    if (const std::optional<ShapeKind> kind = shape_menu(panel)) {
        in_level_.shape = sample_shape(*kind, center_of(level_shape()), 1.5F * world_.scale());
    }
    if (nearest_) {
        panel.figure(world_.name_of(*nearest_), metres(nearest_->distance) + " away", Tone::hit);
    }
    for (const Contact& contact : std::span(contacts_).first(std::min<std::size_t>(contacts_.size(), 5))) {
        panel.figure(world_.name_of(contact), metres(contact.depth) + " deep", Tone::hit);
    }
    filter_section(panel, in_level_.filter);
    why_not_.panel(panel);
}

void ConvexDemo::panel(Panel& panel) {
    panel.control("topic");
    if (shows_pair()) {
        pair_panel(panel);
    } else if (topic_ == Topic::hull) {
        hull_panel(panel);
    } else {
        level_panel(panel);
    }
}

} // namespace pg::app
