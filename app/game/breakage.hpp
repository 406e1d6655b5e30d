#pragma once

namespace pg::app {

/// The algorithms that have been taken out of the running game, to show why they are there.
struct Breakage {
    bool sweep = false;     ///< A ball is tested only where each step leaves it.
    bool slide = false;     ///< The buggy stops at its first contact.
    bool turn_to = false;   ///< The turret and the chase camera take their new heading at once.
    bool culling = false;   ///< Everything is drawn, in view or not.
    bool tree = false;      ///< Each query tests every triangle.
    bool clearance = false; ///< Autoplay and the autopilot trust a straight line.

    [[nodiscard]] bool any() const { return *this != Breakage{}; }
    bool operator==(const Breakage&) const = default;
};

} // namespace pg::app
