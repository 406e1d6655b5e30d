#pragma once

#include "app/demos/demo.hpp"
#include "app/demos/range/prompts.hpp"
#include "app/demos/range/trial.hpp"

namespace pg::app {

/// The range's heads-up display.
class Hud {
public:
    Hud(const Canvas& canvas, const Game& game, const Keyboard& keyboard);

    /// It is drawn in screen space, so the terrain cannot hide it.
    void reticle(Vec3 aim, Color color);
    /// With `invites_xray`, that key stands out.
    void key_hints(bool for_gamepad, bool invites_xray);
    void prompt(Prompt prompt, bool for_gamepad);
    /// A headline over a line of smaller text, at the top. Returns the middle of that line.
    Vec2 banner(std::string headline, std::string line, Color color);
    void speed();
    /// Names each algorithm that has been taken out, above the speed.
    void breakage(const Breakage& broken);
    /// Says why the buggy has just respawned, if it has.
    void respawn_notice(bool costs_time);
    void announce(std::string words, Color color);
    void trial(const Trial& trial);

private:
    /// The point at a fraction of the viewport's width and height, plus an offset in layout units.
    [[nodiscard]] Vec2 at(Vec2 share, Vec2 offset = Vec2(0)) const {
        return view_.viewport.corner + view_.viewport.size * share + offset * view_.ui_scale;
    }
    /// The middle of the top edge, moved aside or down until something `width` units wide clears the buttons.
    [[nodiscard]] Vec2 top_middle(float width) const;
    /// A line of text, `height` units above the bottom edge.
    void readout(float height, std::string words, Color color, Board::Lettering lettering);
    void key_cap(Vec2 middle, Vec2 half_size, std::string name, bool stands_out);
    [[nodiscard]] Board& board() { return list_.boards[board_]; }
    void point_to_gate(const Gate& gate, Vec2 middle);
    /// The countdown, and the times to beat.
    void briefing(const Trial& trial);
    void finish_screen(const Trial& trial);

    const Game& game_;
    const Keyboard& keyboard_;
    const View& view_;
    DrawList& list_;
    std::size_t board_;
};

} // namespace pg::app
