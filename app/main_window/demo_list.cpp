#include "app/main_window/main_window.hpp"
#include "app/text/format.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

void MainWindow::demo_row(std::size_t demo, float width) {
    const DemoInfo& info = demo_catalog()[demo];
    const float row = ImGui::GetFrameHeight();
    const bool offers_overlay = lists_overlays_ || runner_.overlay(demo);
    const bool is_selected = demo == runner_.selected() && !classroom_.shows_gallery();
    ImGui::PushID(static_cast<int>(demo));
    if (ImGui::Selectable(fmt::format("  {}", info.title).c_str(), is_selected, 0,
                          {width - (offers_overlay ? row + ui::scaled(6) : 0), row})) {
        classroom_.choose(demo);
        tab_ = Tab::demo;
        sheet_.show(Sheet::Page::panel);
    }
    if (!is_selected) { // Once it is selected, the tooltip would only cover the scene.
        ui::tooltip(info.summary);
    }
    const Vec2 middle = places_.demo_list[std::string(info.name)] = ui::middle_of_last_item();
    if (classroom_.progress.of(info.name) == Standing::finished) {
        ui::draw_tick({ImGui::GetItemRectMax().x - ui::scaled(11), middle.y}, true);
    }
    if (offers_overlay) {
        ImGui::SameLine();
        ui::checkbox("##overlay", runner_.overlay(demo));
        ui::tooltip("Keep this demo's overlay on beside the one in front.");
    }
    ImGui::PopID();
}

void MainWindow::demo_list(const Viewport& area, const FrameFigures& figures) {
    // A list that has been narrowed gives up its margins before its labels.
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float lost = std::clamp(std::floor((ui::scaled(180) - area.size.x) / 2), 0.0F, ui::scaled(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding.x - lost, padding.y});
    ui::begin_fixed("demos", area);
    ImGui::PopStyleVar();
    if (ui::button_row(std::to_array<std::string_view>({"All lessons"}),
                       classroom_.shows_gallery() ? std::optional<std::size_t>(0) : std::nullopt)) {
        classroom_.show_gallery();
        sheet_.move_to(Sheet::Detent::closed);
    }
    places_.lesson["gallery"] = ui::middle_of_last_item();
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::scaled(6), ui::scaled(2)});
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::clamp(static_cast<int>(room / ui::scaled(145)), 1, 4);
    const float width = room / static_cast<float>(columns) - gap;
    int column = 0;
    std::string_view group;
    for (std::size_t i = 0; i < demo_catalog().size(); ++i) {
        if (const DemoInfo& info = demo_catalog()[i]; std::exchange(group, info.group) != info.group) {
            ImGui::Dummy({1, ui::scaled(3)});
            ui::text(group, colors::muted, ui::Font::small);
            column = 0;
        }
        if (column > 0) {
            ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + static_cast<float>(column) * (width + gap));
        }
        demo_row(i, width);
        column = (column + 1) % columns;
    }
    ImGui::PopStyleVar(2);
    if (classroom_.lesson() == nullptr && !classroom_.shows_gallery()) {
        view_controls(figures);
    }
    ImGui::End();
}

void MainWindow::view_controls(const FrameFigures& figures) {
    const Settings settings = runner_.view_settings();
    const auto control = [&](std::string_view key) {
        ui::control(*std::ranges::find(settings, key, &Setting::key), 0.42F);
    };
    ImGui::Spacing();
    ImGui::Separator();
    const std::optional<std::size_t> pressed =
        ui::button_row(std::to_array<std::string_view>({runner_.options.paused ? "Resume" : "Pause", "Restart"}));
    if (pressed == 0) {
        runner_.options.paused = !runner_.options.paused;
    } else if (pressed == 1) {
        const auto reset = [this] { runner_.reset(); };
        if (runner_.info().subject == Subject::tile_map) {
            files_.prompt.guard(reset);
        } else {
            reset();
        }
    }
    if (runner_.options.paused && ui::button_row(std::to_array<std::string_view>({"Next frame"}))) {
        runner_.single_step();
    }
    const CameraMode camera_mode = runner_.rig().mode;
    constexpr std::array modes{CameraMode::chase, CameraMode::orbit, CameraMode::free};
    if (camera_mode != CameraMode::map) {
        if (const auto mode = ui::button_row(std::to_array<std::string_view>({"Chase", "Orbit", "Free"}),
                                             std::ranges::find(modes, camera_mode) - modes.begin())) {
            runner_.switch_camera(modes[*mode]);
        }
    }
    if (ui::fold("View")) {
        control("speed");
        if (camera_mode != CameraMode::map) {
            control("cutaway");
            control("wireframe");
            control("back_faces");
        }
        control("verify");
        ui::checkbox("Choose overlays", lists_overlays_);
    }
    if (ui::fold("Frame rate")) {
        GuiPanel panel({});
        panel.figure(fmt::format("{:.0f} a second", 1 / std::max(figures.frame_seconds, 1e-4)),
                     duration_text(figures.frame_seconds), Tone::neutral);
        panel.figure("Update", duration_text(figures.update_seconds), Tone::neutral);
        panel.figure("Draw calls", std::to_string(figures.draw_calls), Tone::neutral);
    }
}

} // namespace pg::app
