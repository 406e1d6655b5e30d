#include "app/main_window/main_window.hpp"
#include "app/settings/import_settings.hpp"
#include "app/text/format.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

namespace {

/// The label for one fault of a finding.
std::string label_for(const HealthFinding& finding, const Fault& fault, const World& world) {
    if (finding.kind == "far_from_origin") {
        return "The farthest corner";
    }
    return finding.kind == "floor_cracks" ? metres(fault.size) + " wide, beside " + world.name_of(fault.part)
                                          : world.name_of(fault.part);
}

} // namespace

void MainWindow::level_tab() {
    const Level& level = runner_.world().level();
    GuiPanel panel(import_settings(import_));
    ui::text("Level", ui::accent_color, ui::Font::title);
    if (level.file.empty()) {
        ui::paragraph("No file is open. Drop a level or a heightmap on the window, or use the File menu.");
        return;
    }
    ui::paragraph(to_text(level.file.filename()) + " is reloaded whenever " +
                  (files_.store.empty() ? "it changes on disk" : "you drop it again") +
                  ". Shift + right click puts the buggy anywhere.");
    for (const HealthFinding& finding : level.health.findings) {
        if (finding.fix) {
            ui::paragraph(capitalised(finding.text.substr(0, finding.text.find(':'))) + ".", colors::candidate);
            if (panel.buttons({finding.kind == "unit" ? "Read it as centimetres" : "Stand it up"})) {
                files_.reload_level(*finding.fix);
            }
        }
    }
    panel.figure(counted(level.objects.size(), "object"), counted(level.extent.triangles, "triangle"), Tone::neutral);
    panel.figure("Least corner", vector_text(level.extent.all.min), Tone::neutral);
    panel.figure("Size", vector_text(level.extent.all.size()), Tone::neutral);

    bool chosen = level.has_collision_objects && panel.control("objects");
    if (!level.art.visuals.empty()) {
        GuiPanel(runner_.view_settings()).control("art");
    }
    if (panel.fold("How to read the file")) {
        chosen = panel.controls({"up", "handedness"}) || chosen;
        panel.controls({"scale", "height"});
        ImGui::BeginDisabled(import_ == level.import);
        chosen = panel.buttons({"Apply"}) || chosen;
        ImGui::EndDisabled();
    }
    if (chosen) {
        files_.reload_level(import_);
    }
    health_section(level);
}

void MainWindow::health_section(const Level& level) {
    const std::vector<HealthFinding>& findings = level.health.findings;
    ui::heading("Health");
    GuiPanel(runner_.view_settings()).control("back_faces");
    ui::paragraph(findings.empty() ? "Nothing is wrong with this level."
                                   : "The worst come first. Click one to fly there, and again for the next.");
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const HealthFinding& finding = findings[i];
        const bool breaks_games = finding.kind == "floor_cracks" || finding.kind == "floors_facing_down";
        if (!finding.fix &&
            ui::list_item(finding.text, finding_ == i, breaks_games ? ui::as_ink(colors::fault) : colors::candidate) &&
            !finding.places.empty()) {
            finding_place_ = finding_ == i ? (finding_place_ + 1) % finding.places.size() : 0;
            finding_ = i;
            const Segment& place = finding.places[finding_place_].where;
            flying_to_ = {(place.a + place.b) * 0.5F,
                          std::max(0.6F * glm::distance(place.a, place.b), 0.02F * level.size())};
        }
    }
}

void MainWindow::queries_tab() {
    if (!files_.queries) {
        return;
    }
    QueryList& queries = *files_.queries;
    ui::text("Queries", ui::accent_color, ui::Font::title);
    ui::paragraph(
        "All are drawn. Choose one to load it into its demo, then see the Demo tab and the timeline for why.");
    GuiPanel({}).legend({{colors::hit, "Hit, inside or clear"}, {colors::rejected, "Not"}});
    const bool closing = ImGui::Button("Close the list", {-FLT_MIN, 0});
    const auto row_at = [&](std::size_t i) { return ListRow{queries.rows()[i].listed.title, queries.rows()[i].tone}; };
    if (const std::optional<std::size_t> clicked = GuiPanel({}).list(queries.rows().size(), row_at, queries.chosen())) {
        files_.notices.tell(queries.choose(*clicked, runner_));
    }
    if (closing) {
        files_.queries.reset();
    }
}

void MainWindow::add_marks(DrawList& list) {
    if (classroom_.lesson() != nullptr) {
        return;
    }
    if (list.plain_sky) { // The level is not drawn.
        if (flying_to_) {
            runner_.show_level();
        }
        return;
    }
    CameraRig& rig = runner_.rig();
    const Level& level = runner_.world().level();
    const Sketch sketch(list, runner_.world().assets());
    if (files_.queries) {
        files_.queries->draw(sketch, level, runner_.budget.strokes);
    }
    if (tab_ == Tab::level && finding_ && *finding_ < level.health.findings.size()) {
        const HealthFinding& finding = level.health.findings[*finding_];
        for (std::size_t i = 0; i < finding.places.size(); ++i) {
            const Fault& fault = finding.places[i];
            const Color color = i == finding_place_ ? colors::candidate : colors::fault;
            if (finding.kind == "overlapping_parts") {
                sketch.outline(Aabb{fault.where.a, fault.where.b}, color, i == finding_place_ ? 4 : 1.5F);
            } else if (finding.kind == "floors_facing_down" || finding.kind == "flipped_faces" ||
                       finding.kind == "strays") {
                sketch.glass(runner_.world().level_scene().triangle(fault.part).value_or(Triangle{}), color);
            } else {
                sketch.line(fault.where.a, fault.where.b, color, i == finding_place_ ? 6 : 3);
            }
            if (i == finding_place_) {
                sketch.label((fault.where.a + fault.where.b) * 0.5F, label_for(finding, fault, runner_.world()), color);
            }
        }
    }
    if (tab_ == Tab::objects) {
        outliner_.draw(sketch);
    }
    if (flying_to_) {
        const float share = 1 - std::exp(-7 * ImGui::GetIO().DeltaTime);
        runner_.look_at(
            {glm::mix(rig.focus, flying_to_->center, share), glm::mix(rig.distance / 3, flying_to_->radius, share)});
        if (glm::distance(rig.focus, flying_to_->center) < 0.02F * flying_to_->radius ||
            ImGui::GetIO().MouseWheel != 0) {
            flying_to_.reset();
        }
    }
}

} // namespace pg::app
