#pragma once

#include "app/demos/demo.hpp"
#include "app/demos/range/shot_replay.hpp"
#include "app/game/camera_arm.hpp"
#include "app/game/game.hpp"
#include "app/game/speed_lens.hpp"

namespace pg::app {

/// The part of the range that the runner needs: the game, and the player's controls for it. The range is always open,
/// so its game goes on behind whichever demo is in front.
class GameDemo : public Demo {
public:
    /// The chase camera's pitch, to which it returns while the buggy moves.
    static constexpr float chase_pitch = -0.22F;

    explicit GameDemo(const DemoContext& context) : Demo(context), game_(context.world) {}

    /// Reads the throttle and the steering for the coming steps.
    void drive(const Input& input);
    /// A right click sends the buggy to the point under the cursor. With Shift, it puts the buggy there.
    void handle_right_click(const Input& input, const View& view);
    /// Says whether the range is in front or an overlay. If not, only the buggy and the targets go on.
    void set_shown(bool is_shown);
    /// One fixed step of the game.
    void step_game();

    /// The point above the buggy that the chase camera looks at.
    [[nodiscard]] Vec3 chase_focus(float interpolation) const;
    /// Moves the spring arm that keeps the level from coming between a chase camera and the buggy.
    void update_arm(const Camera& wanted, float interpolation, float seconds);
    /// `wanted`, pulled in by that arm, and widened and leant by the buggy's speed.
    [[nodiscard]] Camera on_arm(const Camera& wanted, float interpolation) const;

    /// Null unless a hit is being played again, or has just been.
    [[nodiscard]] const ShotReplay* replay() const { return replay_ ? &*replay_ : nullptr; }
    [[nodiscard]] bool is_replaying() const { return replay_ && replay_->is_playing(); }
    /// Moves the replay and its timeline on by real time, if there is one. Returns the speed for the game.
    float advance_replay(float seconds);
    /// Goes on to the offer of its lesson.
    void skip_replay();
    void close_replay();
    /// Whether Escape now means something to the range, and so should not bring the panels back.
    [[nodiscard]] virtual bool takes_escape() const = 0;

    [[nodiscard]] Game& game() { return game_; }

protected:
    /// Lets the range override the player's controls for one step, while it is shown.
    virtual void before_step(Driving& driving) = 0;

    Game game_;
    Driving driving_;
    std::optional<ShotReplay> replay_;

private:
    CameraArm arm_;
    SpeedLens lens_;
    bool is_shown_ = true;
    float right_drag_length_ = 0;
};

} // namespace pg::app
