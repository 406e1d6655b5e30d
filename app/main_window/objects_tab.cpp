#include "app/main_window/main_window.hpp"
#include "app/text/format.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace pg::app {
namespace {

/// A switch for each of the 32 layers. Returns the mask as it is afterwards.
LayerMask layer_grid(LayerMask layers) {
    const unsigned columns = ui::context().is_touch ? 6 : 8;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::to_imgui(Vec2(ui::scaled(2))));
    const float width = (ImGui::GetContentRegionAvail().x - (columns - 1) * ui::scaled(2)) / columns;
    for (unsigned layer = 0; layer < 32; ++layer) {
        if (layer % columns > 0) {
            ImGui::SameLine();
        }
        const bool is_on = (layers >> layer & 1U) != 0;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              is_on ? ui::to_imgui(ui::selected_color) : ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
        ImGui::PushStyleColor(ImGuiCol_Text, ui::to_imgui(is_on ? colors::query : colors::muted));
        if (ImGui::Button(std::to_string(layer + 1).c_str(), {width, 0})) {
            layers ^= 1U << layer;
        }
        ImGui::PopStyleColor(2);
    }
    ImGui::PopStyleVar();
    return layers;
}

} // namespace

void MainWindow::fly_to(const Aabb& box) {
    flying_to_ = {box.center(), std::max(0.6F * glm::length(box.size()), 0.004F * runner_.world().level().size())};
}

void MainWindow::selection_section(std::size_t index) {
    World& world = runner_.world();
    const LevelObject object = world.level().objects[index];
    GuiPanel panel({});
    ui::paragraph(outliner_.title_of(index), colors::handle);
    panel.figure(fmt::format("Shape {}", object.body), counted(object.count, "triangle"), Tone::neutral);
    panel.figure("Size", vector_text(outliner_.bounds_of(index).size()), Tone::neutral);
    const std::optional<std::size_t> pressed = panel.buttons({"Fly to it", object.hidden ? "Show" : "Hide"});
    panel.figure("Layers", fmt::format("mask {}", object.layers), Tone::neutral);
    const LayerMask layers = layer_grid(object.layers);
    if (pressed == 0) {
        fly_to(outliner_.bounds_of(index));
    } else if (pressed == 1 || layers != object.layers) {
        world.edit_objects([&](std::span<LevelObject> objects) {
            objects[index].hidden = object.hidden != (pressed == 1);
            objects[index].layers = layers;
        });
    }
}

void MainWindow::objects_tab() {
    World& world = runner_.world();
    ui::text("Objects", ui::accent_color, ui::Font::title);
    ui::paragraph("Click one here or in the scene. What is hidden is out of the queries and the game too.");
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search by name", &outliner_.search);
    const std::vector<std::size_t>& matches = outliner_.matches();
    const std::vector<LevelObject>& objects = world.level().objects;

    const float row = ui::list_row_height();
    ImGui::BeginChild("objects", {0, std::max(ImGui::GetContentRegionAvail().y - ui::scaled(280), 4 * row)}, true);
    if (std::exchange(scrolls_to_selection_, false) && outliner_.selected) {
        ImGui::SetScrollY(
            row * static_cast<float>(std::ranges::lower_bound(matches, *outliner_.selected) - matches.begin() - 3));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(matches.size()), row);
    while (clipper.Step()) {
        for (const std::size_t index :
             std::span(matches).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
            const std::string title = outliner_.title_of(index) + (objects[index].hidden ? " (hidden)" : "");
            if (ui::list_item(ui::shortened(title, ImGui::GetContentRegionAvail().x - 2), outliner_.selected == index,
                              objects[index].hidden ? colors::muted : color_of(Tone::neutral)) &&
                std::exchange(outliner_.selected, index) == index) {
                fly_to(outliner_.bounds_of(index)); // On a second click.
            }
        }
    }
    ImGui::EndChild();

    const std::string hide = outliner_.search.empty() ? "Hide all" : "Hide these " + grouped(matches.size());
    if (const auto pressed = GuiPanel({}).buttons({hide, outliner_.search.empty() ? "Show all" : "Show these"})) {
        world.edit_objects([&](std::span<LevelObject> all) {
            for (const std::size_t index : matches) {
                all[index].hidden = pressed == 0;
            }
        });
    }
    if (outliner_.selected) {
        ImGui::Separator();
        selection_section(*outliner_.selected);
    }
}

Input MainWindow::without_own_clicks(Input input) {
    if (tab_ == Tab::objects && classroom_.lesson() == nullptr && preferences_.show_panel &&
        !runner_.options.full_window && !runner_.world().level().objects.empty() &&
        runner_.rig().mode != CameraMode::map) {
        if (input.left.pressed && input.cursor_in_scene) {
            outliner_.pick(runner_.view(), input.cursor);
            scrolls_to_selection_ = true;
        }
        input.left = {};
    }
    return input;
}

} // namespace pg::app
