#pragma once

#include "app/demos/game_demo.hpp"
#include "app/demos/range/autoplay.hpp"
#include "app/demos/range/breakers.hpp"
#include "app/demos/range/gunsight.hpp"
#include "app/demos/range/line_of_fire.hpp"
#include "app/demos/range/prompts.hpp"
#include "app/demos/range/query_time.hpp"

namespace pg::app {

class RangeDemo final : public GameDemo {
public:
    explicit RangeDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;

    void step() override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] Json state(const View& view) const;

    [[nodiscard]] std::optional<Query> query() const override { return RayQuery{game_.line_of_fire()}; }

    [[nodiscard]] bool takes_escape() const override;

    /// Starts a time trial, or another if one has finished, or else leaves the one that is running.
    void toggle_trial();
    void leave_trial() { options_.mode = Mode::free; }
    [[nodiscard]] std::optional<Trial::Phase> trial_phase() const {
        return trial_ ? std::optional(trial_->phase()) : std::nullopt;
    }

    [[nodiscard]] bool is_broken(const Breaker& breaker) const { return options_.broken.*breaker.flag; }
    [[nodiscard]] bool can_break(const Breaker& breaker) const;
    void toggle_breaker(const Breaker& breaker) {
        options_.broken.*breaker.flag = can_break(breaker) && !is_broken(breaker);
    }
    /// Puts the algorithm back, and undoes what was set up to show its absence.
    void finish_with(const Breaker& breaker);
    [[nodiscard]] double query_seconds() const { return query_time_.seconds(); }
    [[nodiscard]] const LineOfFire& line_of_fire() const { return line_; }

private:
    enum class Mode : std::uint8_t { free, trial };
    enum class Weapon : std::uint8_t { gun, ball, fast_ball };

    struct Options {
        Mode mode = Mode::free;
        bool autoplay = false;
        Weapon weapon = Weapon::gun;
        bool turn_to_gun = true;
        float turn_rate = 70;
        bool show_probes = false;
        Breakage broken;
    };

    void before_step(Driving& driving) override;
    /// Starts or ends a trial if the options have changed.
    void follow_mode();
    /// Passes the switches of "Break it" to the game, and sets up what shows the effect of one that has changed.
    void follow_breakers();
    void handle_keys(const Input& input);
    /// Returns whether a replay took the input.
    bool handle_replay(const Input& input);
    void chase_buggy();
    /// Returns whether the aim has followed a mouse's cursor.
    bool aim(const Input& input, const View& view);
    [[nodiscard]] bool is_driving() const;
    void stop_explaining();
    [[nodiscard]] bool may_fire() const;
    void fire();
    /// Whether something solid is between the gun and the target.
    [[nodiscard]] bool is_gun_blocked(const Target& target) const;
    void steer_by_pointing(const Input& input, bool aim_follows_cursor);
    [[nodiscard]] Prompt prompt() const { return view_options_.prompts && !trial_ ? prompts_.current() : Prompt::none; }
    void draw_replay(const Canvas& canvas, const ShotReplay& shown);
    void draw_hud(const Canvas& canvas);
    /// A short beam along the barrel, which shows the turret turning.
    void draw_laser(const Canvas& canvas) const;
    void draw_probes(Sketch sketch) const;
    void draw_lob(Sketch sketch) const;

    Options options_;
    ViewOptions& view_options_;
    BestRuns& best_runs_;
    Gunsight gunsight_;
    LineOfFire line_;
    Prompts prompts_;
    QueryTime query_time_;
    Breakage followed_breakage_;
    std::optional<Trial> trial_;
    std::optional<Autoplay> autoplay_;
    Vec2 last_cursor_{0};
    std::optional<float> pointed_heading_;
    // Judged in `step`: until the next one, the lock can be on a target that has fallen or moved.
    bool is_lock_blocked_ = false;
    bool has_locked_on_blocked_ = false;
    bool has_no_course_ = false;
    bool has_seen_xray_ = false;
    bool has_aimed_ = false; ///< The game begins with a lock that the player did not make.
    bool uses_gamepad_ = false;
};

} // namespace pg::app
