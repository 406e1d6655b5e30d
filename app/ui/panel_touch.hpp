#pragma once

#include "app/input/input.hpp"

/// What fingers need of Dear ImGui's windows, which its public interface does not give. Both go by the last frame.
namespace pg::app::ui {

/// Whether a press at this point would be for a panel: one is there, or a menu is open that the press would close.
[[nodiscard]] bool is_on_panel(Vec2 point);
/// Scrolls the innermost window under the swipe's start that can go that way.
void scroll_by(const Swipe& swipe);

} // namespace pg::app::ui
