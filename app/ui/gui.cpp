#include "app/ui/gui.hpp"

#include "app/platform/system/host.hpp"
#include "app/ui/panel_touch.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace pg::app {
namespace {

ImGuiStyle theme(bool is_touch) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {2, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 9;
    style.GrabMinSize = 8;
    if (is_touch) {
        style.FramePadding = {14, std::ceil((touch_target - ui::font_size) / 2)};
        style.FrameRounding = style.GrabRounding = 6;
        style.ScrollbarSize = 6; // It only shows the position: a swipe scrolls.
        style.GrabMinSize = 16;
    }
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ui::to_imgui(color);
        }
    };
    paint({ImGuiCol_Text}, color_of(Tone::neutral));
    paint({ImGuiCol_TextDisabled}, colors::muted);
    paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, colors::panel);
    paint({ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, rgb(0x12151C));
    paint({ImGuiCol_PopupBg}, rgb(0x20252F));
    paint({ImGuiCol_Border, ImGuiCol_Separator}, rgb(0x303746));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button}, rgb(0x2A3140));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab},
          rgb(0x394357));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, rgb(0x465269));
    paint({ImGuiCol_Header}, ui::selected_color);
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, ui::accent_color);
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, faded(ui::accent_color, 0.45F));
    paint({ImGuiCol_ModalWindowDimBg}, faded(rgb(0x0B0D12), 0.55F));
    return style;
}

} // namespace

Gui::Gui(const Window& window, const std::filesystem::path& fonts, const char* glsl_version)
    : window_(window), fonts_(fonts) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = &context_;
    ImGui::GetIO().ConfigMacOSXBehaviors = host::is_apple();
    ui::connect_to(window);
    ImGui_ImplOpenGL3_Init(glsl_version);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::load_fonts(float scale, float pixels_per_unit) {
    const float density = ui::rasterises_on_demand ? 1 : pixels_per_unit;
    context_.scale = scale;
    fonts_.load(context_, scale * density);
    ui::upload_fonts(density);
}

void Gui::begin_frame(const Input& input, float scale, float pixels_per_unit, bool is_touch) {
    if (std::exchange(context_.is_touch, is_touch) != is_touch || styled_for_.x != scale) {
        ImGui::GetStyle() = theme(is_touch);
        ImGui::GetStyle().ScaleAllSizes(scale);
    }
    if (styled_for_ != Vec2(scale, pixels_per_unit) || fonts_.lacks_characters(context_)) {
        styled_for_ = {scale, pixels_per_unit};
        load_fonts(scale, pixels_per_unit);
    }
    context_.escape_pressed = input.pressed(Key::escape);
    ui::scroll_by(input.swipe);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ui::new_frame(window_, input);
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Input Gui::scene_input(Input input, const Viewport& scene) {
    const ImGuiIO& io = ImGui::GetIO();
    input.cursor_in_scene = input.cursor_in_scene && scene.contains(input.cursor) && !io.WantCaptureMouse;
    if (!input.cursor_in_scene) {
        input.wheel = 0;
    }
    const std::array buttons{&input.left, &input.right, &input.middle};
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        if (buttons[i]->pressed) {
            began_in_scene_[i] = input.cursor_in_scene;
        }
        if (!began_in_scene_[i]) {
            *buttons[i] = {};
        }
    }
    if (io.WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        input.keys_held.reset();
        input.keys_pressed &= 1U << static_cast<unsigned>(Key::escape);
    }
    return input;
}

} // namespace pg::app
