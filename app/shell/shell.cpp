#include "app/shell/shell.hpp"

#include "app/kit/words.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/scene_text.hpp"
#include "app/ui/timeline_bar.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

Viewport Shell::lay_out(Vec2 window) {
    const float top = ImGui::GetFrameHeight();
    const float left = preferences_.show_list ? ui::scaled(180) : 0;
    const float right = preferences_.show_panel ? ui::scaled(preferences_.panel_width) : 0;
    const float bottom = preferences_.show_timeline ? ui::scaled(74) : 0;
    scene_area_ = {{left, top}, glm::max(window - Vec2(left + right, top + bottom), 0.0F)};
    list_area_ = {{0, top}, {left, window.y - top}};
    panel_area_ = {{left + scene_area_.size.x, top}, {right, window.y - top}};
    timeline_area_ = {{left, top + scene_area_.size.y}, {scene_area_.size.x, bottom}};
    return scene_area_;
}

void Shell::quit() {
    desk_.unless_painting_is_lost([this] { has_quit_ = true; });
}

void Shell::draw(const DrawList& list, const Input& input, const FrameFigures& figures) {
    // First, because what follows may replace the demo or the world that the list describes.
    ui::scene_text(list, scene_area_);
    if (preferences_.show_timeline) {
        ui::begin_fixed("timeline", timeline_area_, ImGuiWindowFlags_NoScrollbar);
        ui::timeline_bar(bench_.demo().timeline);
        ImGui::End();
    }
    if (preferences_.show_panel) {
        side_panel();
    }
    if (preferences_.show_list) {
        demo_list(figures);
    }
    menu_bar(input);
    notices();
    help(input);
    painting_question(input);
    file_dialog_.draw(scene_area_);
}

void Shell::demo_list(const FrameFigures& figures) {
    ui::begin_fixed("demos", list_area_);
    ui::text("Demos", color_of(Tone::neutral), ui::Font::bold);
    ImGui::SameLine();
    ui::right_aligned("overlay", colors::muted);
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0, 0.5F});
    for (std::size_t i = 0; i < demo_catalog().size(); ++i) {
        const DemoInfo& info = demo_catalog()[i];
        const float row = ImGui::GetFrameHeight();
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(fmt::format(" {}", info.title).c_str(), i == bench_.selected(), 0,
                              {ImGui::GetContentRegionAvail().x - row - ui::scaled(6), row})) {
            bench_.select(i);
            tab_ = Tab::demo;
        }
        list_items_[info.name] =
            (ui::from_imgui(ImGui::GetItemRectMin()) + ui::from_imgui(ImGui::GetItemRectMax())) * 0.5F;
        ImGui::SameLine();
        ImGui::Checkbox("##overlay", &bench_.overlay(i));
        ui::tooltip("Keep this demo's overlay on beside the one in front.");
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    view_controls();

    ui::heading("Frame");
    GuiPanel panel({});
    panel.figure(fmt::format("{:.0f} a second", 1 / std::max(figures.frame_seconds, 1e-4)),
                 duration_text(figures.frame_seconds), Tone::neutral);
    panel.figure("Update", duration_text(figures.update_seconds), Tone::neutral);
    panel.figure("Draw calls", std::to_string(figures.draw_calls), Tone::neutral);
    ImGui::End();
}

void Shell::view_controls() {
    const Settings settings = bench_.view_settings();
    const auto control = [&](std::string_view key) {
        ui::control(*std::ranges::find(settings, key, &Setting::key), 0.42F);
    };
    ui::heading("Time");
    const std::optional<std::size_t> pressed =
        ui::button_row(std::to_array<std::string_view>({bench_.options.paused ? "Run" : "Pause", "Step", "Reset"}));
    if (pressed == 0) {
        bench_.options.paused = !bench_.options.paused;
    } else if (pressed == 1) {
        bench_.single_step();
    } else if (pressed == 2) {
        desk_.reset();
    }
    control("speed");

    ui::heading("View");
    CameraRig& rig = bench_.rig();
    ImGui::BeginDisabled(rig.mode == CameraMode::map);
    if (const auto mode = ui::button_row(std::to_array<std::string_view>({"Chase", "Orbit", "Free"}),
                                         static_cast<std::size_t>(rig.mode))) {
        rig.switch_to(static_cast<CameraMode>(*mode));
    }
    control("cutaway");
    control("wireframe");
    ImGui::EndDisabled();
    control("verify");
}

void Shell::side_panel() {
    if (std::exchange(had_queries_, desk_.queries.has_value()) != desk_.queries.has_value()) {
        tab_ = desk_.queries ? Tab::queries : Tab::demo;
    }
    ui::begin_fixed("panel", panel_area_);
    std::vector<std::string_view> tabs{"Demo"};
    if (!bench_.world().level().file.empty() || desk_.queries) {
        tabs.emplace_back("Level");
    }
    if (desk_.queries) {
        tabs.emplace_back("Queries");
    }
    const auto shown = std::min(static_cast<std::size_t>(tab_), tabs.size() - 1);
    tab_ = static_cast<Tab>(tabs.size() > 1 ? ui::button_row(tabs, shown).value_or(shown) : 0);
    switch (tab_) {
    case Tab::demo: demo_panel(); break;
    case Tab::level: level_tab(); break;
    case Tab::queries: queries_tab(); break;
    }
    ImGui::End();
}

void Shell::demo_panel() {
    const DemoInfo& info = bench_.info();
    ImGui::PushID(static_cast<int>(bench_.selected()));
    ui::text(info.title, ui::accent_color, ui::Font::title);
    ui::paragraph(fmt::format("{} {}", info.summary, info.suggestion), rgb(0xC5CCD8));
    ImGui::Separator();
    GuiPanel panel(bench_.demo().settings());
    bench_.demo().panel(panel);
    ImGui::PopID();

    if (panel.wanted_file_action() == FileAction::open) {
        ask_to_open();
    } else if (panel.wanted_file_action() == FileAction::save_map) {
        ask_to_save_map();
    }
}

} // namespace pg::app
