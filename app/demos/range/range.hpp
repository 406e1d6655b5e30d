#pragma once

#include "app/demos/game_demo.hpp"
#include "app/demos/range/autoplay.hpp"
#include "app/demos/range/gunsight.hpp"
#include "app/demos/range/line_of_fire.hpp"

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

private:
    enum class Mode : std::uint8_t { free, trial };
    enum class Weapon : std::uint8_t { gun, ball };

    struct Options {
        Mode mode = Mode::free;
        bool autoplay = false;
        Weapon weapon = Weapon::gun;
        bool turn_to_gun = true;
        float turn_rate = 70;
        bool show_probes = false;
    };

    void before_step(Driving& driving) override;
    /// Starts or ends a trial if the options have changed.
    void follow_mode();
    void handle_keys(const Input& input);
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
    void draw_hud(const Canvas& canvas);
    void draw_probes(Sketch sketch) const;
    void draw_lob(Sketch sketch) const;

    Options options_;
    ViewOptions& view_options_;
    BestRuns& best_runs_;
    Gunsight gunsight_;
    LineOfFire line_;
    std::optional<Trial> trial_;
    std::optional<Autoplay> autoplay_;
    Vec2 last_cursor_{0};
    std::optional<float> pointed_heading_;
    // Judged in `step`: until the next one, the lock can be on a target that has fallen or moved.
    bool is_lock_blocked_ = false;
    bool has_locked_on_blocked_ = false;
    bool has_no_course_ = false;
    bool has_seen_xray_ = false;
    bool uses_gamepad_ = false;
};

} // namespace pg::app
