#pragma once

#include "app/game/breakage.hpp"

#include <array>
#include <cstddef>
#include <string_view>

namespace pg::app {

/// A switch of "Break it", which takes one algorithm out of the game.
struct Breaker {
    bool Breakage::* flag;
    const char* key; ///< Of its setting.
    const char* label;
    std::string_view broken; ///< What goes wrong, and how to feel it.
    std::string_view mended; ///< What the algorithm does.
    std::string_view lesson; ///< A demo's name.
};

inline constexpr auto breakers = std::to_array<Breaker>({
    {&Breakage::sweep, "break_sweep", "No sweep",
     "A ball is tested only where each step leaves it. Fire at a wall: fast balls pass through.",
     "A ball is swept along the whole of each step. Fire at a wall: none gets through.", "sweep"},
    {&Breakage::slide, "break_slide", "No slide",
     "The buggy stops at the first thing that it touches. Brush a wall or a rock: it sticks.",
     "What is left of a blocked move goes along the wall. Brush one: the buggy keeps going.", "sweep"},
    {&Breakage::turn_to, "break_turn_to", "No turn-to",
     "The turret and the camera take a new heading at once. Aim from side to side: it snaps.",
     "The turret and the camera turn by a small angle in each step. Aim from side to side.", "aiming"},
    {&Breakage::culling, "break_culling", "No culling", "Everything is drawn, even what is behind you.",
     "Only what is inside the camera's frustum is drawn.", "culling"},
    {&Breakage::tree, "break_tree", "No tree", "Every ray and every sweep tests every triangle of the level.",
     "A tree of boxes leads each query to the few triangles that are near it.", "picking"},
    {&Breakage::clearance, "break_clearance", "No clearance",
     "Autoplay cuts to any point that it can see. A ray cannot tell that the ground drops away.",
     "Autoplay keeps to lines that have ground under them, and room for the buggy.", "clearance"},
});

/// A level with more triangles keeps its tree, because a frame without it would take seconds.
inline constexpr std::size_t most_triangles_without_tree = 150'000;

} // namespace pg::app
