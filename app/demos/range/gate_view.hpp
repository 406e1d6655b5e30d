#pragma once

#include "app/draw/sketch.hpp"
#include "app/game/course.hpp"

namespace pg::app {

/// Two striped posts with pennants.
void draw_gate_posts(const Sketch& sketch, const Gate& gate, Color color, float scale);
/// The banner between them, with the gate's number. The finish has none, and is chequered.
void draw_gate_banner(const Sketch& sketch, const Gate& gate, std::optional<std::size_t> number, Color color);

} // namespace pg::app
