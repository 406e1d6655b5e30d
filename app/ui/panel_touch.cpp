#include "app/ui/panel_touch.hpp"

#include "app/ui/widgets.hpp"

#include <imgui_internal.h>

namespace pg::app::ui {
namespace {

ImGuiWindow* window_at(Vec2 point) {
    const ImVector<ImGuiWindow*>& back_to_front = ImGui::GetCurrentContext()->Windows;
    for (int i = back_to_front.Size - 1; i >= 0; --i) {
        ImGuiWindow* const window = back_to_front[i];
        if (window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
            window->OuterRectClipped.Contains(to_imgui(point))) {
            return window;
        }
    }
    return nullptr;
}

} // namespace

bool is_on_panel(Vec2 point) {
    return window_at(point) != nullptr || !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void scroll_by(const Swipe& swipe) {
    for (ImGuiWindow* window = swipe.motion != 0 ? window_at(swipe.start) : nullptr; window != nullptr;) {
        const float wanted = std::clamp(std::round(window->Scroll.y - swipe.motion), 0.0F, window->ScrollMax.y);
        if (wanted != window->Scroll.y && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0) {
            ImGui::SetScrollY(window, wanted);
            return;
        }
        window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
    }
}

} // namespace pg::app::ui
