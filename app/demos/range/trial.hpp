#pragma once

#include "app/game/best_runs.hpp"
#include "app/game/course.hpp"
#include "app/game/game.hpp"

namespace pg::app {

/// One run of a time trial.
class Trial {
public:
    enum class Phase : std::uint8_t { countdown, running, finished };

    // Penalties, in seconds.
    static constexpr int gate_penalty = 5;
    static constexpr int target_penalty = 3;
    static constexpr int respawn_penalty = 3;

    /// Restarts the game on the course. The game and the runs must outlive it.
    Trial(Game& game, BestRuns& best_runs, Course course);

    /// Call after each step of the game. A run that `is_helped` at any step, as by autoplay or slow motion, sets no
    /// best time.
    void step(bool is_helped);
    /// Draws the gates, the arrows to the next one, and the ghost.
    void draw(const Sketch& sketch, float interpolation) const;

    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] Phase phase() const;
    /// Negative in the countdown. It stops at the finish.
    [[nodiscard]] float clock() const { return static_cast<float>(steps_) * step_seconds; }
    /// The time so far, with its penalties.
    [[nodiscard]] float seconds() const;
    [[nodiscard]] std::size_t next_gate() const { return passed_.size(); }
    [[nodiscard]] int gates_passed() const { return static_cast<int>(std::ranges::count(passed_, true)); }
    [[nodiscard]] int gates_missed() const { return static_cast<int>(next_gate()) - gates_passed(); }
    /// The time on the clock. Negative if no gate has been missed.
    [[nodiscard]] float last_gate_missed_at() const { return last_gate_missed_at_; }
    /// Their penalty is added only at the finish.
    [[nodiscard]] int targets_left() const { return targets_left_; }
    [[nodiscard]] int respawns() const { return respawns_; }
    [[nodiscard]] bool was_helped() const { return was_helped_; }
    /// The best run before this one.
    [[nodiscard]] const std::optional<BestRun>& rival() const { return rival_; }
    /// The best run on this level from before the buggy's handling changed. Its time cannot be compared.
    [[nodiscard]] const std::optional<BestRun>& earlier_best() const { return earlier_best_; }
    /// None until the finish, and for a run that was helped.
    [[nodiscard]] std::optional<Medal> medal() const {
        return phase() == Phase::finished && !was_helped_ ? course_.medal_for(seconds()) : std::nullopt;
    }
    [[nodiscard]] bool is_new_best() const {
        return phase() == Phase::finished && !was_helped_ && (!rival_ || seconds() < rival_->seconds);
    }

private:
    void pass_gates(const Segment& way);
    [[nodiscard]] Color gate_color(std::size_t index) const;
    void draw_ghost(const Sketch& sketch, float interpolation) const;

    Game& game_;
    BestRuns& best_runs_;
    Course course_;
    std::optional<BestRun> rival_;
    std::optional<BestRun> earlier_best_;
    int steps_;
    std::vector<bool> passed_; ///< For each gate so far, whether it was passed or skipped.
    float last_gate_missed_at_ = -infinity;
    int targets_left_;
    int respawns_ = 0;
    int game_respawns_ = 0;
    bool was_helped_ = false;
    Vec3 last_center_{0};
    std::vector<Transform> poses_;
};

} // namespace pg::app
