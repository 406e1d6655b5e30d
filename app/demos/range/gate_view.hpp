#pragma once

#include "app/draw/sketch.hpp"
#include "app/game/course.hpp"

namespace pg::app {

/// Two striped posts with pennants, and a banner that has the gate's number. The finish has none, and is chequered.
void draw_gate(const Sketch& sketch, const Gate& gate, std::optional<std::size_t> number, Color color, float scale);

} // namespace pg::app
