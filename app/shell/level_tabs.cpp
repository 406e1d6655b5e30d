#include "app/kit/words.hpp"
#include "app/shell/shell.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

void Shell::level_tab() {
    const Level& level = bench_.world().level();
    GuiPanel panel(import_settings(desk_.import));
    ui::text("Level", ui::accent_color, ui::Font::title);
    if (level.file.empty()) {
        ui::paragraph("No file is open. Drop an OBJ file or a PNG heightmap on the window, or use the File menu.");
        return;
    }
    ui::paragraph(to_text(level.file.filename()) + " is reloaded whenever it changes on disk.");
    panel.figure("Triangles", grouped(level.ground().mesh().triangle_count()), Tone::neutral);
    panel.figure("Least corner", vector_text(level.bounds.min), Tone::neutral);
    panel.figure("Size", vector_text(level.bounds.size()), Tone::neutral);

    panel.heading("How to read the file");
    const bool chosen = panel.controls({"up", "handedness"});
    panel.controls({"scale", "height"});
    ImGui::BeginDisabled(desk_.import == level.import);
    if (panel.buttons({"Apply"}) || chosen) {
        desk_.reload_level();
    }
    ImGui::EndDisabled();

    panel.heading("Health");
    ui::paragraph(level.health.empty() ? "Nothing is wrong with this mesh."
                                       : "Click a finding to fly there, and again for the next.");
    for (std::size_t i = 0; i < level.health.size(); ++i) {
        const Finding& finding = level.health[i];
        if (ui::list_item(finding.text, finding_ == i, colors::candidate) && !finding.places.empty()) {
            finding_place_ = finding_ == i ? (finding_place_ + 1) % finding.places.size() : 0;
            finding_ = i;
            const Segment& place = finding.places[finding_place_];
            flying_to_ = {(place.a + place.b) * 0.5F, std::max(glm::distance(place.a, place.b), 0.02F * level.size())};
        }
    }
}

void Shell::queries_tab() {
    if (!desk_.queries) {
        return;
    }
    QueryList& queries = *desk_.queries;
    ui::text("Queries", ui::accent_color, ui::Font::title);
    ui::paragraph(
        "All are drawn. Choose one to load it into its demo, then see the Demo tab and the timeline for why.");
    GuiPanel({}).legend({{colors::hit, "Hit, inside or clear"}, {colors::rejected, "Not"}});
    const bool closing = ImGui::Button("Close the list", {-FLT_MIN, 0});
    ImGui::BeginChild("rows");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(queries.rows().size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (auto i = static_cast<std::size_t>(clipper.DisplayStart); i < static_cast<std::size_t>(clipper.DisplayEnd);
             ++i) {
            const QueryList::Row& row = queries.rows()[i];
            if (ui::list_item(ui::shortened(row.listed.title, ImGui::GetContentRegionAvail().x), queries.chosen() == i,
                              color_of(row.tone))) {
                desk_.tell(queries.choose(i, bench_));
            }
        }
    }
    ImGui::EndChild();
    if (closing) {
        desk_.queries.reset();
    }
}

void Shell::add_marks(DrawList& list) {
    CameraRig& rig = bench_.rig();
    if (rig.mode == CameraMode::map) {
        return;
    }
    const Level& level = bench_.world().level();
    const Sketch sketch(list, bench_.world().assets());
    if (desk_.queries) {
        desk_.queries->draw(sketch, level, bench_.budget.strokes);
    }
    if (tab_ == Tab::level && finding_ && *finding_ < level.health.size()) {
        const std::vector<Segment>& places = level.health[*finding_].places;
        for (std::size_t i = 0; i < places.size(); ++i) {
            sketch.line(places[i].a, places[i].b, i == finding_place_ ? colors::candidate : colors::rejected,
                        i == finding_place_ ? 6 : 3);
        }
    }
    if (flying_to_) {
        const float share = 1 - std::exp(-7 * ImGui::GetIO().DeltaTime);
        bench_.look_at(
            {glm::mix(rig.focus, flying_to_->center, share), glm::mix(rig.distance / 3, flying_to_->radius, share)});
        if (glm::distance(rig.focus, flying_to_->center) < 0.02F * flying_to_->radius ||
            ImGui::GetIO().MouseWheel != 0) {
            flying_to_.reset();
        }
    }
}

} // namespace pg::app
