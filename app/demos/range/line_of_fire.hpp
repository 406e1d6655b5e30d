#pragma once

#include "app/demos/why_not_probe.hpp"
#include "app/game/game.hpp"
#include "app/timeline/timeline.hpp"
#include "app/timeline/tree_steps.hpp"

namespace pg::app {

/// Explains step by step what a shot would hit now, and why it would not hit something else.
class LineOfFire {
public:
    void trace(const Game& game, Timeline& timeline);
    /// On a Shift-click, asks why the shot would not hit what is under the cursor. Returns whether it used the click.
    bool handle(const Input& input, const View& view, const Game& game);
    void drop_question();
    /// Highlights what the user asked about.
    void draw_question(const Sketch& sketch, const Game& game) const;
    void answer(Panel& panel) const;

    [[nodiscard]] const AimHit& end() const { return end_; }
    /// "target 1", "the terrain" or "nothing".
    [[nodiscard]] const std::string& end_name() const { return end_name_; }
    [[nodiscard]] const TreeSteps& search() const { return search_; }
    /// Of the level, by the game's own ray cast.
    [[nodiscard]] std::uint64_t triangles_tested() const { return triangles_tested_; }
    [[nodiscard]] bool has_question() const { return has_question_; }

private:
    [[nodiscard]] std::string why_not_target(const Game& game, const Ray& ray, std::size_t index) const;

    AimHit end_;
    std::string end_name_;
    TreeSteps search_;
    std::uint64_t triangles_tested_ = 0;
    bool has_question_ = false;
    WhyNotProbe asked_part_;
    std::optional<std::size_t> asked_target_;
    std::string target_answer_;
};

} // namespace pg::app
