#pragma once

#include "app/input/touchscreen.hpp"

namespace pg::app::ui {

/// Draws the on-screen stick and buttons over the scene, and under every panel.
void touch_overlay(const Touchscreen& touchscreen, const TouchSurface& surface);

} // namespace pg::app::ui
